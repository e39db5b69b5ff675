// The methods of a context for its state, its transform, rectangles and paths.

import { quoted } from "../runtime/quoting";
import { type Drawing, contexts } from "./drawing";
import { bindings, toNumber, toText } from "./idl";
import { IDENTITY, type Matrix, describeMatrix, matrixFrom, multiply } from "./matrix";
import type { Path } from "./path";
import { definePathMethods, paths } from "./path-methods";

contexts.attribute("canvas", ({ host }) => host.element);
contexts.method("getContextAttributes", 0, ({ opaque }) => ({
  alpha: !opaque,
  colorSpace: "srgb",
}));
contexts.method("isContextLost", 0, () => false);
contexts.method("save", 0, (drawing) => drawing.save());
contexts.method("restore", 0, (drawing) => drawing.restore());
contexts.method("reset", 0, (drawing) => {
  drawing.reset();
  drawing.host.changed();
});

function transform(drawing: Drawing, ...matrix: Matrix): void {
  drawing.setMatrix(multiply(drawing.state.matrix, matrix));
}

contexts.numericMethod("transform", 6, transform);
contexts.numericMethod("translate", 2, (drawing, x, y) => transform(drawing, 1, 0, 0, 1, x, y));
contexts.numericMethod("scale", 2, (drawing, x, y) => transform(drawing, x, 0, 0, y, 0, 0));
contexts.numericMethod("rotate", 1, (drawing, angle) => {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  transform(drawing, cos, sin, -sin, cos, 0, 0);
});
contexts.method("getTransform", 0, ({ state }) => describeMatrix(state.matrix));
contexts.method("resetTransform", 0, (drawing) => drawing.setMatrix(IDENTITY));
contexts.method("setTransform", 0, (drawing, values) => {
  if (values.length > 1 && values.length < 6) {
    throw new TypeError(`setTransform needs a matrix or 6 numbers, but got ${values.length}`);
  }
  const matrix =
    values.length > 1
      ? (values.slice(0, 6).map(toNumber) as unknown as Matrix)
      : matrixFrom("setTransform", values[0]);
  if (matrix?.every(isFinite)) drawing.setMatrix(matrix);
});

export function fillPath(drawing: Drawing, { numbers, length }: Path, evenOdd = false): void {
  drawing.painter.fill(drawing.target(), numbers, length, evenOdd);
}

export function strokePath(drawing: Drawing, { numbers, length }: Path): void {
  drawing.painter.stroke(drawing.target(), numbers, length);
}

contexts.numericMethod("clearRect", 4, (drawing, x, y, width, height) => {
  const path = drawing.scratchPath();
  path.rect(x, y, width, height);
  drawing.painter.clear(drawing.target(), path.numbers, path.length);
});
contexts.numericMethod("fillRect", 4, (drawing, x, y, width: number, height: number) => {
  if (width === 0 || height === 0) return;
  const path = drawing.scratchPath();
  path.rect(x, y, width, height);
  fillPath(drawing, path);
});
contexts.numericMethod("strokeRect", 4, (drawing, x: number, y: number, w: number, h: number) => {
  if (w === 0 && h === 0) return;
  const path = drawing.scratchPath();
  if (w === 0 || h === 0) {
    path.moveTo(x, y);
    path.lineTo(x + w, y + h);
    path.close();
  } else {
    path.rect(x, y, w, h);
  }
  strokePath(drawing, path);
});

definePathMethods(contexts);
contexts.method("beginPath", 0, ({ path }) => void (path.length = 0));

function isEvenOdd(method: string, rule: unknown = "nonzero"): boolean {
  const name = toText(rule);
  if (name === "nonzero" || name === "evenodd") return name === "evenodd";
  throw new TypeError(`${method}: the rule must be "nonzero" or "evenodd", not ${quoted(name)}`);
}

/** A method whose first argument may be a Path2D, which `path()` gives in place of the current one. */
function pathMethod(
  name: string,
  required: number,
  body: (drawing: Drawing, path: () => Path, values: unknown[]) => unknown,
): void {
  contexts.method(name, required, (drawing, values) => {
    const given = paths.find(values[0])?.path;
    if (given === undefined) return body(drawing, () => drawing.path, values);
    if (values.length <= required) throw new TypeError(`${name} needs a point after the path`);
    const transformed = (): Path => drawing.scratchPath().append(given.numbers, given.length);
    return body(drawing, transformed, values.slice(1));
  });
}

pathMethod("fill", 0, (drawing, path, [rule]) => {
  const evenOdd = isEvenOdd("fill", rule);
  fillPath(drawing, path(), evenOdd);
});
pathMethod("stroke", 0, (drawing, path) => strokePath(drawing, path()));
pathMethod("clip", 0, ({ painter }, path, [rule]) => {
  const evenOdd = isEvenOdd("clip", rule);
  const { numbers, length } = path();
  painter.clip(numbers, length, evenOdd);
});
pathMethod("isPointInPath", 2, (_, path, values) => {
  const [x, y] = [toNumber(values[0]), toNumber(values[1])];
  const evenOdd = isEvenOdd("isPointInPath", values[2]);
  const { numbers, length } = path();
  return isFinite(x) && isFinite(y) && bindings.fillContains(numbers, length, evenOdd, x, y);
});
pathMethod("isPointInStroke", 2, ({ painter }, path, values) => {
  const [x, y] = [toNumber(values[0]), toNumber(values[1])];
  const { numbers, length } = path();
  return isFinite(x) && isFinite(y) && painter.strokeContains(numbers, length, x, y);
});
