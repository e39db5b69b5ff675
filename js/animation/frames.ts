// requestAnimationFrame, and what counts as a frame.
//
// A frame begins with a tick, which runs the requested callbacks, and ends once WebCL has called
// back what the tick began. A page that requests no frames makes one whenever a timer or a WebCL
// callback draws.

import {
  activity,
  adviseOnEnding,
  callsBackInVain,
  endLull,
  hasStopped,
  noteCallback,
} from "./activity";
import { afterAnswer } from "./answers";
import { clock, ownClock, pageTime } from "./clock";

/** The page bundle, as far as frames concern it. */
interface Stage {
  hasCanvas(): boolean;
  isPage(): boolean;
  /** Returns false if it is to be recorded and there is no picture yet. */
  frameEnded(): boolean;
  taskEnded(): void;
}

const limit = native.show?.frames ?? Infinity;
const period = 1000 / (native.show?.framesPerSecond ?? 60);
const isStepped = ownClock?.isStepped ?? false;
/** How long `afterFrame` waits for a page that seems not to animate. */
const PATIENCE = 25;
/** How long a frame in real time waits for the callback of the work that it began. */
const LONGEST_FRAME = 500;

const requests = new Map<number, (time: number) => void>();
let lastRequest = 0;
let stage: Stage | undefined;

let count = 0;
let serial = 0;
let isStopped = false;
let isLoading = false;
let [holds, pacers, postponements] = [0, 0, 0];
let tickTimer: number | undefined;
/** The next tick of a stepped clock is `periods` after `start`, which keeps rounding out. */
const schedule = { start: 0, periods: 1 };
let isFrameOpen = false;
/** Set while an open frame in real time waits for the device. */
let overdueTimer: number | undefined;
let timersSeen = clock.timersRun;
/** Since the last tick. */
let hadCallback = false;
let hadTimerSinceCallback = false;
let follower: { task: () => void; timer: number | undefined } | undefined;

/** Changes between the drawing of one frame and that of the next. */
export const frameNumber = (): number => serial;
export const framesLeft = (): number => (isStopped ? 0 : limit - count);
export const areFramesHeld = (): boolean => holds > 0;
export const areTimersHeld = (): boolean => isLoading;
export const hasOpenFrame = (): boolean => isFrameOpen;
export const framePeriod = (): number => period;
/** A page may keep the device busy without a pause, so one callback a frame has to be enough. */
export const mayLeaveDevice = (): boolean => hadCallback && requests.size > 0;

export function setStage(newStage: Stage): void {
  stage = newStage;
}

export function stopFrames(): void {
  isStopped = true;
}

/** No frame begins until the result is called. */
export function holdFrames(): () => void {
  holds++;
  return () => void holds--;
}

/** The same, and the timers of a clock that can jump wait too, so that all their frames count. */
export function holdForLoad(): () => void {
  const release = holdFrames();
  isLoading = true;
  return () => {
    isLoading = false;
    release();
  };
}

/** Frames come no faster than in a browser until the result is called. */
export function paceFrames(): () => void {
  pacers++;
  return () => void pacers--;
}

/** --frames does not end the run until the result is called. */
export function postponeEnd(): () => void {
  postponements++;
  return () => void postponements--;
}

/** Runs the task after the next frame, or soon if none is coming. One may wait at a time. */
export function afterFrame(task: () => void): void {
  if (framesLeft() === 0) return native.queueTask(task);
  const check = (): void => {
    if (follower === undefined) return;
    const isComing = requests.size > 0 || isFrameOpen;
    if (isComing) follower.timer = clock.setTimer(check, PATIENCE);
    else releaseFollower();
  };
  follower = { task, timer: isStepped ? undefined : clock.setTimer(check, PATIENCE) };
}

function releaseFollower(): void {
  if (follower === undefined) return;
  if (follower.timer !== undefined) clock.clearTimer(follower.timer);
  native.queueTask(follower.task);
  follower = undefined;
}

export function requestAnimationFrame(callback: unknown): number {
  if (typeof callback !== "function") throw new TypeError("requestAnimationFrame needs a function");
  requests.set(++lastRequest, callback as (time: number) => void);
  return lastRequest;
}

export function cancelAnimationFrame(id: unknown): void {
  requests.delete(Number(id));
}

function runRequests(): void {
  const [time, last] = [pageTime(), lastRequest];
  for (const [id, callback] of requests) {
    if (id > last) break;
    requests.delete(id);
    // A plain script stops at its first error, so there the exception goes on its way.
    try {
      Reflect.apply(callback, native.global, [time]);
    } catch (error) {
      if (!stage?.isPage()) throw error;
      native.reportError(error);
    }
    native.runMicrotasks();
  }
}

function tick(): void {
  tickTimer = undefined;
  if (holds > 0) return;
  isFrameOpen = true;
  serial++;
  hadCallback = false;
  if (requests.size > 0) endLull();
  const wasOwed = native.isOwedWork();
  runRequests();
  if (ownClock === undefined && !wasOwed && native.isOwedWork()) awaitDevice();
}

/** Pages clear the canvas in the tick and draw in the callback, and would flicker otherwise. */
function awaitDevice(): void {
  const frame = serial;
  const end = (): void => void (serial === frame && endOpenFrame());
  overdueTimer = native.setTimer(end, LONGEST_FRAME);
  afterAnswer(end);
}

function nextStepTime(): number {
  // A script that waited for the clock, or a pause between ticks, has left the schedule behind.
  if (schedule.start + schedule.periods * period < pageTime()) {
    Object.assign(schedule, { start: pageTime(), periods: 1 });
  }
  return schedule.start + schedule.periods * period;
}

function wantsTick(): boolean {
  if (holds > 0 || isFrameOpen || framesLeft() === 0) return false;
  if (requests.size > 0) return true;
  // A film goes on for as long as anything may yet happen.
  const hasTimers = (): boolean => ownClock?.nextDue() !== undefined;
  return isStepped && (activity.hasDrawn || follower !== undefined || hasTimers());
}

function planTick(): void {
  if (tickTimer !== undefined) {
    if (isStepped || requests.size > 0) return;
    clock.clearTimer(tickTimer);
    tickTimer = undefined;
  }
  if (!wantsTick()) return;
  if (ownClock?.isStepped) {
    tickTimer = ownClock.setLastTimerAt(tick, nextStepTime());
  } else {
    const isPaced = activity.hasWindow || pacers > 0;
    tickTimer = clock.setTimer(tick, isPaced ? Math.ceil(period - (pageTime() % period)) : 0);
  }
}

function endFrame(): void {
  isFrameOpen = false;
  if (overdueTimer !== undefined) native.clearTimer(overdueTimer);
  overdueTimer = undefined;
  schedule.periods++;
  // A film begins with the first picture, unless none seems to be coming.
  const hasPicture = stage?.frameEnded() ?? native.show?.addFrame === undefined;
  if (hasPicture || pageTime() > 5000) count++;
  activity.hasDrawn = false;
  releaseFollower();
}

/** For when the device owes nothing, and no task is waiting. */
export function endOpenFrame(): void {
  if (isFrameOpen) endFrame();
}

function isFrameOfItsOwn(ranTimer: boolean, ranCallback: boolean): boolean {
  if (requests.size > 0 || framesLeft() === 0) return false;
  if (holds > 0 && (postponements > 0 || !activity.isDrawing)) return false;
  const drawsNothing = !stage?.hasCanvas();
  if (ranCallback) {
    // A stepped clock that a timer depends on keeps its own pace.
    if (isStepped && hadTimerSinceCallback && !native.isOwedWork()) return false;
    const hasDrawn = isStepped ? activity.hasDrawn : activity.isDrawing;
    return hasDrawn || drawsNothing || callsBackInVain();
  }
  if (!ranTimer || isStepped) return false;
  return activity.isDrawing || ((drawsNothing || hasStopped()) && !native.isOwedWork());
}

function takeStepForCallback(): void {
  if (tickTimer !== undefined) clock.clearTimer(tickTimer);
  tickTimer = undefined;
  ownClock?.jumpTo(nextStepTime());
}

export function taskEnded(ranCallback: boolean): void {
  const ranTimer = timersSeen !== clock.timersRun;
  timersSeen = clock.timersRun;
  if (activity.isDrawing || !stage?.hasCanvas()) endLull();
  if (ranCallback) noteCallback();
  hadCallback ||= ranCallback;
  const isTurn = isFrameOpen || ranTimer || ranCallback;

  if (isFrameOpen) {
    const isDone = ranCallback && (activity.isDrawing || requests.size > 0 || callsBackInVain());
    if (isDone || (ownClock === undefined && overdueTimer === undefined)) endFrame();
  } else if (isFrameOfItsOwn(ranTimer, ranCallback)) {
    if (isStepped) takeStepForCallback();
    endFrame();
    serial++;
  }
  activity.isDrawing = false;
  hadTimerSinceCallback = ranTimer || (hadTimerSinceCallback && !ranCallback);
  stage?.taskEnded();

  const isAnimation = stage?.isPage() || lastRequest > 0 || stage?.hasCanvas();
  if (isTurn && isAnimation && limit === Infinity && postponements === 0) adviseOnEnding();
  if (count >= limit && postponements === 0 && holds === 0 && !isStopped) native.endRun();
  else planTick();
}
