import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { folderWith, run } from "./support.mjs";

const printed = (stdout) => ({ status: 0, stdout, stderr: "" });

// Runs the first of the files.
const runFiles = (files) => run([Object.keys(files)[0]], { cwd: folderWith(files) });

function assertFails(files, message) {
  const { status, stdout, stderr } = runFiles(files);
  assert.deepEqual([status, stdout], [1, ""], stderr);
  assert.match(stderr, message);
}

test("an import starts at the importing file, and a module runs once however it is spelt", () => {
  const result = runFiles({
    "app/main.mjs": `import { count, add } from "../lib/a.js"; import "./../lib/deep/b.mjs";
      add(); console.log(count, (await import(new URL("../lib/a.js", import.meta.url))).count);`,
    "lib/a.js": "console.log('a'); export let count = 0; export const add = () => count++;",
    "lib/deep/b.mjs": "import { add } from '../a.js'; add();",
  });
  assert.deepEqual(result, printed("a\n2 2\n"));
});

test("a cycle may pass through the main module", () => {
  const result = runFiles({
    "main.mjs": `import { odd } from "./odd.mjs";
      export function even(n) { return n === 0 || odd(n - 1); } console.log(even(10), even(7));`,
    "odd.mjs": "import { even } from './main.mjs'; export const odd = (n) => n > 0 && even(n - 1);",
  });
  assert.deepEqual(result, printed("true false\n"));
});

test("import() works from a script, a timer, eval and another module's function", () => {
  const result = runFiles({
    "app/main.js": `setTimeout(async () => {
      const lib = await import("./lib/a.mjs");
      console.log((await lib.load()).default, lib === (await eval("import('./lib/a.mjs')")));
    });`,
    "app/lib/a.mjs": "export const load = () => import('./b.mjs');",
    "app/lib/b.mjs": "export default 'b';",
  });
  assert.deepEqual(result, printed("b true\n"));
});

test("a failed import() can be caught, and fails alike a second time", () => {
  const result = runFiles({
    "main.mjs": `for (const name of ["./missing.mjs", "lodash", "./syntax.mjs", "./throws.mjs", "./link.mjs"]) {
      const attempt = () => import(name).catch((error) => error.code ?? error.name);
      console.log(await attempt(), await attempt());
    }`,
    "syntax.mjs": "let = = 1",
    "throws.mjs": "await 0; throw new RangeError()",
    "link.mjs": "import { nothing } from 'webcl';",
  });
  const names = ["ENOENT", "TypeError", "SyntaxError", "RangeError", "SyntaxError"];
  assert.deepEqual(result, printed(names.map((name) => `${name} ${name}\n`).join("")));
});

test("importers wait for a top-level await, and its siblings do not", () => {
  const result = runFiles({
    "main.mjs": "import value from './slow.mjs'; import './quick.mjs'; console.log(value);",
    "slow.mjs": "export default await new Promise((resolve) => setTimeout(resolve, 5, 42));",
    "quick.mjs": "console.log('quick');",
  });
  assert.deepEqual(result, printed("quick\n42\n"));
});

test("a top-level await that rejects is reported once, at its place", () => {
  assertFails(
    {
      "main.mjs": "import './a.mjs'; console.log('ran');",
      "a.mjs": "await new Promise((resolve) => setTimeout(resolve));\nthrow new Error('late');",
    },
    /^\S*a\.mjs:2:\d+\nthrow new Error\('late'\);\n *\^\nError: late\n +at \S*a\.mjs:2:7\n$/,
  );
});

test("a top-level await that nothing can settle is a failure", () => {
  for (const code of ["await new Promise(() => {});", "await import('./main.mjs');"]) {
    assertFails({ "main.mjs": code }, /main\.mjs waits at a top-level await/);
  }
});

test("import.meta, and imports, in a folder with an awkward name", () => {
  const folder = "a b#c?d%20é";
  const cwd = folderWith({
    [`${folder}/main.mjs`]: "import './x%23 y.mjs';",
    [`${folder}/x# y.mjs`]: "console.log(JSON.stringify(import.meta));",
  });
  const { url, ...paths } = JSON.parse(run([`${folder}/main.mjs`], { cwd }).stdout);
  const filename = join(cwd, folder, "x# y.mjs");
  assert.deepEqual(paths, { filename, dirname: join(cwd, folder) });
  assert.equal(fileURLToPath(url), filename);
  assert.equal(run(["-e", "import './main.mjs'"], { cwd: join(cwd, folder) }).status, 0);
});

test("a module that is run through a link finds the files beside it", () => {
  const real = folderWith({ "main.mjs": "import './a.mjs';", "a.mjs": "console.log('a');" });
  const cwd = folderWith();
  symlinkSync(join(real, "main.mjs"), join(cwd, "tool.mjs"));
  assert.deepEqual(run(["tool.mjs"], { cwd }), printed("a\n"));
});

test("a wrong import names the cause and the importer, and nothing runs", () => {
  for (const [code, message] of [
    ["import './missing.js'", /missing\.js: No such file.*main\.mjs/],
    ["import './a'", /\/a: No such file.*main\.mjs/],
    ["import './'", /Is a directory.*main\.mjs/],
    ["import 'a.js'", /TypeError: cannot import "a\.js".*main\.mjs.*starts with \.\//],
    ["import 'node:fs'", /TypeError: cannot import "node:fs".*webcl\/system/],
    ["import 'webcl/nothing'", /TypeError: cannot import "webcl\/nothing".*webcl\/system/],
    ["import { b } from './a.js'", /main\.mjs:2:10\n[^]*export named 'b'/],
    ["import './syntax.js'", /syntax\.js:2:9\nlet x = = 1\n/],
  ]) {
    const others = { "a.js": "console.log('ran');", "syntax.js": "\nlet x = = 1" };
    assertFails({ "main.mjs": `import './a.js';\n${code}`, ...others }, message);
  }
});

test("a script that uses import is told how to become a module", () => {
  assertFails({ "main.js": "import 'webcl';" }, /name the file \.mjs/);
});

test("the built-in modules export what is documented", () => {
  const result = runFiles({
    "main.mjs": `import main, * as all from "webcl";
      import * as system from "webcl/system"; import * as testing from "webcl/test";
      console.log(main === webcl, all.webcl === webcl, all === (await import("webcl")));
      const globals = Object.getOwnPropertyNames(globalThis).filter((name) => /^WebCL(?!KernelArgumentTypes|ComputeContext)/.test(name));
      console.log(globals.includes("WebCLException"), globals.filter((name) => all[name] !== globalThis[name]));
      console.log(...Object.keys(system), ...Object.keys(testing));`,
  });
  const exports = "args exit readFile writeFile assert test";
  assert.deepEqual(result, printed(`true true true\ntrue []\n${exports}\n`));
});

const source = "#!/usr/bin/env webcl-host\r\nconsole.log('é😀');\r\nnull.x;\r\n";
const utf16 = () => Buffer.from("\uFEFF" + source, "utf16le");
for (const [encoding, contents] of Object.entries({
  "UTF-8": source,
  "UTF-8 with a mark": "\uFEFF" + source,
  "UTF-16LE": utf16(),
  "UTF-16BE": utf16().swap16(),
})) {
  test(`a file in ${encoding}, with CRLF, runs and has the right lines`, () => {
    const cwd = folderWith({ "a.js": contents, "a.mjs": contents });
    for (const args of [["a.js"], ["a.mjs"], ["-e", "import './a.js'"]]) {
      const { status, stdout, stderr } = run(args, { cwd });
      assert.deepEqual([status, stdout], [1, "é😀\n"], stderr);
      assert.match(stderr, /a\.m?js:3:6\nnull\.x;\n {5}\^\nTypeError/);
    }
  });
}
