// Places a piece of script in the page's file, so that errors show the page's own lines.

let file = { name: "", text: "" };
let lineStarts: number[] | undefined;
let readOffset: () => number | undefined = () => undefined;

export function setPageSource(name: string, text: string): void {
  file = { name, text };
  lineStarts = undefined;
  native.rememberSource(name, text);
}

export function trackParser(offset: () => number | undefined): void {
  readOffset = offset;
}

/** How far the parser has come, if what it is reading at this moment is the page's file. */
export const parserOffset = (): number | undefined => readOffset();

function placed(text: string, offset: number): SourceText {
  lineStarts ??= [0, ...[...file.text.matchAll(/\n/g)].map((match) => match.index + 1)];
  let [line, end] = [0, lineStarts.length];
  while (end - line > 1) {
    const middle = (line + end) >> 1;
    if ((lineStarts[middle] ?? 0) <= offset) line = middle;
    else end = middle;
  }
  return { text, name: file.name, line, column: offset - (lineStarts[line] ?? 0) };
}

/** `end` is the offset after the script's end tag. */
export function scriptSource(text: string, end: number | undefined): SourceText {
  const start = end === undefined ? -1 : file.text.lastIndexOf("</", end - 1) - text.length;
  return start < 0 ? { text, name: "[script]" } : placed(text, start);
}

/** `end` is the offset after the tag that has the attribute. */
export function handlerSource(
  attribute: string,
  text: string,
  end: number | undefined,
): SourceText {
  if (end === undefined) return { text, name: `[${attribute}]` };
  // The value cannot be searched for, as it may be written with character references.
  const MAX_TAG_REST = 4096;
  const from = Math.max(end - text.length - MAX_TAG_REST, 0);
  const openings = file.text
    .slice(from, end)
    .matchAll(new RegExp(`${attribute}\\s*=\\s*["']?`, "gi"));
  const opening = [...openings].at(-1);
  return placed(text, opening === undefined ? end : from + opening.index + opening[0].length);
}
