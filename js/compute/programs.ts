// Builds, keeps and launches the library's own kernels.

import type { TypedArray } from "./elements";
import type { History } from "./hazards";
import { webcl } from "./host";
import type { Block } from "./pool";
import type { Session } from "./session";

/** A script can make any number, by writing its constants into an expression. */
const MAX_KEPT = 256;

export const ENABLE_DOUBLES = `#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
`;

/** A number is for a `ulong`. */
export type Argument = number | TypedArray | { block: Block; writes: boolean };

export const input = ({ block }: { block: Block }): Argument => ({ block, writes: false });
export const output = ({ block }: { block: Block }): Argument => ({ block, writes: true });

/** One of the library's kernels. */
export interface Recipe {
  /** Names all that the source depends on, since writing that takes longer than a launch. */
  key: string;
  groupSize: number;
  source(): string;
}

const ulong = new BigUint64Array(1);

/** A line of OpenCL C for each of `count` lanes of a vector, given the lane's name and number. */
export function forLanes(count: number, line: (lane: string, index: number) => string): string {
  return Array.from({ length: count }, (_, at) => line(`s${at.toString(16)}`, at)).join("\n");
}

/** What precedes the name of a kernel that runs in groups of this size. */
export function kernelOf(groupSize: number): string {
  return `kernel __attribute__((reqd_work_group_size(${groupSize}, 1, 1))) void`;
}

/** A script's expression. It may end in a comment, and errors give their place within it. */
export function embedded(name: string, expression: string): string {
  return `\n#line 1 "${name}"\n${expression}\n`;
}

export class Programs {
  /** By key, the least recently used first. */
  readonly #kernels = new Map<string, WebCLKernel>();
  #placeholder: WebCLBuffer | undefined;

  constructor(readonly session: Session) {}

  build(source: string, options?: string): WebCLKernel[] {
    const program = this.session.context.createProgram(source);
    program.build(null, options);
    return program.createKernelsInProgram();
  }

  /** Runs as many whole groups as `items` takes. */
  launch(recipe: Recipe, items: number, values: readonly Argument[]): void {
    const { context, queue } = this.session;
    const kernel = this.#kernelOf(recipe);
    if (items === 0) return;
    const uses = { reads: [] as History[], writes: [] as History[] };
    const buffers: number[] = [];
    values.forEach((value, index) => {
      if (typeof value === "number") {
        ulong[0] = BigInt(value);
        kernel.setArg(index, ulong);
      } else if ("block" in value) {
        kernel.setArg(index, value.block.buffer);
        (value.writes ? uses.writes : uses.reads).push(value.block.history);
        buffers.push(index);
      } else {
        kernel.setArg(index, value);
      }
    });
    const { groupSize } = recipe;
    const global = [Math.ceil(items / groupSize) * groupSize];
    this.session.enqueue(uses, (after, event) =>
      queue.enqueueNDRangeKernel(kernel, 1, null, global, [groupSize], after, event),
    );
    // A kernel keeps its arguments from the garbage collector.
    this.#placeholder ??= context.createBuffer(webcl.MEM_READ_WRITE, 1, new Uint8Array(1));
    for (const index of buffers) kernel.setArg(index, this.#placeholder);
  }

  #kernelOf({ key, source }: Recipe): WebCLKernel {
    const kernel =
      this.#kernels.get(key) ?? (this.build(ENABLE_DOUBLES + source())[0] as WebCLKernel);
    this.#kernels.delete(key);
    this.#kernels.set(key, kernel);
    if (this.#kernels.size > MAX_KEPT) this.#dropOldest();
    return kernel;
  }

  #dropOldest(): void {
    const [key, kernel] = this.#kernels.entries().next().value as [string, WebCLKernel];
    this.#kernels.delete(key);
    kernel.getInfo(webcl.KERNEL_PROGRAM).release();
    kernel.release();
  }
}
