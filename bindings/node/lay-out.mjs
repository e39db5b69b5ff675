// Writes all of the npm package but its binaries.
// Usage: node lay-out.mjs BUNDLE_FOLDER PACKAGE_FOLDER

import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** The modules below `webcl`: each is a bundle of the same name, made from this source. */
const MODULES = {
  system: "js/runtime/system.ts",
  compute: "js/compute/index.ts",
  gpu: "js/gpu/index.ts",
};
const CLASSES = ["Exception", "Platform", "Device", "Context", "CommandQueue", "MemoryObject"]
  .concat(["Buffer", "Image", "Sampler", "Program", "Kernel", "Event", "UserEvent"])
  .map((name) => `WebCL${name}`);
/** Node has its own of these, or no graphics for them. */
const HOST_ONLY_BUNDLES = ["url", "loader", "page", "canvas", "webgl", "animation"];

const [bundleFolder, packageFolder] = process.argv.slice(2);
if (bundleFolder === undefined || packageFolder === undefined) {
  throw new Error("usage: node lay-out.mjs BUNDLE_FOLDER PACKAGE_FOLDER");
}
const repository = fileURLToPath(new URL("../..", import.meta.url));
const dist = join(packageFolder, "dist");

/** Copies these bundles, and those that they load. @param {string} from @param {string[]} roots */
function copyBundles(from, roots) {
  const names = new Set(roots);
  for (const name of names) {
    const code = readFileSync(join(from, `${name}.js`), "utf8");
    const wrapped = `module.exports = function (native, module) {${code}};\n`;
    writeFileSync(join(dist, "bundles", `${name}.cjs`), wrapped);
    for (const [, other = ""] of code.matchAll(/\bnative\.load\(\s*"(\w+)"/g)) {
      if (!HOST_ONLY_BUNDLES.includes(other)) names.add(other);
    }
  }
}

/** @param {string} source @returns {Promise<string[]>} */
async function exportsOf(source) {
  const { metafile } = await build({
    entryPoints: [join(repository, source)],
    bundle: true,
    packages: "external",
    format: "esm",
    write: false,
    metafile: true,
  });
  return Object.values(metafile.outputs).flatMap((output) => output.exports);
}

/** gpu.js is inside a bundle, so a user has no copy of its declarations to refer to. */
function gpuTypes() {
  const upstream = readFileSync(join(repository, "node_modules/gpu.js/src/index.d.ts"), "utf8");
  return [
    '/// <reference lib="dom" />',
    upstream.replace("type GPUMode =", "$& 'opencl' |"),
    "export class OpenCLKernel extends Kernel {}",
    "export class OpenCLTexture extends Texture {}\n",
  ].join("\n");
}

/** @param {string} file @param {string} code */
function writeEntry(file, code) {
  const header = file.endsWith(".mjs")
    ? 'import core from "./core.cjs";'
    : 'const core = require("./core.cjs");';
  writeFileSync(join(dist, file), `${header}\n${code}\n`);
}

for (const folder of ["bundles", "types"]) {
  rmSync(join(dist, folder), { recursive: true, force: true });
  mkdirSync(join(dist, folder), { recursive: true });
}
copyBundles(bundleFolder, ["dialects", ...Object.keys(MODULES)]);
await build({
  entryPoints: [join(repository, "bindings/node/lib/core.ts")],
  absWorkingDir: repository,
  outfile: join(dist, "core.cjs"),
  bundle: true,
  platform: "node",
  target: "node18",
});

writeEntry("index.cjs", "module.exports = core.rootWithExports();");
writeEntry(
  "index.mjs",
  `export const { webcl, WebCL, ${CLASSES.join(", ")} } = core.model;\nexport default webcl;`,
);
for (const [name, source] of Object.entries(MODULES)) {
  const all = await exportsOf(source);
  // `internal` is for other bundles.
  const list = `{ ${all.filter((one) => one !== "default" && one !== "internal").join(", ")} }`;
  const bundle = `core.load("${name}")`;
  const byDefault = all.includes("default") ? `\nexport default ${bundle}.default;` : "";
  writeEntry(`${name}.cjs`, `const ${list} = ${bundle};\nmodule.exports = ${list};`);
  writeEntry(`${name}.mjs`, `export const ${list} = ${bundle};${byDefault}`);
}

for (const name of ["webcl", "webcl-2011", "webcl-dialects", "system", "compute"]) {
  cpSync(join(repository, `types/${name}.d.ts`), join(dist, `types/${name}.d.ts`));
}
writeFileSync(join(dist, "types/gpu.d.cts"), gpuTypes());
cpSync(join(repository, "bindings/node/types"), join(dist, "types"), { recursive: true });
cpSync(join(bundleFolder, "../third-party-notices.txt"), join(dist, "third-party-notices.txt"));
for (const name of ["libclang-15-dev", "libcereal-dev"]) {
  // These are linked into the kernel helper.
  const licence = `/usr/share/doc/${name}/copyright`;
  if (existsSync(licence)) writeFileSync(join(dist, `${name}.txt`), readFileSync(licence));
}
for (const name of ["README.md", "LICENSE"]) {
  cpSync(join(repository, name), join(packageFolder, name));
}
// This folder is built already, so `npm pack` has nothing to prepare in it.
const manifest = JSON.parse(readFileSync(join(repository, "package.json"), "utf8"));
delete manifest.scripts;
writeFileSync(join(packageFolder, "package.json"), JSON.stringify(manifest, null, 2));
