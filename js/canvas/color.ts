import * as culori from "culori/fn";

const { modeRgb, modeHsl, modeHwb, modeLab, modeLch, modeOklab, modeOklch } = culori;
const { modeLrgb, modeP3, modeA98, modeProphoto, modeRec2020, modeXyz50, modeXyz65 } = culori;
const toRgb = culori.useMode(modeRgb);
// The colour spaces of CSS.
[modeHsl, modeHwb, modeLab, modeLch, modeOklab, modeOklch, modeLrgb].forEach(culori.useMode);
[modeP3, modeA98, modeProphoto, modeRec2020, modeXyz50, modeXyz65].forEach(culori.useMode);

const LONGEST_TEXT = 500;
const REMEMBERED = 4096;

export class Color {
  /** `rgb` is 0xRRGGBB, and the alpha is from 0 to 1. */
  constructor(
    readonly rgb: number,
    readonly alpha: number,
  ) {}

  toString(): string {
    const { rgb, alpha } = this;
    if (alpha === 1) return `#${rgb.toString(16).padStart(6, "0")}`;
    const short = Number(alpha.toFixed(2));
    const shown = toByte(short) === toByte(alpha) ? short : Number(alpha.toFixed(3));
    return `rgba(${rgb >> 16}, ${(rgb >> 8) & 255}, ${rgb & 255}, ${shown})`;
  }
}

export const BLACK = new Color(0, 1);
export const TRANSPARENT = new Color(0, 0);

const toUnit = (value: number): number => Math.min(Math.max(value || 0, 0), 1);
const toByte = (value: number): number => Math.round(255 * toUnit(value));

function parse(given: string): Color | undefined {
  const text = given.trim().toLowerCase();
  if (text === "currentcolor") return BLACK;
  // CSS closes what is still open at the end; and unlike culori, it insists on the #.
  const closed = text.includes("(") && !text.endsWith(")") ? `${text})` : text;
  const color = /^[\da-f]+$/.test(text) ? undefined : toRgb(culori.parse(closed));
  if (color === undefined) return undefined;
  const rgb = (toByte(color.r) << 16) | (toByte(color.g) << 8) | toByte(color.b);
  return new Color(rgb, toUnit(color.alpha ?? 1));
}

const known = new Map<string, Color | undefined>();

/** Undefined for what is no CSS colour. */
export function parseColor(text: string): Color | undefined {
  if (text.length > LONGEST_TEXT) return undefined;
  if (!known.has(text)) {
    if (known.size === REMEMBERED) known.clear();
    known.set(text, parse(text));
  }
  return known.get(text);
}
