// Which threads one launch runs. Most kernels test for the edges of their grid, and on a CPU such
// tests keep the compiler from using vectors. So the inside of a grid can have a launch of its
// own, in which the bounds of this.thread settle the tests, and the border another.

import type { Whole } from "./arithmetic";
import { exactOf, type Integer, range } from "./types";

/** One axis of the inside. */
export interface Span {
  start: number;
  length: number;
}

export type Region = { kind: "all" } | { kind: "inside" | "border"; spans: readonly Span[] };

export const THREAD_NAMES = ["js_x", "js_y", "js_z"];

// A driver makes groups that divide the row, so a long row must not have an awkward length.
const WIDEST_UNPADDED = 256;
const PADDING = 32;
const WIDEST_INSIDE = 2048;

const product = (numbers: readonly number[]): number => numbers.reduce((a, b) => a * b, 1);

const padded = (width: number): number =>
  width > WIDEST_UNPADDED ? Math.ceil(width / PADDING) * PADDING : width;

/** An axis that is short beside the margin gets none. */
export function insideOf(output: readonly number[], margin: number): Span[] {
  return output.map((size, axis) => {
    const start = size >= 16 * margin ? margin : 0;
    const length = size - 2 * start;
    const isLong = axis === 0 && length > WIDEST_INSIDE;
    return { start, length: isLong ? length - (length % WIDEST_UNPADDED) : length };
  });
}

const borderCount = (spans: readonly Span[], output: readonly number[]): number =>
  product(output) - product(spans.map(({ length }) => length));

export function globalSizeOf(region: Region, output: readonly number[]): number[] {
  if (region.kind === "all") return output.map((size, axis) => (axis === 0 ? padded(size) : size));
  if (region.kind === "inside") return region.spans.map(({ length }) => length);
  return [padded(borderCount(region.spans, output))];
}

export function threadBounds(region: Region, size: Whole, axis: number): Integer {
  const span = region.kind === "inside" ? region.spans[axis] : undefined;
  return span ? range(span.start, span.start + span.length - 1) : range(0, size.type.most - 1);
}

/** Numbers the border's threads slab by slab: those outside along z, then the rest along y, and x. */
function borderDeclarations(spans: readonly Span[], output: readonly number[]): string[] {
  const lines = [
    "int js_rest = (int)get_global_id(0);",
    `int ${spans.map((_, axis) => `${THREAD_NAMES[axis]} = 0`).join(", ")};`,
  ];
  let [first, keyword] = [0, "if"];
  for (let outside = spans.length - 1; outside >= 0; outside--) {
    const extents = spans.map(({ length }, axis) => {
      const size = output[axis] as number;
      return axis < outside ? size : axis > outside ? length : size - length;
    });
    if (product(extents) === 0) continue;
    lines.push(`${keyword} (js_rest < ${first + product(extents)}) {`, `  js_rest -= ${first};`);
    spans.forEach(({ start, length }, axis) => {
      const name = THREAD_NAMES[axis];
      lines.push(`  ${name} = js_rest / ${product(extents.slice(0, axis))} % ${extents[axis]};`);
      if (axis === outside) lines.push(`  if (${name} >= ${start}) ${name} += ${length};`);
      if (axis > outside) lines.push(`  ${name} += ${start};`);
    });
    [first, keyword] = [first + product(extents), "} else if"];
  }
  return [...lines, "} else {", "  return;", "}"];
}

/** Statements that set the coordinates, and end a thread that is only padding. */
export function threadDeclarations(region: Region, sizes: readonly Whole[]): string[] {
  if (region.kind === "border") {
    const output = sizes.map(({ type }) => type.most);
    return borderDeclarations(region.spans, output);
  }
  const lines = sizes.map((size, axis) => {
    const { least } = threadBounds(region, size, axis);
    return `const int ${THREAD_NAMES[axis]} = (int)get_global_id(${axis})${least > 0 ? ` + ${least}` : ""};`;
  });
  const [{ type, code }] = sizes as [Whole];
  const isPadded = exactOf(type) === undefined || padded(type.most) !== type.most;
  return region.kind === "all" && isPadded ? [...lines, `if (js_x >= ${code}) return;`] : lines;
}
