// Runs the tests of gpu.js's repository whose names end in the mode "gpu" on webcl/gpu under Node,
// and compares the results with tests/expectations/gpujs.txt. docs/gpu.md has the commands.
// Usage: [WEBCL_BUILD_DIR=build] node tests/gpu/upstream.mjs CHECKOUT [PART_OF_A_PATH...]

import { readdirSync, readFileSync } from "node:fs";
import Module, { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import process from "node:process";
import { buildFolder } from "../node/harness.mjs";

const IN_GPU_MODE = /\bgpu\)?\s*$/;

const [checkout, ...filters] = process.argv.slice(2);
if (checkout === undefined) {
  console.error("usage: node tests/gpu/upstream.mjs CHECKOUT [PART_OF_A_PATH...]");
  process.exit(2);
}
const require = createRequire(import.meta.url);
const QUnit = require("qunit");
const library = require(join(buildFolder, "npm/dist/gpu.cjs"));
const testFolder = resolve(checkout, "test");

let file;
let labels;
/** Many tests of one file are named just "gpu", so a repeated name gets a number. */
const declaring = (declare) => (name, body) => {
  if (!IN_GPU_MODE.test(name)) return;
  labels.push(name);
  const count = labels.filter((other) => other === name).length;
  declare(`${file}: ${name.trim()}${count > 1 ? ` [${count}]` : ""}`, body);
};
const qunit = { ...QUnit, test: declaring(QUnit.test), skip: declaring(QUnit.skip), module() {} };

const load = Module._load;
Module._load = (request, parent, ...rest) => {
  if (request === "qunit") return qunit;
  const isLibrary = resolve(dirname(parent?.filename ?? "/"), request) === resolve(checkout, "src");
  return isLibrary ? library : load(request, parent, ...rest);
};

// Two tests that have nothing to do with GL ask it whether to run, and how large to be.
Object.defineProperty(library.GPU, "isWebGL2Supported", { value: true });
Object.defineProperty(library.WebGLKernel, "features", { value: { maxTextureSize: 16384 } });

// No test may pass because it ran on another back end.
const strays = new Set();
for (const name of ["WebAssemblyKernel", "WebGLKernel"]) {
  library[name].prototype.run = () => strays.add(QUnit.config.current.testName);
}

function loadTests(path) {
  try {
    require(path);
  } catch (error) {
    QUnit.test(`${file}: loading`, () => Promise.reject(error));
  }
}

const isChosen = (path) => filters.length === 0 || filters.some((part) => path.includes(part));
for (file of readdirSync(testFolder, { recursive: true }).sort()) {
  if (!/^(features|internal|issues)\/[^/]*\.js$/.test(file) || !isChosen(file)) continue;
  const path = join(testFolder, file);
  labels = [];
  if (/\bgpu\)?\s*['"`],/.test(readFileSync(path, "utf8"))) loadTests(path);
}

const expected = new Map();
const listed = readFileSync(new URL("../expectations/gpujs.txt", import.meta.url), "utf8");
for (const [, verdict, name] of listed.matchAll(/^(FAIL|SKIP) (.*?) # .+$/gm)) {
  if (isChosen(name.split(":")[0])) expected.set(name, verdict);
}

const counts = { PASS: 0, FAIL: 0, SKIP: 0 };
let surprises = 0;
QUnit.on("testEnd", ({ name, status, errors }) => {
  const verdict = strays.has(name)
    ? "FAIL"
    : ({ passed: "PASS", skipped: "SKIP" }[status] ?? "FAIL");
  counts[verdict]++;
  const wanted = expected.get(name) ?? "PASS";
  expected.delete(name);
  if (verdict === wanted) return;
  surprises++;
  const [{ message = "", actual, expected: right } = {}] = errors;
  const values = right === undefined ? "" : ` got ${actual}, not ${right}`;
  console.log(`${verdict} ${name} # ${`${message}${values}`.replace(/\s+/g, " ").slice(0, 400)}`);
});
QUnit.on("runEnd", () => {
  for (const name of expected.keys()) console.log(`there is no test ${name}`);
  surprises += expected.size;
  console.log(
    `${counts.PASS} pass, ${counts.FAIL} fail, ${counts.SKIP} skip; ${surprises} unexpected`,
  );
  process.exitCode = surprises > 0 ? 1 : 0;
});
QUnit.config.testTimeout = 60_000;
QUnit.start();
