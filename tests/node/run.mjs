// Runs one file of tests for "webcl/test" under Node, on the npm package of a build folder.
// Usage: [WEBCL_BUILD_DIR=build] node tests/node/run.mjs FILE [ARG...]

import { readFileSync } from "node:fs";
import { register } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { buildFolder, failUnfinished } from "./harness.mjs";

const [file] = process.argv.splice(2, 1);
const strict = readFileSync(file, "utf8").split("\n")[0].includes("webcl-host: --strict");
process.env[strict ? "WEBCL_STRICT" : "WEBCL_OLD_TYPED_ARRAYS"] = "1";
globalThis.window = globalThis;

register("./resolve.mjs", import.meta.url, {
  data: pathToFileURL(join(buildFolder, "npm/package.json")).href,
});
await import("webcl");
process.on("exit", failUnfinished);
await import(pathToFileURL(resolve(file)).href);
