// What the user does in the window.

import { type Element, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement } from "domino";
import { focusedElement, moveFocus, submitImplicitly } from "./activation";
import { refreshPanel } from "./display";
import { fire } from "./events";
import { takesText } from "./fields";
import { isDisabled } from "./form-owner";
import { fireKey } from "./keyboard";
import { leaveCanvas, moveMouse, pressButton, releaseButton, turnWheel } from "./mouse";
import { controlNumbered } from "./panel";
import { optionsOf } from "./select";
import { shownCanvas } from "./shown-canvas";
import { pick, pressAndRelease, Refusal } from "./user-actions";

/** The field that has been typed in since its last change event. */
let edited: Element | undefined;

function commitEdit(): void {
  const field = edited;
  edited = undefined;
  if (field !== undefined) fire(field, "change", true, { bubbles: true });
}

function useMouse(input: UserInput): void {
  const { type, button, value, shiftKey, ctrlKey, altKey, metaKey } = input;
  const [canvas, keys] = [shownCanvas(), { shiftKey, ctrlKey, altKey, metaKey }];
  if (canvas === undefined || type === "mouseleave") return leaveCanvas(keys);
  if (type === "mousemove") moveMouse(canvas, input, keys);
  else if (type === "wheel") turnWheel(canvas, input, value, keys);
  else if (type === "mouseup") releaseButton(canvas, input, button, value, keys);
  else {
    commitEdit();
    pressButton(canvas, input, button, value, keys);
  }
}

function useKey(input: UserInput): void {
  const field = focusedElement();
  if (!fireKey(input) || input.type !== "keydown" || input.key !== "Enter") return;
  if (!(field instanceof HTMLInputElement) || !takesText(field)) return;
  commitEdit();
  submitImplicitly(field);
}

function useControl(control: Element, { type, text, value }: UserInput): void {
  if (type === "commit" || control !== edited) commitEdit();
  if (type === "click") return pressAndRelease(control, () => "");
  if (type === "commit") return;
  moveFocus(control, true);
  if (type === "focus") return;
  if (type === "choose" && control instanceof HTMLSelectElement) {
    const option = optionsOf(control)[value];
    if (option !== undefined && !option.selected && !isDisabled(option)) pick(control, option);
  } else if (control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement) {
    const before = control.value;
    control.value = type === "slide" ? String(value) : text;
    if (control.value === before) return;
    edited = control;
    fire(control, "input", true, { bubbles: true });
  }
}

export function takeInput(input: UserInput): void {
  if (input.type.startsWith("key")) return useKey(input);
  if (input.control === 0) return useMouse(input);
  const control = controlNumbered(input.control);
  refreshPanel();
  // The window may be a moment behind the page.
  if (!control?.rooted || isDisabled(control)) return;
  try {
    useControl(control, input);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}
