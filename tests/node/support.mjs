// For tests that use the npm package from a project of their own.

import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { folderWith, repository, run } from "../cli/support.mjs";

export const builtPackage = resolve(
  process.env.WEBCL_BUILD_DIR ?? join(repository, "build"),
  "npm",
);

export function projectWith(files = {}) {
  const folder = folderWith(files);
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(builtPackage, join(folder, "node_modules/webcl"));
  return folder;
}

export function node(args, { cwd = projectWith(), ...options } = {}) {
  return run(args, { binary: process.execPath, cwd, ...options });
}

// Returns what a script prints, if it ends well.
export function outputOf(code, { type = "cjs", files = {}, args = [], ...options } = {}) {
  const cwd = projectWith({ [`main.${type}`]: code, ...files });
  const { status, stdout, stderr } = node([`main.${type}`, ...args], { cwd, ...options });
  assert.equal(status, 0, stderr);
  return stdout;
}

// Leaves `queue`, `kernel` and its one-int `buffer` for the code that follows.
export const setUp = (body = "*a += 42;") => `
  const webcl = require("webcl");
  const context = webcl.createContext(), queue = context.createCommandQueue();
  const program = context.createProgram("kernel void k(global volatile int* a) { ${body} }");
  program.build();
  const kernel = program.createKernel("k"), buffer = context.createBuffer(webcl.MEM_READ_WRITE, 4);
  kernel.setArg(0, buffer);
  const launch = (event) => queue.enqueueNDRangeKernel(kernel, 1, null, [1], null, null, event);
  const read = (to = new Int32Array(1)) => (queue.enqueueReadBuffer(buffer, true, 0, 4, to), to[0]);`;

// Every module of the package at work, for an installed copy. It prints USES_ALL_OUTPUT.
export const USES_ALL = `
  import { createRequire } from "node:module";
  import { open } from "webcl/compute";
  import { GPU } from "webcl/gpu";
  import { writeFile } from "webcl/system";
  const require = createRequire(import.meta.url);
  ${setUp()}
  launch();
  const cl = open();
  const doubled = new GPU().createKernel(function (a) { return 2 * a[this.thread.x]; }, { output: [2] });
  const results = [read(), await cl.sum(cl.array(Int32Array.of(1, 2, 3))), ...doubled([4, 5])];
  writeFile("-", results.join(" ") + "\\n");`;
export const USES_ALL_OUTPUT = "42 6 8 10\n";
