// The window's keys.

import { type Element, type Event, everything } from "domino";
import { focusedElement } from "./activation";
import { document, window } from "./document";
import { dispatch } from "./events";

const KeyboardEvent = everything.KeyboardEvent as typeof Event;

/** Returns false if the page cancels the key. */
export function fireKey(input: UserInput): boolean {
  const { type, key, code, keyCode, text, repeat, shiftKey, ctrlKey, altKey, metaKey } = input;
  const fireAs = (name: string, number: number, charCode: number): boolean => {
    const target: Element | null = focusedElement() ?? document.body;
    const event = new KeyboardEvent(name, {
      ...{ bubbles: true, cancelable: true, view: window, isTrusted: true },
      ...{ key, code, keyCode: number, which: number, charCode, repeat },
      ...{ shiftKey, ctrlKey, altKey, metaKey },
    });
    return dispatch(target ?? document, event, true);
  };
  if (!fireAs(type, keyCode, 0)) return false;
  const character = (key === "Enter" ? "\r" : text).codePointAt(0);
  return type !== "keydown" || character === undefined || fireAs("keypress", character, character);
}
