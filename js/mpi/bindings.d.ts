/** Names an operation of webcl/mpi, which will end with a `Value` or with the text of a problem. */
type Ticket<Value = undefined> = number & { readonly answer?: Value };

interface Bindings {
  /** bindings/web/mpi.cpp implements it, and leaves the checks of ranks and tags to us. */
  mpi: {
    readonly rank: number;
    readonly size: number;
    /** Scripts have the tags below it. */
    readonly gatherTag: number;
    readonly operators: readonly string[];
    setListener(listener: (ticket: Ticket<unknown>, answer: unknown) => void): void;
    send(values: ArrayBufferView, to: number, tag: number, struct?: string): Ticket;
    receive(values: ArrayBufferView, from: number, tag: number, struct?: string): Ticket;
    barrier(): Ticket;
    broadcast(values: ArrayBufferView, root: number, struct?: string): Ticket;
    allReduce(values: ArrayBufferView, operator: number): Ticket;
    /** The root learns how many bytes each rank has. */
    prepareGather(
      values: ArrayBufferView,
      root: number,
      struct?: string,
    ): Ticket<number[] | undefined>;
  };
}
