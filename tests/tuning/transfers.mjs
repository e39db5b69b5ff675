// Large transfers at odd places, with other commands between them, against a model of the memory.

const SIZE = 20 << 20;
const below = (count) => Math.floor(Math.random() * count);
const context = webcl.createContext();
const queue = context.createCommandQueue();
const noise = new Uint8Array(new Uint32Array(SIZE / 4).map(() => below(2 ** 32)).buffer);

function requireSame(actual, expected, what) {
  for (let index = 0; index < expected.length; index++) {
    if (actual[index] !== expected[index]) throw new Error(`${what} differs at byte ${index}`);
  }
}

const whole = context.createBuffer(WebCL.MEM_READ_WRITE, SIZE + 4096);
const part = whole.createSubBuffer(WebCL.MEM_READ_WRITE, 4096, SIZE);
const copy = context.createBuffer(WebCL.MEM_READ_WRITE, SIZE);
const model = new Uint8Array(SIZE);
for (let round = 0; round < 24; round++) {
  const size = 1 + below(round % 2 ? SIZE : 3 << 20);
  const [from, to] = [below(SIZE - size), below(SIZE - size)];
  const bytes = noise.subarray(from, from + size);
  queue.enqueueWriteBuffer(part, below(2) === 0, to, size, bytes);
  model.set(bytes, to);
  queue.enqueueCopyBuffer(whole, copy, 4096, 0, SIZE);
  const margin = 1 + below(64);
  const result = new Uint8Array(size + 2 * margin);
  queue.enqueueReadBuffer(copy, below(4) > 0, from, size, result.subarray(margin));
  queue.finish();
  const expected = new Uint8Array(result.length);
  expected.set(model.subarray(from, from + size), margin);
  requireSame(result, expected, `round ${round}`);
}

// With nothing between them, a CPU shares even small transfers among its cores.
const spans = Array.from({ length: 12 }, () => [below(SIZE / 2), (512 << 10) + below(1 << 20)]);
const results = spans.map(([, size]) => new Uint8Array(size));
for (const [at, size] of spans) queue.enqueueWriteBuffer(part, true, at, size, noise.subarray(at));
spans.forEach(([at, size], n) => queue.enqueueReadBuffer(part, true, at, size, results[n]));
spans.forEach(([at, size], n) => requireSame(results[n], noise.subarray(at, at + size), "a run"));

const [width, height, row] = [1000, 1500, 4 * 900];
const image = context.createImage(WebCL.MEM_READ_WRITE, { width, height });
queue.enqueueWriteImage(image, true, [7, 5], [900, 1400], 0, noise);
const rows = new Uint8Array(1300 * row);
queue.enqueueReadImage(image, true, [7, 15], [900, 1300], 0, rows);
requireSame(rows, noise.subarray(10 * row, 1310 * row), "the image");
console.log("intact");
