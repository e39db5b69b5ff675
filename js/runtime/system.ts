// The module "webcl/system". types/system.d.ts documents it.

export const args: readonly string[] = Object.freeze([...native.scriptArguments]);

export function exit(code: unknown = 0): never {
  if (typeof code !== "number" || !Number.isInteger(code) || code < 0 || code > 255) {
    throw new RangeError(
      `exit: the code must be a whole number from 0 to 255, not ${String(code)}`,
    );
  }
  return native.exit(code);
}

function pathOf(path: unknown, caller: string): string {
  if (typeof path === "string") return path;
  if (native.isLoaded("url") && path instanceof native.load("url").URL) {
    const local = native.load("loader").locate(path.href).path;
    if (local !== undefined) return local;
  }
  throw new TypeError(`${caller}: the path must be a string or a file: URL, not ${String(path)}`);
}

/** A misspelt option must not pass for none: `{ apend: true }` would erase a file. */
function optionsOf(options: unknown, known: string[], caller: string): Record<string, unknown> {
  if (options === undefined) return {};
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`${caller}: the options must be an object`);
  }
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new TypeError(
      `${caller}: there is no option "${unknown}"; there are ${known.join(", ")}`,
    );
  }
  return options as Record<string, unknown>;
}

function byteCount(value: unknown, name: string): number | undefined {
  if (value === undefined) return undefined;
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= 0) return value;
  throw new RangeError(`${name} must be a whole number from 0, not ${String(value)}`);
}

export function readFile(file: unknown, options?: unknown): string | Uint8Array {
  const path = pathOf(file, "readFile");
  const given = typeof options === "string" ? { encoding: options } : options;
  const { encoding, ...range } = optionsOf(given, ["encoding", "offset", "length"], "readFile");
  const offset = byteCount(range.offset, "readFile: offset");
  const length = byteCount(range.length, "readFile: length");
  const charset =
    encoding === undefined ? undefined : native.load("encoding").labelToName(String(encoding));
  if (charset === null) throw new RangeError(`readFile: "${String(encoding)}" is not an encoding`);

  const fromInput = path === "-" || path === "/dev/stdin";
  if (fromInput && offset) throw new RangeError("readFile: standard input has no offset");
  const bytes = fromInput ? native.readInput(length) : native.readFile(path, offset, length);
  return charset === undefined ? bytes : native.load("encoding").decode(bytes, charset);
}

function bytesOf(data: unknown): ArrayBufferView {
  if (typeof data === "string") return new (native.load("encoding").TextEncoder)().encode(data);
  if (ArrayBuffer.isView(data)) return data;
  if (data instanceof ArrayBuffer || data instanceof SharedArrayBuffer) return new Uint8Array(data);
  throw new TypeError("writeFile: the data must be a string, a typed array or an ArrayBuffer");
}

export function writeFile(file: unknown, data: unknown, options?: unknown): void {
  const path = pathOf(file, "writeFile");
  const { append, ...range } = optionsOf(options, ["append", "offset"], "writeFile");
  const offset = byteCount(range.offset, "writeFile: offset");
  const bytes = bytesOf(data);
  const toStream = path === "-" || path === "/dev/stdout" || path === "/dev/stderr";
  if (offset !== undefined && (append || toStream)) {
    throw new TypeError("writeFile: an offset goes with neither `append` nor a standard stream");
  }
  if (path === "/dev/stderr") native.writeError(bytes);
  else if (toStream) native.writeOutput(bytes);
  else if (append) native.appendFile(path, bytes);
  else if (offset === undefined) native.writeFile(path, bytes);
  else native.writeFileAt(path, offset, bytes);
}
