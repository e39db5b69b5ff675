// The module "webcl/compute". types/compute.d.ts documents it.

import { Compute } from "./compute";
import { chooseDevice } from "./devices";

export { internal } from "./interop";
export { RANDOM_SOURCE } from "./random";

export function open(options?: unknown): Compute {
  return new Compute(chooseDevice(options));
}
