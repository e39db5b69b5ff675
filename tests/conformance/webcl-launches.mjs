// webcl-host: --strict
// enqueueNDRangeKernel: what work-items see, and every exception.

import { test, assert } from "webcl/test";
import { assertRefused, refusals, strict, strictTest } from "./support/checks.mjs";
import {
  Bench,
  QUEUE_ORDERS,
  device,
  requireQueueProperties,
  subBufferAlignment,
} from "./support/fixtures.mjs";

const bench = new Bench();
const { queue } = bench;
const program = bench.program(`
  kernel void locate(global uint4* out) {
    size_t item = 0;
    for (int axis = 2; axis >= 0; axis--) {
      item = item * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis);
    }
    for (int axis = 0; axis < 3; axis++) {
      out[3 * item + axis] = (uint4)((uint)get_global_id(axis), (uint)get_local_id(axis),
                                     (uint)get_group_id(axis), get_work_dim());
    }
  }
  kernel void reverse(global int* out, constant int* in, local int* scratch) {
    scratch[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = scratch[get_local_size(0) - 1 - get_local_id(0)];
  }
  kernel void add(global int* total, int amount) { atomic_add(total, amount); }
  kernel void divide(global int* out, int top, int bottom) { out[0] = top / bottom; out[1] = 1; }
  kernel __attribute__((reqd_work_group_size(2, 1, 1))) void paired(global int* total) { atomic_inc(total); }
  kernel void look(read_only image2d_t image, sampler_t sampler) {}`);

function kernelWith(name, ...values) {
  const kernel = program.createKernel(name);
  values.forEach((value, index) => kernel.setArg(index, value));
  return kernel;
}

const int = (value) => Int32Array.of(value);
const largestGroup = device.getInfo(WebCL.DEVICE_MAX_WORK_GROUP_SIZE);
const largestSides = device.getInfo(WebCL.DEVICE_MAX_WORK_ITEM_SIZES);
// The default mode reports less than it accepts.
const tooLongASide = strict ? largestSides[2] + 1 : 2 ** 20;

for (const [offset, global, local] of [
  [null, [6], [2]],
  [[2 ** 32 - 7], [6], [2]],
  [
    [5, 9],
    [4, 6],
    [2, 3],
  ],
  [
    [1, 2, 3],
    [2, 4, 6],
    [1, 2, 2],
  ],
]) {
  test(`work-items know their place in ${JSON.stringify({ offset, global, local })}`, ({
    skip,
  }) => {
    if (largestGroup < 6) skip("the device has only tiny work-groups");
    const items = global.reduce((product, size) => product * size);
    const output = bench.buffer(items * 48);
    queue.enqueueNDRangeKernel(kernelWith("locate", output), global.length, offset, global, local);
    const expected = [];
    for (let item = 0; item < items; item++) {
      for (let axis = 0, rest = item; axis < 3; axis++) {
        const [size, side] = [global[axis] ?? 1, local[axis] ?? 1];
        const id = rest % size;
        expected.push(id + (offset?.[axis] ?? 0), id % side, Math.floor(id / side), global.length);
        rest = Math.floor(rest / size);
      }
    }
    assert.deepEqual([...bench.read(output, Uint32Array)], expected);
  });
}

test("without a local size, a prime number of work-items each run once", () => {
  for (const none of [[], [null], [undefined], [[]]]) {
    const total = bench.buffer(4);
    queue.enqueueNDRangeKernel(kernelWith("add", total, int(1)), 1, null, [10007], ...none);
    assert.equal(bench.read(total, Int32Array)[0], 10007);
  }
});

test("a work-group shares local memory", () => {
  const kernel = program.createKernel("reverse");
  const side = Math.min(
    kernel.getWorkGroupInfo(device, WebCL.KERNEL_WORK_GROUP_SIZE),
    largestSides[0],
    128,
  );
  const input = Int32Array.from({ length: 2 * side }, (_, index) => index);
  const output = bench.buffer(input.byteLength);
  [output, bench.buffer(input, WebCL.MEM_READ_ONLY), Uint32Array.of(4 * side)].forEach(
    (value, index) => kernel.setArg(index, value),
  );
  assert(kernel.getWorkGroupInfo(device, WebCL.KERNEL_LOCAL_MEM_SIZE) >= 4 * side);
  queue.enqueueNDRangeKernel(kernel, 1, null, [2 * side], [side]);
  assert.deepEqual(
    bench.read(output, Int32Array),
    input.map((id) => id - (id % side) + side - 1 - (id % side)),
  );
});

test("a launch keeps the arguments that it was enqueued with", () => {
  const [first, second, gate] = [bench.buffer(4), bench.buffer(4), bench.userEvent()];
  const kernel = program.createKernel("add");
  queue.enqueueWaitForEvents([gate]);
  bench.launch(kernel, [first, int(1)]);
  bench.launch(kernel, [second, int(20)]);
  kernel.setArg(1, int(300));
  gate.setStatus(WebCL.COMPLETE);
  bench.launch(kernel, []);
  assert.deepEqual(
    [first, second].map((buffer) => bench.read(buffer, Int32Array)[0]),
    [1, 320],
  );
});

test("two kernels of one name have their own arguments, which a refused value does not change", () => {
  const total = bench.buffer(4);
  const kernels = [kernelWith("add", total, int(1)), kernelWith("add", total, int(10))];
  assertRefused(() => kernels[0].setArg(1, new Int32Array(2)), "INVALID_ARG_SIZE");
  for (const kernel of kernels) bench.launch(kernel, []);
  assert.equal(bench.read(total, Int32Array)[0], 11);
});

test("a barrier of an out-of-order queue still holds after enqueueWaitForEvents", ({ skip }) => {
  const ITEMS = 2 ** 20;
  requireQueueProperties(QUEUE_ORDERS["out-of-order"], skip);
  const unordered = bench.context.createCommandQueue(device, QUEUE_ORDERS["out-of-order"]);
  const [total, copy] = [bench.buffer(4), bench.buffer(4)];
  const kernel = kernelWith("add", total, int(1));
  for (let round = 1; round <= 5; round++) {
    const first = new WebCLEvent();
    unordered.enqueueNDRangeKernel(kernel, 1, null, [ITEMS], null, null, first);
    unordered.enqueueNDRangeKernel(kernel, 1, null, [ITEMS], null, [first]);
    unordered.enqueueBarrier();
    unordered.enqueueWaitForEvents([first]);
    unordered.enqueueCopyBuffer(total, copy, 0, 0, 4);
    unordered.finish();
    assert.equal(bench.read(copy, Int32Array)[0], 2 * round * ITEMS);
  }
});

test("a kernel sees a sub-buffer from its origin", () => {
  const whole = bench.buffer(subBufferAlignment + 4);
  bench.launch(program.createKernel("add"), [
    whole.createSubBuffer(WebCL.MEM_READ_WRITE, subBufferAlignment, 4),
    int(7),
  ]);
  const contents = bench.read(whole, Int32Array);
  assert.deepEqual([contents[0], contents.at(-1)], [0, 7]);
});

test("a required group size is honoured", () => {
  const total = bench.buffer(4);
  queue.enqueueNDRangeKernel(kernelWith("paired", total), 1, null, [6], [2]);
  assert.equal(bench.read(total, Int32Array)[0], 6);
});

test("integer division without a result does not end the process", () => {
  for (const [top, bottom] of [
    [1, 0],
    [-(2 ** 31), -1],
  ]) {
    const output = bench.buffer(8);
    bench.launch(program.createKernel("divide"), [output, int(top), int(bottom)]);
    assert.equal(bench.read(output, Int32Array)[1], 1);
  }
});

test("a WebAssembly trap is still an exception after the driver has been used", () => {
  // One page of memory, and a start function that loads from address -1.
  const module = new WebAssembly.Module(
    Uint8Array.of(
      0,
      97,
      115,
      109,
      1,
      0,
      0,
      0,
      1,
      4,
      1,
      96,
      0,
      0,
      3,
      2,
      1,
      0,
      5,
      3,
      1,
      0,
      1,
      8,
      1,
      0,
      10,
      10,
      1,
      8,
      0,
      65,
      127,
      40,
      2,
      0,
      26,
      11,
    ),
  );
  assert.throws(() => new WebAssembly.Instance(module), WebAssembly.RuntimeError);
});

const add = kernelWith("add", bench.buffer(4), int(1));
const paired = kernelWith("paired", bench.buffer(4));
const launch =
  (kernel, ...sizes) =>
  () =>
    queue.enqueueNDRangeKernel(kernel, ...sizes);

function launchAfterReleasing(name, values, index) {
  const kernel = kernelWith(name, ...values);
  values[index].release();
  bench.launch(kernel, []);
}

const imageAndSampler = () => [bench.image({ width: 1, height: 1 }), bench.sampler()];
const localMemory = device.getInfo(WebCL.DEVICE_LOCAL_MEM_SIZE);
const reverseWith = (bytes) =>
  kernelWith("reverse", bench.buffer(4), bench.buffer(4), Uint32Array.of(bytes));

refusals("enqueueNDRangeKernel", {
  INVALID_KERNEL_ARGS: {
    "no arguments": launch(kernelWith("add"), 1, null, [1]),
    "a missing last argument": launch(kernelWith("add", bench.buffer(4)), 1, null, [1]),
  },
  INVALID_WORK_DIMENSION: {
    "no dimensions": launch(add, 0, null, []),
    "four dimensions": launch(add, 4, null, [1, 1, 1, 1]),
    "2^32 + 1 dimensions": launch(add, 2 ** 32 + 1, null, [1]),
  },
  INVALID_GLOBAL_WORK_SIZE: {
    "too few sizes": launch(add, 2, null, [1]),
    "a size of zero": launch(add, 1, null, [0]),
    "a negative size": launch(add, 1, null, [-1]),
    "a size of 2^32": launch(add, 1, null, [2 ** 32]),
    "a size of 2^32 + 1": launch(add, 2, null, [1, 2 ** 32 + 1]),
  },
  INVALID_GLOBAL_OFFSET: {
    "too few offsets": launch(add, 2, [0], [1, 1]),
    "a negative offset": launch(add, 1, [-1], [1]),
    "an end at 2^32": launch(add, 1, [2 ** 32 - 2], [2]),
  },
  INVALID_WORK_GROUP_SIZE: {
    "too few local sizes": launch(add, 2, null, [1, 1], [1]),
    "a local size that does not divide": launch(add, 1, null, [3], [2]),
    "another size than the required one": launch(paired, 1, null, [2], [1]),
    "no size where one is required": launch(paired, 1, null, [2]),
    "too many work-items in a group": launch(
      add,
      3,
      null,
      largestSides.slice(0, 3),
      largestSides.slice(0, 3),
    ),
  },
  INVALID_WORK_ITEM_SIZE: {
    "a side that is too long": launch(add, 3, null, [1, 1, tooLongASide], [1, 1, tooLongASide]),
  },
  OUT_OF_RESOURCES: {
    "a byte too much local memory": launch(reverseWith(localMemory + 1), 1, null, [1], [1]),
    "the largest local size": launch(reverseWith(2 ** 32 - 1), 1, null, [1], [1]),
  },
  INVALID_MEM_OBJECT: {
    "a buffer released since setArg": () =>
      launchAfterReleasing("add", [bench.buffer(4), int(1)], 0),
    "an image released since setArg": () => launchAfterReleasing("look", imageAndSampler(), 0),
  },
  INVALID_SAMPLER: {
    "a sampler released since setArg": () => launchAfterReleasing("look", imageAndSampler(), 1),
  },
  TypeError: {
    "null as global size": launch(add, 1, null, null),
    "a number as global size": launch(add, 1, null, 1),
  },
});

refusals(
  "enqueueNDRangeKernel",
  {
    INVALID_GLOBAL_WORK_SIZE: { "too many sizes": launch(add, 1, null, [1, 1]) },
    INVALID_GLOBAL_OFFSET: {
      "too many offsets": launch(add, 1, [0, 0], [1]),
      "an empty offset": launch(add, 1, [], [1]),
    },
    INVALID_WORK_GROUP_SIZE: { "too many local sizes": launch(add, 1, null, [1], [1, 1]) },
  },
  strictTest,
);
