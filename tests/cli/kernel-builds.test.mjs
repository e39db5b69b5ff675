// The front end as a script meets it: places of errors, included files, its cache, and its flags.

import assert from "node:assert/strict";
import {
  chmodSync,
  cpSync,
  existsSync,
  readFileSync,
  readdirSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { folderWith, program, run } from "./support.mjs";

// Launches the kernel `k` of `source` on four ints that are 1 to 4, and prints them.
const LAUNCH = `var context = webcl.createContext(), queue = context.createCommandQueue();
  var built = context.createProgram(source);
  built.build(null, globalThis.options);
  var kernel = built.createKernel("k"), values = Int32Array.of(1, 2, 3, 4);
  var buffer = context.createBuffer(webcl.MEM_READ_WRITE, 16, values);
  kernel.setArg(0, buffer);
  for (var left = globalThis.launches || 1; left--; ) queue.enqueueNDRangeKernel(kernel, 1, null, [4], [4]);
  queue.enqueueReadBuffer(buffer, true, 0, 16, values);
  console.log(values.join());`;
const scriptFor = (source, more = "") => `var source = \`${source}\`;\n${more}\n${LAUNCH}`;
const setTo = (value) =>
  `kernel void k(global int* a) { int i = get_global_id(0); a[i] = ${value}; }`;

test("an error is placed in the page or file where the kernel stands", () => {
  const kernel = "kernel void k(global int* a) {\n  *a = missing;\n}";
  const cwd = folderWith({
    "a page.html": `<p>\r\n<SCRIPT id=k type=text/x-opencl>\r\n${kernel.replaceAll("\n", "\r\n")}</SCRIPT>
      <script>var source = document.getElementById("k").text; ${LAUNCH}</script>`,
    "inline.js": `\n${scriptFor("kernel void k() { missing; }")}`,
    "reads.mjs": `import { readFile } from "webcl/system"; var source = readFile("k.cl", "utf-8"); ${LAUNCH}`,
    "k.cl": kernel,
    "joins.js": `var source = ["kernel void k() {", " missing; }"].join("\\n"); ${LAUNCH}`,
  });
  for (const [file, place] of Object.entries({
    "a page.html": /a page\.html:4:8: error/,
    "inline.js": /inline\.js:2:33: error/,
    "reads.mjs": /k\.cl:2:8: error/,
    "joins.js": /<source>:2:2: error/,
  })) {
    assert.match(run([file], { cwd }).stderr, place);
  }
});

test("files are included from the folders that the script may read, as they now are", () => {
  const outside = folderWith({ "far.h": "#define FAR 100" });
  const cwd = folderWith({
    "app/main.js": scriptFor(
      `#include "near.h"\n#include <far.h>\n${setTo("NEAR + DEEP + FAR")}`,
      `var options = '-I "my lib" -I ${outside}';`,
    ),
    "app/near.h":
      '\ufeff#pragma once\r\n#include "near.h"\r\n#include <deep.h>\r\n#define NEAR 1\r\n',
    "app/my lib/deep.h": "#define DEEP 10",
  });
  const granted = ["--allow-read", outside, "app/main.js"];
  assert.equal(run(granted, { cwd }).stdout, "111,111,111,111\n");
  assert.match(run(["app/main.js"], { cwd }).stderr, /'far\.h' file not found .* --allow-read/);
  writeFileSync(join(outside, "far.h"), "#define FAR 200");
  assert.equal(run(granted, { cwd }).stdout, "211,211,211,211\n");
  assert.equal(run(["--trusted", ...granted], { cwd }).stdout, "211,211,211,211\n");
});

test("printf prints, and its text stays text", () => {
  const source = String.raw`kernel void k(global int* a) { if (!get_global_id(0)) printf("%d %.1f %s %v2hld" "\"}\n", a[9], 0.5f, "x\\", (int2)(1, 2)); }`;
  const { stdout } = run(["-e", `var source = ${JSON.stringify(source)}; ${LAUNCH}`]);
  assert.equal(stdout, '0 0.5 x\\ 1,2"}\n1,2,3,4\n');
});

test("printf shows a function's name, and a pointer as the number that a cast gives", () => {
  const source = String.raw`kernel void k(global int* a) { if (!get_global_id(0)) printf("%s %%p %p %lx\n", __func__, a + 1, (ulong)(a + 1)); }`;
  const { stdout } = run(["-e", `var source = ${JSON.stringify(source)}; ${LAUNCH}`]);
  assert.match(stdout, /^k %p ([0-9a-f]+004) \1\n/);
});

test("--report-bounds names the first stray access of each launch", () => {
  const source = `int get(global int* p, int i) {
  return p[i];
}
kernel void k(global int* data) {
  int i = get_global_id(0), own[2] = {0, 0};
  if (data[0] == 1 && i == 3) data[3] = get(data, i + 2);
  if (data[3] == 0 && i == 2) own[-i] = data[0] = 9;
}`;
  const cwd = folderWith({ "main.js": scriptFor(source, "var launches = 2;") });
  const { status, stderr } = run(["--report-bounds", "main.js"], { cwd });
  assert.equal(status, 0);
  const [first, second, rest] = stderr.split("\n");
  assert.match(
    first,
    /main\.js:2:10: kernel k, work-item \(3, 0, 0\), reads index 5 of argument 0, `global int\* data`, whose length is 4$/,
  );
  assert.match(
    second,
    /main\.js:7:31: kernel k, work-item \(2, 0, 0\), writes index -2 of the private variable `own`, whose length is 2$/,
  );
  assert.equal(rest, "");
  assert.equal(run(["main.js"], { cwd }).stderr, "");
  assert.deepEqual(run(["--report-bounds", "-e", scriptFor(setTo("i"))]), {
    status: 0,
    stdout: "0,1,2,3\n",
    stderr: "",
  });
});

test("--trusted leaves the guards out", () => {
  // A guarded kernel sees an offset of 0 where an address would be.
  const bits = scriptFor(setTo("(size_t)a % 0x10000000000 != 0"));
  assert.equal(run(["-e", bits]).stdout, "0,0,0,0\n");
  assert.equal(run(["--trusted", "-e", bits]).stdout, "1,1,1,1\n");
});

test("a damaged, foreign or unusable cache does no harm", () => {
  const home = folderWith();
  const env = { XDG_CACHE_HOME: home, POCL_CACHE_DIR: folderWith() };
  const launch = (more) => run(["-e", scriptFor(setTo(4242))], { env: { ...env, ...more } });
  const right = { status: 0, stdout: "4242,4242,4242,4242\n", stderr: "" };
  assert.deepEqual(launch(), right);
  const [version] = readdirSync(join(home, "webcl-host"));
  const folder = join(home, "webcl-host", version, "kernels");
  const entry = join(folder, readdirSync(folder)[0]);
  const [whole, { ino }] = [readFileSync(entry, "latin1"), statSync(entry)];
  assert.deepEqual(launch(), right);
  assert.equal(statSync(entry).ino, ino, "the second run wrote the entry again");

  const at = whole.lastIndexOf("4242");
  for (const damaged of [
    "",
    whole.slice(0, -9),
    `${whole.slice(0, at)}1111${whole.slice(at + 4)}`,
  ]) {
    writeFileSync(entry, damaged, "latin1");
    assert.deepEqual(launch(), right);
    assert.equal(readFileSync(entry, "latin1"), whole);
  }
  chmodSync(entry, 0o666);
  assert.deepEqual(launch(), right);
  assert.equal(statSync(entry).mode & 0o777, 0o600, "an entry that others can write was kept");
  assert.deepEqual(launch({ XDG_CACHE_HOME: entry }), right);
});

test("without the front end nothing is built, cached or not", () => {
  const script = scriptFor(setTo("i"));
  assert.equal(run(["-e", script]).status, 0);
  const copy = folderWith();
  for (const name of readdirSync(dirname(program))) {
    if (/^(webcl-host|libwebcl\.so.*|libnode\.so.*)$/.test(name)) {
      cpSync(join(dirname(program), name), join(copy, name), { verbatimSymlinks: true });
    }
  }
  assert(!existsSync(join(copy, "webcl-kernel")));
  for (const flags of [[], ["--trusted"]]) {
    const { status, stdout, stderr } = run([...flags, "-e", script], {
      binary: join(copy, "webcl-host"),
    });
    assert.deepEqual({ status, stdout }, { status: 1, stdout: "" });
    assert.match(stderr, /COMPILER_NOT_AVAILABLE.*\n.*webcl-kernel/);
  }
});
