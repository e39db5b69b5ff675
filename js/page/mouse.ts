// The mouse on the shown canvas: the window's, and that of --drag.

import { type Element, MouseEvent } from "domino";
import { moveFocus } from "./activation";
import { window } from "./document";
import { dispatch, hasListener } from "./events";
import { sizeOf } from "./geometry";
import { hasWindowListener } from "./handlers";
import { extend } from "./members";
import { canvasSize } from "./pictures";
import { closest } from "./tree";

/** In the canvas's own pixels. */
export interface Point {
  x: number;
  y: number;
}

const BUTTON_MASKS = [1, 4, 2];
/** What one notch of the wheel amounts to. */
const [NOTCH_PIXELS, NOTCH_WHEEL_DELTA, NOTCH_LINES] = [100, -120, 3];

let position = { clientX: 0, clientY: 0 };
let buttons = 0;
let hovered: Element | undefined;

for (const axis of ["X", "Y"] as const) {
  for (const name of [`page${axis}`, `offset${axis}`, `layer${axis}`, axis.toLowerCase()]) {
    extend(MouseEvent.prototype, {
      get [name](): number {
        return this[`client${axis}`];
      },
      // Libraries fill these in for browsers that lack them.
      set [name](value: unknown) {
        Object.defineProperty(this, name, { value, writable: true, configurable: true });
      },
    });
  }
}

extend(MouseEvent.prototype, {
  movementX: 0,
  movementY: 0,
  get which(): number {
    return this.type === "mousemove" && !Reflect.get(this, "buttons") ? 0 : this.button + 1;
  },
  set which(value: unknown) {
    Object.defineProperty(this, "which", { value, writable: true, configurable: true });
  },
  get toElement(): object | null {
    return this.target;
  },
});

type Members = Record<string, unknown>;

export class WheelEvent extends MouseEvent {
  static readonly DOM_DELTA_PIXEL = 0;
  static readonly DOM_DELTA_LINE = 1;
  static readonly DOM_DELTA_PAGE = 2;

  constructor(type: string, members: Members = {}) {
    super(type, members);
    const [deltaX = 0, deltaY = 0, deltaZ = 0, deltaMode = 0] = ["X", "Y", "Z", "Mode"].map(
      (name) => Number(members[`delta${name}`] ?? 0),
    );
    const [wheelDeltaX, wheelDeltaY] = [deltaX, deltaY].map(
      (delta) => (delta / NOTCH_PIXELS) * NOTCH_WHEEL_DELTA + 0,
    );
    const wheelDelta = wheelDeltaY || wheelDeltaX;
    Object.assign(this, {
      deltaX,
      deltaY,
      deltaZ,
      deltaMode,
      wheelDelta,
      wheelDeltaX,
      wheelDeltaY,
    });
  }
}

function fireAt(target: Element, type: string, members: object, Kind = MouseEvent): boolean {
  const event = new Kind(type, {
    bubbles: true,
    cancelable: true,
    view: window,
    ...position,
    screenX: position.clientX,
    screenY: position.clientY,
    buttons,
    ...members,
  });
  event.isTrusted = true;
  return dispatch(target, event, true);
}

function fireCrossing(canvas: Element, bubbling: string, single: string, keys: Modifiers): void {
  fireAt(canvas, bubbling, keys);
  closest(canvas, (at) => void fireAt(at, single, { ...keys, bubbles: false, cancelable: false }));
}

export function leaveCanvas(keys: Modifiers = {}): void {
  const canvas = hovered;
  hovered = undefined;
  if (canvas !== undefined) fireCrossing(canvas, "mouseout", "mouseleave", keys);
}

/** Returns how far the mouse went. A style sheet may stretch the canvas. */
function goTo(canvas: Element, { x, y }: Point, keys: Modifiers): object {
  const [own, shown] = [canvasSize(canvas), sizeOf(canvas)];
  const clientX = Math.floor((x * (shown.width || own.width)) / own.width);
  const clientY = Math.floor((y * (shown.height || own.height)) / own.height);
  const movement = { movementX: clientX - position.clientX, movementY: clientY - position.clientY };
  position = { clientX, clientY };
  if (hovered === canvas) return movement;
  leaveCanvas(keys);
  hovered = canvas;
  fireCrossing(canvas, "mouseover", "mouseenter", keys);
  return {};
}

export function moveMouse(canvas: Element, point: Point, keys: Modifiers = {}): void {
  const movement = goTo(canvas, point, keys);
  // While a button is held, WebKit named it in every move, and pages test for that.
  const button = BUTTON_MASKS.findIndex((mask) => (buttons & mask) !== 0);
  const members = { ...keys, ...movement, button: Math.max(button, 0) };
  fireAt(canvas, "mousemove", members);
}

export function pressButton(
  canvas: Element,
  point: Point,
  button = 0,
  clicks = 1,
  keys: Modifiers = {},
): void {
  goTo(canvas, point, keys);
  buttons |= BUTTON_MASKS[button] ?? 0;
  if (fireAt(canvas, "mousedown", { ...keys, button, detail: clicks })) moveFocus(canvas, true);
  if (button === 2) fireAt(canvas, "contextmenu", { ...keys, button });
}

export function releaseButton(
  canvas: Element,
  point: Point,
  button = 0,
  clicks = 1,
  keys: Modifiers = {},
): void {
  goTo(canvas, point, keys);
  buttons &= ~(BUTTON_MASKS[button] ?? 0);
  const members = { ...keys, button, detail: clicks };
  fireAt(canvas, "mouseup", members);
  const { width, height } = canvasSize(canvas);
  if (point.x < 0 || point.y < 0 || point.x >= width || point.y >= height) return;
  fireAt(canvas, button === 0 ? "click" : "auxclick", members);
  if (button === 0 && clicks === 2) fireAt(canvas, "dblclick", members);
}

/** Pages listen under several names to suit each browser, and must hear a turn only once. */
export function turnWheel(canvas: Element, point: Point, notches: number, keys: Modifiers): void {
  goTo(canvas, point, keys);
  const isHeard = (type: string): boolean =>
    closest(canvas, (at) => hasListener(at, type)) !== null ||
    hasListener(canvas.doc, type) ||
    hasWindowListener(type);
  const type = ["wheel", "mousewheel"].find(isHeard);
  if (type === undefined) {
    fireAt(canvas, "DOMMouseScroll", { ...keys, detail: notches * NOTCH_LINES, axis: 2 });
  } else {
    fireAt(canvas, type, { ...keys, deltaY: notches * NOTCH_PIXELS }, WheelEvent);
  }
}
