// Decides whether the inside of a kernel's grid is worth a launch of its own.

import type { Job, Translation } from "./translate/job";
import { Program } from "./translate/program";
import { insideOf } from "./translate/regions";
import { exactOf } from "./translate/types";

/** Fewer threads take less time than a second launch, let alone a second build. */
const FEWEST_THREADS = 2 ** 16;
const MARGINS = [1, 2, 4, 8, 16];

/** `whole` is the translation for all threads. Returns that alone, or the parts that replace it. */
export function split(job: Job, whole: Translation): Translation[] {
  const output = job.sizes.map((size) => exactOf(size) ?? 0);
  if (output.reduce((a, b) => a * b) < FEWEST_THREADS) return [whole];
  let inside = whole;
  for (const margin of MARGINS) {
    const spans = insideOf(output, margin);
    if (inside.checks === 0 || spans.every(({ start }) => start === 0)) break;
    const other = new Program(job, { kind: "inside", spans }).translate();
    if (other.checks < inside.checks && other.widths.join() === whole.widths.join()) inside = other;
  }
  if (inside.region.kind === "all") return [whole];
  return [inside, new Program(job, { ...inside.region, kind: "border" }).translate()];
}
