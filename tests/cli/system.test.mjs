import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, run } from "./support.mjs";

const IMPORTS = "import { args, exit, readFile, writeFile } from 'webcl/system';";
const evaluate = (code, options) => run(["-e", IMPORTS + code], options);

// Checks [code, value] pairs in turn. An error stands as its code, or else its name.
function assertValues(cases, { cwd, args = [], file = join(folderWith(), "main.mjs") }) {
  writeFileSync(
    file,
    `${IMPORTS} const actions = [${cases.map(([code]) => `async () => ${code}`)}];
    for (const action of actions) {
      const value = await action().catch((error) => error.code ?? error.name);
      console.log(JSON.stringify(value instanceof Uint8Array ? [...value] : value ?? null));
    }`,
  );
  const { status, stdout, stderr } = run([file, ...args], { cwd });
  assert.equal(status, 0, stderr);
  const lines = stdout.trimEnd().split("\n");
  assert.deepEqual(
    lines.map((line, index) => [cases[index][0], JSON.parse(line)]),
    cases,
  );
}

test("exit ends the run at once, with its status", () => {
  for (const [code, status] of [
    ["exit()", 0],
    ["exit(255)", 255],
    ["try { exit(3); } catch { console.log('catch'); } finally { console.log('finally'); }", 3],
    ["await new Promise(() => setTimeout(exit, 0, 4))", 4],
    ["queueMicrotask(() => exit(5)); queueMicrotask(() => console.log('next')); await 0", 5],
    ["JSON.stringify({ toJSON: () => exit(6) })", 6],
  ]) {
    const result = evaluate(`setInterval(() => {}, 1e6); ${code}; console.log("after");`);
    assert.deepEqual(result, { status, stdout: "", stderr: "" }, code);
  }
});

test("readFile gives bytes, text and ranges", () => {
  assertValues(
    [
      ["readFile('a')", [104, 0xc3, 0xa9, 33]],
      ["readFile('a', 'utf-8')", "hé!"],
      ["readFile('a', 'latin1')", "hÃ©!"],
      ["readFile('a', { encoding: 'utf-8', offset: 1, length: 2 })", "é"],
      ["readFile('a', { offset: 3, length: 2 ** 40 })", [33]],
      ["readFile('a', { offset: 2 ** 40 })", []],
      ["readFile('a', { length: 0 })", []],
      ["readFile('empty')", []],
      ["readFile(new URL(import.meta.url), { encoding: 'utf-8', length: 6 })", "import"],
    ],
    { cwd: folderWith({ a: "hé!", empty: "" }) },
  );
});

test("writeFile replaces, appends and patches", () => {
  const after = (call) => `(writeFile('a', ${call}), readFile('a', 'utf-8'))`;
  const cwd = folderWith({ a: "a longer text" });
  assertValues(
    [
      [after("'é'"), "é"],
      [after("Uint16Array.of(0, 0x6261, 0).subarray(1, 2)"), "ab"],
      [after("Uint8Array.of(99).buffer, { append: true }"), "abc"],
      [after("'X', { offset: 0 }"), "Xbc"],
      [after("'Y', { offset: 4 }"), "Xbc\0Y"],
      ["writeFile('a', 5)", "TypeError"],
      ["writeFile('a', 'x', { apend: true })", "TypeError"],
      ["writeFile('missing/a', 'x')", "ENOENT"],
      ["writeFile('new', 'x', { append: true })", null],
    ],
    { cwd, args: ["--allow-write", "."] },
  );
  assert.equal(readFileSync(join(cwd, "a"), "utf8"), "Xbc\0Y");
  assert.equal(readFileSync(join(cwd, "new"), "utf8"), "x");
});

test("wrong calls throw", () => {
  assertValues(
    [
      ["readFile('missing')", "ENOENT"],
      ["readFile('.')", "EISDIR"],
      ["readFile('a/b')", "ENOTDIR"],
      ["readFile('a\\0b')", "EINVAL"],
      ["readFile()", "TypeError"],
      ["readFile('a', { ofset: 1 })", "TypeError"],
      ["readFile('a', { offset: -1 })", "RangeError"],
      ["readFile('a', 'no such encoding')", "RangeError"],
      ["readFile('-', { offset: 1 })", "RangeError"],
      ["exit(256)", "RangeError"],
      ["exit(1.5)", "RangeError"],
    ],
    { cwd: folderWith({ a: "" }) },
  );
});

test("the standard streams need no grant, and keep their order with console", () => {
  const code = `writeFile("-", readFile("-", { length: 2 })); console.log("|");
    writeFile("/dev/stdout", readFile("/dev/stdin")); writeFile("/dev/stderr", "é");
    console.log(readFile("-").length);`;
  const rest = "x".repeat(200_000);
  assert.deepEqual(evaluate(code, { input: "ab" + rest }), {
    status: 0,
    stdout: `ab|\n${rest}0\n`,
    stderr: "é",
  });
});

// Every data.mjs holds the name of its folder. The name "work-more" begins as a granted one does.
function layout() {
  const folders = ["app", "work", "work/deep", "work-more", "granted", "private", "private/deep"];
  const root = folderWith(
    Object.fromEntries(folders.map((name) => [`${name}/data.mjs`, `export default "${name}"`])),
  );
  for (const [link, target] of Object.entries({
    "work/inner": "deep",
    "work/loop": "loop",
    "granted/folder": "../private/deep",
    "granted/file.mjs": "../private/data.mjs",
    "granted/dangling": "../private/new",
    alias: "granted",
  })) {
    symlinkSync(target, join(root, link));
  }
  return { root, cwd: join(root, "work"), file: join(root, "app/main.mjs") };
}

// The cases for every way to read a path. With no `folder` to be found there, each is refused.
const reads = (path, folder) => [
  [`readFile("${path}", "utf-8").split('"')[1]`, folder ?? "EACCES"],
  [`(await (await fetch("${path}")).text()).split('"')[1]`, folder ?? "TypeError"],
  [`(await import("${path}")).default`, folder ?? "EACCES"],
];

test("by default a script reads below its own and the working folder, and writes nowhere", () => {
  const place = layout();
  assertValues(
    [
      ...reads("../app/data.mjs", "app"),
      ...reads("../work/inner/data.mjs", "work/deep"),
      ...reads("../work-more/data.mjs"),
      ...reads("../work/%2e%2e/private/data.mjs").slice(1),
      ...reads("../private/missing.mjs"),
      ...reads(join(place.root, "private/data.mjs")),
      ["readFile('loop')", "ELOOP"],
      ["writeFile('new', '')", "EACCES"],
      ["writeFile('../app/data.mjs', '', { append: true })", "EACCES"],
    ],
    place,
  );
});

test("--allow-read holds against .. and links, and grants no writing", () => {
  assertValues(
    [
      ...reads("../granted/data.mjs", "granted"),
      ...reads("../alias/data.mjs", "granted"),
      ...reads("../granted/../private/data.mjs"),
      ...reads("../granted/file.mjs"),
      ...reads("../granted/folder/data.mjs"),
      ["readFile('../granted/folder/../data.mjs')", "EACCES"],
      ["writeFile('../granted/new', '')", "EACCES"],
    ],
    { ...layout(), args: ["--allow-read", "../alias"] },
  );
});

test("--allow-read may name one file, and be repeated", () => {
  assertValues(
    [
      ...reads("../private/data.mjs", "private"),
      ...reads("../work-more/data.mjs", "work-more"),
      ...reads("../private/deep/data.mjs"),
    ],
    { ...layout(), args: ["--allow-read", "../private/data.mjs", "--allow-read", "../work-more/"] },
  );
});

test("--allow-write holds against .. and links", () => {
  const place = layout();
  const outside = ["../private/new", "file.mjs", "folder/new", "folder/../new"];
  assertValues(
    [
      ["writeFile('../granted/new', 'x')", null],
      ...outside.map((path) => [`writeFile('../granted/${path}', 'x')`, "EACCES"]),
    ],
    { ...place, args: ["--allow-write", "../granted"] },
  );
  const textOf = (path) => readFileSync(join(place.root, path), "utf8");
  assert.equal(textOf("granted/new"), "x");
  assert.equal(textOf("private/data.mjs"), 'export default "private"');
  assert.deepEqual(readdirSync(join(place.root, "private"), { recursive: true }).sort(), [
    "data.mjs",
    "deep",
    "deep/data.mjs",
  ]);
});

test("a link to a file that does not exist cannot make one outside the grant", () => {
  const { root, cwd } = layout();
  const code = "writeFile('../granted/dangling', 'x')";
  const { status, stderr } = run(["--allow-write", "../granted", "-e", IMPORTS + code], { cwd });
  assert.deepEqual([status, existsSync(join(root, "private/new"))], [1, false]);
  assert.match(stderr, /^Error: cannot write .*no permission/m);
});

test("a refusal names the grant that lifts it", () => {
  const { cwd } = layout();
  for (const code of [
    "readFile('../private/data.mjs')",
    "readFile('../granted/file.mjs')",
    "await fetch('../private/data.mjs')",
    "import '../private/data.mjs'",
    "writeFile('../private/new', '')",
  ]) {
    const refused = evaluate(code, { cwd });
    assert.equal(refused.status, 1, code);
    const grant = refused.stderr.match(/grant it with (--allow-\w+) (\S+)/).slice(1);
    assert.equal(run([...grant, "-e", IMPORTS + code], { cwd }).status, 0, code);
  }
});
