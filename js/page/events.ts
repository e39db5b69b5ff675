// Listeners and dispatch. domino's know no window, and stop at the first listener that throws.

import { CustomEvent, Event, EventTarget, MouseEvent, Node } from "domino";
import { document, page, window } from "./document";
import { DOMException } from "./dom-exception";
import { extend } from "./members";
import { contentChanged } from "./tree";

interface Listener {
  callback: object;
  capture: boolean;
  once: boolean;
}

/** Starts what a click on `target` does, and returns the rest, for after the listeners. */
type Activation = (target: object, fromTask: boolean) => ((allowed: boolean) => void) | undefined;

const [NO_PHASE, CAPTURING, AT_TARGET, BUBBLING] = [0, 1, 2, 3];

const listeners = new WeakMap<object, Map<string, Listener[]>>();
let activation: Activation | undefined;
let eventInDispatch: Event | undefined;

export const currentEvent = (): Event | undefined => eventInDispatch;

export function setActivation(start: Activation): void {
  activation = start;
}

function listenersOf(target: object, type: string): Listener[] {
  return listeners.get(target)?.get(type) ?? [];
}

export function hasListener(target: object, type: string, except?: object): boolean {
  return listenersOf(target, type).some(({ callback }) => callback !== except);
}

export function addListener(
  target: object,
  type: string,
  callback: object,
  { capture = false, once = false } = {},
): void {
  const list = listenersOf(target, type);
  if (list.some((other) => other.callback === callback && other.capture === capture)) return;
  list.push({ callback, capture, once });
  listeners.set(target, (listeners.get(target) ?? new Map<string, Listener[]>()).set(type, list));
  if (target instanceof Node) contentChanged(target);
}

export function removeListener(
  target: object,
  type: string,
  callback: unknown,
  capture = false,
): void {
  const list = listenersOf(target, type);
  const index = list.findIndex((other) => other.callback === callback && other.capture === capture);
  if (index >= 0) list.splice(index, 1);
}

export function removeAllListeners(target: object): void {
  listeners.delete(target);
}

function call(callback: object, event: Event): void {
  if (typeof callback === "function") Reflect.apply(callback, event.currentTarget, [event]);
  else (callback as { handleEvent(event: Event): void }).handleEvent(event);
}

function invoke(target: object, event: Event, capture: boolean, fromTask: boolean): void {
  if (event._propagationStopped) return;
  event.currentTarget = target;
  const list = listenersOf(target, event.type);
  for (const listener of [...list]) {
    if (listener.capture !== capture || !list.includes(listener)) continue;
    if (listener.once) removeListener(target, event.type, listener.callback, capture);
    // A plain script stops at its first error, so there the exception goes on its way.
    if (page.path === undefined) call(listener.callback, event);
    else reportingErrors(() => call(listener.callback, event));
    if (fromTask) native.runMicrotasks();
    if (event._immediatePropagationStopped) return;
  }
}

function reportingErrors(action: () => void): void {
  try {
    action();
  } catch (error) {
    native.reportError(error);
  }
}

function pathFrom(target: object, type: string): object[] {
  const path = [target];
  if (!(target instanceof Node)) return path;
  for (let node = target.parentNode; node !== null; node = node.parentNode) path.push(node);
  if (path.at(-1) === document && type !== "load") path.push(window);
  return path;
}

/** `fromTask` says that no script is running, so microtasks run after each listener. */
export function dispatch(target: object, event: Event, fromTask: boolean): boolean {
  const path = pathFrom(target, event.type);
  const isClick = event instanceof MouseEvent && event.type === "click";
  const finishActivation = isClick ? activation?.(target, fromTask) : undefined;
  const outerEvent = eventInDispatch;
  const standsForDocument = target === window && event.isTrusted && /^(un)?load$/.test(event.type);
  event.target = standsForDocument ? document : target;
  event._dispatching = true;
  eventInDispatch = event;
  try {
    for (const stop of [...path].reverse()) {
      event.eventPhase = stop === target ? AT_TARGET : CAPTURING;
      invoke(stop, event, true, fromTask);
    }
    for (const stop of event.bubbles ? path : [target]) {
      event.eventPhase = stop === target ? AT_TARGET : BUBBLING;
      invoke(stop, event, false, fromTask);
    }
  } finally {
    eventInDispatch = outerEvent;
    event.eventPhase = NO_PHASE;
    event.currentTarget = null;
    event._dispatching = event._propagationStopped = event._immediatePropagationStopped = false;
  }
  finishActivation?.(!event.defaultPrevented);
  return !event.defaultPrevented;
}

/** Fires one of the browser's own events. Returns false if a listener cancels it. */
export function fire(
  target: object,
  type: string,
  fromTask: boolean,
  members: object = {},
): boolean {
  return dispatch(target, new Event(type, { ...members, isTrusted: true }), fromTask);
}

function readOptions(options: unknown): { capture: boolean; once: boolean } {
  const { capture, once } = (
    typeof options === "object" && options !== null ? options : { capture: options }
  ) as { capture?: unknown; once?: unknown };
  return { capture: Boolean(capture), once: Boolean(once) };
}

// A bare call, such as addEventListener("load", f), has no `this` and means the window.
extend(EventTarget.prototype, {
  constructor: EventTarget,
  addEventListener(type: unknown, callback: unknown, options?: unknown): void {
    if (callback === null || callback === undefined) return;
    if (typeof callback !== "object" && typeof callback !== "function") {
      throw new TypeError("addEventListener needs a function, or an object with handleEvent");
    }
    addListener(this ?? window, String(type), callback, readOptions(options));
  },
  removeEventListener(type: unknown, callback: unknown, options?: unknown): void {
    removeListener(this ?? window, String(type), callback, readOptions(options).capture);
  },
  dispatchEvent(event: unknown): boolean {
    if (!(event instanceof Event)) throw new TypeError("dispatchEvent needs an Event");
    if (!event._initialized || event._dispatching) {
      throw new DOMException("the event is not initialized, or is under way", "InvalidStateError");
    }
    event.isTrusted = false;
    return dispatch(this ?? window, event, false);
  },
});
// The window inherits from this prototype, where domino's helpers would show as globals.
for (const name of Object.keys(EventTarget.prototype)) {
  Reflect.deleteProperty(EventTarget.prototype, name);
}

extend(Event.prototype, {
  get srcElement(): object | null {
    return this.target;
  },
  get returnValue(): boolean {
    return !this.defaultPrevented;
  },
  set returnValue(allowed: unknown) {
    if (!allowed) this.preventDefault();
  },
  get cancelBubble(): boolean {
    return this._propagationStopped;
  },
  set cancelBubble(stops: unknown) {
    if (stops) this._propagationStopped = true;
  },
});

extend(CustomEvent.prototype, {
  detail: null,
  initCustomEvent(type: string, bubbles: boolean, cancelable: boolean, detail: unknown): void {
    this.initEvent(type, bubbles, cancelable);
    this.detail = detail;
  },
});
