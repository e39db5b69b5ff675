// The canvas bundle: Canvas 2D, and WebCL's view of pictures.

import "./attributes";
import "./images";
import "./shapes";
import { Drawing } from "./drawing";
import type { Surface, SurfaceHost } from "./surface";

export { CanvasRenderingContext2D } from "./drawing";
export { ImageData, pictureOfImageData } from "./image-data";
export { CanvasGradient, CanvasPattern } from "./paints";
export { Path2D } from "./path-methods";
export { TextMetrics } from "./text";
export { transferSource, transferTarget } from "./transfers";

/** `options` is the second argument of getContext. */
export function createSurface(host: SurfaceHost, options: unknown): Surface {
  const { alpha = true } = (options ?? {}) as { alpha?: unknown };
  return new Drawing(host, !alpha);
}
