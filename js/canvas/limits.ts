// The largest canvas or image. src/graphics/canvas_plugin.h has the same numbers.

const MAX_SIDE = 32767;
const MAX_PIXELS = 2 ** 28;

export function checkPictureSize(what: string, width: number, height: number): void {
  if (width <= MAX_SIDE && height <= MAX_SIDE && width * height <= MAX_PIXELS) return;
  throw new RangeError(
    `${what} is ${width} x ${height}; the limits are ${MAX_SIDE} a side and ${MAX_PIXELS} pixels`,
  );
}
