// The page's text and controls, as a flow of items for the window.

import {
  type Element,
  HTMLButtonElement,
  HTMLInputElement,
  HTMLSelectElement,
  HTMLTextAreaElement,
} from "domino";
import { isButton } from "./advice";
import { document } from "./document";
import { takesText } from "./fields";
import { isDisabled } from "./form-owner";
import { optionsOf } from "./select";
import { MARK, markedText } from "./text";
import { firstDescendant } from "./tree";

/** In the order of graphics::PanelItem::Kind. */
const KINDS = [
  ...["text", "heading", "break", "button", "field", "password", "area"],
  ...["checkbox", "radio", "select", "slider"],
];
/** A long log keeps its beginning, its end and all controls. */
const [FIRST_CHARACTERS, LAST_CHARACTERS] = [8000, 8000];
const [MAX_CONTROLS, MAX_OPTIONS, MAX_CAPTION, MAX_VALUE] = [1000, 5000, 80, 1 << 20];
const DEFAULT_CAPTIONS = new Map([
  ["submit", "Submit"],
  ["image", "Submit"],
  ["reset", "Reset"],
]);

const numbers = new WeakMap<Element, number>();
let lastNumber = 0;
let controls = new Map<number, Element>();

/** The control of the latest panel that has this number. */
export const controlNumbered = (number: number): Element | undefined => controls.get(number);

const item = (kind: string, members: Omit<PanelItem, "kind"> = {}): PanelItem => ({
  kind: KINDS.indexOf(kind),
  ...members,
});

const caption = (text: string): string => text.replace(/\s+/g, " ").trim().slice(0, MAX_CAPTION);

function numberIn(element: Element, name: string, otherwise: number): number {
  const value = parseFloat(element.getAttribute(name) ?? "");
  return isFinite(value) ? value : otherwise;
}

function describeInput(input: HTMLInputElement): PanelItem | undefined {
  const { type, value } = input;
  if (type === "hidden" || type === "file") return undefined;
  if (type === "checkbox" || type === "radio") return item(type, { checked: input.checked });
  if (type === "range") {
    const [minimum, maximum] = [numberIn(input, "min", 0), numberIn(input, "max", 100)];
    return item("slider", { text: value, value: Number(value), minimum, maximum });
  }
  if (!takesText(input)) {
    const text = caption(value || (input.getAttribute("alt") ?? DEFAULT_CAPTIONS.get(type) ?? ""));
    return item("button", { text });
  }
  const columns = Math.min(numberIn(input, "size", type === "number" ? 8 : 16), MAX_CAPTION);
  return item(type === "password" ? "password" : "field", { text: value, columns });
}

/** Anything else that answers a click is a button if it holds only a few words or a picture. */
function describeClickable(element: Element): PanelItem | undefined {
  if (!isButton(element) || element.localName === "canvas") return undefined;
  const isReal = element instanceof HTMLButtonElement;
  const isContainer = (inner: Element): boolean =>
    isButton(inner) || /^(canvas|input|select|textarea)$/.test(inner.localName);
  if (!isReal && firstDescendant(element, isContainer) !== null) return undefined;
  const image = firstDescendant(element, (inner) => inner.localName === "img") ?? element;
  const names = [element.textContent, image.getAttribute("alt"), element.getAttribute("title")];
  const text = [...names, element.getAttribute("id")]
    .map((name) => caption(name ?? ""))
    .find(Boolean);
  if (!isReal && text?.length === MAX_CAPTION) return undefined;
  return item("button", { text: text ?? "" });
}

function describeControl(element: Element): PanelItem | undefined {
  if (element instanceof HTMLInputElement) return describeInput(element);
  if (element instanceof HTMLTextAreaElement) return item("area", { text: element.value });
  if (!(element instanceof HTMLSelectElement)) return describeClickable(element);
  const options = optionsOf(element).slice(0, MAX_OPTIONS);
  return item("select", {
    options: options.map((option) => caption(option.label)),
    value: element.selectedIndex,
  });
}

function register(element: Element, control: PanelItem): PanelItem {
  const number = numbers.get(element) ?? ++lastNumber;
  numbers.set(element, number);
  controls.set(number, element);
  // What is cut short must not be written back.
  const isCut = (control.text?.length ?? 0) > MAX_VALUE;
  const isReadOnly = element.hasAttribute("readonly") && control.kind !== KINDS.indexOf("button");
  return {
    ...control,
    control: number,
    text: control.text?.slice(0, MAX_VALUE),
    disabled: isCut || isReadOnly || isDisabled(element),
  };
}

function shortened(text: string): string {
  if (text.length <= FIRST_CHARACTERS + LAST_CHARACTERS) return text;
  const marks = text.slice(FIRST_CHARACTERS, -LAST_CHARACTERS).replace(/[^\0]+/g, "");
  return `${text.slice(0, FIRST_CHARACTERS)}\n…\n${marks}${text.slice(-LAST_CHARACTERS)}`;
}

/** Pages that place everything by CSS put a box in one block, and its caption in the next. */
function partsBoxFromCaption(items: PanelItem[], index: number): boolean {
  const kinds = [-2, -1, 0, 1].map((step) => KINDS[items[index + step]?.kind ?? -1] ?? "break");
  return /^break (checkbox|radio) break text$/.test(kinds.join(" "));
}

export function describePanel(): PanelItem[] {
  const root = document.documentElement;
  const marked: PanelItem[] = [];
  controls = new Map();
  if (root === null) return [];
  const text = markedText(root, (element) => {
    if (marked.length >= MAX_CONTROLS) return false;
    const control = describeControl(element);
    if (control !== undefined) return marked.push(register(element, control)) > 0;
    const isHeading = /^h[1-6]$/.test(element.localName) && element.firstElementChild === null;
    return isHeading && marked.push(item("heading", { text: caption(element.textContent) })) > 0;
  });

  let next = 0;
  const tidy = shortened(text.replace(/\n\s*\n/g, "\n\n").trim()).replace(/[\t\u00a0]/g, " ");
  const items = tidy.split(/([\0\n])/).flatMap((part) => {
    if (part === MARK) return marked[next++] ?? [];
    if (part === "\n") return item("break");
    return part.trim() === "" ? [] : item("text", { text: part.trim() });
  });
  return items.filter((_, index) => !partsBoxFromCaption(items, index));
}
