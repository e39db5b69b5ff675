// CLBlast takes seconds to build each routine, so by default each is tried in one type.

import { open } from "webcl/compute";
import { assert, test } from "webcl/test";
import { assertNear, randomValues, thorough } from "./_support.mjs";

const cl = open();
const typesOr = (Type) => (thorough ? [Float32Array, Float64Array] : [Type]);
const toleranceOf = (Type) => (Type === Float32Array ? 1e-4 : 1e-12);

function product(a, b, rows, inner, columns) {
  return Array.from({ length: rows * columns }, (_, at) => {
    const [row, column] = [Math.floor(at / columns), at % columns];
    let sum = 0;
    for (let k = 0; k < inner; k++) sum += a[row * inner + k] * b[k * columns + column];
    return sum;
  });
}

// The result takes over this array's memory, and 0 times NaN is no 0.
const leaveNaNs = (Type, length) => cl.array(new Type(length).fill(NaN)).release();

for (const Type of typesOr(Float32Array)) {
  test(`matmul of ${Type.name}`, async () => {
    const shapes = [
      [2, 3, 2],
      [37, 19, 11],
      [3, 0, 2],
      [0, 2, 2],
      ...(thorough ? [[701, 607, 613]] : []),
    ];
    for (const [rows, inner, columns] of shapes) {
      const [a, b] = [randomValues(Type, rows * inner, 1), randomValues(Type, inner * columns, 2)];
      leaveNaNs(Type, rows * columns);
      const c = cl.matmul(cl.array(a), [rows, inner], cl.array(b), [inner, columns]);
      assertNear(await c.read(), product(a, b, rows, inner, columns), toleranceOf(Type));
    }
  });
}

for (const Type of typesOr(Float64Array)) {
  test(`matvec of ${Type.name} keeps its place among other commands`, async () => {
    const [a, x] = [randomValues(Type, 13 * 7), randomValues(Type, 7)];
    const [matrix, vector, source] = [cl.array(a), cl.zeros(Type, 7), cl.array(x)];
    const gate = cl.context.createUserEvent();
    cl.enqueue({ writes: [vector] }, (waits, event) =>
      cl.queue.enqueueCopyBuffer(
        source.buffer,
        vector.buffer,
        0,
        0,
        x.byteLength,
        [...waits, gate],
        event,
      ),
    );
    leaveNaNs(Type, 13);
    const y = cl.matvec(matrix, [13, 7], vector);
    matrix.write(new Type(a.length));
    gate.setStatus(webcl.COMPLETE);
    assertNear(await y.read(), product(a, x, 13, 7, 1), toleranceOf(Type));
  });

  test(`transpose of ${Type.name}`, async () => {
    for (const [rows, columns] of [
      [0, 3],
      [1, 1],
      [5, 67],
    ]) {
      const a = randomValues(Type, rows * columns);
      const expected = a.map((_, at) => a[(at % rows) * columns + Math.floor(at / rows)]);
      assert.deepEqual(await cl.transpose(cl.array(a), [rows, columns]).read(), expected);
    }
  });
}

test("mistakes are named", async () => {
  const a = cl.zeros(Float32Array, 6);
  assert.throws(() => cl.matmul(a, [2, 3], a, [2, 3]), /2 x 3 cannot multiply 2 x 3/);
  assert.throws(() => cl.matvec(a, [2, 4], a), /has 6 elements, which is not 2 x 4/);
  assert.throws(
    () => cl.matvec(a, [2, 3], cl.zeros(Float64Array, 3)),
    /type Float32Array, not Float64/,
  );
  assert.throws(() => cl.transpose(cl.zeros(Int32Array, 1), [1, 1]), /not Int32Array/);
  assert.throws(() => cl.transpose(a, 2, 3), /shape must be an array of 2 numbers/);
  await cl.finish();
  cl.release();
});
