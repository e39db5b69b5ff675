// Whether and when a <script> element runs.

import { HTMLScriptElement } from "domino";
import { printable } from "../runtime/quoting";
import { document, page } from "./document";
import { fire } from "./events";
import { MAX_SCRIPT_NESTING } from "./limits";
import { baseUrl } from "./location";
import { extend } from "./members";
import { observe } from "./mutations";
import { scriptSource } from "./source";

export interface Script {
  /** "blocking" runs before any more markup is parsed, but after the script that wrote it. */
  timing: "now" | "blocking" | "deferred" | "soon";
  run(fromTask: boolean): void;
}

const JAVASCRIPT_TYPE =
  /^((text|application)\/(x-)?(java|ecma)script|text\/(javascript1\.[0-5]|jscript|livescript))$/;

let scriptsOnTheirWay = 0;
let outOfTurn = 0;

export const hasScriptsOnTheirWay = (): boolean => scriptsOnTheirWay > 0;

/** Whether the running script is a file or a module, whose document.write must not wipe the page. */
export const isScriptOutOfTurn = (): boolean => outOfTurn > 0;

function kindOf(element: HTMLScriptElement): "classic" | "module" | undefined {
  const language = element.getAttribute("language");
  const declared = element.getAttribute("type") ?? (language ? `text/${language}` : "");
  // The browsers that had WebCL let a parameter such as ";version=1.8" follow the type.
  const type = declared.replace(/;.*/s, "").trim().toLowerCase();
  if (type === "module") return "module";
  if (declared !== "" && !JAVASCRIPT_TYPE.test(type)) return undefined;
  const [target, event] = [element.getAttribute("for"), element.getAttribute("event")];
  const isForOtherEvent =
    target !== null &&
    event !== null &&
    !/^window onload(\(\))?$/i.test(`${target.trim()} ${event.trim()}`);
  return element.hasAttribute("nomodule") || isForOtherEvent ? undefined : "classic";
}

function runClassic(element: HTMLScriptElement, source: SourceText, fromTask: boolean): void {
  const outer = document.currentScript;
  document.currentScript = element;
  native.runScript(source);
  if (fromTask) native.runMicrotasks();
  document.currentScript = outer;
}

function runFile(
  element: HTMLScriptElement,
  address: string,
  base: string,
  isModule: boolean,
  fromTask: boolean,
): void {
  let file;
  try {
    if (address.trim() === "") throw new Error("a script element has an empty src");
    file = native.load("loader").readResource(address, base);
  } catch (error) {
    native.note(printable((error as Error).message));
    return void fire(element, "error", fromTask);
  }
  outOfTurn++;
  if (isModule) {
    void native.evaluateImport(file.url, page.path ?? "[script]");
  } else {
    const { decode, labelToName } = native.load("encoding");
    const text = decode(
      file.bytes,
      labelToName(element.getAttribute("charset") ?? "") ?? page.encoding,
    );
    native.rememberSource(file.path, text);
    runClassic(element, { text, name: file.path }, fromTask);
  }
  outOfTurn--;
  fire(element, "load", fromTask);
}

function runInlineModule(source: SourceText): void {
  outOfTurn++;
  void native.runModule(source);
  outOfTurn--;
}

function timingOf(element: HTMLScriptElement, isModule: boolean): Script["timing"] {
  if (!isModule && !element.hasAttribute("src")) return "now";
  if (!element._parser_inserted || element.hasAttribute("async")) return "soon";
  return isModule || element.hasAttribute("defer") ? "deferred" : "blocking";
}

/** Returns nothing for an element that is not to run. `end` is where it ends in the page's file. */
export function prepareScript(element: HTMLScriptElement, end?: number): Script | undefined {
  if (element._already_started || !element.rooted || element.doc !== document) return undefined;
  const [kind, address, text] = [kindOf(element), element.getAttribute("src"), element.text];
  if (kind === undefined || (address === null && text === "")) {
    element._parser_inserted = false;
    return undefined;
  }
  element._already_started = true;
  const isModule = kind === "module";
  const timing = timingOf(element, isModule);
  if (address !== null) {
    const base = baseUrl();
    return { timing, run: (fromTask) => runFile(element, address, base, isModule, fromTask) };
  }
  const source = scriptSource(text, end);
  if (isModule) return { timing, run: () => runInlineModule(source) };
  return { timing, run: (fromTask) => runClassic(element, source, fromTask) };
}

/** Tasks run in order, which is all that `async = false` asks for. */
export function runSoon(script: Script): void {
  scriptsOnTheirWay++;
  native.queueTask(() => {
    scriptsOnTheirWay--;
    script.run(true);
  });
}

let nesting = 0;
/** Set until all have returned, since each of them might insert two more. */
let nestedTooDeep = false;

function startInserted(element: HTMLScriptElement): void {
  const script = element._parser_inserted ? undefined : prepareScript(element);
  if (script === undefined || nestedTooDeep) return;
  if (script.timing !== "now") return runSoon(script);
  if (nesting >= MAX_SCRIPT_NESTING) {
    nestedTooDeep = true;
    throw new RangeError(`scripts insert scripts over the limit of ${MAX_SCRIPT_NESTING} deep`);
  }
  nesting++;
  try {
    script.run(false);
  } finally {
    if (--nesting === 0) nestedTooDeep = false;
  }
}

const justConnected: HTMLScriptElement[] = [];

observe({
  connected(element): void {
    if (element instanceof HTMLScriptElement) justConnected.push(element);
  },
  inserted(parent): void {
    if (parent instanceof HTMLScriptElement) startInserted(parent);
    if (justConnected.length > 0) justConnected.splice(0).forEach(startInserted);
  },
  attribute(element, name, oldValue): void {
    if (name === "src" && oldValue === null && element instanceof HTMLScriptElement) {
      startInserted(element);
    }
  },
  cloned(original, copy): void {
    if (original instanceof HTMLScriptElement && copy instanceof HTMLScriptElement) {
      copy._already_started = original._already_started;
    }
  },
});

extend(HTMLScriptElement.prototype, {
  get async(): boolean {
    return this._force_async !== false || this.hasAttribute("async");
  },
  set async(isAsync: unknown) {
    this._force_async = false;
    if (Boolean(isAsync) !== this.hasAttribute("async")) this.toggleAttribute("async");
  },
});
