// Which canvas is saved, shown in the window and given the mouse.

import { type Element, HTMLCanvasElement } from "domino";
import { printable, shellQuoted } from "../runtime/quoting";
import { listOf, selectorFor } from "./advice";
import { document } from "./document";
import { observe } from "./mutations";
import { canvasSize, hasContext, onCanvasChange } from "./pictures";
import { selectAll } from "./selectors";
import { isDisplayed } from "./text";
import { cachedBy, inTreeOrder } from "./tree";

const selector = native.show?.canvas ?? "";

const connected = new Set<HTMLCanvasElement>();
/** A script need not put its canvas into the document. Of those outside, we keep only the best. */
let loose: HTMLCanvasElement | undefined;
let lastDrawn: HTMLCanvasElement | undefined;
const drawingOrder = new WeakMap<Element, number>();
let switches = 0;

export function areaOf(canvas: Element): number {
  const { width, height } = canvasSize(canvas);
  return width * height;
}

observe({
  connected: (element) => element instanceof HTMLCanvasElement && connected.add(element),
  disconnected(element): void {
    if (connected.delete(element) && hasContext(element)) keepIfBestLoose(element);
  },
});

function keepIfBestLoose(canvas: HTMLCanvasElement): void {
  if (loose === undefined || connected.has(loose) || areaOf(canvas) >= areaOf(loose))
    loose = canvas;
}

onCanvasChange((canvas) => {
  if (canvas !== lastDrawn) drawingOrder.set(canvas, ++switches);
  lastDrawn = canvas;
  if (canvas !== loose && !connected.has(canvas)) keepIfBestLoose(canvas);
});

export const connectedCanvases = (): HTMLCanvasElement[] => [...connected];

export const hasCanvas = (): boolean => connected.size > 0 || loose !== undefined;

const selected = cachedBy("_contentTime", (root: typeof document) => {
  try {
    return selectAll(root, selector).find((element) => connected.has(element));
  } catch {
    return undefined;
  }
});

function isBetter(one: HTMLCanvasElement, other: HTMLCanvasElement): boolean {
  const merits: ((canvas: HTMLCanvasElement) => number | boolean)[] = [
    hasContext,
    (canvas) => connected.has(canvas),
    isDisplayed,
    areaOf,
    (canvas) => drawingOrder.get(canvas) ?? 0,
  ];
  for (const merit of merits) {
    const lead = Number(merit(one)) - Number(merit(other));
    if (lead !== 0) return lead > 0;
  }
  return false;
}

/** Undefined if there is none that has any pixels. */
export function shownCanvas(): HTMLCanvasElement | undefined {
  let best: HTMLCanvasElement | undefined;
  for (const canvas of selector === "" ? [...connected, loose] : [selected(document)]) {
    if (canvas === undefined || areaOf(canvas) === 0) continue;
    if (best === undefined || isBetter(canvas, best)) best = canvas;
  }
  return best;
}

/** Says why --canvas finds nothing, or returns "". */
export function selectorTrouble(): string {
  if (selector === "" || selected(document) !== undefined) return "";
  const others = listOf(
    inTreeOrder(connected),
    (canvas) => `--canvas ${shellQuoted(selectorFor(canvas))}`,
  );
  const remedy = others === "" ? "the document has none" : `try ${others}`;
  return printable(`--canvas ${shellQuoted(selector)} matches no canvas; ${remedy}`);
}
