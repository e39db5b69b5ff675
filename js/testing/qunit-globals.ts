// The global object as QUnit sees it. With no `window`, it makes no HTML report.

const { setTimeout, clearTimeout, console } = native.global;
const globals = { setTimeout, clearTimeout, console, Map, Set, Promise, Symbol };

export { globals as globalThis };
