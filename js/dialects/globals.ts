import { defineLazyGlobal } from "../runtime/globals";
import { allowOldTypedArrayUse } from "./typed-arrays";

/** Runs at every start. */
export function defineDialectGlobals(): void {
  for (const name of ["webCL", "WebCLKernelArgumentTypes", "WebCLComputeContext"] as const) {
    defineLazyGlobal(name, () =>
      native.load("dialects").dialectGlobals[name](native.webclExports()),
    );
  }
  allowOldTypedArrayUse(native.global, globalThis);
}
