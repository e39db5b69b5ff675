// JavaScript's operators on numbers, and the bounds of their results.

import {
  between,
  BIT,
  BOOLEAN,
  exactOf,
  INT32,
  type Integer,
  isInteger,
  type NumberType,
  range,
  REAL,
  type Scalar,
  widthOf,
  within,
} from "./types";
import { integerConstant, type Writer } from "./writer";

export type Numeric = Scalar<NumberType>;
export type Whole = Scalar<Integer>;

export function realCode(out: Writer, { type, code }: Scalar): string {
  const exact = exactOf(type);
  if (exact !== undefined) return out.realLiteral(exact);
  return type.kind === "real" ? code : `(${out.needs.real})${code}`;
}

export function wholeCode(width: "int" | "long", { type, code }: Whole): string {
  return widthOf(type) === width ? code : `(${width})${code}`;
}

/** Writes an operation in a C type that holds its operands and its result. */
export function onIntegers(
  out: Writer,
  type: Integer,
  operands: readonly Whole[],
  write: (...codes: string[]) => string,
): Whole {
  const isLong = [type, ...operands.map((one) => one.type)].some((one) => !within(one, INT32));
  const width = isLong ? "long" : "int";
  const code = write(...operands.map((operand) => wholeCode(width, operand)));
  return out.scalar(type, widthOf(type) === width ? code : `(int)${code}`);
}

function infix(out: Writer, operator: string, a: Numeric, b: Numeric, type: NumberType): Numeric {
  const write = (...codes: string[]): string => `(${codes.join(` ${operator} `)})`;
  return type.kind === "integer"
    ? onIntegers(out, type, [a, b] as Whole[], write)
    : out.scalar(REAL, write(realCode(out, a), realCode(out, b)));
}

/** The bounds of an operation that is greatest and least at the corners of its operands'. */
function cornersOf(a: Numeric, b: Numeric, apply: (a: number, b: number) => number): NumberType {
  if (!isInteger(a) || !isInteger(b)) return REAL;
  const [ofA, ofB] = [a, b].map(({ type }) => [type.least, type.most]) as [number[], number[]];
  return between(...ofA.flatMap((x) => ofB.map((y) => apply(x, y))));
}

/** Rounds a quotient towards zero. */
export function truncated(out: Writer, [a, b]: [Whole, Whole]): Whole {
  const type = cornersOf(a, b, (x, y) => Number(BigInt(x) / BigInt(y)));
  return infix(out, "/", a, b, type) as Whole;
}

/** As an index or an argument of the type "Integer" is: towards zero, and NaN is 0. */
export function toWhole(out: Writer, value: Numeric): Whole {
  if (isInteger(value)) return value;
  if (value.quotient) return truncated(out, value.quotient);
  const exact = exactOf(value.type);
  if (exact !== undefined && Math.abs(exact) < 2 ** 31) return integerConstant(Math.trunc(exact));
  out.needs.missedIntegers++;
  return out.scalar(INT32, `convert_int_sat(${value.code})`);
}

export function toInt32(out: Writer, value: Numeric): Whole {
  const exact = exactOf(value.type);
  if (exact !== undefined) return integerConstant(exact | 0);
  if (isInteger(value) || value.quotient) {
    const whole = toWhole(out, value);
    return within(whole.type, INT32) ? whole : out.scalar(INT32, `(int)${whole.code}`);
  }
  out.needs.missedIntegers++;
  return out.scalar(INT32, out.call("int32", value.code));
}

/** `a` modulo a positive `period`, if its bounds lie within one. */
function withinPeriod(out: Writer, a: Whole, period: Whole): Numeric | undefined {
  const length = exactOf(period.type);
  const start = length === undefined ? 0 : Number(BigInt(a.type.least) / BigInt(length)) * length;
  if (within(a.type, range(start, start + period.type.least - 1))) {
    return arithmetic(out, "-", a, integerConstant(start));
  }
  out.needs.checks++;
  return undefined;
}

function remainder(out: Writer, a: Numeric, b: Numeric): Numeric {
  if (isInteger(a) && isInteger(b) && b.type.least > 0) {
    const reduced = a.type.least >= 0 ? withinPeriod(out, a, b) : undefined;
    if (reduced) return reduced;
    const largest = b.type.most - 1;
    const least = Math.max(Math.min(a.type.least, 0), -largest);
    return infix(out, "%", a, b, range(least, Math.min(Math.max(a.type.most, 0), largest)));
  }
  out.needs.missedIntegers++;
  return out.scalar(REAL, `fmod(${realCode(out, a)}, ${realCode(out, b)})`);
}

function power(out: Writer, base: Numeric, exponent: Numeric): Numeric {
  const times = exactOf(exponent.type);
  if (times === 1) return base;
  if (times === 2) {
    const factor = out.shared(base);
    return arithmetic(out, "*", factor, factor);
  }
  // OpenCL's pow may be inexact even where the result is a small integer.
  if (exactOf(base.type) === 2 && isInteger(exponent) && within(exponent.type, INT32)) {
    return out.scalar(REAL, `ldexp(${out.realLiteral(1)}, ${exponent.code})`);
  }
  return out.scalar(REAL, out.call("pow", realCode(out, base), realCode(out, exponent)));
}

function bitwise(out: Writer, operator: string, left: Numeric, right: Numeric): Numeric {
  const [a, b] = [toInt32(out, left), toInt32(out, right)];
  if (operator !== "&" && exactOf(b.type) === 0) return a;
  const mask = operator === "&" ? (exactOf(b.type) ?? 0) : 0;
  const isRemainder = mask > 0 && (mask & (mask + 1)) === 0;
  const reduced = isRemainder && withinPeriod(out, a, integerConstant(mask + 1));
  if (reduced) return reduced;
  const limits = [a.type, b.type].filter(({ least }) => least >= 0).map(({ most }) => most);
  let type = INT32;
  if (operator === "&" && limits.length > 0) type = range(0, Math.min(...limits));
  else if (limits.length === 2) type = range(0, 2 ** (32 - Math.clz32(Math.max(...limits))) - 1);
  return infix(out, operator, a, b, type);
}

/** OpenCL C takes the low five bits of the count, as JavaScript does. */
function shift(out: Writer, operator: string, left: Numeric, right: Numeric): Numeric {
  const [a, count] = [toInt32(out, left), toInt32(out, right)];
  const counts = within(count.type, range(0, 31)) ? count : { ...count, type: range(0, 31) };
  if (operator === "<<") {
    const type = cornersOf(a, counts, (x, y) => x * 2 ** y);
    const fits = type.kind === "integer" && within(type, INT32);
    return out.scalar(fits ? type : INT32, `(int)((uint)${a.code} << ${count.code})`);
  }
  if (operator === ">>" || a.type.least >= 0) {
    const type = cornersOf(a, counts, (x, y) => x >> y);
    return out.scalar(type, `(${a.code} >> ${count.code})`);
  }
  const type = range(0, -1 >>> counts.type.least);
  return out.scalar(type, `(${widthOf(type)})((uint)${a.code} >> ${count.code})`);
}

const FOLDS = {
  "+": (a: number, b: number) => a + b,
  "-": (a: number, b: number) => a - b,
  "*": (a: number, b: number) => a * b,
  "/": (a: number, b: number) => a / b,
  "%": (a: number, b: number) => a % b,
  "**": (a: number, b: number) => a ** b,
  "&": (a: number, b: number) => a & b,
  "|": (a: number, b: number) => a | b,
  "^": (a: number, b: number) => a ^ b,
  "<<": (a: number, b: number) => a << b,
  ">>": (a: number, b: number) => a >> b,
  ">>>": (a: number, b: number) => a >>> b,
};
export type Operator = keyof typeof FOLDS;

export const isOperator = (operator: string): operator is Operator => operator in FOLDS;

export function arithmetic(out: Writer, operator: Operator, a: Numeric, b: Numeric): Numeric {
  const [x, y] = [exactOf(a.type), exactOf(b.type)];
  const areWhole = isInteger(a) && isInteger(b);
  if (x !== undefined && y !== undefined) {
    const result = FOLDS[operator](x, y);
    // Integers have no -0, whether or not they are known.
    return out.constant(areWhole && operator !== "/" ? result + 0 : result);
  }
  switch (operator) {
    case "+":
    case "-":
    case "*": {
      const neutral = operator === "*" ? 1 : 0;
      if (areWhole && y === neutral) return a;
      if (areWhole && x === neutral && operator !== "-") return b;
      return infix(out, operator, a, b, cornersOf(a, b, FOLDS[operator]));
    }
    case "/": {
      const value = infix(out, "/", a, b, REAL);
      return areWhole && b.type.least > 0 ? { ...value, quotient: [a, b] } : value;
    }
    case "%":
      return remainder(out, a, b);
    case "**":
      return power(out, a, b);
    case "&":
    case "|":
    case "^":
      return bitwise(out, operator, a, b);
    default:
      return shift(out, operator, a, b);
  }
}

export function negative(out: Writer, value: Numeric): Numeric {
  const exact = exactOf(value.type);
  if (exact !== undefined) return out.constant(-exact);
  if (isInteger(value)) return arithmetic(out, "-", integerConstant(0), value);
  return out.scalar(REAL, `(-${value.code})`);
}

/** The outcome of a comparison, if the bounds leave only one. */
function outcomeOf(operator: string, a: Integer, b: Integer): boolean | undefined {
  const outcomes = new Set<boolean>();
  if (a.least < b.most) outcomes.add(["<", "<=", "!="].includes(operator));
  if (a.most > b.least) outcomes.add([">", ">=", "!="].includes(operator));
  if (a.least <= b.most && a.most >= b.least) outcomes.add(["<=", ">=", "=="].includes(operator));
  return outcomes.size === 1 ? outcomes.has(true) : undefined;
}

/** `operator` is C's. */
export function compare(out: Writer, operator: string, a: Numeric, b: Numeric): Scalar {
  if (isInteger(a) && isInteger(b)) {
    const outcome = outcomeOf(operator, a.type, b.type);
    if (outcome !== undefined) return { type: BOOLEAN, code: outcome ? "1" : "0" };
    out.needs.checks++;
    return out.scalar(BOOLEAN, `(${a.code} ${operator} ${b.code})`);
  }
  const varies = ({ type }: Numeric): boolean => exactOf(type) === undefined;
  if (varies(a) && varies(b) && (isInteger(a) || isInteger(b))) out.needs.missedIntegers++;
  return out.scalar(BOOLEAN, `(${realCode(out, a)} ${operator} ${realCode(out, b)})`);
}

export function numericOf(value: Scalar): Numeric {
  return value.type.kind === "boolean" ? { type: BIT, code: value.code } : (value as Numeric);
}

export function truthOf({ type, code }: Scalar): string {
  if (type.kind === "boolean") return code;
  return type.kind === "real" ? `(fabs(${code}) > 0)` : `(${code} != 0)`;
}

export const not = (truth: string): string => ({ 0: "1", 1: "0" })[truth] ?? `!${truth}`;

/** The place of `indices` in an array of `sizes`, both x first. */
export function offsetOf(out: Writer, indices: readonly Whole[], sizes: readonly Whole[]): Whole {
  const offset = indices.reduceRight<Numeric>((outer, index, axis) => {
    const rows = arithmetic(out, "*", outer, sizes[axis] ?? integerConstant(1));
    return arithmetic(out, "+", rows, index);
  }, integerConstant(0));
  if (isInteger(offset)) return offset;
  // The bounds are too wide to promise anything, but 64 bits hold whatever is in range.
  const code = indices.reduceRight(
    (outer, index, axis) => `(${outer} * ${sizes[axis]?.code ?? 1} + ${index.code})`,
    "0UL",
  );
  return out.scalar(range(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER), `(long)${code}`);
}
