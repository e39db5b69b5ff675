// innerHTML. Pages print with `innerHTML +=`, which must not parse all earlier lines each time.

import { type DocumentFragment, HTMLElement, HTMLParser, HTMLTemplateElement, Text } from "domino";
import { extend, textOrEmpty, withLineFeeds } from "./members";

/** Below this, parsing again is cheap, and gives new nodes exactly as the standard says. */
const MIN_KEPT_LENGTH = 2048;

/** Their markup does not parse, or does not serialize, piece by piece. */
const WHOLE_ONLY = /^(html|template|script|style|xmp|plaintext|iframe|noembed|noframes|noscript)$/;

/** An element's markup, for as long as nothing in it has changed since innerHTML was assigned. */
const assigned = new WeakMap<HTMLElement, { time: number | undefined; markup?: string }>();

function untouched(element: HTMLElement): { markup?: string } | undefined {
  const entry = assigned.get(element);
  return entry?.time === element._contentTime ? entry : undefined;
}

function parseFragment(context: HTMLElement, markup: string): DocumentFragment {
  const parser = new HTMLParser(undefined, context);
  parser.parse(withLineFeeds(markup), true);
  return parser._asDocumentFragment();
}

/** Returns the added markup as it serializes. */
function appendMarkup(element: HTMLElement, markup: string): string {
  const fragment = parseFragment(element, markup);
  const serialized = fragment.serialize();
  const [last, first] = [element.lastChild, fragment.firstChild];
  if (last instanceof Text && first instanceof Text) {
    last.data += first.data;
    fragment.removeChild(first);
  }
  element.appendChild(fragment);
  return serialized;
}

extend(HTMLElement.prototype, {
  get innerHTML(): string {
    const entry = untouched(this);
    return entry === undefined ? this.serialize() : (entry.markup ??= this.serialize());
  },
  set innerHTML(value: unknown) {
    const markup = textOrEmpty(value);
    const kept = untouched(this)?.markup ?? "";
    if (kept.length >= MIN_KEPT_LENGTH && markup.slice(0, kept.length) === kept) {
      const added = markup.slice(kept.length);
      const serialized = appendMarkup(this, added);
      const whole = serialized === added ? markup : kept + serialized;
      assigned.set(this, { time: this._contentTime, markup: whole });
      return;
    }
    const fragment = parseFragment(this, markup);
    const parent = this instanceof HTMLTemplateElement ? this.content : this;
    parent.removeChildren();
    parent.appendChild(fragment);
    if (!WHOLE_ONLY.test(this.localName)) assigned.set(this, { time: this._contentTime });
  },
});
