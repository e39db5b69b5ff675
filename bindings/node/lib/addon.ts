// Loads the native addon that fits this Node.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { settings } from "./settings";

/** addon.cpp implements it. */
interface Addon {
  /** `webcl`, `WebCL` and the classes, which are globals too. */
  readonly model: Record<string, unknown>;
  note(text: string): void;
  defineLibrary(holder: object): void;
  /** For the main thread's exit event: the devices get a moment to finish before the end. */
  prepareExit(): void;
}

function addonPath(): string {
  const platform = `${process.platform}-${process.arch}`;
  const folder = join(__dirname, platform);
  const path = join(folder, `webcl-${process.versions.modules}.node`);
  if (existsSync(path)) return path;
  const abis = (existsSync(folder) ? readdirSync(folder) : []).flatMap(
    (name) => /^webcl-(\d+)\.node$/.exec(name)?.[1] ?? [],
  );
  throw new Error(
    `This copy of webcl has no addon for Node ${process.version} ` +
      `(ABI ${process.versions.modules}) on ${platform}` +
      `${abis.length > 0 ? `, only for ABI ${abis.join(" and ")}` : ""}. ` +
      "Install it from its git repository, which builds one, or run `npm pack` there with this Node.",
  );
}

const loading = { exports: { ...settings } };
process.dlopen(loading, addonPath());

export const addon = loading.exports as unknown as Addon;
