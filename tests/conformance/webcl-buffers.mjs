// webcl-host: --strict
// Making buffers and sub-buffers.

import { test, assert } from "webcl/test";
import { assertInfo, assertRefused, refusals, strictTest } from "./support/checks.mjs";
import {
  ACCESS_MODES,
  Bench,
  NOT_A_CONSTANT,
  TYPED_ARRAYS,
  device,
  pattern,
  subBufferAlignment as alignment,
} from "./support/fixtures.mjs";

const bench = new Bench();
const { context, queue } = bench;
const { MEM_READ_WRITE } = WebCL;
const parent = bench.buffer(3 * alignment);

test("a buffer describes itself", () => {
  for (const flags of ACCESS_MODES) {
    for (const buffer of [bench.buffer(13, flags), bench.buffer(pattern(13), flags)]) {
      assertInfo((name) => buffer.getInfo(name), {
        MEM_TYPE: WebCL.MEM_OBJECT_BUFFER,
        MEM_FLAGS: flags,
        MEM_SIZE: 13,
        MEM_CONTEXT: context,
        MEM_ASSOCIATED_MEMOBJECT: null,
        MEM_OFFSET: 0,
      });
    }
  }
});

test("a new buffer is zero, even where a released one had data", () => {
  for (const size of [1, 3, 4097, 65536]) {
    for (const flags of ACCESS_MODES) {
      const used = bench.buffer(pattern(size), flags);
      assert.deepEqual(bench.read(used), pattern(size));
      used.release();
      assert.deepEqual(bench.read(bench.buffer(size, flags)), new Uint8Array(size));
    }
  }
});

test("zeroing a new buffer does not overwrite what another queue writes at once", () => {
  const other = context.createCommandQueue();
  const size = 2 ** 22;
  for (let round = 0; round < 8; round++) {
    const buffer = bench.buffer(size);
    other.enqueueWriteBuffer(buffer, true, size - 16, 16, pattern(16));
    assert.deepEqual(bench.read(buffer).slice(-16), pattern(16));
    buffer.release();
  }
});

test("initial contents are copied from the start of any view", () => {
  for (const Type of [...TYPED_ARRAYS, DataView]) {
    const bytes = pattern(64);
    const buffer = context.createBuffer(MEM_READ_WRITE, 16, new Type(bytes.buffer, 8));
    bytes.fill(0);
    assert.deepEqual(bench.read(buffer), pattern(64).slice(8, 24), Type.name);
  }
});

refusals("createBuffer", {
  INVALID_VALUE: {
    "unknown flags": () => bench.buffer(4, NOT_A_CONSTANT),
    "two access modes": () => bench.buffer(4, WebCL.MEM_READ_ONLY | WebCL.MEM_WRITE_ONLY),
  },
  INVALID_BUFFER_SIZE: {
    "no bytes": () => bench.buffer(0),
    "a negative size": () => bench.buffer(-1),
    NaN: () => bench.buffer(NaN),
    "a byte too many": () => bench.buffer(device.getInfo(WebCL.DEVICE_MAX_MEM_ALLOC_SIZE) + 1),
    "a size that would wrap to 4": () => bench.buffer(2 ** 48 + 4),
  },
  INVALID_HOST_PTR: {
    "short contents": () => context.createBuffer(MEM_READ_WRITE, 16, pattern(15)),
    "a short view of long contents": () =>
      context.createBuffer(MEM_READ_WRITE, 16, pattern(64).subarray(0, 8)),
  },
  TypeError: { "a string as contents": () => context.createBuffer(MEM_READ_WRITE, 4, "text") },
});

refusals(
  "createBuffer",
  {
    INVALID_VALUE: {
      "no flags": () => bench.buffer(4, 0),
      "OpenCL's COPY_HOST_PTR": () => bench.buffer(pattern(4), MEM_READ_WRITE | 0x20),
    },
    TypeError: { "an array as contents": () => context.createBuffer(MEM_READ_WRITE, 1, [1]) },
  },
  strictTest,
);

test("a sub-buffer describes itself, and may not have more access than its parent", () => {
  for (const parentFlags of ACCESS_MODES) {
    const whole = bench.buffer(2 * alignment, parentFlags);
    for (const flags of ACCESS_MODES) {
      const create = () => whole.createSubBuffer(flags, alignment, 5);
      if (parentFlags !== MEM_READ_WRITE && flags !== parentFlags) {
        assertRefused(create, "INVALID_VALUE");
        continue;
      }
      const part = create();
      assertInfo((name) => part.getInfo(name), {
        MEM_TYPE: WebCL.MEM_OBJECT_BUFFER,
        MEM_FLAGS: flags,
        MEM_SIZE: 5,
        MEM_CONTEXT: context,
        MEM_ASSOCIATED_MEMOBJECT: whole,
        MEM_OFFSET: alignment,
      });
    }
  }
});

test("a sub-buffer and its parent share memory", () => {
  const expected = pattern(3 * alignment);
  const whole = bench.buffer(expected);
  const part = whole.createSubBuffer(MEM_READ_WRITE, alignment, 16);
  assert.deepEqual(bench.read(part), expected.slice(alignment, alignment + 16));
  queue.enqueueWriteBuffer(part, true, 4, 8, pattern(8, 100));
  expected.set(pattern(8, 100), alignment + 4);
  assert.deepEqual(bench.read(whole), expected);
});

const subBuffer = (origin, size) => parent.createSubBuffer(MEM_READ_WRITE, origin, size);

refusals("createSubBuffer", {
  INVALID_MEM_OBJECT: {
    "a sub-buffer": () => subBuffer(0, 8).createSubBuffer(MEM_READ_WRITE, 0, 4),
  },
  INVALID_VALUE: {
    "unknown flags": () => parent.createSubBuffer(NOT_A_CONSTANT, 0, 4),
    "no bytes": () => subBuffer(0, 0),
    "a byte too many": () => subBuffer(alignment, 2 * alignment + 1),
    "an origin at the end": () => subBuffer(3 * alignment, 1),
    "a negative origin": () => subBuffer(-alignment, 4),
    "an origin of 2^32": () => subBuffer(2 ** 32, 4),
    "a size of 2^32 + 4": () => subBuffer(0, 2 ** 32 + 4),
  },
  MISALIGNED_SUB_BUFFER_OFFSET: {
    "an odd origin": () => subBuffer(1, 4),
    "half the alignment": () => subBuffer(alignment / 2, 4),
  },
});

refusals("a sub-buffer", {
  INVALID_VALUE: {
    "a read past its end": () => queue.enqueueReadBuffer(subBuffer(0, 8), true, 0, 9, pattern(9)),
    "an unknown query": () => subBuffer(0, 8).getInfo(NOT_A_CONSTANT),
    "an image query": () => subBuffer(0, 8).getInfo(WebCL.IMAGE_WIDTH),
  },
  MEM_COPY_OVERLAP: {
    "a copy onto itself through its parent": () =>
      queue.enqueueCopyBuffer(subBuffer(alignment, 8), parent, 0, alignment + 4, 8),
    "a copy onto itself through a sibling": () =>
      queue.enqueueCopyBuffer(subBuffer(0, 8), subBuffer(0, 8), 0, 0, 8),
  },
});

test("copies and rectangles count from the start of a sub-buffer", () => {
  const expected = pattern(3 * alignment);
  const whole = bench.buffer(expected);
  const [first, second] = [1, 2].map((index) =>
    whole.createSubBuffer(MEM_READ_WRITE, index * alignment, 16),
  );
  queue.enqueueCopyBuffer(first, second, 0, 0, 4);
  expected.copyWithin(2 * alignment, alignment, alignment + 4);
  queue.enqueueCopyBufferRect(first, second, [8, 0, 0], [4, 0, 0], [4, 1, 1], 0, 0, 0, 0);
  expected.copyWithin(2 * alignment + 4, alignment + 8, alignment + 12);
  queue.enqueueWriteBufferRect(
    first,
    true,
    [0, 1, 0],
    [0, 0, 0],
    [4, 1, 1],
    8,
    0,
    0,
    0,
    pattern(4),
  );
  expected.set(pattern(4), alignment + 8);
  assert.deepEqual(bench.read(whole), expected);
});

test("copies to and from images count from the start of a sub-buffer", () => {
  const expected = pattern(3 * alignment);
  const whole = bench.buffer(expected);
  const [first, second] = [1, 2].map((index) =>
    whole.createSubBuffer(MEM_READ_WRITE, index * alignment, 16),
  );
  const image = bench.image({ width: 2, height: 1 });
  queue.enqueueCopyBufferToImage(first, image, 4, [0, 0], [2, 1]);
  queue.enqueueCopyImageToBuffer(image, second, [0, 0], [2, 1], 8);
  assert.deepEqual(
    bench.read(whole),
    expected.copyWithin(2 * alignment + 8, alignment + 4, alignment + 12),
  );
});
