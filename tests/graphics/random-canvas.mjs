import { test } from "webcl/test";
import { Random, seedAndCount } from "../conformance/support/random.mjs";
import { BLACK, assertCanvas, canvasOf, imageDataOf, newCanvas } from "./support/pixels.mjs";
import { assertAllCalled, byName, callAtRandom } from "./support/random-calls.mjs";

const { seed, count } = seedAndCount(20_000);
const random = new Random(seed);
const canvas = newCanvas(40);
const pen = canvas.getContext("2d");
const sources = [canvas, canvasOf(5, 3), canvasOf(1, 1)];
const data = imageDataOf(6, 9);
let [gradient, pattern] = [pen.createLinearGradient(0, 0, 9, 9), pen.createPattern(canvas, "")];
const path = new window.Path2D("M3 3L30 9A9 9 0 1 1 9 30Z");

const numbers = (length) => Array.from({ length }, () => random.below(200) / 4 - 5);
const word = (words) => random.pick(words.split(" "));
const color = () => word("red #0f08 transparent rgba(0,0,255,0.5)");
const maybePath = () => (random.percent(30) ? [path] : []);

const calls = byName({
  "save restore beginPath closePath reset resetTransform getTransform": () => [],
  "getLineDash getContextAttributes isContextLost": () => [],
  "lineWidth miterLimit lineDashOffset shadowOffsetX shadowOffsetY rotate": () => numbers(1),
  "moveTo lineTo translate createImageData": () => numbers(2),
  "scale globalAlpha": () => numbers(2).map((number) => number / 20),
  "rect fillRect strokeRect clearRect quadraticCurveTo": () => numbers(4),
  "getImageData createLinearGradient createConicGradient": () => numbers(4),
  "arc arcTo roundRect": () => numbers(5),
  "bezierCurveTo createRadialGradient": () => numbers(6),
  "transform setTransform": () => numbers(6).map((number) => number / 20),
  ellipse: () => numbers(8),
  "fill clip": () => [...maybePath(), word("nonzero evenodd")],
  stroke: maybePath,
  "isPointInPath isPointInStroke": () => [...maybePath(), ...numbers(2)],
  "fillStyle strokeStyle": () => [random.pick([color(), gradient, pattern])],
  shadowColor: () => [color()],
  // The widest blur is slow, so the other arguments draw most of the replacements away.
  shadowBlur: () => [random.below(6), 0, 0, 0, 0, 0, 0, 0],
  addColorStop: () => [random.below(5) / 4, color()],
  createPattern: () => [random.pick(sources), word("repeat repeat-x repeat-y no-repeat")],
  drawImage: () => [random.pick(sources), ...numbers(random.pick([2, 4, 8]))],
  putImageData: () => [data, ...numbers(random.pick([2, 6]))],
  setLineDash: () => [random.percent(20) ? [1e-7, 0] : numbers(random.below(4))],
  "lineCap lineJoin": () => [word("butt round square miter bevel")],
  globalCompositeOperation: () => [word("source-over copy xor destination-in hue clear")],
  imageSmoothingEnabled: () => [random.percent(70)],
  imageSmoothingQuality: () => [word("low high")],
  font: () => [`${word("bold italic normal")} ${word("9 40 1e9 0")}px ${word("serif x")}`],
  "textAlign textBaseline direction": () => [word("center end top middle rtl")],
  "fillText strokeText measureText": () => [word("Wg \u05d0b\u0301 \u{1f600}\n"), ...numbers(3)],
  toDataURL: () => [word("image/png image/jpeg"), 0.5],
});

test(`${count} random calls of Canvas 2D from seed ${seed} each return or throw`, () => {
  assertAllCalled(Object.getPrototypeOf(pen), calls);
  callAtRandom({
    random,
    count,
    calls,
    objects: [...sources, data, path, gradient, pattern],
    ownerOf: (name) => ({ addColorStop: gradient, toDataURL: canvas })[name] ?? pen,
    made(result) {
      if (result instanceof window.CanvasGradient) gradient = result;
      if (result instanceof window.CanvasPattern) pattern = result;
    },
  });
  pen.reset();
  pen.fillRect(0, 0, 40, 40);
  assertCanvas(canvas, () => BLACK);
});
