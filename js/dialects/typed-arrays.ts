// Typed arrays as they were from 2009 to 2013.

type Constructor = new (source?: unknown, offset?: unknown, length?: unknown) => object;
type Indexed = Record<number, unknown>;

/** Each constructor, with its name in the first drafts of WebGL. */
const CONSTRUCTORS: [name: string, firstName?: string][] = [
  ["Int8Array", "WebGLByteArray"],
  ["Uint8Array", "WebGLUnsignedByteArray"],
  ["Uint8ClampedArray"],
  ["Int16Array", "WebGLShortArray"],
  ["Uint16Array", "WebGLUnsignedShortArray"],
  ["Int32Array", "WebGLIntArray"],
  ["Uint32Array", "WebGLUnsignedIntArray"],
  ["Float32Array", "WebGLFloatArray"],
  ["Float64Array"],
];

const hidden = (value: unknown): PropertyDescriptor => ({
  value,
  writable: true,
  configurable: true,
});

/** The same class, with the same prototype, but one that may be called without `new`. */
function callable(Original: Constructor & { BYTES_PER_ELEMENT: number }): object {
  // Named by its key, and with no property reconfigured, so that V8 keeps `instanceof` fast.
  const Callable: object = {
    [Original.name]: function (source?: unknown, offset?: unknown, length?: unknown): object {
      const target: unknown = new.target;
      if (target === undefined || target === Callable) return new Original(source, offset, length);
      return Reflect.construct(Original, [source, offset, length], target as Constructor) as object;
    },
  }[Original.name] as object;
  Object.setPrototypeOf(Callable, Object.getPrototypeOf(Original) as object);
  Object.assign(Callable, {
    prototype: Original.prototype as object,
    BYTES_PER_ELEMENT: Original.BYTES_PER_ELEMENT,
  });
  Original.prototype.constructor = Callable;
  return Callable;
}

/** `intrinsics` is where our own code finds the constructors, which must agree with `.constructor`. */
export function allowOldTypedArrayUse(
  global: Record<string, unknown>,
  intrinsics: Record<string, unknown>,
): void {
  const shared = Object.getPrototypeOf(Int8Array.prototype) as {
    set(source: unknown, offset?: unknown): void;
  };
  const setMany = shared.set;
  const elementAccess = {
    get(this: Indexed, index: number): unknown {
      return this[index];
    },
    set(this: Indexed, source: unknown, value: unknown = undefined): void {
      if (typeof source === "number" && value !== undefined) this[source] = value;
      else Reflect.apply(setMany, this, [source, value]);
    },
  };
  Object.defineProperties(shared, {
    get: hidden(elementAccess.get),
    set: hidden(elementAccess.set),
  });

  for (const [name, firstName] of CONSTRUCTORS) {
    global[name] = intrinsics[name] = callable(global[name] as Parameters<typeof callable>[0]);
    if (firstName) Object.defineProperty(global, firstName, hidden(global[name]));
  }
}
