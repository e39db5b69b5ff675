// The state of <input> and <textarea>, which domino keeps in attributes.

import { type Element, HTMLInputElement, HTMLTextAreaElement } from "domino";
import { document } from "./document";
import { formOf } from "./form-owner";
import { extend, textOrEmpty, withLineFeeds } from "./members";
import { observe } from "./mutations";
import { contentChanged, descendants, rootOf } from "./tree";

/** What a user or script has put in place of the default. */
const values = new WeakMap<Element, string>();
const checkedness = new WeakMap<Element, boolean>();

/** The radio buttons in the document that are checked, by name. */
const checkedRadios = new Map<string, Set<HTMLInputElement>>();

export const isCheckable = (element: Element): element is HTMLInputElement =>
  element instanceof HTMLInputElement && (element.type === "checkbox" || element.type === "radio");

/** Whether its value is something that a user types or slides, and not its attribute. */
export const takesText = (input: HTMLInputElement): boolean =>
  !/^(hidden|submit|image|reset|button|checkbox|radio|file)$/.test(input.type);

function parseNumber(text: string | null): number | undefined {
  const valid = text !== null && /^-?(\d+(\.\d+)?|\.\d+)(e[-+]?\d+)?$/i.test(text);
  return valid && isFinite(Number(text)) ? Number(text) : undefined;
}

function rangeValue(input: HTMLInputElement, text: string): string {
  const attribute = (name: string): number | undefined => parseNumber(input.getAttribute(name));
  const min = attribute("min") ?? 0;
  const max = Math.max(attribute("max") ?? 100, min);
  const value = Math.min(Math.max(parseNumber(text) ?? (min + max) / 2, min), max);
  if (input.getAttribute("step")?.toLowerCase() === "any") return String(value);
  const step = Math.max(attribute("step") ?? 1, 0) || 1;
  const base = attribute("min") ?? attribute("value") ?? 0;
  // Three steps of 0.1 are to give 0.3.
  const tidy = (number: number): number => Number(number.toPrecision(15));
  const stepped = tidy(base + Math.round(tidy((value - base) / step)) * step);
  return String(tidy(stepped > max ? stepped - step : stepped < min ? stepped + step : stepped));
}

export function sanitized(input: HTMLInputElement, text: string): string {
  switch (input.type) {
    case "number":
      return parseNumber(text) === undefined ? "" : text;
    case "range":
      return rangeValue(input, text);
    case "color":
      return /^#[\da-f]{6}$/i.test(text) ? text.toLowerCase() : "#000000";
    default:
      return text.replace(/[\r\n]/g, "");
  }
}

/** The other checked buttons of a radio button's group. */
export function checkedRivals(radio: HTMLInputElement): HTMLInputElement[] {
  const name = radio.getAttribute("name");
  if (radio.type !== "radio" || !name) return [];
  const candidates =
    radio.rooted && radio.doc === document
      ? [...(checkedRadios.get(name) ?? [])]
      : descendants(rootOf(radio), isCheckable).filter(isCheckable);
  const form = formOf(radio);
  return candidates.filter(
    (other) =>
      other !== radio &&
      other.type === "radio" &&
      other.checked &&
      other.getAttribute("name") === name &&
      formOf(other) === form,
  );
}

function keepGroupExclusive(element: Element): void {
  if (!isCheckable(element) || element.type !== "radio" || !element.checked) return;
  const name = element.getAttribute("name") ?? "";
  for (const rival of checkedRivals(element)) {
    checkedness.set(rival, false);
    checkedRadios.get(name)?.delete(rival);
  }
  if (!element.rooted || element.doc !== document) return;
  checkedRadios.set(name, (checkedRadios.get(name) ?? new Set<HTMLInputElement>()).add(element));
}

export function resetField(field: Element): void {
  values.delete(field);
  checkedness.delete(field);
  keepGroupExclusive(field);
}

observe({
  connected: keepGroupExclusive,
  disconnected(element): void {
    if (isCheckable(element))
      checkedRadios.get(element.getAttribute("name") ?? "")?.delete(element);
  },
  attribute(element, name): void {
    if (element.rooted && /^(checked|name|type)$/.test(name)) keepGroupExclusive(element);
  },
  cloned(original, copy): void {
    const [value, checked] = [values.get(original), checkedness.get(original)];
    if (value !== undefined) values.set(copy, value);
    if (checked !== undefined) checkedness.set(copy, checked);
  },
});

extend(HTMLInputElement.prototype, {
  get value(): string {
    const attribute = this.getAttribute("value");
    if (takesText(this)) return sanitized(this, values.get(this) ?? attribute ?? "");
    if (this.type === "file") return "";
    return attribute ?? (/^(checkbox|radio)$/.test(this.type) ? "on" : "");
  },
  set value(value: unknown) {
    if (takesText(this)) values.set(this, textOrEmpty(value));
    else if (this.type !== "file") this.setAttribute("value", textOrEmpty(value));
    contentChanged(this);
  },
  get valueAsNumber(): number {
    return /^(number|range)$/.test(this.type) ? (parseNumber(this.value) ?? NaN) : NaN;
  },
  set valueAsNumber(number: unknown) {
    this.value = String(number);
  },
  get checked(): boolean {
    return checkedness.get(this) ?? this.hasAttribute("checked");
  },
  set checked(checked: unknown) {
    checkedness.set(this, Boolean(checked));
    keepGroupExclusive(this);
    contentChanged(this);
  },
});

extend(HTMLTextAreaElement.prototype, {
  get value(): string {
    return values.get(this) ?? withLineFeeds(this.textContent);
  },
  set value(value: unknown) {
    values.set(this, withLineFeeds(textOrEmpty(value)));
    contentChanged(this);
  },
});
