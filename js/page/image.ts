// The img element, which loads and decodes its picture in one task.

import { HTMLImageElement } from "domino";
import type { Picture } from "../canvas/surface";
import { printable, quoted } from "../runtime/quoting";
import { markAsPictures } from "./canvas";
import { document } from "./document";
import { DOMException } from "./dom-exception";
import { fire } from "./events";
import { delayLoad, loadEmptyPageIfNone } from "./lifecycle";
import { resolve } from "./location";
import { extend } from "./members";
import { observe } from "./mutations";

/** What came of the latest `src`. Until that has loaded, the picture is that of the one before. */
interface Request {
  url: string;
  picture: Picture | null;
  state: "loading" | "loaded" | "broken";
  waiting: (() => void)[];
}

const requests = new WeakMap<object, Request>();
/** As in browsers, a file that an image already shows is there at once for another. */
const available = new Map<string, WeakRef<Picture>>();
const unused = new FinalizationRegistry<string>((url) => {
  if (available.get(url)?.deref() === undefined) available.delete(url);
});

function decodeFile(address: string, url: string): Picture | null {
  try {
    if (url === "") throw new Error("that is not a valid address");
    const { status, body } = native.load("fetch").request(url);
    // A missing file has had its note.
    if (status !== 200) return null;
    const [width, height, rgba] = native.bindings("canvas").decode(body);
    const picture = { width, height, data: new Uint8ClampedArray(rgba.buffer) };
    if (url.startsWith("data:")) return picture;
    available.set(url, new WeakRef(picture));
    unused.register(picture, url);
    return picture;
  } catch (error) {
    const reason = printable((error as Error).message.replace(/^decode: /, ""));
    if (address.trim() !== "") native.note(`cannot load the image ${quoted(address)}: ${reason}`);
    return null;
  }
}

function settle(request: Request | undefined): void {
  for (const task of request?.waiting.splice(0) ?? []) task();
}

function update(element: object, name: string, address: string | null): void {
  if (name !== "src" || !(element instanceof HTMLImageElement) || element.doc !== document) return;
  const earlier = requests.get(element);
  requests.delete(element);
  settle(earlier);
  if (address === null) return;

  const url = address.trim() === "" ? "" : (resolve(address) ?? "");
  const known = available.get(url)?.deref();
  const picture = known ?? earlier?.picture ?? null;
  const request: Request = { url, picture, state: known ? "loaded" : "loading", waiting: [] };
  requests.set(element, request);
  const stopDelaying = delayLoad();
  native.queueTask(() => {
    stopDelaying();
    if (requests.get(element) !== request) return;
    request.picture = known ?? available.get(url)?.deref() ?? decodeFile(address, url);
    request.state = request.picture === null ? "broken" : "loaded";
    settle(request);
    fire(element, request.picture === null ? "error" : "load", true);
  });
}

observe({
  attribute: (element, name, _, value) => update(element, name, value),
  attributeRepeated: update,
});

export function pictureOfImage(element: HTMLImageElement): Picture | null {
  return requests.get(element)?.picture ?? null;
}

export function isBrokenImage(element: unknown): boolean {
  return requests.get(element as object)?.state === "broken";
}

function sideAttribute(element: HTMLImageElement, name: string): number | undefined {
  const digits = /^\s*(\d{1,10})(?![\d.]*%)/.exec(element._getattr(name) ?? "")?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The attributes, or else the picture's size. One attribute alone keeps the proportions. */
export function imageSize(source: object): { width: number; height: number } {
  const element = source as HTMLImageElement;
  const [width, height] = [sideAttribute(element, "width"), sideAttribute(element, "height")];
  const picture = pictureOfImage(element);
  if (picture === null) return { width: width ?? 0, height: height ?? 0 };
  // As in browsers, that holds only for an image that is on the page.
  const scaled = (side: number, other: number | undefined, otherSide: number): number =>
    other !== undefined && element.rooted ? Math.round((side * other) / otherSide) : side;
  return {
    width: width ?? scaled(picture.width, height, picture.height),
    height: height ?? scaled(picture.height, width, picture.width),
  };
}

markAsPictures(HTMLImageElement.prototype);

for (const side of ["width", "height"] as const) {
  Object.defineProperty(HTMLImageElement.prototype, side, {
    get(this: HTMLImageElement): number {
      return imageSize(this)[side];
    },
  });
}

extend(HTMLImageElement.prototype, {
  get naturalWidth(): number {
    return pictureOfImage(this)?.width ?? 0;
  },
  get naturalHeight(): number {
    return pictureOfImage(this)?.height ?? 0;
  },
  get complete(): boolean {
    const request = requests.get(this);
    return request?.state !== "loading" || request.url === "";
  },
  get currentSrc(): string {
    return requests.get(this)?.url ?? "";
  },
  async decode(): Promise<void> {
    const request = requests.get(this);
    if (request?.state === "loading") await new Promise<void>((done) => request.waiting.push(done));
    if (request?.state === "loaded") return;
    throw new DOMException("decode: the image could not be loaded", "EncodingError");
  },
});

export function Image(width?: unknown, height?: unknown): object {
  if (new.target === undefined) throw new TypeError("Image must be called with `new`");
  loadEmptyPageIfNone();
  const element = document.createElement("img");
  return Object.assign(
    element,
    width !== undefined && { width },
    height !== undefined && { height },
  );
}
Image.prototype = HTMLImageElement.prototype;
