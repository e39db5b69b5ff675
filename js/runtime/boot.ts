// Runs at every start, so it defines little and leaves the rest to first use.

import { defineCanvasGlobals } from "../canvas/globals";
import { defineDialectGlobals } from "../dialects/globals";
import { PAGE_GLOBALS } from "../page/global-names";
import { defineWebGLGlobals } from "../webgl/globals";
import { defineGlobal, defineLazyGlobal } from "./globals";
import { seededRandom } from "./random";
import { clearTimeout, clock, queueMicrotask, setInterval, setTimeout } from "./timers";

export { clock };

/** For `Host::set`. In strict mode, an assignment that fails throws. */
export function assign(target: Record<string, unknown>, name: string, value: unknown): void {
  target[name] = value;
}

function requestAnimationFrame(callback: unknown): number {
  return native.load("animation").requestAnimationFrame(callback);
}

function cancelAnimationFrame(id: unknown): void {
  native.load("animation").cancelAnimationFrame(id);
}

const globals = {
  window: native.global,
  self: native.global,
  setTimeout,
  setInterval,
  clearTimeout,
  clearInterval: clearTimeout,
  queueMicrotask,
  requestAnimationFrame,
  cancelAnimationFrame,
  performance: { now: (): number => clock.now(), timeOrigin: Date.now() - native.now() },
  alert(message: unknown = ""): void {
    native.writeError(`${String(message)}\n`);
  },
};
for (const [name, value] of Object.entries(globals)) defineGlobal(name, value);
for (const prefix of ["webkit", "moz", "ms", "o"]) {
  defineGlobal(`${prefix}RequestAnimationFrame`, requestAnimationFrame);
  defineGlobal(`${prefix}CancelAnimationFrame`, cancelAnimationFrame);
  defineGlobal(`${prefix}CancelRequestAnimationFrame`, cancelAnimationFrame);
}

defineLazyGlobal("console", () => native.load("console").console);
defineLazyGlobal("TextEncoder", () => native.load("encoding").TextEncoder);
defineLazyGlobal("TextDecoder", () => native.load("encoding").TextDecoder);
defineLazyGlobal("URL", () => native.load("url").URL);
defineLazyGlobal("URLSearchParams", () => native.load("url").URLSearchParams);
defineLazyGlobal("fetch", () => native.load("fetch").fetch);
defineLazyGlobal("GPU", () => native.load("gpu").GPU);
defineLazyGlobal("DOMException", () => native.load("domException").DOMException);

defineCanvasGlobals();
defineWebGLGlobals();
if (!native.strict) defineDialectGlobals();

// The page bundle replaces these accessors as it loads.
for (const name of PAGE_GLOBALS) {
  const get = (): unknown => native.load("page").pageGlobal(name);
  const set = (value: unknown): void => {
    if (!name.startsWith("on")) return defineGlobal(name, value);
    get();
    native.global[name] = value;
  };
  Object.defineProperty(native.global, name, { configurable: true, get, set });
}

if (native.seed !== "") Math.random = seededRandom(BigInt(native.seed));
