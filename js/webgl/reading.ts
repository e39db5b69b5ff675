// The methods that take pixels out of the bound framebuffer.

import { GL, nameOf } from "./constants";
import { invalidEnum, invalidOperation, invalidValue, requireOneOf, requireRange } from "./errors";
import { requireComplete } from "./framebuffers";
import { type Methods, int, method, uint, view } from "./idl";
import { type Image, type Texture, imageOf } from "./objects";
import {
  CHANNELS,
  PACKED_BITS,
  byteSize,
  bytesOf,
  isFloat,
  isWidened,
  rowSize,
  strideOf,
} from "./pixels";
import type { State } from "./state";
import { storeImage } from "./texture-storage";
import { requirePart, requireShape, requireView, textureOfFace } from "./textures";

interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function readableImage(gl: State): Image {
  if (gl.framebuffer === null) return gl.drawingBuffer;
  requireComplete(gl, gl.framebuffer);
  const color = gl.framebuffer.attachments.get(GL.COLOR_ATTACHMENT0);
  return (color && imageOf(color)) ?? invalidOperation("the framebuffer has no colour attachment");
}

/** Gives `read` the part of the rectangle that lies in the framebuffer, if there is one. */
function readWithin(gl: State, wanted: Rectangle, read: (part: Rectangle) => void): void {
  const source = readableImage(gl);
  const [x, y] = [Math.max(wanted.x, 0), Math.max(wanted.y, 0)];
  const width = Math.min(wanted.x + wanted.width, source.width) - x;
  const height = Math.min(wanted.y + wanted.height, source.height) - y;
  if (width <= 0 || height <= 0) return;
  if (gl.framebuffer === null) gl.drawingBuffer.beforeReading();
  read({ x, y, width, height });
}

/** Tightly packed, and converted if the framebuffer has floats and `type` is for bytes. */
function readPacked(gl: State, { x, y, width, height }: Rectangle, type: number): Uint8Array {
  const source = readableImage(gl);
  const floats = isFloat(source.type);
  const pixels = new (floats ? Float32Array : Uint8Array)(width * height * 4);
  gl.driver.readPixels(x, y, width, height, floats ? GL.FLOAT : type, 1, pixels);
  if (isWidened(source)) for (let at = 3; at < pixels.length; at += 4) pixels[at] = 1;
  if (!floats || type === GL.FLOAT) return bytesOf(pixels);
  return bytesOf(new Uint8ClampedArray(pixels.map((value) => value * 255)));
}

function readPixels(
  gl: State,
  wanted: Rectangle,
  image: Image,
  pixels: ArrayBufferView | null,
): void {
  const { format, type } = image;
  requireOneOf("format", format, [GL.ALPHA, GL.RGB, GL.RGBA]);
  const hasFloats =
    gl.allows("WEBGL_color_buffer_float") || gl.allows("EXT_color_buffer_half_float");
  if (type !== GL.UNSIGNED_BYTE && !PACKED_BITS[type] && !(isFloat(type) && hasFloats)) {
    invalidEnum("type", type);
  }
  if (pixels === null) invalidValue("pixels is null");
  requireRange("width", wanted.width, 0);
  requireRange("height", wanted.height, 0);
  const source = readableImage(gl);
  const natural = isFloat(source.type) ? GL.FLOAT : GL.UNSIGNED_BYTE;
  // The first browsers gave bytes from any framebuffer.
  if (format !== GL.RGBA || (type !== natural && (native.strict || type !== GL.UNSIGNED_BYTE))) {
    invalidOperation(`this framebuffer is read as RGBA and ${nameOf(natural)}`);
  }
  const alignment = gl.pixelStore.packAlignment;
  requireView(pixels, image, alignment);
  readWithin(gl, wanted, (part) => {
    const { x, y, width, height } = part;
    const isWhole = width === wanted.width && height === wanted.height;
    if (isWhole && type === natural && !isWidened(source)) {
      return gl.driver.readPixels(x, y, width, height, type, alignment, pixels);
    }
    const [from, to] = [readPacked(gl, part, type), bytesOf(pixels)];
    const [row, stride] = [rowSize({ ...image, width }), strideOf(image, alignment)];
    const start = (y - wanted.y) * stride + byteSize({ ...image, width: x - wanted.x, height: 1 });
    for (let line = 0; line < height; line++) {
      to.set(from.subarray(line * row, (line + 1) * row), start + line * stride);
    }
  });
}

function requireCopyable(
  gl: State,
  texture: Texture,
  face: number,
  level: number,
  to: Image,
): void {
  const source = readableImage(gl);
  if (source.format === GL.RGB && CHANNELS[to.format]?.includes(3)) {
    invalidOperation(`the framebuffer has no alpha for ${nameOf(to.format)}`);
  }
  if (isFloat(source.type) !== isFloat(to.type)) {
    invalidOperation("floats cannot be copied to bytes, nor bytes to floats");
  }
  const color = gl.framebuffer?.attachments.get(GL.COLOR_ATTACHMENT0);
  if (color?.holder === texture && color.face === face && color.level === level) {
    invalidOperation("the texture is the one that the framebuffer reads from");
  }
}

function copy(
  texture: Texture,
  face: number,
  level: number,
  [left, bottom]: [number, number],
  wanted: Rectangle,
): void {
  texture.revision++;
  readWithin(texture.gl, wanted, ({ x, y, width, height }) => {
    const [toX, toY] = [left + x - wanted.x, bottom + y - wanted.y];
    texture.gl.driver.glCopyTexSubImage2D(face, level, toX, toY, x, y, width, height);
  });
}

export const readingMethods: Methods = {
  readPixels: method(
    [int, int, int, int, uint, uint, view],
    (gl, x, y, width, height, format, type, pixels) =>
      readPixels(gl, { x, y, width, height }, { width, height, format, type }, pixels),
  ),

  copyTexImage2D: method(
    [uint, int, uint, int, int, int, int, int],
    (gl, face, level, format, x, y, width, height, border) => {
      const texture = textureOfFace(gl, face);
      if (
        (format === GL.DEPTH_COMPONENT || format === GL.DEPTH_STENCIL) &&
        gl.allows("WEBGL_depth_texture")
      ) {
        invalidOperation("a depth texture can only be drawn to");
      }
      if (CHANNELS[format] === undefined) invalidEnum("internalformat", format);
      const { type } = readableImage(gl);
      const image = { width, height, format, type: isFloat(type) ? type : GL.UNSIGNED_BYTE };
      requireShape(gl, face, level, image, border);
      requireCopyable(gl, texture, face, level, image);
      storeImage(texture, face, level, image, null);
      copy(texture, face, level, [0, 0], { x, y, width, height });
    },
  ),

  copyTexSubImage2D: method(
    [uint, int, int, int, int, int, int, int],
    (gl, face, level, left, bottom, x, y, width, height) => {
      const texture = textureOfFace(gl, face);
      const whole = requirePart(texture, face, level, [left, bottom], { width, height });
      requireCopyable(gl, texture, face, level, whole);
      copy(texture, face, level, [left, bottom], { x, y, width, height });
    },
  ),
};
