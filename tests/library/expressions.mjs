import { open } from "webcl/compute";
import { assert, test } from "webcl/test";
import { assertNear, randomValues, thorough } from "./_support.mjs";

const cl = open();
const xs = randomValues(Float32Array, 101).map((x) => x + 1.5);
const x = cl.array(xs);
const ints = cl.array(Int32Array.of(1, -4, 9));

const FUNCTIONS = {
  add: [(a) => a + 3, 3],
  subtract: [(a) => a - 3, 3],
  pow: [(a) => a ** 2.5, 2.5],
  abs: [Math.abs],
  sqrt: [Math.sqrt],
  exp: [Math.exp],
  log: [Math.log],
  sin: [Math.sin],
  cos: [Math.cos],
};

for (const [name, [plain, ...rest]] of Object.entries(FUNCTIONS)) {
  test(`${name} matches JavaScript's`, async () => {
    assertNear(await cl[name](x, ...rest).read(), xs.map(plain), 2e-5);
    if (!thorough) return;
    const doubles = cl[name](ints, ...rest, { type: Float64Array });
    assertNear(await doubles.read(), [1, -4, 9].map(plain), 1e-11);
  });
}

test("an expression mixes types, scalars and the index, and takes the widest type", async () => {
  const operands = {
    n: ints,
    y: cl.array(Float64Array.of(0.1, 0.2, 0.3)),
    k: 0.1,
    s: Int8Array.of(1),
  };
  const result = cl.evaluate("(n << s) + y / k - i // a comment", operands);
  assert.equal(result.type, Float64Array);
  assertNear(await result.read(), [3, -7, 19], 1e-14);
});

test("a result can go into an operand", async () => {
  const y = x.copy();
  for (let turn = 0; turn < 3; turn++) assert.equal(cl.add(y, 1, { into: y }), y);
  assertNear(
    await y.read(),
    xs.map((a) => a + 3),
    1e-6,
  );
});

test("mistakes are named", () => {
  assert.throws(() => cl.add(x, ints), /RangeError: add: a has 101 elements, but b has 3/);
  assert.throws(() => cl.add(1, 2), /must be a device array/);
  assert.throws(
    () => cl.add(x, xs),
    /add: b must be a device array or a number, not a Float32Array/,
  );
  assert.throws(
    () => cl.multiply(ints, 0.5),
    /b is 0.5, but the arrays hold integers.*Float32Array/,
  );
  assert.throws(() => cl.add(ints, 2 ** 31), /from -2147483648 to 2147483647/);
  assert.throws(() => cl.sqrt(ints), /holds integers; give the option/);
  assert.throws(() => cl.sqrt(x, { out: x }), /no option "out"; there are type, into/);
  assert.throws(
    () => cl.sqrt(x, { into: x, type: Float64Array }),
    /into must be of the type Float64/,
  );
  assert.throws(() => cl.evaluate((a) => a, { x }), /must be a string of OpenCL C/);
  assert.throws(() => cl.evaluate("1", { "a b": x }), /"a b" is not a name/);
  assert.throws(() => cl.evaluate("x + z", { x }), /expression:1:5: .*undeclared identifier 'z'/);
  assert.throws(() => cl.scan(ints, "a * b"), /identity must be a number, not undefined/);
});

test("reductions reject, and do not throw", async () => {
  await assert.rejects(cl.sum(xs), /sum: the array must be a device array.*not a Float32Array/);
  await assert.rejects(cl.dot(x, ints), /must be of the type Float32Array, not Int32Array/);
  await assert.rejects(cl.dot(x, x.copy({ length: 2 })), /lengths differ: 101 and 2/);
  await assert.rejects(cl.reduce(ints, "a + b", 0.5), "RangeError");
});
