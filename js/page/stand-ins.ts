// Forms and selects answer to names and numbers, so a proxy stands in for each of them.

import type { Node } from "domino";

const standIns = new WeakSet<object>();

/** For a node that has just been made. From now on only the result is to be used. */
export function standIn<Kind extends Node>(node: Kind, traps: ProxyHandler<Kind>): Kind {
  const proxy = new Proxy(node, traps);
  standIns.add(proxy);
  // A new node is its own neighbour in domino's ring of siblings.
  Object.assign(node, { _nextSibling: proxy, _previousSibling: proxy });
  return proxy;
}

/** V8 takes no proxy as a function's scope, but it does take an object that inherits from one. */
export function asScope(node: Node): object {
  if (!standIns.has(node)) return node;
  const forwarder = new Proxy(node, {
    get(_, key): unknown {
      const value: unknown = Reflect.get(node, key);
      return typeof value === "function" ? value.bind(node) : value;
    },
    set: (_, key, value) => Reflect.set(node, key, value),
  });
  return Object.create(forwarder) as object;
}
