// webcl-host: --strict
// Reads, writes and copies move exactly the bytes that they name.

import { test, assert } from "webcl/test";
import { Bench, TYPED_ARRAYS, copyRegion, finished, pattern } from "./support/fixtures.mjs";
import { Random } from "./support/random.mjs";

const bench = new Bench();
const { queue } = bench;
const ROUNDS = 40;

for (const Type of [...TYPED_ARRAYS, DataView]) {
  test(`${Type.name} is written and read from the start of the view`, () => {
    for (const Memory of [ArrayBuffer, SharedArrayBuffer]) {
      for (const blocking of [true, false]) {
        const buffer = bench.buffer(40);
        const [source, target] = [0, 1].map(() => new Uint8Array(new Memory(64)));
        source.set(pattern(64));
        queue.enqueueWriteBuffer(buffer, blocking, 3, 24, new Type(source.buffer, 8));
        queue.enqueueReadBuffer(buffer, blocking, 3, 24, new Type(target.buffer, 16));
        if (!blocking) queue.finish();
        const expected = new Uint8Array(64);
        expected.set(source.subarray(8, 32), 16);
        assert.deepEqual(target, expected);
      }
    }
  });
}

test("the array of a blocking write may be changed at once", () => {
  const buffer = bench.buffer(2 ** 16);
  const source = pattern(2 ** 16);
  queue.enqueueWriteBuffer(buffer, true, 0, source.length, source);
  source.fill(0);
  assert.deepEqual(bench.read(buffer), pattern(2 ** 16));
});

test("a non-blocking read has arrived when finish calls back", async () => {
  const target = new Uint8Array(8);
  queue.enqueueReadBuffer(bench.buffer(pattern(8)), false, 0, 8, target);
  await finished(queue);
  assert.deepEqual(target, pattern(8));
});

test("a transfer of no bytes succeeds and moves nothing", () => {
  const buffer = bench.buffer(pattern(8));
  const events = [new WebCLEvent(), new WebCLEvent(), new WebCLEvent()];
  queue.enqueueWriteBuffer(buffer, true, 0, 0, new Uint8Array(8), null, events[0]);
  queue.enqueueReadBuffer(buffer, false, 8, 0, new Uint8Array(0), null, events[1]);
  queue.enqueueCopyBuffer(bench.buffer(8), buffer, 0, 0, 0, null, events[2]);
  webcl.waitForEvents(events);
  assert.deepEqual(bench.read(buffer), pattern(8));
});

test("enqueueCopyBuffer copies between buffers, and between neighbouring parts of one", () => {
  const target = bench.buffer(16);
  queue.enqueueCopyBuffer(bench.buffer(pattern(16)), target, 11, 1, 5);
  queue.enqueueCopyBuffer(target, target, 1, 6, 5);
  const expected = new Uint8Array(16);
  expected.set(pattern(16).subarray(11), 1);
  assert.deepEqual(bench.read(target), expected.copyWithin(6, 1, 6));
});

/** A place for a region, in memory that ends with the region's last byte. */
function randomPlace(random, [width, height, depth]) {
  const origin = [random.below(4), random.below(3), random.below(3)];
  const rowPitch = random.pick([0, width + origin[0] + random.below(5)]);
  const row = rowPitch || width;
  const slicePitch = random.pick([0, row * (height + random.below(4))]);
  const slice = slicePitch || row * height;
  const size = origin[0] + width + (origin[1] + height - 1) * row + (origin[2] + depth - 1) * slice;
  return { origin, rowPitch, slicePitch, bytes: pattern(size, random.below(251)) };
}

const pitchesOf = (...places) => places.flatMap((place) => [place.rowPitch, place.slicePitch]);

const RECTANGLE_MOVES = {
  enqueueReadBufferRect(from, to, region) {
    const target = to.bytes.slice();
    queue.enqueueReadBufferRect(
      bench.buffer(from.bytes),
      true,
      from.origin,
      to.origin,
      region,
      ...pitchesOf(from, to),
      target,
    );
    return target;
  },
  enqueueWriteBufferRect(from, to, region) {
    const target = bench.buffer(to.bytes);
    queue.enqueueWriteBufferRect(
      target,
      true,
      to.origin,
      from.origin,
      region,
      ...pitchesOf(to, from),
      from.bytes,
    );
    return bench.read(target);
  },
  enqueueCopyBufferRect(from, to, region) {
    const target = bench.buffer(to.bytes);
    queue.enqueueCopyBufferRect(
      bench.buffer(from.bytes),
      target,
      from.origin,
      to.origin,
      region,
      ...pitchesOf(from, to),
    );
    return bench.read(target);
  },
};

for (const [name, move] of Object.entries(RECTANGLE_MOVES)) {
  test(`${name} moves regions that just fit, and refuses a byte less`, () => {
    const random = new Random(1);
    const shortened = (place) => ({ ...place, bytes: place.bytes.slice(0, -1) });
    for (let round = 0; round < ROUNDS; round++) {
      const region = [2 + random.below(6), 1 + random.below(4), 1 + random.below(3)];
      const [from, to] = [randomPlace(random, region), randomPlace(random, region)];
      const label = JSON.stringify([region, from.origin, to.origin, pitchesOf(from, to)]);
      assert.throws(() => move(shortened(from), to, region), "INVALID_VALUE", label);
      assert.throws(() => move(from, shortened(to), region), "INVALID_VALUE", label);
      assert.deepEqual(move(from, to, region), copyRegion(from, to, region), label);
    }
  });
}

test("rectangles side by side in one buffer do not overlap", () => {
  const bytes = pattern(64);
  const buffer = bench.buffer(bytes);
  const [from, to] = [0, 4].map((x) => ({ bytes, origin: [x, 0, 0], rowPitch: 8, slicePitch: 32 }));
  queue.enqueueCopyBufferRect(buffer, buffer, from.origin, to.origin, [4, 4, 2], 8, 32, 8, 32);
  assert.deepEqual(bench.read(buffer), copyRegion(from, to, [4, 4, 2]));
});

const SIZE = { width: 7, height: 5 };
const BYTES = SIZE.width * SIZE.height * 4;
const inImage = (bytes, [x, y]) => ({ bytes, origin: [4 * x, y], rowPitch: 4 * SIZE.width });

function imageTest(name, check) {
  test(`${name} moves random regions`, () => {
    const random = new Random(2);
    for (let round = 0; round < ROUNDS; round++) {
      const region = [1 + random.below(SIZE.width), 1 + random.below(SIZE.height)];
      const place = () => [
        random.below(SIZE.width - region[0] + 1),
        random.below(SIZE.height - region[1] + 1),
      ];
      const byteRegion = [4 * region[0], region[1]];
      const rowPitch = random.pick([0, byteRegion[0] + 4 * random.below(3)]);
      const [origin, otherOrigin] = [place(), place()];
      const image = bench.image(SIZE, pattern(BYTES));
      const pixels = inImage(pattern(BYTES), origin);
      check({
        image,
        pixels,
        origin,
        otherOrigin,
        region,
        byteRegion,
        rowPitch,
        other: pattern(2 * BYTES, 99),
      });
    }
  });
}

imageTest("enqueueReadImage", ({ image, pixels, origin, region, byteRegion, rowPitch, other }) => {
  const expected = copyRegion(
    pixels,
    { bytes: other.slice(), origin: [0, 0], rowPitch },
    byteRegion,
  );
  queue.enqueueReadImage(image, true, origin, region, rowPitch, other);
  assert.deepEqual(other, expected);
});

imageTest("enqueueWriteImage", ({ image, pixels, origin, region, byteRegion, rowPitch, other }) => {
  queue.enqueueWriteImage(image, false, origin, region, rowPitch, other);
  assert.deepEqual(
    bench.readImage(image),
    copyRegion({ bytes: other, origin: [0, 0], rowPitch }, pixels, byteRegion),
  );
});

imageTest(
  "enqueueCopyImage",
  ({ image, pixels, origin, otherOrigin, region, byteRegion, other }) => {
    queue.enqueueCopyImage(bench.image(SIZE, other), image, otherOrigin, origin, region);
    assert.deepEqual(
      bench.readImage(image),
      copyRegion(inImage(other, otherOrigin), pixels, byteRegion),
    );
  },
);

imageTest("enqueueCopyImageToBuffer", ({ image, pixels, origin, region, byteRegion, other }) => {
  const buffer = bench.buffer(other);
  queue.enqueueCopyImageToBuffer(image, buffer, origin, region, 8);
  assert.deepEqual(
    bench.read(buffer),
    copyRegion(pixels, { bytes: other, origin: [8, 0] }, byteRegion),
  );
});

imageTest("enqueueCopyBufferToImage", ({ image, pixels, origin, region, byteRegion, other }) => {
  queue.enqueueCopyBufferToImage(bench.buffer(other), image, 8, origin, region);
  assert.deepEqual(
    bench.readImage(image),
    copyRegion({ bytes: other, origin: [8, 0] }, pixels, byteRegion),
  );
});

test("neighbouring regions of one image do not overlap", () => {
  const bytes = pattern(BYTES);
  const image = bench.image(SIZE, bytes);
  queue.enqueueCopyImage(image, image, [0, 0], [3, 1], [3, 4]);
  assert.deepEqual(
    bench.readImage(image),
    copyRegion(inImage(bytes, [0, 0]), inImage(bytes, [3, 1]), [12, 4]),
  );
});
