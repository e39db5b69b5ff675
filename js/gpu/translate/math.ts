// The functions of Math.

import {
  arithmetic,
  negative,
  type Numeric,
  onIntegers,
  realCode,
  toInt32,
  truncated,
  type Whole,
} from "./arithmetic";
import { exactOf, INT32, isInteger, range, REAL, Refusal } from "./types";
import { integerConstant, type Writer } from "./writer";

type Translation = (out: Writer, ...values: Numeric[]) => Numeric;

/** OpenCL C has these under the same names, and with the same special cases. */
const ALIKE = `acos acosh asin asinh atan atanh cbrt cos cosh exp expm1 log log10 log1p log2 sin
  sinh sqrt tan tanh`.split(/\s+/);

const builtIn = (out: Writer, name: string, ...values: Numeric[]): Numeric =>
  out.scalar(REAL, `${name}(${values.map((value) => realCode(out, value)).join(", ")})`);

function extreme(out: Writer, name: "min" | "max", a: Numeric, b: Numeric): Numeric {
  if (!isInteger(a) || !isInteger(b)) {
    if ([a, b].some((one) => isInteger(one) && exactOf(one.type) === undefined)) {
      out.needs.missedIntegers++;
    }
    return out.scalar(REAL, out.call(name, realCode(out, a), realCode(out, b)));
  }
  if (a.type.most <= b.type.least) return name === "min" ? a : b;
  if (b.type.most <= a.type.least) return name === "min" ? b : a;
  out.needs.checks++;
  const type = range(Math[name](a.type.least, b.type.least), Math[name](a.type.most, b.type.most));
  return onIntegers(out, type, [a, b], (x, y) => `${name}(${x}, ${y})`);
}

function abs(out: Writer, value: Numeric): Numeric {
  if (!isInteger(value)) return builtIn(out, "fabs", value);
  const { least, most } = value.type;
  if (least >= 0) return value;
  const type = range(Math.max(-most, 0), Math.max(-least, most));
  return onIntegers(out, type, [out.shared(value)], (x) => `(${x} < 0 ? -${x} : ${x})`);
}

function floorOf(out: Writer, [dividend, divisor]: [Whole, Whole]): Numeric {
  if (dividend.type.least >= 0) return truncated(out, [dividend, divisor]);
  const [a, b] = [out.shared(dividend), out.shared(divisor)];
  const { type, code } = truncated(out, [a, b]);
  const inexact = { type: range(0, 1), code: `(${a.code} % ${b.code} < 0)` };
  return arithmetic(out, "-", { type, code }, inexact);
}

function rounding(name: "floor" | "ceil" | "trunc" | "round"): Translation {
  return (out, value: Numeric) => {
    if (isInteger(value)) return value;
    if (name === "round") return out.scalar(REAL, out.call("round", value.code));
    if (!value.quotient) return builtIn(out, name, value);
    if (name === "trunc") return truncated(out, value.quotient);
    if (name === "floor") return floorOf(out, value.quotient);
    const [dividend, divisor] = value.quotient;
    const opposite = arithmetic(out, "-", integerConstant(0), dividend) as Whole;
    return negative(out, floorOf(out, [opposite, divisor]));
  };
}

/** With the number of arguments, or none for a function that takes any number. */
const FUNCTIONS = new Map<string, [Translation, number?]>([
  ...ALIKE.map((name): [string, [Translation, number]] => [
    name,
    [(out, x: Numeric) => builtIn(out, name, x), 1],
  ]),
  ["abs", [abs, 1]],
  ["atan2", [(out, ...values) => builtIn(out, "atan2", ...values), 2]],
  ["ceil", [rounding("ceil"), 1]],
  ["floor", [rounding("floor"), 1]],
  ["round", [rounding("round"), 1]],
  ["trunc", [rounding("trunc"), 1]],
  ["pow", [(out, x: Numeric, y: Numeric) => arithmetic(out, "**", x, y), 2]],
  ["min", [(out, ...values) => values.reduce((a, b) => extreme(out, "min", a, b))]],
  ["max", [(out, ...values) => values.reduce((a, b) => extreme(out, "max", a, b))]],
  [
    "hypot",
    [
      (out, first: Numeric, ...rest) =>
        rest.reduce((a, b) => builtIn(out, "hypot", a, b), abs(out, first)),
    ],
  ],
  [
    "sign",
    [
      (out, x: Numeric) =>
        isInteger(x)
          ? extreme(out, "max", extreme(out, "min", x, integerConstant(1)), integerConstant(-1))
          : out.scalar(REAL, out.call("sign", x.code)),
      1,
    ],
  ],
  ["fround", [(out, x: Numeric) => out.scalar(REAL, `(${out.needs.real})(float)${x.code}`), 1]],
  ["clz32", [(out, x: Numeric) => out.scalar(range(0, 32), `clz(${toInt32(out, x).code})`), 1]],
  [
    "imul",
    [
      (out, x: Numeric, y: Numeric) =>
        out.scalar(INT32, `(int)((uint)${toInt32(out, x).code} * (uint)${toInt32(out, y).code})`),
      2,
    ],
  ],
]);

export function callMath(out: Writer, name: string, values: Numeric[]): Numeric {
  if (name === "random") {
    return { type: REAL, code: out.temporary(out.needs.real, out.call("random", "js_stream")) };
  }
  const [translate, count = values.length] = FUNCTIONS.get(name) ?? [];
  if (!translate) throw new Refusal(`Math.${name} is not a function`);
  if (values.length < count) {
    throw new Refusal(`Math.${name} takes ${count} argument${count === 1 ? "" : "s"}`);
  }
  const used = values.slice(0, count);
  const known = used.map(({ type }) => exactOf(type));
  if (known.includes(undefined)) return translate(out, ...used);
  return out.constant((Math[name as "max"] as typeof Math.max)(...(known as number[])));
}

export function constantOfMath(out: Writer, name: string): Numeric {
  const value: unknown = Object.hasOwn(Math, name) ? Math[name as "PI"] : undefined;
  if (typeof value !== "number") throw new Refusal(`Math.${name} is not a number`);
  return out.constant(value);
}
