import { args } from "webcl/system";

/** To explore further: `webcl-host FILE -- SEED COUNT`. */
export function seedAndCount(defaultCount) {
  return { seed: Number(args[0] ?? 1), count: Number(args[1] ?? defaultCount) };
}

/** A linear congruential generator, of which only the high bits are used. */
export class Random {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed, 0x9e3779b1);
  }

  below(limit) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  percent(chance) {
    return this.below(100) < chance;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }
}
