// localStorage and sessionStorage. Both start empty and last for the run.

import { DOMException } from "./dom-exception";
import { MAX_STORED_CHARACTERS } from "./limits";

interface Contents {
  items: Map<string, string>;
  characters: number;
  /** Kept while no key comes or goes, so that a loop over key() takes linear time. */
  keys?: string[] | undefined;
}

const contentsOfStorage = new WeakMap<object, Contents>();

function contentsOf(storage: object): Contents {
  const contents = contentsOfStorage.get(storage);
  if (contents === undefined) throw new TypeError("Illegal invocation");
  return contents;
}

const sizeOf = (key: string, value: string | undefined): number =>
  value === undefined ? 0 : key.length + value.length;

/** Undefined removes the item. */
function store(contents: Contents, key: string, value: string | undefined): true {
  const earlier = contents.items.get(key);
  const characters = contents.characters + sizeOf(key, value) - sizeOf(key, earlier);
  if (characters > MAX_STORED_CHARACTERS) {
    const message = `a storage holds at most ${MAX_STORED_CHARACTERS} characters`;
    throw new DOMException(message, "QuotaExceededError");
  }
  contents.characters = characters;
  if (value === undefined || earlier === undefined) contents.keys = undefined;
  if (value === undefined) contents.items.delete(key);
  else contents.items.set(key, value);
  return true;
}

export class Storage {
  get length(): number {
    return contentsOf(this).items.size;
  }

  key(index: unknown): string | null {
    const contents = contentsOf(this);
    return (contents.keys ??= [...contents.items.keys()])[Number(index) >>> 0] ?? null;
  }

  getItem(key: unknown): string | null {
    return contentsOf(this).items.get(String(key)) ?? null;
  }

  setItem(key: unknown, value: unknown): void {
    store(contentsOf(this), String(key), String(value));
  }

  removeItem(key: unknown): void {
    store(contentsOf(this), String(key), undefined);
  }

  clear(): void {
    const contents = contentsOf(this);
    for (const key of contents.items.keys()) store(contents, key, undefined);
  }
}

/** Its items are properties too, except where they would hide a method. */
export function makeStorage(): Storage {
  const contents: Contents = { items: new Map(), characters: 0 };
  const item = (target: Storage, key: string | symbol): string | undefined =>
    typeof key === "symbol" || key in target ? undefined : contents.items.get(key);
  const storage = new Proxy(new Storage(), {
    get: (target, key, receiver): unknown =>
      item(target, key) ?? Reflect.get(target, key, receiver),
    has: (target, key) => key in target || item(target, key) !== undefined,
    set: (_, key, value) => store(contents, String(key), String(value)),
    deleteProperty: (_, key) => store(contents, String(key), undefined),
    ownKeys: () => [...contents.items.keys()],
    getOwnPropertyDescriptor(target, key): PropertyDescriptor | undefined {
      const value = item(target, key);
      if (value === undefined) return undefined;
      return { value, writable: true, enumerable: true, configurable: true };
    },
  });
  contentsOfStorage.set(storage, contents);
  return storage;
}
