// Arrays, their order of use, and a script's own kernels.

import { open } from "webcl/compute";
import { assert, test } from "webcl/test";
import { ALL_TYPES, randomValues } from "./_support.mjs";

const cl = open();
const ints = (...values) => cl.array(Int32Array, values);
const contents = async (array) => [...(await array.read())];
const nextTask = () => new Promise((resolve) => setTimeout(resolve, 0));

const { axpy, kinds } = cl.compile(
  `kernel void axpy(global int* y, int a, global const int* x) {
     size_t i = get_global_id(0);
     y[i] = SCALE * y[i] + a * x[i];
   }
   kernel void kinds(global long* out, local long* shared, long big, float3 v, uchar flag) {
     size_t id = get_local_id(0);
     shared[id] = big + get_global_id(0) + (long)(v.x + v.z) + flag;
     barrier(CLK_LOCAL_MEM_FENCE);
     out[get_global_id(0)] = shared[get_local_size(0) - 1 - id];
   }`,
  "-D SCALE=3",
);

// Stands for a command that takes long, until the event that this returns is set.
function hold(uses) {
  const gate = cl.context.createUserEvent();
  const scratch = cl.context.createBuffer(webcl.MEM_READ_WRITE, 1);
  cl.enqueue(uses, (waits, event) =>
    cl.queue.enqueueWriteBuffer(scratch, false, 0, 1, new Uint8Array(1), [...waits, gate], event),
  );
  return gate;
}

test("open takes a device that has what is required, and an out-of-order queue", () => {
  const outOfOrder = webcl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  const offered = cl.device.getInfo(webcl.DEVICE_QUEUE_PROPERTIES) & outOfOrder;
  assert.equal(cl.queue.getInfo(webcl.QUEUE_PROPERTIES), offered);
  assert.equal(cl.queue.getInfo(webcl.QUEUE_CONTEXT), cl.context);
  assert.throws(() => open({ require: ["fp128"] }), /one of "fp64", "fp16", "images", not "fp128"/);
  assert.throws(() => open({ requires: ["fp64"] }), /no option "requires"/);

  const { device } = cl;
  const others = webcl
    .getPlatforms()
    .flatMap((platform) => platform.getDevices())
    .slice(1);
  device.getSupportedExtensions = () => [];
  try {
    assert.throws(() => open({ device, require: ["fp64"] }), /no device will do: .* lacks fp64/);
    if (others.length > 0) assert(others.includes(open({ require: ["fp64"] }).device));
  } finally {
    delete device.getSupportedExtensions;
  }
});

test("every type and length goes there and back", async () => {
  for (const Type of ALL_TYPES) {
    for (const length of [0, 1, 1009]) {
      const values = randomValues(Type, length);
      const array = cl.array(values);
      assert.deepEqual(
        [array.type, array.length, array.byteLength],
        [Type, length, values.byteLength],
      );
      assert.deepEqual(await array.copy().read(), values);
      const zeros = cl.zeros(Type, length);
      assert.deepEqual(await zeros.read(), new Type(length));
      zeros.write(values);
      assert.deepEqual(await zeros.read(), values);
    }
  }
  assert.deepEqual(await contents(cl.array(Int8Array, Float32Array.of(1.5, 200))), [1, -56]);
  assert.deepEqual(await contents(cl.array(BigInt64Array, [1, -2n])), [1n, -2n]);
});

test("parts are read, written and copied", async () => {
  const array = cl.array(Int32Array.of(9, 0, 1, 2, 3, 4, 5).subarray(1));
  const mine = new Int32Array(4);
  const into = mine.subarray(1, 3);
  assert.equal(await array.read({ offset: 3, into }), into);
  assert.deepEqual([...mine], [0, 3, 4, 0]);
  assert.deepEqual([...(await array.read({ offset: 1, length: 2 }))], [1, 2]);
  array.write(mine.subarray(1), { offset: 4, sourceOffset: 1, length: 1 });
  array.write([7], { offset: 0 });
  array.write(array, { offset: 1, length: 3 });
  array.write(ints(8, 6), { offset: 5, sourceOffset: 1 });
  assert.deepEqual(await contents(array), [7, 7, 1, 2, 4, 6]);
  assert.deepEqual(await contents(array.copy({ offset: 4 })), [4, 6]);
});

test("a write takes its source at the call", async () => {
  const [array, source] = [ints(0), Int32Array.of(1)];
  const gate = hold({ writes: [array] });
  array.write(source);
  source[0] = 2;
  gate.setStatus(webcl.COMPLETE);
  assert.deepEqual(await contents(array), [1]);
});

test("commands follow those that they conflict with, and no others", async () => {
  const [a, b, c] = [ints(1), ints(10), ints(100)];
  const gate = hold({ writes: [b] });
  axpy.run(1, b, 1, a);
  assert.deepEqual(await contents(c), [100]);
  const before = contents(a);
  a.write([2]); // must wait for the launch that reads it
  let settled = false;
  const after = contents(a).finally(() => (settled = true));
  await contents(c);
  await nextTask();
  assert(!settled);
  gate.setStatus(webcl.COMPLETE);
  assert.deepEqual([await before, await after, await contents(b)], [[1], [2], [31]]);
});

test("a random program gives what it gives in order", async () => {
  const plain = Array.from({ length: 5 }, (_, at) => Int32Array.of(at + 1));
  const arrays = plain.map((values) => cl.array(values));
  const reads = [];
  const choices = randomValues(Uint16Array, 3 * 1500);
  for (let step = 0; step < choices.length; step += 3) {
    const [action, to, from] = [...choices.subarray(step, step + 3)].map((choice) => choice % 5);
    if (action === 0) {
      const expected = [...plain[from]];
      reads.push(contents(arrays[from]).then((actual) => assert.deepEqual(actual, expected)));
    } else if (action === 1) {
      const copy = arrays[from].copy();
      arrays[to].release();
      [arrays[to], plain[to]] = [copy, plain[from].slice()];
    } else {
      axpy.run(1, arrays[to], step, arrays[from]);
      plain[to][0] = 3 * plain[to][0] + Math.imul(step, plain[from][0]);
    }
  }
  await Promise.all(reads);
});

test("a failure reaches what depends on it, and nothing else", async () => {
  const [bad, good, result] = [ints(1), ints(2), ints(3)];
  const gate = hold({ writes: [bad] });
  axpy.run(1, result, 1, bad);
  hold({ reads: [good] }).setStatus(-1);
  gate.setStatus(-1);
  await assert.rejects(result.read(), /read: an earlier command .* has failed/);
  await assert.rejects(cl.sum(result), /sum: an earlier command .* has failed/);
  result.release();
  good.write([5]);
  assert.deepEqual(await contents(good.copy()), [5]);
});

test("a launch takes sizes, local memory and every kind of number", async () => {
  const out = cl.zeros(BigInt64Array, 6);
  const values = [out, cl.local(BigInt64Array, 2), 2n ** 60n, [10, 0, 20], true];
  kinds.run({ global: [4], local: [2], offset: [2] }, ...values);
  kinds.run([0], ...values);
  const moved = [3n, 2n, 5n, 4n].map((id) => 2n ** 60n + id + 31n);
  assert.deepEqual(await contents(out), [0n, 0n, ...moved]);
  assert(kinds.kernel instanceof WebCLKernel);
});

test("a wrong argument is named", () => {
  const [a, out] = [ints(1), cl.zeros(BigInt64Array, 1)];
  const local = cl.local(BigInt64Array, 1);
  assert.throws(() => axpy.run(1, a, 1), /axpy: after the size, run takes \(y, a, x\)/);
  assert.throws(() => axpy.run(1, a, 0.5, a), /`int a` must be a whole number .*, not 0.5/);
  assert.throws(() => axpy.run(1, a, "1", a), /`int a` must be a number, not "1"/);
  assert.throws(() => axpy.run(1, a, a, a), /`int a`/);
  assert.throws(() => axpy.run(1, a, 1, new Int32Array(1)), /x` must be a device array/);
  assert.throws(() => axpy.run(1, a, 1, cl.zeros(Float32Array, 1)), /cannot take .* Float32Array/);
  assert.throws(() => axpy.run(1, a, 1, open().zeros(Int32Array, 1)), /another call of open/);
  assert.throws(() => axpy.run([1.5], a, 1, a), /global size\[0\] must be a whole number/);
  assert.throws(() => axpy.run(a, 1, a), /the global size must be an .*, not a DeviceArray/);
  assert.throws(() => kinds.run(1, out, 8, 1, [1, 2, 3], 0), /must be cl.local/);
  assert.throws(() => kinds.run(1, out, local, 1, [1, 2], 0), /array of 3 numbers/);
  assert.throws(() => cl.compile("\nkernel void k() { oops; }"), /:2:.*oops/);
});

test("a typedef stands for its type", async () => {
  const { put } = cl.compile(`typedef float real; typedef float2 pair;
    kernel void put(global real* out, pair p) { out[get_global_id(0)] = p.x + p.y; }`);
  assert.throws(() => put.run(1, ints(0), [1, 2]), /cannot take an array of the type Int32Array/);
  const out = cl.zeros(Float32Array, 2);
  put.run(1000, out, [1, 2]); // the guards drop what strays
  assert.deepEqual(await contents(out), [3, 3]);
});

test("a wrong range or type is named", async () => {
  const a = ints(1, 2, 3);
  await assert.rejects(a.read({ offset: 4 }), /read: offset must be a whole number from 0 to 3/);
  await assert.rejects(a.read({ length: 3, into: new Int32Array(2) }), /length .* 0 to 2, not 3/);
  await assert.rejects(a.read({ into: new Float32Array(3) }), /into must be an Int32Array/);
  await assert.rejects(a.read(new Int32Array(3)), /options must be an object, not an Int32Array/);
  assert.throws(() => a.write([1, 2], { offset: 2 }), /2 elements at offset 2 do not fit/);
  assert.throws(() => a.write(cl.zeros(Float32Array, 1)), /type Int32Array, not Float32Array/);
  assert.throws(() => cl.array([1, 2]), /a typed array, or a type and its values/);
  assert.throws(
    () => cl.array(Float32Array, [1, [2]]),
    /values\[1\] must be a number, not an array/,
  );
  assert.throws(() => cl.zeros(Array, 1), /typed array class/);
  for (const length of [-1, NaN, 1.5, 2 ** 50]) {
    assert.throws(() => cl.zeros(Int8Array, length), /RangeError: zeros: .*the length/);
  }
  assert.throws(() => cl.enqueue({ writes: [a] }, () => {}), /must pass its event to a command/);
  assert.deepEqual(await contents(a), [1, 2, 3]);
});

test("a mapped array is detached at unmap, and written back as its mode says", async () => {
  const a = ints(1, 2, 3);
  for (const [mode, seen, after] of [
    ["read", [2, 3], [1, 2, 3]],
    [undefined, [2, 3], [1, 9, 3]],
    ["write", [0, 0], [1, 9, 0]],
  ]) {
    const values = await a.map({ offset: 1, mode });
    assert.deepEqual([...values], seen);
    assert.throws(() => axpy.run(1, a, 1, a), /is mapped; call unmap/);
    await assert.rejects(a.map(), /is mapped/);
    values[0] = 9;
    a.unmap();
    assert.equal(values.buffer.byteLength, 0);
    assert.deepEqual(await contents(a), after);
  }
  assert.throws(() => a.unmap(), /not mapped/);
  const abandoned = a.map();
  a.unmap();
  await assert.rejects(abandoned, /unmapped or released first/);
  const values = await a.map();
  a.release();
  assert.equal(values.length, 0);
});

test("a mapping that has been moved away is not lost in silence", async ({ skip }) => {
  if (!globalThis.structuredClone) skip("scripts cannot detach a buffer here");
  const a = ints(1, 2);
  const { buffer } = await a.map();
  globalThis.structuredClone(buffer, { transfer: [buffer] });
  assert.throws(() => a.unmap(), /has been transferred/);
  assert.deepEqual(await contents(a), [1, 2]);
});

test("releasing lets reads end, and refuses what comes later", async () => {
  const own = open();
  const [a, b] = [own.array(Int32Array.of(1)), own.array(Int32Array.of(2))];
  const { buffer } = a;
  const reads = [contents(a), contents(b)];
  a.release();
  a.release();
  assert.throws(() => a.copy(), /copy: the array has been released/);
  assert.throws(() => buffer.getInfo(webcl.MEM_SIZE), "INVALID_MEM_OBJECT");
  const finished = own.finish();
  own.release();
  assert.throws(() => b.copy(), /released/);
  assert.deepEqual(await Promise.all([...reads, finished]), [[1], [2], undefined]);
  assert.throws(() => own.context.createCommandQueue(), "INVALID_CONTEXT");
});

test("reductions take the array as it is at the call, however many wait, and outlast a release", async () => {
  const own = open();
  const a = own.zeros(Int32Array, 3);
  const steps = Array.from({ length: 50 }, (_, step) => step);
  const sums = steps.map((step) => {
    a.write([step, step]);
    return own.sum(a);
  });
  assert.deepEqual(
    await Promise.all(sums),
    steps.map((step) => 2 * step),
  );
  const last = own.sum(a);
  own.release();
  assert.equal(await last, 98);
});

test("zeros never hold what a released array did", async () => {
  ints(1, 2, 3, 4, 5, 6, 7).release();
  assert.deepEqual(await cl.zeros(Int32Array, 7).read(), new Int32Array(7));
});

test("reads and writes pass a stalled queue, and finish waits for them", async () => {
  const own = open();
  const array = own.zeros(Int32Array, 2);
  const gate = own.context.createUserEvent();
  own.queue.enqueueWaitForEvents([gate]);
  array.write([3, 4]);
  assert.deepEqual(await contents(array), [3, 4]);

  const copy = array.copy();
  array.write([5, 6]);
  const into = new Int32Array(2);
  const read = array.read({ into });
  const finished = own.finish();
  gate.setStatus(webcl.COMPLETE);
  await finished;
  assert.deepEqual([...into], [5, 6]);
  assert.deepEqual(await contents(copy), [3, 4]);
  await read;
  own.release();
});

test("habits from other libraries are refused, not ignored", async () => {
  const array = ints(2, 1);
  const random = cl.random(1);
  assert.throws(() => cl.sort(array, (a, b) => b - a), /sort takes only one array, .* a function/);
  assert.throws(() => cl.zeros(Int32Array, 2, 3), /only a type and a length, but was also given 3/);
  assert.throws(() => cl.local(Int32Array, 2, 3), /local takes only/);
  assert.throws(() => cl.array(Int32Array, [1, 2], [2, 1]), /array takes only/);
  assert.throws(() => random.uniform(Int32Array, 2, 0, 6), /uniform takes only .* given 0/);
  assert.throws(() => random.normal(Float32Array, 2, 5, 1), /normal takes only/);
  assert.throws(() => cl.scan(array, "+", 0), /an expression in a and b, .* not "\+"/);
  await assert.rejects(cl.sum(array, { axis: 0 }), /sum takes only one array/);
  await assert.rejects(cl.min(array, 0), /min takes only one array/);
  await assert.rejects(cl.max(array, array), /max takes only one array/);
  await assert.rejects(cl.dot(array, array, array), /dot takes only two arrays/);
  assert.equal(cl.zeros(Int32Array, 2, undefined).length, 2);
});
