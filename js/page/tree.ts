// Walks the tree without recursion, and keeps what was learnt from it until it changes.

import { Element, type Node } from "domino";

export function nextInTree(node: Node, root: Node): Node | null {
  if (node.firstChild !== null) return node.firstChild;
  for (let at: Node | null = node; at !== null && at !== root; at = at.parentNode) {
    if (at.nextSibling !== null) return at.nextSibling;
  }
  return null;
}

export function descendants(root: Node, wanted: (element: Element) => unknown): Element[] {
  const found: Element[] = [];
  for (let node = root.firstChild; node !== null; node = nextInTree(node, root)) {
    if (node instanceof Element && wanted(node)) found.push(node);
  }
  return found;
}

export function firstDescendant(root: Node, wanted: (element: Element) => unknown): Element | null {
  for (let node = root.firstChild; node !== null; node = nextInTree(node, root)) {
    if (node instanceof Element && wanted(node)) return node;
  }
  return null;
}

/** The child elements with one of these tag names, or all if none is given. */
export function children(parent: Node, ...names: string[]): Element[] {
  const found: Element[] = [];
  for (let node = parent.firstChild; node !== null; node = node.nextSibling) {
    if (!(node instanceof Element)) continue;
    if (names.length === 0 || names.includes(node.localName)) found.push(node);
  }
  return found;
}

export function closest(start: Element | null, wanted: (at: Element) => unknown): Element | null {
  let element = start;
  while (element !== null && !wanted(element)) element = element.parentElement;
  return element;
}

export function rootOf(node: Node): Node {
  let root = node.rooted ? node.doc : node;
  while (root.parentNode !== null) root = root.parentNode;
  return root;
}

export function inTreeOrder<Item extends Node>(nodes: Iterable<Item>): Item[] {
  const FOLLOWING = 4;
  return [...nodes].sort((a, b) => (a.compareDocumentPosition(b) & FOLLOWING ? -1 : 1));
}

let clock = 0;

/** Records a change of text, of an attribute or of state, here and in all ancestors. */
export function contentChanged(start: Node): void {
  clock++;
  for (let node: Node | null = start; node !== null; node = node.parentNode) {
    node._contentTime = clock;
  }
}

/** Records a change that can also alter which elements a collection holds. */
export function structureChanged(start: Node): void {
  clock++;
  for (let node: Node | null = start; node !== null; node = node.parentNode) {
    node._structureTime = node._contentTime = clock;
  }
}

/** Remembers `compute(node)` for as long as the node's time of that kind stays the same. */
export function cachedBy<Key extends Node, Value>(
  kind: "_structureTime" | "_contentTime",
  compute: (node: Key) => Value,
): (node: Key) => Value {
  const cache = new WeakMap<Key, { time: number | undefined; value: Value }>();
  return (node) => {
    let entry = cache.get(node);
    if (entry === undefined || entry.time !== node[kind]) {
      entry = { time: node[kind], value: compute(node) };
      cache.set(node, entry);
    }
    return entry.value;
  };
}
