// The one window and its document.

import { Document } from "domino";

export const window = native.global;

export const document = new Document(true);
document.defaultView = window;
document.currentScript = null;
document._byId = new Map();

/** `path` is undefined when the document is a plain script's. */
export const page: { path: string | undefined; encoding: string } = {
  path: undefined,
  encoding: "UTF-8",
};
