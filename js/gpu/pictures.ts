// Pictures into kernels and out of them. A kernel's y runs upwards, and a picture's rows downwards.

import type { Picture } from "../canvas/surface";

interface Context2D {
  createImageData(width: number, height: number): Picture;
  putImageData(picture: Picture, x: number, y: number): void;
}

interface Canvas {
  width: number;
  height: number;
  getContext?(kind: "2d"): Context2D | null;
}

export function copyUpsideDown({ width, height, data }: Picture, into: Uint8ClampedArray): void {
  const stride = 4 * width;
  for (let row = 0; row < height; row++) {
    into.set(data.subarray(row * stride, (row + 1) * stride), (height - 1 - row) * stride);
  }
}

/** Of an image, a canvas, or whatever has the form of an ImageData. */
export function pictureOf(what: string, value: unknown): Picture | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const { data, width, height } = value as Picture;
  if (ArrayBuffer.isView(data) && data.byteLength === 4 * width * height) {
    return data.length === data.byteLength ? { data, width, height } : undefined;
  }
  const page = native.isLoaded("page") ? native.load("page") : undefined;
  if (!page?.kindOfPicture(value)) return undefined;
  const picture = page.pictureOf(value);
  if (!picture) throw new TypeError(`${what} is an image that has not loaded`);
  return picture;
}

/** Under Node, which has no canvases, an object that only has a size. */
export function newCanvas(): Canvas {
  const document = native.global.document as { createElement(name: string): Canvas } | undefined;
  return document?.createElement("canvas") ?? { width: 0, height: 0 };
}

export function draw(
  target: unknown,
  width: number,
  height: number,
  read: () => Uint8ClampedArray,
): void {
  const canvas = target as Canvas;
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  if (!canvas.getContext) return;
  const context = canvas.getContext("2d");
  if (!context) {
    throw new Error("the kernel's canvas has a WebGL context; give it one with none, or a 2D one");
  }
  const picture = context.createImageData(width, height);
  copyUpsideDown({ width, height, data: read() }, picture.data);
  context.putImageData(picture, 0, 0);
}
