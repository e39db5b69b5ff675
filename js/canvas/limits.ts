// src/graphics/canvas_plugin.h has the same numbers for pictures.

const MAX_SIDE = 32767;
export const MAX_PIXELS = 2 ** 28;
export const MAX_PATH_POINTS = 2 ** 22;
export const MAX_DASHES = 4096;
export const MAX_SAVED_STATES = 1024;

export function isPictureSize(width: number, height: number): boolean {
  return width <= MAX_SIDE && height <= MAX_SIDE && width * height <= MAX_PIXELS;
}

export function checkPictureSize(what: string, width: number, height: number): void {
  if (isPictureSize(width, height)) return;
  throw new RangeError(
    `${what} is ${width} x ${height}; the limits are ${MAX_SIDE} a side and ${MAX_PIXELS} pixels`,
  );
}
