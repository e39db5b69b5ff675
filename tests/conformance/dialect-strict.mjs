// webcl-host: --strict
// None of the old spellings and habits is there under --strict.

import { test, assert } from "webcl/test";
import { assertRefused, refusals } from "./support/checks.mjs";
import { SOURCE } from "./support/dialects.mjs";
import { Bench, device, platform } from "./support/fixtures.mjs";

const bench = new Bench();
const { context, queue } = bench;
const buffer = bench.buffer(8);
const program = bench.program(SOURCE);
const kernel = program.createKernel("scale");

test("the names are absent", () => {
  for (const [holder, names] of [
    [window, "WebCLComputeContext WebCLKernelArgumentTypes webCL WebGLFloatArray"],
    [webcl, "type size getExtension getError createSharedContext WebCLEvent KERNEL_ARG_INT"],
    [device, "getExtension"],
    [queue, "enqueueMapBuffer enqueueTask releaseCL"],
    [kernel, "setKernelArgGlobal"],
    [new WebCLEvent(), "status"],
    [new Float32Array(1), "get"],
  ]) {
    for (const name of names.split(" ")) assert(!(name in holder), name);
  }
});

refusals("an old form", {
  TypeError: {
    "new WebCL()": () => new WebCL(),
    "a list of devices for a queue": () => context.createCommandQueue([device]),
    "an ArrayBuffer": () => queue.enqueueReadBuffer(buffer, true, 0, 8, new ArrayBuffer(8)),
    "an undefined device": () => program.getBuildInfo(undefined, WebCL.PROGRAM_BUILD_LOG),
    "a typed array without new": () => Float32Array(1),
    "a launch with no dimensions": () => queue.enqueueNDRangeKernel(kernel, null, [1], null),
  },
  INVALID_DEVICE_TYPE: { "a dictionary": () => webcl.createContext({ platform }) },
  INVALID_DEVICE: { "a list with a missing device": () => webcl.createContext([undefined]) },
});

test("a callback gets no data", async () => {
  assert.equal(await new Promise((done) => queue.finish(done, "data")), undefined);
});

test("set(index, value) sets nothing", () => {
  const array = new Uint8Array(4);
  array.set(1, 2);
  assert.deepEqual(array, new Uint8Array(4));
});

test("the work-group limit is the one that a launch must keep", () => {
  const size = device.getInfo(WebCL.DEVICE_MAX_WORK_GROUP_SIZE);
  const sizes = [size, 2];
  assertRefused(
    () => queue.enqueueNDRangeKernel(kernel, 2, null, sizes, sizes),
    "INVALID_WORK_GROUP_SIZE",
  );
});

test("no format is widened", (run) => {
  if (!platform.getInfo(WebCL.PLATFORM_NAME).includes("Portable")) run.skip("not PoCL");
  const descriptor = {
    channelOrder: WebCL.LUMINANCE,
    channelType: WebCL.FLOAT,
    width: 1,
    height: 1,
  };
  assertRefused(() => bench.image(descriptor), "IMAGE_FORMAT_NOT_SUPPORTED");
});
