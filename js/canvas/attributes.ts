// The attributes of a context. Each ignores a value that is not valid.

import { Color, parseColor } from "./color";
import { type Drawing, type State, contexts } from "./drawing";
import { describeFont, parseFont } from "./font";
import { sequenceOf, toNumber, toText } from "./idl";
import { MAX_DASHES } from "./limits";
import { gradients, patterns } from "./paints";

/** In the order of src/graphics/drawing.h. */
const CAPS = ["butt", "round", "square"];
const JOINS = ["miter", "round", "bevel"];

function define<Name extends keyof State>(
  name: Name,
  parse: (value: unknown, drawing: Drawing) => State[Name] | undefined,
  apply?: (drawing: Drawing) => void,
  show: (held: State[Name]) => unknown = (held) => (held instanceof Color ? String(held) : held),
): void {
  contexts.attribute(
    name,
    ({ state }) => show(state[name]),
    (drawing, value) => {
      const parsed = parse(value, drawing);
      if (parsed === undefined) return;
      drawing.state[name] = parsed;
      apply?.(drawing);
    },
  );
}

function numberThat(isValid: (number: number) => boolean): (value: unknown) => number | undefined {
  return (value) => {
    const number = toNumber(value);
    return isFinite(number) && isValid(number) ? number : undefined;
  };
}

const anyNumber = numberThat(() => true);
const positive = numberThat((number) => number > 0);
const color = (value: unknown): Color | undefined => parseColor(toText(value));

function oneOf(...names: string[]): (value: unknown) => string | undefined {
  return (value) => names[names.indexOf(toText(value))];
}

function paint(value: unknown): object | undefined {
  return gradients.find(value) || patterns.find(value) ? (value as object) : color(value);
}

function applyPaint({ painter }: Drawing, stroke: boolean, held: object): void {
  if (held instanceof Color) return painter.setColor(stroke, held.rgb, held.alpha);
  const gradient = gradients.find(held);
  if (gradient !== undefined) painter.setGradient(stroke, gradient);
  else painter.setPattern(stroke, patterns.unwrap("a style", held));
}

function applyPen({ painter, state }: Drawing): void {
  const [cap, join] = [CAPS.indexOf(state.lineCap), JOINS.indexOf(state.lineJoin)];
  painter.setPen(state.lineWidth, cap, join, state.miterLimit, state.lineDashOffset);
}

function applyShadow({ painter, state }: Drawing): void {
  const { rgb, alpha } = state.shadowColor;
  painter.setShadow(rgb, alpha, state.shadowBlur, state.shadowOffsetX, state.shadowOffsetY);
}

function applySmoothing({ painter, state }: Drawing): void {
  const level = state.imageSmoothingQuality === "high" ? 2 : 1;
  painter.setSmoothing(state.imageSmoothingEnabled ? level : 0);
}

define("fillStyle", paint, (drawing) => applyPaint(drawing, false, drawing.state.fillStyle));
define("strokeStyle", paint, (drawing) => applyPaint(drawing, true, drawing.state.strokeStyle));
define(
  "globalAlpha",
  numberThat((alpha) => alpha >= 0 && alpha <= 1),
  ({ painter, state }) => painter.setAlpha(state.globalAlpha),
);
define("globalCompositeOperation", (value, { painter }) => {
  const name = toText(value);
  return painter.setOperation(name) ? name : undefined;
});

define("imageSmoothingEnabled", Boolean, applySmoothing);
define("imageSmoothingQuality", oneOf("low", "medium", "high"), applySmoothing);
for (const prefix of ["moz", "ms", "o", "webkit"]) {
  const standard = Object.getOwnPropertyDescriptor(contexts.prototype, "imageSmoothingEnabled");
  Object.defineProperty(contexts.prototype, `${prefix}ImageSmoothingEnabled`, { ...standard });
}

define("lineWidth", positive, applyPen);
define("lineCap", oneOf(...CAPS), applyPen);
define("lineJoin", oneOf(...JOINS), applyPen);
define("miterLimit", positive, applyPen);
define("lineDashOffset", anyNumber, applyPen);
contexts.method("getLineDash", 0, ({ state }) => [...state.lineDash]);
contexts.method("setLineDash", 1, (drawing, [list]) => {
  const dashes = sequenceOf("setLineDash", list, MAX_DASHES).map(toNumber);
  if (!dashes.every((dash) => isFinite(dash) && dash >= 0)) return;
  drawing.state.lineDash = dashes.length % 2 === 0 ? dashes : [...dashes, ...dashes];
  drawing.painter.setDashes(drawing.state.lineDash);
});

define("shadowColor", color, applyShadow);
define(
  "shadowBlur",
  numberThat((blur) => blur >= 0),
  applyShadow,
);
define("shadowOffsetX", anyNumber, applyShadow);
define("shadowOffsetY", anyNumber, applyShadow);

define("font", (value) => parseFont(toText(value)), undefined, describeFont);
define("textAlign", oneOf("start", "end", "left", "right", "center"));
define("textBaseline", oneOf("top", "hanging", "middle", "alphabetic", "ideographic", "bottom"));
define("direction", oneOf("inherit", "ltr", "rtl"));
