// Samsung's three generations: one flat object, methods on the objects, and `new WebCL()`.

import { assert } from "webcl/test";
import { assertRefused, lenientTest as test } from "./support/checks.mjs";
import { BYTES, COUNT, SOURCE, input, scaled } from "./support/dialects.mjs";
import { lazy } from "./support/fixtures.mjs";

const flat = lazy(() => {
  const cl = new window.WebCLComputeContext();
  const [device] = cl.getDeviceIDs(cl.getPlatformIDs()[0], cl.DEVICE_TYPE_ALL);
  const context = cl.createContext(null, device, null, null);
  const queue = cl.createCommandQueue(context, device, null);
  const program = cl.createProgramWithSource(context, SOURCE);
  assert.equal(cl.buildProgram(program, null, null, null), cl.SUCCESS);
  const buffer = () => cl.createBuffer(context, cl.MEM_READ_WRITE, BYTES, null);
  return { cl, device, context, queue, program, buffer };
});

test("the flat calls run a kernel, and finish hands the data to its callback", async () => {
  const { cl, queue, program, buffer } = flat();
  const [source, target] = [buffer(), buffer()];
  const kernel = cl.createKernel(program, "scale");
  const statuses = [
    cl.setKernelArgGlobal(kernel, 0, source),
    cl.setKernelArg(kernel, 1, target),
    cl.setKernelArg(kernel, 2, 3, cl.KERNEL_ARG_INT),
    cl.setKernelArg(kernel, 3, COUNT),
  ];
  assert.deepEqual(statuses, [0, 0, 0, 0]);
  cl.enqueueWriteBuffer(queue, source, true, 0, BYTES, input(), null);
  const sizes = new Int32Array([COUNT]);
  assert(cl.enqueueNDRangeKernel(queue, kernel, 1, 0, sizes, sizes, null) instanceof WebCLEvent);
  const given = await new Promise((done) => cl.finish(queue, (...values) => done(values), cl));
  assert(given.length === 1 && given[0] === cl);
  const result = new Float32Array(COUNT);
  cl.enqueueReadBuffer(queue, target, true, 0, BYTES, result, null);
  assert.equal(cl.getError(), cl.SUCCESS);
  assert.deepEqual(result, scaled(3));
});

test("local memory, sizes as bare numbers, and a finish with no callback", () => {
  const { cl, device, queue, program, buffer } = flat();
  const [data, values] = [buffer(), input()];
  const kernel = cl.createKernel(program, "reverse");
  assert(cl.getKernelWorkGroupInfo(kernel, device, cl.KERNEL_WORK_GROUP_SIZE) >= COUNT);
  cl.setKernelArgGlobal(kernel, 0, data);
  cl.setKernelArgLocal(kernel, 1, BYTES);
  cl.enqueueWriteBuffer(queue, data, false, 0, BYTES, values, null);
  cl.enqueueNDRangeKernel(queue, kernel, 1, 0, COUNT, COUNT, null);
  assert.equal(cl.finish(queue, null, null), cl.SUCCESS);
  cl.enqueueReadBuffer(queue, data, true, 0, BYTES, values, null);
  assert.deepEqual(values, input().reverse());
});

test("a flat call that fails gives null or a status, and getError tells of the last call", () => {
  const { cl, device, context, queue, program, buffer } = flat();
  const kernel = cl.createKernel(program, "scale");
  const broken = cl.createProgramWithSource(context, "kernel void k() { missing(); }");
  const nulls = {
    INVALID_BUFFER_SIZE: () => cl.createBuffer(context, cl.MEM_READ_WRITE, 0, null),
    INVALID_KERNEL_NAME: () => cl.createKernel(program, "absent"),
    INVALID_CONTEXT: () => cl.createCommandQueue(null, device, null),
    INVALID_PLATFORM: () => cl.getDeviceIDs(undefined, cl.DEVICE_TYPE_ALL),
    INVALID_KERNEL_ARGS: () => cl.enqueueNDRangeKernel(queue, kernel, 1, 0, [1], null, null),
    INVALID_VALUE: () => cl.enqueueReadBuffer(queue, buffer(), true, 0, 4, "no array", null),
  };
  const statuses = {
    BUILD_PROGRAM_FAILURE: () => cl.buildProgram(broken, null, null, null),
    INVALID_ARG_INDEX: () => cl.setKernelArg(kernel, 9, 1),
    INVALID_KERNEL: () => cl.setKernelArgGlobal(null, 0, buffer()),
    INVALID_MEM_OBJECT: () => cl.releaseMemObject(kernel),
  };
  for (const [name, action] of Object.entries({ ...nulls, ...statuses })) {
    assert.equal(action(), name in nulls ? null : cl[name], name);
    assert.equal(cl.getError(), cl[name], name);
    assert.equal(new window.WebCLComputeContext().getError(), cl.SUCCESS);
  }
  assert(cl.getProgramBuildInfo(broken, device, cl.PROGRAM_BUILD_LOG).includes("missing"));
  assert.equal(cl.getError(), cl.SUCCESS);
});

test("each release call releases, once for every retain and once more", () => {
  const { cl, device } = flat();
  const context = cl.createContextFromType(null, cl.DEVICE_TYPE_DEFAULT, null, null);
  const program = cl.createProgramWithSource(context, SOURCE);
  cl.buildProgram(program, null, null, null);
  for (const [noun, object, query, name] of [
    ["MemObject", cl.createBuffer(context, 0, 4, null), "getMemObjectInfo", "MEM_SIZE"],
    ["Kernel", cl.createKernel(program, "scale"), "getKernelInfo", "KERNEL_NUM_ARGS"],
    ["Program", program, "getProgramInfo", "PROGRAM_SOURCE"],
    [
      "CommandQueue",
      cl.createCommandQueue(context, [device], 0),
      "getCommandQueueInfo",
      "QUEUE_DEVICE",
    ],
    ["Context", context, "getContextInfo", "CONTEXT_DEVICES"],
  ]) {
    cl[`retain${noun}`](object);
    assert.equal(cl[`release${noun}`](object), cl.SUCCESS);
    assert.notEqual(cl[query](object, cl[name]), null, noun);
    cl[`release${noun}`](object);
    assert.equal(cl[query](object, cl[name]), null, noun);
  }
});

test("a flat build takes options and a callback, with or without devices", async () => {
  const { cl, device, context } = flat();
  for (const devices of [[], [device], [[device]]]) {
    const program = cl.createProgramWithSource(context, "kernel void NAME() {}");
    const data = await new Promise((done) =>
      cl.buildProgram(program, ...devices, "-D NAME=named", done, "mine"),
    );
    assert.equal(data, "mine");
    assert(cl.createKernel(program, "named") instanceof WebCLKernel);
  }
});

const GENERATIONS = {
  "methods on the objects": () => [
    new window.WebCLComputeContext(),
    "createProgramWithSource",
    [1, 0],
  ],
  "new WebCL()": () => [new WebCL(), "createProgram", [0]],
};

for (const [generation, start] of Object.entries(GENERATIONS)) {
  test(`${generation}: a kernel runs, and a failure throws`, async () => {
    const [cl, createProgram, beforeSizes] = start();
    const devices = cl.getPlatformIDs()[0].getDeviceIDs(cl.DEVICE_TYPE_DEFAULT);
    const context = cl.createContext(null, devices[0], null, null);
    const queue = context.createCommandQueue(devices, null);
    const program = context[createProgram](SOURCE);
    program.buildProgram(null, null, null);
    const kernel = program.createKernel("scale");
    const data = context.createBuffer(cl.MEM_READ_WRITE, BYTES, null);
    queue.enqueueWriteBuffer(data, true, 0, BYTES, input(), null);
    kernel.setKernelArgGlobal(0, data);
    kernel.setKernelArgGlobal(1, data);
    kernel.setKernelArg(2, -0.25, cl.KERNEL_ARG_FLOAT);
    kernel.setKernelArg(3, COUNT, cl.KERNEL_ARG_UINT);
    queue.enqueueNDRangeKernel(kernel, ...beforeSizes, new Int32Array([COUNT]), null, null);
    const result = await new Promise((done) => queue.finish(done, new Float32Array(COUNT)));
    queue.enqueueReadBuffer(data, true, 0, BYTES, result, null);
    assert.deepEqual(result, scaled(-0.25));
    assert.equal(cl.getError(), cl.SUCCESS);
    data.releaseCL();
    assertRefused(() => kernel.setKernelArgGlobal(0, data), "INVALID_MEM_OBJECT");
  });
}

test("WebCL is an object, a constructor and a class at once", () => {
  assert(new WebCL() instanceof WebCL && webcl instanceof WebCL);
  assert.equal(new WebCL().getPlatforms()[0], WebCL.getPlatforms()[0]);
  assert.equal(window.webCL, webcl);
});
