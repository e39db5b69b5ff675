import { parseURL, serializeURL } from "whatwg-url";

export { URL, URLSearchParams, percentDecodeString } from "whatwg-url";

/** The absolute form of an address, or undefined if it is not valid. */
export function resolveUrl(address: string, base: string): string | undefined {
  const url = parseURL(address, { baseURL: parseURL(base) ?? undefined });
  return url === null ? undefined : serializeURL(url);
}
