// Every rank runs these tests, on any number of ranks. They pass messages round a ring.

import { open } from "webcl/compute";
import * as mpi from "webcl/mpi";
import { assert, test } from "webcl/test";

const { allReduce, barrier, broadcast, exchange, gather, rank, receive, send, size } = mpi;
const next = (rank + 1) % size;
const previous = (rank + size - 1) % size;
const last = size - 1;
const ranks = Array.from({ length: size }, (_, index) => index);
const TYPES = [
  ...[Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array],
  ...[BigInt64Array, BigUint64Array, Float32Array, Float64Array],
];
/** Of four bytes each, which makes several pieces and a part of one. */
const LONG = 4_500_001;

const arrayOf = (Type, values) => Type.from(values, Type.name.startsWith("Big") ? BigInt : Number);
function ramp(length, start) {
  const values = new Uint32Array(length);
  for (let at = 0; at < length; at++) values[at] = start + at;
  return values;
}
function isRamp(values, start, step = 1) {
  for (let at = 0; at < values.length; at++) if (values[at] !== start + at * step) return false;
  return true;
}
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const messageOf = async (promise) => (await assert.rejects(promise)).message;

const cl = open();
const { fill, one, two } = cl.compile(`
  kernel void fill(global uint* values, uint start) {
    values[get_global_id(0)] = start + get_global_id(0);
  }
  typedef struct { int id; float mass; } Body;
  typedef struct { float mass; int id; } Other;
  kernel void one(global Body* bodies) {}
  kernel void two(global Other* bodies) {}`);

test("every type travels, and an empty array too", async () => {
  for (const Type of TYPES) {
    for (const length of [0, 3]) {
      const into = new Type(length);
      const from = (sender) => arrayOf(Type, [sender, 7, 100].slice(0, length));
      const [, received] = await Promise.all([send(from(rank), next), receive(into, previous)]);
      assert.equal(received, into);
      assert.deepEqual(into, from(previous));
    }
  }
});

test("a range leaves the rest of its array alone", async () => {
  const values = Int16Array.of(-1, rank, 5, -1, -1, -1);
  const incoming = { array: values.subarray(1), offset: 2, length: 2 };
  await exchange({ array: values, offset: 1, length: 2 }, next, incoming, previous);
  assert.deepEqual([...values], [-1, rank, 5, previous, 5, -1]);
});

test("a long array is exchanged in place", async () => {
  const values = ramp(LONG, rank);
  await exchange(values, next, values, previous);
  assert(isRamp(values, previous));
});

test("a null rank leaves out its half of an exchange", async () => {
  const into = Int32Array.of(-1);
  await exchange(Int32Array.of(rank), rank < last ? next : null, into, rank > 0 ? previous : null);
  assert.equal(into[0], rank - 1);
});

test("messages keep their order within a tag, and tags pass each other", async () => {
  let seed = 1;
  const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const plan = Array.from({ length: 200 }, (_, start) => ({
    start,
    tag: [0, 1, 32766][random(3)],
    length: random(50) === 0 ? 1_100_000 : [0, 1, 1000, 20_000][random(4)],
    onDevice: random(4) === 0,
  }));
  const sends = plan.map(({ start, tag, length, onDevice }) =>
    send(onDevice ? cl.array(ramp(length, start)) : ramp(length, start), next, { tag }),
  );
  for (const { start, tag, length } of plan.sort((a, b) => b.tag - a.tag)) {
    assert(isRamp(await receive(new Uint32Array(length), previous, { tag }), start));
  }
  await Promise.all(sends);
});

test("a device array is sent as it is at the call", async () => {
  const [outgoing, incoming] = [cl.zeros(Uint32Array, LONG), cl.zeros(Uint32Array, LONG + 1)];
  fill.run(LONG, outgoing, rank);
  const done = exchange(outgoing, next, { array: incoming, offset: 1 }, previous);
  fill.run(LONG, outgoing, 1000);
  await done;
  const values = await incoming.read();
  assert.equal(values[0], 0);
  assert(isRamp(values.subarray(1), previous));
});

test("structs travel, but not into another struct", async () => {
  const bodies = cl.array(one.struct("bodies"), [{ id: rank, mass: 0.5 }, { id: -1 }]);
  await exchange({ array: bodies, length: 1 }, next, { array: bodies, offset: 1 }, previous);
  assert.deepEqual((await bodies.read())[1], { id: previous, mass: 0.5 });
  await assert.rejects(
    exchange(bodies, next, cl.zeros(two.struct("bodies"), 2), previous),
    /expected 16 bytes of struct Other .* sent 16 bytes of struct Body/,
  );
  await assert.rejects(allReduce(bodies), /must be numbers, not the struct Body/);
});

test("a wrong size or type names both ranks, and spoils nothing", async () => {
  for (const [sent, described] of [
    [new Float32Array(3), "a Float32Array of 3"],
    [new Float32Array(0), "a Float32Array of 0"],
    [new Float32Array(LONG), `a Float32Array of ${LONG}`],
    [new Int32Array(4), "an Int32Array of 4"],
  ]) {
    const into = Float32Array.of(1, 2, 3, 4);
    const sending = send(sent, next, { tag: 5 });
    assert.equal(
      await messageOf(receive(into, previous, { tag: 5 })),
      `receive: rank ${rank} expected a Float32Array of 4 with tag 5, but rank ${previous} sent ${described}`,
    );
    await sending;
    assert.deepEqual([...into], [1, 2, 3, 4]);
    await exchange(new Float32Array(4).fill(9), next, into, previous, { tag: 5 });
    assert.deepEqual([...into], [9, 9, 9, 9]);
  }
});

test("timers and kernels go on while a receive waits", async () => {
  let arrived = false;
  const waiting = receive(new Uint8Array(1), previous).then(() => (arrived = true));
  await sleep(20);
  const values = cl.zeros(Uint32Array, 4);
  fill.run(4, values, 1);
  assert.deepEqual([...(await values.read())], [1, 2, 3, 4]);
  assert(!arrived);
  await barrier();
  await send(new Uint8Array(1), next);
  await waiting;
});

test("broadcast, from the host and from the device", async () => {
  assert(isRamp(await broadcast(ramp(LONG, rank), { root: last }), last));
  const values = cl.array(ramp(5, rank));
  assert.equal(await broadcast(values), values);
  assert(isRamp(await values.read(), 0));
});

test("allReduce agrees with JavaScript for every type and operator", async () => {
  for (const Type of TYPES) {
    const operators = {
      sum: (a, b) => a + b,
      product: Type === Uint32Array ? Math.imul : (a, b) => a * b,
      min: (a, b) => (a < b ? a : b),
      max: (a, b) => (a > b ? a : b),
    };
    // Long enough for MPI's vector code, and large enough to overflow a byte.
    const of = (owner) =>
      arrayOf(
        Type,
        ramp(70, 0).map((at) => at + 13 * owner),
      ).map((x, at) => (at % 3 === 0 ? -x : x));
    for (const [name, combine] of Object.entries(operators)) {
      const expected = ranks.map(of).reduce((a, b) => a.map((x, at) => combine(x, b[at])));
      assert.deepEqual(await allReduce(of(rank), name), expected, `${name} of ${Type.name}`);
    }
  }
});

test("allReduce of numbers, bigints, long arrays and device arrays", async () => {
  const total = (size * last) / 2;
  assert.equal(await allReduce(rank + 0.5), total + size / 2);
  assert.equal(await allReduce(2n ** 60n + BigInt(rank), "max"), 2n ** 60n + BigInt(last));
  for (const odd of ranks) {
    assert(Number.isNaN(await allReduce(rank === odd ? NaN : 1, "max")));
    assert(Object.is(await allReduce(rank === odd ? -0 : 0, "min"), -0));
  }
  assert(isRamp(await allReduce(ramp(LONG, rank)), total, size));
  assert(isRamp(await (await allReduce(cl.array(ramp(5, rank)))).read(), total, size));
});

test("gather joins parts of different lengths, and collectives keep their order", async () => {
  const part = (owner) => Array(owner).fill(owner);
  const [fromDevice, count, numbers] = await Promise.all([
    gather(cl.array(Int16Array, part(rank)), { root: last }),
    allReduce(1),
    gather(rank),
  ]);
  assert.deepEqual(fromDevice, rank === last ? Int16Array.from(ranks.flatMap(part)) : undefined);
  assert.equal(count, size);
  assert.deepEqual(numbers, rank === 0 ? Float64Array.from(ranks) : undefined);
});

test("ranks that differ about a collective all fail, and can go on", async ({ skip }) => {
  if (size === 1) skip("there is nobody to differ with");
  const floats = (length) => new Float32Array(length);
  const sum = [() => allReduce(floats(2)), "takes the sum of a Float32Array of 2"];
  const spread = [() => broadcast(floats(2)), "broadcasts a Float32Array of 2 with root 0"];
  const join = [() => gather(floats(2)), "gathers a Float32Array of 2 with root 0"];
  for (const [usual, odd] of [
    [sum, [() => allReduce(floats(3)), "takes the sum of a Float32Array of 3"]],
    [sum, [() => allReduce(floats(2), "max"), "takes the max of a Float32Array of 2"]],
    [sum, [barrier, "is at a barrier"]],
    [spread, [() => broadcast(floats(2), { root: 1 }), spread[1].replace("root 0", "root 1")]],
    [join, [() => gather(new Int32Array(2)), "gathers an Int32Array of 2 with root 0"]],
  ]) {
    const [own, other, peer] = rank === last ? [odd, usual, 0] : [usual, odd, last];
    assert.equal(
      (await messageOf(own[0]())).replace(/^\w+: /, ""),
      `rank ${rank} ${own[1]}, but rank ${peer} ${other[1]}`,
    );
  }
  assert.equal(await allReduce(1), size);
});

test("bad arguments are refused before anything is sent", async () => {
  const values = new Uint8Array(4);
  const released = cl.array(values);
  released.release();
  for (const [call, expected] of [
    [() => send([1], next), /the data must be a typed array, .* not an array of 1/],
    [() => send(new DataView(values.buffer), next), /not a DataView/],
    [() => send(values), /the rank must be a number, not undefined/],
    [() => send(values, size), /the rank must be a whole number from 0 to/],
    [() => send(released, next), /has been released/],
    [() => receive(released, previous), /has been released/],
    [() => receive(values, -1), RangeError],
    [() => receive(values, previous, { tag: 32767 }), /from 0 to 32766/],
    [() => receive(values, previous, { tga: 1 }), /no option "tga"/],
    [() => exchange(values, next, { array: values, offset: 3, length: 2 }, previous), /0 to 1,/],
    [() => exchange(values, next, released, previous), /has been released/],
    [() => exchange(released, next, values, previous), /has been released/],
    [() => broadcast(values, { root: 0.5 }), RangeError],
    [() => broadcast(released), /has been released/],
    [() => allReduce(1, "mean"), /one of "sum", "product", "min", "max"/],
    [() => allReduce(2n ** 63n), RangeError],
  ]) {
    await assert.rejects(call, expected);
  }
  await exchange(Uint8Array.of(1, 2, 3, 4), next, values, previous);
  assert.deepEqual([...values], [1, 2, 3, 4]);
});
