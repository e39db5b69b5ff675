// --click and --set: what a user would do with the mouse and the keyboard.

import {
  type Element,
  HTMLInputElement,
  HTMLOptionElement,
  HTMLSelectElement,
  HTMLTextAreaElement,
} from "domino";
import { quoted } from "../runtime/quoting";
import { click, fireInputAndChange, fireMouseEvent, moveFocus } from "./activation";
import { clickedElements, clicksToTry, fieldsToTry, isField, listOf } from "./advice";
import { document } from "./document";
import { isCheckable, sanitized } from "./fields";
import { isDisabled } from "./form-owner";
import { chooseOnly, optionsOf, selectOf } from "./select";
import { selectAll } from "./selectors";
import { closest } from "./tree";

/** Says why a step cannot be taken. */
export class Refusal extends Error {}

const TRUTH = new Map([
  ...["true", "on", "yes", "1", "checked"].map((word) => [word, true] as const),
  ...["false", "off", "no", "0", "unchecked"].map((word) => [word, false] as const),
]);

function offering(alternatives: string, what: string): string {
  return alternatives === "" ? `the page has no usable ${what}` : `try ${alternatives}`;
}
const otherButtons = (): string => offering(clicksToTry(), "buttons");
const otherFields = (): string => offering(fieldsToTry(), "fields");

function find(selector: string, others: () => string): [Element, ...Element[]] {
  let matches: Element[];
  try {
    matches = selectAll(document, selector);
  } catch {
    throw new Refusal(`${quoted(selector)} is not a valid selector; ${others()}`);
  }
  const [first] = matches;
  if (first === undefined) throw new Refusal(`no element matches; ${others()}`);
  return [first, ...matches.slice(1)];
}

export function pressAndRelease(element: Element, others: () => string): void {
  const control = closest(element, (at) => at.localName !== "fieldset" && isDisabled(at));
  if (control !== null) throw new Refusal(`the ${control.localName} is disabled; ${others()}`);
  closest(element, (at) => void clickedElements.add(at));
  if (fireMouseEvent(element, "mousedown", true)) moveFocus(element, true);
  fireMouseEvent(element, "mouseup", true);
  const select = element instanceof HTMLOptionElement ? selectOf(element) : null;
  if (select !== null) pick(select, element);
  click(element, true);
}

export function clickOn(selector: string): void {
  pressAndRelease(find(selector, otherButtons)[0], otherButtons);
}

export function pick(select: HTMLSelectElement, option: Element): void {
  chooseOnly(select, option);
  fireInputAndChange(select, true);
}

function setSelect(select: HTMLSelectElement, value: string): void {
  const options = optionsOf(select);
  const option =
    options.find((candidate) => candidate.value === value) ??
    options.find(({ label, text }) => label === value.trim() || text === value.trim());
  if (option !== undefined && !isDisabled(option)) return pick(select, option);
  const choices = listOf(
    options.filter((candidate) => !isDisabled(candidate)),
    ({ value, label }) => quoted(value) + (label === value ? "" : ` (${quoted(label)})`),
  );
  const cause = option
    ? `the option ${quoted(value)} is disabled`
    : `there is no option ${quoted(value)}`;
  throw new Refusal(`${cause}; the select has ${choices || "none to choose"}`);
}

/** The value is that of one of the boxes, or says whether the first is to be checked. */
function setChecked(first: HTMLInputElement, boxes: HTMLInputElement[], value: string): void {
  const truth = TRUTH.get(value.toLowerCase());
  const isGroup = boxes.length > 1;
  const byValue = boxes.find((box) => box.getAttribute("value") === value);
  const named = isGroup || first.type === "radio" || truth === undefined ? byValue : undefined;
  // In a group with the values 2 and 4, "1" is a mistake, and does not mean true.
  const isStrayNumber = isGroup && /^\d$/.test(value);
  if (named === undefined && (truth === undefined || isStrayNumber)) {
    const values = listOf(boxes, (box) => quoted(box.value));
    throw new Refusal(`a ${first.type} takes true, false or its value, here ${values}`);
  }
  const [box, checked] = named === undefined ? [first, truth] : [named, true];
  if (box.checked === checked) return;
  if (box.type === "radio" && !checked) {
    throw new Refusal("a radio button is unchecked by checking another of its group");
  }
  // Pages listen for the click at least as often as for the change.
  pressAndRelease(box, otherFields);
}

function setText(field: HTMLInputElement | HTMLTextAreaElement, value: string): void {
  if (field.hasAttribute("readonly")) throw new Refusal(`the field is read-only; ${otherFields()}`);
  if (field instanceof HTMLInputElement) {
    const kept = sanitized(field, value);
    if (field.type === "number" && kept !== value) throw new Refusal("the field takes a number");
    if (field.type === "range" && Number(kept) !== Number(value)) {
      throw new Refusal(`the slider has no such position; the nearest is ${kept}`);
    }
  }
  moveFocus(field, true);
  field.value = value;
  fireInputAndChange(field, true);
  moveFocus(null, true);
}

/** Splits at the first "=" that is not part of the selector. */
function splitAssignment(text: string): [selector: string, value: string] {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(
    /\\.|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|[[\]()=]/gs,
  )) {
    if (token === "[" || token === "(") depth++;
    else if (token === "]" || token === ")") depth--;
    else if (token === "=" && depth <= 0) return [text.slice(0, index), text.slice(index + 1)];
  }
  throw new Refusal(`it needs =VALUE after a whole selector; ${otherFields()}`);
}

export function setField(assignment: string): void {
  const [selector, value] = splitAssignment(assignment);
  const matches = find(selector, otherFields);
  const [field] = matches;
  if (!isField(field)) {
    throw new Refusal(`this ${quoted(field.localName)} element takes no value; ${otherFields()}`);
  }
  if (field instanceof HTMLInputElement && /^(checkbox|radio)$/.test(field.type)) {
    return setChecked(field, matches.filter(isCheckable), value);
  }
  if (isDisabled(field)) throw new Refusal(`the ${field.localName} is disabled; ${otherFields()}`);
  if (field instanceof HTMLSelectElement) setSelect(field, value);
  else setText(field as HTMLInputElement | HTMLTextAreaElement, value);
}
