import type { Picture } from "../canvas/surface";
import { ES, GL, nameOf } from "./constants";
import { invalidEnum, invalidOperation, invalidValue, requireOneOf, requireRange } from "./errors";
import { detach, resetImage } from "./framebuffers";
import {
  type Conversion,
  type Method,
  type Methods,
  Mismatch,
  bool,
  float,
  int,
  method,
  objectOf,
  uint,
  view,
} from "./idl";
import {
  CUBE_FACES,
  FACES,
  type Image,
  Texture,
  creator,
  deleter,
  requireUsable,
  targetOfFace,
  tester,
} from "./objects";
import {
  CHANNELS,
  PACKED_BITS,
  type Upload,
  arrayClassOf,
  byteSize,
  isFloat,
  prepare,
  preparePicture,
} from "./pixels";
import type { State } from "./state";
import {
  applySampling,
  hasPowerOfTwoSides,
  imageAtLevel,
  isDepth,
  lastLevel,
  recordImage,
  requireStorable,
  sameImage,
  storeImage,
  storePart,
} from "./texture-storage";

const TARGETS = [GL.TEXTURE_2D, GL.TEXTURE_CUBE_MAP];
const WRAPS = [GL.REPEAT, GL.CLAMP_TO_EDGE, GL.MIRRORED_REPEAT];
// prettier-ignore
const PARAMETER_VALUES: Record<number, number[] | undefined> = {
  [GL.TEXTURE_WRAP_S]: WRAPS,
  [GL.TEXTURE_WRAP_T]: WRAPS,
  [GL.TEXTURE_MAG_FILTER]: [GL.NEAREST, GL.LINEAR],
  [GL.TEXTURE_MIN_FILTER]: [
    GL.NEAREST, GL.LINEAR, GL.NEAREST_MIPMAP_NEAREST, GL.LINEAR_MIPMAP_NEAREST,
    GL.NEAREST_MIPMAP_LINEAR, GL.LINEAR_MIPMAP_LINEAR,
  ],
};
const DEPTH_FORMATS: Record<number, number | undefined> = {
  [GL.UNSIGNED_SHORT]: GL.DEPTH_COMPONENT,
  [GL.UNSIGNED_INT]: GL.DEPTH_COMPONENT,
  [ES.UNSIGNED_INT_24_8]: GL.DEPTH_STENCIL,
};

const texture = objectOf(Texture);

const source: Conversion<Picture | null> = (value) => {
  if (value === null || value === undefined) return null;
  const page = native.load("page");
  const picture = page.pictureOf(value);
  if (picture !== null || page.kindOfPicture(value) === "image") return picture;
  throw new Mismatch("an ImageData, a canvas or an image");
};

function boundTo(gl: State, target: number): Texture {
  requireOneOf("target", target, TARGETS);
  return gl.boundTexture(target) ?? invalidOperation(`no texture is bound to ${nameOf(target)}`);
}

export function textureOfFace(gl: State, face: number): Texture {
  requireOneOf("target", face, FACES);
  return boundTo(gl, targetOfFace(face));
}

function isFormat(gl: State, format: number): boolean {
  const depth = format === GL.DEPTH_COMPONENT || format === GL.DEPTH_STENCIL;
  return depth ? gl.allows("WEBGL_depth_texture") : CHANNELS[format] !== undefined;
}

function requireFormat(gl: State, { format, type }: Image): void {
  if (!isFormat(gl, format)) invalidEnum("format", format);
  const known =
    type === GL.UNSIGNED_BYTE ||
    PACKED_BITS[type] !== undefined ||
    (type === GL.FLOAT && gl.allows("OES_texture_float")) ||
    (type === ES.HALF_FLOAT_OES && gl.allows("OES_texture_half_float")) ||
    (DEPTH_FORMATS[type] !== undefined && gl.allows("WEBGL_depth_texture"));
  if (!known) invalidEnum("type", type);
  const channels = CHANNELS[format]?.length;
  const fits =
    DEPTH_FORMATS[type] === undefined
      ? channels !== undefined && channels === (PACKED_BITS[type]?.length ?? channels)
      : DEPTH_FORMATS[type] === format;
  if (!fits) invalidOperation(`the format ${nameOf(format)} cannot have the type ${nameOf(type)}`);
}

/** Returns the longest side that the level can have. */
export function requireLevel(gl: State, face: number, level: number): number {
  const longest = face === GL.TEXTURE_2D ? gl.limits.texture : gl.limits.cubeMap;
  requireRange("level", level, 0, Math.log2(longest));
  return longest >> level;
}

export function requireShape(
  gl: State,
  face: number,
  level: number,
  image: Image,
  border: number,
): void {
  const longest = requireLevel(gl, face, level);
  requireRange("width", image.width, 0, longest);
  requireRange("height", image.height, 0, longest);
  if (border !== 0) invalidValue(`border must be 0, not ${border}`);
  if (face !== GL.TEXTURE_2D && image.width !== image.height) {
    invalidValue("a face of a cube map must be square");
  }
  if (level > 0 && !hasPowerOfTwoSides(image)) {
    invalidValue("the sides of a level above 0 must be powers of two");
  }
  requireStorable(image);
}

/** Returns the image that the part is of. */
export function requirePart(
  bound: Texture,
  face: number,
  level: number,
  [x, y]: [number, number],
  { width, height }: { width: number; height: number },
): Image {
  requireLevel(bound.gl, face, level);
  if (Math.min(x, y, width, height) < 0) invalidValue("an offset or a size is negative");
  const whole = bound.image(face, level) ?? invalidOperation(`level ${level} has no image`);
  if (x + width > whole.width || y + height > whole.height) {
    invalidValue(
      `${width} x ${height} at ${x}, ${y} is not within ${whole.width} x ${whole.height}`,
    );
  }
  if (isDepth(whole)) invalidOperation("a depth texture can only be drawn to");
  return whole;
}

/** Throws unless the view is of the image's type, and holds all of it. */
export function requireView(pixels: ArrayBufferView, image: Image, alignment: number): void {
  const Type = arrayClassOf(image.type);
  const clamped = image.type === GL.UNSIGNED_BYTE && pixels instanceof Uint8ClampedArray;
  if (!clamped && !(pixels instanceof Type)) {
    invalidOperation(
      `pixels of the type ${nameOf(image.type)} need a ${new Type(0).constructor.name}`,
    );
  }
  const needed = byteSize(image, alignment);
  const { byteLength } = pixels as ArrayBufferView;
  if (byteLength < needed) {
    invalidOperation(`the pixels take ${needed} bytes, but the array has ${byteLength}`);
  }
}

type Pixels = ArrayBufferView | Picture;

function unpack({ pixelStore }: State, pixels: Pixels, image: Image): Upload {
  if (!ArrayBuffer.isView(pixels)) return preparePicture(pixels, image, pixelStore);
  requireView(pixels, image, pixelStore.unpackAlignment);
  return prepare(pixels, image, image, pixelStore);
}

function texImage(
  gl: State,
  face: number,
  level: number,
  internalFormat: number,
  image: Image,
  border: number,
  pixels: Pixels | null,
): void {
  const bound = textureOfFace(gl, face);
  requireFormat(gl, image);
  if (!isFormat(gl, internalFormat))
    invalidValue(`internalformat cannot be ${nameOf(internalFormat)}`);
  requireShape(gl, face, level, image, border);
  if (internalFormat !== image.format)
    invalidOperation("internalformat must be the same as format");
  if (isDepth(image) && (face !== GL.TEXTURE_2D || level !== 0 || pixels !== null)) {
    invalidOperation("a depth texture must be level 0 of a TEXTURE_2D, with null for its pixels");
  }
  storeImage(bound, face, level, image, pixels && unpack(gl, pixels, image));
  if (isDepth(image)) resetImage(gl, { holder: bound, face, level });
}

function texSubImage(
  gl: State,
  face: number,
  level: number,
  origin: [number, number],
  part: Image,
  pixels: Pixels | null,
): void {
  const bound = textureOfFace(gl, face);
  requireFormat(gl, part);
  if (pixels === null) invalidValue("pixels is null");
  const { format, type } = requirePart(bound, face, level, origin, part);
  if (format !== part.format || type !== part.type) {
    invalidOperation(`the texture has the format ${nameOf(format)} and the type ${nameOf(type)}`);
  }
  storePart(bound, face, level, origin, part, unpack(gl, pixels, part));
}

function imageFor(picture: Picture | null, format: number, type: number): Image {
  if (picture === null) invalidValue("the source is null, or an image that has not loaded");
  return { width: picture.width, height: picture.height, format, type };
}

/** The form of 2010, which pages of 2011 still try: (target, level, source, flipY, premultiply). */
function texImageOf2010(
  gl: State,
  face: number,
  level: number,
  picture: Picture | null,
  flipY = false,
  premultiply = false,
): void {
  const saved = { ...gl.pixelStore };
  Object.assign(gl.pixelStore, { flipY, premultiply });
  try {
    texImage(gl, face, level, GL.RGBA, imageFor(picture, GL.RGBA, GL.UNSIGNED_BYTE), 0, picture);
  } finally {
    Object.assign(gl.pixelStore, saved);
  }
}

const formsOf2010 = [
  method([uint, int, source], texImageOf2010),
  method([uint, int, source, bool], texImageOf2010),
  method([uint, int, source, bool, bool], texImageOf2010),
];

function isAnisotropy(gl: State, name: number): boolean {
  return name === ES.TEXTURE_MAX_ANISOTROPY_EXT && gl.allows("EXT_texture_filter_anisotropic");
}

function texParameter(gl: State, target: number, name: number, value: number): void {
  const bound = boundTo(gl, target);
  if (isAnisotropy(gl, name)) requireRange("the anisotropy", value, 1);
  else requireOneOf("param", value, PARAMETER_VALUES[name] ?? invalidEnum("pname", name));
  if (bound.parameters[name] === value) return;
  bound.parameters[name] = value;
  gl.driver.glTexParameterf(target, name, value);
  applySampling(bound);
}

function noCompression(formatAt: number, ...parameters: Conversion<unknown>[]): Method {
  return method(parameters, (_, ...values) =>
    invalidEnum("the format", values[formatAt] as number),
  );
}

export const textureMethods: Methods = {
  createTexture: creator(Texture),
  isTexture: tester(texture),
  deleteTexture: deleter(texture, (gl, deleted) => {
    gl.textures[deleted.target]?.forEach((bound, unit, units) => {
      if (bound === deleted) units[unit] = null;
    });
    detach(gl, deleted);
    deleted.destroy();
  }),

  activeTexture: method([uint], (gl, unit) => {
    if (unit < GL.TEXTURE0 || unit >= GL.TEXTURE0 + gl.limits.units) invalidEnum("texture", unit);
    gl.driver.glActiveTexture(unit);
    gl.activeUnit = unit - GL.TEXTURE0;
  }),

  bindTexture: method([uint, texture], (gl, target, bound) => {
    requireUsable(gl, bound);
    const units = gl.textures[target] ?? invalidEnum("target", target);
    if (bound !== null && (bound.target ||= target) !== target) {
      invalidOperation(`the texture is a ${nameOf(bound.target)}`);
    }
    gl.driver.glBindTexture(target, bound?.name ?? 0);
    units[gl.activeUnit] = bound;
    if (bound !== null && bound.extensionsSeen !== gl.extensions.size) applySampling(bound);
  }),

  texParameterf: method([uint, uint, float], texParameter),
  texParameteri: method([uint, uint, int], texParameter),
  getTexParameter: method([uint, uint], (gl, target, name) => {
    const value = boundTo(gl, target).parameters[name];
    return value ?? (isAnisotropy(gl, name) ? 1 : invalidEnum("pname", name));
  }),

  texImage2D: [
    ...(native.strict ? [] : formsOf2010),
    method(
      [uint, int, uint, uint, uint, source],
      (gl, face, level, internal, format, type, picture) =>
        texImage(gl, face, level, internal, imageFor(picture, format, type), 0, picture),
    ),
    method(
      [uint, int, uint, int, int, int, uint, uint, view],
      (gl, face, level, internal, width, height, border, format, type, pixels) =>
        texImage(gl, face, level, internal, { width, height, format, type }, border, pixels),
    ),
  ],

  texSubImage2D: [
    method(
      [uint, int, int, int, uint, uint, source],
      (gl, face, level, x, y, format, type, picture) =>
        texSubImage(gl, face, level, [x, y], imageFor(picture, format, type), picture),
    ),
    method(
      [uint, int, int, int, int, int, uint, uint, view],
      (gl, face, level, x, y, width, height, format, type, pixels) =>
        texSubImage(gl, face, level, [x, y], { width, height, format, type }, pixels),
    ),
  ],

  // Every compressed format belongs to an extension that we do not have.
  compressedTexImage2D: noCompression(2, uint, int, uint, int, int, int, view),
  compressedTexSubImage2D: noCompression(6, uint, int, int, int, int, int, uint, view),

  generateMipmap: method([uint], (gl, target) => {
    const bound = boundTo(gl, target);
    const faces = target === GL.TEXTURE_2D ? [target] : CUBE_FACES;
    const { base } = bound;
    if (base === undefined || faces.some((face) => !sameImage(bound.image(face, 0), base))) {
      invalidOperation("level 0 is missing, or differs between the faces");
    }
    if (!hasPowerOfTwoSides(base) || base.width * base.height === 0) {
      invalidOperation(`the sides must be powers of two, not ${base.width} x ${base.height}`);
    }
    if (isDepth(base) || (isFloat(base.type) && CHANNELS[base.format]?.[2] === undefined)) {
      invalidOperation(`this format, ${nameOf(base.format)}, cannot be filtered`);
    }
    gl.allocate(() => gl.driver.glGenerateMipmap(target));
    for (let level = lastLevel(base); level > 0; level--) {
      for (const face of faces) recordImage(bound, face, level, imageAtLevel(base, level));
    }
  }),

  pixelStorei: method([uint, int], ({ pixelStore }, name, value) => {
    if (name === GL.UNPACK_FLIP_Y_WEBGL) {
      pixelStore.flipY = value !== 0;
    } else if (name === GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL) {
      pixelStore.premultiply = value !== 0;
    } else if (name === GL.UNPACK_COLORSPACE_CONVERSION_WEBGL) {
      requireOneOf("param", value, [GL.BROWSER_DEFAULT_WEBGL, GL.NONE]);
      pixelStore.colorspace = value;
    } else {
      requireOneOf("pname", name, [GL.PACK_ALIGNMENT, GL.UNPACK_ALIGNMENT]);
      if (![1, 2, 4, 8].includes(value)) invalidValue(`an alignment is 1, 2, 4 or 8, not ${value}`);
      pixelStore[name === GL.PACK_ALIGNMENT ? "packAlignment" : "unpackAlignment"] = value;
    }
  }),
};

/** An extension can change how a texture is sampled. One that is not bound catches up when it is. */
export function resampleBoundTextures(gl: State): void {
  for (const target of TARGETS) {
    gl.textures[target]?.forEach((bound) => {
      if (bound) gl.withTexture(target, bound.name, () => applySampling(bound));
    });
  }
}
