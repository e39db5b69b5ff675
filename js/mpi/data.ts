// What scripts send and receive: a typed array, a device array, or a range of either.

import type { DeviceArray } from "../compute/array";
import { countOf, optionsOf, refuse } from "../compute/checks";
import { elementOfArray, elementOfClass, type TypedArray } from "../compute/elements";

/** `write` copies its source at once, during which the event loop stands still. */
const BYTES_PER_WRITE = 16 << 20;

export interface Data {
  /** What MPI reads or fills: the script's own memory, or a stand-in for the device's. */
  readonly values: TypedArray;
  /** Tells one struct from another. Structs travel as bytes. */
  readonly struct?: string;
  readonly device?: DeviceRange;
}

function isTagged(value: unknown, tag: string): boolean {
  return Object.prototype.toString.call(value) === `[object ${tag}]`;
}

/** The name, and a hash of the layout. */
function structNameOf(type: { name: string }): string {
  let hash = 0;
  for (const character of JSON.stringify(type)) {
    hash = (Math.imul(hash, 31) + character.charCodeAt(0)) >>> 0;
  }
  return `${type.name.replace(/^struct /, "").slice(0, 32)} (layout ${hash.toString(16)})`;
}

/** Before a message is spent on an array that is released or mapped. An empty copy is no command. */
function requireUsable(what: string, array: DeviceArray): void {
  try {
    array.copy({ length: 0 }).release();
  } catch (error) {
    (error as Error).message = (error as Error).message.replace("copy: the array", what);
    throw error;
  }
}

class DeviceRange implements Data {
  readonly values: TypedArray;
  readonly struct: string | undefined;
  readonly device = this;
  /** How many of `values` make one element. */
  readonly #stride: number = 1;

  constructor(
    what: string,
    readonly array: DeviceArray,
    readonly offset: number,
    readonly length: number,
  ) {
    requireUsable(what, array);
    if (typeof array.type === "function") {
      this.values = new (elementOfClass(what, array.type).Host)(length);
    } else {
      const type = array.type as { name: string; size: number };
      this.struct = structNameOf(type);
      this.#stride = type.size;
      this.values = new Uint8Array(length * type.size);
    }
  }

  /** Takes the elements as the commands so far leave them. */
  read(): Promise<unknown> {
    return this.array.read({ offset: this.offset, length: this.length, into: this.values });
  }

  async write(): Promise<void> {
    const { array, offset, length, values } = this;
    const step = Math.ceil((BYTES_PER_WRITE * length) / values.byteLength);
    for (let start = 0; start < length; start += step) {
      // An empty read ends when the write before it has.
      if (start > 0) await array.read({ length: 0 });
      const part = values.subarray(start * this.#stride, (start + step) * this.#stride);
      array.write(part, { offset: offset + start });
    }
  }
}

export function dataOf(what: string, given: unknown): Data {
  if (elementOfArray(given)) return { values: given as TypedArray };
  const isRange = isTagged(given, "Object") && "array" in (given as object);
  const range = isRange ? optionsOf(what, given, ["array", "offset", "length"]) : { array: given };
  const onDevice = isTagged(range.array, "DeviceArray");
  if (!onDevice && !elementOfArray(range.array)) {
    refuse(what, "a typed array, a device array or { array, offset, length }", range.array);
  }
  const total = (range.array as TypedArray | DeviceArray).length;
  const offset = countOf(`${what}'s offset`, range.offset ?? 0, total);
  const length = countOf(`${what}'s length`, range.length ?? total - offset, total - offset);
  if (onDevice) return new DeviceRange(what, range.array as DeviceArray, offset, length);
  return { values: (range.array as TypedArray).subarray(offset, offset + length) };
}

export function overlap({ values: a }: Data, { values: b }: Data): boolean {
  const endOf = (values: TypedArray): number => values.byteOffset + values.byteLength;
  return a.buffer === b.buffer && a.byteOffset < endOf(b) && b.byteOffset < endOf(a);
}
