// Indexing, of the buffers that a kernel is given and of the lists that it makes.

import { type Numeric, numericOf, offsetOf, realCode, toWhole, type Whole } from "./arithmetic";
import {
  type Buffer,
  countOf,
  describe,
  type Integer,
  isList,
  isScalar,
  isView,
  type List,
  type ListType,
  REAL,
  Refusal,
  type Scalar,
  typeOfElement,
  type Value,
  type View,
} from "./types";
import { integerConstant, type Writer } from "./writer";

/** Lists live in the private memory of every thread. */
const MAX_LIST_SIZE = 4096;
const MAX_INDICES = 3;

/** Empty if the index is sure to be in range. */
function rangeTest(out: Writer, index: Whole, length: Scalar<Integer>): string {
  const tests = [];
  if (index.type.least < 0) tests.push(`${index.code} >= 0`);
  if (index.type.most >= length.type.least) tests.push(`${index.code} < ${length.code}`);
  out.needs.checks += tests.length;
  return tests.join(" && ");
}

const orZero = (test: string, code: string): string => (test ? `(${test} ? ${code} : 0)` : code);

export function viewOf(buffer: Buffer, indices: readonly Whole[]): View {
  return { type: { kind: "view", buffer, indices: indices.map(({ type }) => type) }, indices };
}

export function wholeList(type: ListType, code: string): List {
  return { type, code, capacity: countOf(type), offset: integerConstant(0) };
}

export function listOf(out: Writer, shape: readonly number[], numbers: readonly Scalar[]): List {
  if (numbers.length === 0 || numbers.length > MAX_LIST_SIZE) {
    throw new Refusal(`an array that a kernel makes holds from 1 to ${MAX_LIST_SIZE} numbers`);
  }
  const type = { kind: "list", shape } as const;
  const cType = out.cTypeOf(type);
  const codes = numbers.map((number) => realCode(out, number));
  return wholeList(type, out.temporary(cType, `(${cType}){{${codes.join(", ")}}}`));
}

/** As in gpu.js on WebGL, the last index is x, and only the offset that they make has to be in range. */
function itemOf(out: Writer, view: View): Scalar | List {
  const { code, element, width, sizes } = view.type.buffer;
  const offset = out.shared(offsetOf(out, [...view.indices].reverse(), sizes));
  const zeros = sizes.map(() => integerConstant(0));
  const test = rangeTest(out, offset, offsetOf(out, [...zeros, integerConstant(1)], sizes));
  const type = typeOfElement(element);
  const numbers = Array.from({ length: width }, (_, part) => {
    const index = offsetOf(out, [integerConstant(part), offset], [integerConstant(width)]);
    const read = `(${out.cTypeOf(type)})${orZero(test, `${code}[${index.code}]`)}`;
    return out.scalar(type, element === "pixel" ? `(${read} / 255)` : read);
  });
  return width > 1 ? listOf(out, [width], numbers) : { ...(numbers[0] as Scalar), origin: view };
}

/** A buffer with too few indices stands for the item that they give when the others are 0. */
export function settled(out: Writer, value: Value): Value {
  return isView(value) && value.indices.length > 0 ? itemOf(out, value) : value;
}

export function scalarOf(out: Writer, given: Value): Scalar {
  const value = settled(out, given);
  if (isScalar(value)) return value;
  throw new Refusal(`a number is needed here, not ${describe(value.type)}`);
}

export const numberOf = (out: Writer, value: Value): Numeric => numericOf(scalarOf(out, value));

function placeIn(out: Writer, list: List, at: number): [test: string, code: string] {
  const index = offsetOf(out, [integerConstant(at), list.offset], []);
  return [rangeTest(out, index, integerConstant(list.capacity)), `${list.code}.at[${index.code}]`];
}

export function numbersIn(out: Writer, list: List): Scalar[] {
  return Array.from({ length: countOf(list.type) }, (_, at) =>
    out.scalar(REAL, orZero(...placeIn(out, list, at))),
  );
}

/** The result has an empty shape if it is one number. */
export function partOf(out: Writer, list: List, index: Numeric): List {
  const type = { kind: "list", shape: list.type.shape.slice(1) } as const;
  const stride = integerConstant(countOf(type));
  const start = offsetOf(out, [list.offset, toWhole(out, index)], [stride]);
  return { ...list, type, offset: out.shared(start) };
}

export function storeIn(out: Writer, place: List, numbers: readonly Scalar[]): void {
  numbers.forEach((number, at) => {
    const [test, code] = placeIn(out, place, at);
    const store = `${code} = ${realCode(out, number)}`;
    out.effect(test ? orZero(test, `(${store})`) : store);
  });
}

export function contentsOf(out: Writer, part: List): Value {
  return part.type.shape.length > 0 ? part : (numbersIn(out, part)[0] as Scalar);
}

export function indexInto(out: Writer, object: Value, index: Numeric): Value {
  if (isList(object)) return contentsOf(out, partOf(out, object, index));
  const view = isScalar(object) ? object.origin : object;
  if (!view || !isView(view) || (view !== object && view.indices.length >= MAX_INDICES)) {
    throw new Refusal(`${describe(object.type)} cannot be indexed`);
  }
  const { buffer } = view.type;
  const deeper = viewOf(buffer, [...view.indices, toWhole(out, index)]);
  return deeper.indices.length < buffer.sizes.length ? deeper : itemOf(out, deeper);
}

export function lengthOf(object: Value): Whole {
  if (isList(object)) return integerConstant(object.type.shape[0] as number);
  if (isView(object)) return object.type.buffer.sizes.at(-1 - object.indices.length) as Whole;
  throw new Refusal(`${describe(object.type)} has no length`);
}
