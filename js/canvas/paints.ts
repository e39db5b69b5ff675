// Gradients and patterns.

import { quoted } from "../runtime/quoting";
import { parseColor } from "./color";
import { contexts } from "./drawing";
import { Interface, bindings, closedClass, domError, finiteNumber, toText } from "./idl";
import { rasterOf } from "./images";
import { matrixFrom } from "./matrix";
import { Raster } from "./raster";

/** In the order of src/graphics/drawing.h. */
const GRADIENTS = [
  ["createLinearGradient", 4],
  ["createRadialGradient", 6],
  ["createConicGradient", 3],
] as const;
const TILINGS = ["repeat", "repeat-x", "repeat-y", "no-repeat"];

export const CanvasGradient = closedClass("CanvasGradient");
export const gradients = new Interface<NativeGradient>(
  "CanvasGradient",
  CanvasGradient.prototype as object,
);

GRADIENTS.forEach(([name, count], kind) => {
  contexts.method(name, count, (_, values) => {
    const geometry = values.slice(0, count).map((value) => finiteNumber(name, value));
    const [, , firstRadius = 0, , , secondRadius = 0] = geometry;
    if (name === "createRadialGradient" && Math.min(firstRadius, secondRadius) < 0) {
      throw domError("IndexSizeError", `${name}: a radius is negative`);
    }
    return gradients.wrap(bindings.createGradient(kind, geometry));
  });
});

gradients.method("addColorStop", 2, (gradient, values) => {
  const [offset, text] = [finiteNumber("addColorStop", values[0]), toText(values[1])];
  if (offset < 0 || offset > 1) {
    throw domError("IndexSizeError", `addColorStop: the offset must be from 0 to 1, not ${offset}`);
  }
  const color = parseColor(text);
  if (!color) throw domError("SyntaxError", `addColorStop: ${quoted(text)} is not a colour`);
  gradient.addStop(offset, color.rgb, color.alpha);
});

export const CanvasPattern = closedClass("CanvasPattern");
export const patterns = new Interface<NativePattern>(
  "CanvasPattern",
  CanvasPattern.prototype as object,
);

contexts.method("createPattern", 2, (_, [source, repetition]) => {
  const name = repetition === null ? "" : toText(repetition);
  const raster = rasterOf("createPattern", source);
  if (raster === undefined) return null;
  const tiling = TILINGS.indexOf(name || "repeat");
  if (tiling < 0) {
    throw domError(
      "SyntaxError",
      `createPattern: ${quoted(name)} is not one of ${TILINGS.join(", ")}`,
    );
  }
  // The pattern keeps a canvas as it is now.
  const isCanvas = native.load("page").kindOfPicture(source) === "canvas";
  const tile = isCanvas ? Raster.of(raster.picture()) : raster;
  const pattern = bindings.createPattern(tile.bitmap, tiling);
  // For the collector, as in Raster.
  return patterns.wrap(Object.defineProperty(pattern, "tile", { value: tile }));
});

patterns.method("setTransform", 0, (pattern, [transform]) => {
  const matrix = matrixFrom("setTransform", transform);
  if (matrix !== undefined) pattern.setTransform(...matrix);
});
