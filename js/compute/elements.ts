// The types of numbers, as JavaScript and OpenCL C each name them.

import { describe, refuse } from "./checks";

export type Scalar = number | bigint;

export interface TypedArray extends ArrayBufferView, Iterable<Scalar> {
  readonly length: number;
  [index: number]: Scalar;
  subarray(start: number, end?: number): TypedArray;
}

interface TypedArrayClass {
  new (lengthOrValues: number | ArrayLike<unknown> | ArrayBuffer): TypedArray;
  readonly prototype: object;
  readonly BYTES_PER_ELEMENT: number;
}

export interface NumberElement {
  readonly kind: "float" | "signed" | "unsigned";
  /** That of the typed array. */
  readonly name: string;
  readonly cName: string;
  readonly size: number;
  readonly Host: TypedArrayClass;
}

const ELEMENTS = new Map<string, NumberElement>();

function define(Class: { name: string }, cName: string): NumberElement {
  const Host = Class as unknown as TypedArrayClass;
  const isFloat = cName === "float" || cName === "double";
  const kind = isFloat ? "float" : cName.startsWith("u") ? "unsigned" : "signed";
  const element = { kind, name: Class.name, cName, size: Host.BYTES_PER_ELEMENT, Host } as const;
  ELEMENTS.set(element.name, element);
  return element;
}

export const CHAR = define(Int8Array, "char");
export const UCHAR = define(Uint8Array, "uchar");
export const CLAMPED = define(Uint8ClampedArray, "uchar");
export const SHORT = define(Int16Array, "short");
export const USHORT = define(Uint16Array, "ushort");
export const INT = define(Int32Array, "int");
export const UINT = define(Uint32Array, "uint");
export const LONG = define(BigInt64Array, "long");
export const ULONG = define(BigUint64Array, "ulong");
export const FLOAT = define(Float32Array, "float");
export const DOUBLE = define(Float64Array, "double");

const TYPED_ARRAY = Object.getPrototypeOf(Int8Array.prototype) as object;

/** Undefined for anything but a typed array, of any realm, whose type a device has. */
export function elementOfArray(value: unknown): NumberElement | undefined {
  return ELEMENTS.get(Reflect.get(TYPED_ARRAY, Symbol.toStringTag, value) as string);
}

export function elementOfClass(what: string, Class: unknown): NumberElement {
  const element = typeof Class === "function" ? ELEMENTS.get(Class.name) : undefined;
  return element ?? refuse(what, "a typed array class such as Float32Array", Class);
}

/** A scalar or vector type of OpenCL C. A half is held as its bits. */
export interface NumberType {
  element: NumberElement;
  width: number;
  isHalf: boolean;
}

export function numberTypeNamed(name: string): NumberType | undefined {
  const [, base, width = "1"] = /^([a-z]+)(2|3|4|8|16)?$/.exec(name) ?? [];
  const isHalf = base === "half";
  const element = isHalf ? USHORT : [...ELEMENTS.values()].find(({ cName }) => cName === base);
  return element && { element, width: Number(width), isHalf };
}

export function unsignedOfSize(size: number): NumberElement {
  return size === 1 ? UCHAR : size === 2 ? USHORT : size === 4 ? UINT : ULONG;
}

export function isBig({ kind, size }: NumberElement): boolean {
  return kind !== "float" && size === 8;
}

export function limitsOf(element: NumberElement): [least: Scalar, most: Scalar] {
  if (element.kind === "float") return [-Infinity, Infinity];
  const count = 1n << BigInt(8 * element.size);
  const least = element.kind === "signed" ? -count / 2n : 0n;
  const most = least + count - 1n;
  return isBig(element) ? [least, most] : [Number(least), Number(most)];
}

/** A value for a variable of the type. An integer must fit as it is. */
export function scalarOf(what: string, element: NumberElement, given: unknown): Scalar {
  const value = typeof given === "boolean" ? Number(given) : given;
  if (typeof value !== "number" && typeof value !== "bigint") refuse(what, "a number", value);
  if (element.kind === "float") return Number(value);
  const [least, most] = limitsOf(element);
  if ((typeof value === "bigint" || Number.isInteger(value)) && value >= least && value <= most) {
    return isBig(element) ? BigInt(value) : Number(value);
  }
  throw new RangeError(
    `${what} must be a whole number from ${least} to ${most}, not ${describe(value)}`,
  );
}

/** Stores numbers as the typed array does, but takes nothing else, such as a row, for NaN or 0. */
export function arrayOf(what: string, element: NumberElement, values: unknown[]): TypedArray {
  const array = new element.Host(values.length);
  const big = isBig(element);
  for (let at = 0; at < array.length; at++) {
    const value = values[at];
    const isPlain = typeof value === (big ? "bigint" : "number");
    array[at] = isPlain ? (value as Scalar) : scalarOf(`${what}[${at}]`, element, value);
  }
  return array;
}

/** The components of a scalar or a vector. */
export function componentsOf(what: string, type: NumberType, value: unknown): Scalar[] {
  const { element, width } = type;
  const isList = Array.isArray(value) || elementOfArray(value) !== undefined;
  if (!isList && width === 1) return [scalarOf(what, element, value)];
  const list = value as ArrayLike<unknown>;
  if (!isList || list.length !== width) {
    refuse(what, width === 1 ? "one number" : `an array of ${width} numbers`, value);
  }
  return Array.from({ length: width }, (_, at) => scalarOf(`${what}[${at}]`, element, list[at]));
}

/** OpenCL C that gives an expression the type, as storing it in the typed array would. */
export function converted(element: NumberElement, expression: string): string {
  return element === CLAMPED
    ? `convert_uchar_sat_rte(${expression})`
    : `(${element.cName})(${expression})`;
}
