// webcl-host: --strict

import { assert, test } from "webcl/test";
import * as pixels from "./support/pixels.mjs";

const { BLACK, assertCanvas, assertPixels, canvasOf, imageDataOf, imageOf, newCanvas } = pixels;
const { swatch, within } = pixels;
const [WIDTH, HEIGHT] = [12, 7];
const SIZE = 4 * WIDTH * HEIGHT;
const FLAGS = WebCL.MEM_READ_WRITE;

function start() {
  webcl.enableExtension("WEBCL_html_image");
  const context = webcl.createContext();
  return { context, queue: context.createCommandQueue() };
}

function contentsOf(queue, memory) {
  const data = new Uint8Array(SIZE);
  if (memory instanceof WebCLBuffer) queue.enqueueReadBuffer(memory, true, 0, SIZE, data);
  else queue.enqueueReadImage(memory, true, [0, 0], [WIDTH, HEIGHT], 0, data);
  return { width: WIDTH, height: HEIGHT, data };
}

test("a picture is refused until the extension is enabled", () => {
  const create = () => webcl.createContext().createBuffer(FLAGS, newCanvas(2));
  assert.throws(create, "WEBCL_EXTENSION_NOT_ENABLED");
});

test("an ImageData, a canvas and an image fill buffers and images", async () => {
  const { context, queue } = start();
  const canvas = canvasOf(WIDTH, HEIGHT);
  for (const source of [imageDataOf(WIDTH, HEIGHT), canvas, await imageOf(canvas)]) {
    const buffer = context.createBuffer(FLAGS, SIZE);
    const image = context.createImage(FLAGS, { width: WIDTH, height: HEIGHT });
    queue.enqueueWriteBuffer(buffer, false, 0, source);
    queue.enqueueWriteImage(image, false, [0, 0], [WIDTH, HEIGHT], source);
    const created = [context.createBuffer(FLAGS, source), context.createImage(FLAGS, source)];
    for (const memory of [buffer, image, ...created])
      assertPixels(contentsOf(queue, memory), swatch);
  }
});

test("a read fills a canvas, or a rectangle of what was drawn there", async () => {
  const { context, queue } = start();
  const source = imageDataOf(WIDTH, HEIGHT);
  const [buffer, image] = [context.createBuffer(FLAGS, source), context.createImage(FLAGS, source)];
  const [first, second, third] = [1, 2, 3].map(() => newCanvas(WIDTH, HEIGHT));
  queue.enqueueReadBuffer(buffer, false, 0, SIZE, first);
  await new Promise((done) => queue.finish(done));
  assertCanvas(first, swatch);
  queue.enqueueReadImage(image, true, [0, 0], [WIDTH, HEIGHT], second);
  assertCanvas(second, swatch);
  third.getContext("2d").fillRect(0, 0, WIDTH, HEIGHT);
  queue.enqueueReadBufferRect(buffer, true, [4, 1, 0], [20, 2, 0], [12, 4, 1], 4 * WIDTH, 0, third);
  assertCanvas(third, (x, y) => (within(x, y, 5, 2, 8, 6) ? swatch(x - 4, y - 1) : BLACK));
});

test("a canvas may be resized while a read into it is pending", () => {
  const { context, queue } = start();
  const [canvas, gate] = [newCanvas(WIDTH, HEIGHT), context.createUserEvent()];
  const buffer = context.createBuffer(FLAGS, imageDataOf(WIDTH, HEIGHT));
  queue.enqueueReadBuffer(buffer, false, 0, SIZE, canvas, [gate]);
  canvas.width = 2;
  gate.setStatus(WebCL.COMPLETE);
  queue.finish();
  assertCanvas(canvas, () => pixels.CLEAR);
});

test("a picture that cannot serve is refused, with the cause", () => {
  const { context, queue } = start();
  const buffer = context.createBuffer(FLAGS, SIZE);
  const create = (source) => () => context.createImage(FLAGS, source);
  const readInto = (canvas) => () => queue.enqueueReadBuffer(buffer, true, 0, SIZE, canvas);
  assert.throws(create(new window.Image()), /INVALID_HOST_PTR.*has not loaded/);
  assert.throws(create(newCanvas(1e6)), /INVALID_IMAGE_SIZE.*too large/);
  assert.throws(create(document.createElement("video")), /video is out of scope/);
  assert.throws(readInto(newCanvas(2)), WebCLException);
  assert.throws(readInto(newCanvas(16).getContext("webgl").canvas), /no WebGL context/);
});
