const { countAssertion } = native.load("harness");

class AssertionError extends Error {
  override name = "AssertionError";
}

const show = (value: unknown): string =>
  native.load("inspect").inspect(value, { breakLength: Infinity, maxArrayLength: 16 });

function check(holds: boolean, message: unknown, explain: () => string): void {
  countAssertion();
  if (holds) return;
  throw new AssertionError(message === undefined ? explain() : `${String(message)}: ${explain()}`);
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** What an object holds that its keys do not show. Undefined if only its identity tells. */
function contentsOf(value: object): unknown {
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof Date || value instanceof RegExp || value instanceof Error) {
    return value instanceof Date ? value.getTime() : String(value);
  }
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (value instanceof DataView) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return (value as unknown[]).length;
  return Object.prototype.toString.call(value) === "[object Object]" ? null : undefined;
}

/** Where two values first differ, or undefined if they do not. `open` ends cycles. */
function difference(
  actual: unknown,
  expected: unknown,
  path: string,
  open: Map<unknown, unknown>,
): string | undefined {
  if (Object.is(actual, expected)) return undefined;
  const here = (): string => `${path && `at ${path}, `}got ${show(actual)}, not ${show(expected)}`;
  if (!isObject(actual) || !isObject(expected)) return here();
  if (open.get(actual) === expected) return undefined;
  const contents = contentsOf(actual);
  if (Object.getPrototypeOf(actual) !== Object.getPrototypeOf(expected) || contents === undefined) {
    return here();
  }
  open.set(actual, expected);
  if (difference(contents, contentsOf(expected), path, open) !== undefined) return here();
  const keys =
    ArrayBuffer.isView(actual) && typeof contents === "number"
      ? (actual as unknown as Uint8Array).keys()
      : new Set([...Object.keys(actual), ...Object.keys(expected)]);
  for (const key of keys) {
    if (key in actual !== key in expected) return here();
    if (Object.is(actual[key], expected[key])) continue;
    const found = difference(actual[key], expected[key], `${path}[${key}]`, open);
    if (found !== undefined) return found;
  }
  return undefined;
}

function checkError(
  thrown: { error: unknown } | undefined,
  wanted: unknown,
  message: unknown,
): unknown {
  check(thrown !== undefined, message, () => "nothing was thrown");
  const error = thrown?.error;
  const text = isObject(error) ? `${String(error.name)}: ${String(error.message)}` : String(error);
  let fits = true;
  if (typeof wanted === "string") fits = isObject(error) && error.name === wanted;
  else if (wanted instanceof RegExp) fits = wanted.test(text);
  else if (typeof wanted === "function") fits = error instanceof wanted;
  else if (wanted !== undefined) throw new TypeError("expect an error by name, RegExp or class");
  check(fits, message, () => `expected ${show(wanted)}, but got ${text}`);
  return error;
}

function requireFunction(action: unknown): asserts action is () => unknown {
  if (typeof action !== "function") throw new TypeError("the action must be a function");
}

function ok(value: unknown, message?: unknown): void {
  check(Boolean(value), message, () => `got ${show(value)}`);
}

export const assert = Object.assign((value: unknown, message?: unknown) => ok(value, message), {
  ok,
  equal(actual: unknown, expected: unknown, message?: unknown): void {
    const same = actual === expected || Object.is(actual, expected);
    check(same, message, () => `got ${show(actual)}, not ${show(expected)}`);
  },
  notEqual(actual: unknown, other: unknown, message?: unknown): void {
    check(actual !== other && !Object.is(actual, other), message, () => `got ${show(actual)}`);
  },
  deepEqual(actual: unknown, expected: unknown, message?: unknown): void {
    const found = difference(actual, expected, "", new Map());
    check(found === undefined, message, () => found ?? "");
  },
  close(actual: unknown, expected: number, tolerance: number, message?: unknown): void {
    const near = actual === expected || Math.abs((actual as number) - expected) <= tolerance;
    check(typeof actual === "number" && near, message, () => {
      return `got ${show(actual)}, not ${expected} within ${tolerance}`;
    });
  },
  throws(action: unknown, wanted?: unknown, message?: unknown): unknown {
    requireFunction(action);
    let thrown;
    try {
      action();
    } catch (error) {
      thrown = { error };
    }
    return checkError(thrown, wanted, message);
  },
  async rejects(action: unknown, wanted?: unknown, message?: unknown): Promise<unknown> {
    let thrown;
    try {
      await (typeof action === "function" ? (action as () => unknown)() : action);
    } catch (error) {
      thrown = { error };
    }
    return checkError(thrown, wanted, message);
  },
});
