// Framebuffers, and the renderbuffers that they draw to.

import { ES, GL, nameOf } from "./constants";
import {
  GlError,
  invalidEnum,
  invalidOperation,
  invalidValue,
  requireAllocatable,
  requireOneOf,
  requireRange,
} from "./errors";
import type { ExtensionName } from "./extension-names";
import { type Methods, int, listOf, method, objectOf, uint } from "./idl";
import {
  type Attachment,
  FACES,
  Framebuffer,
  type Image,
  type ImageHolder,
  Kind,
  Renderbuffer,
  Texture,
  creator,
  deleter,
  imageOf,
  requireUsable,
  targetOfFace,
  tester,
} from "./objects";
import { byteSize, isFloat } from "./pixels";
import type { State } from "./state";

type Storage = [format: number, type: number, inDriver: number, extension?: ExtensionName];

const STORAGES: Record<number, Storage | undefined> = {
  [GL.RGBA4]: [GL.RGBA, GL.UNSIGNED_SHORT_4_4_4_4, GL.RGBA4],
  [GL.RGB5_A1]: [GL.RGBA, GL.UNSIGNED_SHORT_5_5_5_1, GL.RGB5_A1],
  [GL.RGB565]: [GL.RGB, GL.UNSIGNED_SHORT_5_6_5, GL.RGB565],
  [GL.DEPTH_COMPONENT16]: [GL.DEPTH_COMPONENT, GL.UNSIGNED_SHORT, GL.DEPTH_COMPONENT16],
  [GL.STENCIL_INDEX8]: [GL.STENCIL_INDEX8, GL.UNSIGNED_BYTE, GL.STENCIL_INDEX8],
  [GL.DEPTH_STENCIL]: [GL.DEPTH_STENCIL, ES.UNSIGNED_INT_24_8, ES.DEPTH24_STENCIL8],
  [ES.RGBA32F]: [GL.RGBA, GL.FLOAT, ES.RGBA32F, "WEBGL_color_buffer_float"],
  [ES.RGBA16F]: [GL.RGBA, ES.HALF_FLOAT_OES, ES.RGBA16F, "EXT_color_buffer_half_float"],
  [ES.RGB16F]: [GL.RGB, ES.HALF_FLOAT_OES, ES.RGBA16F, "EXT_color_buffer_half_float"],
};

/** Where an image of each format goes, if not to a colour attachment. */
const POINTS: Record<number, number | undefined> = {
  [GL.DEPTH_COMPONENT]: GL.DEPTH_ATTACHMENT,
  [GL.STENCIL_INDEX8]: GL.STENCIL_ATTACHMENT,
  [GL.DEPTH_STENCIL]: GL.DEPTH_STENCIL_ATTACHMENT,
};

const framebuffer = objectOf(Framebuffer);
const renderbuffer = objectOf(Renderbuffer);

function isColorPoint(point: number): boolean {
  return point >= GL.COLOR_ATTACHMENT0 && point < GL.DEPTH_ATTACHMENT;
}

function canDrawColorTo(gl: State, { format, type }: Image): boolean {
  if (format !== GL.RGB && format !== GL.RGBA) return false;
  const extension = type === GL.FLOAT ? "WEBGL_color_buffer_float" : "EXT_color_buffer_half_float";
  return !isFloat(type) || gl.allows(extension);
}

/** Of the bound framebuffer. */
function statusOf(gl: State, { attachments }: Framebuffer): number {
  let first: Image | undefined;
  let sameSizes = true;
  let depthsAndStencils = 0;
  for (const [point, attachment] of attachments) {
    const image = imageOf(attachment);
    if (image === undefined || image.width * image.height === 0) {
      return GL.FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
    }
    if (isColorPoint(point) ? !canDrawColorTo(gl, image) : POINTS[image.format] !== point) {
      return GL.FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
    }
    if (!isColorPoint(point)) depthsAndStencils++;
    first ??= image;
    sameSizes &&= image.width === first.width && image.height === first.height;
  }
  if (first === undefined) return GL.FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT;
  if (!sameSizes) return GL.FRAMEBUFFER_INCOMPLETE_DIMENSIONS;
  if (depthsAndStencils > 1) return GL.FRAMEBUFFER_UNSUPPORTED;
  return gl.driver.glCheckFramebufferStatus(GL.FRAMEBUFFER);
}

export function requireComplete(gl: State, bound: Framebuffer): void {
  const status = statusOf(gl, bound);
  if (status === GL.FRAMEBUFFER_COMPLETE) return;
  throw new GlError(GL.INVALID_FRAMEBUFFER_OPERATION, `the status is ${nameOf(status)}`);
}

export function attachInDriver(gl: State, point: number, attachment: Attachment | undefined): void {
  const name = attachment?.holder.name ?? 0;
  if (attachment?.holder instanceof Texture) {
    gl.driver.glFramebufferTexture2D(
      GL.FRAMEBUFFER,
      point,
      attachment.face,
      name,
      attachment.level,
    );
  } else {
    gl.driver.glFramebufferRenderbuffer(GL.FRAMEBUFFER, point, GL.RENDERBUFFER, name);
  }
}

/** Runs calls of our own on a framebuffer that has only this image, unless GL cannot use it so. */
export function withImageAttached(
  gl: State,
  attachment: Attachment,
  calls: (name: number) => void,
): void {
  const handle = gl.driver.create(Kind.Framebuffer);
  const point = POINTS[imageOf(attachment)?.format ?? 0] ?? GL.COLOR_ATTACHMENT0;
  gl.withFramebuffer(handle.name(), () => {
    attachInDriver(gl, point, attachment);
    const status = gl.driver.glCheckFramebufferStatus(GL.FRAMEBUFFER);
    if (status === GL.FRAMEBUFFER_COMPLETE) calls(handle.name());
  });
  handle.destroy();
}

export function resetImage(gl: State, attachment: Attachment): void {
  withImageAttached(gl, attachment, () => gl.driver.resetFramebuffer());
}

/** In GL, DEPTH_STENCIL_ATTACHMENT is only a name for the other two. */
function attach(gl: State, bound: Framebuffer, point: number, attachment?: Attachment): void {
  const { attachments } = bound;
  if (attachment === undefined) attachments.delete(point);
  else attachments.set(point, attachment);
  if (isColorPoint(point)) return attachInDriver(gl, point, attachment);
  const both = attachments.get(GL.DEPTH_STENCIL_ATTACHMENT);
  for (const one of [GL.DEPTH_ATTACHMENT, GL.STENCIL_ATTACHMENT]) {
    attachInDriver(gl, one, both ?? attachments.get(one));
  }
}

/** Takes it off the bound framebuffer. Others keep it, even if it is deleted. */
export function detach(gl: State, holder: ImageHolder): void {
  const bound = gl.framebuffer;
  bound?.attachments.forEach((attachment, point) => {
    if (attachment.holder === holder) attach(gl, bound, point);
  });
}

export function drawBufferCount(gl: State): number {
  return gl.allows("WEBGL_draw_buffers") ? gl.limits.drawBuffers : 1;
}

function framebufferAt(gl: State, target: number, point: number): Framebuffer {
  requireOneOf("target", target, [GL.FRAMEBUFFER]);
  const known = isColorPoint(point)
    ? point < GL.COLOR_ATTACHMENT0 + drawBufferCount(gl)
    : Object.values(POINTS).includes(point);
  if (!known) invalidEnum("attachment", point);
  return gl.framebuffer ?? invalidOperation("no framebuffer is bound");
}

function boundRenderbuffer(gl: State, target: number): Renderbuffer {
  requireOneOf("target", target, [GL.RENDERBUFFER]);
  return gl.renderbuffer ?? invalidOperation("no renderbuffer is bound");
}

function attachmentParameter(gl: State, attachment: Attachment | undefined, name: number): unknown {
  const isTexture = attachment?.holder instanceof Texture;
  if (name === GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) {
    return attachment === undefined ? GL.NONE : isTexture ? GL.TEXTURE : GL.RENDERBUFFER;
  }
  if (attachment === undefined) invalidEnum("with nothing attached, pname", name);
  const { holder, face, level } = attachment;
  if (name === GL.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) return holder.shell;
  if (name === GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL && isTexture) return level;
  if (name === GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE && isTexture) {
    return face === GL.TEXTURE_2D ? 0 : face;
  }
  const hasFloats =
    gl.allows("WEBGL_color_buffer_float") || gl.allows("EXT_color_buffer_half_float");
  if (name !== ES.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE || !hasFloats) invalidEnum("pname", name);
  return isFloat(imageOf(attachment)?.type ?? 0) ? GL.FLOAT : ES.UNSIGNED_NORMALIZED;
}

export const framebufferMethods: Methods = {
  createFramebuffer: creator(Framebuffer),
  isFramebuffer: tester(framebuffer),
  deleteFramebuffer: deleter(framebuffer, (gl, deleted) => {
    if (gl.framebuffer === deleted) gl.framebuffer = null;
    gl.rebindFramebuffer();
    deleted.destroy();
  }),

  bindFramebuffer: method([uint, framebuffer], (gl, target, bound) => {
    requireUsable(gl, bound);
    requireOneOf("target", target, [GL.FRAMEBUFFER]);
    if (bound !== null) bound.target = target;
    gl.framebuffer = bound;
    gl.rebindFramebuffer();
  }),

  checkFramebufferStatus: method(
    [uint],
    (gl, target) => {
      requireOneOf("target", target, [GL.FRAMEBUFFER]);
      return gl.framebuffer === null ? GL.FRAMEBUFFER_COMPLETE : statusOf(gl, gl.framebuffer);
    },
    { fallback: 0, whenLost: () => GL.FRAMEBUFFER_UNSUPPORTED },
  ),

  framebufferRenderbuffer: method(
    [uint, uint, uint, renderbuffer],
    (gl, target, point, kind, holder) => {
      requireOneOf("renderbuffertarget", kind, [GL.RENDERBUFFER]);
      const bound = framebufferAt(gl, target, point);
      requireUsable(gl, holder);
      if (holder?.target === 0) invalidOperation("the renderbuffer has never been bound");
      attach(gl, bound, point, holder === null ? undefined : { holder, face: 0, level: 0 });
    },
  ),

  framebufferTexture2D: method(
    [uint, uint, uint, objectOf(Texture), int],
    (gl, target, point, face, holder, level) => {
      requireOneOf("textarget", face, FACES);
      const bound = framebufferAt(gl, target, point);
      requireUsable(gl, holder);
      if (holder === null) return attach(gl, bound, point);
      const longest = face === GL.TEXTURE_2D ? gl.limits.texture : gl.limits.cubeMap;
      requireRange("level", level, 0, gl.allows("OES_fbo_render_mipmap") ? Math.log2(longest) : 0);
      if (holder.target !== targetOfFace(face)) {
        invalidOperation(`the texture has not been bound to ${nameOf(targetOfFace(face))}`);
      }
      attach(gl, bound, point, { holder, face, level });
    },
  ),

  getFramebufferAttachmentParameter: method([uint, uint, uint], (gl, target, point, name) =>
    attachmentParameter(gl, framebufferAt(gl, target, point).attachments.get(point), name),
  ),

  createRenderbuffer: creator(Renderbuffer),
  isRenderbuffer: tester(renderbuffer),
  deleteRenderbuffer: deleter(renderbuffer, (gl, deleted) => {
    if (gl.renderbuffer === deleted) gl.renderbuffer = null;
    detach(gl, deleted);
    deleted.destroy();
  }),

  bindRenderbuffer: method([uint, renderbuffer], (gl, target, bound) => {
    requireUsable(gl, bound);
    requireOneOf("target", target, [GL.RENDERBUFFER]);
    if (bound !== null) bound.target = target;
    gl.driver.glBindRenderbuffer(target, bound?.name ?? 0);
    gl.renderbuffer = bound;
  }),

  renderbufferStorage: method(
    [uint, uint, int, int],
    (gl, target, internalFormat, width, height) => {
      const bound = boundRenderbuffer(gl, target);
      const [format, type, inDriver, extension] =
        STORAGES[internalFormat] ?? invalidEnum("internalformat", internalFormat);
      if (extension && !gl.allows(extension)) invalidEnum("internalformat", internalFormat);
      requireRange("width", width, 0, gl.limits.renderbuffer);
      requireRange("height", height, 0, gl.limits.renderbuffer);
      const storage = { width, height, format, type };
      requireAllocatable(byteSize(storage));
      bound.handle.weigh(byteSize(storage));
      bound.storage = undefined;
      bound.revision++;
      gl.allocate(() => gl.driver.glRenderbufferStorage(target, inDriver, width, height));
      Object.assign(bound, { storage, internalFormat });
      resetImage(gl, { holder: bound, face: 0, level: 0 });
    },
  ),

  getRenderbufferParameter: method([uint, uint], (gl, target, name) => {
    const bound = boundRenderbuffer(gl, target);
    if (name === GL.RENDERBUFFER_INTERNAL_FORMAT) return bound.internalFormat;
    if (name < GL.RENDERBUFFER_RED_SIZE || name > GL.RENDERBUFFER_STENCIL_SIZE) {
      requireOneOf("pname", name, [GL.RENDERBUFFER_WIDTH, GL.RENDERBUFFER_HEIGHT]);
    }
    return gl.driver.renderbufferParameter(name);
  }),
};

export const drawBuffers = method([listOf(Uint32Array)], (gl, list) => {
  if (list.length > gl.limits.drawBuffers) {
    invalidValue(`there are only ${gl.limits.drawBuffers} draw buffers`);
  }
  const buffers = [...list];
  if (gl.framebuffer === null) {
    const [only] = buffers;
    if (buffers.length !== 1 || (only !== GL.BACK && only !== GL.NONE)) {
      invalidOperation("the canvas takes [BACK] or [NONE]");
    }
    return gl.drawingBuffer.setDrawBuffer(only);
  }
  if (
    buffers.some((buffer, index) => buffer !== GL.NONE && buffer !== GL.COLOR_ATTACHMENT0 + index)
  ) {
    invalidOperation("element i must be NONE or COLOR_ATTACHMENTi_WEBGL");
  }
  gl.driver.drawBuffers(list);
  gl.framebuffer.drawBuffers = buffers;
});
