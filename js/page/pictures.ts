// The pixels of whatever shows some. Other bundles reach this through `native.load("page")`.

import { HTMLCanvasElement, HTMLImageElement } from "domino";
import type { Picture } from "../canvas/surface";
import { pictureOfCanvas } from "./canvas";
import { pictureOfImage } from "./image";
import { refuseVideo } from "./video";

export { canvasSize, hasContext, onCanvasChange, openSurface, surfaceOf } from "./canvas";
export { Image, imageSize, isBrokenImage } from "./image";

/** Throws for a video. */
export function kindOfPicture(source: unknown): "canvas" | "image" | undefined {
  if (source instanceof HTMLCanvasElement) return "canvas";
  refuseVideo(source);
  return source instanceof HTMLImageElement ? "image" : undefined;
}

/** Of a canvas, a loaded image or an ImageData; else null. Do not write to the result's bytes. */
export function pictureOf(source: unknown): Picture | null {
  const kind = kindOfPicture(source);
  if (kind === "canvas") return pictureOfCanvas(source as HTMLCanvasElement);
  if (kind === "image") return pictureOfImage(source as HTMLImageElement);
  return native.isLoaded("canvas") ? native.load("canvas").pictureOfImageData(source) : null;
}
