// drawImage, and what can be drawn.

import { Drawing, contexts } from "./drawing";
import { domError, toNumber } from "./idl";
import { Raster } from "./raster";
import type { Picture } from "./surface";

const rastersOfImages = new WeakMap<Picture, Raster>();

/** Undefined for an image that has not loaded yet. */
export function rasterOf(where: string, source: unknown): Raster | undefined {
  const page = native.load("page");
  const kind = page.kindOfPicture(source);
  if (kind === undefined) throw new TypeError(`${where} needs an image or a canvas`);
  if (kind === "canvas") {
    const { width, height } = page.canvasSize(source as object);
    if (width === 0 || height === 0) {
      throw domError("InvalidStateError", `${where}: the canvas is ${width} x ${height}`);
    }
    const surface = page.surfaceOf(source);
    if (surface instanceof Drawing) return surface.raster;
  } else if (page.isBrokenImage(source)) {
    throw domError("InvalidStateError", `${where}: the image could not be loaded`);
  }
  const picture = page.pictureOf(source);
  if (picture === null) return undefined;
  const raster = rastersOfImages.get(picture) ?? Raster.of(picture);
  if (kind === "image") rastersOfImages.set(picture, raster);
  return raster;
}

/** One axis of drawImage: where the source lands, and the part of the canvas that it covers. */
function place(
  size: number,
  [from, fromLength, to, toLength]: [number, number, number, number],
): { scale: number; shift: number; start: number; length: number } {
  const scale = Math.abs(toLength / fromLength);
  const first = Math.min(from, from + fromLength);
  const shift = Math.min(to, to + toLength) - first * scale;
  const [low, high] = [Math.max(first, 0), Math.min(first + Math.abs(fromLength), size)];
  return { scale, shift, start: shift + low * scale, length: (high - low) * scale };
}

contexts.method("drawImage", 3, (drawing, [source, ...values]) => {
  if (values.length !== 2 && values.length !== 4 && values.length < 8) {
    throw new TypeError(`drawImage needs 3, 5 or 9 arguments, but got ${values.length + 1}`);
  }
  const numbers = values.slice(0, 8).map(toNumber);
  const raster = rasterOf("drawImage", source);
  if (raster === undefined || !numbers.every(isFinite)) return;
  const { width, height } = raster;
  const [sx = 0, sy = 0, sw = 0, sh = 0, dx = 0, dy = 0, dw = width, dh = height] =
    numbers.length === 8 ? numbers : [0, 0, width, height, ...numbers];
  const [x, y] = [place(width, [sx, sw, dx, dw]), place(height, [sy, sh, dy, dh])];
  if (!(x.length > 0 && y.length > 0)) return;
  const path = drawing.scratchPath();
  path.rect(x.start, y.start, x.length, y.length);
  const where = [x.scale, y.scale, x.shift, y.shift] as const;
  drawing.painter.drawBitmap(drawing.target(), path.numbers, path.length, raster.bitmap, ...where);
});
