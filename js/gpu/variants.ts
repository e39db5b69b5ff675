// Decides how much a kernel's code may assume of the numbers that it is given. Sizes and constants
// start as literals, and arguments as integers if that helps. When a call breaks an assumption the
// kernel is built again with a looser one, and never a tighter, so rebuilds soon end.

import type { Call } from "./call";
import { type Compute, isCpu, type Launcher, launcherOf } from "./device";
import { split } from "./split";
import type { Job, Translation } from "./translate/job";
import { Program } from "./translate/program";
import { BIT, exactly, joinNumbers, type NumberType, range, REAL } from "./translate/types";

export interface Unknown {
  value: number;
  /** A `number` may be taken as a real, even if it is whole. */
  role: "size" | "flag" | "integer" | "number";
  /** Whether it is likely to be the same in every call. */
  isSteady: boolean;
}

export interface Part extends Translation {
  launcher: Launcher;
}

export interface Variant {
  types: NumberType[];
  /** Together they run every thread once. */
  parts: [Part, ...Part[]];
}

/** The product of two small numbers still fits in 32 bits. */
const LIMITS = [2 ** 15, 2 ** 31 - 1, Number.MAX_SAFE_INTEGER];

function admits(type: NumberType, value: number): boolean {
  if (type.kind === "real") return type.exact === undefined || Object.is(type.exact, value);
  return Number.isInteger(value) && value >= type.least && value <= type.most;
}

/** The loosest first. */
function choicesFor({ value, role, isSteady }: Unknown, old: NumberType | undefined): NumberType[] {
  if (old && admits(old, value)) return [old];
  if (isSteady && !old) return [exactly(value)];
  if (role === "flag") return [BIT];
  const limit = LIMITS.find((most) => Math.abs(value) <= most);
  if (!Number.isInteger(value) || limit === undefined) return [REAL];
  const [signed, positive] = [range(-limit, limit), range(Math.min(value, 1), limit)];
  const choices: NumberType[] = role === "number" ? [REAL] : [];
  if (role !== "size") choices.push(signed);
  if (role === "size" || value > 0) choices.push(positive);
  return choices.map((choice) => (old ? joinNumbers(choice, old) : choice));
}

function translateFor(
  jobOf: (types: readonly NumberType[]) => Job,
  unknowns: readonly Unknown[],
  old: Variant | undefined,
): Translation & { types: NumberType[] } {
  const choices = unknowns.map((unknown, at) => choicesFor(unknown, old?.types[at]));
  const attempt = (types: NumberType[]): Translation & { types: NumberType[] } => ({
    ...new Program(jobOf(types)).translate(),
    types,
  });
  let best = attempt(choices.map((list) => list.at(-1) as NumberType));
  choices.forEach((list, at) => {
    for (const looser of list.slice(0, -1)) {
      const other = attempt(best.types.map((type, index) => (index === at ? looser : type)));
      if (other.missedIntegers > best.missedIntegers) continue;
      best = other;
      break;
    }
  });
  return best;
}

export class Variants {
  /** By all that decides the code, apart from the numbers. */
  readonly #built = new WeakMap<Compute, Map<string, Variant>>();

  /** `onSource` gets each new program before the driver does. */
  find(call: Call, onSource: (source: string) => void): Variant {
    const { compute, key, unknowns } = call;
    const built = this.#built.get(compute) ?? new Map<string, Variant>();
    const old = built.get(key);
    if (old?.types.every((type, at) => admits(type, (unknowns[at] as Unknown).value))) return old;

    const jobOf = call.describeJob();
    const { types, ...whole } = translateFor(jobOf, unknowns, old);
    const parts = (isCpu(compute) ? split(jobOf(types), whole) : [whole]).map((part) => {
      onSource(part.source);
      return { ...part, launcher: launcherOf(compute, part.source) };
    }) as Variant["parts"];
    const variant = { types, parts };
    this.#built.set(compute, built.set(key, variant));
    return variant;
  }
}
