// The screenshots of the demo pages, against the same mathematics done here in JavaScript.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { readPng } from "./animation-support.mjs";
import { png } from "./picture-formats.mjs";
import { folderWith, repository, run } from "./support.mjs";

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const mix = (from, to, part) => from + (to - from) * part;

/** Returns the screenshot, and a reader of the buffers that the page has given to `keep`. */
function show(name, args, files = {}) {
  const cwd = folderWith({ [name]: readFileSync(join(repository, "demos", name)), ...files });
  const keep = `var keep = (name, buffer) => {
    const bytes = new Uint8Array(buffer.getInfo(WebCL.MEM_SIZE));
    queue.enqueueReadBuffer(buffer, true, 0, bytes.length, bytes);
    system.writeFile(name, bytes);
  };
  import("webcl/system").then((module) => (window.system = module));`;
  const options = ["--strict", "--allow-write", ".", "--screenshot", "shot.png", "--do", keep];
  const { status, stderr } = run([name, ...options, ...args], { cwd });
  // AddressSanitizer remarks on the stack that shaders are compiled on.
  const ours = stderr.replace(/^==\d+==WARNING: ASan .*swapcontext.*\n/, "");
  assert.deepEqual({ status, stderr: ours }, { status: 0, stderr: "" });
  const kept = (file) => new Float32Array(Uint8Array.from(readFileSync(join(cwd, file))).buffer);
  return { picture: readPng(join(cwd, "shot.png")), kept };
}

/** Compares red, green and blue. Returns how many colours there were, as a blank proves nothing. */
function compare({ width, height, at }, colorAt, tolerance, left = 0) {
  const colors = new Set();
  for (let y = 0; y < height; y++) {
    for (let x = left; x < width; x++) {
      const [actual, expected] = [at(x, y), colorAt(x - left, y)];
      colors.add((actual[0] << 16) | (actual[1] << 8) | actual[2]);
      if (expected.every((value, channel) => Math.abs(value - actual[channel]) <= tolerance))
        continue;
      assert.fail(`the pixel at ${x}, ${y} is ${actual}, not ${expected}`);
    }
  }
  return colors.size;
}

/** Interpolates a field whose cells have `size` numbers each. */
function sample(field, width, size, x, y) {
  const height = field.length / size / width;
  [x, y] = [clamp(x, 0, width - 1.001), clamp(y, 0, height - 1.001)];
  const cell = (Math.floor(y) * width + Math.floor(x)) * size;
  const along = (at) => mix(field[at], field[at + size], x % 1);
  const values = [];
  for (let at = cell; at < cell + size; at++)
    values.push(mix(along(at), along(at + width * size), y % 1));
  return values;
}

function assertSobel(picture, isColourful) {
  const brightness = new Float32Array(480 * 480).map((_, at) => {
    const [red, green, blue] = picture.at(at % 480, Math.floor(at / 480));
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
  });
  const edgeAt = (x, y) => {
    const near = (dx, dy) => brightness[clamp(y + dy, 0, 479) * 480 + clamp(x + dx, 0, 479)];
    const column = (dx) => near(dx, -1) + 2 * near(dx, 0) + near(dx, 1);
    const row = (dy) => near(-1, dy) + 2 * near(0, dy) + near(1, dy);
    const [across, down] = [column(1) - column(-1), row(1) - row(-1)];
    const strength = 255 * Math.sqrt(clamp(1.5 * Math.hypot(across, down) - 0.06, 0, 1));
    const hue = (third) =>
      0.6 + 0.4 * Math.cos(Math.atan2(down, across) + (third * 2 * Math.PI) / 3);
    return [0, 1, 2].map((third) => strength * (isColourful ? hue(third) : 1));
  };
  return compare(picture, edgeAt, 1, 480);
}

test("Sobel shows the edges of its own drawing", () => {
  const { picture } = show("sobel.html", []);
  assert.deepEqual(picture.at(300, 220), [0xff, 0xf6, 0xd6, 255], "the sun");
  assert.ok(assertSobel(picture, true) > 1000);
});

test("Sobel shows the grey edges of a file", () => {
  const rings = (x, y) =>
    [9 * Math.hypot(x - 99, y), (x * y) / 32, x / 2].map((value) => value & 255);
  const file = png({ width: 480, height: 480, type: 2, bytesAt: rings });
  const steps = ["--set", "#file=rings.png", "--set", "#grey=true"];
  const { picture } = show("sobel.html", steps, { "rings.png": file });
  compare({ ...picture, width: 480 }, rings, 0);
  assert.ok(assertSobel(picture, false) > 10);
});

test("the ink sinks, follows the mouse, and is carried by the flow", () => {
  const atEnd = `onunload = () => (keep("before", nextInk), keep("flow", flow));`;
  const steps = ["--do", atEnd, "--drag", "100,400,400,400", "--frames", "60"];
  const { picture, kept } = show("ink-droplet.html", steps);
  const [ink, flow] = [kept("before"), kept("flow")];
  const colorAt = (x, y) => {
    const [across, down] = sample(flow, 128, 2, (x + 0.5) / 4 - 0.5, (y + 0.5) / 4 - 0.5);
    const depths = sample(ink, 512, 4, x - 4 * across, y - 4 * down).map((held) => 0.9995 * held);
    const light = [mix(252, 214, y / 512), mix(250, 230, y / 512), mix(244, 238, y / 512)];
    return light.map((full, at) => full / (1 + depths[at] + depths[at] ** 2 / 2));
  };
  assert.ok(compare(picture, colorAt, 1.5) > 1000);
  assert.ok(sample(flow, 128, 2, 64, 24)[1] > 0.1, "the water under the first drop moves down");
  assert.ok(sample(flow, 128, 2, 90, 100)[0] > 0.1, "the stirred water moves to the right");
});

const [WIDTH, HEIGHT] = [384, 256];

/** Crank-Nicolson steps of half a unit of time, relaxed as often as the page does. */
function evolve(psi, inverse, steps) {
  for (let step = 0; step < steps; step++) {
    let guess = psi;
    for (let sweep = 0; sweep < 6; sweep++) {
      const better = new Float64Array(psi.length);
      for (let at = 2 * WIDTH; at < psi.length - 2 * WIDTH; at += 2) {
        if (inverse[at] === 0) continue;
        const around = (of) =>
          guess[of - 2] + guess[of + 2] + guess[of - 2 * WIDTH] + guess[of + 2 * WIDTH];
        const [real, imaginary] = [psi[at] - around(at + 1) / 8, psi[at + 1] + around(at) / 8];
        better[at] = real * inverse[at] - imaginary * inverse[at + 1];
        better[at + 1] = real * inverse[at + 1] + imaginary * inverse[at];
      }
      guess = better;
    }
    psi = guess.map((middle, at) => 2 * middle - psi[at]);
  }
  return psi;
}

test("the wave packet moves at its group velocity, and is drawn by its phase", () => {
  const frames = 3;
  const atEnd = `onunload = () => [inverse, glow, obstacle].forEach((buffer, at) => keep("" + at, buffer));`;
  const { picture, kept } = show("schrodinger.html", ["--do", atEnd, "--frames", `${frames}`]);
  const [inverse, glow, obstacle] = ["0", "1", "2"].map(kept);
  const k = (2 * Math.PI) / 10;
  const packet = new Float64Array(2 * WIDTH * HEIGHT).map((_, at) => {
    const [x, y] = [(at >> 1) % WIDTH, Math.floor((at >> 1) / WIDTH) - HEIGHT / 2];
    if (x === 0) return 0;
    return (
      Math.exp(-(((x - 75) / 30) ** 2) - (y / 40) ** 2) * (at % 2 ? Math.sin : Math.cos)(k * x)
    );
  });
  const psi = evolve(packet, inverse, 5 * frames);

  const moment = (weigh) =>
    psi.reduce((sum, part, at) => sum + part ** 2 * weigh((at >> 1) % WIDTH), 0);
  const travelled = moment((x) => x) / moment(() => 1) - 75;
  assert.ok(
    Math.abs(travelled / (2.5 * frames) - Math.sin(k)) < 0.02,
    `it went ${travelled} cells`,
  );

  const colorAt = (column, row) => {
    const place = [(column - 0.5) / 2, (511 - row - 0.5) / 2];
    const [real, imaginary] = sample(psi, WIDTH, 2, ...place);
    const [[trail], [wall]] = [glow, obstacle].map((field) => sample(field, WIDTH, 1, ...place));
    const size = Math.hypot(real, imaginary) + 1e-6;
    return [
      [0.55, 0.45, 0.1, 0.05, 0.02, 0.8],
      [0.5, -0.1, -0.4, 0.13, 0.02, 0.84],
      [0.7, -0.3, 0.1, 0.3, 0.05, 0.9],
    ].map(([base, byReal, byImaginary, afterglow, dark, solid]) => {
      const hue = base + (real * byReal + imaginary * byImaginary) / size;
      const light = 6 * size * hue ** 2 + afterglow * Math.min(Math.sqrt(trail), 1.2);
      return 255 * Math.min(mix(dark + 1 - Math.exp(-light), solid, wall), 1);
    });
  };
  assert.ok(compare(picture, colorAt, 2) > 1000);
});
