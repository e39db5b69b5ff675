// --drag, the members of mouse events, and the geometry that agrees with them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertValues, linesOf, runPage } from "./page-support.mjs";

const CANVAS = "<div id=box><canvas id=c width=200 height=100></canvas></div>";
const logging = (types, values) => `<script>for (const type of "${types}".split(" "))
  box.addEventListener(type, (e) => console.log(type, ${values}))</script>`;

test("a drag presses, moves once a frame, and lets go", () => {
  const markup = `${CANVAS}<script>var frame = 0;
    (function next() { requestAnimationFrame(() => { frame++; next(); }); })()</script>
    ${logging("mouseover mousedown mousemove mouseup click", "frame, e.clientX, e.clientY, e.which, e.buttons")}`;
  assert.deepEqual(linesOf(markup, { args: ["--drag", "10,20,26,12", "--frames", "50"] }), [
    "mouseover 0 10 20 1 0",
    "mousemove 0 10 20 0 0",
    "mousedown 0 10 20 1 1",
    "mousemove 1 14 18 1 1",
    "mousemove 2 18 16 1 1",
    "mousemove 3 22 14 1 1",
    "mousemove 4 26 12 1 1",
    "mouseup 5 26 12 1 0",
    "click 5 26 12 1 0",
  ]);
  const short = linesOf(markup, { args: ["--drag", "0,0,500,0", "--frames", "4"] });
  assert.deepEqual(short.slice(3), [
    "mousemove 1 250 0 1 1",
    "mousemove 2 500 0 1 1",
    "mouseup 3 500 0 1 0",
  ]);
});

test("every way to find the position agrees, also on a stretched canvas that is not animated", () => {
  const ways = `e.offsetX, e.layerX, e.x, e.pageX - c.offsetLeft, window.event.clientX - c.getBoundingClientRect().left,
    e.offsetY * c.height / c.clientHeight, e.target === c`;
  const markup = `<style>canvas { width: 400px }</style>${CANVAS}${logging("mousedown mouseup", ways)}`;
  assert.deepEqual(linesOf(markup, { args: ["--drag", "30, 40,50,60"] }), [
    "mousedown 60 60 60 60 60 40 true",
    "mouseup 100 100 100 100 100 60 true",
  ]);
});

test("a drag needs a canvas", () => {
  const { status, stderr } = runPage("<p>", { args: ["--drag", "1,2,3,4"] });
  assert.equal(status, 2);
  assert.match(stderr, /--drag '1,2,3,4': there is no canvas/);
});

test("elements have the sizes that need no layout", () => {
  assertValues(
    `${CANVAS}<p id=p>a</p><p id=wide style="width:70px"><b id=inner></b></p><canvas id=off hidden></canvas>`,
    [
      ["[c.offsetWidth, c.clientHeight, c.getBoundingClientRect().right]", [200, 100, 200]],
      ["[box.clientWidth, p.offsetWidth, wide.offsetWidth, off.clientWidth]", [200, 1280, 70, 0]],
      ["[p.offsetHeight, inner.offsetWidth, inner.offsetHeight]", [18, 70, 0]],
      ["[c.offsetParent === document.body, document.body.offsetParent]", [true, null]],
      ["document.documentElement.clientWidth === innerWidth", true],
      ["c.width = 64, c.clientWidth", 64],
      ["new WheelEvent('wheel', { deltaY: 100 }).wheelDelta", -120],
    ],
  );
});
