// The 2011 prototype: transfers, copies, images and data objects.

import { assert } from "webcl/test";
import { assertInfo, assertRefused, lenientTest as test } from "./support/checks.mjs";
import { TYPED_ARRAYS, copyRegion, pattern } from "./support/fixtures.mjs";
import { prototypeBench, rgba } from "./support/prototype.mjs";

const ORIGIN = [0, 0, 0];

function assertEvent(event, command) {
  WebCL.waitForEvents([event]);
  assert.equal(event.getEventInfo(WebCL.CL_EVENT_COMMAND_TYPE), WebCL[`CL_COMMAND_${command}`]);
}

function dataObject(contents) {
  const data = WebCL.createDataObject();
  data.allocate(contents.byteLength);
  data.set(contents);
  return data;
}

function bytesOf(data, length = data.length) {
  const bytes = new Uint8Array(length);
  WebCL.getUtils().writeDataObjectToTypedArray(data, bytes);
  return bytes;
}

test("any typed array is raw bytes, in any number", () => {
  const { queue, buffer } = prototypeBench();
  for (const Type of TYPED_ARRAYS) {
    const [memory, target] = [buffer(16), new Type(16 / Type.BYTES_PER_ELEMENT)];
    assertEvent(
      queue.enqueueWriteBuffer(memory, false, 1, 11, new Type(pattern(16).buffer), []),
      "WRITE_BUFFER",
    );
    assertEvent(queue.enqueueReadBuffer(memory, false, 1, 13, target, []), "READ_BUFFER");
    assert.deepEqual(
      [...new Uint8Array(target.buffer)],
      [...pattern(11), 0, 0, 0, 0, 0],
      Type.name,
    );
    assertRefused(
      () => queue.enqueueReadBuffer(buffer(32), true, 0, 17, target, []),
      "INVALID_VALUE",
    );
  }
});

test("a wait list may be empty, null or left out", () => {
  const { queue, buffer } = prototypeBench();
  for (const rest of [[[]], [null], []])
    assertEvent(queue.enqueueReadBuffer(buffer(4), true, 0, 4, pattern(4), ...rest), "READ_BUFFER");
  assertEvent(queue.enqueueMarker(), "MARKER");
  for (const name of ["enqueueBarrier", "flush", "finish"]) assert.equal(queue[name](), undefined);
});

test("rectangles and copies go in OpenCL's order", () => {
  const { queue, buffer } = prototypeBench();
  const [first, second, third] = [buffer(64), buffer(64), buffer(64)];
  const [region, target] = [[3, 2, 2], new Uint8Array(12)];
  assertEvent(
    queue.enqueueWriteBufferRect(
      first,
      false,
      [1, 1, 0],
      ORIGIN,
      region,
      8,
      32,
      0,
      0,
      pattern(12),
      [],
    ),
    "WRITE_BUFFER_RECT",
  );
  assertEvent(queue.enqueueCopyBuffer(first, second, 0, 1, 63, []), "COPY_BUFFER");
  assertEvent(
    queue.enqueueCopyBufferRect(second, third, [2, 1, 0], [0, 0, 1], region, 8, 32, 4, 16, []),
    "COPY_BUFFER_RECT",
  );
  assertEvent(
    queue.enqueueReadBufferRect(third, false, [0, 0, 1], ORIGIN, region, 4, 16, 0, 0, target, []),
    "READ_BUFFER_RECT",
  );
  assert.deepEqual(target, pattern(12));
});

for (const depth of [1, 3]) {
  test(`pixels pass through every command of a ${depth > 1 ? "3D" : "2D"} image`, ({ skip }) => {
    const { context, device, queue, buffer } = prototypeBench();
    if (depth > 1 && device.getDeviceInfo(WebCL.CL_DEVICE_IMAGE3D_MAX_DEPTH) === 0)
      skip("the device has no 3D images");
    const [first, second, third] = [0, 1, 2].map(() =>
      depth > 1
        ? context.createImage3D(WebCL.CL_MEM_READ_WRITE, rgba(), 4, 4, 4, 0, 0)
        : context.createImage2D(WebCL.CL_MEM_READ_WRITE, rgba(), 4, 4, 0),
    );
    const [region, corner] = [
      [3, 2, depth],
      [1, 2, depth > 1 ? 1 : 0],
    ];
    const padded = {
      bytes: pattern(48 * depth),
      origin: ORIGIN,
      rowPitch: 16,
      slicePitch: depth > 1 ? 48 : 0,
    };
    const [between, target] = [buffer(24 * depth + 4), pattern(24 * depth)];
    queue.enqueueReadImage(third, true, corner, region, 0, 0, target, []);
    assert.deepEqual(target, new Uint8Array(24 * depth), "a new image");
    assertEvent(
      queue.enqueueWriteImage(
        first,
        false,
        corner,
        region,
        16,
        padded.slicePitch,
        padded.bytes,
        [],
      ),
      "WRITE_IMAGE",
    );
    assertEvent(queue.enqueueCopyImage(first, second, corner, ORIGIN, region, []), "COPY_IMAGE");
    assertEvent(
      queue.enqueueCopyImageToBuffer(second, between, ORIGIN, region, 4, []),
      "COPY_IMAGE_TO_BUFFER",
    );
    assertEvent(
      queue.enqueueCopyBufferToImage(between, third, 4, corner, region, []),
      "COPY_BUFFER_TO_IMAGE",
    );
    assertEvent(
      queue.enqueueReadImage(third, false, corner, region, 0, 0, target, []),
      "READ_IMAGE",
    );
    assert.deepEqual(
      target,
      copyRegion(padded, { bytes: new Uint8Array(24 * depth), origin: ORIGIN }, [12, 2, depth]),
    );
    assertRefused(
      () => queue.enqueueReadImage(third, true, ORIGIN, [1, 1, depth + 2], 0, 0, target, []),
      "INVALID_VALUE",
    );
    assertRefused(
      () => queue.enqueueReadImage(third, true, ORIGIN, region, 0, 0, target.subarray(1), []),
      "INVALID_VALUE",
    );
    assertInfo((name) => first.getMemObjectInfo(name), {
      CL_MEM_TYPE: depth > 1 ? WebCL.CL_MEM_OBJECT_IMAGE3D : WebCL.CL_MEM_OBJECT_IMAGE2D,
    });
    assert.equal(first.getImageInfo(WebCL.CL_IMAGE_DEPTH), depth > 1 ? 4 : 0);
  });
}

test("mapping is declared, and throws", () => {
  const { queue, buffer } = prototypeBench();
  for (const name of ["enqueueMapBuffer", "enqueueMapImage", "enqueueUnmapMemObject"]) {
    assert.throws(() => queue[name](buffer(4)), WebCLException, name);
  }
});

test("a data object counts bytes, starts as zero, and copies the shorter length", () => {
  assert.equal(WebCL.createDataObject().length, 0);
  const data = dataObject(new Float32Array(pattern(8).buffer));
  assert.equal(data.length, 8);
  assert.deepEqual(bytesOf(data, 3), pattern(3));
  assert.deepEqual([...bytesOf(data, 10)], [...pattern(8), 0, 0]);
  data.allocate(4);
  assert.deepEqual(bytesOf(data), new Uint8Array(4));
  data.set(pattern(16));
  assert.deepEqual(bytesOf(data), pattern(4));
  for (const size of [-1, 2 ** 53]) assert.throws(() => data.allocate(size));
});

test("a data object stands for an array in every transfer", () => {
  const { context, queue, buffer } = prototypeBench();
  for (const [kind, memory, place] of [
    ["Buffer", buffer(16), [0, 16]],
    ["BufferRect", buffer(16), [ORIGIN, ORIGIN, [8, 2, 1], 0, 0, 0, 0]],
    [
      "Image",
      context.createImage2D(WebCL.CL_MEM_READ_WRITE, rgba(), 2, 2, 0),
      [ORIGIN, [2, 2, 1], 0, 0],
    ],
  ]) {
    const data = dataObject(new Uint8ClampedArray(pattern(16)));
    queue[`enqueueWrite${kind}`](memory, true, ...place, data, []);
    data.allocate(16);
    queue[`enqueueRead${kind}`](memory, false, ...place, data, []);
    queue.finish();
    assert.deepEqual(bytesOf(data), pattern(16), kind);
    assertRefused(
      () => queue[`enqueueRead${kind}`](memory, true, ...place, dataObject(pattern(15)), []),
      "INVALID_VALUE",
    );
  }
});

test("a data object may be sized again while a read into it is held", () => {
  const { context, queue, buffer } = prototypeBench();
  const [gate, data] = [context.createUserEvent(), dataObject(pattern(2 ** 20))];
  queue.enqueueReadBuffer(buffer(pattern(2 ** 20)), false, 0, data.length, data, [gate]);
  data.allocate(4);
  gate.setUserEventStatus(WebCL.CL_COMPLETE);
  queue.finish();
  assert.equal(data.length, 4);
});
