// Both type-checked and run, under --strict: what the compiler refuses, the host refuses too.

import webcl, { WebCLEvent, WebCLException } from "webcl";
import { args, readFile, writeFile } from "webcl/system";
import { assert, test } from "webcl/test";

const context = webcl.createContext();
const queue = context.createCommandQueue();
const data = new Float32Array([1, 2, 3]);
const buffer = context.createBuffer(webcl.MEM_READ_WRITE, data.byteLength, data);
const image = context.createImage(webcl.MEM_READ_ONLY, { width: 2, height: 2 });
const program = context.createProgram(
  "kernel void scale(global float* x, float by) { x[get_global_id(0)] *= by; }",
);
program.build();
const kernel = program.createKernel("scale");

test("a launch, with a callback", async () => {
  kernel.setArg(0, buffer);
  kernel.setArg(1, new Float32Array([2]));
  queue.enqueueNDRangeKernel(kernel, 1, null, [data.length]);
  const read = new WebCLEvent();
  queue.enqueueReadBuffer(buffer, false, 0, data.byteLength, data, null, read);
  /** @type {WebCLEvent} */
  const done = await new Promise((resolve) => read.setCallback(webcl.COMPLETE, resolve));
  assert.equal(done.getInfo(webcl.EVENT_CONTEXT).getInfo(webcl.CONTEXT_DEVICES).length, 1);
  assert.deepEqual([...data], [2, 4, 6]);
});

test("instanceof narrows", () => {
  const error = assert.throws(() => context.createProgram(""), WebCLException);
  assert(error instanceof WebCLException && error.name === "INVALID_VALUE");
  /** @type {WebCLMemoryObject[]} */
  const memory = [image, buffer];
  assert(memory.some((one) => one instanceof WebCLImage && one.getInfo().width === 2));
  assert(webcl instanceof WebCL);
});

test("files", () => {
  const self = args[0] ?? "";
  assert(readFile(self, "utf-8").startsWith("//"));
  assert.equal(readFile(self, { length: 2 }).byteLength, 2);
  // @ts-expect-error: a misspelt option
  assert.throws(() => writeFile("-", "", { apend: true }), TypeError);
});

test("mistakes", () => {
  // @ts-expect-error: a plain number
  assert.throws(() => kernel.setArg(1, 2), "INVALID_ARG_VALUE");
  // @ts-expect-error: a query of another object
  assert.throws(() => queue.getInfo(webcl.DEVICE_NAME), "INVALID_VALUE");
  // @ts-expect-error: an image for a buffer
  assert.throws(() => queue.enqueueReadBuffer(image, true, 0, 4, data), "INVALID_MEM_OBJECT");
  // @ts-expect-error: a buffer for an image
  assert.throws(() => queue.enqueueReadImage(buffer, true, [0, 0], [1, 1], 0, data));
  // @ts-expect-error: an array for a typed array
  assert.throws(() => queue.enqueueWriteBuffer(buffer, true, 0, 4, [1]), TypeError);
  // @ts-expect-error: an enqueue returns nothing
  assert.throws(() => queue.enqueueMarker(new WebCLEvent()).release(), TypeError);
  // @ts-expect-error: only an event can be constructed
  assert.throws(() => new WebCLContext(), TypeError);
  // @ts-expect-error: a name of 2011
  assert.throws(() => WebCL.getPlatformIDs(), TypeError);
});
