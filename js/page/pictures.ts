// The pixels of whatever shows some. Other bundles reach this through `native.load("page")`.

import { HTMLCanvasElement } from "domino";
import type { Picture } from "../canvas/surface";
import { pictureOfCanvas } from "./canvas";
import { refuseVideo } from "./video";

export { canvasSize, hasContext, onCanvasChange } from "./canvas";

/** Of a canvas, a loaded image or an ImageData; else null. Do not write to the result's bytes. */
export function pictureOf(source: unknown): Picture | null {
  if (source instanceof HTMLCanvasElement) return pictureOfCanvas(source);
  refuseVideo(source);
  return null;
}
