// ImageData, and the methods of a context that make, read and write one.

import { contexts } from "./drawing";
import { Interface, bindings, domError, finiteNumber, wholeNumber } from "./idl";
import { MAX_PIXELS } from "./limits";
import type { Picture } from "./surface";

/** One that is over the limit has a size and no bytes, as the Khronos suite needs. */
interface Held {
  width: number;
  height: number;
  data: Uint8ClampedArray | undefined;
}

function requireData({ width, height, data }: Held): Uint8ClampedArray {
  if (data !== undefined) return data;
  throw new RangeError(`the ImageData is ${width} x ${height}; the limit is ${MAX_PIXELS} pixels`);
}

function blank(where: string, width: number, height: number): Held {
  if (width === 0 || height === 0) {
    throw domError("IndexSizeError", `${where}: the size is ${width} x ${height}`);
  }
  const pixels = width * height;
  return {
    width,
    height,
    data: pixels > MAX_PIXELS ? undefined : new Uint8ClampedArray(4 * pixels),
  };
}

function around(data: Uint8ClampedArray, width: number, givenHeight: number | undefined): Held {
  if (data.length === 0 || data.length % 4 !== 0) {
    throw domError("InvalidStateError", `ImageData: ${data.length} bytes are not whole pixels`);
  }
  const height = data.length / 4 / width;
  if (!Number.isInteger(height) || (givenHeight ?? height) !== height) {
    const size = `${width} x ${givenHeight ?? "any height"}`;
    throw domError("IndexSizeError", `ImageData: ${data.length} bytes do not make ${size}`);
  }
  return { width, height, data };
}

function wrap(held: Held, outer?: object): object {
  const made = imageDatas.wrap(held, outer);
  bindings.markPicture(made);
  // Pages read these once for each pixel, so they are plain properties.
  const { width, height, data } = held;
  return Object.defineProperties(made, {
    width: { value: width, enumerable: true },
    height: { value: height, enumerable: true },
    data: data ? { value: data, enumerable: true } : { get: () => requireData(held) },
  });
}

export function ImageData(this: object, ...values: unknown[]): void {
  if (new.target === undefined) throw new TypeError("ImageData must be called with `new`");
  if (values.length < 2) throw new TypeError("ImageData needs a size, or an array and a width");
  const [first, second, third] = values;
  const side = (value: unknown): number => (value as number) >>> 0;
  if (!ArrayBuffer.isView(first)) {
    const held = blank("ImageData", side(first), side(second));
    requireData(held);
    wrap(held, this);
  } else if (first instanceof Uint8ClampedArray) {
    wrap(around(first, side(second), third === undefined ? undefined : side(third)), this);
  } else {
    throw new TypeError("ImageData needs a Uint8ClampedArray, and no other kind of array");
  }
}

export const imageDatas = new Interface<Held>("ImageData", ImageData.prototype as object);
imageDatas.attribute("colorSpace", () => "srgb");

function pictureOf(held: Held): Picture {
  const data = requireData(held);
  if (data.length === 4 * held.width * held.height) return held as Picture;
  throw domError("InvalidStateError", "the buffer of the ImageData is detached");
}

/** Null for anything else. The bytes are the script's own. */
export function pictureOfImageData(source: unknown): Picture | null {
  const held = imageDatas.find(source);
  return held === undefined ? null : pictureOf(held);
}

contexts.method("createImageData", 1, (_, values) => {
  const where = "createImageData";
  const side = (value: unknown): number => Math.abs(Math.trunc(finiteNumber(where, value)));
  if (values.length > 1) return wrap(blank(where, side(values[0]), side(values[1])));
  const { width, height } = imageDatas.unwrap(where, values[0]);
  return wrap(blank(where, width, height));
});

type Area = [x: number, y: number, width: number, height: number];

/** A negative side extends the other way. */
function areaOf(where: string, values: unknown[]): Area {
  const [x, y, width, height] = values.map((value) => wholeNumber(where, value)) as Area;
  const span = (start: number, length: number): [number, number] => [
    Math.max(start + Math.min(length, 0), -(2 ** 31)),
    Math.min(Math.abs(length), 2 ** 31 - 1),
  ];
  const [[left, across], [top, down]] = [span(x, width), span(y, height)];
  return [left, top, across, down];
}

contexts.method("getImageData", 4, (drawing, values) => {
  const area = areaOf("getImageData", values.slice(0, 4));
  const held = blank("getImageData", area[2], area[3]);
  drawing.raster.bitmap.read(...area, requireData(held));
  return wrap(held);
});

contexts.method("putImageData", 3, (drawing, values) => {
  const where = "putImageData";
  const held = imageDatas.unwrap(where, values[0]);
  if (values.length > 3 && values.length < 7) {
    throw new TypeError(`${where} needs 3 or 7 arguments, but got ${values.length}`);
  }
  const [x, y] = [wholeNumber(where, values[1]), wholeNumber(where, values[2])];
  const part: Area =
    values.length > 3 ? areaOf(where, values.slice(3, 7)) : [0, 0, held.width, held.height];
  const { data, width, height } = pictureOf(held);
  drawing.target().write(data, width, height, x, y, ...part);
});
