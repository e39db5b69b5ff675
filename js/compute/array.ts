// The device array that scripts hold.

import { choiceOf, countOf, optionsOf, refuse, withArticle } from "./checks";
import { arrayOf, elementOfArray, elementOfClass, type TypedArray } from "./elements";
import { primitives } from "./host";
import type { Session } from "./session";
import { carrierOf, type Element, requireSameType, Storage, storages } from "./storage";
import { StructElement } from "./structs";

interface Mapping {
  offset: number;
  values: TypedArray;
  byteLength: number;
  writesBack: boolean;
  ready: boolean;
}

export function elementOfType(what: string, type: unknown): Element {
  return StructElement.of(type) ?? elementOfClass(what, type);
}

/** A typed array that holds elements as the device does, and how many whole ones. */
function hostArrayOf(what: string, element: Element, value: unknown): [TypedArray, number] {
  const carrier = carrierOf(element);
  if (elementOfArray(value)?.cName !== carrier.cName)
    refuse(what, withArticle(carrier.name), value);
  const array = value as TypedArray;
  if (array.byteLength % element.size === 0) return [array, array.byteLength / element.size];
  throw new RangeError(
    `${what} has ${array.byteLength} bytes, which is no multiple of ${element.name}'s ${element.size}`,
  );
}

/** Turns a plain array into the typed array that carries such elements. */
function packed(what: string, element: Element, values: unknown): unknown {
  if (!Array.isArray(values)) return values;
  return element.kind === "struct" ? element.pack(what, values) : arrayOf(what, element, values);
}

function rangeIn(
  caller: string,
  total: number,
  { offset: start = 0, length }: { offset?: unknown; length?: unknown },
  room = Infinity,
): [offset: number, length: number] {
  const offset = countOf(`${caller}: offset`, start, total);
  const most = Math.min(total - offset, room);
  return [offset, length === undefined ? most : countOf(`${caller}: length`, length, most)];
}

// A class that names itself is renamed by the bundler, which would show in console.log.
const arrayOver = (storage: Storage<Element>): DeviceArray => new DeviceArray(storage);

/** cl.array(typedArray) and cl.array(Type, values). */
export function upload(session: Session, first: unknown, second: unknown): DeviceArray {
  const what = "array: the values";
  const element =
    second === undefined ? elementOfArray(first) : elementOfType("array: the type", first);
  if (!element) refuse("array: the arguments", "a typed array, or a type and its values", first);
  let values = second === undefined ? first : packed(what, element, second);
  if (element.kind !== "struct" && (elementOfArray(values) ?? element) !== element) {
    values = new element.Host(values as TypedArray);
  }
  const [contents, length] = hostArrayOf(what, element, values);
  return arrayOver(new Storage("array", session, element, length, contents));
}

export class DeviceArray {
  readonly #storage: Storage<Element>;
  #mapping: Mapping | undefined;
  readonly type: unknown;
  readonly length: number;
  readonly byteLength: number;

  constructor(storage: Storage<Element>) {
    const { element, length } = storage;
    this.#storage = storage;
    // The class that scripts see may be a wrapper of ours.
    this.type = element.kind === "struct" ? element.type : element.Host.prototype.constructor;
    this.length = length;
    this.byteLength = length * element.size;
    storages.set(Object.freeze(this), storage);
  }

  get [Symbol.toStringTag](): string {
    return "DeviceArray";
  }

  get buffer(): WebCLBuffer {
    const { block } = this.#usable("buffer");
    block.exposed = true;
    return block.buffer;
  }

  async read(options?: unknown): Promise<unknown> {
    const { into, ...range } = optionsOf("read", options, ["offset", "length", "into"]);
    const { element } = this.#storage;
    const [given, room] = into === undefined ? [] : hostArrayOf("read: into", element, into);
    const [offset, length] = rangeIn("read", this.length, range, room);
    const storage = this.#usable("read");
    const values = given ?? storage.newHostArray(length);
    await storage.read("read", offset, length, values);
    return element.kind === "struct" && !given ? element.unpack(values.buffer, length) : values;
  }

  write(source: unknown, options?: unknown): void {
    const what = "write: the source";
    const known = ["offset", "sourceOffset", "length"] as const;
    const { offset: to = 0, sourceOffset = 0, length: wanted } = optionsOf("write", options, known);
    const { element, session } = this.#storage;
    const other = storages.get(source as object);
    other?.requireUsable(what, session);
    if (other) requireSameType(what, other.element, element);
    const [values, available] = other
      ? [undefined, other.length]
      : hostArrayOf(what, element, packed(what, element, source));

    const offset = countOf("write: offset", to, this.length);
    const from = countOf("write: sourceOffset", sourceOffset, available);
    const length = countOf("write: length", wanted ?? available - from, available - from);
    if (offset + length > this.length) {
      throw new RangeError(
        `write: ${length} elements at offset ${offset} do not fit in an array of ${this.length}`,
      );
    }
    const storage = this.#usable("write");
    if (values) {
      const start = values.byteOffset + from * element.size;
      const part = new Uint8Array(values.buffer, start, length * element.size);
      storage.write(offset, Array.isArray(source) ? part : part.slice());
    } else if (other === storage && Math.abs(from - offset) < length) {
      const between = this.#copyOf("write", from, length);
      storage.copyFrom(between, 0, offset, length);
      between.release();
    } else if (other) {
      storage.copyFrom(other, from, offset, length);
    }
  }

  copy(options?: unknown): DeviceArray {
    const range = rangeIn("copy", this.length, optionsOf("copy", options, ["offset", "length"]));
    return arrayOver(this.#copyOf("copy", ...range));
  }

  async map(options?: unknown): Promise<TypedArray> {
    const { mode = "read-write", ...range } = optionsOf("map", options, [
      "offset",
      "length",
      "mode",
    ]);
    choiceOf("map: mode", mode, ["read", "write", "read-write"]);
    const [offset, length] = rangeIn("map", this.length, range);
    const storage = this.#usable("map");
    const values = storage.newHostArray(length);
    const mapping = {
      offset,
      values,
      byteLength: values.byteLength,
      writesBack: mode !== "read",
      ready: false,
    };
    this.#mapping = mapping;
    storage.state = "mapped";
    try {
      if (mode !== "write") await storage.read("map", offset, length, values);
    } catch (error) {
      if (this.#mapping === mapping) this.#endMapping();
      throw error;
    }
    if (this.#mapping !== mapping) throw new Error("map: the array was unmapped or released first");
    mapping.ready = true;
    return values;
  }

  unmap(): void {
    const mapping = this.#mapping;
    if (!mapping) throw new Error("unmap: the array is not mapped");
    const bytes = this.#endMapping();
    if (!bytes || !mapping.writesBack) return;
    if (bytes.length !== mapping.byteLength) {
      throw new Error("unmap: what map() gave has been transferred, so nothing is written back");
    }
    this.#usable("unmap").write(mapping.offset, bytes);
  }

  release(): void {
    if (this.#mapping) this.#endMapping();
    this.#storage.release();
  }

  #usable(caller: string): Storage<Element> {
    this.#storage.requireUsable(`${caller}: the array`);
    return this.#storage;
  }

  #copyOf(caller: string, offset: number, length: number): Storage<Element> {
    const source = this.#usable(caller);
    const copy = new Storage(caller, source.session, source.element, length);
    copy.copyFrom(source, offset, 0, length);
    return copy;
  }

  /** Takes the bytes back from the script, if it has had them. */
  #endMapping(): Uint8Array | undefined {
    const { values, ready } = this.#mapping as Mapping;
    this.#mapping = undefined;
    this.#storage.state = "idle";
    return ready ? new Uint8Array(primitives.transfer(values.buffer)) : undefined;
  }
}
