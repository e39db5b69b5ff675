// Work that grew faster than its input would run into these pages' time limit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { linesOf, runPage } from "./page-support.mjs";

const args = ["--timeout", "60"];

function assertRefused(page, message, files) {
  const { status, stderr } = runPage(page, { args, files });
  assert.equal(status, 1, stderr);
  assert.match(stderr, message);
}

test("deep nesting works up to a limit", () => {
  assert.deepEqual(linesOf(`${"<div>".repeat(9000)}deep`, { args }), ["deep"]);
  assertRefused("<div>".repeat(100_000), /tags nest over the limit of 10000/);
  assertRefused(
    "<body><script>for (var at = document.body; ; ) at = at.appendChild(document.createElement('i'))</script>",
    /elements nest over the limit of 2000/,
  );
});

test("a large page is printed whole", () => {
  const rows = Array.from({ length: 30_000 }, (_, row) => `<tr id=r${row}><td>${row}<td>x`);
  const lines = linesOf(`<table>${rows.join("")}</table>`, { args });
  assert.deepEqual([lines.length, lines.at(-1)], [30_000, "29999\tx"]);
});

test("a select takes many options", () => {
  const page = `<select id=s></select><script>
    while (s.length < 20000) s.options[s.options.length] = new Option(s.length);
    s.selectedIndex = 19999; console.log(s, s.firstChild.firstChild)</script>`;
  assert.deepEqual(linesOf(page, { args }), ['<select id="s"> #text "0"', "19999"]);
});

test("innerHTML += and document.write in a loop keep every line", () => {
  const expected = Array.from({ length: 5000 }, (_, line) => `${line} < n`);
  for (const print of [
    "out.innerHTML += i + ' < <b>n</b><BR>'",
    "document.write(i + ' &lt; n<br>')",
  ]) {
    const page = `<p id=out></p><script>for (var i = 0; i < 5000; i++) ${print}</script>`;
    assert.deepEqual(linesOf(page, { args }), expected);
  }
});

test("innerHTML += still resets what a script has changed in long markup", () => {
  const page = `<p id=out></p><script>out.innerHTML = "<input id=field value=a>" + " ".repeat(5000);
    out.innerHTML += "x"; field.value = "b"; out.innerHTML += "y"; console.log(field.value);
    out.lastChild.data = "z"; console.log(out.innerHTML)</script>`;
  assert.deepEqual(linesOf(page), ["a", '<input id="field" value="a">z', "z"]);
});

test("scripts that multiply themselves are stopped", () => {
  const twice = "var copy = document.currentScript.outerHTML; document.write(copy, copy)";
  assertRefused(`<script>${twice}</script>`, /scripts write scripts over the limit of 64/);
  assertRefused("<script src=a.js></script>", /over the limit of 64/, { "a.js": twice });
  assertRefused(
    `<script>for (var text of Array(2).fill(document.currentScript.text))
      document.head.appendChild(document.createElement("script")).text = text</script>`,
    /scripts insert scripts over the limit of 64/,
  );
});
