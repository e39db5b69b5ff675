// Building tables from script: insertRow, insertCell and their kin.

import {
  type Element,
  HTMLTableCellElement,
  HTMLTableElement,
  HTMLTableRowElement,
  HTMLTableSectionElement,
  type Node,
} from "domino";
import { type HTMLCollection, keptList, liveBelow } from "./collections";
import { DOMException } from "./dom-exception";
import { extend } from "./members";
import { children, closest } from "./tree";

const cellsOf = (row: Node): Element[] => children(row, "td", "th");

function rowsOf(parent: Node): Element[] {
  return [["thead"], ["tbody", "tr"], ["tfoot"]]
    .flatMap((names) => children(parent, ...names))
    .flatMap((child) => (child.localName === "tr" ? child : children(child, "tr")));
}

function outOfRange(index: number): DOMException {
  return new DOMException(`there is no row or cell at ${index}`, "IndexSizeError");
}

/** `items` is only asked for when the place is not the end, which keeps appending cheap. */
function insert(parent: Node, tag: string, items: () => Element[], index: number): Node {
  const siblings = index === -1 ? [] : items();
  if (index < -1 || index > siblings.length) throw outOfRange(index);
  const next = siblings[index] ?? null;
  return (next?.parentNode ?? parent).insertBefore(parent.doc.createElement(tag), next);
}

function remove(items: Element[], index: number): void {
  if (index < -1 || index >= items.length) throw outOfRange(index);
  items.at(index)?.remove();
}

function section(table: Node, tag: string, before: () => Node | null): Node {
  return children(table, tag)[0] ?? table.insertBefore(table.doc.createElement(tag), before());
}

for (const { prototype } of [HTMLTableElement, HTMLTableSectionElement]) {
  extend<Element>(prototype, {
    get rows(): HTMLCollection {
      return keptList(this, "rows", () => liveBelow(this, rowsOf));
    },
    deleteRow(index: number): void {
      remove(rowsOf(this), index | 0);
    },
  });
}

extend(HTMLTableSectionElement.prototype, {
  insertRow(index = -1): Node {
    return insert(this, "tr", () => rowsOf(this), index | 0);
  },
});

extend(HTMLTableElement.prototype, {
  get tBodies(): HTMLCollection {
    return keptList(this, "tBodies", () => liveBelow(this, (table) => children(table, "tbody")));
  },
  get tHead(): Element | null {
    return children(this, "thead")[0] ?? null;
  },
  get tFoot(): Element | null {
    return children(this, "tfoot")[0] ?? null;
  },
  get caption(): Element | null {
    return children(this, "caption")[0] ?? null;
  },
  createCaption(): Node {
    return section(this, "caption", () => this.firstChild);
  },
  createTHead(): Node {
    return section(this, "thead", () => children(this, "tbody", "tfoot", "tr")[0] ?? null);
  },
  createTFoot(): Node {
    return section(this, "tfoot", () => null);
  },
  createTBody(): Node {
    const next = children(this, "tbody").at(-1)?.nextSibling ?? null;
    return this.insertBefore(this.doc.createElement("tbody"), next);
  },
  insertRow(index = -1): Node {
    const sections = ["thead", "tbody", "tfoot"].flatMap((tag) => children(this, tag));
    const parent =
      sections.filter((candidate) => candidate.firstElementChild !== null).at(-1) ??
      children(this, "tbody").at(-1) ??
      this.appendChild(this.doc.createElement("tbody"));
    return insert(parent, "tr", () => rowsOf(this), index | 0);
  },
});

extend(HTMLTableRowElement.prototype, {
  get cells(): HTMLCollection {
    return keptList(this, "cells", () => liveBelow(this, cellsOf));
  },
  get rowIndex(): number {
    const table = closest(this, (ancestor) => ancestor instanceof HTMLTableElement);
    return table === null ? -1 : rowsOf(table).indexOf(this);
  },
  insertCell(index = -1): Node {
    return insert(this, "td", () => cellsOf(this), index | 0);
  },
  deleteCell(index: number): void {
    remove(cellsOf(this), index | 0);
  },
});

extend(HTMLTableCellElement.prototype, {
  get cellIndex(): number {
    return this.parentNode === null ? -1 : cellsOf(this.parentNode).indexOf(this);
  },
});
