// --screenshot, --record and --canvas.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PAINTER, readGif, readPng } from "./animation-support.mjs";
import { runPage } from "./page-support.mjs";
import { folderWith, interrupt, run } from "./support.mjs";

const COUNTING = `${PAINTER}<script>
  requestAnimationFrame(function frame() {
    paint((painted + 1) % 256);
    if (painted === 3) console.log("under way");
    requestAnimationFrame(frame);
  });
  onunload = () => paint(255);
</script>`;

// Returns a function that gives the path of a file that the run wrote.
function filesOf(markup, ...args) {
  const { status, stderr, cwd } = runPage(markup, { args });
  assert.equal(status, 0, stderr);
  return (name) => join(cwd, name);
}

test("a screenshot has the last frame, from before the page unloads", () => {
  const picture = readPng(filesOf(COUNTING, "--frames", "7", "--screenshot", "a b.PNG")("a b.PNG"));
  assert.deepEqual([picture.width, picture.height, picture.at(7, 3)], [8, 4, [7, 0, 9, 255]]);
});

test("a script's canvas need not be in the document", () => {
  const cwd = folderWith();
  const code = `for (const width of [5, 9, 2]) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height: 2 });
    canvas.getContext("2d").fillRect(0, 0, 1, 1);
  }`;
  assert.equal(run(["-e", code, "--screenshot", "a.png", "--record", "a.gif"], { cwd }).status, 0);
  const [picture, film] = [readPng(join(cwd, "a.png")), readGif(join(cwd, "a.gif"))];
  assert.deepEqual(
    [picture.width, picture.at(0, 0), picture.at(1, 0)],
    [9, [0, 0, 0, 255], [0, 0, 0, 0]],
  );
  assert.deepEqual(
    film.frames.map((frame) => [frame.at(0, 0), frame.at(1, 0)]),
    [
      [
        [0, 0, 0],
        [255, 255, 255],
      ],
    ],
  );
});

test("the largest canvas that is used and displayed is taken, unless --canvas names one", () => {
  const markup = `<canvas width=900></canvas><canvas id=hid width=800 hidden></canvas>
    <canvas id=small width=10></canvas><canvas id=large width=20></canvas>
    <script>for (const canvas of [large, hid, small]) canvas.getContext("2d")</script>`;
  const widthWith = (...args) =>
    readPng(filesOf(markup, "--screenshot", "a.png", ...args)("a.png")).width;
  assert.deepEqual(
    [widthWith(), widthWith("--canvas", "#small"), widthWith("--canvas", "[hidden]")],
    [20, 10, 800],
  );
  const { status, stderr } = runPage(markup, {
    args: ["--screenshot", "a.png", "--canvas", "#no["],
  });
  assert.equal(status, 2);
  assert.match(stderr, /--canvas '#no\[' matches no canvas; try .*--canvas '#small'/);
});

test("with no canvas the run fails, and an old file stays", () => {
  const files = { "a.png": "old", "a.gif": "old" };
  for (const args of [
    ["--screenshot", "a.png"],
    ["--record", "a.gif"],
  ]) {
    const { status, stdout, stderr, cwd } = runPage("<p>text", { files, args });
    assert.deepEqual(
      [status, stdout, readFileSync(join(cwd, args[1]), "utf8")],
      [1, "text\n", "old"],
    );
    assert.match(stderr, /there is no canvas/);
  }
});

test("wrong options are refused before anything runs", () => {
  const cwd = folderWith({ "folder.png/file": "" });
  for (const [args, message] of [
    [["--screenshot", "a.jpg"], /ends in \.png/],
    [["--screenshot", "none/a.png"], /there is no folder none/],
    [["--screenshot", "folder.png"], /not a regular file/],
    [["--record", "a.png"], /film\.gif or frame%04d\.png/],
    [["--record", "a%s%n.png"], /film\.gif/],
    [["--record", "none/%d.png"], /there is no folder none/],
    [["--frames", "0"], /a whole number from 1/],
    [["--fps", "1e9"], /from 0\.01 to 1000/],
    [["--drag", "1,2,3"], /X,Y,X,Y/],
    [["--drag", "1,2,3,nan"], /X,Y,X,Y/],
    [["--window", "--headless"], /excludes/],
    [["--window"], /needs a display/],
  ]) {
    const { status, stdout, stderr } = run(["-e", "console.log('ran')", ...args], { cwd });
    assert.deepEqual([status, stdout], [2, ""], args.join(" "));
    assert.match(stderr, message);
  }
});

test("a name with %d gives numbered PNGs, and is no printf format", () => {
  const path = filesOf(COUNTING, "--frames", "3", "--record", "%s%n-%03d.png");
  const names = readdirSync(path("."))
    .filter((name) => name.endsWith(".png"))
    .sort();
  assert.deepEqual(names, ["%s%n-001.png", "%s%n-002.png", "%s%n-003.png"]);
  assert.deepEqual(
    names.map((name) => readPng(path(name)).at(0, 0)[0]),
    [1, 2, 3],
  );
});

test("a GIF loops, keeps time, and has every frame", () => {
  const film = readGif(filesOf(COUNTING, "--frames", "6", "--record", "a.gif")("a.gif"));
  assert.deepEqual([film.width, film.height, film.loops], [8, 4, true]);
  assert.deepEqual(
    film.frames.map((frame) => frame.delay),
    [3, 4, 3, 3, 4, 3],
  );
  assert.deepEqual(
    film.frames.map((frame) => frame.at(7, 3)),
    [1, 2, 3, 4, 5, 6].map((red) => [red, 0, 9]),
  );
});

test("a recording follows the page's timers, and a canvas that changes its size", () => {
  const markup = `${PAINTER}<script>
    paint(10);
    setTimeout(() => { context.fillStyle = "lime"; context.fillRect(3, 1, 2, 2); }, 200);
    setTimeout(() => { c.width = 100; paint(30); }, 400);</script>`;
  const film = readGif(filesOf(markup, "--fps", "10", "--record", "a.gif")("a.gif"));
  const [old, lime, last] = [
    [10, 0, 9],
    [0, 255, 0],
    [30, 0, 9],
  ];
  assert.deepEqual(
    film.frames.map((frame) => [frame.at(2, 1), frame.at(4, 2)]),
    [
      [old, old],
      [old, lime],
      [old, lime],
      [last, last],
    ],
  );
});

test("a picture of many colours comes out close", () => {
  const colourAt = (x, y) => [2 * x, 2 * y, Math.round(128 + 100 * Math.sin((x + y) / 30))];
  const markup = `<canvas id=c width=128 height=128></canvas><script>
    const context = c.getContext("2d"), image = context.createImageData(128, 128);
    for (let at = 0; at < 128 * 128; at++) image.data.set([...(${colourAt})(at % 128, at >> 7), 255], 4 * at);
    context.putImageData(image, 0, 0);</script>`;
  const [frame] = readGif(filesOf(markup, "--record", "a.gif")("a.gif")).frames;
  let squares = 0;
  for (let at = 0; at < 128 * 128; at++) {
    const [x, y] = [at % 128, at >> 7];
    colourAt(x, y).forEach((value, channel) => (squares += (value - frame.at(x, y)[channel]) ** 2));
  }
  // A fixed palette of 6 x 6 x 6 gives 15.
  const error = Math.sqrt(squares / (3 * 128 * 128));
  assert.ok(error < 7, `the error is ${error}`);
});

test("a GIF is whole after Ctrl-C, even in a loop that never ends", async () => {
  const stuck = `${COUNTING}<script>setTimeout(() => { console.log("stuck"); for (;;); }, 90)</script>`;
  for (const markup of [COUNTING, stuck]) {
    const cwd = folderWith({ "index.html": markup });
    const args = ["index.html", "--record", "a.gif"];
    assert.equal((await interrupt(args, { cwd })).status, 130);
    const { frames } = readGif(join(cwd, "a.gif"));
    assert.ok(frames.length >= 2);
    assert.deepEqual(frames.at(-1).at(0, 0), [frames.length % 256, 0, 9]);
  }
});
