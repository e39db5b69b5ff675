// What the demos share. They run in Node too, where they have no canvas to load or show pictures.

import { readFile } from "webcl/system";

/** Makes a picture from a function that gives red, green and blue, from 0 to 1, at each place. */
export function paint(width, height, colorAt) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let at = 0; at < width * height; at++) {
    const color = colorAt((at % width) / width, Math.floor(at / width) / height);
    data.set(
      [...color, 1].map((part) => 255 * part),
      4 * at,
    );
  }
  return { width, height, data };
}

function canvasContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("2d");
}

/** Decodes a PNG, JPEG or GIF into an ImageData, of its own size or the one given. */
export async function load(path, size) {
  const bytes = Array.from(readFile(path), (byte) => String.fromCharCode(byte));
  const image = document.createElement("img");
  image.src = `data:;base64,${window.btoa(bytes.join(""))}`;
  await image.decode();
  const { width, height } = size ?? image;
  const context = canvasContext(width, height);
  context.drawImage(image, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** Puts an ImageData on the page, for --screenshot or --window. */
export function show(picture) {
  if (!globalThis.document) return;
  const context = canvasContext(picture.width, picture.height);
  context.putImageData(picture, 0, 0);
  document.body.append(context.canvas);
}

/** Throws unless each of the device's values is within the tolerance of JavaScript's. */
export function compare(actual, expectedAt, tolerance) {
  actual.forEach((value, at) => {
    if (Math.abs(value - expectedAt(at)) <= tolerance) return;
    throw new Error(`value ${at} is ${value}, but JavaScript gives ${expectedAt(at)}`);
  });
  console.log("matches JavaScript");
}
