// Compares webcl/gpu with each way that gpu.js itself has of running without a GPU. Those run under
// Node, where gpu.js has threads.
// Usage: node tests/bench/gpujs.mjs WEBCL_HOST

import { execFileSync } from "node:child_process";
import { argv } from "node:process";
import stock from "gpu.js";
import { measure, ROUNDS, SIZE, STEPS } from "./gpujs-stencil.mjs";

const OURS = `import { GPU } from "webcl/gpu";
import { measure } from "./tests/bench/gpujs-stencil.mjs";
const device = new GPU().createKernel(function () {}).context.device.getInfo(webcl.DEVICE_NAME);
console.log(JSON.stringify({ device, ...(await measure(GPU, "opencl")) }));`;

const ours = JSON.parse(execFileSync(argv[2], ["-e", OURS], { encoding: "utf8" }));
const printRow = (name, ...cells) =>
  console.log(name.padEnd(24) + cells.map((cell) => cell.padStart(12)).join(""));

console.log(`\ngpu.js: ${STEPS} steps of a ${SIZE} x ${SIZE} stencil, median of ${ROUNDS} rounds`);
console.log(`OpenCL on ${ours.device}`);
printRow("mode", "ms a step", "over opencl");
printRow("opencl", ours.milliseconds.toFixed(3), "1.0");
for (const [mode, asOnePlan] of [["cpu"], ["webasm"], ["webasm", true]]) {
  const { milliseconds, sum } = await measure(stock.GPU, mode, asOnePlan);
  if (!(Math.abs(sum / ours.sum - 1) < 1e-5)) throw new Error(`${mode} gives another result`);
  const name = asOnePlan ? `${mode}, createPipeline` : mode;
  printRow(name, milliseconds.toFixed(3), (milliseconds / ours.milliseconds).toFixed(1));
}
