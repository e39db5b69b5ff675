import { defineLazyGlobal } from "../runtime/globals";

const CANVAS_CLASSES = [
  "CanvasGradient",
  "CanvasPattern",
  "CanvasRenderingContext2D",
  "ImageData",
  "Path2D",
  "TextMetrics",
] as const;

/** Runs at every start. */
export function defineCanvasGlobals(): void {
  for (const name of CANVAS_CLASSES) defineLazyGlobal(name, () => native.load("canvas")[name]);
  for (const name of ["HTMLCanvasElement", "HTMLImageElement", "HTMLVideoElement"]) {
    defineLazyGlobal(name, () => native.load("page").pageGlobal(name));
  }
  defineLazyGlobal("Image", () => native.load("page").Image);
  defineLazyGlobal("atob", () => native.load("fetch").atob);
  defineLazyGlobal("btoa", () => native.load("fetch").btoa);
}
