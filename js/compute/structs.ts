// Moves plain objects to and from the bytes of a struct, as the compiler has laid it out.

import { describe, recordOf, refuse } from "./checks";
import { componentsOf, numberTypeNamed, type Scalar } from "./elements";

type FieldType = string | { count: number; element: FieldType } | Layout;

interface Layout {
  name: string;
  size: number;
  alignment: number;
  fields: { name: string; offset: number; type: FieldType }[];
}

interface Codec {
  size: number;
  read(bytes: DataView, offset: number): unknown;
  write(bytes: DataView, offset: number, value: unknown, what: string): void;
}

type Getter = (this: DataView, offset: number, littleEndian: true) => Scalar;
type Setter = (this: DataView, offset: number, value: Scalar, littleEndian: true) => void;

function numberCodec(name: string): Codec {
  const type = numberTypeNamed(name);
  if (!type)
    throw new TypeError(`a struct with a field of the type ${name} has no JavaScript form`);
  const { element, width } = type;
  const accessor = element.name.replace("Array", "");
  const get = Reflect.get(DataView.prototype, `get${accessor}`) as Getter;
  const set = Reflect.get(DataView.prototype, `set${accessor}`) as Setter;
  return {
    size: element.size * (width === 3 ? 4 : width),
    read(bytes, offset) {
      const component = (at: number): Scalar => get.call(bytes, offset + at * element.size, true);
      return width === 1 ? component(0) : Array.from({ length: width }, (_, at) => component(at));
    },
    write(bytes, offset, value, what) {
      componentsOf(what, type, value).forEach((component, at) => {
        set.call(bytes, offset + at * element.size, component, true);
      });
    },
  };
}

function arrayCodec(item: Codec, length: number): Codec {
  return {
    size: item.size * length,
    read: (bytes, offset) =>
      Array.from({ length }, (_, at) => item.read(bytes, offset + at * item.size)),
    write(bytes, offset, value, what) {
      const list = value as ArrayLike<unknown>;
      if (!(Array.isArray(value) || ArrayBuffer.isView(value)) || list.length !== length) {
        refuse(what, `an array of ${length}`, value);
      }
      for (let at = 0; at < length; at++) {
        item.write(bytes, offset + at * item.size, list[at], `${what}[${at}]`);
      }
    },
  };
}

/** The members of a nameless struct or union count as those of what holds it. */
function fieldsOf({ fields }: Layout, start = 0): Layout["fields"] {
  return fields.flatMap(({ name, offset, type }) =>
    name === "" ? fieldsOf(type as Layout, start + offset) : { name, offset: start + offset, type },
  );
}

function structCodec(layout: Layout): Codec {
  const fields = fieldsOf(layout).map((field) => ({ ...field, codec: codecOf(field.type) }));
  const names = new Set(fields.map(({ name }) => name));
  return {
    size: layout.size,
    read: (bytes, start) =>
      Object.fromEntries(
        fields.map(({ name, offset, codec }) => [name, codec.read(bytes, start + offset)]),
      ),
    write(bytes, start, value, what) {
      const record = recordOf(what, value);
      const unknown = Object.keys(record).find((name) => !names.has(name));
      if (unknown !== undefined) {
        const known = [...names].join(", ");
        throw new TypeError(`${what} has ${describe(unknown)}, but the fields are ${known}`);
      }
      for (const { name, offset, codec } of fields) {
        const given = record[name];
        if (given !== undefined) codec.write(bytes, start + offset, given, `${what}.${name}`);
      }
    },
  };
}

function codecOf(type: FieldType): Codec {
  if (typeof type === "string") return numberCodec(type);
  return "count" in type ? arrayCodec(codecOf(type.element), type.count) : structCodec(type);
}

const elements = new WeakMap<object, StructElement>();

export class StructElement {
  readonly kind = "struct";
  readonly name: string;
  readonly size: number;
  /** What scripts hold: the layout, frozen. */
  readonly type: Layout;
  readonly #codec: Codec;

  /** Two structs are of one type if their `json` is the same. */
  constructor(readonly json: string) {
    this.type = JSON.parse(json, (_, part: unknown) => Object.freeze(part)) as Layout;
    this.name = this.type.name;
    this.size = this.type.size;
    this.#codec = structCodec(this.type);
    elements.set(this.type, this);
  }

  static of(type: unknown): StructElement | undefined {
    return elements.get(type as object);
  }

  packOne(what: string, value: unknown): Uint8Array {
    const bytes = new Uint8Array(this.size);
    this.#codec.write(new DataView(bytes.buffer), 0, value, what);
    return bytes;
  }

  pack(what: string, values: readonly unknown[]): Uint8Array {
    const all = arrayCodec(this.#codec, values.length);
    const bytes = new Uint8Array(all.size);
    all.write(new DataView(bytes.buffer), 0, values, what);
    return bytes;
  }

  unpack(bytes: ArrayBufferLike, length: number): unknown[] {
    return arrayCodec(this.#codec, length).read(new DataView(bytes), 0) as unknown[];
  }
}
