// Makes the global object a window.

import { Document, EventTarget, everything } from "domino";
import { defineGlobal } from "../runtime/globals";
import { HTMLCollection } from "./collections";
import { document, window } from "./document";
import { DOMException } from "./dom-exception";
import { currentEvent } from "./events";
import { RadioNodeList } from "./forms";
import { scrollNowhere, WINDOW_SIZE } from "./geometry";
import { history, location, navigate } from "./location";
import { postMessage } from "./messages";
import { WheelEvent } from "./mouse";
import { windowNames } from "./names";
import { HTMLOptionsCollection, Option } from "./select";
import { makeStorage, Storage } from "./storage";
import { getComputedStyle } from "./styles";
import { XMLHttpRequest } from "./xhr";

const { width: WIDTH, height: HEIGHT } = WINDOW_SIZE;
const VERSION = "5.0 (X11; Linux) webcl-host";

function Window(): never {
  throw new TypeError("Illegal constructor");
}
Window.prototype = Object.create(windowNames, {
  constructor: { value: Window, writable: true, configurable: true },
  [Symbol.toStringTag]: { value: "Window", configurable: true },
}) as object;
Object.setPrototypeOf(window, Window.prototype);

/** domino's node lists are arrays with an item method. */
const NodeList = {
  prototype: Array.prototype,
  [Symbol.hasInstance]: (value: unknown): boolean => Array.isArray(value) && "item" in value,
};

const interfaces = Object.entries(everything).filter(([name]) => /^(?!HTMLParser)[A-Z]/.test(name));
// Bundling adds digits to some of their names.
for (const [name, value] of interfaces) Object.defineProperty(value, "name", { value: name });

const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;

const globals = {
  ...Object.fromEntries(interfaces),
  DOMException,
  HTMLCollection,
  HTMLDocument: Document,
  HTMLOptionsCollection,
  NodeList,
  Option,
  RadioNodeList,
  Storage,
  WheelEvent,
  Window,
  XMLHttpRequest,
  addEventListener,
  removeEventListener,
  dispatchEvent,
  getComputedStyle,
  postMessage,
  history,
  localStorage: makeStorage(),
  sessionStorage: makeStorage(),
  document,
  parent: window,
  top: window,
  frames: window,
  frameElement: null,
  opener: null,
  closed: false,
  innerWidth: WIDTH,
  innerHeight: HEIGHT,
  outerWidth: WIDTH,
  outerHeight: HEIGHT,
  devicePixelRatio: 1,
  pageXOffset: 0,
  pageYOffset: 0,
  scrollX: 0,
  scrollY: 0,
  scroll: scrollNowhere,
  scrollBy: scrollNowhere,
  scrollTo: scrollNowhere,
  screenX: 0,
  screenY: 0,
  screen: {
    ...{ width: WIDTH, height: HEIGHT, availWidth: WIDTH, availHeight: HEIGHT },
    ...{ colorDepth: 24, pixelDepth: 24 },
  },
  // Browsers ignore these in a window that no script opened.
  ...Object.fromEntries(
    "focus blur close moveBy moveTo resizeBy resizeTo".split(" ").map((name) => [name, () => {}]),
  ),
  navigator: {
    appCodeName: "Mozilla",
    appName: "Netscape",
    appVersion: VERSION,
    userAgent: `Mozilla/${VERSION}`,
    platform: "Linux",
    product: "Gecko",
    vendor: "",
    language: "en-US",
    languages: ["en-US"],
    onLine: false,
    cookieEnabled: false,
    plugins: [],
    mimeTypes: [],
    javaEnabled: (): boolean => false,
  },
  confirm(question: unknown = ""): boolean {
    native.writeError(`${String(question)}\n`);
    return true;
  },
  prompt(question: unknown = "", answer: unknown = ""): string {
    native.writeError(`${String(question)}\n`);
    return String(answer);
  },
  open(): null {
    native.note("the page asked for a new window, and got none");
    return null;
  },
};

/** A plain script may have taken the name before this bundle loaded. Until then ours are getters. */
function isFree(name: string): boolean {
  const existing = Object.getOwnPropertyDescriptor(window, name);
  return existing === undefined || (existing.configurable === true && "get" in existing);
}

function defineAccessor(name: string, get: () => unknown, set: (value: unknown) => void): void {
  if (isFree(name)) Object.defineProperty(window, name, { configurable: true, get, set });
}

for (const [name, value] of Object.entries(globals)) if (isFree(name)) defineGlobal(name, value);

// These yield to a variable of the page, and to an element with that id.
for (const [name, value] of Object.entries({ name: "", status: "", length: 0 })) {
  defineAccessor(
    name,
    () => Reflect.get(windowNames, name) ?? value,
    (assigned) => defineGlobal(name, assigned),
  );
}
defineAccessor("event", currentEvent, (value) => defineGlobal("event", value));
// Anything but an address is a variable of the page's own, such as a uniform's location.
defineAccessor(
  "location",
  () => location,
  (value) => (typeof value === "string" ? navigate(value) : defineGlobal("location", value)),
);
