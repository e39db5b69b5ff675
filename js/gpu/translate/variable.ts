// The type of a variable, parameter or result: all that is ever stored in it. The whole kernel is
// translated again until no such type grows.

import { between, type Integer, join, keyOf, range, REAL, type Type } from "./types";

/** No thread lives to add to one variable this often. */
const MOST_STEPS = 2 ** 32;
/** Bounds that grow in more passes than this are taken to grow for ever. */
const MOST_GROWTHS = 6;
const ANY_INTEGER = range(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);

export interface Progress {
  pass: number;
  changed: boolean;
}

export class Variable {
  /** Undefined until something is stored. */
  type: Type | undefined;
  /** Tighter bounds, which hold inside the loop that this variable counts. */
  bounds: Integer | undefined;
  #stored: Type | undefined;
  #steps = range(0, 0);
  #growths = 0;
  #lastGrowth = -1;

  constructor(
    readonly name: string,
    readonly progress: Progress,
  ) {}

  admit(type: Type): Type {
    this.#stored = this.#stored ? join(this.#stored, type) : type;
    return this.#update(this.#stored);
  }

  /** For `x += step`, which would otherwise push the bounds out in every pass. */
  admitStep({ least, most }: Integer): Type {
    this.#steps = range(Math.min(this.#steps.least, least), Math.max(this.#steps.most, most));
    return this.#update(this.#stored ?? range(0, 0));
  }

  #update(stored: Type): Type {
    const { least, most } = this.#steps;
    let type =
      stored.kind === "integer"
        ? between(stored.least + least * MOST_STEPS, stored.most + most * MOST_STEPS)
        : stored;
    if (type.kind === "real" && least !== most) type = REAL;
    if (this.type && keyOf(type) === keyOf(this.type)) return type;

    if (this.#lastGrowth !== this.progress.pass && ++this.#growths > MOST_GROWTHS) {
      if (type.kind === "integer") type = this.#stored = REAL;
      if (type.kind === "view") {
        type = this.#stored = { ...type, indices: type.indices.map(() => ANY_INTEGER) };
      }
    }
    this.#lastGrowth = this.progress.pass;
    this.progress.changed = true;
    return (this.type = type);
  }
}
