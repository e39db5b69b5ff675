// The module "webcl/test" for Node: webcl-host's own bundles, which print a line for each test.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setImmediate } from "node:timers";
import { fileURLToPath } from "node:url";
import { inspect } from "node:util";
import { compileFunction } from "node:vm";

export const buildFolder = resolve(
  process.env.WEBCL_BUILD_DIR ?? fileURLToPath(new URL("../../build", import.meta.url)),
);

const loaded = { inspect: { inspect } };
const native = {
  intrinsics: Object.assign(Object.create(globalThis), { arrayFrom: Array.from.bind(Array) }),
  global: globalThis,
  queueTask: setImmediate,
  surviveErrors() {},
  writeOutput: (text) => process.stdout.write(text),
  failRun(message) {
    console.error(message);
    process.exitCode = 1;
  },
  load(name) {
    if (name in loaded) return loaded[name];
    const module = { exports: {} };
    const code = readFileSync(join(buildFolder, "js/bundles", `${name}.js`), "utf8");
    compileFunction(code, ["native", "module"], { filename: `webcl:${name}` })(native, module);
    return (loaded[name] = module.exports);
  },
};

export const { test, assert } = native.load("test");
export const { failUnfinished } = native.load("harness");
