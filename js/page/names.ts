// Elements as properties of the window and the document: window.output, document.myForm.

import { Document, type Element, EventTarget } from "domino";
import { HTMLCollection, live } from "./collections";
import { document, window } from "./document";
import { observe } from "./mutations";
import { inTreeOrder } from "./tree";

const NAMED_IN_WINDOW = new Set(["embed", "form", "iframe", "img", "object"]);

/** The elements in the document, by one of their attributes. */
class Index {
  readonly #elements = new Map<string, Set<Element>>();

  get(key: string): Iterable<Element> {
    return this.#elements.get(key) ?? [];
  }

  has(key: string): boolean {
    return this.#elements.has(key);
  }

  update(key: string, element: Element, present: boolean): void {
    const elements = this.#elements.get(key) ?? new Set();
    if (present) elements.add(element);
    else elements.delete(element);
    if (elements.size > 0) this.#elements.set(key, elements);
    else this.#elements.delete(key);
  }
}

const byId = new Index();
/** Only the kinds of element that the window shows by name. */
const byName = new Index();

/** These stand behind the window and the document, so a script's own variables come first. */
export const windowNames = Object.create(EventTarget.prototype) as object;
const documentNames = Object.create(Document.prototype) as object;
Object.setPrototypeOf(document, documentNames);

function publish(names: object, key: string, present: boolean, find: () => Element[]): void {
  if (!present) return void Reflect.deleteProperty(names, key);
  if (key in names || (names === documentNames && key.startsWith("_"))) return;
  Object.defineProperty(names, key, {
    configurable: true,
    get: () => (find().length === 1 ? find()[0] : live(new HTMLCollection(), find)),
    set(value: unknown): void {
      const owner = names === windowNames ? window : document;
      Object.defineProperty(owner, key, {
        value,
        writable: true,
        enumerable: true,
        configurable: true,
      });
    },
  });
}

function update(element: Element, attribute: string, key: string | null, present: boolean): void {
  if (!key) return;
  if (attribute === "id") {
    byId.update(key, element, present);
  } else if (NAMED_IN_WINDOW.has(element.localName)) {
    byName.update(key, element, present);
    publish(documentNames, key, byName.has(key), () => inTreeOrder(byName.get(key)));
  } else {
    return;
  }
  publish(windowNames, key, byId.has(key) || byName.has(key), () =>
    inTreeOrder(new Set([...byId.get(key), ...byName.get(key)])),
  );
}

function updateBoth(element: Element, present: boolean): void {
  update(element, "id", element.getAttribute("id"), present);
  update(element, "name", element.getAttribute("name"), present);
}

observe({
  connected: (element) => updateBoth(element, true),
  disconnected: (element) => updateBoth(element, false),
  attribute(element, name, oldValue, value): void {
    if ((name !== "id" && name !== "name") || !element.rooted || element.doc !== document) return;
    update(element, name, oldValue, false);
    update(element, name, value, true);
  },
});
