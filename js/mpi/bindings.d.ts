/** Undefined for success, or else the problem. These promises never reject. */
type MpiAnswer<Value = undefined> = Promise<Value | string>;

interface Bindings {
  /** bindings/web/mpi.cpp implements it, and leaves the checks of ranks, tags and types to us. */
  mpi: {
    readonly rank: number;
    readonly size: number;
    /** Scripts have the tags below it. */
    readonly gatherTag: number;
    readonly operators: readonly string[];
    send(values: ArrayBufferView, to: number, tag: number, struct?: string): MpiAnswer;
    receive(values: ArrayBufferView, from: number, tag: number, struct?: string): MpiAnswer;
    barrier(): MpiAnswer;
    broadcast(values: ArrayBufferView, root: number, struct?: string): MpiAnswer;
    allReduce(values: ArrayBufferView, operator: number): MpiAnswer;
    /** The root learns how many bytes each rank has. */
    prepareGather(
      values: ArrayBufferView,
      root: number,
      struct?: string,
    ): MpiAnswer<number[] | undefined>;
  };
}
