// Frames, and the page's clocks.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { PAINTER } from "./animation-support.mjs";
import { linesOf, runPage } from "./page-support.mjs";
import { folderWith, program, run } from "./support.mjs";

const QUEUE = "var queue = webcl.createContext().createCommandQueue();";
const page = (code) =>
  `${PAINTER}<script>${code}; onunload = () => console.log("painted", painted)</script>`;

test("callbacks of a frame run in order, with one time, and microtasks between them", () => {
  const code = `
    const times = [];
    const log = (name) => (time) => { times.push(time); console.log(name); };
    requestAnimationFrame((time) => {
      log("a")(time);
      Promise.resolve().then(() => console.log("microtask"));
      webkitCancelRequestAnimationFrame(late);
      mozRequestAnimationFrame((next) => console.log("next", next >= time, new Set(times).size));
    });
    cancelAnimationFrame(requestAnimationFrame(log("cancelled")));
    webkitRequestAnimationFrame(log("b"));
    const late = msRequestAnimationFrame(log("cancelled late"));
    try { requestAnimationFrame("text"); } catch (error) { console.log(error.name); }`;
  assert.deepEqual(run(["-e", code]), {
    status: 0,
    stdout: "TypeError\na\nmicrotask\nb\nnext true 1\n",
    stderr: "",
  });
});

test("an error in a frame stops a script, and not a page", () => {
  const code = `requestAnimationFrame(() => { throw Error("bad frame"); });
    requestAnimationFrame(() => console.log("second"));`;
  const [script, whole] = [
    run(["-e", code]),
    runPage(`<script>${code}</script>`, { args: ["--frames", "1"] }),
  ];
  assert.deepEqual([script.status, script.stdout], [1, ""]);
  assert.deepEqual([whole.status, whole.stdout], [1, "second\n"]);
  assert.match(whole.stderr, /bad frame/);
});

const ANIMATIONS = {
  "animation frames": "(function next() { requestAnimationFrame(() => { paint(1); next(); }); })()",
  "frames requested by timers": `function draw() { paint(1); setTimeout("requestAnimationFrame(draw)", 40); }
    requestAnimationFrame(draw)`,
  "a slow interval": "setInterval(paint, 3000, 1)",
  "zero timers": "(function next() { setTimeout(() => { paint(1); next(); }); })()",
  "finish callbacks": `${QUEUE} (function next() { queue.finish(() => { paint(1); next(); }); })()`,
  "frames that draw in a callback": `${QUEUE}
    (function next() { requestAnimationFrame(() => queue.finish(() => { paint(1); next(); })); })()`,
};
for (const [name, code] of Object.entries(ANIMATIONS)) {
  test(`--frames counts ${name}, and not the timer beside them`, () => {
    const markup = `${page(`setInterval(() => {}, 500); ${code}`)}<p>the text`;
    assert.deepEqual(linesOf(markup, { args: ["--frames", "40"] }), ["painted 40", "the text"]);
  });
}

test("--frames ends pages and scripts that never draw, or that stop drawing", () => {
  const counting = "let count = 0; setInterval(() => console.log(++count), 60000)";
  assert.equal(run(["--frames", "3", "-e", counting]).stdout, "1\n2\n3\n");
  const stopping = page("requestAnimationFrame(() => paint(1)); setInterval(() => {}, 500)");
  assert.deepEqual(linesOf(stopping, { args: ["--frames", "1000"] }), ["painted 1"]);
});

test("steps are all taken, and use no frames but for --wait", () => {
  const markup = `${page(ANIMATIONS["animation frames"])}<button onclick="console.log('at', painted)">`;
  const steps = ["--click", "button", "--wait", "100000", "--click", "button"];
  assert.deepEqual(linesOf(markup, { args: ["--frames", "3", ...steps] }), [
    "at 0",
    "at 3",
    "painted 3",
  ]);
});

test("--fps moves every clock by one frame's time", () => {
  const code = `
    const start = Date.now();
    const log = (name) => console.log(name, performance.now(), Date.now() - start, new Date() - start);
    setInterval(log, 150, "timer");
    requestAnimationFrame(function frame(time) { log("frame " + time); requestAnimationFrame(frame); });
    console.log(new Date(0).getTime(), new Date() instanceof Date, typeof Date(), new Date().constructor === Date);`;
  assert.deepEqual(run(["--fps", "10", "--frames", "3", "-e", code]).stdout.split("\n"), [
    "0 true string true",
    "frame 100 100 100 100",
    "timer 150 150 150",
    "frame 200 200 200 200",
    "timer 300 300 300",
    "frame 300 300 300 300",
    "",
  ]);
});

test("under --fps, zero timers, callbacks and loops that watch the clock all let it move", () => {
  const args = ["--fps", "25", "--frames", "10"];
  // Five at once, and then one in 4 ms.
  assert.deepEqual(linesOf(page(ANIMATIONS["zero timers"]), { args }), ["painted 105"]);
  for (const name of ["finish callbacks", "frames that draw in a callback"]) {
    assert.deepEqual(linesOf(page(ANIMATIONS[name]), { args }), ["painted 10"], name);
  }
  const busy = `${QUEUE} (function next() { queue.finish(next); })(); ${ANIMATIONS["animation frames"]}`;
  assert.deepEqual(linesOf(page(busy), { args }), ["painted 10"]);
  const waiting = `requestAnimationFrame(function frame() {
    for (const start = Date.now(); Date.now() - start < 5; );
    paint(1); requestAnimationFrame(frame); })`;
  assert.deepEqual(linesOf(page(waiting), { args }), ["painted 10"]);
});

test("in real time a frame waits for the callback that it asked for, but not for older work", () => {
  const code = `${QUEUE}
    const context = queue.getInfo(WebCL.QUEUE_CONTEXT), large = context.createBuffer(WebCL.MEM_READ_WRITE, 1 << 22);
    let [ticks, answers, early] = [0, 0, 0];
    requestAnimationFrame(function frame() {
      if (answers < ticks) early++;
      if (++ticks > 10) return spin();
      queue.enqueueCopyBuffer(large, large, 0, 1 << 21, 1 << 21);
      queue.finish(() => answers++);
      requestAnimationFrame(frame);
    });
    function spin() {
      let isDone = false;
      (function next() { isDone ? console.log(early) : queue.finish(next); })();
      requestAnimationFrame(() => requestAnimationFrame(() => (isDone = true)));
    }`;
  assert.equal(run(["-e", code]).stdout, "0\n");
});

test("an endless run says once how to end it", async () => {
  const cwd = folderWith({ "index.html": "<script>setInterval(() => {}, 10)</script>text" });
  const child = spawn(program, ["index.html", "--timeout", "100"], { cwd });
  let stderr = "";
  child.stderr.on("data", (data) => (stderr += data));
  await once(child.stderr, "data");
  setTimeout(() => child.kill("SIGINT"), 200);
  assert.deepEqual(await once(child, "close"), [130, null]);
  assert.match(stderr, /^webcl-host: [^\n]*Ctrl-C[^\n]*--frames N[^\n]*\n$/);
});

test("a page's caught WebCL errors and missed files are named, once", () => {
  const failing = `var context = webcl.createContext();
    for (let count = 0; count < 3; count++) try { context.createBuffer(WebCL.MEM_READ_WRITE, 0); } catch {}
    var request = new XMLHttpRequest(); request.open("GET", "lost.cl", false); request.send();`;
  const { status, stderr, cwd } = runPage(
    `<link rel=stylesheet href=looks.css><script>${failing}</script>`,
  );
  assert.equal(status, 0);
  assert.match(
    stderr,
    /caught a WebCL error: INVALID_BUFFER_SIZE in createBuffer: .*\(3 times\)\n/,
  );
  assert.equal(stderr.match(/lost\.cl/g).length, 1);
  assert.doesNotMatch(stderr, /looks\.css/);
  assert.doesNotMatch(run(["-e", failing]).stderr, /caught/);
  const harnessed = run([
    "-e",
    `import { assert, test } from "webcl/test";
     test("t", () => { ${failing} assert.equal(request.status, 404); });`,
  ]);
  assert.match(harnessed.stdout, /PASS t/);
  assert.doesNotMatch(harnessed.stderr, /caught/);
  const tested = run(["test", "index.html"], { cwd });
  assert.doesNotMatch(tested.stdout + tested.stderr, /caught a WebCL/);

  const uncaught = runPage("<script>webcl.createContext().createBuffer(1, 0)</script>");
  assert.match(uncaught.stderr, /INVALID_BUFFER_SIZE/);
  assert.doesNotMatch(uncaught.stderr, /caught a WebCL/);
});
