import assert from "node:assert/strict";
import { folderWith, run } from "./support.mjs";

// Runs markup as index.html, beside `files`. The result has the folder as `cwd`.
export function runPage(markup, { files = {}, args = [] } = {}) {
  const cwd = folderWith({ "index.html": markup, ...files });
  return { ...run(["index.html", ...args], { cwd }), cwd };
}

// The lines on standard output of a page that is to end well.
export function linesOf(markup, options) {
  const { status, stdout, stderr } = runPage(markup, options);
  assert.equal(status, 0, stderr);
  return stdout.split("\n").slice(0, -1);
}

// Checks expressions in turn, given as [code, value] pairs, once the markup has loaded.
export function assertValues(markup, cases, options = {}) {
  const code = `for (const text of ${JSON.stringify(cases.map(([text]) => text))}) {
    let value;
    try { value = (0, eval)(text); } catch (error) { value = "throws " + error.name; }
    console.log(JSON.stringify([text, value]));
  }`;
  const lines = linesOf(markup, { ...options, args: [...(options.args ?? []), "--do", code] });
  assert.deepEqual(
    lines.slice(0, cases.length).map((line) => JSON.parse(line)),
    cases,
  );
}
