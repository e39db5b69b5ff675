// The inside of a device array, which is also what the library's own temporaries are.

import { countOf, refuse } from "./checks";
import { DOUBLE, type NumberElement, type TypedArray, UCHAR } from "./elements";
import { waitListFor } from "./hazards";
import type { Block } from "./pool";
import type { Command, Session } from "./session";
import type { StructElement } from "./structs";

export type Element = NumberElement | StructElement;

const MAX_LENGTH = 2 ** 32 - 1;
const MAX_TASKS_FOR_LATE_READ = 32;

/** The type of the host array that carries elements. Structs travel as bytes. */
export function carrierOf(element: Element): NumberElement {
  return element.kind === "struct" ? UCHAR : element;
}

export function requireElement(caller: string, session: Session, element: Element): void {
  if (element !== DOUBLE || session.hasDoubles) return;
  throw new Error(`${caller}: the device has no doubles; try open({ require: ["fp64"] })`);
}

export class Storage<Held extends Element = NumberElement> {
  readonly block: Block;
  state: "idle" | "mapped" | "released" = "idle";

  /** Without `contents`, the elements are unspecified until a command writes them. */
  constructor(
    caller: string,
    readonly session: Session,
    readonly element: Held,
    readonly length: number,
    contents?: "zeros" | ArrayBufferView,
  ) {
    session.requireOpen(caller);
    requireElement(caller, session, element);
    const most = Math.min(MAX_LENGTH, Math.floor(session.largestBuffer / element.size));
    countOf(`${caller}: on this device, the length`, length, most);
    // OpenCL has no empty buffers.
    const size = Math.max(length * element.size, 1);
    this.block =
      contents === undefined
        ? session.pool.take(size)
        : session.pool.create(size, contents === "zeros" || length === 0 ? undefined : contents);
  }

  requireUsable(what: string, session = this.session): void {
    session.requireOpen(what);
    if (session !== this.session) throw new Error(`${what} belongs to another call of open()`);
    if (this.state === "released") throw new Error(`${what} has been released`);
    if (this.state === "mapped") throw new Error(`${what} is mapped; call unmap() first`);
  }

  /** Offsets and lengths count elements. */
  newHostArray(length: number): TypedArray {
    const carrier = carrierOf(this.element);
    return new carrier.Host((length * this.element.size) / carrier.size);
  }

  async read(caller: string, offset: number, length: number, into: TypedArray): Promise<void> {
    const { session, block, element } = this;
    const [start, bytes] = [offset * element.size, length * element.size];
    const queue = session.transferQueue;
    const read: Command = (after, done) =>
      queue.enqueueReadBuffer(block.buffer, false, start, bytes, into, after, done);
    await session.wait(caller, session.enqueue({ reads: [block.history] }, read, queue));
  }

  /**
   * For a temporary. On NVIDIA, a read that is queued behind its kernel ends 0.1 ms later than one
   * that is started after it. But until then the block is taken, so only a few reads do that.
   */
  async readAndRelease(caller: string): Promise<TypedArray> {
    const { session, block, length } = this;
    const values = this.newHostArray(length);
    const [writer] = waitListFor({ reads: [block.history] });
    if (!writer || session.tasks >= MAX_TASKS_FOR_LATE_READ) {
      const done = this.read(caller, 0, length, values);
      this.release();
      await done;
      return values;
    }
    await session.whileOpen(async () => {
      await session.wait(caller, writer);
      const queue = session.transferQueue;
      const read: Command = (after, done) =>
        queue.enqueueReadBuffer(block.buffer, false, 0, values.byteLength, values, after, done);
      await session.wait(caller, session.enqueue({}, read, queue));
      this.release();
    });
    return values;
  }

  /** Nothing else may change `data` from now on. */
  write(offset: number, data: ArrayBufferView): void {
    const { session, block } = this;
    const start = offset * this.element.size;
    const queue = session.transferQueue;
    const write: Command = (after, done) =>
      queue.enqueueWriteBuffer(block.buffer, false, start, data.byteLength, data, after, done);
    session.enqueue({ writes: [block.history] }, write, queue);
  }

  copyFrom(source: Storage<Element>, sourceOffset: number, offset: number, length: number): void {
    if (length === 0) return;
    const { session, block, element } = this;
    session.enqueue({ reads: [source.block.history], writes: [block.history] }, (after, done) =>
      session.queue.enqueueCopyBuffer(
        source.block.buffer,
        block.buffer,
        sourceOffset * element.size,
        offset * element.size,
        length * element.size,
        after,
        done,
      ),
    );
  }

  release(): void {
    if (this.state === "released") return;
    this.state = "released";
    this.session.pool.give(this.block);
  }
}

/** By the object that scripts hold. */
export const storages = new WeakMap<object, Storage<Element>>();

export function storageOf(what: string, session: Session, array: unknown): Storage<Element> {
  const storage = storages.get(array as object);
  if (!storage) refuse(what, "a device array, such as cl.array() makes", array);
  storage.requireUsable(what, session);
  return storage;
}

export function numbersOf(what: string, session: Session, array: unknown): Storage {
  const storage = storageOf(what, session, array);
  if (storage.element.kind !== "struct") return storage as Storage;
  throw new TypeError(`${what} must hold numbers, not the struct ${storage.element.name}`);
}

export function requireSameType(what: string, given: Element, wanted: Element): void {
  const typeOf = (element: Element): string =>
    element.kind === "struct" ? element.json : element.cName;
  if (typeOf(given) === typeOf(wanted)) return;
  const other = given.name === wanted.name ? "another " : "";
  throw new TypeError(`${what} must be of the type ${wanted.name}, not ${other}${given.name}`);
}
