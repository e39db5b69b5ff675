// Expressions over the elements of arrays, and the functions that are short for common ones.

import { DeviceArray } from "./array";
import { codeOf, describe, optionsOf, recordOf, refuse } from "./checks";
import {
  CLAMPED,
  converted,
  elementOfArray,
  elementOfClass,
  FLOAT,
  INT,
  type NumberElement,
  scalarOf,
  type TypedArray,
  unsignedOfSize,
} from "./elements";
import { type Argument, embedded, forLanes, input, kernelOf, output } from "./programs";
import type { Session } from "./session";
import { numbersOf, requireElement, requireSameType, Storage, storages } from "./storage";

const GPU_WIDTH = 4;

/** An array or a scalar. */
type Operand = { name: string; element: NumberElement } & (
  { array: Storage } | { value: TypedArray }
);

/** Makes the expression, given the widest type among the arrays and the result. */
type Expression = (working: NumberElement) => string;

/** A float before an integer, then the larger, then the first. */
function widest(elements: NumberElement[]): NumberElement | undefined {
  const rank = ({ kind, size }: NumberElement): number => (kind === "float" ? 16 : 0) + size;
  return [...elements].sort((a, b) => rank(b) - rank(a))[0];
}

/** C computes with nothing narrower than an int, and clamped bytes are rounded from fractions. */
function workingType(element: NumberElement): NumberElement {
  return element === CLAMPED ? FLOAT : element.size < INT.size ? INT : element;
}

function scalarOperand(
  what: string,
  name: string,
  given: unknown,
  working: NumberElement,
): Operand {
  const own = elementOfArray(given);
  if (own && (given as TypedArray).length === 1)
    return { name, element: own, value: given as TypedArray };
  if (typeof given !== "number" && typeof given !== "bigint" && typeof given !== "boolean") {
    refuse(what, "a device array or a number", given);
  }
  if (working.kind !== "float" && typeof given === "number" && !Number.isInteger(given)) {
    throw new RangeError(
      `${what} is ${given}, but the arrays hold integers; give the option { type: Float32Array }`,
    );
  }
  return { name, element: working, value: new working.Host([scalarOf(what, working, given)]) };
}

/** On a GPU, each array comes twice: as whole vectors, and as elements for what is left over. */
function sourceOf(
  { isCpu, groupSize }: Session,
  result: NumberElement,
  operands: Operand[],
  code: string,
): string {
  const declared = operands.map(({ name, element }) => `${element.cName} ${name}`);
  const indexName = operands.some(({ name }) => name === "i") ? "webcl_index" : "i";
  const call = (index: string, item: (parameter: string) => string): string => {
    const values = operands.map((one, at) => ("array" in one ? item(`p${at}`) : `p${at}`));
    return `webcl_apply(${[index, ...values].join()})`;
  };
  const pointers = (T: string, name: string): string =>
    `${isCpu ? "" : `global ${T}${GPU_WIDTH}* ${name}Vectors, `}global ${T}* ${name}`;
  const parameters = operands.map((one, at) =>
    "array" in one
      ? pointers(`const ${one.element.cName}`, `p${at}`)
      : `${one.element.cName} p${at}`,
  );
  const loads = operands.map((one, at) =>
    "array" in one ? `${one.element.cName}${GPU_WIDTH} p${at}Lanes = p${at}Vectors[v];` : "",
  );
  const wholeVectors = `
    size_t v = get_global_id(0);
    if (v < vectors) {
      ${loads.join("")}
      ${result.cName}${GPU_WIDTH} lanes;
      ${forLanes(GPU_WIDTH, (lane, at) => `lanes.${lane} = ${call(`v * ${GPU_WIDTH} + ${at}`, (p) => `${p}Lanes.${lane}`)};`)}
      outVectors[v] = lanes;
    }
    size_t i = vectors * ${GPU_WIDTH} + v;`;
  return `
    ${result.cName} webcl_apply(${[`long ${indexName}`, ...declared].join()}) {
      return ${converted(result, code)};
    }
    ${kernelOf(groupSize)} evaluate(
        ulong n, ulong vectors, ${[pointers(result.cName, "out"), ...parameters].join()}) {
      ${isCpu ? "size_t i = get_global_id(0);" : wholeVectors}
      if (i < n) out[i] = ${call("i", (p) => `${p}[i]`)};
    }`;
}

function launch(target: Storage, operands: Operand[], code: string): void {
  const { session, element, length } = target;
  const pointers = (array: Argument): Argument[] => (session.isCpu ? [array] : [array, array]);
  const vectors = Math.floor(length / GPU_WIDTH);
  const items = session.isCpu ? length : Math.max(vectors, length % GPU_WIDTH);
  const types = operands.map(
    (one) => `${one.element.cName}${"array" in one ? "*" : ""} ${one.name}`,
  );
  const recipe = {
    key: `evaluate ${element.name} (${types.join()}) ${code}`,
    groupSize: session.groupSize,
    source: () => sourceOf(session, element, operands, code),
  };
  session.programs.launch(recipe, items, [
    length,
    vectors,
    ...pointers(output(target)),
    ...operands.flatMap((one) => ("array" in one ? pointers(input(one.array)) : [one.value])),
  ]);
}

function apply(
  caller: string,
  session: Session,
  expression: Expression,
  given: [name: string, value: unknown][],
  options: unknown,
): unknown {
  const { type, into } = optionsOf(caller, options, ["type", "into"]);
  const target = into === undefined ? undefined : numbersOf(`${caller}: into`, session, into);
  const arrays = new Map<string, Storage>();
  for (const [name, value] of given) {
    if (storages.has(value as object))
      arrays.set(name, numbersOf(`${caller}: ${name}`, session, value));
  }
  const sized = [...arrays, ...(target ? [["into", target] as const] : [])];
  if (!sized[0])
    throw new TypeError(`${caller}: an operand, or the option into, must be a device array`);
  const [firstName, { length }] = sized[0];
  for (const [name, array] of sized) {
    if (array.length === length) continue;
    throw new RangeError(
      `${caller}: ${firstName} has ${length} elements, but ${name} has ${array.length}`,
    );
  }

  const held = sized.map(([, { element }]) => element);
  const asked = type === undefined ? undefined : elementOfClass(`${caller}: type`, type);
  if (asked && target) requireSameType(`${caller}: into`, target.element, asked);
  const result = target?.element ?? asked ?? (widest(held) as NumberElement);
  const working = workingType(widest([result, ...held]) as NumberElement);
  const operands = given.map(([name, value]): Operand => {
    const array = arrays.get(name);
    if (array) return { name, element: array.element, array };
    return scalarOperand(`${caller}: ${name}`, name, value, working);
  });
  for (const { element } of operands) requireElement(caller, session, element);

  const code = expression(working);
  const storage = target ?? new Storage(caller, session, result, length);
  launch(storage, operands, code);
  return into ?? new DeviceArray(storage);
}

export function evaluate(
  session: Session,
  code: unknown,
  operands: unknown,
  options: unknown,
): unknown {
  const expression = embedded("expression", codeOf("evaluate: the expression", code));
  const given = Object.entries(recordOf("evaluate: the operands", operands));
  for (const [name] of given) {
    if (/^[a-z_]\w*$/i.test(name)) continue;
    throw new TypeError(`evaluate: ${describe(name)} is not a name in OpenCL C`);
  }
  return apply("evaluate", session, () => expression, given, options);
}

/** On integers, `S` is the working type and `U` its unsigned twin, in which overflow wraps. */
const FUNCTIONS = {
  add: { float: "A + B", integer: "(U)A + (U)B" },
  subtract: { float: "A - B", integer: "(U)A - (U)B" },
  multiply: { float: "A * B", integer: "(U)A * (U)B" },
  divide: { float: "A / B", integer: "B == 0 ? 0 : B < 0 && B == (S)-1 ? (S)-(U)A : A / B" },
  pow: { float: "pow(A, B)" },
  abs: { float: "fabs(A)", integer: "abs(A)" },
  sqrt: { float: "sqrt(A)" },
  exp: { float: "exp(A)" },
  log: { float: "log(A)" },
  sin: { float: "sin(A)" },
  cos: { float: "cos(A)" },
};

export function applyFunction(
  name: keyof typeof FUNCTIONS,
  session: Session,
  values: unknown[],
  options: unknown,
): unknown {
  const forms: { float: string; integer?: string } = FUNCTIONS[name];
  const expression: Expression = ({ kind, cName, size }) => {
    const form = kind === "float" ? forms.float : forms.integer;
    if (form === undefined) {
      throw new TypeError(
        `${name}: the array holds integers; give the option { type: Float32Array }`,
      );
    }
    const words = {
      A: `((${cName})a)`,
      B: `((${cName})b)`,
      S: cName,
      U: unsignedOfSize(size).cName,
    };
    return `(${cName})(${form.replace(/[ABSU]/g, (letter) => words[letter as keyof typeof words])})`;
  };
  const given = values.map((value, at): [string, unknown] => [at === 0 ? "a" : "b", value]);
  return apply(name, session, expression, given, options);
}
