// How values lie in C variables. A scalar or a list takes one, a view of a buffer one for each of
// its indices, and what is known entirely at translation none.

import { numericOf, realCode, type Whole, wholeCode } from "./arithmetic";
import { listOf, numbersIn, scalarOf, settled, viewOf, wholeList } from "./arrays";
import {
  countOf,
  isList,
  isScalar,
  isView,
  type List,
  type Type,
  type Value,
  type View,
  widthOf,
} from "./types";
import type { Writer } from "./writer";

export interface Slot {
  cType: string;
  name: string;
}

export function slotsOf(out: Writer, type: Type, name: string): Slot[] {
  if (type.kind === "namespace" || type.kind === "nothing") return [];
  if (type.kind !== "view") return [{ cType: out.cTypeOf(type), name }];
  return type.indices.map((index, at) => ({ cType: widthOf(index), name: `${name}_${at}` }));
}

export function valueIn(out: Writer, type: Type, name: string): Value {
  if (type.kind === "namespace" || type.kind === "nothing") return { type };
  if (type.kind === "list") return wholeList(type, name);
  if (type.kind !== "view") return out.scalar(type, name);
  const indices = type.indices.map((index, at) => out.scalar(index, `${name}_${at}`));
  return viewOf(type.buffer, indices);
}

/** The code for each slot of `type`, which has admitted the value's type. */
export function codesFor(out: Writer, type: Type, value: Value): string[] {
  switch (type.kind) {
    case "boolean":
      return [scalarOf(out, value).code];
    case "integer":
      return [wholeCode(widthOf(type), numericOf(scalarOf(out, value)) as Whole)];
    case "real":
      return [realCode(out, scalarOf(out, value))];
    case "list": {
      const list = settled(out, value) as List;
      const isWhole = list.capacity === countOf(type) && list.offset.code === "0";
      return [(isWhole ? list : listOf(out, type.shape, numbersIn(out, list))).code];
    }
    case "view": {
      const { indices } = value as View;
      return type.indices.map((index, at) => wholeCode(widthOf(index), indices[at] as Whole));
    }
    default:
      return [];
  }
}

export function zeroCodesFor(out: Writer, type: Type): string[] {
  return slotsOf(out, type, "").map(({ cType }) =>
    type.kind === "list" ? `(${cType}){{0}}` : "0",
  );
}

/** The value as it is now, whatever is assigned later. Lists stay as they are: they are objects. */
export function snapshotOf(out: Writer, value: Value): Value {
  if (isScalar(value)) return out.snapshot(value);
  if (isList(value)) return { ...value, offset: out.snapshot(value.offset) };
  if (!isView(value)) return value;
  const indices = value.indices.map((index) => out.snapshot(index));
  return viewOf(value.type.buffer, indices);
}
