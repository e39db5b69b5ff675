// Collects the OpenCL C of one function. Values are free of side effects, which wait here, in
// order, for the statement or the branch that they belong to.

import type { Helper } from "./helpers";
import {
  countOf,
  exactly,
  exactOf,
  type Integer,
  type ListType,
  type NumberType,
  type Scalar,
  type ScalarType,
  widthOf,
} from "./types";

/** Longer code gets a name before it is repeated. */
const SHORT_CODE = 100;
/** Longer code always gets a name: compilers limit the nesting of parentheses. */
const LONG_CODE = 300;

/** What the functions of one program need in common. */
export class Needs {
  readonly helpers = new Set<Helper>();
  readonly listSizes = new Set<number>();
  /** Counts the places where an integer would have served better than a real. */
  missedIntegers = 0;
  /** Counts the tests of integers that their bounds did not settle. */
  checks = 0;

  constructor(readonly real: "float" | "double") {}
}

export const indent = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

export function integerConstant(value: number): Scalar<Integer> {
  const type = exactly(value + 0) as Integer;
  // C reads -2147483648 as the negative of a long.
  const digits = value === -(2 ** 31) ? "-2147483647 - 1" : String(value);
  const code = widthOf(type) === "long" ? `${digits}L` : digits;
  return { type, code: value < 0 ? `(${code})` : code };
}

export class Writer {
  readonly temporaries: string[] = [];
  #effects: string[] = [];

  constructor(readonly needs: Needs) {}

  cTypeOf(type: ScalarType | ListType): string {
    if (type.kind === "integer") return widthOf(type);
    if (type.kind !== "list") return type.kind === "real" ? this.needs.real : "int";
    this.needs.listSizes.add(countOf(type));
    return `js_list${countOf(type)}`;
  }

  realLiteral(exact: number): string {
    const { real } = this.needs;
    const value = real === "float" ? Math.fround(exact) : exact;
    if (Number.isNaN(value)) return `((${real})NAN)`;
    if (value < 0 || Object.is(value, -0)) return `(-${this.realLiteral(-value)})`;
    if (value === Infinity) return `((${real})INFINITY)`;
    const digits = /[.e]/.test(String(value)) ? String(value) : `${value}.0`;
    return real === "float" ? `${digits}f` : digits;
  }

  constant(value: number): Scalar<NumberType> {
    const type = exactly(value);
    return type.kind === "real" ? { type, code: this.realLiteral(value) } : integerConstant(value);
  }

  scalar<Known extends ScalarType>(type: Known, code: string): Scalar<Known> {
    const exact = exactOf(type);
    if (exact !== undefined) return this.constant(exact) as Scalar<Known>;
    return {
      type,
      code: code.length > LONG_CODE ? this.temporary(this.cTypeOf(type), code) : code,
    };
  }

  call(helper: Helper, ...codes: string[]): string {
    this.needs.helpers.add(helper);
    return `js_${helper}(${codes.join(", ")})`;
  }

  effect(code: string): void {
    this.#effects.push(code);
  }

  /** Works out `code` now, and returns a name for the result. */
  temporary(cType: string, code: string): string {
    const name = `js_t${this.temporaries.length}`;
    this.temporaries.push(`${cType} ${name};`);
    this.effect(`${name} = ${code}`);
    return name;
  }

  /** The value as it is now, whatever is assigned later. */
  snapshot<Known extends ScalarType>({ type, code }: Scalar<Known>): Scalar<Known> {
    if (exactOf(type) !== undefined) return { type, code };
    return { type, code: this.temporary(this.cTypeOf(type), code) };
  }

  /** For a value whose code will appear more than once. */
  shared<Known extends ScalarType>(value: Scalar<Known>): Scalar<Known> {
    return value.code.length > SHORT_CODE ? this.snapshot(value) : value;
  }

  /** Keeps the effects of `write` apart from the others. */
  apart<Result>(write: () => Result): [result: Result, effects: string[]] {
    const outer = this.#effects;
    const effects = (this.#effects = []);
    const result = write();
    this.#effects = outer;
    return [result, effects];
  }

  /** One expression that has the effects of `write`, and then the value of its code. */
  inline(write: () => string): string {
    const [code, effects] = this.apart(write);
    return sequence(effects, code);
  }

  /** The effects so far, as statements. */
  flush(): string[] {
    return this.#effects.splice(0).map((effect) => `${effect};`);
  }
}

export function sequence(effects: readonly string[], code: string): string {
  return effects.length === 0 ? code : `(${effects.join(", ")}, ${code})`;
}
