/** The scripts' time. The animation bundle may replace it, before any script has run. */
export const clock = {
  now: native.now,
  setTimer: native.setTimer,
  clearTimer: native.clearTimer,
  timersRun: 0,
};

/** The timers that are set: a script's id, and the host's id for its next run. */
const timers = new Map<number, number>();
let lastId = 0;

function start(handler: unknown, delay: unknown, values: unknown[], repeats: boolean): number {
  const id = ++lastId;
  const milliseconds = Math.max(Number(delay) | 0, 0);
  const action = typeof handler === "function" ? handler : String(handler);
  const fire = (): void => {
    clock.timersRun++;
    if (!repeats) timers.delete(id);
    try {
      if (typeof action === "string") native.runScript({ text: action, name: "[timer]" });
      else Reflect.apply(action, native.global, values);
    } finally {
      if (timers.has(id)) timers.set(id, clock.setTimer(fire, milliseconds));
    }
  };
  timers.set(id, clock.setTimer(fire, milliseconds));
  return id;
}

export function setTimeout(handler: unknown, delay?: unknown, ...values: unknown[]): number {
  return start(handler, delay, values, false);
}

export function setInterval(handler: unknown, delay?: unknown, ...values: unknown[]): number {
  return start(handler, delay, values, true);
}

export function clearTimeout(id?: unknown): void {
  const hostId = timers.get(Number(id));
  if (hostId === undefined) return;
  timers.delete(Number(id));
  clock.clearTimer(hostId);
}

export function queueMicrotask(task: unknown): void {
  if (typeof task !== "function") throw new TypeError("queueMicrotask needs a function");
  void (async (): Promise<void> => {
    await undefined;
    try {
      Reflect.apply(task, undefined, []);
    } catch (error) {
      native.reportError(error);
    }
  })();
}
