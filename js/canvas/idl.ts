// The conventions of Web IDL that the canvas's classes share.

export const bindings = native.bindings("canvas");

export function domError(name: string, message: string): Error {
  return new (native.load("domException").DOMException)(message, name);
}

/** Unlike Number(), it refuses a BigInt. */
export const toNumber = (value: unknown): number => +(value as number);
/** Unlike String(), it refuses a symbol. */
export const toText = (value: unknown): string => `${value as string}`;

export function finiteNumber(where: string, value: unknown): number {
  const number = toNumber(value);
  if (!isFinite(number)) throw new TypeError(`${where}: ${number} is not a finite number`);
  return number;
}

/** An [EnforceRange] long. */
export function wholeNumber(where: string, value: unknown): number {
  const number = Math.trunc(finiteNumber(where, value));
  if (number !== (number | 0)) throw new TypeError(`${where}: ${number} does not fit in 32 bits`);
  return number | 0;
}

export function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** Reads no more than `limit` elements, so an endless iterator is refused too. */
export function sequenceOf(where: string, list: unknown, limit: number): unknown[] {
  if (!isIterable(list)) throw new TypeError(`${where} needs an array`);
  const elements = [];
  for (const element of list) {
    if (elements.push(element) > limit)
      throw new RangeError(`${where} takes at most ${limit} values`);
  }
  return elements;
}

/** Joins the objects of a class, which scripts see, to what stands behind each. */
export class Interface<Inner> {
  readonly #inners = new WeakMap<object, Inner>();

  constructor(
    readonly name: string,
    readonly prototype: object,
  ) {
    Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
    Object.defineProperty(prototype.constructor, "name", { value: name });
  }

  wrap(inner: Inner, outer = Object.create(this.prototype) as object): object {
    this.#inners.set(outer, inner);
    return outer;
  }

  find(outer: unknown): Inner | undefined {
    return this.#inners.get(outer as object);
  }

  unwrap(where: string, outer: unknown): Inner {
    const inner = this.find(outer);
    if (inner !== undefined) return inner;
    throw new TypeError(`${where} needs ${/^[AEIOU]/.test(this.name) ? "an" : "a"} ${this.name}`);
  }

  method(name: string, required: number, body: (inner: Inner, values: unknown[]) => unknown): void {
    const unwrap = (outer: unknown): Inner => this.unwrap(name, outer);
    const value = {
      [name](...values: unknown[]): unknown {
        const inner = unwrap(this);
        if (values.length >= required) return body(inner, values);
        throw new TypeError(`${name} needs ${required} arguments, but got ${values.length}`);
      },
    }[name];
    Object.defineProperty(value, "length", { value: required });
    Object.assign(this.prototype, { [name]: value });
  }

  /** A method of `count` numbers, which does nothing unless all are finite. The rest pass as given. */
  numericMethod(
    name: string,
    count: number,
    body: (inner: Inner, ...values: never[]) => void,
  ): void {
    this.method(name, count, (inner, values) => {
      let allFinite = true;
      for (let index = 0; index < count; index++) {
        if (!isFinite((values[index] = toNumber(values[index])))) allFinite = false;
      }
      if (allFinite) body(inner, ...(values as never[]));
    });
  }

  attribute(
    name: string,
    get: (inner: Inner) => unknown,
    set?: (inner: Inner, value: unknown) => void,
  ): void {
    const unwrap = (outer: unknown): Inner => this.unwrap(name, outer);
    Object.defineProperty(this.prototype, name, {
      configurable: true,
      enumerable: true,
      get(): unknown {
        return get(unwrap(this));
      },
      set:
        set &&
        function (this: unknown, value: unknown): void {
          set(unwrap(this), value);
        },
    });
  }
}

/** For a class whose objects only we make. */
export function closedClass(name: string): () => never {
  return function (): never {
    throw new TypeError(`Illegal constructor: ${name}`);
  };
}
