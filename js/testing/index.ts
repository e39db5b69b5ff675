// The module "webcl/test". types/test.d.ts documents it.

import type { TestContext } from "./harness";

export { assert } from "./assert";

export function test(name: unknown, body: unknown): void {
  if (typeof body !== "function") throw new TypeError("test needs a name and a function");
  native
    .load("harness")
    .addTest({ name: String(name), body: body as (context: TestContext) => unknown });
}
