// What a script may pass as an argument or a constant, and how it gets to the device.

import { Input } from "gpu.js/src/index.js";
import type { Picture } from "../canvas/surface";
import { describe } from "../compute/checks";
import { elementOfArray, elementOfClass, isBig, type NumberElement } from "../compute/elements";
import { allocate, type Compute, type DeviceArray, isArray, owns, transfer } from "./device";
import { copyUpsideDown, pictureOf } from "./pictures";
import { OpenCLTexture } from "./texture";
import type { Layout } from "./translate/job";
import type { ElementName } from "./translate/types";

export interface Given {
  layout: Layout;
  /** Its value, a list's parts, or a buffer's sizes with x first. */
  numbers: number[];
  /** For a buffer that is on the device already. */
  resident?: DeviceArray;
  /** For one that is not. The caller releases the result. */
  upload?(): DeviceArray;
}

export interface Target {
  compute: Compute;
  /** What plain numbers are stored as. */
  real: NumberElement;
}

type Row = ArrayLike<number>;

const MAX_DEPTH = 4;
const MAX_LENGTH = 2 ** 31 - 1;

const isRow = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || elementOfArray(value) !== undefined;

function buffer(what: string, element: NumberElement, width: number): Layout {
  if (isBig(element)) throw new TypeError(`${what} holds BigInts, and a kernel has only numbers`);
  return { kind: "buffer", element: element.cName as ElementName, width };
}

function uploaded(
  compute: Compute,
  Type: unknown,
  host: ArrayBufferView & { length: number },
): DeviceArray {
  const array = allocate("argument", compute, Type, host.length);
  transfer(compute, "write", array, host);
  return array;
}

/** Outermost first. */
function lengthsOf(what: string, array: ArrayLike<unknown>): number[] {
  const lengths = [];
  for (let part: unknown = array; isRow(part); part = part[0]) {
    if (lengths.push(part.length) > MAX_DEPTH) {
      throw new TypeError(`${what} has more than ${MAX_DEPTH} dimensions`);
    }
  }
  if (lengths.reduce((a, b) => a * Math.max(b, 1), 1) <= MAX_LENGTH) return lengths;
  throw new RangeError(`${what} has more than ${MAX_LENGTH} numbers`);
}

function forEachRow(
  what: string,
  array: unknown,
  lengths: number[],
  visit: (row: Row) => void,
): void {
  const path: number[] = [];
  const descend = (part: unknown, depth: number): void => {
    if (!isRow(part) || part.length !== lengths[depth]) {
      const place = `${what}${path
        .slice(0, depth)
        .map((index) => `[${index}]`)
        .join("")}`;
      const found = isRow(part) ? `one of ${part.length}` : describe(part);
      throw new TypeError(
        `${place} must be an array of ${lengths[depth]} as the first is, not ${found}`,
      );
    }
    if (depth === lengths.length - 1) return visit(part as Row);
    for (let index = 0; index < part.length; index++) {
      path[depth] = index;
      descend(part[index], depth + 1);
    }
  };
  descend(array, 0);
}

function hostArray(
  what: string,
  array: ArrayLike<unknown>,
  holdsLists: boolean,
  { compute, real }: Target,
): Given {
  const lengths = lengthsOf(what, array);
  let common: NumberElement | undefined;
  forEachRow(what, array, lengths, (row) => {
    const element = elementOfArray(row) ?? real;
    common = (common ?? element) === element ? element : real;
    if (
      element === real &&
      row.length > 0 &&
      typeof row[0] !== "number" &&
      typeof row[0] !== "boolean"
    ) {
      throw new TypeError(`${what} must hold numbers, not ${describe(row[0])}`);
    }
  });
  const element = !common || (common.kind === "float" && common.size > real.size) ? real : common;
  const sizes = [...lengths].reverse();
  const width = holdsLists ? (sizes.shift() as number) : 1;
  if (holdsLists && (width < 2 || width > 4 || sizes.length === 0)) {
    throw new TypeError(`${what} is declared to hold arrays of 2 to 4 numbers, and does not`);
  }
  const upload = (): DeviceArray => {
    if (elementOfArray(array) === element)
      return uploaded(compute, element.Host, array as Float32Array);
    const flat = new element.Host(lengths.reduce((a, b) => a * b)) as Float32Array;
    let start = 0;
    forEachRow(what, array, lengths, (row) => {
      flat.set(row, start);
      start += row.length;
    });
    return uploaded(compute, element.Host, flat);
  };
  return { layout: buffer(what, element, width), numbers: sizes, upload };
}

function pictures(what: string, list: Picture[], isOne: boolean, { compute }: Target): Given {
  const [{ width, height }] = list as [Picture];
  if (list.some((other) => other.width !== width || other.height !== height)) {
    throw new TypeError(`the pictures in ${what} must have one size`);
  }
  const upload = (): DeviceArray => {
    const stride = 4 * width * height;
    const bytes = new Uint8ClampedArray(stride * list.length);
    list.forEach((picture, at) => copyUpsideDown(picture, bytes.subarray(at * stride)));
    return uploaded(compute, Uint8ClampedArray, bytes);
  };
  const numbers = isOne ? [width, height] : [width, height, list.length];
  return { layout: { kind: "buffer", element: "pixel", width: 4 }, numbers, upload };
}

function deviceArray(what: string, array: DeviceArray, width: number, { compute }: Target): Given {
  if (!owns(compute, array)) {
    throw new Error(
      `${what} belongs to another context: use gpu.context to make it, or new GPU({ context })`,
    );
  }
  const layout = buffer(what, elementOfClass(`the type of ${what}`, array.type), width);
  return { layout, numbers: [Math.floor(array.length / width)], resident: array };
}

function texture(what: string, { array, shape }: OpenCLTexture, target: Target): Given {
  const given = { ...deviceArray(what, array, shape.width, target), numbers: shape.output };
  if (shape.Type !== Uint8ClampedArray) return given;
  return { ...given, layout: { kind: "buffer", element: "pixel", width: 4 } };
}

function shaped(what: string, { value, size }: Input, target: Target): Given {
  const given = givenOf(what, value, undefined, target);
  const sizes = Array.from(size, Number);
  const isWhole = sizes.every((one) => Number.isInteger(one) && one >= 0);
  if (
    given.numbers.length === 1 &&
    isWhole &&
    sizes.reduce((a, b) => a * b, 1) === given.numbers[0]
  ) {
    return { ...given, numbers: sizes };
  }
  throw new TypeError(`${what} must be a flat array of ${sizes.join(" x ")} numbers`);
}

/** `declared` is gpu.js's name for the type, which matters only where the value leaves a choice. */
export function givenOf(
  what: string,
  value: unknown,
  declared: string | undefined,
  target: Target,
): Given {
  if (typeof value === "number") {
    const number = declared === "Integer" ? Math.trunc(value) + 0 : value;
    return { layout: { kind: "number" }, numbers: [number] };
  }
  if (typeof value === "boolean") return { layout: { kind: "boolean" }, numbers: [Number(value)] };
  if (value instanceof OpenCLTexture) return texture(what, value, target);
  if (value instanceof Input) return shaped(what, value, target);

  const [, rank, count = 1] = /^Array([123]D)?\(([234])\)$/.exec(declared ?? "") ?? [];
  const width = Number(count);
  if (isArray(value)) return deviceArray(what, value, width, target);
  const isList = isRow(value);
  const first = pictureOf(what, isList ? value[0] : value);
  if (first) {
    const list = isList ? Array.from(value, (one) => pictureOf(what, one)) : [first];
    if (list.includes(undefined)) throw new TypeError(`${what} mixes pictures with other things`);
    return pictures(what, list as Picture[], !isList, target);
  }
  if (!isList) {
    throw new TypeError(
      `${what} must be a number, a boolean, an array, a texture or a picture, not ${describe(value)}`,
    );
  }
  if (width === 1 || rank) return hostArray(what, value, width > 1, target);
  if (value.length < width) throw new TypeError(`${what} is declared to hold ${width} numbers`);
  const numbers = Array.from({ length: width }, (_, at) => Number(value[at]));
  return { layout: { kind: "list" }, numbers };
}
