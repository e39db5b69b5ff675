// Starts WebCL in this thread. Every entry point of the package comes here, so all share one model.

import { isMainThread } from "node:worker_threads";
import { allowOldTypedArrayUse } from "../../../js/dialects/typed-arrays";
import { addon } from "./addon";
import { intrinsics, load } from "./bundles";
import { settings } from "./settings";

export { load };
export const { model } = addon;

const global: Record<string, unknown> = globalThis;

if (!settings.strict) {
  const { addDialects, dialectGlobals } = load("dialects");
  addDialects(model);
  for (const [name, make] of Object.entries(dialectGlobals)) {
    Object.defineProperty(global, name, { value: make(model), writable: true, configurable: true });
  }
}
if (settings.oldTypedArrays) allowOldTypedArrayUse(global, intrinsics);

if (isMainThread) process.on("exit", () => addon.prepareExit());

/** What require("webcl") gives: `webcl` itself, as node-webcl did, with the named exports on it. */
export function rootWithExports(): object {
  const root = model.webcl as object;
  for (const [name, value] of Object.entries(model)) {
    if (name in root) continue;
    Object.defineProperty(root, name, { value, writable: true, configurable: true });
  }
  return root;
}
