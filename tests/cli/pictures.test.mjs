// Picture files in <img>, and what graphics costs a script that uses none.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runPage } from "./page-support.mjs";
import { gif, png, withJpegSize, withOrientation } from "./picture-formats.mjs";
import { run } from "./support.mjs";

const [WIDTH, HEIGHT] = [9, 6];
const size = { width: WIDTH, height: HEIGHT };
const colorAt = (x, y) => [25 * x, 40 * y, 200 - 10 * x];
const indexAt = (x, y) => y * WIDTH + x;
const palette = Array.from({ length: 128 }, (_, at) =>
  at < WIDTH * HEIGHT ? colorAt(at % WIDTH, Math.floor(at / WIDTH)) : [0, 0, 0],
).flat();
const opaque = (x, y) => [...colorAt(x, y), 255];
const withHole = (x, y) => (x + y === 0 ? [0, 0, 0, 0] : opaque(x, y));

/** Gives, for each file, "error" or the size and pixels that the image shows. */
function load(files) {
  const tags = Object.keys(files).map(
    (name) => `<IMG SRC="${name}" onload=see(this) onerror=fail(this)>`,
  );
  const { status, stdout, stderr } = runPage(
    `<script>
      var seen = {};
      function fail(image) { seen[image.getAttribute("src")] = "error"; }
      function see(image) {
        var width = image.naturalWidth, height = image.naturalHeight;
        var pen = document.createElement("canvas").getContext("2d");
        pen.drawImage(image, 0, 0);
        var data = Array.from(pen.getImageData(0, 0, Math.min(width, 9), Math.min(height, 9)).data);
        seen[image.getAttribute("src")] = { width, height, data };
      }
      onload = function () { console.log(JSON.stringify(seen)); };
    </script>${tags.join("")}`,
    { files: Object.fromEntries(Object.entries(files).filter(([, contents]) => contents)) },
  );
  assert.equal(status, 0, stderr);
  return { seen: JSON.parse(stdout), stderr };
}

function assertShows({ width, height, data }, expectedAt, tolerance, name) {
  assert.equal(width * height, WIDTH * HEIGHT, name);
  data.forEach((value, at) => {
    const expected = expectedAt((at >> 2) % width, Math.floor((at >> 2) / width))[at % 4];
    assert.ok(
      Math.abs(value - expected) <= tolerance,
      `${name}: byte ${at} is ${value}, not ${expected}`,
    );
  });
}

const plain = png({ ...size, type: 2, bytesAt: colorAt });
const paletted = gif({ ...size, palette, transparent: 0, indexAt });
const jpeg = Buffer.from(
  runPage(
    `<canvas id=c width=${WIDTH} height=${HEIGHT}></canvas><img id=i src=a.png><script>onload = () => {
      c.getContext("2d").drawImage(i, 0, 0);
      console.log(c.toDataURL("image/jpeg", 1).split(",")[1]);
    }</script>`,
    { files: { "a.png": plain } },
  ).stdout,
  "base64",
);

test("each kind of PNG and a GIF show their pixels before the page's load event", () => {
  const twice = (x, y) => opaque(x, y).flatMap((byte) => [byte, byte]);
  const grey = (x) => [25 * x, 25 * x, 25 * x, 255];
  const cases = {
    "my café/A PICTURE.PNG": [plain, opaque],
    "really-a-png.jpg": [plain, opaque],
    "interlaced.png": [png({ ...size, type: 6, interlaced: 1, bytesAt: withHole }), withHole],
    "deep.png": [png({ ...size, type: 6, depth: 16, bytesAt: twice }), opaque],
    "grey.png": [png({ ...size, type: 0, bytesAt: (x) => [25 * x] }), grey],
    "palette.png": [
      png({
        ...size,
        type: 3,
        chunks: { PLTE: palette, tRNS: [0] },
        bytesAt: (x, y) => [indexAt(x, y)],
      }),
      withHole,
    ],
    "palette.gif": [paletted, withHole],
  };
  const { seen } = load(
    Object.fromEntries(Object.entries(cases).map(([name, [file]]) => [name, file])),
  );
  for (const [name, [, expectedAt]] of Object.entries(cases))
    assertShows(seen[name], expectedAt, 0, name);
});

test("a JPEG is turned upright by each Exif orientation", () => {
  const [right, bottom] = [WIDTH - 1, HEIGHT - 1];
  const storedAt = [
    (x, y) => [x, y],
    (x, y) => [right - x, y],
    (x, y) => [right - x, bottom - y],
    (x, y) => [x, bottom - y],
    (x, y) => [y, x],
    (x, y) => [y, bottom - x],
    (x, y) => [right - y, bottom - x],
    (x, y) => [right - y, x],
  ];
  const files = storedAt.map((_, at) => [`${at + 1}.jpg`, withOrientation(jpeg, at + 1)]);
  const { seen } = load(Object.fromEntries(files));
  files.forEach(([name], at) =>
    assertShows(seen[name], (x, y) => opaque(...storedAt[at](x, y)), 3, name),
  );
});

test("a broken or oversized picture gets an error event, and stderr names the cause", () => {
  const cases = {
    "missing.png": [undefined, /missing\.png/],
    "text.png": ["<html>", /text\.png.*not a PNG, a JPEG or a GIF/],
    "cut.png": [plain.subarray(0, 60), /cut\.png.*ends too soon/],
    "cut.jpg": [jpeg.subarray(0, 200), /cut\.jpg.*a broken JPEG/],
    "cut.gif": [paletted.subarray(0, 430), /cut\.gif.*a broken GIF/],
    "wide.png": [png({ width: 2e9, height: 1, type: 6 }), /wide\.png.*2000000000 x 1; the limits/],
    "vast.png": [png({ width: 3e4, height: 3e4, type: 6 }), /vast\.png.*268435456 pixels/],
    "vast.jpg": [withJpegSize(jpeg, 65_000), /vast\.jpg.*65000 x 65000; the limits/],
    "vast.gif": [gif({ width: 65_535, height: 65_535, palette }), /vast\.gif.*the limits/],
  };
  const { seen, stderr } = load(
    Object.fromEntries(Object.entries(cases).map(([name, [file]]) => [name, file])),
  );
  for (const [name, [, cause]] of Object.entries(cases)) {
    assert.equal(seen[name], "error", name);
    assert.match(stderr, cause);
  }
});

test("a file with any one byte changed gets one of the two events", () => {
  const files = [plain, paletted, withOrientation(jpeg, 6)].flatMap((file) =>
    [...file.keys()].map((at) =>
      file.map((byte, place) => (place === at ? byte ^ (1 + ((at * 37) % 255)) : byte)),
    ),
  );
  const outcomes = Object.values(load({ ...files }).seen);
  assert.equal(outcomes.length, files.length);
  assert.ok(outcomes.includes("error") && outcomes.some((outcome) => outcome !== "error"));
});

test("each graphics library is loaded only by the first script that needs it", () => {
  const librariesOf = (code) => {
    const { status, stderr } = run(["-e", code], { env: { LD_DEBUG: "files" } });
    assert.equal(status, 0);
    return ["cairo", "pango", "png", "jpeg", "gif", "EGL", "GLES", "SDL"].filter((name) =>
      stderr.includes(`file=lib${name}`),
    );
  };
  const open = (kind) => `document.createElement("canvas").getContext("${kind}")`;
  const compute = `webcl.enableExtension("KHR_gl_sharing"); webcl.createContext().createBuffer(1, 4);
    document.body.innerHTML = "<p>" + typeof WebGLRenderingContext + typeof ImageData`;
  assert.deepEqual(librariesOf(compute), []);
  assert.deepEqual(librariesOf(`${open("2d")}.fillRect(0, 0, 1, 1)`), [
    "cairo",
    "pango",
    "png",
    "jpeg",
    "gif",
  ]);
  assert.deepEqual(librariesOf(open("webgl")), ["EGL", "GLES"]);
});

test("with no EGL driver, getContext gives null and stderr says what to install", () => {
  const code = `console.log(document.createElement("canvas").getContext("webgl"))`;
  const { stdout, stderr } = run(["-e", code], { env: { __EGL_VENDOR_LIBRARY_FILENAMES: "none" } });
  assert.equal(stdout, "null\n");
  assert.match(stderr, /there is no WebGL.*libegl-mesa0/);
});
