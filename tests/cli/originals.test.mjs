import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { repository, run } from "./support.mjs";

const originals = process.env.WEBCL_ORIGINALS;
const needsOriginals = { skip: !originals && "WEBCL_ORIGINALS does not name their folder" };

function outputOf(args) {
  const { status, stdout, stderr } = run(args);
  assert.equal(status, 0, stderr);
  return stdout;
}

for (const name of ["rand.js", "relaxation.js", "square.js"]) {
  test(`demos/${name} matches JavaScript`, () => {
    assert.match(outputOf([join(repository, "demos", name)]), /matches JavaScript/);
  });
}

test("rand.html steps eight random numbers", needsOriginals, () => {
  const code = "console.log(JSON.stringify(Array.from({ length: 8 }, Math.random)))";
  const numbers = JSON.parse(outputOf(["--seed", "7", "-e", code]))
    .map((random) => Math.floor(random * 4294967295))
    .map((start) => (Math.imul(1664525, start) + 1013904223) >>> 0);
  const output = outputOf(["--seed", "7", "--click", "button", resolve(originals, "rand.html")]);
  assert.equal(output.trimEnd().split("\n").at(-1), `Result = ${numbers.join(", ")},`);
});

test("rand.html without a click says which to try", needsOriginals, () => {
  const { status, stdout, stderr } = run([resolve(originals, "rand.html")]);
  assert.deepEqual([status, stdout], [0, "Run\n"]);
  assert.match(stderr, /try --click 'button'/);
});

for (const name of ["relax-buffers.html", "relax-images.html"]) {
  test(`${name} matches the reference`, needsOriginals, () => {
    assert.match(outputOf([resolve(originals, name)]), /matches the reference/);
  });
}
