// <form>: its controls by position and name, submitting and resetting.

import {
  type Element,
  HTMLButtonElement,
  HTMLFieldSetElement,
  HTMLFormElement,
  HTMLInputElement,
  HTMLLabelElement,
  HTMLObjectElement,
  HTMLOutputElement,
  HTMLSelectElement,
  HTMLTextAreaElement,
  type Node,
} from "domino";
import { HTMLCollection, itemsOf, keptList, live, liveBelow } from "./collections";
import { fire } from "./events";
import { isCheckable, resetField } from "./fields";
import { formOf, isListed } from "./form-owner";
import { asIndex, extend } from "./members";
import { resetSelect } from "./select";
import { standIn } from "./stand-ins";
import { cachedBy, descendants, firstDescendant, rootOf } from "./tree";

interface Controls {
  all: Element[];
  byName: Map<string, Element[]>;
}

const noControls = (): Controls => ({ all: [], byName: new Map() });

const controlsByForm = cachedBy("_structureTime", (root: Node) => {
  const forms = new Map<Element | null, Controls>();
  for (const control of descendants(root, isListed)) {
    if (control instanceof HTMLInputElement && control.type === "image") continue;
    const form = formOf(control);
    const controls = forms.get(form) ?? noControls();
    forms.set(form, controls);
    controls.all.push(control);
    for (const name of new Set([control.getAttribute("name"), control.getAttribute("id")])) {
      if (!name) continue;
      const namesakes = controls.byName.get(name) ?? [];
      controls.byName.set(name, namesakes);
      namesakes.push(control);
    }
  }
  return forms;
});

const controlsOf = (form: Element): Controls =>
  controlsByForm(rootOf(form)).get(form) ?? noControls();

export class RadioNodeList extends HTMLCollection {
  get value(): string {
    return radiosIn(this).find((radio) => radio.checked)?.value ?? "";
  }

  set value(value: unknown) {
    const wanted = radiosIn(this).find((radio) => radio.value === String(value));
    if (wanted !== undefined) wanted.checked = true;
  }

  forEach(visit: (control: Element, index: number) => void): void {
    itemsOf(this).forEach((control, index) => visit(control, index));
  }
}

function radiosIn(list: RadioNodeList): HTMLInputElement[] {
  return itemsOf(list)
    .filter(isCheckable)
    .filter((input) => input.type === "radio");
}

function controlCalled(form: Element, name: string): object | undefined {
  const namesakes = (): Element[] => controlsOf(form).byName.get(name) ?? [];
  return namesakes().length > 1 ? live(new RadioNodeList(), namesakes) : namesakes()[0];
}

/** The form is never sent: the run stays on the page, whose text is the result. */
export function submitForm(form: Element, fromTask: boolean): void {
  if (fire(form, "submit", fromTask, { bubbles: true, cancelable: true })) noteSubmission();
}

function noteSubmission(): void {
  native.note("a form was submitted; it is sent nowhere, and the page stays as it is");
}

export function resetForm(form: Element, fromTask: boolean): void {
  if (!fire(form, "reset", fromTask, { bubbles: true, cancelable: true })) return;
  for (const control of controlsOf(form).all) {
    if (control instanceof HTMLSelectElement) resetSelect(control);
    else resetField(control);
  }
}

function isLabelable(element: Element): boolean {
  if (element instanceof HTMLInputElement) return element.type !== "hidden";
  return /^(button|meter|output|progress|select|textarea)$/.test(element.localName);
}

export function controlOf(label: Element): Element | null {
  const id = label.getAttribute("for");
  if (id === null) return firstDescendant(label, isLabelable);
  const control = firstDescendant(rootOf(label), (element) => element.getAttribute("id") === id);
  return control !== null && isLabelable(control) ? control : null;
}

/** A field hides any member of its form in a browser; here, those that the tree does not need. */
const HIDDEN_BY_FIELDS = new Set(
  "action dir encoding hidden id lang length method name reset style submit target title".split(
    " ",
  ),
);

extend(HTMLFormElement.prototype, {
  _expose(): HTMLFormElement {
    const control = (key: string | symbol): object | undefined => {
      if (typeof key !== "string" || key.startsWith("_")) return undefined;
      if (key in this && !HIDDEN_BY_FIELDS.has(key)) return undefined;
      const index = asIndex(key);
      return index === undefined ? controlCalled(form, key) : controlsOf(form).all[index];
    };
    const form: HTMLFormElement = standIn(this, {
      get: (target, key): unknown => control(key) ?? Reflect.get(target, key, form),
      has: (target, key) => key in target || control(key) !== undefined,
    });
    return form;
  },
  get elements(): HTMLCollection {
    return keptList(this, "elements", () => {
      const list = new HTMLCollection();
      extend(list, { namedItem: (name: unknown) => controlCalled(this, String(name)) ?? null });
      return live(list, () => controlsOf(this).all);
    });
  },
  get length(): number {
    return controlsOf(this).all.length;
  },
  submit: noteSubmission,
  requestSubmit(): void {
    submitForm(this, false);
  },
  reset(): void {
    resetForm(this, false);
  },
});

extend(HTMLFieldSetElement.prototype, {
  get elements(): HTMLCollection {
    return keptList(this, "elements", () => liveBelow(this, (root) => descendants(root, isListed)));
  },
});

extend(HTMLLabelElement.prototype, {
  get control(): Element | null {
    return controlOf(this);
  },
  get form(): Element | null {
    const control = controlOf(this);
    return control && formOf(control);
  },
});

for (const { prototype } of [
  HTMLButtonElement,
  HTMLFieldSetElement,
  HTMLInputElement,
  HTMLObjectElement,
  HTMLOutputElement,
  HTMLSelectElement,
  HTMLTextAreaElement,
]) {
  extend<Element>(prototype, {
    get form(): Element | null {
      return formOf(this);
    },
    get labels(): Element[] {
      return descendants(rootOf(this), (at) => at.localName === "label" && controlOf(at) === this);
    },
  });
}
