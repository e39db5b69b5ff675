// The spellings of Samsung and of the drafts, as adapters on the native object model. They use
// nothing of the host but that model.

import { adaptCallbacks } from "./callbacks";
import { adaptContexts } from "./contexts";
import { addMapping } from "./mapping";
import type { Model } from "./model";
import { addNames, KERNEL_ARGUMENT_TYPES } from "./names";
import { makeComputeContext } from "./samsung";

/** Changes the classes in `exports`. Called once, when they have been made. */
export function addDialects(exports: Record<string, unknown>): void {
  const model = exports as unknown as Model;
  // First, because V8 adds members to the huge WebCL.prototype cheaply only until that is used.
  addNames(model);
  adaptContexts(model);
  adaptCallbacks(model);
  addMapping(model);
}

/** The globals of these dialects, by name. Each is to be made once, after `addDialects`. */
export const dialectGlobals = {
  webCL: (exports: Record<string, unknown>): unknown => exports.webcl,
  WebCLKernelArgumentTypes: (): unknown => KERNEL_ARGUMENT_TYPES,
  WebCLComputeContext: (exports: Record<string, unknown>): unknown =>
    makeComputeContext(exports as unknown as Model),
};
