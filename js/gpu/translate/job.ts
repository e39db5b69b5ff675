// What the translator is asked for, and what it gives.

import type { Native } from "./natives";
import type { Region } from "./regions";
import type { ElementName, NumberType } from "./types";

/** What an argument or constant is, apart from its numbers. */
export type Layout =
  | { kind: "number" | "boolean" | "list" }
  | { kind: "buffer"; element: ElementName; width: number }
  /** An error only if the kernel uses it. */
  | { kind: "unusable"; reason: string };

export interface Input {
  name: string;
  layout: Layout;
  /** Of its value, of a list's parts, or of a buffer's sizes with x first. */
  numbers: readonly NumberType[];
}

export interface FunctionSource {
  name: string;
  source: string;
  argumentTypes?: readonly (string | undefined)[];
  returnType?: string | null;
}

export interface Job {
  kernel: FunctionSource;
  functions: readonly FunctionSource[];
  /** Those of a kernel map. Each has an output, after the kernel's own. */
  mapped: readonly FunctionSource[];
  natives: readonly Native[];
  injected: string;
  real: "float" | "double";
  graphical: boolean;
  /** Whether a multiplication and an addition may be rounded once, as JavaScript never does. */
  fuses: boolean;
  /** The most turns of a loop with no fixed end, or 0. */
  loopLimit: number;
  /** Of the output, x first. */
  sizes: readonly NumberType[];
  parameters: readonly Input[];
  constants: readonly Input[];
}

/**
 * The kernel is named `run`. It takes the outputs, the buffers among the parameters and constants,
 * those numbers of the sizes, parameters and constants that are not exact, and perhaps a seed.
 */
export interface Translation {
  region: Region;
  source: string;
  /** For each output, how many numbers a thread gives. */
  widths: number[];
  takesSeed: boolean;
  missedIntegers: number;
  checks: number;
}
