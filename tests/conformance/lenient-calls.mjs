// Calls that WebCL 1.0 refuses and the default mode accepts, because their meaning is plain.

import { assert } from "webcl/test";
import { assertRefused, lenientTest as test } from "./support/checks.mjs";
import {
  Bench,
  TYPED_ARRAYS,
  device,
  lazy,
  marker,
  missingDeviceType,
  pattern,
  platform,
} from "./support/fixtures.mjs";
import { ECHOED_COUNT, NUMBER_TYPES, echo, echoSource, splitByWidth } from "./support/numbers.mjs";
import { prototypeBench } from "./support/prototype.mjs";

const bench = new Bench();
const { queue } = bench;
const program = lazy(() =>
  bench.program(`${Object.keys(NUMBER_TYPES).map(echoSource).join("\n")}
  typedef struct { int whole; float part; } Pair;
  kernel void unpack(global float* out, Pair pair) { *out = pair.whole + pair.part; }
  kernel void count(global int* total, local int* scratch) { *scratch = 1; atomic_add(total, *scratch); }`),
);
const NUMBERS = Array.from({ length: ECHOED_COUNT }, (_, index) => 100 - index);

for (const [type, { Exact }] of Object.entries(NUMBER_TYPES)) {
  const echoed = (values) =>
    Array.from(echo(bench, program().createKernel(`echo_${type}`), values, Exact), Number);

  test(`${type} takes plain numbers and arrays`, () => {
    const [[scalar], ...vectors] = splitByWidth(NUMBERS);
    assert.deepEqual(echoed([scalar, ...vectors]), NUMBERS);
  });

  test(`${type} takes the values of any typed array as long as the vector`, () => {
    for (const Type of TYPED_ARRAYS) {
      const convert = Type.name.startsWith("Big") ? BigInt : Number;
      assert.deepEqual(
        echoed(splitByWidth(NUMBERS).map((piece) => Type.from(piece, convert))),
        NUMBERS,
        Type.name,
      );
    }
  });
}

test("a vector still needs the right number of values", () => {
  const kernel = program().createKernel("echo_float");
  for (const value of [[1, 2, 3], [], new Float64Array(8), 1])
    assertRefused(() => kernel.setArg(1, value), "INVALID_ARG_SIZE");
});

test("a structure is set from its bytes", () => {
  const [kernel, output, pair] = [
    program().createKernel("unpack"),
    bench.buffer(4),
    new ArrayBuffer(8),
  ];
  new Int32Array(pair)[0] = 3;
  new Float32Array(pair)[1] = 0.25;
  bench.launch(kernel, [output, new Uint8Array(pair)]);
  assert.equal(bench.read(output, Float32Array)[0], 3.25);
  for (const size of [7, 9])
    assertRefused(() => kernel.setArg(1, new Uint8Array(size)), "INVALID_ARG_SIZE");
});

test("a local size may be a number, an offset may be empty, and surplus sizes are ignored", () => {
  const [kernel, total] = [program().createKernel("count"), bench.buffer(4)];
  kernel.setArg(0, total);
  kernel.setArg(1, 4);
  assert.equal(queue.enqueueNDRangeKernel(kernel, 1, [], [3], [1], []), undefined);
  queue.enqueueNDRangeKernel(kernel, 1, [0, 0], [4, 100], [1, 7]);
  assert.equal(bench.read(total, Int32Array)[0], 7);
});

test("a transfer may end inside an element, and an image may have three coordinates", () => {
  const target = new Uint32Array(2);
  queue.enqueueReadBuffer(bench.buffer(pattern(8)), true, 0, 5, target);
  assert.deepEqual([...new Uint8Array(target.buffer)], [...pattern(5), 0, 0, 0]);
  queue.enqueueReadImage(
    bench.image({ width: 2, height: 1 }, pattern(8, 9)),
    true,
    [0, 0, 0],
    [2, 1, 1],
    0,
    target,
  );
  assert.deepEqual(new Uint8Array(target.buffer), pattern(8, 9));
});

test("a callback may block", async () => {
  const contents = await new Promise((done) =>
    queue.finish(() => {
      const inner = new Bench();
      inner.queue.finish();
      webcl.waitForEvents([marker(inner.queue)]);
      done(inner.read(inner.buffer(pattern(4))));
    }),
  );
  assert.deepEqual(contents, pattern(4));
});

test("a blocking call may name a user event that is set", () => {
  const [event, target] = [bench.userEvent(WebCL.COMPLETE), new Uint8Array(4)];
  webcl.waitForEvents([event]);
  queue.enqueueReadBuffer(bench.buffer(pattern(4)), true, 0, 4, target, [event]);
  assert.deepEqual(target, pattern(4));
});

test("doubles need no enableExtension", ({ skip }) => {
  if (!device.getSupportedExtensions().includes("KHR_fp64")) skip("the device lacks KHR_fp64");
  const kernel = bench
    .program(`#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n${echoSource("double")}`)
    .createKernel("echo_double");
  const values = Float64Array.from(NUMBERS, (number) => number / 1000);
  assert.deepEqual(echo(bench, kernel, splitByWidth(values), Float64Array), values);
});

test("a type of device that is missing gets the best device", ({ skip }) => {
  if (missingDeviceType === undefined) skip("the machine has every type of device");
  assert.equal(platform.getDevices(missingDeviceType)[0], device);
  assert.equal(webcl.createContext(missingDeviceType).getInfo(WebCL.CONTEXT_DEVICES)[0], device);
});

test("the entry point of a context, not the spelling, decides what an enqueue returns", () => {
  const historical = prototypeBench();
  assert.equal(queue.enqueueWriteBuffer(bench.buffer(4), true, 0, 4, pattern(4), []), undefined);
  assert(
    historical.queue.enqueueWriteBuffer(historical.buffer(4), true, 0, 4, pattern(4)) instanceof
      WebCLEvent,
  );
  assert.equal(
    historical.queue.getInfo(WebCL.QUEUE_DEVICE),
    queue.getCommandQueueInfo(WebCL.CL_QUEUE_DEVICE),
  );
});
