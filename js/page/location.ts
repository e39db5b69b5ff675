// The page's address. The run never leaves the page.

import type { Element } from "domino";
import { printable } from "../runtime/quoting";
import { page, window } from "./document";
import { fire } from "./events";
import { observe } from "./mutations";
import { inTreeOrder } from "./tree";

let fragment = "";
const baseElements = new Set<Element>();

observe({
  connected(element): void {
    if (element.localName === "base") baseElements.add(element);
  },
  disconnected: (element) => baseElements.delete(element),
});

/** A page takes its arguments as a page on the web would: in the query. */
function fileUrl(): string {
  const file = native.load("loader").programUrl();
  if (page.path === undefined || native.scriptArguments.length === 0) return file;
  const url = new (native.load("url").URL)(file);
  url.search = native.scriptArguments.join("&");
  return url.href;
}

export const pageUrl = (): string => fileUrl() + fragment;

function resolveAgainst(address: string, base: string): string | undefined {
  try {
    return native.load("loader").locate(address, base).url;
  } catch {
    return undefined;
  }
}

export function baseUrl(): string {
  const base = inTreeOrder(baseElements).find((element) => element.hasAttribute("href"));
  return (base && resolveAgainst(base.getAttribute("href") ?? "", fileUrl())) ?? fileUrl();
}

/** Undefined for what is no address. */
export const resolve = (address: string): string | undefined => resolveAgainst(address, baseUrl());

export function navigate(address: string): void {
  const code = /^\s*javascript:(.*)/is.exec(address)?.[1];
  if (code !== undefined) {
    const text = native.load("encoding").decode(native.load("url").percentDecodeString(code));
    return native.queueTask(() => native.runScript({ text, name: "[javascript:]" }));
  }
  const [oldURL, newURL] = [pageUrl(), resolve(address) ?? address];
  if (!newURL.startsWith(`${fileUrl()}#`)) {
    return native.note(`the page asked to go to ${printable(newURL)}; the run stays on this page`);
  }
  fragment = newURL.slice(fileUrl().length);
  if (newURL === oldURL) return;
  native.queueTask(() => fire(window, "hashchange", true, { oldURL, newURL }));
}

/** The run has one entry, so there is nowhere to go back to. */
export const history = {
  length: 1,
  back(): void {},
  forward(): void {},
  go(): void {},
};

export const location = {
  get href(): string {
    return pageUrl();
  },
  set href(address: unknown) {
    navigate(String(address));
  },
  origin: "file://",
  assign: (address: unknown): void => navigate(String(address)),
  replace: (address: unknown): void => navigate(String(address)),
  reload: (): void =>
    native.note("the page asked to be loaded again; the run goes on without that"),
  toString: pageUrl,
};

for (const part of [
  "protocol",
  "host",
  "hostname",
  "port",
  "pathname",
  "search",
  "hash",
] as const) {
  Object.defineProperty(location, part, {
    enumerable: true,
    get: () => new (native.load("url").URL)(pageUrl())[part],
    set(value: unknown): void {
      const url = new (native.load("url").URL)(pageUrl());
      url[part] = part === "hash" && value === "" ? "#" : String(value);
      navigate(url.href);
    },
  });
}
