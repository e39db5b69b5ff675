// <select> and its options.

import { Element, HTMLOptionElement, HTMLSelectElement, Node } from "domino";
import { HTMLCollection, keptList, live } from "./collections";
import { document } from "./document";
import { MAX_ELEMENTS } from "./limits";
import { asIndex, extend } from "./members";
import { standIn } from "./stand-ins";
import { cachedBy, children, contentChanged } from "./tree";

/** What a user or script has put in place of the `selected` attribute. */
const selectedness = new WeakMap<Element, boolean>();
/** Selects that a script has left with no choice, which lasts until their options change. */
const emptiedAt = new WeakMap<Element, number | undefined>();

const knownOptions = new WeakMap<Node, { time?: number; options: HTMLOptionElement[] }>();

export function optionsOf(select: HTMLSelectElement): HTMLOptionElement[] {
  const known = knownOptions.get(select);
  if (known !== undefined && known.time === select._structureTime) return known.options;
  const options = children(select, "option", "optgroup")
    .flatMap((child) => (child.localName === "option" ? child : children(child, "option")))
    .filter((option) => option instanceof HTMLOptionElement);
  knownOptions.set(select, { time: select._structureTime, options });
  return options;
}

export function selectOf(option: Element): HTMLSelectElement | null {
  const parent = option.parentElement;
  const select = parent?.localName === "optgroup" ? parent.parentElement : parent;
  return select instanceof HTMLSelectElement ? select : null;
}

const isMarked = (option: Element): boolean =>
  selectedness.get(option) ?? option.hasAttribute("selected");

export const chosenOptions = cachedBy("_contentTime", (select: HTMLSelectElement) => {
  const marked = optionsOf(select).filter(isMarked);
  if (select.multiple) return marked;
  const isEmptied = emptiedAt.has(select) && emptiedAt.get(select) === select._structureTime;
  if (marked.length > 0 || select.size > 1 || isEmptied) return marked.slice(-1);
  const first = optionsOf(select).find(
    (option) => !option.hasAttribute("disabled") && !isInDisabledGroup(option),
  );
  return first === undefined ? [] : [first];
});

function isInDisabledGroup({ parentElement: parent }: Element): boolean {
  return parent?.localName === "optgroup" && parent.hasAttribute("disabled");
}

export function chooseOnly(select: HTMLSelectElement, chosen: Element | undefined): void {
  for (const option of optionsOf(select)) selectedness.set(option, option === chosen);
  if (chosen === undefined) emptiedAt.set(select, select._structureTime);
  else emptiedAt.delete(select);
  contentChanged(select);
}

export function resetSelect(select: HTMLSelectElement): void {
  for (const option of optionsOf(select)) selectedness.delete(option);
  emptiedAt.delete(select);
  contentChanged(select);
}

function setOption(select: HTMLSelectElement, index: number, option: unknown): void {
  if (option === null || option === undefined) return select.remove(index);
  if (!(option instanceof HTMLOptionElement)) throw new TypeError("a select holds options only");
  if (index > select.length) select.length = index;
  const old = optionsOf(select)[index];
  if (old === option) return;
  select.add(option, old);
  old?.remove();
}

export class HTMLOptionsCollection extends HTMLCollection {
  constructor(private readonly _select: HTMLSelectElement) {
    super();
    Object.defineProperty(this, "_select", { enumerable: false });
  }

  override get length(): number {
    return this._select.length;
  }

  override set length(length: number) {
    this._select.length = length;
  }

  get selectedIndex(): number {
    return this._select.selectedIndex;
  }

  set selectedIndex(index: number) {
    this._select.selectedIndex = index;
  }

  add(option: Node, before?: unknown): void {
    this._select.add(option, before);
  }

  remove(index: number): void {
    this._select.remove(index);
  }
}

extend(HTMLSelectElement.prototype, {
  _expose(): HTMLSelectElement {
    const select: HTMLSelectElement = standIn(this, {
      get(target, key): unknown {
        const index = key in target ? undefined : asIndex(key);
        return index === undefined ? Reflect.get(target, key, select) : optionsOf(select)[index];
      },
      set(target, key, value): boolean {
        const index = key in target ? undefined : asIndex(key);
        if (index === undefined) return Reflect.set(target, key, value, select);
        setOption(select, index, value);
        return true;
      },
    });
    return select;
  },
  /** Pages fill a list with `options[options.length] = ...`, which must not count it each time. */
  insertBefore(child: Node, before: Node | null): Node {
    const appendsOption = !before && child instanceof HTMLOptionElement && !child.parentNode;
    const options = appendsOption ? optionsOf(this) : undefined;
    Node.prototype.insertBefore.call(this, child, before);
    if (appendsOption && options !== undefined) {
      options.push(child);
      knownOptions.set(this, { time: this._structureTime, options });
    }
    return child;
  },
  get type(): string {
    return this.multiple ? "select-multiple" : "select-one";
  },
  get options(): HTMLOptionsCollection {
    return keptList(this, "options", () =>
      live(
        new HTMLOptionsCollection(this),
        () => optionsOf(this),
        (index, option) => setOption(this, index, option),
      ),
    );
  },
  get selectedOptions(): HTMLCollection {
    return live(new HTMLCollection(), () => chosenOptions(this));
  },
  get length(): number {
    return optionsOf(this).length;
  },
  set length(value: number) {
    const [options, length] = [optionsOf(this), value >>> 0];
    if (length > MAX_ELEMENTS) throw new RangeError(`a select holds up to ${MAX_ELEMENTS} options`);
    for (const option of options.slice(length)) option.remove();
    for (let count = options.length; count < length; count++) {
      this.appendChild(this.doc.createElement("option"));
    }
  },
  get selectedIndex(): number {
    const [chosen] = chosenOptions(this);
    return chosen === undefined ? -1 : optionsOf(this).indexOf(chosen);
  },
  set selectedIndex(index: number) {
    chooseOnly(this, optionsOf(this)[index | 0]);
  },
  get value(): string {
    return chosenOptions(this)[0]?.value ?? "";
  },
  set value(value: unknown) {
    chooseOnly(
      this,
      optionsOf(this).find((option) => option.value === String(value)),
    );
  },
  item(index: number): Element | null {
    return optionsOf(this)[index >>> 0] ?? null;
  },
  add(option: Node, before: unknown = null): void {
    const next =
      before instanceof Node || before === null ? before : optionsOf(this)[Number(before)];
    (next?.parentNode ?? this).insertBefore(option, next ?? null);
    if (option instanceof HTMLOptionElement && isMarked(option)) option.selected = true;
  },
  remove(...index: number[]): void {
    if (index.length === 0) Element.prototype.remove.call(this);
    else optionsOf(this)[Number(index[0]) | 0]?.remove();
  },
});

extend(HTMLOptionElement.prototype, {
  get value(): string {
    return this.getAttribute("value") ?? this.text;
  },
  set value(value: unknown) {
    this.setAttribute("value", String(value));
  },
  get label(): string {
    return this.getAttribute("label") || this.text;
  },
  set label(label: unknown) {
    this.setAttribute("label", String(label));
  },
  get index(): number {
    const select = selectOf(this);
    return select === null ? 0 : optionsOf(select).indexOf(this);
  },
  get selected(): boolean {
    const select = selectOf(this);
    return select === null || select.multiple ? isMarked(this) : chosenOptions(select)[0] === this;
  },
  set selected(selected: unknown) {
    const select = selectOf(this);
    if (selected && select !== null && !select.multiple) chooseOnly(select, this);
    selectedness.set(this, Boolean(selected));
    contentChanged(this);
  },
});

export function Option(
  text: unknown = "",
  value?: unknown,
  defaultSelected?: unknown,
  selected?: unknown,
): HTMLOptionElement {
  const option = document.createElement("option") as HTMLOptionElement;
  option.text = String(text);
  if (value !== undefined) option.value = String(value);
  if (defaultSelected) option.setAttribute("selected", "");
  option.selected = Boolean(selected);
  return option;
}
Option.prototype = HTMLOptionElement.prototype;
