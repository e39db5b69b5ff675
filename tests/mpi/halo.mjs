// What halos cost a device, short of the network: a lone rank is its own two neighbours.

import { open } from "webcl/compute";
import { exchange } from "webcl/mpi";
import { readFile } from "webcl/system";

const ROUNDS = 5;

const cl = open();
const { relax } = cl.compile(readFile(new URL("../bench/relaxation.cl", import.meta.url), "utf-8"));
const isCpu = (cl.device.getInfo(webcl.DEVICE_TYPE) & webcl.DEVICE_TYPE_CPU) !== 0;
const STEPS = isCpu ? 10 : 100;

/** The median, in microseconds a step. */
async function timeOf(step) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    for (let count = 0; count < STEPS; count++) await step();
    await cl.finish();
    times.push((1000 * (performance.now() - start)) / STEPS);
  }
  return times.sort((a, b) => a - b)[ROUNDS >> 1].toFixed(0);
}

const printRow = (...cells) => console.log(cells.map((cell) => `${cell}`.padStart(10)).join(""));

console.log(`\nHalos on ${cl.device.getInfo(webcl.DEVICE_NAME)}: microseconds a step`);
printRow("n", "kernel", "halos", "both");
for (const n of isCpu ? [1024, 4096] : [4096, 8192, 16384]) {
  const grids = [0, 1, 2].map(() => cl.zeros(Float32Array, n * (n + 2)));
  const halos = [0, 1].map(() => cl.zeros(Float32Array, n));
  let [now, next] = grids;
  const compute = () => {
    relax.run([n, n], now, grids[2], next, n);
    [now, next] = [next, now];
  };
  const row = (y) => ({ array: now, offset: y * n, length: n });
  const swap = () =>
    Promise.all([exchange(row(1), 0, halos[0], 0), exchange(row(n), 0, halos[1], 0)]);
  printRow(
    n,
    await timeOf(compute),
    await timeOf(swap),
    await timeOf(() => Promise.all([swap(), compute()])),
  );
  for (const array of [...grids, ...halos]) array.release();
}
