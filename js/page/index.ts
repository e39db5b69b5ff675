// The page bundle. Loading it completes domino's DOM and makes the global object a window.

import "./mutations";
import "./activation";
import "./canvas";
import "./document-members";
import "./markup";
import "./old-browsers";
import "./tables";
import "./window";
import { adviseOnButtons } from "./advice";
import { closeDisplay, hasHadWindow, openWindow as openWindowNow } from "./display";
import { document, window } from "./document";
import { afterLoad, loadEmptyPageIfNone, loadPage, unloadPage } from "./lifecycle";
import { addStep, wasStepRefused } from "./steps";
import { printedText } from "./text";

export * from "./pictures";
export { flushFrame } from "./display";
export { takeInput } from "./window-input";

export const { frameNumber } = native.load("animation");

export function pageGlobal(name: string): unknown {
  loadEmptyPageIfNone();
  return window[name];
}

export function openPage(path: string, bytes: Uint8Array): void {
  afterLoad(native.load("animation").holdForLoad());
  loadPage(path, bytes);
}

export function openWindow(): void {
  loadEmptyPageIfNone();
  openWindowNow();
}

export function queueStep(kind: string, argument: string): void {
  loadEmptyPageIfNone();
  addStep(kind, argument);
}

export function closePage(): void {
  closeDisplay();
  if (!unloadPage() || document.documentElement === null) return;
  native.writeOutput(printedText(document.documentElement));
  if (!native.show?.advises || wasStepRefused() || hasHadWindow()) return;
  if (!native.touchedWebCL()) adviseOnButtons();
}
