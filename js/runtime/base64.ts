// Base 64 as the web has it: atob, btoa and data: addresses.

import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { latin1fromString, latin1toString } from "@exodus/bytes/single-byte.js";

export { toBase64 };

/** Undefined for what is not base 64. White space, missing padding and stray last bits are fine. */
export function decodeBase64(text: string): Uint8Array<ArrayBuffer> | undefined {
  const packed = text.replace(/[\t\n\f\r ]/g, "");
  const digits = packed.length % 4 === 0 ? packed.replace(/==?$/, "") : packed;
  if (digits.length % 4 === 1 || /[^A-Za-z\d+/]/.test(digits)) return undefined;
  // The library insists on zero bits after the last byte, so it gets whole groups.
  const bytes = fromBase64(digits.padEnd(4 * Math.ceil(digits.length / 4), "A"));
  return bytes.slice(0, Math.floor((3 * digits.length) / 4));
}

function onlyArgument(name: string, values: unknown[]): string {
  if (values.length === 0) throw new TypeError(`${name} needs a string`);
  return `${values[0] as string}`;
}

function invalid(message: string): Error {
  return new (native.load("domException").DOMException)(message, "InvalidCharacterError");
}

export function atob(...values: unknown[]): string {
  const bytes = decodeBase64(onlyArgument("atob", values));
  if (bytes === undefined) throw invalid("atob: the string is not base 64");
  return latin1toString(bytes);
}

export function btoa(...values: unknown[]): string {
  const text = onlyArgument("btoa", values);
  if (/[\u0100-\uffff]/.test(text)) throw invalid("btoa: the string has a character above 255");
  return toBase64(latin1fromString(text));
}
