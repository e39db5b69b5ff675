// Starts files, and tells the host what an import means.

import { locate, pathToUrl, programUrl, readResource, setProgramPath } from "./addresses";

export { locate, pathToUrl, programUrl, readResource };

/** A bundle's export `internal` is for other bundles. */
function publicPartOf(bundle: object): object {
  return Object.fromEntries(Object.entries(bundle).filter(([name]) => name !== "internal"));
}

const BUILTIN_MODULES = new Map<string, () => object>([
  ["webcl", () => ({ ...native.webclExports(), default: native.webclExports().webcl })],
  ["webcl/compute", () => publicPartOf(native.load("compute"))],
  ["webcl/gpu", () => ({ ...native.load("gpu") })],
  ["webcl/mpi", () => ({ ...native.load("mpi") })],
  ["webcl/system", () => ({ ...native.load("system") })],
  ["webcl/test", () => ({ ...native.load("test") })],
]);

/** `path` is absolute. */
export function runFile(path: string, bytes: Uint8Array): void {
  const name = path.replace(/\/(\.\/)+/g, "/");
  setProgramPath(name);
  if (/\.html?$/i.test(name)) return native.load("page").openPage(name, bytes);
  if (/\.cl$/i.test(name)) throw new Error(`${name} is a kernel; run the script that builds it`);

  const text = native.load("encoding").decode(bytes);
  native.rememberSource(name, text);
  if (/\.mjs$/i.test(name)) void native.runModule({ text, name });
  else native.runScript({ text, name });
}

/** Sources that are not files, such as "[eval]", stand where the program does. */
function urlOf(name: string): string {
  return name.startsWith("/") ? pathToUrl(name) : programUrl();
}

/** Returns the module's name: its path, or the specifier of a built-in one. */
export function resolveModule(specifier: string, referrer: string): string {
  if (BUILTIN_MODULES.has(specifier)) return specifier;
  if (!/^(\.{0,2}\/|[a-z][a-z\d+.-]*:)/i.test(specifier) || specifier.startsWith("node:")) {
    const known = [...BUILTIN_MODULES.keys()].join(", ");
    throw new TypeError(
      `cannot import "${specifier}" in ${referrer}: a file's path starts with ./, ../ or /, ` +
        `and the built-in modules are ${known}`,
    );
  }
  const baseUrl = urlOf(referrer);
  // For a remote address, readResource throws the error that names the remedy.
  return locate(specifier, baseUrl).path ?? readResource(specifier, baseUrl).path;
}

/** Returns a file's text, or the exports of a built-in module. */
export function readModule(name: string, referrer: string): string | object {
  const builtin = BUILTIN_MODULES.get(name);
  if (builtin !== undefined) return builtin();
  try {
    return native.load("encoding").decode(native.readFile(name));
  } catch (error) {
    if (error instanceof Error) error.message += ` (imported by ${referrer})`;
    throw error;
  }
}

/** import(). It waits a microtask, as V8 cannot evaluate a module from within another. */
export async function importLater(specifier: string, referrer: unknown): Promise<unknown> {
  await undefined;
  return native.evaluateImport(specifier, typeof referrer === "string" ? referrer : "[eval]");
}

export function fillImportMeta(meta: Record<string, unknown>, name: string): void {
  meta.url = urlOf(name);
  if (!name.startsWith("/")) return;
  meta.filename = name;
  meta.dirname = name.slice(0, name.lastIndexOf("/")) || "/";
}
