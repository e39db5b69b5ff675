// What the translator knows of a value. JavaScript has one kind of number, but one that is whole
// and has known bounds gives the same results as a C integer, which is exact and makes a fast index.

export interface Integer {
  kind: "integer";
  least: number;
  most: number;
}

export interface Real {
  kind: "real";
  exact?: number;
}

export type NumberType = Integer | Real;
export type ScalarType = NumberType | { kind: "boolean" };

/** An array that the kernel makes, such as `[r, g, b]`. The outermost length is first. */
export interface ListType {
  kind: "list";
  shape: readonly number[];
}

export type ElementName =
  "char" | "uchar" | "short" | "ushort" | "int" | "uint" | "float" | "double" | "pixel";

/** An argument or constant in the device's memory. */
export interface Buffer {
  /** As the script knows it. */
  label: string;
  code: string;
  element: ElementName;
  /** How many numbers make one item. */
  width: number;
  /** In items, x first. */
  sizes: readonly Scalar<Integer>[];
}

/** A buffer with some of its indices given. */
export interface ViewType {
  kind: "view";
  buffer: Buffer;
  indices: readonly Integer[];
}

export interface Namespace {
  kind: "namespace";
  name: "this" | "this.thread" | "this.output" | "this.constants" | "Math";
}

export type Type = ScalarType | ListType | ViewType | Namespace | { kind: "nothing" };

/** The code of a value has no side effects, and needs no more parentheses. */
export interface Scalar<Known extends ScalarType = ScalarType> {
  type: Known;
  code: string;
  /** If it is one integer over a positive other, rounding it can be exact. */
  quotient?: [Scalar<Integer>, Scalar<Integer>];
  /** The buffer that it was read from, which gpu.js lets a kernel index further. */
  origin?: View;
}

export interface List {
  type: ListType;
  /** Names a struct of `capacity` numbers, of which this list is those from `offset`. */
  code: string;
  capacity: number;
  offset: Scalar<Integer>;
}

export interface View {
  type: ViewType;
  indices: readonly Scalar<Integer>[];
}

export type Value = Scalar | List | View | { type: Namespace | { kind: "nothing" } };

/** Says what cannot be translated. Whoever knows the place adds it. */
export class Refusal extends Error {}

export const REAL: Real = { kind: "real" };
export const BOOLEAN = { kind: "boolean" } as const;
export const NOTHING = { type: { kind: "nothing" } } as const;

// Adding 0 turns -0 into 0.
export const range = (least: number, most: number): Integer => ({
  kind: "integer",
  least: least + 0,
  most: most + 0,
});
export const INT32 = range(-(2 ** 31), 2 ** 31 - 1);
export const BIT = range(0, 1);

/** Past 2^53, JavaScript's own integers are no longer exact. */
export function between(...bounds: number[]): NumberType {
  const isSafe = bounds.every((bound) => Math.abs(bound) <= Number.MAX_SAFE_INTEGER);
  return isSafe ? range(Math.min(...bounds), Math.max(...bounds)) : REAL;
}

export function exactly(value: number): NumberType {
  const isWhole = Number.isSafeInteger(value) && !Object.is(value, -0);
  return isWhole ? range(value, value) : { kind: "real", exact: value };
}

export function exactOf(type: Type): number | undefined {
  if (type.kind === "real") return type.exact;
  return type.kind === "integer" && type.least === type.most ? type.least : undefined;
}

export const within = (inner: Integer, outer: Integer): boolean =>
  inner.least >= outer.least && inner.most <= outer.most;
export const widthOf = (type: Integer): "int" | "long" => (within(type, INT32) ? "int" : "long");
export const countOf = (type: ListType): number => type.shape.reduce((a, b) => a * b, 1);

export const isScalar = (value: Value): value is Scalar =>
  ["integer", "real", "boolean"].includes(value.type.kind);
export const isInteger = (value: Value): value is Scalar<Integer> => value.type.kind === "integer";
export const isList = (value: Value): value is List => value.type.kind === "list";
export const isView = (value: Value): value is View => value.type.kind === "view";

const ELEMENT_RANGES: Partial<Record<ElementName, Integer>> = {
  char: range(-128, 127),
  uchar: range(0, 255),
  short: range(-32768, 32767),
  ushort: range(0, 65535),
  int: INT32,
  uint: range(0, 2 ** 32 - 1),
};

export const typeOfElement = (element: ElementName): NumberType => ELEMENT_RANGES[element] ?? REAL;

export function typeOfItem({ element, width }: Buffer): NumberType | ListType {
  return width > 1 ? { kind: "list", shape: [width] } : typeOfElement(element);
}

export function describe(type: Type): string {
  if (type.kind === "list") return `an array of ${type.shape.join(" x ")} numbers`;
  if (type.kind === "view") return `the array ${type.buffer.label}`;
  if (type.kind === "namespace") return type.name;
  if (type.kind === "nothing") return "undefined";
  return type.kind === "boolean" ? "a boolean" : "a number";
}

export function keyOf(type: Type): string {
  if (type.kind === "integer") return `${type.least}..${type.most}`;
  if (type.kind === "real") return Object.is(type.exact, -0) ? "real -0" : `real ${type.exact}`;
  if (type.kind === "view") return `${type.buffer.code}[${type.indices.map(keyOf).join()}]`;
  return describe(type);
}

export function joinNumbers(a: NumberType, b: NumberType): NumberType {
  if (a.kind === "integer" && b.kind === "integer")
    return between(a.least, a.most, b.least, b.most);
  return keyOf(a) === keyOf(b) ? a : REAL;
}

/** A type that can hold both. */
export function join(a: Type, b: Type): Type {
  if (keyOf(a) === keyOf(b)) return a;
  if (a.kind === "view" && b.kind === "view" && a.buffer.code === b.buffer.code) {
    if (a.indices.length === b.indices.length) {
      const joined = a.indices.map((index, at) => joinNumbers(index, b.indices[at] as Integer));
      return { ...a, indices: joined as Integer[] };
    }
  }
  const [first, second] = [a, b].map((type) => {
    if (type.kind === "view" && type.indices.length > 0) return typeOfItem(type.buffer);
    return type.kind === "boolean" ? BIT : type;
  }) as [Type, Type];
  if (keyOf(first) === keyOf(second)) return first;
  const isNumber = (type: Type): type is NumberType => ["integer", "real"].includes(type.kind);
  if (isNumber(first) && isNumber(second)) return joinNumbers(first, second);
  throw new Refusal(`one value cannot be both ${describe(a)} and ${describe(b)}`);
}
