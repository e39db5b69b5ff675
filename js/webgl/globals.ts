import { defineGlobal } from "../runtime/globals";

/** Runs at every start. */
export function defineWebGLGlobals(): void {
  defineGlobal("WebGLRenderingContext", function WebGLRenderingContext(): never {
    throw new TypeError("Illegal constructor: WebGLRenderingContext");
  });
}
