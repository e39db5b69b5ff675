// What the page has been doing lately, from which we tell whether it animates.

import { pageTime } from "./clock";

/** With no frame drawn for this long by both clocks, the page has stopped drawing. */
const [LULL_BY_PAGE_TIME, LULL_BY_REAL_TIME] = [5000, 2000];
const LULL_BY_CALLBACKS = 16;
const ADVICE_AFTER_MILLISECONDS = 2000;
const ADVICE_AFTER_TURNS = 5;

export const activity = {
  hasWindow: false,
  /** Since the last frame. */
  hasDrawn: false,
  /** In the task that is running. */
  isDrawing: false,
};

let lastLively = { pageTime: 0, realTime: 0 };
let callbacksInLull = 0;
let turns = 0;
let firstTurnTime = 0;

export function noteDrawing(): void {
  activity.hasDrawn = activity.isDrawing = true;
}

export function noteWindow(): void {
  activity.hasWindow = true;
}

export function endLull(): void {
  callbacksInLull = 0;
  lastLively = { pageTime: pageTime(), realTime: native.now() };
}

export const mayHaveStopped = (): boolean => pageTime() - lastLively.pageTime > LULL_BY_PAGE_TIME;

export const hasStopped = (): boolean =>
  mayHaveStopped() && native.now() - lastLively.realTime > LULL_BY_REAL_TIME;

export function noteCallback(): void {
  callbacksInLull++;
}

export const callsBackInVain = (): boolean =>
  callbacksInLull > LULL_BY_CALLBACKS && native.now() - lastLively.realTime > LULL_BY_REAL_TIME;

/** Call for each frame, timer or callback of a run that has no end in sight. */
export function adviseOnEnding(): void {
  if (!native.show?.advises || activity.hasWindow) return;
  if (turns++ === 0) firstTurnTime = native.now();
  if (turns < ADVICE_AFTER_TURNS || native.now() - firstTurnTime < ADVICE_AFTER_MILLISECONDS)
    return;
  turns = -Infinity;
  native.note(
    "this animation may never end, and there is no window: stop it with Ctrl-C, or give " +
      "--frames N, with --screenshot FILE.png or --record FILE.gif to see it",
  );
}
