import { toNumber } from "./idl";

export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** The transform that applies `inner` first. */
export function multiply([a, b, c, d, e, f]: Matrix, inner: Matrix): Matrix {
  return [
    a * inner[0] + c * inner[1],
    b * inner[0] + d * inner[1],
    a * inner[2] + c * inner[3],
    b * inner[2] + d * inner[3],
    a * inner[4] + c * inner[5] + e,
    b * inner[4] + d * inner[5] + f,
  ];
}

/** The point that the matrix takes to x, y. It is not finite if the matrix flattens the plane. */
export function untransform([a, b, c, d, e, f]: Matrix, x: number, y: number): [number, number] {
  const determinant = a * d - b * c;
  return [(d * (x - e) - c * (y - f)) / determinant, (a * (y - f) - b * (x - e)) / determinant];
}

const NAMES = [
  ["a", "m11"],
  ["b", "m12"],
  ["c", "m21"],
  ["d", "m22"],
  ["e", "m41"],
  ["f", "m42"],
] as const;

/** Reads a DOMMatrix2DInit. Undefined if a member is not finite. */
export function matrixFrom(where: string, given: unknown): Matrix | undefined {
  const members = (given ?? {}) as Record<string, unknown>;
  if (typeof members !== "object") throw new TypeError(`${where} needs a matrix`);
  const matrix = NAMES.map((names, index) => {
    const [first = IDENTITY[index], second = first] = names
      .map((name) => members[name])
      .filter((value) => value !== undefined)
      .map(toNumber);
    if (first === second || Object.is(first, second)) return first;
    throw new TypeError(`${where}: the matrix's ${names.join(" and ")} differ`);
  }) as unknown as Matrix;
  return matrix.every(isFinite) ? matrix : undefined;
}

/** The two-dimensional members of a DOMMatrix. */
export function describeMatrix(matrix: Matrix): object {
  const [a, b, c, d, e, f] = matrix;
  const isIdentity = matrix.every((value, index) => value === IDENTITY[index]);
  // The long names follow the short ones, so that a changed matrix can be given back.
  const aliases = NAMES.map(([short, long]): [string, PropertyDescriptor] => [
    long,
    {
      get(this: Record<string, number>): number | undefined {
        return this[short];
      },
      set(this: Record<string, number>, value: number): void {
        this[short] = value;
      },
    },
  ]);
  const members = { a, b, c, d, e, f, is2D: true, isIdentity };
  return Object.defineProperties(members, Object.fromEntries(aliases));
}
