// What an address in a script or page means on this machine. Reach it through the loader bundle.

import { shellQuoted } from "./quoting";

/** The file that is being run, which relative addresses start from. */
let programPath: string | undefined;

export function setProgramPath(path: string): void {
  programPath = path;
}

export function pathToUrl(path: string): string {
  const escaped = path.replace(/[%?#\\\s]/g, encodeURIComponent);
  return new (native.load("url").URL)(`file://${escaped}`).href;
}

export function programUrl(): string {
  return pathToUrl(programPath ?? `${native.workingFolder()}/`.replace("//", "/"));
}

/** Where an address leads: `path` is undefined for a remote one with no stand-in. */
export interface Place {
  url: string;
  path: string | undefined;
}

/** So that one stand-in serves http:, https: and //host alike, whatever the fragment. */
const withoutScheme = (url: string): string => url.replace(/^https?:|#.*$/gi, "");

let standIns: Map<string, string> | undefined;

function readStandIns(): Map<string, string> {
  const { resolveUrl } = native.load("url");
  return new Map(
    native.urlMap.map(([address, path]) => {
      // People leave the scheme out, as they do in an address bar.
      const whole = /^([a-z][a-z\d+.-]*:)?\/\//i.test(address) ? address : `//${address}`;
      return [withoutScheme(resolveUrl(whole, "http://localhost/") ?? address), path];
    }),
  );
}

function standInFor(url: string): string | undefined {
  standIns ??= readStandIns();
  const wanted = withoutScheme(url);
  return standIns.get(wanted) ?? standIns.get(wanted.replace(/\?.*/, ""));
}

const startsAtRoot = (address: string): boolean => /^\s*[/\\]/.test(address);

function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

function localPath(url: string): string {
  const { URL, percentDecodeString } = native.load("url");
  return native.load("encoding").decode(percentDecodeString(new URL(url).pathname));
}

/** Throws a TypeError for what is no address at all. */
export function locate(address: string, baseUrl: string = programUrl()): Place {
  const trimmed = address.trim();
  // These can be megabytes long, which is too much for the URL parser.
  if (/^data:/i.test(trimmed)) {
    return { url: `data:${trimmed.slice(5).replace(/[\t\n\r]/g, "")}`, path: undefined };
  }
  // Against a file: address this would name a file server; pages mean the web.
  const url = native
    .load("url")
    .resolveUrl(/^[/\\]{2}/.test(trimmed) ? `http:${trimmed}` : trimmed, baseUrl);
  if (url === undefined) throw new TypeError(`"${address}" is not a valid address`);
  if (!url.startsWith("file:///")) return { url, path: standInFor(url) };

  const path = localPath(url);
  if (native.root === "" || !startsAtRoot(address)) return { url, path };
  // An address made from location.pathname is inside the root already.
  const root = localPath(pathToUrl(`${native.root}/`)).replace(/\/+$/, "");
  const rooted = root !== "" && isWithin(path, root) ? path : root + path;
  const queryAndFragment = /[?#].*/.exec(url)?.[0] ?? "";
  return { url: pathToUrl(rooted) + queryAndFragment, path: rooted };
}

export interface Resource {
  url: string;
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/**
 * Reads what an address names, or throws an Error that says what to do about it. Its `code` is an
 * errno name, or "ENETUNREACH" for a remote address.
 */
export function readResource(address: string, baseUrl?: string): Resource {
  const { url, path } = locate(address, baseUrl);
  if (path === undefined) {
    if (url.startsWith("data:"))
      throw new Error("a data: address cannot hold a script; use a file");
    const remedy = `give it a local file with --map ${shellQuoted(`${url}=FILE`)}`;
    const error = new Error(`skipped ${url}: there is no network; ${remedy}`);
    throw Object.assign(error, { code: "ENETUNREACH" });
  }
  try {
    return { url, path, bytes: native.readFile(path) };
  } catch (error) {
    if (error instanceof Error && native.root === "" && startsAtRoot(address)) {
      error.message += " (or say where / points with --root DIR)";
    }
    throw error;
  }
}
