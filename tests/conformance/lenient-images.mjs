// The default mode has every format that is neither packed nor padded, widening those that the driver lacks.

import { assert } from "webcl/test";
import { assertRefused, lenientTest as test, strict } from "./support/checks.mjs";
import {
  Bench,
  QUEUE_ORDERS,
  copyRegion,
  device,
  pattern,
  requireQueueProperties,
} from "./support/fixtures.mjs";

// These take each listed format through the host and through kernels.
if (!strict) await import("./webcl-images.mjs");

const { context } = new Bench();
const [WIDTH, HEIGHT, DEPTH] = [5, 4, 3];
const FORMATS = [
  ["RG", "FLOAT", 8],
  ["RA", "UNORM_INT8", 2],
  ["R", "HALF_FLOAT", 2],
  ["R", "SIGNED_INT8", 1],
  ["INTENSITY", "UNORM_INT16", 2],
  ["LUMINANCE", "FLOAT", 4],
];

for (const [order, type, pixel] of FORMATS) {
  const format = { channelOrder: WebCL[order], channelDataType: WebCL[type] };
  const size = WIDTH * HEIGHT * DEPTH * pixel;
  const [origin, region] = [
    [1, 2, 1],
    [3, 2, 2],
  ];
  const bytesOf = ([x, y, z]) => [x * pixel, y, z];
  const inImage = (bytes) => ({
    bytes,
    origin: bytesOf(origin),
    rowPitch: WIDTH * pixel,
    slicePitch: WIDTH * HEIGHT * pixel,
  });
  const create = (contents) =>
    context.createImage3D(0, format, WIDTH, HEIGHT, DEPTH, 0, 0, contents);

  for (const [ordering, properties] of Object.entries(QUEUE_ORDERS)) {
    test(`a part of ${order} ${type} goes to and from arrays and buffers, ${ordering}`, ({
      skip,
    }) => {
      requireQueueProperties(properties, skip);
      const queue = context.createCommandQueue(device, properties);
      const whole = (image) => {
        const bytes = new Uint8Array(size);
        queue.finish();
        queue.enqueueReadImage(image, true, [0, 0, 0], [WIDTH, HEIGHT, DEPTH], 0, 0, bytes);
        return bytes;
      };
      // The pitch is no multiple of the pixel.
      const rowPitch = region[0] * pixel + 1;
      const inHost = (bytes) => ({ bytes, origin: [0, 0], rowPitch, slicePitch: 3 * rowPitch });
      const pitches = [rowPitch, 3 * rowPitch];
      const packed = (bytes) => ({ bytes, origin: [3, 0] });

      const image = create(pattern(size));
      assert.equal(image.getInfo(WebCL.IMAGE_ELEMENT_SIZE), pixel);
      assert.deepEqual(image.getInfo(WebCL.IMAGE_FORMAT).channelOrder, format.channelOrder);
      const read = pattern(size, 9);
      queue.enqueueReadImage(image, true, origin, region, ...pitches, read);
      assert.deepEqual(
        read,
        copyRegion(inImage(pattern(size)), inHost(pattern(size, 9)), bytesOf(region)),
      );

      queue.enqueueWriteImage(image, false, origin, region, ...pitches, pattern(size, 5));
      const written = copyRegion(inHost(pattern(size, 5)), inImage(pattern(size)), bytesOf(region));
      assert.deepEqual(whole(image), written);

      const [buffer, copy, copied] = [context.createBuffer(0, size), create(), new WebCLEvent()];
      queue.enqueueCopyImageToBuffer(image, buffer, origin, region, 3, null, copied);
      queue.enqueueCopyBufferToImage(buffer, copy, 3, origin, region, [copied]);
      assert.deepEqual(
        whole(copy),
        copyRegion(inImage(written), inImage(new Uint8Array(size)), bytesOf(region)),
      );
      queue.enqueueReadBuffer(buffer, true, 0, size, read);
      assert.deepEqual(
        read,
        copyRegion(inImage(written), packed(new Uint8Array(size)), bytesOf(region)),
      );
    });
  }
}

test("a widened write takes its place in the queue", () => {
  const bench = new Bench(context);
  const image = bench.image({
    channelOrder: WebCL.RG,
    channelType: WebCL.FLOAT,
    width: 2,
    height: 1,
  });
  const [gate, staging] = [bench.userEvent(), new Uint8Array(16)];
  bench.queue.enqueueReadBuffer(bench.buffer(pattern(16)), false, 0, 16, staging, [gate]);
  bench.queue.enqueueWriteImage(image, false, [0, 0], [2, 1], 0, staging);
  gate.setStatus(WebCL.COMPLETE);
  assert.deepEqual(bench.readImage(image, 8), pattern(16));
});

test("a widened image checks its contents as any other does", () => {
  const descriptor = { channelOrder: WebCL.RG, channelType: WebCL.FLOAT, width: 1, height: 2 };
  const bench = new Bench(context);
  assertRefused(() => context.createImage(WebCL.MEM_COPY_HOST_PTR, descriptor), "INVALID_HOST_PTR");
  const image = bench.image({ ...descriptor, rowPitch: 16 }, pattern(32));
  assert.deepEqual([...bench.readImage(image, 8)], [...pattern(8), ...pattern(24).slice(16)]);
});
