// Tells the other modules of changes to the tree, and refuses those that pass a limit.

import { Element, HTMLParser, Node } from "domino";
import { document } from "./document";
import { MAX_DEPTH, MAX_ELEMENTS, MAX_OPEN_ELEMENTS } from "./limits";
import { extend } from "./members";
import { contentChanged, structureChanged } from "./tree";

interface Observer {
  /** These two are for the page's own document, and run while the tree is being changed. */
  connected?(element: Element): void;
  disconnected?(element: Element): void;
  /** The tree is whole again, so scripts may run. */
  inserted?(parent: Node): void;
  attribute?(element: Element, name: string, oldValue: string | null, value: string | null): void;
  /** An attribute was given the value that it had. */
  attributeRepeated?(element: Element, name: string, value: string): void;
  cloned?(original: Element, copy: Element): void;
}

const observers: Observer[] = [];

export function observe(observer: Observer): void {
  observers.push(observer);
}

const ATTRIBUTES_OF_COLLECTIONS = new Set(["id", "name", "class", "type", "form", "href"]);

function checkRoomIn(parent: Node): void {
  if ((parent.doc._elementCount ?? 0) > MAX_ELEMENTS) {
    throw new RangeError(`the document is over the limit of ${MAX_ELEMENTS} elements`);
  }
  let depth = 0;
  for (let node = parent.parentNode; node !== null; node = node.parentNode) depth++;
  if (depth > MAX_DEPTH) throw new RangeError(`elements nest over the limit of ${MAX_DEPTH} deep`);
}

const { _insertOrReplace } = Node.prototype;
extend(Node.prototype, {
  modify(): void {
    structureChanged(this);
  },
  _textchangehook(): void {
    contentChanged(this);
  },
  _insertOrReplace(parent: Node, before: Node | null, replaces: boolean): void {
    checkRoomIn(parent);
    _insertOrReplace.call(this, parent, before, replaces);
    // domino calls modify() neither outside a document nor for the fragment that it empties.
    if (!parent.rooted) structureChanged(parent);
    if (this.parentNode === null) structureChanged(this);
    for (const observer of observers) observer.inserted?.(parent);
  },
});

const { clone } = Element.prototype;
extend(Element.prototype, {
  /** What createElement hands out: forms and selects put a proxy in their place. */
  _expose(): Element {
    return this;
  },
  _connected(): void {
    this.doc._elementCount = (this.doc._elementCount ?? 0) + 1;
    if (this.doc === document) for (const observer of observers) observer.connected?.(this);
  },
  _disconnected(): void {
    this.doc._elementCount = (this.doc._elementCount ?? 0) - 1;
    if (this.doc === document) for (const observer of observers) observer.disconnected?.(this);
  },
  _attributeChanged(name: string, oldValue: string | null, value: string | null): void {
    if (ATTRIBUTES_OF_COLLECTIONS.has(name)) structureChanged(this);
    else contentChanged(this);
    for (const observer of observers) observer.attribute?.(this, name, oldValue, value);
  },
  _attributeRepeated(name: string, value: string): void {
    for (const observer of observers) observer.attributeRepeated?.(this, name, value);
  },
  clone(): Element {
    const copy = clone.call(this);
    for (const name of copy.getAttributeNames()) {
      copy._attributeChanged(name, null, copy.getAttribute(name));
    }
    for (const observer of observers) observer.cloned?.(this, copy);
    return copy;
  },
});

const { push } = HTMLParser.ElementStack.prototype;
extend(HTMLParser.ElementStack.prototype, {
  push(element: Element): void {
    if (this.elements.length >= MAX_OPEN_ELEMENTS) {
      throw new RangeError(`tags nest over the limit of ${MAX_OPEN_ELEMENTS} deep`);
    }
    push.call(this, element);
  },
});
