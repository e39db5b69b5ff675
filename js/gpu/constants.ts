// A kernel's constants. An array goes to the device once, and again only if it is replaced.

import { givenOf, type Given, type Target } from "./inputs";

interface Uploaded {
  value: unknown;
  declared: string | undefined;
  target: Target;
  given: Given;
}

export class Constants {
  readonly #uploaded = new Map<string, Uploaded>();

  givenOf(name: string, value: unknown, declared: string | undefined, target: Target): Given {
    const old = this.#uploaded.get(name);
    if (old && old.value === value && old.declared === declared) {
      if (old.target.compute === target.compute && old.target.real === target.real)
        return old.given;
    }
    old?.given.resident?.release();
    this.#uploaded.delete(name);

    let given: Given;
    try {
      given = givenOf(`the constant ${name}`, value, declared, target);
    } catch (error) {
      // Programs pass whole objects of settings, of which a kernel uses a few.
      if (!(error instanceof TypeError)) throw error;
      return { layout: { kind: "unusable", reason: error.message }, numbers: [] };
    }
    // A canvas changes from one call to the next.
    const isPicture = given.layout.kind === "buffer" && given.layout.element === "pixel";
    if (!given.upload || isPicture) return given;
    given = { layout: given.layout, numbers: given.numbers, resident: given.upload() };
    this.#uploaded.set(name, { value, declared, target, given });
    return given;
  }

  release(): void {
    for (const { given } of this.#uploaded.values()) given.resident?.release();
    this.#uploaded.clear();
  }
}
