// Native functions, which are OpenCL C here. Simple GLSL is near enough to be made into that.

import { realCode, toWhole, truthOf } from "./arithmetic";
import { listOf, numberOf, numbersIn, scalarOf, settled } from "./arrays";
import { BOOLEAN, describe, isList, NOTHING, REAL, Refusal, typeOfElement } from "./types";
import type { ElementName, Value } from "./types";
import type { Writer } from "./writer";

export interface Native {
  name: string;
  source: string;
}

const WHOLE = /^u?(char|short|int)$/;
const VECTOR = /^(?:float|double)([234])$/;

export function asOpenCL(source: string): string {
  const code = source
    .replace(/\/\/.*|\/\*[^]*?\*\//g, " ")
    .replace(/\b(highp|mediump|lowp)\b/g, "")
    .replace(/\bvec([234])\b/g, "float$1")
    .replace(/\b(float[234]?|int|bool)\s*\(/g, "($1)(");
  // GLSL's 0.5 is a float, and C's a double, which a vector of floats cannot be multiplied by.
  if (/\bdouble/.test(code)) return code;
  return code.replace(/(?<![\w.])(\d+\.\d*|\.\d+)(e[+-]?\d+)?(?![\w.])/gi, "$&f");
}

function signatureOf({ name, source }: Native): [result: string, ...parameters: string[]] {
  const heads = asOpenCL(source).matchAll(/\b(\w+)\s+(\w+)\s*\(([^()]*)\)\s*\{/g);
  const [, result, , list = ""] = [...heads].find((head) => head[2] === name) ?? [];
  if (result === undefined) throw new Refusal(`the native source of ${name} does not define it`);
  const parameters = list.split(",").filter((one) => !/^\s*(void)?\s*$/.test(one));
  return [result, ...parameters.map((one) => one.replace(/\bconst\b|\w+\s*$/g, "").trim())];
}

function argumentFor(out: Writer, name: string, cType: string, given: Value): string {
  const value = settled(out, given);
  if (cType === "bool") return truthOf(scalarOf(out, value));
  if (WHOLE.test(cType)) return toWhole(out, numberOf(out, value)).code;
  if (cType === "float" || cType === "double") return realCode(out, scalarOf(out, value));
  const [, width] = VECTOR.exec(cType) ?? [];
  if (!isList(value) || value.type.shape.join() !== width) {
    throw new Refusal(`the native function ${name} takes ${cType}, not ${describe(value.type)}`);
  }
  return `(${cType})(${numbersIn(out, value)
    .map(({ code }) => code)
    .join(", ")})`;
}

export function callNative(out: Writer, native: Native, values: Value[]): Value {
  const { name } = native;
  const [result, ...parameters] = signatureOf(native);
  if (values.length !== parameters.length) {
    throw new Refusal(`${name} takes ${parameters.length} arguments, not ${values.length}`);
  }
  const codes = parameters.map((cType, at) => argumentFor(out, name, cType, values[at] as Value));
  const code = `${name}(${codes.join(", ")})`;
  if (result === "void") return NOTHING;
  if (result === "bool") return out.scalar(BOOLEAN, `(int)${code}`);
  if (WHOLE.test(result) || result === "float" || result === "double") {
    const type = typeOfElement(result as ElementName);
    return out.scalar(type, `(${out.cTypeOf(type)})${code}`);
  }
  const [, width] = VECTOR.exec(result) ?? [];
  if (!width) throw new Refusal(`a kernel has no type for the ${result} that ${name} returns`);
  const vector = out.temporary(result, code);
  const parts = Array.from({ length: Number(width) }, (_, at) => `${vector}.s${at}`);
  const numbers = parts.map((part) => out.scalar(REAL, part));
  return listOf(out, [numbers.length], numbers);
}
