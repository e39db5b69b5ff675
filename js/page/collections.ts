// Live lists of elements. domino's own go stale, and know no names.

import { Document, DocumentFragment, Element, Node } from "domino";
import { asIndex, extend } from "./members";
import { cachedBy, children, descendants } from "./tree";

const sources = new WeakMap<object, () => readonly Element[]>();

export function itemsOf(list: object): readonly Element[] {
  const source = sources.get(list);
  if (source === undefined) throw new TypeError("Illegal invocation");
  return source();
}

export function isCalled(element: Element, name: string): boolean {
  return element.getAttribute("id") === name || element.getAttribute("name") === name;
}

export class HTMLCollection {
  get length(): number {
    return itemsOf(this).length;
  }

  item(index: number): Element | null {
    return itemsOf(this)[index >>> 0] ?? null;
  }

  namedItem(name: unknown): object | null {
    return (name !== "" && itemsOf(this).find((item) => isCalled(item, String(name)))) || null;
  }

  [Symbol.iterator](): Iterator<Element> {
    return itemsOf(this)[Symbol.iterator]();
  }

  get [Symbol.toStringTag](): string {
    return this.constructor.name;
  }
}

/** Makes `list` answer to the positions and names of what `source` returns at the time. */
export function live<List extends HTMLCollection>(
  list: List,
  source: () => readonly Element[],
  setItem?: (index: number, value: unknown) => void,
): List {
  const lookUp = (key: string | symbol): unknown => {
    const index = asIndex(key);
    if (index !== undefined) return source()[index];
    return typeof key === "string" ? (proxy.namedItem(key) ?? undefined) : undefined;
  };
  const proxy: List = new Proxy(list, {
    get: (target, key) => (key in target ? Reflect.get(target, key, proxy) : lookUp(key)),
    has: (target, key) => key in target || lookUp(key) !== undefined,
    set(target, key, value): boolean {
      const index = asIndex(key);
      if (index === undefined) return Reflect.set(target, key, value, proxy);
      setItem?.(index, value);
      return true;
    },
    ownKeys: (target) => [...source().map((_, index) => String(index)), ...Reflect.ownKeys(target)],
    getOwnPropertyDescriptor(target, key): PropertyDescriptor | undefined {
      const value = asIndex(key) === undefined ? undefined : lookUp(key);
      if (value === undefined) return Reflect.getOwnPropertyDescriptor(target, key);
      return { value, enumerable: true, configurable: true };
    },
  });
  sources.set(proxy, source);
  return proxy;
}

/** A collection of elements below `root`. */
export function liveBelow(root: Node, compute: (root: Node) => Element[]): HTMLCollection {
  const items = cachedBy("_structureTime", compute);
  return live(new HTMLCollection(), () => items(root));
}

const kept = new WeakMap<Node, Map<string, unknown>>();

/** Gives the same list each time, so that a loop which asks again does not search again. */
export function keptList<List>(owner: Node, key: string, make: () => List): List {
  const lists = kept.get(owner) ?? new Map<string, unknown>();
  kept.set(owner, lists);
  if (!lists.has(key)) lists.set(key, make());
  return lists.get(key) as List;
}

extend(Node.prototype, {
  _liveDescendants(wanted: (element: Element) => boolean): HTMLCollection {
    return liveBelow(this, (root) => descendants(root, wanted));
  },
});

for (const { prototype } of [Element, Document, DocumentFragment]) {
  extend<Node>(prototype, {
    get children(): HTMLCollection {
      return keptList(this, "children", () => liveBelow(this, children));
    },
  });
}

for (const { prototype } of [Element, Document]) {
  for (const method of ["getElementsByTagName", "getElementsByClassName", "getElementsByName"]) {
    const search = Reflect.get(prototype, method) as (this: Node, name: string) => object;
    extend<Node>(prototype, {
      [method](name: unknown): object {
        return keptList(this, `${method} ${String(name)}`, () => search.call(this, String(name)));
      },
    });
  }
}
