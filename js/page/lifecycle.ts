// The document's life: parsing, document.write, the load events and the unload events.

import { Document } from "domino";
import { document, page, window } from "./document";
import { DOMException } from "./dom-exception";
import { fire } from "./events";
import { forgetHandlers } from "./handlers";
import { extend, withLineFeeds } from "./members";
import { PageParser } from "./parser";
import { hasScriptsOnTheirWay, isScriptOutOfTurn } from "./scripts";
import { setPageSource } from "./source";

let phase: "unopened" | "loading" | "loaded" | "unloaded" = "unopened";
/** The parser that document.write feeds, and whether document.close may end it. */
let open: { parser: PageParser; closable: boolean } | undefined;
const waitingForLoad: (() => void)[] = [];
let loadDelays = 0;

/** Holds back the load event until the result is called, which a queued task must do. */
export function delayLoad(): () => void {
  loadDelays++;
  return () => void loadDelays--;
}

function startParser(closable: boolean): PageParser {
  while (document.lastChild !== null) document.removeChild(document.lastChild);
  document._quirks = false;
  document.readyState = "loading";
  open = { parser: new PageParser(), closable };
  return open.parser;
}

function setReadyState(state: Document["readyState"]): void {
  document.readyState = state;
  fire(document, "readystatechange", true);
}

function finishParsing(parser: PageParser): void {
  if (open?.parser !== parser) return;
  open = undefined;
  parser.end();
  // A task for each, so that errors and rejections are reported in their place.
  native.queueTask(() => setReadyState("interactive"));
  for (const script of parser.deferredScripts) native.queueTask(() => script.run(true));
  native.queueTask(() => fire(document, "DOMContentLoaded", true, { bubbles: true }));
  native.queueTask(finishLoading);
}

function finishLoading(): void {
  if (hasScriptsOnTheirWay() || loadDelays > 0) return native.queueTask(finishLoading);
  phase = "loaded";
  for (const task of waitingForLoad.splice(0)) native.queueTask(task);
  setReadyState("complete");
  fire(window, "load", true);
  fire(window, "pageshow", true, { persisted: false });
}

export function afterLoad(task: () => void): void {
  if (phase === "loaded") native.queueTask(task);
  else waitingForLoad.push(task);
}

export function loadPage(path: string, bytes: Uint8Array): void {
  const { decode, encodingOfPage } = native.load("encoding");
  page.path = path;
  page.encoding = encodingOfPage(bytes);
  const text = withLineFeeds(decode(bytes, page.encoding));
  setPageSource(path, text);
  native.surviveErrors();
  phase = "loading";
  const parser = startParser(false);
  parser.parseFile(text);
  finishParsing(parser);
}

/** A plain script stands in the body of an empty page, which loads when the script has ended. */
export function loadEmptyPageIfNone(): void {
  if (phase !== "unopened") return;
  phase = "loading";
  const parser = startParser(false);
  parser.write("<!DOCTYPE html><body>");
  native.queueTask(() => finishParsing(parser));
}

/** Returns false if that has happened before. */
export function unloadPage(): boolean {
  if (phase === "unloaded") return false;
  const hasLoaded = phase === "loaded";
  phase = "unloaded";
  if (open?.closable) open.parser.end();
  open = undefined;
  // A plain script that stopped at an error runs no more of its code.
  if (hasLoaded || page.path !== undefined) {
    for (const type of ["beforeunload", "pagehide", "unload"]) fire(window, type, true);
  }
  return true;
}

function requireOwn(target: Document): void {
  if (target === document) return;
  throw new DOMException("only the page's own document can be written to", "NotSupportedError");
}

function reopen(): void {
  if (phase === "unloaded" || (open && (!open.closable || open.parser.isRunningScript))) return;
  forgetHandlers();
  startParser(true);
}

function write(target: Document, text: string): void {
  requireOwn(target);
  if (open === undefined && isScriptOutOfTurn()) {
    return native.note("ignored document.write in a script that is async, deferred or inserted");
  }
  if (open === undefined) reopen();
  open?.parser.write(text);
}

extend(Document.prototype, {
  write(...parts: unknown[]): void {
    write(this, parts.map(String).join(""));
  },
  writeln(...parts: unknown[]): void {
    write(this, `${parts.map(String).join("")}\n`);
  },
  open(): Document {
    requireOwn(this);
    reopen();
    return this;
  },
  close(): void {
    if (this === document && open?.closable && !open.parser.isRunningScript) {
      finishParsing(open.parser);
    }
  },
});
