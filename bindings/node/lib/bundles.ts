// Runs the bundles of js/ under Node, with the part of webcl-host's `native` that they use.

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { addon } from "./addon";
import { files } from "./files";
import { settings } from "./settings";

type Bundle = (native: object, module: { exports: object }) => void;

/** What a bundle sees as `globalThis`. */
export const intrinsics: Record<string, unknown> = Object.create(globalThis, {
  globalThis: { get: (): object => intrinsics },
  arrayFrom: { value: Array.from.bind(Array) },
});

/** Node has its own URL, which is all that webcl/system wants of the first two. */
const loaded = new Map<string, object>([
  ["url", { URL }],
  [
    "loader",
    {
      locate: (url: string) => ({ path: url.startsWith("file:") ? fileURLToPath(url) : undefined }),
    },
  ],
]);

export function load<Name extends keyof Bundles>(name: Name): Bundles[Name] {
  if (!loaded.has(name)) {
    const path = join(__dirname, "bundles", `${name}.cjs`);
    if (!existsSync(path)) throw new Error(`this needs webcl-host: Node has no ${name} for it`);
    const module = { exports: {} };
    (createRequire(__filename)(path) as Bundle)(nativeOfNode, module);
    loaded.set(name, module.exports);
  }
  return loaded.get(name) as Bundles[Name];
}

let library: object | undefined;

function bindings(name: string): object {
  if (name !== "library") throw new Error(`this needs webcl-host: Node has no ${name} for it`);
  if (library === undefined) addon.defineLibrary((library = {}));
  return library;
}

const nativeOfNode = {
  ...files,
  intrinsics,
  global: globalThis,
  strict: settings.strict,
  scriptArguments: process.argv.slice(process.argv[2] === "--" ? 3 : 2),
  load,
  isLoaded: (name: string): boolean => loaded.has(name),
  bindings,
  webclExports: (): object => addon.model,
  note: addon.note,
  now: (): number => performance.now(),
  queueTask: (task: () => void): void => void setImmediate(task),
  exit: (code: number): never => process.exit(code),
};
