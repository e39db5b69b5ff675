// A method is a list of conversions and a body. What all methods have in common is here.

import { recordOf } from "./classes";
import { GlError } from "./errors";
import type { State } from "./state";

/** Throws a Mismatch if the value is of the wrong type. */
export type Conversion<T> = (value: unknown) => T;

export class Mismatch {
  constructor(readonly wanted: string) {}
}

export const int: Conversion<number> = (value) => +(value as number) | 0;
export const uint: Conversion<number> = (value) => (value as number) >>> 0;
export const long: Conversion<number> = (value) => {
  const number = +(value as number);
  return Number.isFinite(number) ? Math.trunc(number) + 0 : 0;
};
export const float: Conversion<number> = (value) => +(value as number);
export const bool: Conversion<boolean> = (value) => !!value;
export const text: Conversion<string> = (value) => `${value as string}`;

export const view: Conversion<ArrayBufferView | null> = (value) => {
  if (value === null || value === undefined) return null;
  if (ArrayBuffer.isView(value)) return value;
  throw new Mismatch("a typed array or null");
};

const LONGEST_LIST = 1 << 20;

export function listOf<T extends Float32Array | Int32Array | Uint32Array>(Type: {
  new (length: number): T;
}): Conversion<T> {
  return (value) => {
    if (ArrayBuffer.isView(value) && value instanceof Type) return value;
    const length = typeof value === "object" ? (value as ArrayLike<number> | null)?.length : null;
    if (typeof length !== "number") throw new Mismatch("an array of numbers");
    if (length > LONGEST_LIST) throw new Mismatch(`an array of at most ${LONGEST_LIST} numbers`);
    const list = new Type(length);
    for (let index = 0; index < length; index++) list[index] = (value as number[])[index] as number;
    return list;
  };
}

export function objectOf<T>(
  Type: (abstract new (...values: never[]) => T) & { className: string },
): Conversion<T | null> {
  return (value) => {
    if (value === null || value === undefined) return null;
    const record = recordOf(value);
    if (record instanceof Type) return record;
    throw new Mismatch(`a ${Type.className} or null`);
  };
}

interface Options {
  /** The result after an error. By default it is null for get and create, and false for is. */
  fallback?: unknown;
  /** Runs in place of the body while the context is lost. */
  whenLost?: (gl: State) => unknown;
}

export interface Method extends Options {
  parameters: Conversion<unknown>[];
  body: (gl: State, ...values: unknown[]) => unknown;
}

/** Where a name has several, they go from the fewest parameters to the most. */
export type Methods = Record<string, Method | Method[]>;

type Converted<Conversions> = {
  [Index in keyof Conversions]: Conversions[Index] extends Conversion<infer T> ? T : never;
};

export function method<Conversions extends Conversion<unknown>[]>(
  parameters: [...Conversions],
  body: (gl: State, ...values: Converted<Conversions>) => unknown,
  options?: Options,
): Method {
  return { parameters, body: body as Method["body"], ...options };
}

/** The record of a context or of an extension. */
export abstract class Receiver {
  abstract readonly state: State;
}

function convert(name: string, { parameters }: Method, values: unknown[]): void {
  if (values.length < parameters.length) {
    throw new TypeError(`${name}: needs ${parameters.length} arguments, but got ${values.length}`);
  }
  let index = 0;
  try {
    for (; index < parameters.length; index++) values[index] = parameters[index]?.(values[index]);
  } catch (error) {
    if (!(error instanceof Mismatch)) throw error;
    throw new TypeError(`${name}: argument ${index + 1} must be ${error.wanted}`);
  }
  if (values.length > index) values.length = index;
}

function bind(name: string, forms: [Method, ...Method[]]): (...values: unknown[]) => unknown {
  const usual = /^(get|create)/.test(name) ? null : name.startsWith("is") ? false : undefined;
  const bound = {
    [name](this: unknown, ...values: unknown[]): unknown {
      const receiver = recordOf(this);
      if (!(receiver instanceof Receiver)) throw new TypeError(`${name}: illegal invocation`);
      let form = forms[0];
      for (let index = 1; index < forms.length; index++) {
        const other = forms[index] as Method;
        if (other.parameters.length <= values.length) form = other;
      }
      convert(name, form, values);
      // A conversion can run a script, so the state is looked at only now.
      const gl = receiver.state;
      if (gl.lost) return form.whenLost ? form.whenLost(gl) : (form.fallback ?? usual);
      try {
        if (gl.arrivals.size > 0) gl.takeArrivals();
        return form.body(gl, ...values);
      } catch (error) {
        if (!(error instanceof GlError)) throw error;
        gl.report(name, error);
        return form.fallback ?? usual;
      }
    },
  }[name] as (...values: unknown[]) => unknown;
  return Object.defineProperty(bound, "length", { value: forms[0].parameters.length });
}

export function defineMethods(prototype: object, methods: Methods): void {
  for (const [name, forms] of Object.entries(methods)) {
    const value = bind(name, (Array.isArray(forms) ? forms : [forms]) as [Method]);
    Object.defineProperty(prototype, name, {
      value,
      writable: true,
      enumerable: true,
      configurable: true,
    });
  }
}
