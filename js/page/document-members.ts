// The members of documents and nodes that domino leaves out.

import { Document, DocumentFragment, Element, Node, Text } from "domino";
import { quoted } from "../runtime/quoting";
import { type HTMLCollection, keptList, liveBelow } from "./collections";
import { document, page } from "./document";
import { baseUrl, location, navigate, pageUrl, resolve } from "./location";
import { extend } from "./members";
import { descendants, nextInTree } from "./tree";

const COLLECTIONS: Record<string, (element: Element) => boolean> = {
  forms: ({ localName }) => localName === "form",
  images: ({ localName }) => localName === "img",
  scripts: ({ localName }) => localName === "script",
  embeds: ({ localName }) => localName === "embed",
  plugins: ({ localName }) => localName === "embed",
  links: (element) => /^(a|area)$/.test(element.localName) && element.hasAttribute("href"),
  anchors: (element) => element.localName === "a" && element.hasAttribute("name"),
};

for (const [name, wanted] of Object.entries(COLLECTIONS)) {
  extend(Document.prototype, {
    get [name](): HTMLCollection {
      return keptList(this, name, () => liveBelow(this, (root) => descendants(root, wanted)));
    },
  });
}

extend(Document.prototype, {
  _scripting_enabled: true,
  _resolve: (address: string) => resolve(address) ?? null,
  domain: "",
  referrer: "",
  hidden: false,
  visibilityState: "visible",
  hasFocus: () => true,
  // As for any page opened from a file, cookies are not kept.
  get cookie(): string {
    return "";
  },
  set cookie(_cookie: unknown) {},
  // The standard's answer when the time is not known is the present.
  get lastModified(): string {
    return new Date().toISOString().replace(/(\d+)-(\d+)-(\d+)T(.{8}).*/, "$2/$3/$1 $4");
  },
  get URL(): string {
    return this === document ? pageUrl() : "about:blank";
  },
  get documentURI(): string {
    return this === document ? pageUrl() : "about:blank";
  },
  get characterSet(): string {
    return this === document ? page.encoding : "UTF-8";
  },
  get location(): object | null {
    return this === document ? location : null;
  },
  set location(address: unknown) {
    navigate(String(address));
  },
});

const { insertBefore } = Node.prototype;
extend(Node.prototype, {
  /** For console.log, which would list domino's insides. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    if (this instanceof Element) return /^[^>]*>/.exec(this.clone().outerHTML)?.[0] ?? "";
    return this instanceof Text ? `#text ${quoted(this.data)}` : this.nodeName;
  },
  get baseURI(): string {
    return baseUrl();
  },
  insertBefore(child: Node, before?: Node | null): Node {
    return insertBefore.call(this, child, before ?? null);
  },
});

function asFragment(owner: Document, items: unknown[]): Node {
  const fragment = owner.createDocumentFragment();
  for (const item of items) {
    fragment.appendChild(item instanceof Node ? item : owner.createTextNode(String(item)));
  }
  return fragment;
}

for (const { prototype } of [Element, DocumentFragment]) {
  extend<Node>(prototype, {
    // domino's recurses, and makes an array of children for every element on the way.
    get textContent(): string {
      let text = "";
      for (let node = this.firstChild; node !== null; node = nextInTree(node, this)) {
        if (node instanceof Text) text += node.data;
      }
      return text;
    },
    set textContent(value: unknown) {
      const text = String(value ?? "");
      this.removeChildren();
      if (text !== "") this.appendChild(this.doc.createTextNode(text));
    },
    append(...items: unknown[]): void {
      this.appendChild(asFragment(this.doc, items));
    },
    prepend(...items: unknown[]): void {
      this.insertBefore(asFragment(this.doc, items), this.firstChild);
    },
  });
}

const attributeFor = (key: string | symbol): string =>
  `data-${String(key).replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;

function datasetOf(element: Element): object {
  const get = (_: object, key: string | symbol): string | undefined =>
    element.getAttribute(attributeFor(key)) ?? undefined;
  return new Proxy(
    {},
    {
      get: (target, key): unknown => get(target, key) ?? Reflect.get(target, key),
      has: (target, key) => get(target, key) !== undefined,
      set(_, key, value): boolean {
        element.setAttribute(attributeFor(key), String(value));
        return true;
      },
      deleteProperty(_, key): boolean {
        element.removeAttribute(attributeFor(key));
        return true;
      },
      ownKeys: () =>
        element
          .getAttributeNames()
          .filter((name) => name.startsWith("data-"))
          .map((name) => name.slice(5).replace(/-[a-z]/g, (pair) => pair.slice(1).toUpperCase())),
      getOwnPropertyDescriptor(target, key): PropertyDescriptor | undefined {
        const value = get(target, key);
        if (value === undefined) return undefined;
        return { value, writable: true, enumerable: true, configurable: true };
      },
    },
  );
}

extend(Element.prototype, {
  get dataset(): object {
    return keptList(this, "dataset", () => datasetOf(this));
  },
  get [Symbol.toStringTag](): string {
    return this.constructor.name;
  },
});
