// The on... properties and attributes.

import { Document, Element, Event, HTMLElement, Node } from "domino";
import { document, window } from "./document";
import { addListener, dispatch, hasListener, removeAllListeners, removeListener } from "./events";
import { formOf } from "./form-owner";
import { observe } from "./mutations";
import { handlerSource, parserOffset } from "./source";
import { asScope } from "./stand-ins";

/** On <body>, these are the window's handlers. */
const WINDOW_TYPES = new Set(
  `load unload beforeunload error focus blur resize scroll hashchange message pageshow pagehide
  popstate online offline storage`.split(/\s+/),
);
const TYPES = new Set([
  ...WINDOW_TYPES,
  ...`abort auxclick canplay canplaythrough change click contextmenu dblclick drag dragend dragenter
  dragleave dragover dragstart drop ended input invalid keydown keypress keyup loadeddata
  loadedmetadata mousedown mouseenter mouseleave mousemove mouseout mouseover mouseup mousewheel
  pause play playing progress readystatechange reset select selectstart submit timeupdate
  wheel`.split(/\s+/),
]);

type Handler = (...values: unknown[]) => unknown;

/** An attribute's text is compiled when it is first needed. */
type Slot = { handler: Handler | null } | { compile(): Handler };

const slots = new WeakMap<object, Map<string, Slot>>();

function getHandler(target: object, type: string): Handler | null {
  const slot = slots.get(target)?.get(type);
  if (slot === undefined || "handler" in slot) return slot?.handler ?? null;
  const compiled: Slot = { handler: null };
  slots.get(target)?.set(type, compiled);
  try {
    compiled.handler = slot.compile();
  } catch (error) {
    native.reportError(error);
  }
  return compiled.handler;
}

/** `function onload() {}` replaces the window's accessor, but is meant as the handler. */
function declaredHandler(type: string): Handler | null {
  const value: unknown = Object.getOwnPropertyDescriptor(window, `on${type}`)?.value;
  return typeof value === "function" ? (value as Handler) : null;
}

const scriptErrors = new WeakMap<object, unknown[]>();

function callHandler(handler: Handler | null, target: object, event: Event): void {
  if (handler === null) return;
  const errorArguments = scriptErrors.get(event);
  const answer = Reflect.apply(handler, target, errorArguments ?? [event]);
  if (answer === (errorArguments !== undefined)) event.preventDefault();
}

function runHandler(this: object, event: Event): void {
  callHandler(getHandler(this, event.type), this, event);
}

function runDeclaredHandler(event: Event): void {
  if (!slots.get(window)?.has(event.type)) callHandler(declaredHandler(event.type), window, event);
}

export function hasWindowListener(type: string): boolean {
  return hasListener(window, type, runDeclaredHandler) || declaredHandler(type) !== null;
}

function setSlot(target: object, type: string, slot: Slot | undefined): void {
  if (slot === undefined) {
    slots.get(target)?.delete(type);
    return removeListener(target, type, runHandler);
  }
  slots.set(target, (slots.get(target) ?? new Map<string, Slot>()).set(type, slot));
  addListener(target, type, runHandler);
}

function holderOf(target: object, type: string): object {
  const isBody = target instanceof HTMLElement && /^(body|frameset)$/.test(target.localName);
  return isBody && target.doc === document && WINDOW_TYPES.has(type) ? window : target;
}

export function defineHandlers(prototype: object, types: Iterable<string>): void {
  for (const type of types) {
    Object.defineProperty(prototype, `on${type}`, {
      configurable: true,
      get(this: object): Handler | null {
        return getHandler(holderOf(this, type), type);
      },
      set(this: object, value: unknown): void {
        const slot = typeof value === "function" ? { handler: value as Handler } : undefined;
        setSlot(holderOf(this, type), type, slot);
      },
    });
  }
}

/** What document.open() does to the window and the document. */
export function forgetHandlers(): void {
  for (const target of [window, document]) {
    slots.delete(target);
    removeAllListeners(target);
  }
}

function compileAttribute(element: Element, type: string, source: SourceText): Handler {
  if (holderOf(element, type) === window) {
    const parameters =
      type === "error" ? ["event", "source", "lineno", "colno", "error"] : ["event"];
    return native.compileFunction(source, parameters, []);
  }
  const form = formOf(element);
  const scopes = form === null ? [element.doc, element] : [element.doc, form, element];
  return native.compileFunction(source, ["event"], scopes.map(asScope));
}

observe({
  attribute(element, name, _oldValue, text): void {
    if (!name.startsWith("on") || !TYPES.has(name.slice(2))) return;
    const [type, offset] = [name.slice(2), parserOffset()];
    const compile = (): Handler =>
      compileAttribute(element, type, handlerSource(name, text ?? "", offset));
    setSlot(holderOf(element, type), type, text === null ? undefined : { compile });
  },
});

defineHandlers(Element.prototype, TYPES);
defineHandlers(Document.prototype, TYPES);
for (const type of TYPES) {
  const existing = Object.getOwnPropertyDescriptor(window, `on${type}`);
  if (existing === undefined || "get" in existing) defineHandlers(window, [type]);
  addListener(window, type, runDeclaredHandler);
}

// In onclick="remove()" or "modify()", the page means a function of its own: not one of domino's
// helpers, and not a member that browsers gained later.
const UNSCOPABLE = `after append before prepend remove replaceWith replaceChildren translate closest
  matches command inert nonce popover addId clone delId doc ensureSameDoc isAncestor isEqual isHTML
  lastModTime modclock modify nextElement removeChildren rooted serialize`.split(/\s+/);
Object.defineProperty(Node.prototype, Symbol.unscopables, {
  value: Object.setPrototypeOf(Object.fromEntries(UNSCOPABLE.map((name) => [name, true])), null),
});

native.setErrorHook((error, message, filename, lineno, colno) => {
  const members = { cancelable: true, isTrusted: true, error, message, filename, lineno, colno };
  const event = new Event("error", members);
  scriptErrors.set(event, [message, filename, lineno, colno, error]);
  return !dispatch(window, event, false);
});
