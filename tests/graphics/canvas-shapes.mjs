// Paths, pens, transforms and clips, against the geometry that each should cover.

import { assert, test } from "webcl/test";
import { BLACK, CLEAR, RED, assertDrawing, newCanvas, shape, within } from "./support/pixels.mjs";

const { Path2D } = window;
const { PI, abs, hypot, max } = Math;
const disc = (x, y, radius) => hypot(x - 24, y - 24) < radius;
const roundedBox = (x, y) => hypot(max(abs(x - 24) - 8, 0), max(abs(y - 24) - 8, 0)) < 12;

const FILLS = {
  "a circle": [(pen) => pen.arc(24, 24, 20, 0, 2 * PI), (x, y) => disc(x, y, 20)],
  "an arc that runs backwards": [
    (pen) => pen.arc(24, 24, 20, 0, PI, true),
    (x, y) => disc(x, y, 20) && y < 24,
  ],
  "a turned ellipse": [
    (pen) => pen.ellipse(24, 24, 22, 9, PI / 4, 0, 2 * PI),
    (x, y) => hypot((x + y - 48) / 22, (y - x) / 9) < Math.SQRT2,
  ],
  "a quadratic curve": [
    (pen) => (pen.moveTo(0, 0), pen.quadraticCurveTo(24, 80, 48, 0)),
    (x, y) => y > 0 && y < 160 * (x / 48) * (1 - x / 48),
  ],
  "a cubic curve": [
    (pen) => (pen.moveTo(0, 0), pen.bezierCurveTo(16, 0, 32, 0, 48, 48), pen.lineTo(0, 48)),
    (x, y) => y > 48 * (x / 48) ** 3,
  ],
  "a rounded rectangle": [(pen) => pen.roundRect(4, 4, 40, 40, 12), roundedBox],
  "corners made by arcTo": [
    (pen) => {
      pen.moveTo(24, 4);
      pen.arcTo(44, 4, 44, 44, 12);
      pen.arcTo(44, 44, 4, 44, 12);
      pen.arcTo(4, 44, 4, 4, 12);
      pen.arcTo(4, 4, 44, 4, 12);
    },
    roundedBox,
  ],
  "a triangle whose corners are far away": [
    (pen) => (pen.moveTo(-1e12, -1e12), pen.lineTo(1e12, 1e12), pen.lineTo(-1e12, 1e12)),
    (x, y) => y > x,
  ],
  "a circle of which only a sliver is near": [
    (pen) => pen.arc(24 + 3e5, 24 + 4e5, 5e5, Math.atan2(-4, -3), 20),
    (x, y) => hypot(x - 24 - 3e5, y - 24 - 4e5) < 5e5,
  ],
  "a path with calls that are not finite": [
    (pen) => (pen.rect(8, 8, 20, 20), pen.lineTo(NaN, 0), pen.arc(0, 0, Infinity, 0, 1)),
    (x, y) => within(x, y, 8, 8, 28, 28),
  ],
};

for (const [name, [trace, contains]] of Object.entries(FILLS)) {
  test(`${name} fills and clips, as the current path and as a Path2D`, () => {
    const path = new Path2D();
    trace(path);
    assertDrawing((pen) => (trace(pen), pen.fill()), shape(contains));
    assertDrawing((pen) => pen.fill(path), shape(contains));
    assertDrawing((pen) => (pen.clip(path), pen.fillRect(0, 0, 48, 48)), shape(contains));
    const pen = newCanvas(1).getContext("2d");
    for (let y = 0; y < 48; y += 5) {
      const color = shape(contains)(13, y);
      if (color) assert.equal(pen.isPointInPath(path, 13.5, y + 0.5), color === BLACK);
    }
  });
}

test("the fill rule decides a hole, in a path from SVG", () => {
  const rings = new Path2D("M4 4h40v40H4z m10 10 h20 v20 h-20 z");
  const [outer, inner] = [20, 10].map((half) => (x, y) => max(abs(x - 24), abs(y - 24)) < half);
  assertDrawing((pen) => pen.fill(rings), shape(outer));
  assertDrawing(
    (pen) => pen.fill(rings, "evenodd"),
    shape((x, y) => outer(x, y) && !inner(x, y)),
  );
});

test("an edge within a pixel covers its part of it", () => {
  const coverage = [0.75, 1, 0.5];
  assertDrawing(
    (pen) => pen.fillRect(0.25, 0, 2.25, 48),
    (x) => [0, 0, 0, 255 * (coverage[x] ?? 0)],
    1,
  );
});

const LINE = "M14 24H34";
const CORNER = "M0 16H32V48";
const arms = (x, y) => (x < 32 && abs(y - 16) < 8) || (y > 16 && abs(x - 32) < 8);
const STROKES = {
  "butt caps": [{}, LINE, (x, y) => within(x, y, 14, 16, 34, 32)],
  "square caps": [{ lineCap: "square" }, LINE, (x, y) => within(x, y, 6, 16, 42, 32)],
  "round caps": [{ lineCap: "round" }, LINE, (x, y) => hypot(max(abs(x - 24) - 10, 0), y - 24) < 8],
  "a miter": [{}, CORNER, (x, y) => arms(x, y) || within(x, y, 32, 8, 40, 17)],
  "a miter past its limit": [
    { miterLimit: 1.4 },
    CORNER,
    (x, y) => arms(x, y) || abs(x - 32) + abs(y - 16) < 8,
  ],
  "a round join": [
    { lineJoin: "round" },
    CORNER,
    (x, y) => arms(x, y) || hypot(x - 32, y - 16) < 8,
  ],
  "ends far away": [{}, "M-2e5 -2e5L3e5 3e5", (x, y) => abs(x - y) < 8 * Math.SQRT2],
  "no length": [{ lineCap: "round" }, "M24 24L24 24Z M9 9C9 9 9 9 9 9", () => false],
};

for (const [name, [settings, outline, contains]] of Object.entries(STROKES)) {
  test(`a stroke with ${name}`, () => {
    assertDrawing(
      (pen) => Object.assign(pen, { lineWidth: 16 }, settings).stroke(new Path2D(outline)),
      shape(contains),
    );
  });
}

test("dashes start at their offset", () => {
  assertDrawing(
    (pen) => {
      pen.setLineDash([6, 4]);
      Object.assign(pen, { lineWidth: 8, lineDashOffset: -3 }).stroke(new Path2D("M0 24H48"));
    },
    (x, y) => (y >= 20 && y < 28 && (x + 7) % 10 < 6 ? BLACK : CLEAR),
  );
});

test("transforms compose, and stretch the pen", () => {
  assertDrawing(
    (pen) => {
      pen.translate(24, 24);
      pen.rotate(PI / 2);
      pen.scale(4, 2);
      pen.strokeRect(-4, -4, 8, 8);
    },
    (x, y) => (within(x, y, 15, 6, 33, 42) && !within(x, y, 17, 10, 31, 38) ? BLACK : CLEAR),
  );
});

test("restore brings back the paint, the transform and the clip", () => {
  assertDrawing(
    (pen) => {
      pen.fillStyle = "red";
      pen.clip(new Path2D("M0 0H30V30H0Z"));
      pen.save();
      pen.fillStyle = "blue";
      pen.translate(100, 0);
      pen.clip(new Path2D());
      pen.restore();
      pen.fillRect(10, 10, 48, 48);
      pen.clearRect(20, 20, 4, 4);
    },
    (x, y) => (within(x, y, 10, 10, 30, 30) && !within(x, y, 20, 20, 24, 24) ? RED : CLEAR),
  );
});

test("only the latest 1,024 saved states are kept", () => {
  assertDrawing(
    (pen) => {
      for (let depth = 0; depth < 1044; depth++) (pen.save(), pen.translate(1, 0));
      for (let depth = 0; depth < 1044; depth++) pen.restore();
      assert.equal(pen.getTransform().e, 20);
      pen.fillRect(0, 0, 48, 48);
    },
    (x) => (x >= 20 ? BLACK : CLEAR),
  );
});

test("setting a side clears the picture and the state, even to the same value", () => {
  assertDrawing(
    (pen) => {
      Object.assign(pen, { fillStyle: "red" }).fillRect(0, 0, 48, 48);
      pen.translate(9, 9);
      pen.canvas.width = 48;
      pen.fillRect(0, 0, 4, 48);
    },
    (x) => (x < 4 ? BLACK : CLEAR),
  );
});

test("what is past a limit is refused by name, and the context goes on", () => {
  const pen = newCanvas(40_000, 1).getContext("2d");
  assert.throws(() => pen.fillRect(0, 0, 1, 1), /40000 x 1; the limits are 32767 a side/);
  pen.canvas.width = 1;
  assert.throws(() => pen.setLineDash(Array(5000).fill(1)), /at most 4096/);
  assert.throws(() => pen.fillText("x".repeat(10_001), 0, 0), /the limit is 10000/);
  assert.throws(() => pen.arc(0, 0, -1, 0, 1), "IndexSizeError");
  assert.throws(() => {
    for (let size = 1; ; size++) pen.clip(new Path2D(`M0 0H${size}V1H0Z`));
  }, /at most 1024 clips/);
  const path = new Path2D("M0 0L1 1");
  assert.throws(() => {
    for (;;) path.addPath(path);
  }, /limit of 4194304 points/);
  pen.fillRect(0, 0, 1, 1);
  assert.deepEqual([...pen.getImageData(0, 0, 1, 1).data], BLACK);
});
