// A valid call of every command that takes a wait list, with its arguments by name, so that a test
// can spoil one argument at a time.

import { Bench, lazy } from "./fixtures.mjs";

export const BUFFER_SIZE = 256;
export const IMAGE_SIDE = 8;

const buffer = (bench) => bench.buffer(BUFFER_SIZE);
const image = (bench) => bench.image({ width: IMAGE_SIDE, height: IMAGE_SIDE });
const host = () => new Uint32Array(BUFFER_SIZE / 4);

const linearTransfer = (bench) => ({
  buffer: buffer(bench),
  blocking: false,
  offset: 0,
  size: 16,
  host: host(),
});
const rectTransfer = (bench) => ({
  buffer: buffer(bench),
  blocking: false,
  bufferOrigin: [0, 0, 0],
  hostOrigin: [0, 0, 0],
  region: [8, 2, 2],
  bufferRowPitch: 0,
  bufferSlicePitch: 0,
  hostRowPitch: 0,
  hostSlicePitch: 0,
  host: host(),
});
const imageTransfer = (bench) => ({
  image: image(bench),
  blocking: false,
  origin: [0, 0],
  region: [2, 2],
  hostRowPitch: 0,
  host: host(),
});

/** By method name without "enqueue": the COMMAND_ constant, and the arguments in order. */
export const COMMANDS = {
  ReadBuffer: ["READ_BUFFER", linearTransfer],
  WriteBuffer: ["WRITE_BUFFER", linearTransfer],
  ReadBufferRect: ["READ_BUFFER_RECT", rectTransfer],
  WriteBufferRect: ["WRITE_BUFFER_RECT", rectTransfer],
  ReadImage: ["READ_IMAGE", imageTransfer],
  WriteImage: ["WRITE_IMAGE", imageTransfer],
  CopyBuffer: [
    "COPY_BUFFER",
    (bench) => ({
      srcBuffer: buffer(bench),
      dstBuffer: buffer(bench),
      srcOffset: 0,
      dstOffset: 0,
      size: 16,
    }),
  ],
  CopyBufferRect: [
    "COPY_BUFFER_RECT",
    (bench) => ({
      srcBuffer: buffer(bench),
      dstBuffer: buffer(bench),
      srcOrigin: [0, 0, 0],
      dstOrigin: [0, 0, 0],
      region: [8, 2, 2],
      srcRowPitch: 0,
      srcSlicePitch: 0,
      dstRowPitch: 0,
      dstSlicePitch: 0,
    }),
  ],
  CopyImage: [
    "COPY_IMAGE",
    (bench) => ({
      srcImage: image(bench),
      dstImage: image(bench),
      srcOrigin: [0, 0],
      dstOrigin: [0, 0],
      region: [2, 2],
    }),
  ],
  CopyImageToBuffer: [
    "COPY_IMAGE_TO_BUFFER",
    (bench) => ({
      srcImage: image(bench),
      dstBuffer: buffer(bench),
      srcOrigin: [0, 0],
      region: [2, 2],
      dstOffset: 0,
    }),
  ],
  CopyBufferToImage: [
    "COPY_BUFFER_TO_IMAGE",
    (bench) => ({
      srcBuffer: buffer(bench),
      dstImage: image(bench),
      srcOffset: 0,
      dstOrigin: [0, 0],
      region: [2, 2],
    }),
  ],
  NDRangeKernel: [
    "NDRANGE_KERNEL",
    (bench) => ({
      kernel: bench.idleKernel(),
      dimensions: 1,
      globalOffset: null,
      global: [1],
      local: [1],
    }),
  ],
};

export const IDLE_SOURCE = "kernel void idle(int unused) {}";

export class CommandBench extends Bench {
  #program = lazy(() => this.program(IDLE_SOURCE));

  idleKernel() {
    const kernel = this.#program().createKernel("idle");
    kernel.setArg(0, new Int32Array(1));
    return kernel;
  }

  argumentsOf(command) {
    return { ...COMMANDS[command][1](this), waitList: null, event: null };
  }

  enqueue(command, changes = {}, queue = this.queue) {
    const values = Object.values({ ...this.argumentsOf(command), ...changes });
    return queue[`enqueue${command}`](...values);
  }
}
