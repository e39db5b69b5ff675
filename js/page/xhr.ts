// XMLHttpRequest, for local files.

import { EventTarget } from "domino";
import type { Reply } from "../runtime/fetch";
import { printable } from "../runtime/quoting";
import { DOMException } from "./dom-exception";
import { fire } from "./events";
import { defineHandlers } from "./handlers";
import { baseUrl } from "./location";

const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };
const { UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE } = STATES;

interface Request {
  method: string;
  address: string;
  base: string;
  isAsync: boolean;
  sent: boolean;
}

function invalidState(message: string): DOMException {
  return new DOMException(`XMLHttpRequest: ${message}`, "InvalidStateError");
}

function answer({ method, address, base }: Request): Reply | DOMException {
  try {
    if (!["GET", "HEAD", "POST"].includes(method)) {
      throw new Error(`XMLHttpRequest reads local files, and cannot ${method} one`);
    }
    const reply = native.load("fetch").request(address, base);
    return method === "HEAD" ? { ...reply, body: new Uint8Array(0) } : reply;
  } catch (error) {
    const message = printable((error as Error).message);
    native.note(message);
    return new DOMException(message, "NetworkError");
  }
}

export class XMLHttpRequest extends EventTarget {
  timeout = 0;
  withCredentials = false;
  readonly upload = new EventTarget();
  #state = UNSENT;
  /** Replaced by open() and abort(), which is how the rest of an earlier request is dropped. */
  #request: Request | undefined;
  #reply: Reply | undefined;
  #decoded: { text?: string; object?: unknown } = {};
  #responseType = "";
  #mimeType = "";

  get readyState(): number {
    return this.#state;
  }

  get status(): number {
    return this.#reply?.status ?? 0;
  }

  get statusText(): string {
    return this.#reply?.statusText ?? "";
  }

  get responseURL(): string {
    return this.#reply?.url.replace(/#.*/, "") ?? "";
  }

  get responseType(): string {
    return this.#responseType;
  }

  set responseType(type: string) {
    if (this.#state >= LOADING) throw invalidState("responseType is set too late");
    if (type === "blob" || type === "document") {
      const message = `XMLHttpRequest gives text, json or an arraybuffer here, and no ${type}`;
      throw new DOMException(message, "NotSupportedError");
    }
    if (["", "text", "json", "arraybuffer"].includes(type)) this.#responseType = type;
  }

  get responseText(): string {
    if (!this.#wantsText()) throw invalidState(`no responseText for "${this.#responseType}"`);
    if (this.#reply === undefined || this.#state < LOADING) return "";
    const { decode, labelToName } = native.load("encoding");
    const charset = /;\s*charset\s*=\s*"?([^";]*)/i.exec(this.#mimeType)?.[1] ?? "";
    return (this.#decoded.text ??= decode(this.#reply.body, labelToName(charset) ?? "utf-8"));
  }

  get response(): unknown {
    if (this.#wantsText()) return this.responseText;
    if (this.#reply === undefined || this.#state !== DONE) return null;
    if (this.#responseType === "arraybuffer") return this.#reply.body.buffer;
    try {
      return (this.#decoded.object ??= JSON.parse(
        native.load("encoding").decode(this.#reply.body),
      ));
    } catch {
      return null;
    }
  }

  open(method: unknown, address: unknown, ...rest: unknown[]): void {
    if (address === undefined)
      throw new TypeError("XMLHttpRequest.open needs a method and an address");
    this.#request = {
      method: String(method).toUpperCase(),
      address: String(address),
      base: baseUrl(),
      isAsync: rest.length === 0 || Boolean(rest[0]),
      sent: false,
    };
    this.#reply = undefined;
    this.#decoded = {};
    if (this.#state !== OPENED) this.#enter(OPENED, false);
  }

  /** A file has no use for headers, so only the order of the calls is checked. */
  setRequestHeader(): void {
    this.#unsentRequest();
  }

  overrideMimeType(type: unknown): void {
    if (this.#state >= LOADING) throw invalidState("overrideMimeType is called too late");
    this.#mimeType = String(type);
  }

  getResponseHeader(name: unknown): string | null {
    return this.#reply?.headers.get(String(name).toLowerCase()) ?? null;
  }

  getAllResponseHeaders(): string {
    return [...(this.#reply?.headers ?? [])]
      .map(([name, value]) => `${name}: ${value}\r\n`)
      .join("");
  }

  send(): void {
    const request = this.#unsentRequest();
    request.sent = true;
    if (request.isAsync) {
      this.#progress("loadstart", false);
      return native.queueTask(() => this.#receive(request));
    }
    const reply = answer(request);
    if (reply instanceof DOMException) {
      this.#state = DONE;
      throw reply;
    }
    this.#reply = reply;
    this.#finish("load", false);
  }

  abort(): void {
    const isUnderWay = this.#request?.sent === true && this.#state !== DONE;
    this.#reply = undefined;
    if (isUnderWay) {
      this.#request = undefined;
      this.#finish("abort", false);
    }
    if (this.#state === DONE) this.#state = UNSENT;
  }

  #wantsText(): boolean {
    return this.#responseType === "" || this.#responseType === "text";
  }

  #unsentRequest(): Request {
    if (this.#request === undefined || this.#request.sent) throw invalidState("call open() first");
    return this.#request;
  }

  #receive(request: Request): void {
    if (this.#request !== request) return;
    const reply = answer(request);
    if (reply instanceof DOMException) return this.#finish("error", true);
    this.#reply = reply;
    const stages = [
      () => this.#enter(HEADERS_RECEIVED, true),
      () => reply.body.length > 0 && this.#enter(LOADING, true),
      () => this.#progress("progress", true),
      () => this.#finish("load", true),
    ];
    for (const stage of stages) if (this.#request === request) stage();
  }

  #enter(state: number, fromTask: boolean): void {
    this.#state = state;
    fire(this, "readystatechange", fromTask);
  }

  #progress(type: string, fromTask: boolean): void {
    const total = this.#reply?.body.length ?? 0;
    fire(this, type, fromTask, { lengthComputable: total > 0, loaded: total, total });
  }

  #finish(outcome: string, fromTask: boolean): void {
    this.#enter(DONE, fromTask);
    this.#progress(outcome, fromTask);
    this.#progress("loadend", fromTask);
  }
}

Object.assign(XMLHttpRequest, STATES);
Object.assign(XMLHttpRequest.prototype, STATES, { responseXML: null });
defineHandlers(
  XMLHttpRequest.prototype,
  "readystatechange loadstart progress abort error load timeout loadend".split(" "),
);
