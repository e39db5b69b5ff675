import { open } from "webcl/compute";
import { assert, test } from "webcl/test";

const cl = open();
const strict = !("createImage3D" in cl.context);

const TYPES = `
  typedef struct { uchar tag; long id; } Label;
  struct Body { char flag; float3 position; short grid[2][3]; Label labels[2]; float mass; };`;

const { grow, other, either } = cl.compile(`${TYPES}
  kernel void grow(global struct Body* bodies, global uint* sizes) {
    global struct Body* body = &bodies[get_global_id(0)];
    body->flag -= 1;
    body->position *= body->mass;
    body->grid[1][2] += body->labels[1].tag;
    body->labels[0].id += body->labels[1].id;
    sizes[0] = sizeof(struct Body);
  }
  kernel void other(global Label* labels) {}
  typedef struct { int tag; union { int whole; float real; }; } Either;
  kernel void either(global Either* values) {}`);
const Body = grow.struct("bodies");

const NOTHING = {
  flag: 0,
  position: [0, 0, 0],
  grid: [
    [0, 0, 0],
    [0, 0, 0],
  ],
  labels: [
    { tag: 0, id: 0n },
    { tag: 0, id: 0n },
  ],
  mass: 0,
};

test("a struct is laid out as the kernel declares it", async () => {
  assert.deepEqual([Body.size, Body.alignment], [96, 16]);
  assert.deepEqual(
    Body.fields.map(({ offset }) => offset),
    [0, 16, 32, 48, 80],
  );
  const body = {
    flag: -5,
    position: [1, 2, 3],
    grid: [[1, 2, 3], Int16Array.of(4, 5, 6)],
    labels: [{ id: 1 }, { tag: 200, id: 2n ** 60n }],
    mass: 0.5,
  };
  const [bodies, sizes] = [cl.array(Body, [{}, body]), cl.zeros(Uint32Array, 1)];
  grow.run(2, bodies, sizes);
  assert.deepEqual([...(await sizes.read())], [Body.size]);
  assert.deepEqual(await bodies.read(), [
    { ...NOTHING, flag: -1 },
    {
      flag: -6,
      position: [0.5, 1, 1.5],
      grid: [
        [1, 2, 3],
        [4, 5, 206],
      ],
      labels: [
        { tag: 0, id: 2n ** 60n + 1n },
        { tag: 200, id: 2n ** 60n },
      ],
      mass: 0.5,
    },
  ]);
});

test("an array of structs is written, copied and mapped, as objects or as bytes", async () => {
  const bodies = cl.zeros(Body, 3);
  assert.deepEqual([bodies.type, bodies.byteLength], [Body, 3 * 96]);
  bodies.write([{ mass: 2 }], { offset: 1 });
  bodies.write(await bodies.read({ offset: 1, into: new Uint8Array(96) }));
  const bytes = await bodies.map({ offset: 2 });
  new DataView(bytes.buffer).setFloat32(80, 7, true);
  bodies.unmap();
  assert.deepEqual(
    (await bodies.copy().read()).map(({ mass }) => mass),
    [2, 2, 7],
  );
});

test("the members of a nameless union are the struct's own", async () => {
  const values = cl.array(either.struct("values"), [{ tag: 1, real: 2 }]);
  assert.deepEqual(await values.read(), [{ tag: 1, whole: 0x40000000, real: 2 }]);
});

test("a struct goes by value, except under --strict", async () => {
  const source = `${TYPES} kernel void put(global long* out, Label label) { *out = label.id + label.tag; }`;
  if (strict) return assert.throws(() => cl.compile(source), "BUILD_PROGRAM_FAILURE");
  const out = cl.zeros(BigInt64Array, 1);
  cl.compile(source).put.run(1, out, { tag: 2, id: -40n });
  assert.deepEqual([...(await out.read())], [-38n]);
});

test("mistakes are named", async () => {
  const bodies = cl.zeros(Body, 1);
  assert.throws(() => grow.struct("body"), /no parameter "body"; it has \(bodies, sizes\)/);
  assert.throws(() => grow.struct("sizes"), /is of no struct type/);
  assert.throws(
    () => bodies.write([{ weight: 1 }]),
    /\[0\] has "weight", but the fields are flag,/,
  );
  assert.throws(
    () => bodies.write([{ labels: [{}, { tag: 256 }] }]),
    /labels\[1\]\.tag must be .* 255/,
  );
  assert.throws(() => bodies.write([{ grid: [[1, 2, 3]] }]), /grid must be an array of 2/);
  assert.throws(() => bodies.write(new Uint8Array(95)), /95 bytes, which is no multiple/);
  assert.throws(() => other.run(1, bodies), /cannot take an array of the type .*Body/);
  await assert.rejects(cl.sum(bodies), /must hold numbers/);
});
