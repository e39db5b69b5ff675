// ImageData, drawImage and toDataURL.

import { assert, test } from "webcl/test";
import * as pixels from "./support/pixels.mjs";

const { BLACK, CLEAR, assertDrawing, assertPixels, canvasOf, imageDataOf, imageOf } = pixels;
const { newCanvas, swatch, within } = pixels;
const { ImageData } = window;
const translucent = (x, y) => [...swatch(x, y).slice(0, 3), 1 + x + 4 * y];

test("putImageData ignores the state, and loses nothing of a translucent pixel", () => {
  assertDrawing((pen) => {
    Object.assign(pen, { globalAlpha: 0.5 }).translate(5, 5);
    pen.clip();
    pen.putImageData(imageDataOf(48, 48, translucent), 0, 0);
  }, translucent);
});

test("a dirty rectangle may be negative, and hang over the edge", () => {
  assertDrawing(
    (pen) => {
      pen.fillRect(0, 0, 48, 48);
      pen.putImageData(imageDataOf(16, 16), 40, -4, 12, 10, -10, -8);
    },
    (x, y) => (within(x, y, 42, 0, 48, 6) ? swatch(x - 40, y + 4) : BLACK),
  );
});

test("getImageData is transparent outside the canvas", () => {
  const part = canvasOf(8, 8).getContext("2d").getImageData(10, 10, -12, -12);
  assertPixels(part, (x, y) => (within(x, y, 2, 2, 10, 10) ? swatch(x - 2, y - 2) : CLEAR));
});

test("an ImageData has whole pixels, and a size within the limit", () => {
  const pen = newCanvas(1).getContext("2d");
  assert.equal(pen.createImageData(-3, 2).data.length, 24);
  assert.throws(() => pen.getImageData(0, 0, 0, 1), "IndexSizeError");
  assert.throws(() => new ImageData(new Uint8ClampedArray(12), 2), "IndexSizeError");
  assert.throws(() => new ImageData(1e5, 1e5), /100000 x 100000; the limit is/);
  assert.throws(() => pen.getImageData(0, 0, 1e5, 1e5), RangeError);
  assert.throws(() => pen.putImageData({ width: 1, height: 1, data: [] }, 0, 0), TypeError);
});

test("a canvas without alpha is opaque", () => {
  const pen = newCanvas(4).getContext("2d", { alpha: false });
  pen.putImageData(imageDataOf(2, 4, translucent), 0, 0);
  assertPixels(pen.getImageData(0, 0, 4, 4), (x, y) => (x < 2 ? swatch(x, y) : BLACK));
});

test("drawImage places, crops and scales a canvas or an image", async () => {
  for (const source of [canvasOf(16, 16), await imageOf(canvasOf(16, 16))]) {
    assertDrawing(
      (pen) => pen.drawImage(source, 40, -3),
      (x, y) => (within(x, y, 40, 0, 48, 13) ? swatch(x - 40, y + 3) : CLEAR),
    );
    assertDrawing(
      (pen) => {
        pen.imageSmoothingEnabled = false;
        pen.drawImage(source, 8, 4, 12, 8, 0, 8, 48, 16);
      },
      (x, y) => (within(x, y, 0, 8, 32, 24) ? swatch(8 + (x >> 2), y >> 1) : CLEAR),
    );
  }
});

test("a scaled picture is interpolated, and does not fade at its edges", () => {
  const ramp = (at) => 16 * Math.min(Math.max((at + 0.5) / 4 - 0.5, 0), 11);
  const source = canvasOf(12, 12, (x, y) => [16 * x, 16 * y, 0, 255]);
  assertDrawing(
    (pen) => pen.drawImage(source, 0, 0, 48, 48),
    (x, y) => [ramp(x), ramp(y), 0, 255],
    1,
  );
});

test("a canvas drawn on itself is read first", () => {
  assertDrawing(
    (pen) => {
      pen.putImageData(imageDataOf(48, 48), 0, 0);
      pen.drawImage(pen.canvas, 0, 1);
    },
    (x, y) => swatch(x, Math.max(y - 1, 0)),
  );
});

test("toDataURL gives a PNG, or a JPEG of the quality asked for", async () => {
  const smooth = (x, y) => [5 * x, 5 * y, 128, 255];
  const canvas = canvasOf(48, 48, smooth);
  assert(canvas.toDataURL("image/webp").startsWith("data:image/png;base64,iVBORw0KGgo"));
  assert(canvas.toDataURL("image/jpeg", 0.1).length < canvas.toDataURL("image/jpeg", 1).length);
  assert.equal(newCanvas(0, 5).toDataURL(), "data:,");
  const photograph = await imageOf(canvas, "IMAGE/JPEG", 1);
  assertDrawing((pen) => pen.drawImage(photograph, 0, 0), smooth, 3);
});

test("what has no picture is skipped or refused, as the standard says", () => {
  const draw = (source) => () =>
    assertDrawing(
      (pen) => pen.drawImage(source, 0, 0),
      () => CLEAR,
    );
  draw(new window.Image())();
  assert.throws(draw(newCanvas(0)), "InvalidStateError");
  assert.throws(draw(imageDataOf(1, 1)), TypeError);
  assert.throws(draw(document.createElement("video")), /video is out of scope/);
});
