// How a WebGL texture is kept in OpenGL ES 3.0. The texture must be bound.

import { ES, GL } from "./constants";
import { requireAllocatable } from "./errors";
import type { Image, Texture } from "./objects";
import { type Upload, byteSize, isFloat, isWidened } from "./pixels";

export function isDepth({ format }: Image): boolean {
  return format === GL.DEPTH_COMPONENT || format === GL.DEPTH_STENCIL;
}

export function hasPowerOfTwoSides({ width, height }: Image): boolean {
  return (width & (width - 1)) === 0 && (height & (height - 1)) === 0;
}

export function sameImage(one: Image | undefined, other: Image): boolean {
  return (
    one?.width === other.width &&
    one.height === other.height &&
    one.format === other.format &&
    one.type === other.type
  );
}

export function imageAtLevel(base: Image, level: number): Image {
  const side = (length: number): number => Math.max(length >> level, 1);
  return { ...base, width: side(base.width), height: side(base.height) };
}

export function lastLevel({ width, height }: Image): number {
  return 31 - Math.clz32(Math.max(width, height));
}

/** GL draws to floats and depths only in formats that name their size. */
function driverFormat({ format, type }: Image): [internal: number, format: number, type: number] {
  if (format === GL.DEPTH_STENCIL) return [ES.DEPTH24_STENCIL8, format, type];
  if (format === GL.DEPTH_COMPONENT) {
    return [type === GL.UNSIGNED_SHORT ? GL.DEPTH_COMPONENT16 : ES.DEPTH_COMPONENT24, format, type];
  }
  if (!isFloat(type) || (format !== GL.RGB && format !== GL.RGBA)) return [format, format, type];
  return type === GL.FLOAT ? [ES.RGBA32F, GL.RGBA, type] : [ES.RGBA16F, GL.RGBA, ES.HALF_FLOAT];
}

function storedSize(image: Image): number {
  return byteSize(isWidened(image) ? { ...image, format: GL.RGBA } : image);
}

export function requireStorable(image: Image): void {
  requireAllocatable(storedSize(image));
}

/** Whether it reads as opaque black in WebGL, though GL would sample it. */
function isUnsampleable({ gl, parameters }: Texture, base: Image): boolean {
  const [least, most] = [parameters[GL.TEXTURE_MIN_FILTER], parameters[GL.TEXTURE_MAG_FILTER]];
  const clamped =
    parameters[GL.TEXTURE_WRAP_S] === GL.CLAMP_TO_EDGE &&
    parameters[GL.TEXTURE_WRAP_T] === GL.CLAMP_TO_EDGE;
  const usesLevels = least !== GL.NEAREST && least !== GL.LINEAR;
  if (!hasPowerOfTwoSides(base) && (usesLevels || !clamped)) return true;
  const blends =
    most !== GL.NEAREST || (least !== GL.NEAREST && least !== GL.NEAREST_MIPMAP_NEAREST);
  const linear =
    base.type === GL.FLOAT ? "OES_texture_float_linear" : "OES_texture_half_float_linear";
  return blends && isFloat(base.type) && !gl.allows(linear);
}

function swizzleOf(texture: Texture, base: Image): number[] {
  if (isUnsampleable(texture, base)) return [GL.ZERO, GL.ZERO, GL.ZERO, GL.ONE];
  if (isDepth(base)) return [ES.RED, ES.RED, ES.RED, GL.ONE];
  return [ES.RED, ES.GREEN, ES.BLUE, isWidened(base) ? GL.ONE : GL.ALPHA];
}

/** Makes GL sample it as WebGL says. A swizzle does that at no cost to a draw. */
export function applySampling(texture: Texture): void {
  const { gl, target, parameters, base } = texture;
  texture.extensionsSeen = gl.extensions.size;
  if (base === undefined) return;
  swizzleOf(texture, base).forEach((source, channel) => {
    gl.driver.glTexParameteri(target, ES.TEXTURE_SWIZZLE_R + channel, source);
  });
  for (const name of [GL.TEXTURE_MIN_FILTER, GL.TEXTURE_MAG_FILTER]) {
    const filter = parameters[name] as number;
    // OpenGL ES 3.0 refuses to blend depths.
    gl.driver.glTexParameteri(
      target,
      name,
      isDepth(base) && filter === GL.LINEAR ? GL.NEAREST : filter,
    );
  }
}

export function recordImage(texture: Texture, face: number, level: number, image: Image): void {
  const levels = texture.faces.get(face) ?? [];
  texture.faces.set(face, levels);
  levels[level] = image;
  texture.revision++;
  const images = [...texture.faces.values()].flat();
  texture.handle.weigh(images.reduce((sum, one) => sum + (one ? storedSize(one) : 0), 0));
}

/** `image` gives the size and format of the part. */
export function storePart(
  texture: Texture,
  face: number,
  level: number,
  [x, y]: [number, number],
  image: Image,
  { bytes, alignment }: Upload,
): void {
  const [, format, type] = driverFormat(image);
  const { width, height } = image;
  texture.gl.driver.texSubImage(face, level, x, y, width, height, format, type, alignment, bytes);
  texture.revision++;
}

/** With no pixels, it is all zero. */
export function storeImage(
  texture: Texture,
  face: number,
  level: number,
  image: Image,
  pixels: Upload | null,
): void {
  // An animation gives the same size in every frame, and keeps its storage.
  if (pixels !== null && sameImage(texture.image(face, level), image)) {
    return storePart(texture, face, level, [0, 0], image, pixels);
  }
  const { gl } = texture;
  const [internal, format, type] = driverFormat(image);
  const { bytes = null, alignment = 1 } = pixels ?? {};
  const { width, height } = image;
  gl.allocate(() => {
    gl.driver.texImage(face, level, internal, width, height, format, type, alignment, bytes);
  });
  recordImage(texture, face, level, image);
  if (level === 0) applySampling(texture);
}
