import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import sniffHtmlEncoding from "html-encoding-sniffer";

export { TextDecoder, TextEncoder, labelToName } from "@exodus/bytes/encoding.js";

/** Decodes as browsers do: a byte order mark wins over `encoding`, and is dropped. */
export function decode(bytes: Uint8Array, encoding = "utf-8"): string {
  return legacyHookDecode(bytes, encoding);
}

/** The encoding that a page declares, or else UTF-8. */
export function encodingOfPage(bytes: Uint8Array): string {
  return sniffHtmlEncoding(bytes, { defaultEncoding: "UTF-8" });
}
