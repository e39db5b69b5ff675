// Which form a control belongs to, and whether it can be used.

import { type Element, HTMLElement, HTMLFormElement } from "domino";
import { children, closest, rootOf } from "./tree";

const LISTED = new Set(["button", "fieldset", "input", "object", "output", "select", "textarea"]);
const CAN_BE_DISABLED = /^(button|fieldset|input|optgroup|option|select|textarea)$/;

export const isListed = (element: Element): boolean => LISTED.has(element.localName);

export function formOf(element: Element): HTMLFormElement | null {
  if (!(element instanceof HTMLElement) || !isListed(element)) return null;
  const id = element.getAttribute("form");
  const form =
    id !== null && element.rooted
      ? element.doc.getElementById(id)
      : closest(element, (ancestor) => ancestor instanceof HTMLFormElement);
  if (form instanceof HTMLFormElement) return form;
  // A form that opens between table rows holds none of its fields; only the parser knows them.
  const opened = id === null ? element._form : null;
  return opened && rootOf(opened) === rootOf(element) ? opened : null;
}

export function isDisabled(element: Element): boolean {
  if (!CAN_BE_DISABLED.test(element.localName)) return false;
  const disables = (ancestor: Element): boolean => {
    if (!ancestor.hasAttribute("disabled")) return false;
    if (ancestor.localName !== "fieldset") return CAN_BE_DISABLED.test(ancestor.localName);
    return children(ancestor, "legend")[0]?.contains(element) !== true;
  };
  return closest(element, disables) !== null;
}
