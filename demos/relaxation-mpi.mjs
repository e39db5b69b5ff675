// Jacobi relaxation of Poisson's equation on an n x n grid, whose rows are shared among MPI ranks.
//
//   mpirun -n 4 webcl-host --allow-mpi demos/relaxation-mpi.mjs [-- N [STEPS]]
//
// Every cell gets the same arithmetic wherever it lies, so the checksum does not depend on the
// number of ranks.

import { open } from "webcl/compute";
import { allReduce, barrier, exchange, rank, size } from "webcl/mpi";
import { args, exit } from "webcl/system";

const REPORTS = 10;

const [n = 1024, steps = 500] = args.map(Number);
if (args.length > 2 || ![n, steps].every(Number.isInteger) || n < size || steps < 1) {
  console.error(`the arguments are N, at least the number of ranks (${size}), and STEPS, from 1`);
  exit(2);
}

/** @param {number} owner @returns {number} */
const firstRowOf = (owner) => Math.floor((owner * n) / size);
const firstRow = firstRowOf(rank);
const rows = firstRowOf(rank + 1) - firstRow;
const up = rank > 0 ? rank - 1 : null;
const down = rank < size - 1 ? rank + 1 : null;

// Each row has a zero at either end. Beyond the first and the last rank, the halos stay zero too.
const pitch = n + 2;

const cl = open();
const { interior, edges, summarize } = cl.compile(`
  // A positive and a negative square of charge, in a weak one that fills the grid.
  float chargeAt(int x, int y, int n) {
    int side = n / 16 + 1;
    bool inBand = abs(y - n / 2) < side;
    return 0x1p-10f + (inBand && abs(x - n / 3) < side) - (inBand && abs(x - 2 * n / 3) < side);
  }

  float relaxed(float left, float right, float over, float under, float charge) {
    return (left + right + over + under + charge) * 0.25f;
  }

  kernel void interior(global const float* now, global float* next, int n, int firstRow) {
    int x = get_global_id(0), y = get_global_id(1) + 1;
    long pitch = n + 2, cell = y * pitch + x + 1;
    next[cell] = relaxed(now[cell - 1], now[cell + 1], now[cell - pitch], now[cell + pitch],
                         chargeAt(x, firstRow + y, n));
  }

  // The first and the last row, which need the neighbours'.
  kernel void edges(global const float* now, global float* next, int n, int firstRow, int rows,
                    global const float* above, global const float* below) {
    int x = get_global_id(0), y = get_global_id(1) * (rows - 1);
    long pitch = n + 2, cell = y * pitch + x + 1;
    next[cell] = relaxed(now[cell - 1], now[cell + 1], y == 0 ? above[x] : now[cell - pitch],
                         y == rows - 1 ? below[x] : now[cell + pitch],
                         chargeAt(x, firstRow + y, n));
  }

  // For each row, the largest change of the last step, and a hash of its values and their places.
  kernel void summarize(global const float* now, global const float* before, int n, int firstRow,
                        global float* changes, global long* hashes) {
    long y = get_global_id(0);
    float change = 0;
    ulong hash = firstRow + y;
    for (long cell = y * (n + 2) + 1; cell <= y * (n + 2) + n; cell++) {
      change = fmax(change, fabs(now[cell] - before[cell]));
      hash = (rotate(hash, 29UL) ^ as_uint(now[cell])) * 0x9e3779b97f4a7c15UL;
    }
    changes[y] = change;
    hashes[y] = hash;
  }`);

let [now, next] = [cl.zeros(Float32Array, rows * pitch), cl.zeros(Float32Array, rows * pitch)];
const [above, below] = [cl.zeros(Float32Array, n), cl.zeros(Float32Array, n)];
const [changes, hashes] = [cl.zeros(Float32Array, rows), cl.zeros(BigInt64Array, rows)];

/** @returns {Promise<void>} */
async function relax() {
  /** @param {number} y */
  const row = (y) => ({ array: now, offset: y * pitch + 1, length: n });
  const halos = Promise.all([
    exchange(row(0), up, below, down),
    exchange(row(rows - 1), down, above, up),
  ]);
  // The device works on this while the halos travel.
  interior.run([n, Math.max(rows - 2, 0)], now, next, n, firstRow);
  await halos;
  edges.run([n, Math.min(rows, 2)], now, next, n, firstRow, rows, above, below);
  [now, next] = [next, now];
}

/** @returns {Promise<number>} the largest change of any cell in the last step */
async function residual() {
  summarize.run(rows, now, next, n, firstRow, changes, hashes);
  const own = (await changes.read()).reduce((most, change) => Math.max(most, change));
  return allReduce(own, "max");
}

/** @param {string} line */
function report(line) {
  if (rank === 0) console.log(line);
}

const device = cl.device.getInfo(webcl.DEVICE_NAME);
report(`${n} x ${n} cells on ${size === 1 ? "1 rank" : `${size} ranks`}; rank 0 has ${device}`);

// The first step builds the kernels, so the clock starts after it.
let step = 1;
let milliseconds = 0;
await relax();
await cl.finish();
for (let part = 1; part <= Math.min(REPORTS, steps); part++) {
  const last = Math.ceil((part * steps) / Math.min(REPORTS, steps));
  await barrier();
  const start = performance.now();
  for (; step < last; step++) await relax();
  await cl.finish();
  await barrier();
  milliseconds += performance.now() - start;
  report(`step ${step} of ${steps}: residual ${(await residual()).toExponential(4)}`);
}
if (steps > 1) report(`${(milliseconds / (steps - 1)).toFixed(3)} ms a step`);

const ownSum = (await hashes.read()).reduce((sum, hash) => BigInt.asIntN(64, sum + hash));
const checksum = BigInt.asUintN(64, await allReduce(ownSum));
report(`checksum ${checksum.toString(16).padStart(16, "0")}`);
