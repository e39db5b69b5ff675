import { open } from "webcl/compute";
import { assert, test } from "webcl/test";
import { randomValues } from "./_support.mjs";

const cl = open({ require: ["images"] });
// Node has no ImageData.
const { ImageData } = globalThis;
const pictureOf = (data, width, height) =>
  ImageData ? new ImageData(data, width, height) : { width, height, data };
const strict = !("createImage3D" in cl.context);
const counting = (Type, length) => Type.from({ length }, (_, at) => at);

test("an image starts as its data, with or without a pitch, or as zeros", async () => {
  const shape = { width: 2, height: 2, channelOrder: "R", channelType: "FLOAT" };
  const data = counting(Float32Array, 6);
  assert.deepEqual(await cl.image({ ...shape, data }).read(), Float32Array.of(0, 1, 2, 3));
  assert.deepEqual(
    await cl.image({ ...shape, data, rowPitch: 12 }).read(),
    Float32Array.of(0, 1, 3, 4),
  );
  assert.deepEqual(await cl.image({ ...shape, rowPitch: 12 }).read(), new Float32Array(4));
});

test("parts are written and read", async () => {
  const image = cl.image({ width: 3, height: 2, channelOrder: "R", channelType: "FLOAT" });
  const source = Float32Array.of(1, 2, 0, 3, 4);
  image.write(source, { origin: [1, 0], rowPitch: 12 });
  source.fill(9);
  assert.deepEqual([...(await image.read())], [0, 1, 2, 0, 3, 4]);
  const into = new Float32Array(3);
  assert.equal(await image.read({ origin: [2, 0], region: [1, 2], rowPitch: 8, into }), into);
  assert.deepEqual([...into], [2, 0, 4]);
});

test("ImageData goes in, through a kernel, and out", async () => {
  const { mirror } = cl.compile(`
    kernel void mirror(read_only image2d_t from, sampler_t sampler, write_only image2d_t to) {
      int x = get_global_id(0), y = get_global_id(1);
      write_imagef(to, (int2)(x, y), read_imagef(from, sampler, (int2)(1 - x, y)));
    }`);
  const pixels = randomValues(Uint8ClampedArray, 8);
  const from = cl.image(pictureOf(pixels, 2, 1));
  const to = cl.image({ width: 2, height: 2 });
  const sampler = cl.context.createSampler(false, webcl.ADDRESS_CLAMP, webcl.FILTER_NEAREST);
  mirror.run([2, 1], from, sampler, to);
  to.write(pictureOf(Uint8ClampedArray.of(1, 2, 3, 4), 1, 1), { origin: [1, 1] });
  const result = await to.readImageData();
  assert(result instanceof (ImageData ?? Object));
  assert.deepEqual([result.width, result.height], [2, 2]);
  assert.deepEqual(
    [...result.data],
    [...pixels.slice(4), ...pixels.slice(0, 4), 0, 0, 0, 0, 1, 2, 3, 4],
  );
  assert.throws(() => mirror.run([2, 1], pixels, sampler, to), /must be a device image/);
});

test("a 3D image has slices, except under --strict", async () => {
  const shape = { width: 2, height: 2, depth: 2, channelOrder: "R", channelType: "FLOAT" };
  if (strict) return assert.throws(() => cl.image(shape), /no 3D images; run without --strict/);
  assert.deepEqual(await cl.image(shape).read(), new Float32Array(8));
  const image = cl.image({
    ...shape,
    data: counting(Float32Array, 18),
    rowPitch: 12,
    slicePitch: 36,
  });
  assert.deepEqual([...(await image.read())], [0, 1, 3, 4, 9, 10, 12, 13]);
  image.write(Float32Array.of(-1, 0, -2), { origin: [1, 1, 0], slicePitch: 8 });
  assert.deepEqual([...(await image.read({ origin: [0, 1, 0] }))], [3, -1, 12, -2]);
});

test("mistakes are named", async () => {
  const size = { width: 2, height: 2 };
  const image = cl.image({ ...size, channelType: "FLOAT" });
  assert.throws(() => cl.image({ width: 2 }), /height must be a number, not undefined/);
  assert.throws(() => cl.image({ ...size, width: 0 }), /width must be a number from 1/);
  assert.throws(() => cl.image({ ...size, channelType: "float" }), /must be one of .*"FLOAT"/);
  assert.throws(
    () => cl.image({ ...size, data: new Float32Array(16) }),
    /a Uint8Array for UNORM_INT8/,
  );
  assert.throws(() => cl.image({ ...size, data: new Uint8Array(15) }), /needs 16 bytes/);
  assert.throws(() => image.write(new Float32Array(15)), /holds 60/);
  await assert.rejects(
    image.read({ origin: [1, 0], region: [2, 1] }),
    /region\[0\] .* 0 to 1, not 2/,
  );
  await assert.rejects(image.read({ slicePitch: 64 }), /only a 3D image/);
  await assert.rejects(image.readImageData(), /needs a 2D image of RGBA bytes/);
  image.release();
  await assert.rejects(image.read(), /has been released/);
});
