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

export type Argument = TypedArray | { block: Block; writes: boolean };

export const input = ({ block }: { block: Block }): Argument => ({ block, writes: false });
export const output = ({ block }: { block: Block }): Argument => ({ block, writes: true });
export const ulong = (value: number): Argument => new BigUint64Array([BigInt(value)]) as TypedArray;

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
  /** By source, the least recently used first. */
  readonly #kernels = new Map<string, WebCLKernel>();
  #placeholder: WebCLBuffer | undefined;

  constructor(readonly session: Session) {}

  build(source: string, options?: string): WebCLKernel[] {
    const program = this.session.context.createProgram(source);
    program.build(null, options);
    return program.createKernelsInProgram();
  }

  /** Runs the one kernel of `source`, in as many whole groups as `items` takes. */
  launch(source: string, items: number, groupSize: number, values: readonly Argument[]): void {
    const { context, queue } = this.session;
    const kernel = this.#kernelOf(source);
    if (items === 0) return;
    const uses = { reads: [] as History[], writes: [] as History[] };
    values.forEach((value, index) => {
      if (!("block" in value)) return kernel.setArg(index, value);
      kernel.setArg(index, value.block.buffer);
      (value.writes ? uses.writes : uses.reads).push(value.block.history);
    });
    const global = [Math.ceil(items / groupSize) * groupSize];
    this.session.enqueue(uses, (after, event) =>
      queue.enqueueNDRangeKernel(kernel, 1, null, global, [groupSize], after, event),
    );
    // A kernel keeps its arguments from the garbage collector.
    const placeholder = (this.#placeholder ??= context.createBuffer(webcl.MEM_READ_WRITE, 1));
    values.forEach((value, index) => "block" in value && kernel.setArg(index, placeholder));
  }

  #kernelOf(source: string): WebCLKernel {
    const kernel =
      this.#kernels.get(source) ?? (this.build(ENABLE_DOUBLES + source)[0] as WebCLKernel);
    this.#kernels.delete(source);
    this.#kernels.set(source, kernel);
    for (const [oldSource, oldest] of this.#kernels) {
      if (this.#kernels.size <= MAX_KEPT) break;
      this.#kernels.delete(oldSource);
      oldest.getInfo(webcl.KERNEL_PROGRAM).release();
      oldest.release();
    }
    return kernel;
  }
}
