// The `font` shorthand of CSS.

import { parseFontFamily } from "css-font-parser";

export interface Font {
  /** In pixels. */
  readonly size: number;
  readonly families: readonly string[];
  readonly weight: number;
  readonly slant: string;
  readonly smallCaps: boolean;
  /** An index into STRETCHES. */
  readonly stretch: number;
}

export const DEFAULT_FONT: Font = {
  size: 10,
  families: ["sans-serif"],
  weight: 400,
  slant: "normal",
  smallCaps: false,
  stretch: 4,
};

const LONGEST_TEXT = 1000;
const GENERIC_FAMILY = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui)$/i;
const CSS_KEYWORD = /^(inherit|initial|unset|revert|default)$/i;
const STRETCHES = `ultra-condensed extra-condensed condensed semi-condensed normal semi-expanded
  expanded extra-expanded ultra-expanded`.split(/\s+/);

const table = (values: Record<string, number>): Map<string, number> =>
  new Map(Object.entries(values));
const WEIGHTS = table({ bold: 700, bolder: 700, lighter: 100 });
// With no style sheet to inherit from, relative sizes start from the default font.
const UNITS = table({
  ...{ px: 1, pt: 96 / 72, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, q: 96 / 101.6 },
  ...{ em: 10, ex: 5, ch: 5, rem: 16, "%": 0.1 },
});
const SIZES = table({
  ...{ "xx-small": 9, "x-small": 10, small: 13, medium: 16, large: 18, "x-large": 24 },
  ...{ "xx-large": 32, "xxx-large": 48, smaller: 10 / 1.2, larger: 12 },
});

function sizeOf(word: string): number | undefined {
  const [, number = "", unit = ""] = /^\+?(\d*\.?\d+(?:e[-+]?\d+)?)([a-z%]+)$/.exec(word) ?? [];
  const size = Number(number) * (UNITS.get(unit) ?? NaN);
  return isFinite(size) ? size : SIZES.get(word);
}

function traitOf(word: string): Partial<Font> | undefined {
  if (word === "normal") return {};
  if (word === "italic" || word === "oblique") return { slant: word };
  if (word === "small-caps") return { smallCaps: true };
  if (STRETCHES.includes(word)) return { stretch: STRETCHES.indexOf(word) };
  const weight = WEIGHTS.get(word) ?? Number(word);
  return weight >= 1 && weight <= 1000 ? { weight } : undefined;
}

/** The kind of the last family, for a machine that has none of them. */
export function fallbackOf({ families }: Font): string {
  const last = families.at(-1) ?? "";
  if (/^(courier|consolas|monaco|menlo|lucida console)\b/i.test(last)) return "monospace";
  return /^(times|georgia|palatino|garamond|cambria)\b/i.test(last) ? "serif" : "sans-serif";
}

function familiesOf(list: string): string[] {
  try {
    const names = parseFontFamily(list.replace(/\s+/g, " ")) ?? [];
    if (names.some((name) => CSS_KEYWORD.test(name))) return [];
    return names.map((name) => (GENERIC_FAMILY.test(name) ? name.toLowerCase() : name));
  } catch {
    // It throws for an escape that is past Unicode.
    return [];
  }
}

/** Undefined for what is no font. */
export function parseFont(text: string): Font | undefined {
  if (text.length > LONGEST_TEXT) return undefined;
  let font = DEFAULT_FONT;
  // A word, and the line height that may follow the size.
  for (const match of text.matchAll(/\s*([^\s/"']+)(?:\s*\/\s*[^\s"']+)?/gy)) {
    const word = match[1]?.toLowerCase() ?? "";
    const size = sizeOf(word);
    if (size !== undefined) {
      const families = familiesOf(text.slice(match.index + match[0].length));
      return families.length > 0 ? { ...font, size, families } : undefined;
    }
    const trait = traitOf(word);
    if (trait === undefined) break;
    font = { ...font, ...trait };
  }
  return undefined;
}

export function describeFont({ size, families, weight, slant, smallCaps, stretch }: Font): string {
  const boldness = weight === 400 ? "normal" : weight === 700 ? "bold" : weight;
  const traits = [slant, smallCaps ? "small-caps" : "normal", boldness, STRETCHES[stretch]];
  const names = families.map((name) =>
    /^[a-z_][\w-]*$/i.test(name) ? name : JSON.stringify(name),
  );
  const words = [
    ...traits.filter((trait) => trait !== "normal"),
    `${Number(size.toPrecision(6))}px`,
  ];
  return `${words.join(" ")} ${names.join(", ")}`;
}
