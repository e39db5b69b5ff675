// WebCL ran in one build of Firefox and one of WebKit, so its pages use their extras untested.

import { defineGlobal } from "../runtime/globals";
import { extend } from "./members";

const { clock } = native.load("animation");

/** Array.slice(list, 1) is Array.prototype.slice.call(list, 1). */
const ARRAY_GENERICS = `concat every filter forEach indexOf join lastIndexOf map pop push reduce
  reduceRight reverse shift slice some sort splice unshift`;

function addFirefoxExtras(): void {
  for (const name of ARRAY_GENERICS.split(/\s+/)) {
    if (name in Array) continue;
    const method = Reflect.get(Array.prototype, name) as () => unknown;
    extend(Array, {
      [name]: (list: unknown, ...values: unknown[]): unknown => Reflect.apply(method, list, values),
    });
  }
  if (!("dump" in native.global))
    defineGlobal("dump", (text = "") => native.writeOutput(`${text}`));
}

if (!native.strict) {
  addFirefoxExtras();
  Object.assign(Object(native.global.performance) as object, { webkitNow: () => clock.now() });
}
