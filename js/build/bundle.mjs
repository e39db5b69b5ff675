// Bundles each entry point of js/ into the body of a function of `native` and `module`.
// Usage: node bundle.mjs OUTPUT_FOLDER

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { dominoPatches } from "./domino-patches.mjs";
import { inspectPatch } from "./inspect-patch.mjs";
import { writeNotices } from "./notices.mjs";

/** The names are those of `Bundles` in js/runtime/native.d.ts. */
const ENTRY_POINTS = {
  animation: "animation/index.ts",
  boot: "runtime/boot.ts",
  canvas: "canvas/index.ts",
  compute: "compute/index.ts",
  console: "runtime/console.ts",
  dialects: "dialects/index.ts",
  domException: "runtime/dom-exception.ts",
  encoding: "runtime/encoding.ts",
  fetch: "runtime/fetch.ts",
  gpu: "gpu/index.ts",
  idna: "runtime/idna.ts",
  inspect: "runtime/inspect.ts",
  loader: "runtime/loader.ts",
  mpi: "mpi/index.ts",
  page: "page/index.ts",
  qunit: "testing/qunit.ts",
  system: "runtime/system.ts",
  test: "testing/index.ts",
  harness: "testing/harness.ts",
  url: "runtime/url.ts",
  webgl: "webgl/index.ts",
};

/** What the libraries in a bundle need. @type {Record<string, import("esbuild").BuildOptions>} */
const BUNDLE_OPTIONS = {
  // gpu.js tries for these in `try`, and would put a tool of its own on `window`.
  gpu: { external: ["gl", "os", "worker_threads"], define: { window: "undefined" } },
  inspect: { plugins: [inspectPatch] },
  page: {
    inject: ["page/dom-exception.ts"],
    plugins: [dominoPatches],
  },
  qunit: { inject: ["testing/qunit-globals.ts"] },
  url: { inject: ["runtime/text-globals.ts"], alias: { tr46: "./runtime/idna-on-demand.ts" } },
};

// Old pages define their own `Map` or `Promise`, and a bundle may load after they have. So each
// bundle shadows the global names with the values that they had when the host started.
const INTRINSICS = `Array ArrayBuffer BigInt Boolean DataView Date Error Float32Array Float64Array
  Function Int8Array Int16Array Int32Array JSON Map Math Number Object Promise Proxy RangeError
  ReferenceError Reflect RegExp Set SharedArrayBuffer String Symbol SyntaxError TypeError URIError
  Uint8Array Uint8ClampedArray Uint16Array Uint32Array WeakMap WeakRef WeakSet decodeURIComponent
  encodeURIComponent isFinite isNaN parseFloat parseInt decodeURI encodeURI escape unescape
  AggregateError Atomics BigInt64Array BigUint64Array EvalError FinalizationRegistry Intl`
  .split(/\s+/)
  .join(",");
const CAPTURE = `const intrinsics=native.intrinsics={__proto__:null,${INTRINSICS}};intrinsics.globalThis=intrinsics;intrinsics.arrayFrom=Array.from.bind(Array);`;
const SHADOW = `const globalThis=native.intrinsics,{${INTRINSICS}}=globalThis;`;

/**
 * esbuild leaves regular expressions as they are, and V8 takes our sources as Latin-1.
 * @param {string} code
 * @returns {string}
 */
function toAscii(code) {
  return code.replace(
    /[\u0080-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

const outputFolder = process.argv[2];
if (outputFolder === undefined) throw new Error("usage: node bundle.mjs OUTPUT_FOLDER");
rmSync(outputFolder, { recursive: true, force: true });
mkdirSync(outputFolder, { recursive: true });

/** @type {string[]} */
const inputs = [];
for (const [name, entryPoint] of Object.entries(ENTRY_POINTS)) {
  const {
    outputFiles = [],
    warnings,
    metafile,
  } = await build({
    absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
    entryPoints: [entryPoint],
    bundle: true,
    write: false,
    format: "cjs",
    platform: "neutral",
    mainFields: ["main"],
    target: "chrome102",
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: "none",
    metafile: true,
    ...BUNDLE_OPTIONS[name],
    // Prototype.js and MooTools replace this with a function that means something else.
    define: { "Array.from": "globalThis.arrayFrom", ...BUNDLE_OPTIONS[name]?.define },
  });
  if (warnings.length > 0) throw new Error(`${entryPoint} has warnings`);
  inputs.push(...Object.keys(metafile?.inputs ?? {}));
  const code = outputFiles.map((file) => file.text).join("");
  const prologue = name === "boot" ? CAPTURE : "";
  writeFileSync(
    join(outputFolder, `${name}.js`),
    toAscii(`"use strict";${prologue}{${SHADOW}(function(){${code}})()}`),
  );
}
writeNotices(inputs, join(outputFolder, "../third-party-notices.txt"));
