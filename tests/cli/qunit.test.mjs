import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import { folderWith, run } from "./support.mjs";

function runTests(name, text) {
  const { status, stdout, stderr } = run(["test", name], { cwd: folderWith({ [name]: text }) });
  return { status, output: stdout + stderr };
}

test("each test of QUnit is a check, and a failure says where and why", () => {
  const { status, output } = runTests(
    "a.js",
    `QUnit.module("sums");
    QUnit.test("near", () => QUnit.assert.close(1, 1.05, 0.1));
    QUnit.test("later", (assert) => { const done = assert.async(); setTimeout(() => { assert.ok(true); done(); }); });
    QUnit.skip("never", () => {});
    QUnit.test("far", (assert) => assert.close(1, 2, 0.5));
    QUnit.test("NaN", (assert) => assert.close(NaN, 2, 0.5));`,
  );
  assert.equal(status, 1);
  assert.match(output, /FAIL a\.js \(2\/4\) # sums > far: 1 should be within 0\.5 of 2/);
  assert.match(output, /a\.js:5:/);
});

test("a page's tests start when it has loaded, and it has the global GPU", () => {
  const { status, output } = runTests(
    "a.html",
    `<script>QUnit.test("a", (assert) => assert.ok(document.getElementById("late")));</script>
    <script>QUnit.test("b", (assert) => assert.equal(new GPU.GPU().Kernel, GPU.OpenCLKernel));</script>
    <p id="late">`,
  );
  assert.equal(status, 0, output);
  assert.match(output, /PASS a\.html \(2\/2\)/);
});

test("tests that are never started do not pass", () => {
  const text = `QUnit.config.autostart = false; QUnit.test("a", (assert) => assert.ok(true));`;
  assert.equal(runTests("a.js", text).status, 1);
  assert.equal(runTests("a.js", `${text} setTimeout(QUnit.start, 20);`).status, 0);
});

const originals = process.env.WEBCL_ORIGINALS;
const needsOriginals = { skip: !originals && "WEBCL_ORIGINALS does not name their folder" };

test("gpu.js's test of custom functions passes", needsOriginals, () => {
  const { status, stdout } = run(["test", resolve(originals, "add-custom-function.js")]);
  assert.deepEqual([status, /\(15\/15\)/.test(stdout)], [0, true], stdout);
});
