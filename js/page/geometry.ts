// There is no layout. Every element lies at the window's top left corner, so all the ways in which
// pages work out a mouse position agree, and has a size only if that is plain without layout.

import { Element, HTMLCanvasElement } from "domino";
import { document } from "./document";
import { extend } from "./members";
import { canvasSize } from "./pictures";
import { areaOf, connectedCanvases } from "./shown-canvas";
import { Cascade } from "./styles";
import { isDisplayed } from "./text";
import { cachedBy, closest } from "./tree";

export interface Size {
  width: number;
  height: number;
}

export const WINDOW_SIZE: Size = { width: 1280, height: 720 };
const NO_SIZE: Size = { width: 0, height: 0 };
const LINE_HEIGHT = 18;

function pixelsOf(length: string | undefined): number | undefined {
  const digits = /^(\d+\.?\d*|\.\d+)(px)?$/i.exec(length ?? "")?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function ownSize(element: Element): Size | undefined {
  if (element instanceof HTMLCanvasElement) return canvasSize(element);
  if (element.localName !== "img") return undefined;
  const { width, height } = element as unknown as Size;
  return { width: Number(width) || 0, height: Number(height) || 0 };
}

const cascadeOf = cachedBy("_contentTime", () => new Cascade(["display", "width", "height"]));

/** The width of the nearest ancestor that has one in pixels, or else of the window. */
function roomFor(element: Element): number {
  const widthOf = (at: Element): number | undefined =>
    pixelsOf(cascadeOf(document).styleOf(at).get("width"));
  const holder = closest(element, (at) => widthOf(at) !== undefined);
  return (holder && widthOf(holder)) ?? WINDOW_SIZE.width;
}

/** What holds no canvas is one line that fills its room: pages size a new canvas by its holder. */
function sizeOfContent(element: Element): Size {
  const inside = connectedCanvases().filter((canvas) => element.contains(canvas));
  const [largest] = inside.sort((a, b) => areaOf(b) - areaOf(a));
  if (largest !== undefined) return sizeOf(largest);
  const isEmpty = element.firstChild === null && element.localName !== "input";
  return { width: roomFor(element), height: isEmpty ? 0 : LINE_HEIGHT };
}

/** In CSS pixels. */
export function sizeOf(element: Element): Size {
  const cascade = cascadeOf(document);
  if (!isDisplayed(element, cascade)) return NO_SIZE;
  if (element === document.documentElement || element === document.body) return WINDOW_SIZE;
  const style = cascade.styleOf(element);
  const [width, height] = [pixelsOf(style.get("width")), pixelsOf(style.get("height"))];
  const own = ownSize(element);
  const natural = own ?? sizeOfContent(element);
  // A picture keeps its shape when only one side is given.
  const scaled = (side: keyof Size, other: keyof Size, given: number | undefined): number =>
    given === undefined || !own?.[other] ? natural[side] : (own[side] * given) / own[other];
  return {
    width: width ?? scaled("width", "height", height),
    height: height ?? scaled("height", "width", width),
  };
}

function rectangleOf(element: Element): object {
  const { width, height } = sizeOf(element);
  return { x: 0, y: 0, left: 0, top: 0, right: width, bottom: height, width, height };
}

export function scrollNowhere(): void {}

for (const kind of ["offset", "client", "scroll"]) {
  extend(Element.prototype, {
    [`${kind}Left`]: 0,
    [`${kind}Top`]: 0,
    get [`${kind}Width`](): number {
      return Math.round(sizeOf(this).width);
    },
    // Pages assign to these by mistake, which must not throw in strict code that once ran.
    set [`${kind}Width`](_: unknown) {},
    get [`${kind}Height`](): number {
      return Math.round(sizeOf(this).height);
    },
    set [`${kind}Height`](_: unknown) {},
  });
}

extend(Element.prototype, {
  get offsetParent(): Element | null {
    const { body } = document;
    return this !== body && body?.contains(this) && isDisplayed(this, cascadeOf(document))
      ? body
      : null;
  },
  getBoundingClientRect(): object {
    return rectangleOf(this);
  },
  getClientRects(): object[] {
    return isDisplayed(this, cascadeOf(document)) ? [rectangleOf(this)] : [];
  },
  scrollIntoView: scrollNowhere,
});
