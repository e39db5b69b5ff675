// webcl-host: --strict
// Making images, every format through the host and through kernels, and sampling.

import { test, assert } from "webcl/test";
import { assertInfo, assertRefused, atLeast, refusals, strictTest } from "./support/checks.mjs";
import {
  ACCESS_MODES,
  Bench,
  NOT_A_CONSTANT,
  copyRegion,
  device,
  lazy,
  pattern,
} from "./support/fixtures.mjs";

const bench = new Bench();
const { context } = bench;
const SIZE = { width: 3, height: 2 };
const PIXELS = SIZE.width * SIZE.height;

/** For each order: the channels in memory, and which of them a kernel sees as r, g, b and a. */
const ORDERS = {
  R: [1, ([r]) => [r, 0, 0, 1]],
  A: [1, ([a]) => [0, 0, 0, a]],
  RG: [2, ([r, g]) => [r, g, 0, 1]],
  RA: [2, ([r, a]) => [r, 0, 0, a]],
  RGBA: [4, (channels) => channels],
  BGRA: [4, ([b, g, r, a]) => [r, g, b, a]],
  ARGB: [4, ([a, r, g, b]) => [r, g, b, a]],
  INTENSITY: [1, ([i]) => [i, i, i, i]],
  LUMINANCE: [1, ([l]) => [l, l, l, 1]],
  // Packed or padded, so these are tested as bytes only.
  RGB: [3],
  Rx: [1],
  RGx: [2],
  RGBx: [3],
};

const HALF_ONE = 0x3c00;
const integers = (Stored, suffix, step) => ({
  Stored,
  suffix,
  store: (n) => n * step,
  see: (value) => value,
});
const normalized = (Stored, step, largest) => ({
  Stored,
  suffix: "f",
  store: (n) => n * step,
  see: (value) => value / largest,
});

/** `store` makes the nth test value, and `see` says what a kernel reads for a stored value. */
const TYPES = {
  SNORM_INT8: normalized(Int8Array, -5, 127),
  SNORM_INT16: normalized(Int16Array, -1300, 32767),
  UNORM_INT8: normalized(Uint8Array, 10, 255),
  UNORM_INT16: normalized(Uint16Array, 2700, 65535),
  SIGNED_INT8: integers(Int8Array, "i", -5),
  SIGNED_INT16: integers(Int16Array, "i", -1300),
  SIGNED_INT32: integers(Int32Array, "i", -80000001),
  UNSIGNED_INT8: integers(Uint8Array, "ui", 10),
  UNSIGNED_INT16: integers(Uint16Array, "ui", 2700),
  UNSIGNED_INT32: integers(Uint32Array, "ui", 170000001),
  HALF_FLOAT: {
    Stored: Uint16Array,
    suffix: "f",
    store: (n) => HALF_ONE + n * 32,
    see: (bits) => 1 + (bits - HALF_ONE) / 1024,
  },
  FLOAT: { Stored: Float32Array, suffix: "f", store: (n) => n * -1.25, see: (value) => value },
  UNORM_SHORT_565: { packedSize: 2 },
  UNORM_SHORT_555: { packedSize: 2 },
  UNORM_INT_101010: { packedSize: 4 },
};
const SEEN_AS = { f: Float32Array, i: Int32Array, ui: Uint32Array };

const program = lazy(() =>
  bench.program(`
  #define RELAY(suffix, pixel) \\
    kernel void relay_##suffix(read_only image2d_t source, write_only image2d_t copy, \\
                               sampler_t sampler, global pixel* seen) { \\
      int2 at = (int2)(get_global_id(0), get_global_id(1)); \\
      pixel value = read_image##suffix(source, sampler, at); \\
      seen[at.y * get_image_width(source) + at.x] = value; \\
      write_image##suffix(copy, at, value); \\
    }
  RELAY(f, float4)
  RELAY(i, int4)
  RELAY(ui, uint4)

  kernel void sample(read_only image2d_t source, sampler_t sampler, float x, global float* seen) {
    *seen = read_imagef(source, sampler, (float2)(x, 0.5f)).x;
  }`),
);

const supports = (format, flags) =>
  context
    .getSupportedImageFormats(flags)
    .some(
      ({ channelOrder, channelType }) =>
        channelOrder === format.channelOrder && channelType === format.channelType,
    );
const formatOf = (order, type) => ({ channelOrder: WebCL[order], channelType: WebCL[type] });

test("the formats that every device must have are listed", () => {
  for (const type of Object.keys(TYPES).filter(
    (name) => !TYPES[name].packedSize && !name.startsWith("SNORM"),
  )) {
    for (const flags of [undefined, ...ACCESS_MODES])
      assert(supports(formatOf("RGBA", type), flags), type);
  }
});

test("a listed format is a descriptor without a size, made of WebCL's constants", () => {
  const [orders, types] = [ORDERS, TYPES].map((table) =>
    Object.keys(table).map((name) => WebCL[name]),
  );
  for (const { channelOrder, channelType, ...size } of context.getSupportedImageFormats()) {
    assert(orders.includes(channelOrder) && types.includes(channelType), [
      channelOrder,
      channelType,
    ]);
    assert.deepEqual(size, { width: 0, height: 0, rowPitch: 0 });
  }
});

function checkBytes(format, pixelSize) {
  const descriptor = { ...format, ...SIZE };
  const bytes = pattern(PIXELS * pixelSize);
  const [filled, blank] = [bench.image(descriptor, bytes), bench.image(descriptor)];
  const { rowPitch, ...described } = filled.getInfo();
  assert.deepEqual(described, descriptor);
  assert(rowPitch >= SIZE.width * pixelSize);
  assert.deepEqual(bench.readImage(blank, pixelSize), new Uint8Array(bytes.length), "a new image");
  bench.queue.enqueueCopyImage(filled, blank, [0, 0], [0, 0], [SIZE.width, SIZE.height]);
  assert.deepEqual(bench.readImage(blank, pixelSize), bytes);
  assertRefused(() => bench.image(descriptor, bytes.subarray(1)), "INVALID_HOST_PTR");
}

function checkKernel(format, [channels, toRgba], { Stored, suffix, store, see }) {
  const stored = Stored.from({ length: PIXELS * channels }, (_, index) => store(index + 1));
  const copy = context.createImage(WebCL.MEM_WRITE_ONLY, { ...format, ...SIZE });
  const source = context.createImage(WebCL.MEM_READ_ONLY, { ...format, ...SIZE }, stored);
  const output = bench.buffer(PIXELS * 16);
  bench.launch(
    program().createKernel(`relay_${suffix}`),
    [source, copy, bench.sampler(), output],
    [SIZE.width, SIZE.height],
  );
  const seen = bench.read(output, SEEN_AS[suffix]);
  const written = bench.readImage(copy, channels * Stored.BYTES_PER_ELEMENT);
  assert.deepEqual(new Stored(written.buffer), stored, "written");
  for (let channel = 0; channel < 4; channel++) {
    for (let pixel = 0; pixel < PIXELS; pixel++) {
      const values = [...stored.subarray(pixel * channels, (pixel + 1) * channels)].map(see);
      assert.close(
        seen[4 * pixel + channel],
        toRgba(values)[channel],
        1e-6,
        `pixel ${pixel}, channel ${channel}`,
      );
    }
  }
}

for (const [order, layout] of Object.entries(ORDERS)) {
  for (const [typeName, type] of Object.entries(TYPES)) {
    const format = formatOf(order, typeName);
    if (!supports(format)) continue;
    test(`${order} ${typeName} starts as zero and keeps its bytes`, () => {
      checkBytes(format, type.packedSize ?? layout[0] * type.Stored.BYTES_PER_ELEMENT);
    });
    if (type.packedSize || !layout[1]) continue;
    test(`${order} ${typeName} is read and written by a kernel`, () =>
      checkKernel(format, layout, type));
  }

  test(`${order} can be made with exactly the listed types`, () => {
    for (const typeName of Object.keys(TYPES)) {
      const format = formatOf(order, typeName);
      for (const flags of ACCESS_MODES) {
        const create = () => context.createImage(flags, { ...format, ...SIZE });
        if (supports(format, flags)) assert(create() instanceof WebCLImage);
        else
          assert.throws(
            create,
            /^(IMAGE_FORMAT_NOT_SUPPORTED|INVALID_IMAGE_FORMAT_DESCRIPTOR)/,
            typeName,
          );
      }
    }
  });
}

test("a valid format that is not listed is IMAGE_FORMAT_NOT_SUPPORTED", ({ skip }) => {
  const format = [
    formatOf("RGB", "UNORM_SHORT_555"),
    formatOf("RA", "FLOAT"),
    formatOf("Rx", "FLOAT"),
  ].find((each) => !supports(each));
  if (!format) skip("the device has even the rare formats");
  assertRefused(() => bench.image({ ...format, ...SIZE }), "IMAGE_FORMAT_NOT_SUPPORTED");
});

test("an image is RGBA UNORM_INT8 by default, and describes itself", () => {
  for (const flags of ACCESS_MODES) {
    const image = context.createImage(flags, SIZE);
    const { channelOrder, channelType } = image.getInfo();
    assert.deepEqual({ channelOrder, channelType }, formatOf("RGBA", "UNORM_INT8"));
    assert.notEqual(image.getInfo(), image.getInfo());
    assertInfo((name) => image.getInfo(name), {
      MEM_TYPE: WebCL.MEM_OBJECT_IMAGE2D,
      MEM_FLAGS: flags,
      MEM_SIZE: atLeast(PIXELS * 4),
      MEM_CONTEXT: context,
      MEM_ASSOCIATED_MEMOBJECT: null,
      MEM_OFFSET: 0,
    });
  }
});

test("initial contents may have padded rows", () => {
  const image = bench.image({ ...SIZE, rowPitch: 20 }, pattern(40));
  const padded = { bytes: pattern(40), origin: [0, 0], rowPitch: 20 };
  assert.deepEqual(
    bench.readImage(image),
    copyRegion(padded, { bytes: new Uint8Array(24), origin: [0, 0] }, [12, 2]),
  );
});

const maxWidth = device.getInfo(WebCL.DEVICE_IMAGE2D_MAX_WIDTH);
const maxHeight = device.getInfo(WebCL.DEVICE_IMAGE2D_MAX_HEIGHT);

test("the widest and the tallest image can be made", () => {
  for (const size of [
    { width: maxWidth, height: 1 },
    { width: 1, height: maxHeight },
  ]) {
    assert(bench.readImage(bench.image(size)).every((byte) => byte === 0));
  }
});

const imageWith = (changes, contents) => () => bench.image({ ...SIZE, ...changes }, contents);

refusals("createImage", {
  INVALID_VALUE: { "unknown flags": () => context.createImage(NOT_A_CONSTANT, SIZE) },
  INVALID_IMAGE_SIZE: {
    "no size": () => bench.image({}),
    "no width": imageWith({ width: 0 }),
    "no height": imageWith({ height: 0 }),
    "a negative width": imageWith({ width: -1 }),
    "a column too many": imageWith({ width: maxWidth + 1 }),
    "a row too many": imageWith({ height: maxHeight + 1 }),
    "a width of 2^32 + 1": imageWith({ width: 2 ** 32 + 1 }),
    "a row pitch below the width": imageWith({ rowPitch: 8 }, pattern(64)),
  },
  INVALID_HOST_PTR: {
    "contents below pitch times height": imageWith({ rowPitch: 20 }, pattern(39)),
  },
  INVALID_IMAGE_FORMAT_DESCRIPTOR: {
    "an unknown order": imageWith({ channelOrder: NOT_A_CONSTANT }),
    "an unknown type": imageWith({ channelType: WebCL.RGBA }),
  },
  TypeError: { "a number as descriptor": () => bench.image(4) },
});
refusals(
  "createImage",
  { INVALID_IMAGE_SIZE: { "a row pitch without contents": imageWith({ rowPitch: 12 }) } },
  strictTest,
);
refusals("getSupportedImageFormats", {
  INVALID_VALUE: { "unknown flags": () => context.getSupportedImageFormats(NOT_A_CONSTANT) },
});
refusals("an image's getInfo", {
  INVALID_VALUE: { "an unknown name": () => bench.image(SIZE).getInfo(NOT_A_CONSTANT) },
});

// One row, whose red channel is 10, 20, 30, 40.
for (const [isNormalized, addressing, filter, x, expected] of [
  [false, "CLAMP", "NEAREST", 2.5, 30],
  [false, "CLAMP", "NEAREST", 6.5, 0],
  [false, "CLAMP_TO_EDGE", "NEAREST", 6.5, 40],
  [false, "CLAMP_TO_EDGE", "NEAREST", -3, 10],
  [false, "CLAMP_TO_EDGE", "LINEAR", 2, 25],
  [true, "CLAMP_TO_EDGE", "NEAREST", 0.375, 20],
  [true, "REPEAT", "NEAREST", 1.375, 20],
  [true, "MIRRORED_REPEAT", "NEAREST", 1.375, 30],
]) {
  test(`a sampler with ${addressing} and ${filter} reads ${expected} at ${x}`, () => {
    const row = Uint8Array.from({ length: 16 }, (_, index) => 10 * (1 + (index >> 2)));
    const sampler = context.createSampler(
      isNormalized,
      WebCL[`ADDRESS_${addressing}`],
      WebCL[`FILTER_${filter}`],
    );
    const output = bench.buffer(4);
    bench.launch(program().createKernel("sample"), [
      bench.image({ width: 4, height: 1 }, row),
      sampler,
      Float32Array.of(x),
      output,
    ]);
    assert.close(bench.read(output, Float32Array)[0] * 255, expected, 0.5);
  });
}
