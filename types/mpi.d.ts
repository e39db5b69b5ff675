/// <reference path="compute.d.ts" />

/** Messages between the processes that mpirun or srun starts. docs/scaling.md is the guide. */
declare module "webcl/mpi" {
  import type { DeviceArray, NumberArray, Range, Raw } from "webcl/compute";

  /** This process, from 0 to `size - 1`. */
  export const rank: number;
  /** The number of ranks, which is 1 without a launcher. */
  export const size: number;

  /**
   * An array, or a range of one. Leave a typed array alone until the promise settles. A device
   * array is sent as the commands before the call leave it, and what is received into one is seen
   * by the commands after the promise.
   */
  export type Data<Values extends NumberArray | object[] = NumberArray | object[]> =
    | Extract<Values, NumberArray>
    | DeviceArray<Values>
    | (Range & { array: Extract<Values, NumberArray> | DeviceArray<Values> });

  export interface MessageOptions {
    /** From 0, the default, to 32766. Messages with the same ranks and tag keep their order. */
    tag?: number;
  }

  export interface RootOptions {
    /** By default, rank 0. */
    root?: number;
  }

  export type Operator = "sum" | "product" | "min" | "max";

  /** Settles when the data may be changed again, which can be as late as its `receive`. */
  export function send(data: Data, to: number, options?: MessageOptions): Promise<void>;

  /** Fills `into` and gives it back. Rejects if the message has another type or length. */
  export function receive<Into extends Data>(
    into: Into,
    from: number,
    options?: MessageOptions,
  ): Promise<Into>;

  /** A `send` and a `receive` at once, of data that may overlap. A null rank leaves its half out. */
  export function exchange(
    outgoing: Data,
    to: number | null,
    incoming: Data,
    from: number | null,
    options?: MessageOptions,
  ): Promise<void>;

  // Every rank must make the calls below, and in the same order.

  /** Overwrites the data with the root's, and gives it back. */
  export function broadcast<Shared extends Data>(
    data: Shared,
    options?: RootOptions,
  ): Promise<Shared>;

  /** Combines the values of all ranks. The default operator is "sum". */
  export function allReduce(value: number, operator?: Operator): Promise<number>;
  /** As signed 64-bit integers. */
  export function allReduce(value: bigint, operator?: Operator): Promise<bigint>;
  /** Element by element and in place. */
  export function allReduce<Shared extends Data<NumberArray>>(
    data: Shared,
    operator?: Operator,
  ): Promise<Shared>;

  /**
   * Gives the root the data of all ranks end to end, in a new typed array, and the others
   * undefined. The lengths may differ.
   */
  export function gather(value: number, options?: RootOptions): Promise<Float64Array | undefined>;
  export function gather(value: bigint, options?: RootOptions): Promise<BigInt64Array | undefined>;
  export function gather<Values extends NumberArray>(
    data: Values | (Range & { array: Values }),
    options?: RootOptions,
  ): Promise<Values | undefined>;
  export function gather<Values extends NumberArray | object[]>(
    data: DeviceArray<Values> | (Range & { array: DeviceArray<Values> }),
    options?: RootOptions,
  ): Promise<Raw<Values> | undefined>;

  /** Settles when every rank has called it. */
  export function barrier(): Promise<void>;
}
