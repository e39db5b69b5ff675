// Linear algebra, through CLBlast. A matrix is an array of its rows, and a shape.

import { countsOf } from "./checks";
import { DOUBLE } from "./elements";
import { primitives } from "./host";
import type { Session } from "./session";
import { numbersOf, requireSameType, Storage } from "./storage";

interface Matrix {
  storage: Storage;
  rows: number;
  columns: number;
}

export function matrixOf(what: string, session: Session, array: unknown, shape: unknown): Matrix {
  const [rows, columns] = countsOf(`${what}'s shape`, shape, 2, 2) as [number, number];
  const storage = numbersOf(what, session, array);
  const { element, length } = storage;
  if (element.kind !== "float") {
    throw new TypeError(
      `${what} must be of the type Float32Array or Float64Array, not ${element.name}`,
    );
  }
  if (rows * columns === length) return { storage, rows, columns };
  throw new RangeError(`${what} has ${length} elements, which is not ${rows} x ${columns}`);
}

export function columnOf(what: string, session: Session, array: unknown): Matrix {
  return matrixOf(what, session, array, [numbersOf(what, session, array).length, 1]);
}

export function multiply(caller: string, left: Matrix, right: Matrix): Storage {
  const { session, element, block } = left.storage;
  const { rows, columns: inner } = left;
  requireSameType(`${caller}: the second array`, right.storage.element, element);
  if (inner !== right.rows) {
    throw new RangeError(
      `${caller}: ${rows} x ${inner} cannot multiply ${right.rows} x ${right.columns}`,
    );
  }
  const length = rows * right.columns;
  if (length === 0 || inner === 0) return new Storage(caller, session, element, length, "zeros");

  const result = new Storage(caller, session, element, length);
  const queue = session.blasQueue;
  session.enqueue(
    { reads: [block.history, right.storage.block.history], writes: [result.block.history] },
    (after, event) =>
      primitives.multiplyMatrices(
        queue,
        element === DOUBLE,
        rows,
        inner,
        right.columns,
        block.buffer,
        right.storage.block.buffer,
        result.block.buffer,
        after,
        event,
      ),
    queue,
  );
  return result;
}

export function transpose({ storage, rows, columns }: Matrix): Storage {
  const { session, element, length, block } = storage;
  const result = new Storage("transpose", session, element, length);
  if (length === 0) return result;
  const queue = session.blasQueue;
  session.enqueue(
    { reads: [block.history], writes: [result.block.history] },
    (after, event) =>
      primitives.transposeMatrix(
        queue,
        element === DOUBLE,
        rows,
        columns,
        block.buffer,
        result.block.buffer,
        after,
        event,
      ),
    queue,
  );
  return result;
}
