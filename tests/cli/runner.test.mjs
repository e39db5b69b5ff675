import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { folderWith, interrupt, program, run } from "./support.mjs";

const file = (code) => `import { assert, test } from "webcl/test";
  import { args, exit, readFile, writeFile } from "webcl/system"; ${code}`;
const PASSES = file("test('a', () => assert(true));");
const FAILS = file("test('a', () => assert(true)); test('b', () => assert.equal(1, 2));");
const SKIPS = file("test('a', ({ skip }) => skip('no halves'));");
const HANGS = file("test('a', () => { for (;;); });");
const THREE = { "fail.mjs": FAILS, "pass.mjs": PASSES, "skip.mjs": SKIPS };

const page = (code) => `<!doctype html><body><script>
  const harness = window.parent.webclTestHarness;
  const report = (passed, text) => harness.reportResults(location.pathname, passed, text);
  const finish = () => harness.notifyFinished(location.pathname);
  ${code}</script>`;

// The lines leave out the stack that follows a failure's message.
function runTests(files, args = ["."]) {
  const cwd = folderWith(files);
  const { status, stdout, stderr } = run(["test", ...args], { cwd });
  const lines = stdout.split("\n").slice(0, -1);
  return { status, lines: lines.map((line) => line.replace(/ {2,}at .*/, "")), stderr, cwd };
}

const pathsOf = ({ lines }) => lines.slice(0, -1).map((line) => line.match(/^PASS (.*) \(/)[1]);

test("each file gets a line, and the last line counts files", () => {
  const { status, lines, stderr } = runTests(THREE);
  assert.deepEqual(lines, [
    "FAIL fail.mjs (1/2) # b: AssertionError: got 1, not 2",
    "PASS pass.mjs (1/1)",
    "SKIP skip.mjs (0/0) # no halves",
    "1 passed, 1 failed, 1 skipped",
  ]);
  assert.equal(status, 1);
  assert.match(stderr, /at .*fail\.mjs:2:\d+/);
  assert.match(stderr, /2 of 3 checks passed/);
});

test("a run succeeds if something passed and nothing failed", () => {
  assert.equal(runTests(THREE, ["pass.mjs", "skip.mjs"]).status, 0);
  assert.equal(runTests(THREE, ["skip.mjs"]).status, 1);
});

test("a folder's files run in order and once each, without those that support them", () => {
  const ignored = ["_a.mjs", ".a.mjs", "support/a.mjs", "resources/a.js", "notes.txt", "a.cl"];
  const files = Object.fromEntries(ignored.map((name) => [`t/${name}`, "throw 1"]));
  const script = "import('webcl/test').then(({ test, assert }) => test('a', () => assert(1)));";
  Object.assign(files, { "t/z.mjs": PASSES, "t/a b.js": script, "t/deep/c.mjs": PASSES });
  const result = runTests(files, ["t/z.mjs", "t", "./t/deep/"]);
  assert.deepEqual(pathsOf(result), ["t/z.mjs", "t/a b.js", "t/deep/c.mjs"]);
});

test("lists nest, and may have a mark, CRLF, comments and options", () => {
  const files = {
    "t/00_test_list.txt":
      "\uFEFFz.mjs\r\n\r\n# a\r\n// b\r\n; c\r\n  deep\\00_test_list.txt \r\n--min-version 1.0.2 a.mjs",
    "t/deep/00_test_list.txt": "b.html\n../00_test_list.txt\n",
    "t/deep/b.html": page("report(true, 'a'); finish();"),
    "t/a.mjs": PASSES,
    "t/z.mjs": PASSES,
    "t/unlisted.mjs": FAILS,
  };
  for (const path of ["t", "t/00_test_list.txt"]) {
    assert.deepEqual(pathsOf(runTests(files, [path])), ["t/z.mjs", "t/deep/b.html", "t/a.mjs"]);
  }
});

test("paths that lead to no test are wrong usage", () => {
  const files = { ...THREE, "list.txt": "gone.html", "empty/notes.md": "" };
  for (const [args, message] of [
    [["missing"], /cannot read missing/],
    [["list.txt"], /gone\.html, which list\.txt lists/],
    [["empty"], /no test file in empty/],
    [[".", "--filter", "zebra"], /no test file's path holds zebra/],
    [[".", "--junit", "missing/a.xml"], /cannot write missing\/a\.xml/],
    [[".", "--device", "no such abacus"], /no device matches/],
  ]) {
    const { status, lines, stderr } = runTests(files, args);
    assert.deepEqual([status, lines], [2, []]);
    assert.match(stderr, message);
  }
});

test("Khronos-style pages report to the frame around them", () => {
  const { lines } = runTests({
    "a.html": page("report(parent.CLGlobalVariables.getInstance().isStrict(), 'a'); finish();"),
    "b.html": page("report(true, 'a'); finish(); setTimeout(() => report(false, 'late'), 20);"),
    "c.html": page("finish();"),
    "d.html": "<p>PASS",
    "e.html": page("report(true, 'a');"),
    "f.html": page("report(true, 'a'); finish(); null.x;"),
  });
  assert.deepEqual(lines, [
    "PASS a.html (1/1)",
    "FAIL b.html (1/2) # late",
    "SKIP c.html (0/0) # asserted nothing",
    "FAIL d.html (0/0) # asserted nothing",
    "FAIL e.html (1/1) # ended before it had finished",
    "FAIL f.html (1/1) # an uncaught error",
    "1 passed, 4 failed, 1 skipped",
  ]);
});

test("a file cannot pass by stopping early or by printing", () => {
  const { lines } = runTests({
    "a.mjs": file("test('a', () => {});"),
    "b.mjs": file("test('a', () => new Promise(() => assert(1))); test('b', () => assert(1));"),
    "c.mjs": file("test('a', () => assert(1)); test('b', () => exit(0));"),
    "d.mjs": "console.log('PASS d.mjs (1/1)');",
    "e.mjs": file("test('a', () => { assert(1); setTimeout(() => assert(0), 5); });"),
    "f.mjs": file("test('a', () => { assert.rejects(async () => {}); assert(1); });"),
    "g.mjs": "let = = 1",
  });
  assert.deepEqual(lines, [
    "FAIL a.mjs (0/1) # a: the test asserted nothing",
    "FAIL b.mjs (0/2) # a: the test never finished",
    "FAIL c.mjs (1/2) # b: the test never finished",
    "FAIL d.mjs (0/0) # asserted nothing",
    "FAIL e.mjs (1/1) # an uncaught error",
    "FAIL f.mjs (1/1) # an uncaught error",
    "FAIL g.mjs (0/0) # an uncaught error",
    "0 passed, 7 failed, 0 skipped",
  ]);
});

test("a hang is one failure", () => {
  const { status, lines } = runTests({ "a.mjs": HANGS, "b.mjs": PASSES }, [".", "--timeout", "3"]);
  assert.match(lines[0], /^FAIL a\.mjs \(0\/\d\) # timed out$/);
  assert.deepEqual(lines.slice(1), ["PASS b.mjs (1/1)", "1 passed, 1 failed, 0 skipped"]);
  assert.equal(status, 1);
});

test("a crash is one failure", async () => {
  const cwd = folderWith({ "a.mjs": file("writeFile('began', ''); for (;;);"), "b.mjs": PASSES });
  const args = ["test", ".", "--jobs", "1", "--allow-write", ".", "--timeout", "60"];
  const runner = spawn(program, args, { cwd });
  const closed = once(runner, "close");
  let stdout = "";
  runner.stdout.on("data", (data) => (stdout += data));
  while (!existsSync(join(cwd, "began")) && runner.exitCode === null) await sleep(20);
  const child = readFileSync(`/proc/${runner.pid}/task/${runner.pid}/children`, "utf8");
  assert.match(child, /^\d+ $/);
  process.kill(Number(child), "SIGKILL");
  assert.deepEqual(await closed, [1, null]);
  assert.equal(
    stdout,
    "FAIL a.mjs (0/0) # crashed: Killed\nPASS b.mjs (1/1)\n1 passed, 1 failed, 0 skipped\n",
  );
});

test("--filter keeps the paths that hold any of its texts", () => {
  const { lines } = runTests(THREE, [".", "--filter", "pass", "--filter", "kip."]);
  assert.equal(lines.at(-1), "1 passed, 0 failed, 1 skipped");
});

test("--jobs runs files side by side, and shows them in order", () => {
  const files = {
    "a.mjs": file(`test('a', async () => {
      while (readFile('mark').length === 0) await new Promise((resolve) => setTimeout(resolve, 10));
      assert(1);
    });`),
    "b.mjs": file("test('b', () => { writeFile('mark', 'x'); assert(1); });"),
    mark: "",
  };
  const args = [".", "--allow-write", ".", "--jobs"];
  assert.deepEqual(pathsOf(runTests(files, [...args, "2"])), ["a.mjs", "b.mjs"]);
  assert.match(runTests(files, [...args, "1", "--timeout", "1"]).lines[0], /^FAIL.*timed out$/);
});

test("--junit writes a report in which any text stays text", () => {
  const { cwd, lines } = runTests(
    {
      ...THREE,
      'x<&">.mjs': file(`test('</failure>]]>&"\\x1b\\nPASS é', () => assert(0));
        writeFile('-', Uint8Array.of(0, 0xff, 60));`),
    },
    [".", "--junit", "report.xml"],
  );
  assert.equal(lines.length, 5);
  const xml = readFileSync(join(cwd, "report.xml"), "latin1");
  assert.match(xml, /<testsuite name="webcl-host" tests="4" failures="2" errors="0" skipped="1">/);
  assert.equal(
    xml.match(/(?<=<)[^\s>]*/g).join(" "),
    "?xml testsuites testsuite testcase failure /failure /testcase testcase /testcase " +
      "testcase skipped /testcase testcase failure /failure /testcase /testsuite /testsuites",
  );
  assert.doesNotMatch(xml, /[^\n\t -~]|&(?!#\d+;)|\]\]>/);
  assert.ok(xml.includes('name="x&#60;&#38;&#34;&#62;.mjs"'), xml);
  assert.ok(xml.includes("&#60;/failure&#62;]]&#62;&#38;&#34;&#65533;\nPASS &#233;"), xml);
  assert.ok(xml.includes("&#65533;&#65533;&#60;"), xml);
});

test("--expect fails on any change, better or worse", () => {
  const expecting = (text) => runTests({ ...THREE, known: text }, [".", "--expect", "known"]);
  const known = "\uFEFF# why\r\nFAIL fail.mjs (1/2) # a reason\r\n\r\nSKIP ./skip.mjs\r\n";
  assert.equal(expecting(known).status, 0);
  for (const [text, surprise] of [
    [known + "FAIL pass.mjs", "pass.mjs: expected FAIL, got PASS (1/1)"],
    ["SKIP skip.mjs", "fail.mjs: expected PASS, got FAIL (1/2)"],
    ["FAIL fail.mjs", "skip.mjs: expected PASS, got SKIP (0/0)"],
    [known.replace("1/2", "0/2"), "fail.mjs: expected FAIL (0/2), got FAIL (1/2)"],
  ]) {
    const { status, stderr } = expecting(text);
    assert.deepEqual([status, stderr.match(/\S+: expected .*/g)], [1, [surprise]]);
  }
  for (const [text, message] of [
    ["\nBROKEN fail.mjs", /known:2: a line must be PASS, FAIL or SKIP/],
    ["FAIL # no path", /known:1: a line must be/],
    ["FAIL fail.mjs\nPASS ./fail.mjs", /known:2: .*listed twice/],
    [Buffer.from(known, "utf16le"), /known must be saved as UTF-8/],
  ]) {
    const { status, lines, stderr } = expecting(text);
    assert.deepEqual([status, lines], [2, []]);
    assert.match(stderr, message);
  }
});

test("a run's own lines serve as its expectations", () => {
  const { cwd, lines } = runTests({ ...THREE, "a (1).mjs": FAILS, "b #2.mjs": FAILS });
  writeFileSync(join(cwd, "known"), lines.slice(0, -1).join("\n"));
  const { status, stderr } = run(["test", ".", "--expect", "known"], { cwd });
  assert.equal(status, 0, stderr);
});

test("a first line can ask for --strict, and options and arguments reach every file", () => {
  const code = file(`test('a', ({ skip }) =>
    skip([typeof globalThis.WebCL?.getPlatformIDs, ...args].join(' ')));`);
  const files = { "a.mjs": "// webcl-host: --strict\n" + code, "b.mjs": code };
  const reasons = (args) => runTests(files, args).lines.map((line) => line.split(" # ")[1]);
  assert.deepEqual(reasons(["."]).slice(0, 2), ["undefined", "function"]);
  assert.deepEqual(reasons(["--strict", ".", "--", "x"]).slice(0, 2), Array(2).fill("undefined x"));
});

test("Ctrl-C ends the run, and keeps the results so far", async () => {
  const cwd = folderWith({ "a.mjs": PASSES, "b.mjs": HANGS, "c.mjs": PASSES });
  const { status, stdout } = await interrupt(["test", ".", "--jobs=1", "--junit=r.xml"], { cwd });
  assert.deepEqual([status, stdout], [130, "PASS a.mjs (1/1)\n1 passed, 0 failed, 0 skipped\n"]);
  assert.match(readFileSync(join(cwd, "r.xml"), "utf8"), /tests="1"[^]*<\/testsuites>\n$/);
});

test("every assertion can hold and can fail", () => {
  const thrower = "() => { throw new RangeError('far'); }";
  // A call, with arguments for which it holds and then some for which it does not.
  const calls = [
    ["assert", "1", "0"],
    ["assert.ok", "'a'", "''"],
    ["assert.equal", "NaN, NaN", "1, '1'", "[], []"],
    ["assert.notEqual", "1, '1'", "1, 1", "NaN, NaN"],
    ["assert.close", "1, 1.5, 0.5", "1, 1.6, 0.5", "NaN, 1, 9", "'1', 1, 1", "1, 2"],
    [
      "assert.deepEqual",
      "{ a: [new Map([[1, Float32Array.of(NaN)]])] }, { a: [new Map([[1, Float32Array.of(NaN)]])] }",
      "[1], [1, 2]",
      "{ a: undefined }, {}",
      "Int8Array.of(1), Uint8Array.of(1)",
      "Int8Array.of(1).buffer, Int8Array.of(2).buffer",
      "new Set([1]), new Set([2])",
      "new Map([[1, 1]]), new Map([[1, 2]])",
      "new Date(1), new Date(2)",
      "new WebCLEvent(), new WebCLEvent()",
    ],
    ...["assert.throws", "assert.rejects"].flatMap((call) => [
      [call, thrower, "() => {}"],
      [call, `${thrower}, 'RangeError'`, `${thrower}, 'Error'`],
      [call, `${thrower}, /far/`, `${thrower}, /near/`],
      [call, `${thrower}, RangeError`, `${thrower}, TypeError`],
    ]),
    ["assert.rejects", "Promise.reject(1)", "Promise.resolve(1)"],
  ];
  const cases = calls.flatMap(([call, ...lists]) =>
    lists.map((list, index) => [index === 0 ? "PASS" : "FAIL", `${call}(${list})`]),
  );
  const tests = cases.map(([, code]) => `test(${JSON.stringify(code)}, () => ${code});`);
  const { status, stdout, stderr } = run(["-"], { input: file(tests.join("\n")) });
  assert.equal(stdout, cases.map((words) => words.join(" ") + "\n").join(""));
  assert.equal(stderr.match(/AssertionError/g).length, cases.length - calls.length);
  assert.equal(status, 1);
});
