// Times webcl/compute beside a copy on the same device, and beside the figures of other libraries.
// Its argument, if it has one, is what library.py prints.

import { open } from "webcl/compute";
import { args } from "webcl/system";

const ROUNDS = 9;

const cl = open();
const isCpu = (cl.device.getInfo(webcl.DEVICE_TYPE) & webcl.DEVICE_TYPE_CPU) !== 0;
/** For each library, the name of its device, the length that it used, and seconds by operation. */
const others = JSON.parse(args[0] ?? "{}");
const length = isCpu ? 2 ** 23 : 2 ** 28;

const random = cl.random(1);
const [a, b, c] = [0, 1, 2].map(() => random.uniform(Float32Array, length));
const keys = random.uniform(Uint32Array, length);

/** Each has the number of arrays' worth of bytes that it cannot avoid moving. */
const OPERATIONS = {
  copy: [2, () => c.write(a)],
  sum: [1, () => cl.sum(a)],
  max: [1, () => cl.max(a)],
  dot: [2, () => cl.dot(a, b)],
  add: [3, () => cl.add(a, b).release()],
  sqrt: [2, () => cl.sqrt(a).release()],
  exp: [2, () => cl.exp(a).release()],
  axpy: [3, () => cl.evaluate("k * a + b", { k: 2, a, b }).release()],
  scan: [2, () => cl.scan(a).release()],
  sort: [2, () => cl.sort(keys).release()],
  uniform: [1, () => random.uniform(Float32Array, length).release()],
};

/** The median time of a call, from the first of `calls` to the last result. */
async function secondsOf(operation, calls) {
  const times = [];
  // The first round builds the kernels.
  for (let round = 0; round <= ROUNDS; round++) {
    const start = performance.now();
    const results = Array.from({ length: calls }, operation);
    await (results[0] ? Promise.all(results) : cl.finish());
    if (round > 0) times.push((performance.now() - start) / 1000 / calls);
  }
  return times.sort((x, y) => x - y)[ROUNDS >> 1];
}

async function checkResults() {
  const total = await cl.sum(a);
  const [lastSum] = await cl.scan(a).read({ offset: length - 1 });
  const sorted = cl.sort(keys);
  const pairs = { x: sorted.copy({ length: length - 1 }), y: sorted.copy({ offset: 1 }) };
  const checks = {
    sum: Math.abs(total / length - 0.5) < 1e-3,
    scan: Math.abs(lastSum / total - 1) < 1e-5,
    sort:
      (await cl.sum(cl.evaluate("x > y", pairs))) === 0 &&
      (await cl.dot(sorted, sorted)) === (await cl.dot(keys, keys)),
  };
  for (const [name, holds] of Object.entries(checks))
    if (!holds) throw new Error(`${name} is wrong`);
}

const rivals = Object.entries(others).filter(([, figures]) => figures.length === length);
const printRow = (...cells) => console.log(cells.map((cell) => cell.padStart(13)).join(""));

console.log(
  `\nwebcl/compute on ${cl.device.getInfo(webcl.DEVICE_NAME)}, ${a.byteLength / 2 ** 20} MiB an array`,
);
for (const [name, { device }] of rivals)
  console.log(`${name} on ${device}; its column is our time alone over its`);
console.log(
  "Alone, a call is timed to its result. Queued, several are made before the first is awaited.",
);
printRow(
  "operation",
  "alone: ms",
  "GB/s",
  "of copy's",
  "queued: GB/s",
  "of copy's",
  ...rivals.map(([name]) => name),
);
let copyRates;
for (const [name, [arrays, operation]] of Object.entries(OPERATIONS)) {
  const queued = await secondsOf(operation, isCpu ? 2 : 10);
  const alone = await secondsOf(operation, 1);
  const rates = [alone, queued].map((seconds) => (arrays * a.byteLength) / seconds);
  copyRates ??= rates;
  printRow(
    name,
    (alone * 1000).toFixed(3),
    ...rates.flatMap((rate, at) => [(rate / 1e9).toFixed(1), (rate / copyRates[at]).toFixed(2)]),
    ...rivals.map(([, { seconds }]) =>
      name in seconds ? (alone / seconds[name]).toFixed(2) : "-",
    ),
  );
}
await checkResults();
