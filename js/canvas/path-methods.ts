// Path2D, and the methods that it shares with a context.

import svgPath from "svgpath";
import { Interface, domError, isIterable, sequenceOf, toNumber, toText } from "./idl";
import { IDENTITY, matrixFrom } from "./matrix";
import { Path, type Radii } from "./path";

function requireRadius(method: string, radius: number): number {
  if (radius < 0) throw domError("IndexSizeError", `${method}: the radius is ${radius}`);
  return radius;
}

function radiiFrom(value: unknown): Radii {
  if (typeof value === "object" || value === undefined) {
    const { x = 0, y = 0 } = (value ?? {}) as { x?: unknown; y?: unknown };
    return { x: toNumber(x), y: toNumber(y) };
  }
  const radius = toNumber(value);
  return { x: radius, y: radius };
}

function roundRect(path: Path, x: number, y: number, w: number, h: number, given: unknown): void {
  const radii = (isIterable(given) ? sequenceOf("roundRect", given, 4) : [given]).map(radiiFrom);
  const [first, second = first, third = first, fourth = second] = radii;
  if (!first || !second || !third || !fourth) throw new RangeError("roundRect needs a radius");
  if (!radii.every((radius) => isFinite(radius.x) && isFinite(radius.y))) return;
  if (radii.some((radius) => radius.x < 0 || radius.y < 0)) {
    throw new RangeError("roundRect: a radius is negative");
  }
  path.roundRect(x, y, w, h, [first, second, third, fourth]);
}

export function definePathMethods<Inner extends { path: Path }>(type: Interface<Inner>): void {
  type.method("closePath", 0, ({ path }) => path.close());
  type.numericMethod("moveTo", 2, ({ path }, x, y) => path.moveTo(x, y));
  type.numericMethod("lineTo", 2, ({ path }, x, y) => path.lineTo(x, y));
  type.numericMethod("quadraticCurveTo", 4, ({ path }, x1, y1, x, y) =>
    path.quadraticCurveTo(x1, y1, x, y),
  );
  type.numericMethod("bezierCurveTo", 6, ({ path }, x1, y1, x2, y2, x, y) =>
    path.bezierCurveTo(x1, y1, x2, y2, x, y),
  );
  type.numericMethod("arcTo", 5, ({ path }, x1, y1, x2, y2, radius) =>
    path.arcTo(x1, y1, x2, y2, requireRadius("arcTo", radius)),
  );
  type.numericMethod("rect", 4, ({ path }, x, y, width, height) => path.rect(x, y, width, height));
  type.numericMethod("roundRect", 4, ({ path }, x, y, width, height, radii) =>
    roundRect(path, x, y, width, height, radii),
  );
  type.numericMethod("arc", 5, ({ path }, x, y, radius, start, end, backwards) => {
    const radii = { x: requireRadius("arc", radius), y: radius };
    path.ellipse([x, y], radii, 0, start, end, Boolean(backwards));
  });
  type.numericMethod("ellipse", 7, ({ path }, x, y, rx, ry, rotation, start, end, backwards) => {
    const radii = { x: requireRadius("ellipse", rx), y: requireRadius("ellipse", ry) };
    path.ellipse([x, y], radii, rotation, start, end, Boolean(backwards));
  });
}

/** As the standard says, what comes before an error is kept. */
function addSvg(path: Path, data: string): void {
  const outline = svgPath(data).abs().unarc().unshort();
  outline.iterate((segment, _, x, y) => {
    if (segment[0] === "M") path.moveTo(segment[1], segment[2]);
    else if (segment[0] === "L") path.lineTo(segment[1], segment[2]);
    else if (segment[0] === "H") path.lineTo(segment[1], y);
    else if (segment[0] === "V") path.lineTo(x, segment[1]);
    else if (segment[0] === "Q") path.quadraticCurveTo(...numbersOf(segment));
    else if (segment[0] === "C") path.bezierCurveTo(...numbersOf(segment));
    else path.close();
  });
}

function numbersOf<Numbers extends number[]>([, ...numbers]: [string, ...Numbers]): Numbers {
  return numbers;
}

export function Path2D(this: object, source?: unknown): void {
  if (new.target === undefined) throw new TypeError("Path2D must be called with `new`");
  const path = new Path();
  const other = paths.find(source)?.path;
  if (other !== undefined) path.append(other.numbers, other.length);
  else if (source !== undefined) addSvg(path, toText(source));
  paths.wrap({ path }, this);
}

export const paths = new Interface<{ path: Path }>("Path2D", Path2D.prototype as object);
definePathMethods(paths);

paths.method("addPath", 1, ({ path }, [source, transform]) => {
  const other = paths.unwrap("addPath", source).path;
  const matrix = matrixFrom("addPath", transform);
  if (matrix === undefined) return;
  path.matrix = matrix;
  try {
    path.append(other.numbers, other.length);
  } finally {
    path.matrix = IDENTITY;
  }
});
