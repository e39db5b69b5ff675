// Text is drawn as the outlines of its glyphs.

import { fallbackOf } from "./font";
import { type Drawing, type State, contexts } from "./drawing";
import { Interface, bindings, closedClass, toNumber, toText } from "./idl";
import { multiply } from "./matrix";
import type { Path } from "./path";
import { fillPath, strokePath } from "./shapes";

const METRICS = 7;
/** For a font that does not say where its hanging baseline is. */
const HANGING_PART_OF_ASCENT = 0.8;

/** In ems. `left` and `baseline` place the line's start, seen from the point that a script gives. */
interface Line {
  width: number;
  ascent: number;
  descent: number;
  ink: { left: number; top: number; right: number; bottom: number };
  outline: Float64Array;
  left: number;
  baseline: number;
}

const emAscent = (ascent: number, descent: number): number => ascent / (ascent + descent) || 0;

function heightOfBaseline(name: string, ascent: number, descent: number): number {
  const top = emAscent(ascent, descent);
  const hanging = HANGING_PART_OF_ASCENT * ascent;
  const heights = { top, hanging, middle: top - 0.5, ideographic: -descent, bottom: top - 1 };
  return name === "alphabetic" ? 0 : heights[name as keyof typeof heights];
}

function partBeforeAnchor({ textAlign, direction }: State): number {
  if (textAlign === "center") return 0.5;
  return textAlign === "right" || textAlign === (direction === "rtl" ? "start" : "end") ? 1 : 0;
}

function shape(state: State, text: string, outlined: boolean): Line {
  const { families, weight, slant, smallCaps, stretch } = state.font;
  const { buffer } = bindings.shapeText(
    text.replace(/[\t\n\f\r]/g, " "),
    [...families, fallbackOf(state.font)].join(),
    weight,
    slant !== "normal",
    smallCaps,
    stretch,
    state.direction === "rtl",
    outlined,
  );
  const numbers = new Float64Array(buffer);
  const [width = 0, ascent = 0, descent = 0, left = 0, top = 0, right = 0, bottom = 0] = numbers;
  return {
    width,
    ascent,
    descent,
    ink: { left, top, right, bottom },
    outline: numbers.subarray(METRICS),
    left: -width * partBeforeAnchor(state),
    baseline: heightOfBaseline(state.textBaseline, ascent, descent),
  };
}

function defineDrawing(name: string, draw: (drawing: Drawing, path: Path) => void): void {
  contexts.method(name, 3, (drawing, values) => {
    const [text, x, y] = [toText(values[0]), toNumber(values[1]), toNumber(values[2])];
    const maxWidth = values[3] === undefined ? Number.MAX_VALUE : toNumber(values[3]);
    if (![x, y, maxWidth].every(isFinite) || maxWidth <= 0) return;
    const { width, outline, left, baseline } = shape(drawing.state, text, true);
    const { size } = drawing.state.font;
    const across = Math.min(size, maxWidth / width);
    const path = drawing.scratchPath();
    path.matrix = multiply(path.matrix, [
      across,
      0,
      0,
      size,
      x + left * across,
      y + baseline * size,
    ]);
    draw(drawing, path.append(outline, outline.length));
  });
}

defineDrawing("fillText", fillPath);
defineDrawing("strokeText", strokePath);

const MEASURES: Record<string, (line: Line) => number> = {
  width: (line) => line.width,
  actualBoundingBoxLeft: (line) => -line.left - line.ink.left,
  actualBoundingBoxRight: (line) => line.left + line.ink.right,
  actualBoundingBoxAscent: (line) => -line.baseline - line.ink.top,
  actualBoundingBoxDescent: (line) => line.baseline + line.ink.bottom,
  fontBoundingBoxAscent: (line) => line.ascent - line.baseline,
  fontBoundingBoxDescent: (line) => line.descent + line.baseline,
  emHeightAscent: (line) => emAscent(line.ascent, line.descent) - line.baseline,
  emHeightDescent: (line) => 1 - emAscent(line.ascent, line.descent) + line.baseline,
  hangingBaseline: (line) => HANGING_PART_OF_ASCENT * line.ascent - line.baseline,
  alphabeticBaseline: (line) => -line.baseline,
  ideographicBaseline: (line) => -line.descent - line.baseline,
};

export const TextMetrics = closedClass("TextMetrics");
const metrics = new Interface<[Line, size: number]>("TextMetrics", TextMetrics.prototype as object);
for (const [name, measure] of Object.entries(MEASURES)) {
  // The sum turns -0 into 0.
  metrics.attribute(name, ([line, size]) => measure(line) * size + 0);
}

contexts.method("measureText", 1, (drawing, [value]) => {
  const text = toText(value);
  return metrics.wrap([shape(drawing.state, text, false), drawing.state.font.size]);
});
