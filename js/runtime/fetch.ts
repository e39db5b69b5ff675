// fetch, for local files and data: addresses.

import { decodeBase64 } from "./base64";

export { atob, btoa, toBase64 } from "./base64";

const CONTENT_TYPES = new Map([
  ["css", "text/css"],
  ["gif", "image/gif"],
  ["htm", "text/html"],
  ["html", "text/html"],
  ["jpeg", "image/jpeg"],
  ["jpg", "image/jpeg"],
  ["js", "text/javascript"],
  ["json", "application/json"],
  ["mjs", "text/javascript"],
  ["png", "image/png"],
  ["txt", "text/plain"],
  ["cl", "text/plain"],
  ["wasm", "application/wasm"],
  ["xml", "application/xml"],
]);

/** What a plain web server would answer for a file. */
export interface Reply {
  url: string;
  status: 200 | 404;
  statusText: string;
  /** Names are in lower case. */
  headers: Map<string, string>;
  body: Uint8Array<ArrayBuffer>;
}

function reply(url: string, status: 200 | 404, type: string, body: Reply["body"]): Reply {
  const headers = new Map([
    ["content-length", String(body.length)],
    ["content-type", type],
  ]);
  return { url, status, statusText: status === 200 ? "OK" : "Not Found", headers, body };
}

function replyOfData(url: string): Reply {
  const [, header, payload = ""] = /^data:([^,#]*),([^#]*)/.exec(url) ?? [];
  if (header === undefined) throw new Error("the data: address has no comma");
  const { percentDecodeString } = native.load("url");
  const type = header.trim().replace(/; *base64$/i, "");
  const body =
    type === header.trim()
      ? percentDecodeString(payload).slice()
      : decodeBase64(payload.includes("%") ? unescape(payload) : payload);
  if (body === undefined) throw new Error("the data: address is not valid base 64");
  const whole = type.startsWith(";") ? `text/plain${type}` : type;
  return reply(url, 200, whole.includes("/") ? whole : "text/plain;charset=US-ASCII", body);
}

/**
 * A missing file is a 404, with a note, since scripts seldom look. Throws for what a browser calls
 * a network error: a remote address, or a file that may not be read.
 */
export function request(address: string, baseUrl?: string): Reply {
  const loader = native.load("loader");
  if (/^\s*data:/i.test(address)) return replyOfData(loader.locate(address).url);
  try {
    const { url, path, bytes } = loader.readResource(address, baseUrl);
    const extension = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
    return reply(url, 200, CONTENT_TYPES.get(extension) ?? "application/octet-stream", bytes);
  } catch (error) {
    const { code, message } = error as Error & { code?: string };
    if (code !== "ENOENT" && code !== "ENOTDIR" && code !== "EISDIR") throw error;
    native.note(message);
    return reply(loader.locate(address, baseUrl).url, 404, "text/plain", new Uint8Array(0));
  }
}

class Headers extends Map<string, string | null> {
  override get(name: string): string | null {
    return super.get(name.toLowerCase()) ?? null;
  }

  override has(name: string): boolean {
    return super.has(name.toLowerCase());
  }
}

class Response {
  readonly url: string;
  readonly status: number;
  readonly statusText: string;
  readonly ok: boolean;
  readonly headers: Headers;
  #body: Uint8Array<ArrayBuffer> | undefined;

  constructor({ url, status, statusText, headers, body }: Reply) {
    this.url = url;
    this.status = status;
    this.statusText = statusText;
    this.ok = status === 200;
    this.headers = new Headers(headers);
    this.#body = body;
  }

  get bodyUsed(): boolean {
    return this.#body === undefined;
  }

  bytes(): Promise<Uint8Array<ArrayBuffer>> {
    const body = this.#body;
    if (body === undefined) return Promise.reject(new TypeError("the body has been read already"));
    this.#body = undefined;
    return Promise.resolve(body);
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return (await this.bytes()).buffer;
  }

  async text(): Promise<string> {
    return native.load("encoding").decode(await this.bytes());
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text()) as unknown;
  }
}

export async function fetch(address: unknown, options?: { method?: unknown }): Promise<Response> {
  const method = String(options?.method ?? "GET").toUpperCase();
  if (!["GET", "HEAD", "POST"].includes(method)) {
    throw new TypeError(`fetch reads local files, and cannot ${method} one`);
  }
  let answer: Reply;
  try {
    answer = request(String(address));
  } catch (error) {
    throw new TypeError(`fetch: ${(error as Error).message}`);
  }
  await new Promise<void>((resolve) => native.queueTask(resolve));
  return new Response(method === "HEAD" ? { ...answer, body: new Uint8Array(0) } : answer);
}
