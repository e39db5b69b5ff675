// What the bundle of webcl/system needs for files and streams. Node has no policy to obey.

import * as fs from "node:fs";

/** The limit of webcl-host. */
const MAX_READ_SIZE = 2 ** 31;
const CHUNK_SIZE = 2 ** 20;

function asBytes(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

function withFile<Result>(path: string, flags: number, use: (file: number) => Result): Result {
  const file = fs.openSync(path, flags);
  try {
    return use(file);
  } finally {
    fs.closeSync(file);
  }
}

/** Standard input is non-blocking once `process.stdin` has been touched. */
function readSome(file: number, into: Uint8Array, position: number | null): number {
  for (;;) {
    try {
      return fs.readSync(file, into, 0, into.length, position);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** The result has an ArrayBuffer to itself, which a Buffer does not promise. */
function read(file: number, offset: number, length: number): Uint8Array<ArrayBuffer> {
  const scratch = new Uint8Array(Math.min(CHUNK_SIZE, length));
  const chunks: Uint8Array[] = [];
  let total = 0;
  for (let count = 1; count > 0 && total < length; total += count) {
    count = readSome(file, scratch.subarray(0, length - total), offset > 0 ? offset + total : null);
    if (total + count > MAX_READ_SIZE) {
      throw new RangeError("readFile: that is over the limit of 2 GiB at a time; give a length");
    }
    chunks.push(scratch.slice(0, count));
  }
  const bytes = new Uint8Array(total);
  let filled = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return bytes;
}

function writeTo(stream: NodeJS.WriteStream, data: string | ArrayBufferView): void {
  // A stream may keep the bytes for later, and the script may change them at once.
  stream.write(typeof data === "string" ? data : asBytes(data).slice());
}

export const files: Pick<
  Native,
  | "readFile"
  | "readInput"
  | "writeFile"
  | "appendFile"
  | "writeFileAt"
  | "writeOutput"
  | "writeError"
> = {
  readFile: (path, offset = 0, length = Infinity) =>
    withFile(path, fs.constants.O_RDONLY, (file) => read(file, offset, length)),
  readInput: (length = Infinity) => read(0, 0, length),
  writeFile: (path, bytes) => fs.writeFileSync(path, asBytes(bytes)),
  appendFile: (path, bytes) => fs.appendFileSync(path, asBytes(bytes)),
  writeFileAt: (path, offset, view) =>
    withFile(path, fs.constants.O_WRONLY | fs.constants.O_CREAT, (file) => {
      const bytes = asBytes(view);
      for (let done = 0; done < bytes.length;) {
        const count = Math.min(CHUNK_SIZE, bytes.length - done);
        done += fs.writeSync(file, bytes, done, count, offset + done);
      }
    }),
  writeOutput: (data) => writeTo(process.stdout, data),
  writeError: (data) => writeTo(process.stderr, data),
};
