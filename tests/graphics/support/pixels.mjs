import { assert } from "webcl/test";

export const CLEAR = [0, 0, 0, 0];
export const BLACK = [0, 0, 0, 255];
export const RED = [255, 0, 0, 255];
export const GREEN = [0, 255, 0, 255];
export const BLUE = [0, 0, 255, 255];

export const newCanvas = (width, height = width) =>
  Object.assign(document.createElement("canvas"), { width, height });

/** An opaque picture in which no two of the first 16 x 16 pixels are alike. */
export const swatch = (x, y) => [(16 * x) & 255, (16 * y) & 255, (7 * x + 3 * y + 40) & 255, 255];

export function numbersOf(width, height, colorAt) {
  const pixels = Array.from({ length: width * height }, (_, at) =>
    colorAt(at % width, Math.floor(at / width)),
  );
  return pixels.flat();
}

export const imageDataOf = (width, height, colorAt = swatch) =>
  new window.ImageData(new Uint8ClampedArray(numbersOf(width, height, colorAt)), width);

export function canvasOf(width, height, colorAt = swatch) {
  const canvas = newCanvas(width, height);
  canvas.getContext("2d").putImageData(imageDataOf(width, height, colorAt), 0, 0);
  return canvas;
}

export async function imageOf(canvas, ...format) {
  const image = new window.Image();
  image.src = canvas.toDataURL(...format);
  await image.decode();
  return image;
}

/** Compares each pixel for which `colorAt` has an answer, which must be most of them. */
export function assertPixels({ width, height, data }, colorAt, tolerance = 0) {
  let compared = 0;
  for (let at = 0; at < width * height; at++) {
    const [x, y] = [at % width, Math.floor(at / width)];
    const [actual, expected] = [data.subarray(4 * at, 4 * at + 4), colorAt(x, y)];
    if (expected === undefined) continue;
    compared++;
    if (expected.every((value, channel) => Math.abs(value - actual[channel]) <= tolerance))
      continue;
    assert.deepEqual([...actual], expected, `the pixel at ${x}, ${y}`);
  }
  assert(compared > (width * height) / 2, `only ${compared} pixels were compared`);
}

export function assertCanvas(canvas, colorAt, tolerance) {
  const { width, height } = canvas;
  assertPixels(canvas.getContext("2d").getImageData(0, 0, width, height), colorAt, tolerance);
}

/** Draws on a fresh canvas of 48 x 48, and compares. */
export function assertDrawing(draw, colorAt, tolerance) {
  const canvas = newCanvas(48);
  draw(canvas.getContext("2d"));
  assertCanvas(canvas, colorAt, tolerance);
}

/** The colours of a shape, given which points it has. A pixel on its edge has no answer. */
export const shape =
  (contains, inside = BLACK, outside = CLEAR) =>
  (x, y) => {
    const steps = [-0.2, 0.15, 0.5, 0.85, 1.2];
    const hits = steps.flatMap((dx) => steps.filter((dy) => contains(x + dx, y + dy))).length;
    return hits === 0 ? outside : hits === steps.length ** 2 ? inside : undefined;
  };

export const within = (x, y, left, top, right, bottom) =>
  x >= left && x < right && y >= top && y < bottom;
