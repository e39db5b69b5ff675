// The text that a reader would see: innerText, and what is printed when a page ends.

import {
  Element,
  HTMLElement,
  HTMLSelectElement,
  HTMLTextAreaElement,
  type Node,
  Text,
} from "domino";
import { extend, textOrEmpty, withLineFeeds } from "./members";
import { chosenOptions } from "./select";
import { Cascade } from "./styles";
import { children, closest } from "./tree";

export const MARK = "\0";

const PROPERTIES = ["display", "visibility", "white-space"];
/** What these contain is for browsers that lack them. */
const HAS_FALLBACK = new Set(["audio", "canvas", "iframe", "meter", "progress", "video"]);

/** What an element hands down to its children. */
interface Look {
  whiteSpace: string;
  visible: boolean;
}

/** Holds spaces and line breaks back until text follows them. */
class TextBuilder {
  readonly #parts: string[] = [];
  #atLineStart = true;
  #breaks = 0;
  #separator = "";

  space(): void {
    this.#separator ||= " ";
  }

  nextCell(): void {
    this.#separator = `${this.#separator.replace(" ", "")}\t`;
  }

  requireBreaks(count: number): void {
    this.#breaks = Math.max(this.#breaks, count);
    this.#separator = "";
  }

  verbatim(text: string): void {
    if (text === "") return;
    if (this.#breaks > 0 && this.#parts.length > 0) {
      this.#parts.push("\n".repeat(this.#breaks - Number(this.#atLineStart)));
      this.#atLineStart = true;
    }
    const dropsSpace = this.#atLineStart || text.startsWith("\n");
    this.#parts.push(dropsSpace ? this.#separator.replace(" ", "") : this.#separator, text);
    this.#atLineStart = text.endsWith("\n");
    this.#breaks = 0;
    this.#separator = "";
  }

  add(text: string, whiteSpace: string): void {
    if (/^(pre|pre-wrap|break-spaces)$/.test(whiteSpace)) return this.verbatim(text);
    (whiteSpace === "pre-line" ? text.split("\n") : [text]).forEach((line, index) => {
      if (index > 0) this.verbatim("\n");
      const collapsed = line.replace(/[ \t\n\f\r]+/g, " ");
      if (collapsed.startsWith(" ")) this.space();
      this.verbatim(collapsed.replace(/^ | $/g, ""));
      if (collapsed.endsWith(" ")) this.space();
    });
  }

  toString(): string {
    return this.#parts.join("");
  }
}

function lookOf(style: Map<string, string>, outer: Look): Look {
  const own = (name: string): string | undefined => {
    const value = style.get(name)?.toLowerCase();
    return value === "inherit" ? undefined : value;
  };
  const visibility = own("visibility");
  return {
    whiteSpace: own("white-space") ?? outer.whiteSpace,
    visible: visibility === undefined ? outer.visible : visibility === "visible",
  };
}

const displayOf = (style: Map<string, string>): string => style.get("display")?.toLowerCase() ?? "";

function shownChildren(element: Element): Node[] {
  if (HAS_FALLBACK.has(element.localName) || element instanceof HTMLTextAreaElement) return [];
  if (element.localName === "details" && !element.hasAttribute("open")) {
    return children(element, "summary").slice(0, 1);
  }
  const nodes: Node[] = [];
  for (let node = element.firstChild; node !== null; node = node.nextSibling) nodes.push(node);
  return nodes;
}

/** Text to put in place of an element and its content, or undefined to leave it be. */
type StandIn = (element: Element) => string | undefined;

/** For the terminal, controls show their content, and paragraphs have no blank lines between. */
function render(root: Element, cascade: Cascade, forTerminal: boolean, standIn?: StandIn): string {
  const text = new TextBuilder();
  const work: (() => void)[] = [];

  const visit = (node: Node, outer: Look): void => {
    if (node instanceof Text && outer.visible) {
      text.add(standIn ? node.data.replaceAll(MARK, "") : node.data, outer.whiteSpace);
    }
    if (!(node instanceof Element)) return;
    const style = cascade.styleOf(node);
    const [display, look] = [displayOf(style), lookOf(style, outer)];
    if (display === "none") return;
    const isPrintedArea = forTerminal && node instanceof HTMLTextAreaElement;
    const edge = (): void => {
      if (
        isPrintedArea ||
        /^(block|list-item|flex|grid|table|table-(row|caption))$/.test(display)
      ) {
        text.requireBreaks(node.localName === "p" && !forTerminal ? 2 : 1);
      } else if (forTerminal && display === "inline-block") {
        text.space();
      }
    };
    if (display === "table-cell" && node !== root && node.previousElementSibling) text.nextCell();
    edge();
    work.push(edge);
    const replacement = look.visible ? standIn?.(node) : undefined;
    if (replacement !== undefined) return text.verbatim(replacement);
    if (look.visible && node.localName === "br") text.verbatim("\n");
    if (look.visible && isPrintedArea) text.verbatim(node.value);
    if (forTerminal && node instanceof HTMLSelectElement) {
      const labels = chosenOptions(node).map((option) => option.label);
      if (look.visible) text.add(labels.join(", "), "normal");
      return;
    }
    for (const child of shownChildren(node).reverse()) work.push(() => visit(child, look));
  };

  visit(root, inheritedLook(root, cascade));
  for (let next = work.pop(); next !== undefined; next = work.pop()) next();
  return text.toString();
}

function inheritedLook(element: Element, cascade: Cascade): Look {
  const ancestors: Element[] = [];
  for (let at = element.parentElement; at !== null; at = at.parentElement) ancestors.push(at);
  return ancestors.reduceRight((outer: Look, at) => lookOf(cascade.styleOf(at), outer), {
    whiteSpace: "normal",
    visible: true,
  });
}

export function isDisplayed(element: Element, cascade = new Cascade(PROPERTIES)): boolean {
  return element.rooted && !closest(element, (at) => displayOf(cascade.styleOf(at)) === "none");
}

/** Ends with one line feed, unless it is empty. */
export function printedText(root: Element): string {
  const text = render(root, new Cascade(PROPERTIES), true).replaceAll("\u00a0", " ");
  return text.trim() === "" ? "" : `${text.replace(/^\n+/, "").trimEnd()}\n`;
}

/** The text, with MARK in place of each visible element that is taken, and nowhere else. */
export function markedText(root: Element, takes: (element: Element) => boolean): string {
  const standIn: StandIn = (element) => {
    if (takes(element)) return MARK;
    return /^(select|textarea)$/.test(element.localName) ? "" : undefined;
  };
  return render(root, new Cascade(PROPERTIES), true, standIn);
}

extend(HTMLElement.prototype, {
  get innerText(): string {
    const cascade = new Cascade(PROPERTIES);
    return isDisplayed(this, cascade) ? render(this, cascade, false) : this.textContent;
  },
  set innerText(value: unknown) {
    const text = withLineFeeds(textOrEmpty(value));
    const holdsTextOnly = /^(script|style|textarea|title)$/.test(this.localName);
    this.removeChildren();
    (holdsTextOnly ? [text] : text.split("\n")).forEach((line, index) => {
      if (index > 0) this.appendChild(this.doc.createElement("br"));
      if (line !== "") this.appendChild(this.doc.createTextNode(line));
    });
  },
});
