// webcl-host: --strict
// Contexts of two devices, and devices that do not belong.

import { test, assert } from "webcl/test";
import { assertRefused } from "./support/checks.mjs";
import { Bench, device, lazy, requireSecondDevice, secondDevice } from "./support/fixtures.mjs";

const SOURCE = "kernel void twice(global int* value, TYPE unused) { *value *= 2; }";
const OPTIONS = "-D TYPE=int";
const both = lazy(() => new Bench(webcl.createContext([device, secondDevice])));

function twoDeviceTest(name, body) {
  test(name, ({ skip }) => {
    requireSecondDevice(skip);
    body();
  });
}

twoDeviceTest("a context and its programs list both devices", () => {
  const { context } = both();
  assert.deepEqual(context.getInfo(WebCL.CONTEXT_DEVICES), [device, secondDevice]);
  assert.equal(context.createProgram(SOURCE).getInfo(WebCL.PROGRAM_NUM_DEVICES), 2);
  assert.equal(context.createCommandQueue(secondDevice).getInfo(WebCL.QUEUE_DEVICE), secondDevice);
});

twoDeviceTest("two devices take turns on one buffer", () => {
  const bench = both();
  const queues = [bench.queue, bench.context.createCommandQueue(secondDevice)];
  const kernel = bench.program(SOURCE, OPTIONS).createKernel("twice");
  const value = bench.buffer(Int32Array.of(1));
  kernel.setArg(0, value);
  kernel.setArg(1, new Int32Array(1));
  let last = bench.userEvent(WebCL.COMPLETE);
  for (let turn = 0; turn < 10; turn++) {
    queues[turn % 2].enqueueNDRangeKernel(
      kernel,
      1,
      null,
      [1],
      [1],
      [last],
      (last = new WebCLEvent()),
    );
  }
  webcl.waitForEvents([last]);
  assert.equal(bench.read(value, Int32Array)[0], 1024);
  assertRefused(
    () => kernel.getWorkGroupInfo(null, WebCL.KERNEL_WORK_GROUP_SIZE),
    "INVALID_DEVICE",
  );
});

twoDeviceTest("a kernel runs only where it was built", () => {
  const bench = both();
  const program = bench.context.createProgram(SOURCE);
  program.build([secondDevice], OPTIONS);
  const statuses = [device, secondDevice].map((each) =>
    program.getBuildInfo(each, WebCL.PROGRAM_BUILD_STATUS),
  );
  assert.deepEqual(statuses, [WebCL.BUILD_NONE, WebCL.BUILD_SUCCESS]);
  assertRefused(
    () => bench.launch(program.createKernel("twice"), [bench.buffer(4), new Int32Array(1)]),
    "INVALID_PROGRAM_EXECUTABLE",
  );
});

twoDeviceTest("a kernel must have the same arguments on both devices", () => {
  const program = both().context.createProgram(SOURCE);
  program.build([device], OPTIONS);
  program.build([secondDevice], "-D TYPE=float4");
  assertRefused(() => program.createKernel("twice"), "INVALID_KERNEL_DEFINITION");
});

twoDeviceTest("a device outside the context is INVALID_DEVICE", () => {
  const bench = new Bench();
  const program = bench.program(SOURCE, OPTIONS);
  for (const call of [
    () => bench.context.createCommandQueue(secondDevice),
    () => program.build([secondDevice], OPTIONS),
    () => program.getBuildInfo(secondDevice, WebCL.PROGRAM_BUILD_STATUS),
    () =>
      program.createKernel("twice").getWorkGroupInfo(secondDevice, WebCL.KERNEL_WORK_GROUP_SIZE),
  ])
    assertRefused(call, "INVALID_DEVICE", call);
});
