// Hands the shown canvas to the command line: for a recording, a screenshot and the window.

import type { HTMLCanvasElement } from "domino";
import { document, page } from "./document";
import { describePanel } from "./panel";
import { hasContext, onCanvasChange, pictureOf } from "./pictures";
import { connectedCanvases, hasCanvas, selectorTrouble, shownCanvas } from "./shown-canvas";
import { isDisplayed } from "./text";
import { cachedBy } from "./tree";

const animation = native.load("animation");
const { show } = native;

let hasRecorded = false;
let isRecordingStale = false;
let hadWindow = false;
let windowState: "unasked" | "open" | "closed" = show?.openWindow ? "unasked" : "closed";

export const hasHadWindow = (): boolean => hadWindow;

function deliver(canvas: HTMLCanvasElement | undefined, sink: FrameSink | undefined): void {
  const picture = sink && pictureOf(canvas);
  if (picture) sink?.(picture.width, picture.height, picture.data);
}

function recordFrame(): boolean {
  if (show?.addFrame === undefined) return true;
  const canvas = shownCanvas();
  if (canvas === undefined || !hasContext(canvas)) return false;
  isRecordingStale = false;
  deliver(canvas, show.addFrame);
  return (hasRecorded = true);
}

/** For an application, which also wants what was drawn outside any frame. */
export function flushFrame(): void {
  if (isRecordingStale && !animation.hasOpenFrame()) recordFrame();
}

/** Does a job when it is wanted, but so seldom that it takes a fraction of the page's time. */
class Throttle {
  #nextTime = 0;
  #timer: number | undefined;

  constructor(
    private readonly shortestPause: number,
    private readonly pausePerCost: number,
    private readonly job: () => void,
    private readonly mustWait: () => boolean = () => false,
  ) {}

  request(): void {
    if (this.#timer !== undefined || this.mustWait()) return;
    const wait = Math.ceil(Math.max(this.#nextTime - native.now(), 0));
    this.#timer = native.setTimer(() => {
      this.#timer = undefined;
      if (!this.mustWait()) this.runNow();
    }, wait);
  }

  runNow(): void {
    if (this.#timer !== undefined) native.clearTimer(this.#timer);
    this.#timer = undefined;
    const start = native.now();
    this.job();
    this.#nextTime =
      start + Math.max(this.shortestPause, (native.now() - start) * this.pausePerCost);
  }

  runIfDue(): void {
    if (native.now() >= this.#nextTime) this.runNow();
    else this.request();
  }
}

let isPictureStale = true;
let liveCanvas: HTMLCanvasElement | undefined;
let panelTime: number | undefined;

function showPicture(): void {
  isPictureStale = false;
  liveCanvas = shownCanvas();
  deliver(liveCanvas, show?.showPicture);
}

const pictureUpdates = new Throttle(12, 2, showPicture, animation.hasOpenFrame);

const panelUpdates = new Throttle(100, 10, () => {
  panelTime = document._contentTime;
  // The window takes its size from the picture that it has when the first panel comes.
  if (shownCanvas() !== liveCanvas) pictureUpdates.runNow();
  const title = (document as unknown as { title: unknown }).title;
  const fileName = page.path?.replace(/.*\//, "") ?? "webcl-host";
  show?.showPanel?.(typeof title === "string" && title !== "" ? title : fileName, describePanel());
});

/** For when the user has worked a control, which the page may have refused without a trace. */
export function refreshPanel(): void {
  panelUpdates.request();
}

export function openWindow(): void {
  if (windowState !== "unasked") return;
  windowState = show?.openWindow?.() ? "open" : "closed";
  if (windowState === "closed") return;
  hadWindow = true;
  animation.noteWindow();
  panelUpdates.request();
  // The run lasts until the window is closed, unless it is to end by itself.
  if (show?.frames === undefined) native.setTimer(() => {}, 0x7fffffff);
}

const showsCanvas = cachedBy("_contentTime", () =>
  connectedCanvases().some((canvas) => isDisplayed(canvas)),
);

onCanvasChange(() => {
  isPictureStale = isRecordingStale = true;
  animation.noteDrawing();
});

animation.setStage({
  hasCanvas,
  isPage: () => page.path !== undefined,
  frameEnded(): boolean {
    if (windowState === "open" && isPictureStale) pictureUpdates.runIfDue();
    return recordFrame();
  },
  taskEnded(): void {
    if (windowState === "unasked" && page.path !== undefined && showsCanvas(document)) openWindow();
    if (windowState !== "open") return;
    if (isPictureStale) pictureUpdates.request();
    if (panelTime !== document._contentTime) panelUpdates.request();
  },
});

/** Call before the unload events, in which pages take their pictures apart. */
export function closeDisplay(): void {
  animation.stopFrames();
  windowState = "closed";
  const trouble = selectorTrouble();
  if (trouble !== "") native.note(trouble);
  if (show?.keepLastFrame === undefined && show?.addFrame === undefined) return;
  const canvas = shownCanvas();
  if (canvas !== undefined && !hasContext(canvas)) {
    native.note("the picture is blank: no script got a context of the canvas");
  }
  try {
    deliver(canvas, show.keepLastFrame);
    if (!hasRecorded) deliver(canvas, show.addFrame);
  } catch (error) {
    native.note((error as Error).message);
  }
}
