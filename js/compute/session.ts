// What lies behind the object that `open` returns: a context, its queues, and what they owe.

import { isOfType } from "./devices";
import { noteCommand, statusOf, type Uses, waitListFor } from "./hazards";
import { model, primitives, webcl } from "./host";
import { Pool } from "./pool";
import { Programs } from "./programs";

export type Command = (after: WebCLEvent[], event: WebCLEvent) => void;

const LARGEST_GROUP = 256;

export class Session {
  readonly context: WebCLContext;
  readonly queue: WebCLCommandQueue;
  readonly pool: Pool;
  readonly programs: Programs;
  /** A CPU wants few work-items, each with a long run of elements. */
  readonly isCpu: boolean;
  readonly hasDoubles: boolean;
  readonly computeUnits: number;
  /** For the library's own kernels. A power of two. */
  readonly groupSize: number;
  readonly largestBuffer: number;
  #blasQueue: WebCLCommandQueue | undefined;
  #transferQueue: WebCLCommandQueue | undefined;
  #tasks = 0;
  #released = false;

  constructor(readonly device: WebCLDevice) {
    this.hasDoubles = device.enableExtension("KHR_fp64");
    device.enableExtension("KHR_fp16");
    this.isCpu = isOfType(device, webcl.DEVICE_TYPE_CPU);
    this.computeUnits = device.getInfo(webcl.DEVICE_MAX_COMPUTE_UNITS);
    this.largestBuffer = device.getInfo(webcl.DEVICE_MAX_MEM_ALLOC_SIZE);
    const group = Math.min(
      LARGEST_GROUP,
      device.getInfo(webcl.DEVICE_MAX_WORK_GROUP_SIZE),
      device.getInfo(webcl.DEVICE_MAX_WORK_ITEM_SIZES)[0],
    );
    this.groupSize = 2 ** Math.floor(Math.log2(group));

    this.context = webcl.createContext(device);
    const properties = device.getInfo(webcl.DEVICE_QUEUE_PROPERTIES);
    this.queue = this.context.createCommandQueue(
      device,
      properties & webcl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
    );
    this.pool = new Pool(this.context, device.getInfo(webcl.DEVICE_GLOBAL_MEM_SIZE) / 8);
    this.programs = new Programs(this);
  }

  /** CLBlast takes no wait lists, so it has an in-order queue to itself. */
  get blasQueue(): WebCLCommandQueue {
    return (this.#blasQueue ??= this.context.createCommandQueue(this.device));
  }

  /** For transfers that must not stand behind kernels: NVIDIA runs any one queue in order. */
  get transferQueue(): WebCLCommandQueue {
    return (this.#transferQueue ??= this.context.createCommandQueue(
      this.device,
      this.queue.getInfo(webcl.QUEUE_PROPERTIES),
    ));
  }

  /** How many waits and other tasks are under way. */
  get tasks(): number {
    return this.#tasks;
  }

  requireOpen(caller: string): void {
    if (this.#released) throw new Error(`${caller}: what open() returned has been released`);
  }

  /** Starts a command after those whose use of memory conflicts with its own. */
  enqueue(uses: Uses, command: Command, queue = this.queue): WebCLEvent {
    const event = new model.WebCLEvent();
    command(waitListFor(uses), event);
    noteCommand(uses, event);
    queue.flush();
    return event;
  }

  /** Puts off a release until the task has ended. */
  async whileOpen(task: () => Promise<void>): Promise<void> {
    this.#tasks++;
    try {
      await task();
    } finally {
      if (--this.#tasks === 0 && this.#released) this.#dispose();
    }
  }

  wait(caller: string, event: WebCLEvent): Promise<void> {
    return this.whileOpen(async () => {
      await new Promise((resolve) => event.setCallback(webcl.COMPLETE, resolve));
      const status = statusOf(event);
      if (status === webcl.COMPLETE) return;
      throw new Error(
        status === webcl.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
          ? `${caller}: an earlier command that this one depends on has failed`
          : `${caller}: a command failed on the device, with the status ${status}`,
      );
    });
  }

  async finish(): Promise<void> {
    const queues = [this.queue, this.#blasQueue, this.#transferQueue].flatMap((one) => one ?? []);
    await Promise.all(
      queues.map((queue) => {
        const marker = new model.WebCLEvent();
        queue.enqueueMarker(marker);
        return this.wait("finish", marker);
      }),
    );
  }

  release(): void {
    if (this.#released) return;
    this.#released = true;
    // Releasing an event drops its callback, and a promise would never settle.
    if (this.#tasks === 0) this.#dispose();
  }

  #dispose(): void {
    this.context.releaseAll();
    if (this.#blasQueue) primitives.forgetBlasKernels();
  }
}
