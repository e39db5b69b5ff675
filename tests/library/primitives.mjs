// Reductions, scans, sorts and expressions against plain JavaScript, in both shapes of kernel.

import { assert, test } from "webcl/test";
import {
  assertNear,
  isBig,
  isFloat,
  LENGTHS,
  openAs,
  randomValues,
  thorough,
  typesOr,
} from "./_support.mjs";

const toleranceOf = (Type) => (Type === Float32Array ? 1e-6 : 1e-14);

function assertSum(actual, Type, values, factors) {
  if (isFloat(Type)) {
    const exact = values.reduce((sum, x, at) => sum + x * (factors?.[at] ?? 1), 0);
    return assert.close(actual, exact, toleranceOf(Type) * values.length, `${values.length}`);
  }
  const exact = values.reduce((sum, x, at) => sum + BigInt(x) * BigInt(factors?.[at] ?? 1), 0n);
  const wrapped = /^(Big)?Int/.test(Type.name)
    ? BigInt.asIntN(64, exact)
    : BigInt.asUintN(64, exact);
  assert.equal(actual, isBig(Type) ? wrapped : Number(wrapped), `${values.length}`);
}

const CHECKS = {
  async sum(cl, Type, values) {
    assertSum(await cl.sum(cl.array(values)), Type, values);
  },

  async dot(cl, Type, values) {
    const others = randomValues(Type, values.length, 7);
    assertSum(await cl.dot(cl.array(values), cl.array(others)), Type, values, others);
  },

  async extremes(cl, Type, values) {
    const array = cl.array(values);
    const sorted = values.slice().sort();
    const none = {
      BigInt64Array: [2n ** 63n - 1n, -(2n ** 63n)],
      BigUint64Array: [2n ** 64n - 1n, 0n],
    };
    assert.deepEqual(
      [await cl.min(array), await cl.max(array)],
      values.length > 0 ? [sorted[0], sorted.at(-1)] : (none[Type.name] ?? [Infinity, -Infinity]),
    );
  },

  async scan(cl, Type, values) {
    const sums = isFloat(Type) ? Float64Array.from(values) : values.slice();
    for (let at = 1; at < sums.length; at++) sums[at] += sums[at - 1];
    const actual = await cl.scan(cl.array(values)).read();
    if (!isFloat(Type)) return assert.deepEqual(actual, sums);
    assertNear(actual, sums, toleranceOf(Type) * 10 * Math.sqrt(values.length));
  },

  // The operator is associative, and does not commute.
  async operator(cl, Type, values) {
    const zero = isBig(Type) ? 0n : 0;
    const sparse = values.map((x, at) => (at % 3001 === 1 ? x : zero));
    let latest = zero;
    const filled = sparse.map((x) => (latest = x || latest));
    const array = cl.array(sparse);
    assert.deepEqual(await cl.scan(array, "b != 0 ? b : a // latest", 0).read(), filled);
    assert.equal(await cl.reduce(array, "b != 0 ? b : a // latest", 0), latest);
  },

  async sort(cl, Type, values) {
    if (isFloat(Type) && values.length > 16) {
      values.set([NaN, 0, -0, Infinity, -Infinity, 1e-40, -1e-40, NaN]);
      new Uint8Array(values.buffer)[Type.BYTES_PER_ELEMENT - 1] |= 0x80; // a negative NaN
    }
    const array = cl.array(values);
    assert.deepEqual(await cl.sort(array).read(), values.slice().sort());
    assert.deepEqual(await array.read(), values);
  },

  async multiply(cl, Type, values) {
    const others = randomValues(Type, values.length, 7);
    const times = /nt32/.test(Type.name) ? Math.imul : (x, y) => x * y;
    const products = values.map((x, at) => times(x, others[at]));
    assert.deepEqual(await cl.multiply(cl.array(values), cl.array(others)).read(), products);
  },

  async divide(cl, Type, values) {
    const number = isBig(Type) ? BigInt : Number;
    const others = randomValues(Type, values.length, 7);
    if (values.length > 2) {
      others.set([0, -1].map(number));
      values[1] = number(-(2 ** (8 * Type.BYTES_PER_ELEMENT - 1)));
    }
    const quotients = values.map((x, at) => (others[at] === 0n ? 0n : x / others[at]));
    const actual = await cl.divide(cl.array(values), cl.array(others)).read();
    if (!isFloat(Type) && Type !== Uint8ClampedArray) return assert.deepEqual(actual, quotients);
    // A device may divide floats less exactly.
    const ratios = Array.from(actual, (x, at) => (x === quotients[at] ? 1 : x / quotients[at]));
    assertNear(
      ratios,
      ratios.map(() => 1),
      isFloat(Type) ? toleranceOf(Type) : 1,
    );
  },
};

// The CPU's shape is given the first types, and the GPU's the second.
const FEW_TYPES = {
  sum: [
    [Float64Array, Int8Array],
    [Float32Array, BigUint64Array],
  ],
  dot: [[Int32Array], [Float64Array]],
  extremes: [[Float32Array], [BigInt64Array]],
  scan: [
    [Int32Array, Float64Array],
    [Uint32Array, Uint8ClampedArray],
  ],
  operator: [[BigInt64Array], [Int16Array]],
  sort: [
    [Float32Array, Int32Array, Uint32Array, Int8Array],
    [Float64Array, BigInt64Array],
  ],
  multiply: [[Uint16Array], [Uint8ClampedArray]],
  divide: [[Int32Array], []],
};

for (const [shape, kind] of ["CPU", "GPU"].entries()) {
  const cl = openAs(kind);
  for (const [name, check] of Object.entries(CHECKS)) {
    for (const Type of typesOr(...FEW_TYPES[name][shape])) {
      test(`${name} of ${Type.name}, as on a ${kind}`, async () => {
        // PoCL builds a kernel anew for a launch of 65,536 work-items.
        const lengths = /multiply|divide/.test(name) ? LENGTHS.slice(0, -1) : LENGTHS;
        for (const length of thorough ? [...LENGTHS, 600011] : lengths) {
          await check(cl, Type, randomValues(Type, length));
        }
      });
    }
  }

  if (kind === "GPU" && !thorough) continue;
  test(`min and max treat NaN and zeros as Math does, as on a ${kind}`, async () => {
    for (const length of [2, 40, 20011]) {
      for (const [usual, odd] of [
        [1, NaN],
        [0, -0],
        [-0, 0],
      ]) {
        for (const at of [0, length >> 1, length - 1]) {
          const array = cl.array(new Float32Array(length).fill(usual).fill(odd, at, at + 1));
          const expected = [Math.min(usual, odd), Math.max(usual, odd)];
          assert.deepEqual([await cl.min(array), await cl.max(array)], expected);
        }
      }
    }
  });
}
