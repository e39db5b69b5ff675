// What webcl/gpu needs of the library beyond its public face: calls that block, as gpu.js's do.

import { DeviceArray } from "./array";
import { elementOfClass } from "./elements";
import type { Session } from "./session";
import { numbersOf, Storage, storages } from "./storage";

/** By the object that `open` returned. */
export const sessions = new WeakMap<object, Session>();

const sessionOf = (compute: object): Session => sessions.get(compute) as Session;

export const internal = {
  isCompute: (value: unknown): boolean => sessions.has(value as object),
  isArray: (value: unknown): value is DeviceArray => storages.has(value as object),
  owns: (compute: object, array: DeviceArray): boolean =>
    storages.get(array)?.session === sessionOf(compute),

  /** An array that may hold anything, until a command writes it. */
  allocate(caller: string, compute: object, Type: unknown, length: number): DeviceArray {
    const element = elementOfClass(caller, Type);
    return new DeviceArray(new Storage(caller, sessionOf(compute), element, length));
  },

  /** Copies the whole array to or from `host`, and returns when that is done. */
  transfer(
    compute: object,
    direction: "read" | "write",
    array: object,
    host: ArrayBufferView,
  ): void {
    const session = sessionOf(compute);
    const { buffer, history } = numbersOf(`${direction}: the array`, session, array).block;
    if (host.byteLength === 0) return;
    const { queue } = session;
    if (direction === "read") {
      session.enqueue({ reads: [history] }, (after, event) =>
        queue.enqueueReadBuffer(buffer, true, 0, host.byteLength, host, after, event),
      );
    } else {
      session.enqueue({ writes: [history] }, (after, event) =>
        queue.enqueueWriteBuffer(buffer, true, 0, host.byteLength, host, after, event),
      );
    }
  },
};
