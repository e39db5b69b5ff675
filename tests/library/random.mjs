import { open, RANDOM_SOURCE } from "webcl/compute";
import { assert, test } from "webcl/test";
import { ALL_TYPES, assertNear, isFloat, thorough } from "./_support.mjs";

const cl = open();
const words = (text) => text.split(" ").map((word) => parseInt(word, 16));
const joined = (list) => list.reduceRight((all, word) => (all << 32n) | BigInt(word), 0n);

// The known answers that come with Random123: counter, key, result.
const VECTORS = [
  ["0 0 0 0", "0 0", "6627e8d5 e169c58d bc57ac4c 9b00dbd8"],
  [
    "ffffffff ffffffff ffffffff ffffffff",
    "ffffffff ffffffff",
    "408f276d 41c83b0e a20bc7c6 6d5451fd",
  ],
  [
    "243f6a88 85a308d3 13198a2e 03707344",
    "a4093822 299f31d0",
    "d16cfe09 94fdcceb 5001e420 24126ea1",
  ],
].map((row) => row.map(words));

const { draw } = cl.compile(`${RANDOM_SOURCE}
  kernel void draw(global uint4* out, uint4 counter, uint2 key, uint8 stream) {
    out[0] = philox4x32_10(counter, key);
    out[1] = random_bits(stream, 1);
  }`);

test("Philox gives its published vectors, in a generator and in a kernel", async () => {
  for (const [counter, key, expected] of VECTORS) {
    const random = cl.random(joined(key));
    const before = BigInt.asUintN(128, joined(counter) - 1n);
    random.counter = before;
    assert.deepEqual([...(await random.uniform(Uint32Array, 8).read({ offset: 4 }))], expected);
    random.counter = before;
    const out = cl.zeros(Uint32Array, 8);
    draw.run(1, out, counter, key, random.take(2));
    assert.deepEqual([...(await out.read())], [...expected, ...expected]);
    assert.equal(random.counter, BigInt.asUintN(128, before + 2n));
  }
});

test("a generator advances by whole blocks, and goes on from a saved counter", async () => {
  const all = await cl.random(5).uniform(Uint8Array, 4096).read();
  const random = cl.random(5);
  for (const Type of ALL_TYPES.filter((one) => !isFloat(one))) {
    for (const length of [0, 1, 17]) {
      const start = Number(random.counter) * 16;
      assert.deepEqual(
        await random.uniform(Type, length).read(),
        new Type(all.buffer, start, length),
      );
      assert.equal(
        Number(random.counter) * 16 - start,
        Math.ceil((length * Type.BYTES_PER_ELEMENT) / 16) * 16,
      );
    }
  }
  assert.notEqual(cl.random().seed, cl.random().seed);
});

async function plainUniform(Type, length) {
  const bits = await cl
    .random(9)
    .uniform(Type === Float32Array ? Uint32Array : BigUint64Array, length)
    .read();
  return Type.from(bits, (x) =>
    Type === Float32Array ? (x >>> 8) / 2 ** 24 : Number(x >> 11n) / 2 ** 53,
  );
}

for (const Type of thorough ? [Float32Array, Float64Array] : [Float64Array]) {
  test(`uniform ${Type.name} is the top bits of each word`, async () => {
    assert.deepEqual(await cl.random(9).uniform(Type, 1009).read(), await plainUniform(Type, 1009));
  });
}

for (const Type of thorough ? [Float32Array, Float64Array] : [Float32Array]) {
  test(`normal ${Type.name} is Box and Muller's, and has the right moments`, async () => {
    const values = await cl.random(9).normal(Type, 40009).read();
    const u = await plainUniform(Type, values.length + 1);
    const expected = values.map((_, at) => {
      const radius = Math.sqrt(-2 * Math.log(1 - u[at & ~1]));
      return radius * (at & 1 ? Math.sin : Math.cos)(2 * Math.PI * u[at | 1]);
    });
    assertNear(values, expected, Type === Float32Array ? 1e-5 : 1e-13);
    const moment = (power) => values.reduce((sum, x) => sum + x ** power, 0) / values.length;
    assertNear([moment(1), moment(2), moment(4) / 3], [0, 1, 1], 0.05);
  });
}

test("mistakes are named, and do not advance the generator", () => {
  const random = cl.random(1);
  assert.throws(() => cl.random(-1), /seed must be a whole number from 0 to 2\^64 - 1/);
  assert.throws(() => (random.counter = 2n ** 128n), /2\^128 - 1/);
  assert.throws(() => random.normal(Int32Array, 1), /Float32Array or Float64Array/);
  assert.throws(() => random.uniform(Float32Array, 2 ** 40), "RangeError");
  assert.equal(random.counter, 0n);
  assert.throws(() => cl.compile(`${RANDOM_SOURCE}\noops`), /:2:1/);
});
