// What old pages do that would break on a strict implementation, or in today's JavaScript.

import { assert } from "webcl/test";
import { lenientTest as test } from "./support/checks.mjs";
import { SOURCE } from "./support/dialects.mjs";
import { Bench, TYPED_ARRAYS, device, pattern, platform, statusOf } from "./support/fixtures.mjs";
import { prototypeBench, rgba } from "./support/prototype.mjs";

const SLOW = `kernel void slow(global uint* out) {
  uint x = 1;
  for (int i = 0; i < 3000000; ++i) x = x * 1664525 + 1013904223;
  *out = x;
}`;

test("before WebCL 1.0, a non-blocking read has ended when it returns", () => {
  let expected = 1;
  for (let step = 0; step < 3000000; step++)
    expected = (Math.imul(expected, 1664525) + 1013904223) >>> 0;
  for (const context of [prototypeBench().context, webcl.createContext({ devices: [device] })]) {
    const bench = new Bench(context);
    const { queue } = bench;
    const kernel = bench.program(SLOW).createKernel("slow");
    const image = context.createImage2D(0, rgba(), 1, 1, 0);
    const reads = [
      (out, to) => queue.enqueueReadBuffer(out, false, 0, 4, to, []),
      (out, to) => queue.enqueueReadBufferRect(out, false, [0, 0], [0, 0], [4, 1], 0, 0, 0, 0, to),
      (out, to) => {
        queue.enqueueCopyBufferToImage(out, image, 0, [0, 0, 0], [1, 1, 1]);
        queue.enqueueReadImage(image, false, [0, 0, 0], [1, 1, 1], 0, 0, to, []);
      },
    ];
    for (const read of reads) {
      const [out, result] = [bench.buffer(4), new Uint32Array(1)];
      bench.launch(kernel, [out]);
      read(out, result);
      assert.equal(result[0], expected);
    }
  }
});

test("unless it is behind a user event that is not set", () => {
  const bench = new Bench(prototypeBench().context);
  const [buffer, gate, result] = [bench.buffer(pattern(4)), bench.userEvent(), new Uint8Array(4)];
  const event = bench.queue.enqueueReadBuffer(buffer, false, 0, 4, result, [gate]);
  const behind = bench.queue.enqueueReadBuffer(buffer, false, 0, 4, new Uint8Array(4), []);
  assert.deepEqual([event, behind].map(statusOf), [WebCL.QUEUED, WebCL.QUEUED]);
  gate.setStatus(WebCL.COMPLETE);
  bench.queue.finish();
  assert.deepEqual(result, pattern(4));
});

test("no query gives a work-group limit above 256", () => {
  const kernel = new Bench().program(SOURCE).createKernel("scale");
  for (const limit of [
    device.getInfo(WebCL.DEVICE_MAX_WORK_GROUP_SIZE),
    device.getDeviceInfo(WebCL.CL_DEVICE_MAX_WORK_GROUP_SIZE),
    ...device.getInfo(WebCL.DEVICE_MAX_WORK_ITEM_SIZES),
    kernel.getWorkGroupInfo(device, WebCL.KERNEL_WORK_GROUP_SIZE),
  ]) {
    assert(limit >= 1 && limit <= 256, `${limit}`);
  }
});

test("an undefined device is the default one", () => {
  const properties = [WebCL.CL_CONTEXT_PLATFORM, platform];
  for (const form of [
    [properties, [undefined]],
    [properties, [device, undefined]],
    [[undefined]],
    [{ devices: [undefined] }],
  ]) {
    const context = WebCL.createContext(...form);
    assert.deepEqual(context.getInfo(WebCL.CONTEXT_DEVICES), [device]);
    assert.equal(context.createCommandQueue(undefined, 0).getInfo(WebCL.QUEUE_DEVICE), device);
    for (const build of ["build", "buildProgram"]) {
      const program = context.createProgram(SOURCE);
      program[build]([undefined], "");
      for (const query of ["getBuildInfo", "getProgramBuildInfo"]) {
        assert.equal(program[query](undefined, WebCL.PROGRAM_BUILD_STATUS), WebCL.BUILD_SUCCESS);
      }
    }
  }
});

test("undefined flags are the default, and arguments are coerced", () => {
  const context = WebCL.createContextFromType([], WebCL.CL_MISSPELT);
  const bench = new Bench(context);
  assert(context.createImage2D(undefined, rgba(), 1, 1, 0) instanceof WebCLImage);
  const data = context.createBuffer(undefined, "8");
  assert(data.createSubBuffer(undefined, { origin: 0, size: 4 }) instanceof WebCLBuffer);
  const kernel = bench.program(SOURCE).createKernel("scale");
  kernel.setKernelArg("0", bench.buffer(Float32Array.of(3, 5)));
  kernel.setKernelArg("1", data);
  kernel.setArg("2", Float64Array.of(1.5));
  kernel.setArg(3, true);
  bench.queue.enqueueNDRangeKernel(kernel, 1, 0, ["2"], [], []);
  assert.deepEqual([...bench.read(data, Float32Array)], [4.5, 0]);
});

test("a typed array needs no `new`, and its class is otherwise as it was", () => {
  for (const Type of TYPED_ARRAYS.filter(({ name }) => !name.startsWith("Big"))) {
    const array = Type([1, 2, 3]);
    assert.deepEqual(array, new Type([1, 2, 3]));
    assert(array instanceof Type && array.constructor === Type && window[Type.name] === Type);
    assert.deepEqual(Type(array.buffer, Type.BYTES_PER_ELEMENT, 1), Type.of(2));
    assert.deepEqual(Type.from([2, 3]), array.subarray(1));
    assert.deepEqual([Type().length, Type(4).length, Type.length], [0, 4, 3]);
    class Derived extends Type {}
    assert(new Derived(2).slice() instanceof Derived && new Derived(2) instanceof Type);
  }
  assert.equal(window.WebGLFloatArray, Float32Array);
  assert.equal(window.WebGLUnsignedShortArray, Uint16Array);
});

test("a typed array has get(index) and set(index, value)", () => {
  const array = new Float32Array(4);
  array.set(2, 0.5);
  array.set([7]);
  array.set(Int8Array.of(-1), 3);
  assert.deepEqual(
    [0, 1, 2, 3].map((index) => array.get(index)),
    [7, 0, 0.5, -1],
  );
  assert.throws(() => array.set([1, 2], 3), RangeError);
  for (const key in array) assert(/^\d$/.test(key), key);
});
