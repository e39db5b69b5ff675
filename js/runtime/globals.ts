/** Makes a global that scripts may replace. */
export function defineGlobal(name: string, value: unknown): void {
  Object.defineProperty(native.global, name, { value, writable: true, configurable: true });
}

/** Makes a global whose value is computed when it is first read, unless a script sets it first. */
export function defineLazyGlobal(name: string, compute: () => unknown): void {
  Object.defineProperty(native.global, name, {
    configurable: true,
    get(): unknown {
      const value = compute();
      defineGlobal(name, value);
      return value;
    },
    set(value: unknown): void {
      defineGlobal(name, value);
    },
  });
}
