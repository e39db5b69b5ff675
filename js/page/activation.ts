// What a click does besides calling listeners, and the focus.

import {
  Document,
  Element,
  HTMLAnchorElement,
  HTMLButtonElement,
  HTMLElement,
  HTMLInputElement,
  HTMLTextAreaElement,
  MouseEvent,
} from "domino";
import { window } from "./document";
import { dispatch, fire, setActivation } from "./events";
import { checkedRivals, isCheckable, takesText } from "./fields";
import { formOf, isDisabled } from "./form-owner";
import { controlOf, resetForm, submitForm } from "./forms";
import { navigate } from "./location";
import { extend } from "./members";
import { closest, descendants } from "./tree";

const clicking = new WeakSet<Element>();
let focused: Element | null = null;

export const focusedElement = (): Element | null => (focused?.rooted ? focused : null);

export function fireMouseEvent(target: Element, type: string, byUser: boolean): boolean {
  const buttons = Number(type === "mousedown");
  const members = { bubbles: true, cancelable: true, view: window, detail: 1, buttons };
  const event = new MouseEvent(type, members);
  event.isTrusted = byUser;
  return dispatch(target, event, byUser);
}

export function click(element: Element, byUser: boolean): void {
  if (isDisabled(element) || clicking.has(element)) return;
  clicking.add(element);
  try {
    fireMouseEvent(element, "click", byUser);
  } finally {
    clicking.delete(element);
  }
}

export function fireInputAndChange(control: Element, fromTask: boolean): void {
  fire(control, "input", fromTask, { bubbles: true });
  fire(control, "change", fromTask, { bubbles: true });
}

const isInteractive = (element: Element): boolean =>
  element instanceof HTMLAnchorElement
    ? element.hasAttribute("href")
    : /^(button|input|select|textarea)$/.test(element.localName);

/** Gives the focus to `element` if it can take it, and else to nothing. */
export function moveFocus(element: Element | null, fromTask: boolean): void {
  const takesFocus =
    element?.rooted && (isInteractive(element) || element.hasAttribute("tabindex"));
  const [previous, next] = [focused, takesFocus && !isDisabled(element) ? element : null];
  if (previous === next) return;
  focused = next;
  if (previous?.rooted) fire(previous, "blur", fromTask);
  if (next !== null) fire(next, "focus", fromTask);
}

/** Listeners see the new state, and may still take it back. */
function toggle(input: HTMLInputElement, fromTask: boolean): (allowed: boolean) => void {
  const [wasChecked, [rival]] = [input.checked, checkedRivals(input)];
  input.checked = input.type === "radio" || !wasChecked;
  return (allowed) => {
    if (!allowed) {
      input.checked = wasChecked;
      if (rival !== undefined) rival.checked = true;
    } else if (input.rooted && (input.type === "checkbox" || !wasChecked)) {
      fireInputAndChange(input, fromTask);
    }
  };
}

function activate(element: Element, fromTask: boolean): void {
  if (element instanceof HTMLButtonElement || element instanceof HTMLInputElement) {
    const form = element.rooted ? formOf(element) : null;
    if (form === null) return;
    if (element.type === "submit" || element.type === "image") submitForm(form, fromTask);
    else if (element.type === "reset") resetForm(form, fromTask);
  } else if (element.localName === "label") {
    const control = controlOf(element);
    if (control !== null) click(control, fromTask);
  } else if (element.localName === "summary") {
    const details = element.parentElement;
    if (details?.localName === "details") details.toggleAttribute("open");
  } else if (element instanceof HTMLAnchorElement) {
    navigate(element.getAttribute("href") ?? "");
  }
}

/** What Enter does in a field of a form. */
export function submitImplicitly(field: HTMLInputElement): void {
  const form = formOf(field);
  if (form === null) return;
  const controls = descendants(field.doc, (element) => formOf(element) === form).filter(
    (element) => element instanceof HTMLInputElement || element instanceof HTMLButtonElement,
  );
  const button = controls.find(({ type }) => type === "submit" || type === "image");
  const fields = controls.filter((other) => other instanceof HTMLInputElement && takesText(other));
  if (button !== undefined) click(button, true);
  else if (fields.length === 1) submitForm(form, true);
}

setActivation((target, fromTask) => {
  if (!(target instanceof Element)) return undefined;
  const element = closest(
    target,
    (at) => isInteractive(at) || /^(label|summary)$/.test(at.localName),
  );
  if (element === null || isDisabled(element)) return undefined;
  if (isCheckable(element)) return toggle(element, fromTask);
  return (allowed) => {
    if (allowed) activate(element, fromTask);
  };
});

extend(HTMLElement.prototype, {
  click(): void {
    click(this, false);
  },
  focus(): void {
    moveFocus(this, false);
  },
  blur(): void {
    if (focused === this) moveFocus(null, false);
  },
});

for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement]) {
  extend<Element>(prototype, {
    select(): void {
      native.queueTask(() => fire(this, "select", true, { bubbles: true }));
    },
  });
}

extend(Document.prototype, {
  get activeElement(): Element | null {
    return focused?.rooted && focused.doc === this ? focused : this.body;
  },
});
