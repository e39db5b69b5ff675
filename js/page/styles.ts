// The cascade, without layout: enough to tell what is hidden, and to answer getComputedStyle.

import { Element, parseDeclarations } from "domino";
import { baseUrl } from "./location";
import { observe } from "./mutations";
import { parseSelectors, type Selector } from "./selectors";
import { cachedBy, inTreeOrder } from "./tree";

type Declarations = Map<string, { value: string; important: boolean }>;

interface Rule {
  selector: Selector;
  specificity: number;
  declarations: Declarations;
}

const TAGS_BY_DISPLAY = {
  none: `area base datalist head link meta noembed noframes noscript param rp script style template
    title`,
  block: `address article aside blockquote body center dd details dialog dir div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend listing main menu
    nav ol optgroup option p plaintext pre section summary ul xmp`,
  "inline-block": "button input select textarea",
  "list-item": "li",
  table: "table",
  "table-caption": "caption",
  "table-cell": "td th",
  "table-row": "tr",
  "table-row-group": "tbody tfoot thead",
};
const DEFAULT_DISPLAY = new Map(
  Object.entries(TAGS_BY_DISPLAY).flatMap(([display, tags]) =>
    tags.split(/\s+/).map((tag) => [tag, display] as const),
  ),
);
const PREFORMATTED = new Set(["pre", "listing", "plaintext", "xmp", "textarea"]);

function defaultDisplay(element: Element): string {
  const isClosedDialog = element.localName === "dialog" && !element.hasAttribute("open");
  if (isClosedDialog || element.hasAttribute("hidden")) return "none";
  return DEFAULT_DISPLAY.get(element.localName) ?? "inline";
}

function readDeclarations(text: string): Declarations {
  const declarations: Declarations = new Map();
  const parts = parseDeclarations(text);
  for (let index = 0; index < parts.length; index += 2) {
    const [value = "", priority] = (parts[index + 1] ?? "").split(/!\s*(important)$/i);
    const name = (parts[index] ?? "").toLowerCase();
    declarations.set(name, { value: value.trim(), important: priority !== undefined });
  }
  return declarations;
}

function specificityOf(selector: string): number {
  const plain = selector.replace(/\[[^\]]*\]?/g, ".a").replaceAll(":not(", " ");
  const count = (pattern: RegExp): number => plain.match(pattern)?.length ?? 0;
  return count(/#/g) * 1e6 + count(/[.:]/g) * 1e3 + count(/(^|[\s>+~])[a-z]/gi);
}

/** Conditions on size or features are taken as unmet. */
const isForScreen = (media: string): boolean =>
  media.split(",").some((query) => /^((only )?(all|screen))?$/i.test(query.trim()));

function rulesFor(selectors: string, body: string): Rule[] {
  const declarations = readDeclarations(body);
  try {
    return parseSelectors(selectors).map((selector) => ({
      selector,
      specificity: specificityOf(selector.text),
      declarations,
    }));
  } catch {
    return [];
  }
}

function readSheet(sheet: string): Rule[] {
  const text = sheet.replace(/\/\*.*?(\*\/|$)|<!--|-->/gs, " ");
  const rules: Rule[][] = [];
  let [start, depth, prelude] = [0, 0, ""];
  for (const { 0: token, index } of text.matchAll(/"[^"\n]*"|'[^'\n]*'|[{};]/g)) {
    if (token === "{" && depth++ === 0) {
      prelude = text.slice(start, index).trim();
      if (/^@media\b/i.test(prelude) && isForScreen(prelude.slice(6))) depth = 0;
      start = index + 1;
    } else if (token === "}" && depth > 0) {
      if (--depth > 0) continue;
      if (!prelude.startsWith("@")) rules.push(rulesFor(prelude, text.slice(start, index)));
      start = index + 1;
    } else if (depth === 0 && (token === "}" || token === ";")) {
      start = index + 1;
    }
  }
  return rules.flat();
}

/** A style sheet that is missing costs the page only its looks, so only remote ones are noted. */
function linkedText(link: Element): string {
  const address = link.getAttribute("href");
  if (!address || link.getAttribute("rel")?.trim().toLowerCase() !== "stylesheet") return "";
  try {
    return native
      .load("encoding")
      .decode(native.load("loader").readResource(address, baseUrl()).bytes);
  } catch (error) {
    const { code, message } = error as Error & { code?: string };
    if (code === "ENETUNREACH") native.note(message);
    native.forgetFailure(message);
    return "";
  }
}

const rulesOfSheet = cachedBy("_contentTime", (sheet: Element) => {
  if (!isForScreen(sheet.getAttribute("media") ?? "")) return [];
  return readSheet(sheet.localName === "style" ? sheet.textContent : linkedText(sheet));
});

const sheets = new Set<Element>();
observe({
  connected(element): void {
    if (element.localName === "style" || element.localName === "link") sheets.add(element);
  },
  disconnected: (element) => sheets.delete(element),
});

function isMatch({ selector }: Rule, element: Element): boolean {
  try {
    return Boolean(selector.matches(element));
  } catch {
    // The selector engine refuses states such as :hover, in which no element ever is.
    return false;
  }
}

/** The page's style as it is now. With `properties`, rules that set none of them are left out. */
export class Cascade {
  readonly #rules: Rule[];

  constructor(properties?: string[]) {
    this.#rules = inTreeOrder(sheets)
      .flatMap(rulesOfSheet)
      .filter(({ declarations }) => properties?.some((name) => declarations.has(name)) ?? true)
      .sort((a, b) => a.specificity - b.specificity);
  }

  /** What is set on the element itself; nothing is inherited. */
  styleOf(element: Element): Map<string, string> {
    const style = new Map([["display", defaultDisplay(element)]]);
    if (PREFORMATTED.has(element.localName)) style.set("white-space", "pre");
    const layers = this.#rules
      .filter((rule) => isMatch(rule, element))
      .map((rule) => rule.declarations);
    const inline = element.getAttribute("style");
    if (inline) layers.push(readDeclarations(inline));
    for (const wantsImportant of [false, true]) {
      for (const declarations of layers) {
        for (const [name, { value, important }] of declarations) {
          if (important === wantsImportant) style.set(name, value);
        }
      }
    }
    return style;
  }
}

const INHERITED = /^(color|cursor|font.*|line-height|text-align|visibility|white-space)$/;

export function getComputedStyle(element: unknown): object {
  if (!(element instanceof Element)) throw new TypeError("getComputedStyle needs an element");
  const getPropertyValue = (name: string): string => {
    const cascade = new Cascade([name]);
    for (let at: Element | null = element; at !== null; at = at.parentElement) {
      const value = cascade.styleOf(at).get(name);
      if (value !== undefined && value !== "inherit") return value;
      if (value === undefined && !INHERITED.test(name)) break;
    }
    return name === "visibility" ? "visible" : "";
  };
  return new Proxy(
    { getPropertyValue },
    {
      get: (target, key): unknown =>
        typeof key === "symbol" || key in target
          ? Reflect.get(target, key)
          : getPropertyValue(key.replace(/[A-Z]/g, "-$&").toLowerCase()),
    },
  );
}
