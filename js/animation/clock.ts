// The time that scripts see. --frames and --fps replace real time with a clock that can jump.

import { defineGlobal } from "../runtime/globals";

export const clock = native.load("boot").clock;

/** As in HTML, a long chain of short timers is slowed down. A stepped clock could not move else. */
const [MAX_SHORT_CHAIN, SHORT_DELAY] = [5, 4];
/** A script that reads a stopped clock more often than this is waiting for it to move. */
const MAX_READS = 256;

interface Timer {
  id: number;
  due: number;
  /** Among timers that are due together, those of a higher rank run later. */
  rank: number;
  chain: number;
}

export class JumpingClock {
  /** Latest first. Cleared ones stay until their time. */
  readonly #queue: Timer[] = [];
  readonly #tasks = new Map<number, () => void>();
  #lastId = 0;
  #chain = 0;
  #time = 0;
  /** The real time at which it showed `#time`, or undefined while it stands still. */
  #runningSince: number | undefined;
  #reads = 0;

  /** A stepped clock moves only when it is told to, and any other runs in between. */
  constructor(readonly isStepped: boolean) {
    this.#runningSince = isStepped ? undefined : 0;
  }

  get time(): number {
    return this.#time + (this.#runningSince === undefined ? 0 : native.now() - this.#runningSince);
  }

  read(): number {
    if (++this.#reads > MAX_READS) this.#runningSince ??= native.now();
    return this.time;
  }

  /** It never goes back. */
  jumpTo(time: number): void {
    this.#time = Math.max(time, this.time);
    this.#runningSince = this.isStepped ? undefined : native.now();
    this.#reads = 0;
  }

  setTimer(task: () => void, delay: number): number {
    const chain = this.isStepped && delay < SHORT_DELAY ? this.#chain + 1 : 0;
    return this.#add(task, this.time + (chain > MAX_SHORT_CHAIN ? SHORT_DELAY : delay), 0, chain);
  }

  /** The task runs after the timers of that time, whatever rounding has done to theirs. */
  setLastTimerAt(task: () => void, time: number): number {
    return this.#add(task, time, 1e-6, 0);
  }

  clearTimer(id: number): void {
    this.#tasks.delete(id);
  }

  /** When the next timer is due, if there is one. */
  nextDue(): number | undefined {
    for (let next = this.#queue.at(-1); next !== undefined; next = this.#queue.at(-1)) {
      if (this.#tasks.has(next.id)) return next.due;
      this.#queue.pop();
    }
    return undefined;
  }

  /** Call nextDue first. */
  runNext(): void {
    const timer = this.#queue.pop();
    if (timer === undefined) return;
    const task = this.#tasks.get(timer.id);
    this.#tasks.delete(timer.id);
    this.#chain = timer.chain;
    task?.();
  }

  #add(task: () => void, due: number, rank: number, chain: number): number {
    let [low, high] = [0, this.#queue.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const other = this.#queue[middle] as Timer;
      if (other.due + other.rank > due + rank) low = middle + 1;
      else high = middle;
    }
    this.#queue.splice(low, 0, { id: ++this.#lastId, due, rank, chain });
    this.#tasks.set(this.#lastId, task);
    return this.#lastId;
  }
}

function makeDateFollow(own: JumpingClock): void {
  const origin = Date.now() - Math.floor(own.time);
  const now = (): number => origin + Math.floor(own.read() + 1e-6);
  const followingDate = new Proxy(Date, {
    apply: () => new Date(now()).toString(),
    construct: (_, values, target): object =>
      Reflect.construct(Date, values.length > 0 ? values : [now()], target),
  });
  Date.now = now;
  Date.prototype.constructor = followingDate;
  defineGlobal("Date", followingDate);
  (native.global.performance as { timeOrigin: number }).timeOrigin = origin;
}

function replaceClock(isStepped: boolean): JumpingClock {
  const own = new JumpingClock(isStepped);
  clock.now = () => own.read();
  clock.setTimer = (task, delay) => own.setTimer(task, delay);
  clock.clearTimer = (id) => own.clearTimer(id);
  makeDateFollow(own);
  return own;
}

const { frames, framesPerSecond } = native.show ?? {};

/** Undefined when scripts have real time. */
export const ownClock =
  frames === undefined && framesPerSecond === undefined
    ? undefined
    : replaceClock(framesPerSecond !== undefined);

/** The time, without counting as a script's look at the clock. */
export const pageTime = (): number => ownClock?.time ?? native.now();
