// What the window offers besides the document.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertValues, linesOf, runPage } from "./page-support.mjs";
import { folderWith, run } from "./support.mjs";

test("a storage holds text, by method or by property, up to its limit", () => {
  assertValues("", [
    [
      "localStorage.setItem('a', 1), localStorage.b = [2], [localStorage.a, localStorage.getItem('b')]",
      ["1", "2"],
    ],
    [
      "[localStorage.length, localStorage.key(1), localStorage.key(2), sessionStorage.length]",
      [2, "b", null, 0],
    ],
    [
      "localStorage.setItem('key', 3), [localStorage.key(2), localStorage.getItem('key')]",
      ["key", "3"],
    ],
    [
      "delete localStorage.a, [localStorage.key(0), 'a' in localStorage, Object.keys(localStorage)]",
      ["b", false, ["b"]],
    ],
    ["localStorage.b = 'x'.repeat(5 << 20)", "throws QuotaExceededError"],
    ["localStorage.b", "2"],
    ["localStorage.clear(), localStorage.b = 'x'.repeat((5 << 20) - 1), localStorage.length", 1],
    ["localStorage instanceof Storage", true],
  ]);
});

test("messages to the window come in order, and --frames ends a loop of them", () => {
  const page = `<script>onmessage = (e) => { console.log(e.data, e.source === window); postMessage(e.data + 1, "*") };
    postMessage(1, "*"); console.log("posted")</script>`;
  assert.deepEqual(linesOf(page, { args: ["--frames", "3"] }), [
    "posted",
    "1 true",
    "2 true",
    "3 true",
  ]);
});

test("a page's arguments are the query of its address", () => {
  const cwd = folderWith({
    "a.html": `<script src=b.js></script><script>location.hash = "x"; console.log(location.search + location.hash)</script>`,
    "b.js": "console.log('b')",
  });
  const printed = (...args) => run(args, { cwd }).stdout;
  assert.equal(printed("a.html"), "b\n#x\n");
  assert.equal(printed("a.html?n=5&m=1"), "b\n?n=5&m=1#x\n");
  assert.equal(printed("a.html?n=5", "--", "t=a b#c"), "b\n?n=5&t=a%20b%23c#x\n");
  assert.match(run(["lost.html?n=5"], { cwd }).stderr, /cannot read lost\.html: /);
});

test("the extras of Firefox and WebKit are there, except under --strict", () => {
  const page = `<script>console.log(typeof dump, typeof Array.map, typeof performance.webkitNow);
    if (window.dump) dump(Array.map("ab", (letter) => letter + 1) + "\\n")</script>`;
  assert.deepEqual(linesOf(page), ["function function function", "a1,b1"]);
  assert.equal(runPage(page, { args: ["--strict"] }).stdout, "undefined undefined undefined\n");
});
