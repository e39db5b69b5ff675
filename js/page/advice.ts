// Names the page's buttons and fields in a form that can be pasted into a command.

import {
  Element,
  HTMLAnchorElement,
  HTMLInputElement,
  HTMLSelectElement,
  HTMLTextAreaElement,
} from "domino";
import { quoted, shellQuoted } from "../runtime/quoting";
import { document } from "./document";
import { hasListener } from "./events";
import { isCheckable, takesText } from "./fields";
import { isDisabled } from "./form-owner";
import { selectFirst } from "./selectors";
import { Cascade } from "./styles";
import { isDisplayed } from "./text";
import { children, descendants } from "./tree";

const MAX_LISTED = 8;
const PLAIN_NAME = /^[a-z_][\w-]*$/i;

export const clickedElements = new WeakSet<Element>();

export function isButton(element: Element): boolean {
  if (element.localName === "html" || element.localName === "body") return false;
  if (element.localName === "button" || hasListener(element, "click")) return true;
  if (element instanceof HTMLInputElement) return /^(button|submit|image)$/.test(element.type);
  const address = element instanceof HTMLAnchorElement ? element.getAttribute("href") : null;
  return /^\s*javascript:/i.test(address ?? "");
}

export function isField(element: Element): boolean {
  if (element instanceof HTMLSelectElement || element instanceof HTMLTextAreaElement) return true;
  return element instanceof HTMLInputElement && (takesText(element) || isCheckable(element));
}

const tagOf = ({ localName }: Element): string => (PLAIN_NAME.test(localName) ? localName : "*");

function idSelector(element: Element): string | undefined {
  const id = element.getAttribute("id") ?? "";
  return PLAIN_NAME.test(id) && document.getElementById(id) === element ? `#${id}` : undefined;
}

function pathTo(element: Element): string {
  const steps: string[] = [];
  for (let at = element; ; at = at.parentElement) {
    const anchor = idSelector(at) ?? (at === document.body ? "body" : undefined);
    if (anchor !== undefined || at.parentElement === null) {
      return [anchor ?? ":root", ...steps.reverse()].join(" > ");
    }
    steps.push(`${tagOf(at)}:nth-child(${children(at.parentElement).indexOf(at) + 1})`);
  }
}

/** The shortest of a few forms that has this element as its first match. */
export function selectorFor(element: Element): string {
  const byAttribute = ["id", "name", "value", "onclick"].flatMap((name) => {
    const value = element.getAttribute(name) ?? "";
    return /^[\w .,:;()/+-]{1,40}$/.test(value) ? `${tagOf(element)}[${name}="${value}"]` : [];
  });
  const classes = (element.getAttribute("class") ?? "").split(/\s+/, MAX_LISTED);
  const byClass = classes.filter((name) => PLAIN_NAME.test(name)).map((name) => `.${name}`);
  const candidates = isField(element)
    ? [...byAttribute, tagOf(element), ...byClass]
    : [tagOf(element), ...byAttribute, ...byClass];
  return (
    idSelector(element) ??
    candidates.find((selector) => selectFirst(document, selector) === element) ??
    pathTo(element)
  );
}

function captionOf(element: Element): string {
  const text =
    element instanceof HTMLInputElement
      ? (element.getAttribute("value") ?? "")
      : element.textContent;
  const caption = text.replace(/\s+/g, " ").trim();
  return caption === "" ? "" : ` (${quoted(caption)})`;
}

export function listOf<Item>(items: readonly Item[], describe: (item: Item) => string): string {
  const more = items.length > MAX_LISTED ? `, and ${items.length - MAX_LISTED} more` : "";
  return items.slice(0, MAX_LISTED).map(describe).join(", ") + more;
}

/** Those that are hidden are named only if there are no others. */
function usable(wanted: (element: Element) => boolean): Element[] {
  const cascade = new Cascade(["display"]);
  const all = descendants(document, (element) => wanted(element) && !isDisabled(element));
  const displayed = all.filter((element) => isDisplayed(element, cascade));
  return displayed.length > 0 ? displayed : all;
}

/** Empty if there are none. */
export function clicksToTry(wanted: (button: Element) => boolean = () => true): string {
  return listOf(
    usable(isButton).filter(wanted),
    (button) => `--click ${shellQuoted(selectorFor(button))}${captionOf(button)}`,
  );
}

export function fieldsToTry(): string {
  return listOf(usable(isField), (field) => `--set ${shellQuoted(`${selectorFor(field)}=VALUE`)}`);
}

export function adviseOnButtons(): void {
  const clicks = clicksToTry((button) => !clickedElements.has(button));
  if (clicks !== "") native.note(`the page ended without using WebCL; try ${clicks}`);
}
