// The part of domino that we use, as js/build/domino-patches.mjs and this folder leave it.

declare module "domino" {
  /** All its classes by name, and the functions below. */
  export const everything: Record<string, object>;

  export class EventTarget {
    addEventListener(type: unknown, callback: unknown, options?: unknown): void;
    removeEventListener(type: unknown, callback: unknown, options?: unknown): void;
    dispatchEvent(event: unknown): boolean;
  }

  export class Event {
    constructor(type: string, members?: object);
    type: string;
    target: object | null;
    currentTarget: object | null;
    eventPhase: number;
    bubbles: boolean;
    isTrusted: boolean;
    defaultPrevented: boolean;
    _initialized: boolean;
    _dispatching: boolean;
    _propagationStopped: boolean;
    _immediatePropagationStopped: boolean;
    initEvent(type: string, bubbles: boolean, cancelable: boolean): void;
    preventDefault(): void;
  }
  export class CustomEvent extends Event {
    detail: unknown;
  }
  export class MouseEvent extends Event {
    button: number;
    clientX: number;
    clientY: number;
  }

  export class Node extends EventTarget {
    readonly nodeName: string;
    readonly parentNode: Node | null;
    readonly parentElement: Element | null;
    readonly firstChild: Node | null;
    readonly lastChild: Node | null;
    readonly nextSibling: Node | null;
    /** The owner, or a document itself. */
    readonly doc: Document;
    /** Whether it is in a document. */
    readonly rooted: boolean;
    textContent: string;
    _structureTime?: number;
    _contentTime?: number;
    appendChild(child: Node): Node;
    insertBefore(child: Node, before: Node | null): Node;
    removeChild(child: Node): Node;
    removeChildren(): void;
    contains(other: Node): boolean;
    compareDocumentPosition(other: Node): number;
    serialize(): string;
    /** Every insertion ends here. */
    _insertOrReplace(parent: Node, before: Node | null, replaces: boolean): void;
  }
  export class Text extends Node {
    data: string;
  }
  export class DocumentFragment extends Node {}

  export class Document extends Node {
    constructor(isHTML: boolean);
    readyState: "loading" | "interactive" | "complete";
    documentElement: Element | null;
    readonly body: HTMLElement | null;
    defaultView?: object;
    currentScript?: Element | null;
    _byId: Map<string, unknown> | null;
    _elementCount?: number;
    _quirks: boolean;
    createElement(name: string): HTMLElement;
    createTextNode(text: string): Text;
    createDocumentFragment(): DocumentFragment;
    getElementById(id: string): Element | null;
  }

  export class Element extends Node {
    readonly localName: string;
    readonly outerHTML: string;
    readonly firstElementChild: Element | null;
    readonly previousElementSibling: Element | null;
    getAttribute(name: string): string | null;
    getAttributeNames(): string[];
    hasAttribute(name: string): boolean;
    setAttribute(name: string, value: string): void;
    toggleAttribute(name: string): boolean;
    removeAttribute(name: string): void;
    remove(): void;
    /** A copy without children. */
    clone(): this;
    _getattr(name: string): string | null;
    _setattr(name: string, value: string): void;
    _attributeChanged(name: string, oldValue: string | null, value: string | null): void;
  }
  export class HTMLElement extends Element {
    constructor(document: Document, localName: string, prefix: string | null);
    /** The form that was open when the parser made it. */
    _form?: HTMLFormElement | null;
  }
  export class HTMLFormElement extends HTMLElement {}
  export class HTMLAnchorElement extends HTMLElement {}
  export class HTMLCanvasElement extends HTMLElement {}
  export class HTMLImageElement extends HTMLElement {}
  export class HTMLVideoElement extends HTMLElement {}
  export class HTMLLabelElement extends HTMLElement {}
  export class HTMLFieldSetElement extends HTMLElement {}
  export class HTMLOutputElement extends HTMLElement {}
  export class HTMLObjectElement extends HTMLElement {}
  export class HTMLTableElement extends HTMLElement {}
  export class HTMLTableSectionElement extends HTMLElement {}
  export class HTMLTableRowElement extends HTMLElement {}
  export class HTMLTableCellElement extends HTMLElement {}
  export class HTMLTemplateElement extends HTMLElement {
    readonly content: DocumentFragment;
  }
  export class HTMLButtonElement extends HTMLElement {
    readonly type: string;
  }
  export class HTMLInputElement extends HTMLElement {
    readonly type: string;
    value: string;
    checked: boolean;
  }
  export class HTMLTextAreaElement extends HTMLElement {
    value: string;
  }
  export class HTMLSelectElement extends HTMLElement {
    readonly multiple: boolean;
    readonly size: number;
    selectedIndex: number;
    length: number;
    add(option: Node, before?: unknown): void;
    remove(index?: number): void;
  }
  export class HTMLOptionElement extends HTMLElement {
    text: string;
    value: string;
    label: string;
    selected: boolean;
  }
  export class HTMLScriptElement extends HTMLElement {
    readonly text: string;
    _parser_inserted?: boolean;
    _already_started?: boolean;
    /** False once the parser or a script has said whether it is async. */
    _force_async?: boolean;
  }

  export class HTMLParser {
    static ElementStack: { prototype: { elements: Element[]; push(element: Element): void } };
    constructor(
      address: undefined,
      fragmentContext: Element | undefined,
      options?: { document: Document; onScriptEnd(script: HTMLScriptElement): void },
    );
    parse(text: string, isLast: boolean, shouldPause?: () => boolean): void;
    unparsedLength(): number;
    takeUnparsed(): string;
    flushText(): void;
    _asDocumentFragment(): DocumentFragment;
  }

  /** Compiles the first selector of a list, and leaves the others in `sel`. */
  export function compileSelector(list: string): ((element: Element) => unknown) & { sel: string };
  /** Returns names and values in turn. */
  export function parseDeclarations(text: string): string[];
}
