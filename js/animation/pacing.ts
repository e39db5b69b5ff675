// Runs the timers of a clock that can jump, and moves it on once the page has nothing else to do.

import { activity, hasStopped, mayHaveStopped } from "./activity";
import { noteAnswer } from "./answers";
import { type JumpingClock, ownClock } from "./clock";
import {
  areFramesHeld,
  areTimersHeld,
  endOpenFrame,
  framePeriod,
  hasOpenFrame,
  mayLeaveDevice,
  taskEnded,
} from "./frames";

/** A chain of requests may have no end, so it gets only this many turns of the loop. */
const MAX_BUSY_TURNS = 64;
/** How soon we look again while real time passes. */
const LONGEST_SLEEP = 250;

class Pacer {
  #timer: number | undefined;
  #isOwnTask = false;
  /** Whether a task other than `#turn` has run since the last one. */
  #wasBusy = true;
  #busyTurns = 0;
  #isAsleep = false;
  /** The real time at which a stepped clock may next move, when there is a window to watch. */
  #resumeTime = 0;

  constructor(private readonly clock: JumpingClock) {}

  taskEnded(): void {
    const wasOwnTask = this.#isOwnTask;
    this.#isOwnTask = false;
    if (wasOwnTask) return;
    this.#wasBusy = true;
    if (this.#timer === undefined || this.#isAsleep) this.#wakeAfter(0);
  }

  #wakeAfter(delay: number): void {
    if (this.#timer !== undefined) native.clearTimer(this.#timer);
    this.#isAsleep = delay > 0;
    this.#timer = native.setTimer(() => this.#turn(), Math.ceil(Math.min(delay, LONGEST_SLEEP)));
  }

  #turn(): void {
    this.#timer = undefined;
    this.#isOwnTask = true;
    if (areTimersHeld()) return;
    this.#busyTurns = this.#wasBusy ? this.#busyTurns + 1 : 0;
    const isOwed = native.isOwedWork();
    const isQuiet = !isOwed && (!this.#wasBusy || this.#busyTurns > MAX_BUSY_TURNS);
    this.#wasBusy = false;
    const due = this.clock.nextDue();

    if (isQuiet && hasOpenFrame()) {
      this.#wakeAfter(0);
      return endOpenFrame();
    }
    if (due !== undefined && due <= this.clock.time) return this.#run();
    if (!isQuiet && !isOwed) return this.#wakeAfter(0);
    if (due === undefined) return;
    const wait = this.#waitBefore(due, isQuiet);
    if (wait > 0) return this.#wakeAfter(wait);
    this.clock.jumpTo(due);
    this.#run();
  }

  /** In real milliseconds. 0 allows a jump. */
  #waitBefore(due: number, isQuiet: boolean): number {
    if (!this.clock.isStepped) {
      // A page that polls the device would use up its frames before the device had done.
      const isInDoubt = mayHaveStopped() && !hasStopped();
      const mayJump = isQuiet && !areFramesHeld() && !activity.hasWindow && !isInDoubt;
      return mayJump ? 0 : due - this.clock.time;
    }
    if (areFramesHeld() || hasOpenFrame()) return LONGEST_SLEEP;
    if (!isQuiet && !mayLeaveDevice()) return LONGEST_SLEEP;
    if (!activity.hasWindow) return 0;
    const wait = this.#resumeTime - native.now();
    if (wait > 0) return wait;
    this.#resumeTime = Math.max(this.#resumeTime, native.now() - framePeriod());
    this.#resumeTime += due - this.clock.time;
    return 0;
  }

  #run(): void {
    this.#wakeAfter(0);
    this.clock.runNext();
  }
}

const pacer = ownClock && new Pacer(ownClock);

native.watchTasks((ranCallback) => {
  if (ranCallback || !native.isOwedWork()) noteAnswer();
  taskEnded(ranCallback);
  pacer?.taskEnded();
});
