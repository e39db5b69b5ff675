// gpu.js's features on OpenCL, and ours.

import { open } from "webcl/compute";
import { GPU, input, Texture } from "webcl/gpu";
import { assert, test } from "webcl/test";
import { assertSame, checked, gpu, grid, plain } from "./support.mjs";

function increment(values) {
  return values[this.thread.y][this.thread.x] + 1;
}
const SQUARE = grid(2, 2, (x, y) => x + 2 * y);
const incrementer = (owner, settings) =>
  owner.createKernel(increment, { output: [2, 2], ...settings });

test("the modes for a GPU run on OpenCL, and cpu does not", async () => {
  for (const mode of [
    undefined,
    "gpu",
    "opencl",
    "webgl",
    "webgl2",
    "headlessgl",
    "async",
    "cpu",
  ]) {
    const owner = new GPU({ mode });
    const kernel = incrementer(owner);
    assert.deepEqual(await kernel(SQUARE), [Float32Array.of(1, 2), Float32Array.of(3, 4)]);
    assert.equal(kernel.kernel.constructor.mode, mode === "cpu" ? "cpu" : "opencl");
    await owner.destroy();
  }
  assert.throws(() => new GPU({ mode: "vulkan" }), /not supported/);
});

test("a kernel follows its sizes, constants and arguments as they change", () => {
  const check = checked(
    function (values, shift) {
      const { x, y, z } = this.thread;
      return values[(x + y + z) % values.length] * this.constants.scale + ((x + shift) % 4);
    },
    { output: [3, 2, 2], constants: { scale: 2 } },
  );
  check([1, 2, 3], 1);
  check.kernel.setOutput([300, 1, 3]).setConstants({ scale: 0.1 });
  check([4, 5], -0.5);
  const { compiledSource } = check.kernel;
  check.kernel.setOutput([7, 2, 1]).setConstants({ scale: 3 });
  check([6, 7, 8, 9], 2);
  assert.equal(check.kernel.compiledSource, compiledSource);
});

test("a large grid has the right border, however it is launched", () => {
  const check = checked(
    function (cells) {
      const { x, y, z } = this.thread;
      const left = cells[z][y][(x + this.output.x - 2) % this.output.x];
      const below = y === 0 ? -1 : cells[z][y - 1][x];
      return left + below * 3 + cells[Math.min(z + 1, this.output.z - 1)][y][x] * 7;
    },
    { output: [61, 34, 33] },
  );
  check(Array.from({ length: 33 }, (_, z) => grid(61, 34, (x, y) => x + 100 * y + 1e4 * z)));
});

test("so has a long row", () => {
  const body = function (cells) {
    return cells[this.thread.x] - cells[(this.thread.x + 1) % cells.length];
  };
  checked(body, { output: [70001] })(Array.from({ length: 70001 }, (_, x) => x * x));
});

test("textures stay on the device, and a clone keeps its contents", async () => {
  const mutable = incrementer(gpu, { pipeline: true });
  const first = mutable(SQUARE);
  const kept = first.clone();
  assert(first instanceof Texture);
  assert.equal(mutable(kept), first);
  assertSame([kept.toArray(), first.toArray()], [1, 2, 3, 4, 2, 3, 4, 5]);
  assert.throws(() => mutable(first), /Source and destination textures are the same/);

  const step = incrementer(gpu, { pipeline: true, immutable: true });
  let state = step(SQUARE);
  for (let turn = 1; turn < 200; turn++) {
    const old = state;
    state = step(old);
    old.delete();
  }
  assertSame(state.toArray(), [200, 201, 202, 203]);
  state.delete();
  assert.throws(() => step(state), /deleted/);
  assertSame(await gpu.createPipeline((cells) => step(step(cells)))(SQUARE), [2, 3, 4, 5]);
});

test("textures and the arrays of webcl/compute are the same memory", async () => {
  const cl = open();
  const array = cl.array(Float32Array.of(0, 1, 2, 3));
  const kernel = incrementer(new GPU({ context: cl }), { pipeline: true });
  const texture = kernel(input(array, [2, 2]));
  assertSame(await texture.array.read(), [1, 2, 3, 4]);
  texture.array.write(Float32Array.of(9), { offset: 3 });
  assertSame(texture.toArray(), [1, 2, 3, 9]);
  assert.throws(() => incrementer(gpu)(array), /another context/);
  assert.equal(incrementer(new GPU({ device: cl.device })).context.device, cl.device);
  cl.release();
});

test("a kernel map keeps each function's result, and native functions are called", () => {
  const pair = "function pair(x) { return [x, halve(x)]; }";
  const kernel = gpu.createKernelMap(
    { pair },
    "function () { return this.thread.x > 0 ? pair(this.constants.table[this.thread.x])[1] : -1; }",
    {
      output: [3],
      constants: { table: [0, 4, 6] },
      nativeFunctions: [{ name: "halve", source: "float halve(int x) { return float(x) * 0.5; }" }],
    },
  );
  const { result, pair: kept } = kernel();
  assert.deepEqual(plain(result), [-1, 2, 3]);
  assert.deepEqual(plain(kept), [
    [0, 0],
    [4, 2],
    [6, 3],
  ]);
  assertSame(gpu.createKernel(JSON.parse(JSON.stringify(kernel.toJSON())))().pair, kept);
});

test("a graphical kernel takes a picture and draws one, with y upwards", () => {
  const kernel = new GPU().createKernel(
    function (picture) {
      const pixel = picture[this.thread.y][this.thread.x];
      this.color(pixel.b, pixel[0], this.thread.y);
    },
    { output: [1, 2], graphical: true },
  );
  kernel({ width: 1, height: 2, data: Uint8ClampedArray.of(10, 20, 30, 255, 40, 50, 60, 255) });
  const drawn = [30, 10, 255, 255, 60, 40, 0, 255];
  assertSame(kernel.getPixels(), drawn);
  assertSame(kernel.getPixels(true), [...drawn.slice(4), ...drawn.slice(0, 4)]);
  if (typeof document === "undefined") return;
  assertSame(kernel.canvas.getContext("2d").getImageData(0, 0, 1, 2).data, drawn);
  kernel(kernel.canvas);
  assertSame(kernel.getPixels(), [255, 30, 255, 255, 0, 60, 0, 255]);
});

test("Math.random is uniform, and a seed repeats it", () => {
  const settings = { output: [10000], randomSeed: 7 };
  const kernel = gpu.createKernel(
    "function () { return [Math.random(), Math.random()]; }",
    settings,
  );
  const [first, second] = [kernel(), kernel()].map((result) => plain(result).flat());
  assert(first.every((value) => value >= 0 && value < 1));
  assert.close(first.reduce((a, b) => a + b) / first.length, 0.5, 0.01);
  assert(new Set([...first, ...second]).size > 39_800);
  assertSame(kernel.setRandomSeed(7)(), first);
});

test("bad arguments and settings are named", () => {
  const kernel = incrementer(gpu);
  const endless = [];
  endless.push(endless);
  assert.throws(() => kernel(), /takes \(values\)/);
  assert.throws(() => kernel("12"), /the argument values must be a number, .* not "12"/);
  assert.throws(() => kernel([[1, 2], [3]]), /values\[1\] must be an array of 2/);
  assert.throws(() => kernel([["1"]]), /must hold numbers/);
  assert.throws(() => kernel(endless), /more than 4 dimensions/);
  assert.throws(() => kernel(new BigInt64Array(4)), /BigInts/);
  assert.throws(() => incrementer(gpu, { output: [1.5] })(SQUARE), /output\[0\] must be a whole/);
  assert.throws(() => incrementer(gpu, { output: [1e6, 1e6] })(SQUARE), /threads/);
  assert.throws(() => incrementer(gpu, { precision: "half" })(SQUARE), /precision must be one of/);
  assertSame(kernel(SQUARE), [1, 2, 3, 4]);
});
