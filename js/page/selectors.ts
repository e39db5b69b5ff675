// Searches with domino's selector engine, but in one pass, and with results that do not change.

import { compileSelector, Document, DocumentFragment, Element, type Node } from "domino";
import { quoted } from "../runtime/quoting";
import { DOMException } from "./dom-exception";
import { extend } from "./members";
import { descendants, firstDescendant } from "./tree";

export interface Selector {
  text: string;
  matches(element: Element): unknown;
}

/** Throws a SyntaxError for a list that is not valid. */
export function parseSelectors(list: string): Selector[] {
  const selectors: Selector[] = [];
  let rest = list.trim().replace(/[\t\n\r\f]/g, " ");
  try {
    if (rest === "" || rest.endsWith(",")) throw new SyntaxError();
    while (rest !== "") {
      const matches = compileSelector(rest);
      selectors.push({ text: rest.slice(0, rest.length - matches.sel.length), matches });
      rest = matches.sel;
    }
  } catch {
    throw new DOMException(`${quoted(list)} is not a valid selector`, "SyntaxError");
  }
  return selectors;
}

function testFor(list: string): (element: Element) => boolean {
  const selectors = parseSelectors(list);
  return (element) => selectors.some(({ matches }) => matches(element));
}

export function selectAll(root: Node, list: string): Element[] {
  return descendants(root, testFor(list));
}

export function selectFirst(root: Node, list: string): Element | null {
  if (root instanceof Document && /^#[a-z_][\w-]*$/i.test(list)) {
    return root.getElementById(list.slice(1));
  }
  return firstDescendant(root, testFor(list));
}

function item(this: Element[], index: number): Element | null {
  return this[index] ?? null;
}

for (const { prototype } of [Element, Document, DocumentFragment]) {
  extend<Node>(prototype, {
    querySelector(list: unknown): Element | null {
      return selectFirst(this, String(list));
    },
    querySelectorAll(list: unknown): Element[] {
      return Object.defineProperty(selectAll(this, String(list)), "item", { value: item });
    },
  });
}

function matches(this: Element, list: unknown): boolean {
  return testFor(String(list))(this);
}
extend(Element.prototype, { matches, webkitMatchesSelector: matches, mozMatchesSelector: matches });
