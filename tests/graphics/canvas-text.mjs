// Fonts differ between machines, so text is checked against its own metrics.

import { assert, test } from "webcl/test";
import { newCanvas } from "./support/pixels.mjs";

const newPen = (settings) =>
  Object.assign(newCanvas(240, 100).getContext("2d"), { font: "30px sans-serif" }, settings);

/** The left, top, right and bottom of what has been drawn. */
function inkOf(pen) {
  const { width, data } = pen.getImageData(0, 0, 240, 100);
  const inked = [...Array(data.length / 4).keys()].filter((at) => data[4 * at + 3] > 0);
  const [xs, ys] = [inked.map((at) => at % width), inked.map((at) => Math.floor(at / width))];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
}

for (const [textAlign, textBaseline, before] of [
  ["start", "alphabetic", 0],
  ["center", "middle", 0.5],
  ["right", "top", 1],
]) {
  test(`text that is ${textAlign} and ${textBaseline} lies where measureText says`, () => {
    const pen = newPen({ textAlign, textBaseline });
    const metrics = pen.measureText("Hégy");
    pen.fillText("Hégy", 120, 50);
    const ink = inkOf(pen);
    assert.close(ink[0], 120 - metrics.actualBoundingBoxLeft, 1.5);
    assert.close(ink[1], 50 - metrics.actualBoundingBoxAscent, 1.5);
    assert.close(ink[2], 120 + metrics.actualBoundingBoxRight, 1.5);
    assert.close(ink[3], 50 + metrics.actualBoundingBoxDescent, 1.5);
    assert.close(ink[0], 120 - before * metrics.width, 5);
  });
}

test("text follows the size, the family and maxWidth, and markup in it stays text", () => {
  const widthOf = (font, text) => newPen({ font }).measureText(text).width;
  assert.close(widthOf("60px serif", "Wave"), 3 * widthOf("15pt serif", "Wave"), 0.01);
  assert.equal(widthOf("20px monospace", "<b>i</b>"), widthOf("20px monospace", "WWWWWWWW"));
  assert.equal(widthOf("20px 'Courier New'", "iiii"), widthOf("20px 'Courier New'", "WWWW"));
  assert(widthOf("20px serif", "iiii") < widthOf("20px serif", "WWWW") / 2);
  const pen = newPen();
  pen.strokeText("HHHHHHHHH", 10, 50, 60);
  assert.close(inkOf(pen)[2], 70, 2);
});

test("font is the CSS shorthand", () => {
  for (const [font, shown] of Object.entries({
    "italic 700 12pt/2 Unknown Face, SERIF": 'italic bold 16px "Unknown Face", serif',
    "small-caps 2em monospace": "small-caps 20px monospace",
    "12px": "30px sans-serif",
    "12px inherit": "30px sans-serif",
  })) {
    assert.equal(newPen({ font }).font, shown);
  }
});
