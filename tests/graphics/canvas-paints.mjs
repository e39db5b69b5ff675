// Colours, gradients, patterns, compositing and shadows, against their formulas.

import { assert, test } from "webcl/test";
import { CLEAR, assertDrawing, canvasOf, newCanvas, swatch, within } from "./support/pixels.mjs";

const cover = (pen, fillStyle) => Object.assign(pen, { fillStyle }).fillRect(0, 0, 48, 48);

test("CSS colours are parsed, and others ignored", () => {
  const pen = newCanvas(1).getContext("2d");
  for (const [given, shown] of Object.entries({
    " RebeccaPurple ": "#663399",
    "#1aF": "#11aaff",
    "rgb(300, -5, 127.6)": "#ff0080",
    "rgb(100% 0% 0% / 50%)": "rgba(255, 0, 0, 0.5)",
    "hsl(120, 100%, 25%)": "#008000",
    transparent: "rgba(0, 0, 0, 0)",
    ff0000: "#010203",
    "rgb(1, 2)": "#010203",
  })) {
    pen.fillStyle = "#010203";
    pen.fillStyle = given;
    assert.equal(pen.fillStyle, shown, given);
  }
});

const GRADIENTS = {
  createLinearGradient: [[8, 8, 40, 24], (x, y) => (32 * (x - 8) + 16 * (y - 8)) / 1280],
  createRadialGradient: [[24, 24, 4, 24, 24, 24], (x, y) => (Math.hypot(x - 24, y - 24) - 4) / 20],
  createConicGradient: [[0, 24, 24], (x, y) => (Math.atan2(y - 24, x - 24) / 2 / Math.PI + 1) % 1],
};

for (const [method, [geometry, offsetAt]] of Object.entries(GRADIENTS)) {
  test(`${method} blends between stops given in any order`, () => {
    assertDrawing(
      (pen) => {
        const gradient = pen[method](...geometry);
        gradient.addColorStop(1, "blue");
        gradient.addColorStop(0, "red");
        gradient.addColorStop(0.5, "lime");
        cover(pen, gradient);
      },
      (x, y) => {
        const offset = Math.min(Math.max(offsetAt(x + 0.5, y + 0.5), 0), 1);
        return [
          ...[0, 1, 2].map((stop) => 255 * Math.max(1 - Math.abs(2 * offset - stop), 0)),
          255,
        ];
      },
      1,
    );
  });
}

for (const [repetition, [right, bottom]] of Object.entries({
  repeat: [48, 48],
  "repeat-x": [48, 7],
  "repeat-y": [5, 48],
  "no-repeat": [5, 7],
})) {
  test(`a pattern with ${repetition} keeps the tile as it was`, () => {
    assertDrawing(
      (pen) => {
        const tile = canvasOf(5, 7);
        const pattern = pen.createPattern(tile, repetition);
        cover(tile.getContext("2d"), "red");
        cover(pen, pattern);
      },
      (x, y) => (within(x, y, 0, 0, right, bottom) ? swatch(x % 5, y % 7) : CLEAR),
    );
  });
}

/** The parts of the source and of the backdrop that Porter and Duff keep, given their alphas. */
const FACTORS = {
  "source-over": (s) => [1, 1 - s],
  "source-in": (s, b) => [b, 0],
  "source-out": (s, b) => [1 - b, 0],
  "source-atop": (s, b) => [b, 1 - s],
  "destination-over": (s, b) => [1 - b, 1],
  "destination-in": (s) => [0, s],
  "destination-out": (s) => [0, 1 - s],
  "destination-atop": (s, b) => [1 - b, s],
  lighter: () => [1, 1],
  copy: () => [1, 0],
  xor: (s, b) => [1 - b, 1 - s],
};
const [SOURCE, BACKDROP] = [
  [200, 40, 100],
  [20, 160, 60],
];

for (const [operation, factors] of Object.entries(FACTORS)) {
  test(`${operation} composites the whole canvas, with globalAlpha`, () => {
    assertDrawing(
      (pen) => {
        pen.fillStyle = `rgba(${BACKDROP}, 0.6)`;
        pen.fillRect(0, 0, 24, 48);
        Object.assign(pen, { globalCompositeOperation: operation, globalAlpha: 0.4 });
        pen.fillStyle = `rgb(${SOURCE})`;
        pen.fillRect(0, 0, 48, 24);
      },
      (x, y) => {
        const alphas = [y < 24 ? 0.4 : 0, x < 24 ? 0.6 : 0];
        const [s, b] = factors(...alphas).map((factor, layer) => factor * alphas[layer]);
        if (s + b === 0) return CLEAR;
        return [...SOURCE.map((top, at) => (s * top + b * BACKDROP[at]) / (s + b)), 255 * (s + b)];
      },
      4,
    );
  });
}

for (const [operation, blend] of Object.entries({
  multiply: (s, b) => (s * b) / 255,
  screen: (s, b) => s + b - (s * b) / 255,
  darken: Math.min,
  lighten: Math.max,
  difference: (s, b) => Math.abs(s - b),
})) {
  test(`${operation} blends each channel`, () => {
    assertDrawing(
      (pen) => {
        pen.drawImage(canvasOf(48, 48), 0, 0);
        pen.globalCompositeOperation = operation;
        cover(pen, `rgb(${SOURCE})`);
      },
      (x, y) => [...SOURCE.map((top, at) => blend(top, swatch(x, y)[at])), 255],
      1,
    );
  });
}

test("a shadow is a Gaussian of half the blur, even of a shape off the canvas", () => {
  const deviation = 4;
  const density = (at) =>
    Math.exp(-0.5 * (at / deviation) ** 2) / Math.sqrt(2 * Math.PI) / deviation;
  const spread = (at) =>
    Array.from({ length: 20 }, (_, step) => density(14 + step - at)).reduce((a, b) => a + b);
  assertDrawing(
    (pen) => {
      Object.assign(pen, { shadowColor: "black", shadowBlur: 2 * deviation, shadowOffsetX: 100 });
      pen.fillRect(-86, 14, 20, 20);
    },
    (x, y) => [0, 0, 0, 255 * spread(x) * spread(y)],
    6,
  );
});
