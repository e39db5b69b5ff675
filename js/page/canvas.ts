// The canvas element: its size, and the context that it hands out.

import { type Element, HTMLCanvasElement } from "domino";
import { checkPictureSize } from "../canvas/limits";
import type { Picture, Surface, SurfaceHost } from "../canvas/surface";
import { extend } from "./members";
import { observe } from "./mutations";

type Kind = "2d" | "webgl";

const KINDS = new Map<string, Kind>([
  ["2d", "2d"],
  ["webgl", "webgl"],
  ["experimental-webgl", "webgl"],
  ["webkit-3d", "webgl"],
  ["moz-webgl", "webgl"],
]);
const DEFAULT_SIZE = { width: 300, height: 150 };
const DEFAULT_JPEG_QUALITY = 0.92;
const LARGEST_ATTRIBUTE = 0x7fffffff;

const listeners: ((element: HTMLCanvasElement) => void)[] = [];

class Canvas implements SurfaceHost {
  width = DEFAULT_SIZE.width;
  height = DEFAULT_SIZE.height;
  kind: Kind | undefined;
  surface: Surface | undefined;

  constructor(readonly element: HTMLCanvasElement) {}

  get isOnPage(): boolean {
    return this.element.rooted;
  }

  changed(): void {
    for (let index = 0; index < listeners.length; index++) listeners[index]?.(this.element);
  }
}

const canvases = new WeakMap<object, Canvas>();

function canvasOf(element: unknown): Canvas {
  if (!(element instanceof HTMLCanvasElement)) throw new TypeError("this is not a canvas");
  let canvas = canvases.get(element);
  if (canvas === undefined) canvases.set(element, (canvas = new Canvas(element)));
  return canvas;
}

/** Setting a side clears the picture, even if the value is the same. */
function sideWasSet(element: object, name: string, text: string | null): void {
  if (!(element instanceof HTMLCanvasElement) || (name !== "width" && name !== "height")) return;
  const canvas = canvasOf(element);
  const value = Number(/^[ \t\n\f\r]*([-+]?\d+)/.exec(text ?? "")?.[1]);
  canvas[name] = value >= 0 && value <= LARGEST_ATTRIBUTE ? Math.abs(value) : DEFAULT_SIZE[name];
  if (canvas.surface === undefined) return;
  canvas.surface.reset();
  canvas.changed();
}

observe({
  attribute: (element, name, _, value) => sideWasSet(element, name, value),
  attributeRepeated: sideWasSet,
});

function setSide(element: HTMLCanvasElement, name: "width" | "height", value: unknown): void {
  const side = (value as number) >>> 0;
  element._setattr(name, String(side > LARGEST_ATTRIBUTE ? DEFAULT_SIZE[name] : side));
}

export function canvasSize(element: object): { width: number; height: number } {
  const { width, height } = canvasOf(element);
  return { width, height };
}

export function hasContext(element: object): boolean {
  return canvases.get(element)?.surface !== undefined;
}

/** The listener runs at every drawing call, so it must be cheap. */
export function onCanvasChange(listener: (element: HTMLCanvasElement) => void): void {
  listeners.push(listener);
}

/** Undefined for anything but a canvas that has a context. */
export function surfaceOf(element: unknown): Surface | undefined {
  return canvases.get(element as object)?.surface;
}

export function pictureOfCanvas(element: HTMLCanvasElement): Picture {
  const { surface, width, height } = canvasOf(element);
  if (surface !== undefined) return surface.picture();
  checkPictureSize("the canvas", width, height);
  return { width, height, data: new Uint8ClampedArray(width * height * 4) };
}

/** Null if the canvas has a context of the other kind, or if there is no GL. */
export function openSurface(element: unknown, kind: Kind, options?: unknown): Surface | null {
  const canvas = canvasOf(element);
  if (canvas.surface === undefined) {
    const made = native.load(kind === "2d" ? "canvas" : "webgl").createSurface(canvas, options);
    // Reading the options can run a script, which may have got there first.
    if (made !== null && canvas.kind === undefined) {
      canvas.kind = kind;
      canvas.surface = made;
      canvas.changed();
    }
  }
  return canvas.kind === kind ? (canvas.surface ?? null) : null;
}

function toDataUrl(element: HTMLCanvasElement, type: string, quality: unknown): string {
  const { width, height, data } = pictureOfCanvas(element);
  if (width === 0 || height === 0) return "data:,";
  const isJpeg = type.toLowerCase() === "image/jpeg";
  const isValid = typeof quality === "number" && quality >= 0 && quality <= 1;
  const percent = Math.round(100 * (isValid ? quality : DEFAULT_JPEG_QUALITY));
  const file = native.bindings("canvas").encode(data, width, height, isJpeg ? percent : undefined);
  return `data:image/${isJpeg ? "jpeg" : "png"};base64,${native.load("fetch").toBase64(file)}`;
}

/** Lets WebCL tell the elements of a class from other objects. */
export function markAsPictures(prototype: Element): void {
  extend(prototype, {
    _expose(): Element {
      native.bindings("canvas").markPicture(this);
      return this;
    },
  });
}

markAsPictures(HTMLCanvasElement.prototype);

extend(HTMLCanvasElement.prototype, {
  toDataURL(type?: unknown, quality?: unknown): string {
    return toDataUrl(this, String(type), quality);
  },
  get width(): number {
    return canvasOf(this).width;
  },
  set width(value: unknown) {
    setSide(this, "width", value);
  },
  get height(): number {
    return canvasOf(this).height;
  },
  set height(value: unknown) {
    setSide(this, "height", value);
  },
  getContext(...values: unknown[]): object | null {
    if (values.length === 0) throw new TypeError('getContext needs a name, such as "2d"');
    const kind = KINDS.get(String(values[0]));
    return kind === undefined ? null : (openSurface(this, kind, values[1])?.context ?? null);
  },
});

// domino's placeholders would mislead a page that tests for these.
for (const name of ["probablySupportsContext", "setContext", "transferControlToProxy", "toBlob"]) {
  Reflect.deleteProperty(HTMLCanvasElement.prototype, name);
}
