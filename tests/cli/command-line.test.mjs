import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, program, run } from "./support.mjs";

const printed = (stdout, stderr = "") => ({ status: 0, stdout, stderr });
const failed = (...lines) => ({ status: 1, stdout: "", stderr: lines.join("\n") + "\n" });
const evaluate = (code, options) => run(["-e", code], options);

test("--help names every command, option and exit status", () => {
  const help = run(["--help"]);
  assert.deepEqual([help.status, help.stderr], [0, ""]);
  const words = new Set(help.stdout.split(/[\s,;]+/));
  const wanted = `devices test check -e --profile --version --device --strict --seed --timeout --allow-read
    --allow-write --root --map --build-options --click --set --do --wait --filter --jobs --junit
    --drag --frames --fps --screenshot --record --canvas --window --headless --trusted
    --expect --json 124 130`;
  for (const word of wanted.split(/\s+/)) assert.ok(words.has(word), word);
  for (const args of [["-h"], ["test", "--help"], ["missing.js", "--help"]]) {
    assert.deepEqual(run(args), help);
  }
});

test("--version prints one line", () => {
  const { status, stdout, stderr } = run(["--version"]);
  assert.deepEqual([status, stderr], [0, ""]);
  assert.match(stdout, /^webcl-host \d+\.\d+\.\d+\n$/);
});

test("-e and standard input are a module only when their syntax needs it", () => {
  const probe = "var mark; console.log('mark' in globalThis ? 'script' : 'module')";
  for (const [start, kind] of [
    ["", "script"],
    ["import('webcl');", "script"],
    ["var await = 'import x from y'; // export\n", "script"],
    ["\uFEFF#!/usr/bin/env webcl-host\n", "script"],
    ["import 'webcl';", "module"],
    ["export {};", "module"],
    ["await 1;", "module"],
    ["String(await 1);", "module"],
    ["import.meta.url;", "module"],
  ]) {
    assert.deepEqual(evaluate(start + probe), printed(kind + "\n"), start);
    assert.deepEqual(run(["-"], { input: start + probe }), printed(kind + "\n"), start);
  }
});

test("a mistake in a module on -e is shown at its own place", () => {
  for (const start of ["import 'webcl';", "await 1;"]) {
    assert.deepEqual(
      evaluate(`${start}\nlet x = = 2;`),
      failed("[eval]:2:9", "let x = = 2;", "        ^", "SyntaxError: Unexpected token '='"),
    );
  }
});

test("an empty program, and a bare value, print nothing", () => {
  for (const args of [["-e", ""], ["-e", "-1"], ["-"]]) assert.deepEqual(run(args), printed(""));
});

test("options come before or after the file, and all after -- is the script's", () => {
  const cwd = folderWith({
    "a.mjs": `import { args } from "webcl/system";
      console.log(JSON.stringify([typeof globalThis.WebCL?.getPlatformIDs, ...args]));`,
  });
  const seen = (...args) => JSON.parse(run(args, { cwd }).stdout);
  assert.deepEqual(seen("a.mjs"), ["function"]);
  assert.deepEqual(seen("--strict", "a.mjs"), ["undefined"]);
  assert.deepEqual(seen("a.mjs", "--strict", "--"), ["undefined"]);
  const rest = ["--strict", "--help", "", "--", "a b", "é😀", "[1,2]"];
  assert.deepEqual(seen("--allow-read", ".", "a.mjs", "--", ...rest), ["function", ...rest]);
});

test("an option's value reaches it as typed", () => {
  for (const code of ["[console.log(1),2]", "--globalThis.x;console.log(1)"]) {
    assert.deepEqual(evaluate(code), printed("1\n"), code);
  }
});

for (const [args, cause] of [
  [[], /nothing to run/],
  [["--bogus", "a.js"], /--bogus/],
  [["missing.js"], /missing\.js: No such file/],
  [["folder"], /folder is a folder/],
  [["a.js", "extra"], /"extra".*after --/],
  [["-e", "1", "a.js"], /unexpected "a\.js"/],
  [["-e", "1", "-e", "2"], /-e may be given once/],
  [["-e"], /-e/],
  [["a.js", "--seed"], /--seed/],
  ...["-1", "1.5", "x", "", "18446744073709551616"].map((value) => [
    ["a.js", "--seed", value],
    /--seed needs a whole number/,
  ]),
  ...["0", "-1", "1s", "nan", "inf"].map((value) => [
    ["a.js", "--timeout", value],
    /--timeout needs a positive number/,
  ]),
  [["a.js", "--allow-read", "missing"], /--allow-read names missing, which does not exist/],
  [["a.js", "--allow-write", "a.js"], /--allow-write needs a folder/],
  [["a.js", "--root", "a.js"], /--root needs a folder/],
  [["a.js", "--map", "a.js"], /--map needs URL=FILE/],
  [["a.js", "--map", "b.js=missing"], /--map names missing/],
  [["a.js", "--set", "input"], /--set needs SELECTOR=VALUE/],
  [["a.js", "--wait", "soon"], /--wait needs a whole number/],
  [["a.js", "--json"], /--json does not apply/],
  [["a.js", "--jobs", "2"], /--jobs does not apply/],
  [["devices", "a.js"], /takes no file/],
  [["devices", "-e", "1"], /-e does not apply/],
  [["test"], /needs a file or a folder/],
  [["test", "a.js", "--click", "b"], /--click does not apply/],
  [["test", "a.js", "--jobs", "0"], /--jobs needs a whole number from 1/],
  [["test", "a.js", "--expect", "missing"], /--expect names missing/],
]) {
  test(`wrong usage: ${JSON.stringify(args)}`, () => {
    const cwd = folderWith({ "a.js": "console.log('ran')", "folder/b.js": "" });
    const { status, stdout, stderr } = run(args, { cwd });
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr.split("\n")[0], cause);
    assert.match(stderr, /^webcl-host: .*\nTry `webcl-host --help`\.\n$/);
  });
}

test("--seed repeats Math.random, and each seed has its own numbers", () => {
  const numbers = (...args) => {
    const { stdout } = run([...args, "-e", "console.log(Math.random(), Math.random())"]);
    assert.match(stdout, /^0\.\d+ 0\.\d+\n$/);
    return stdout;
  };
  const seeds = ["0", "1", "4294967297", "18446744073709551615"];
  const first = seeds.map((seed) => numbers("--seed", seed));
  const second = seeds.map((seed) => numbers(`--seed=${seed}`));
  assert.deepEqual(second, first);
  assert.equal(new Set([...first, numbers(), numbers()]).size, 6);
});

test("an error shows its file, line, source line and stack", () => {
  const cwd = folderWith({
    "a.js": "function f() {\n  throw new RangeError('boom');\n}\nf();\n",
    "syntax.js": "console.log('ran');\nlet x = = 2;\n",
  });
  const [file, syntax] = [join(cwd, "a.js"), join(cwd, "syntax.js")];
  assert.deepEqual(
    run(["a.js"], { cwd }),
    failed(
      `${file}:2:3`,
      "  throw new RangeError('boom');",
      "  ^",
      "RangeError: boom",
      `    at f (${file}:2:9)`,
      `    at ${file}:4:1`,
    ),
  );
  assert.deepEqual(
    run(["syntax.js"], { cwd }),
    failed(`${syntax}:2:9`, "let x = = 2;", "        ^", "SyntaxError: Unexpected token '='"),
  );
});

test("an error in a promise, timer or microtask is shown once and ends the run", () => {
  for (const caller of ["Promise.resolve().then", "setTimeout", "setInterval", "queueMicrotask"]) {
    const input = `${caller}(function f() {\nnull.x;\n});\nsetTimeout(console.log, 50, "later");`;
    assert.deepEqual(
      run(["-"], { input }),
      failed(
        "[stdin]:2:6",
        "null.x;",
        "     ^",
        "TypeError: Cannot read properties of null (reading 'x')",
        "    at f ([stdin]:2:6)",
      ),
      caller,
    );
  }
});

test("a rejection that is handled in the same turn is no error", () => {
  const code = "const p = Promise.reject(7); queueMicrotask(() => p.catch(console.log))";
  assert.deepEqual(evaluate(code), printed("7\n"));
});

test("anything can be thrown or rejected with", () => {
  for (const [value, shown] of [
    ["42", "42"],
    ["undefined", "undefined"],
    ["Symbol('x')", "Symbol(x)"],
    ["{ get stack() { throw 1; } }", "{ stack: [Getter] }"],
  ]) {
    const code = `throw ${value}`;
    assert.deepEqual(evaluate(code), failed("[eval]:1:1", code, "^", `Uncaught ${shown}`));
    const { status, stderr } = evaluate(`Promise.reject(${value})`);
    assert.equal(status, 1);
    assert.ok(/Uncaught/.test(stderr) && stderr.endsWith(` ${shown}\n`), stderr);
  }
});

test("a promise is shown as it stands", () => {
  const { stdout } = evaluate(`const rejected = Promise.reject(2);
    rejected.catch(() => {});
    console.log(Promise.resolve(1), rejected, new Promise(() => {}));`);
  assert.equal(stdout, "Promise { 1 } Promise { <rejected> 2 } Promise { <pending> }\n");
});

test("an error's cause is shown", () => {
  const { status, stderr } = evaluate(
    "const cause = new TypeError('inner');\nthrow new Error('outer', { cause });",
  );
  assert.equal(status, 1);
  assert.match(stderr, /Error: outer\n[^]*TypeError: inner/);
});

test("endless recursion is an ordinary error", () => {
  const { status, stderr } = evaluate("(function f() { f(); })()");
  assert.equal(status, 1);
  assert.match(stderr, /^RangeError: Maximum call stack size exceeded$/m);
});

test("console writes each kind of message to its stream", () => {
  const code = `for (const name of ["log", "info", "debug", "warn", "error"]) console[name](name);
    alert("alert"); console.assert(true, "holds"); console.assert(false, "broken");
    console.log("%s=%d", "a", 2, [1, "b"], new Float32Array(2), -0, 1n, "é😀");`;
  assert.deepEqual(
    evaluate(code),
    printed(
      "log\ninfo\ndebug\na=2 [ 1, 'b' ] Float32Array(2) [ 0, 0 ] -0 1n é😀\n",
      "warn\nerror\nalert\nAssertion failed: broken\n",
    ),
  );
});

test("long output is whole even when an error follows it", () => {
  const { status, stdout } = evaluate("console.log('x'.repeat(3e6)); throw 1");
  assert.deepEqual([status, stdout.length], [1, 3e6 + 1]);
});

test("an endless writer ends quietly when its reader goes", () => {
  const line = `{ "$0" --timeout 30 -e 'for (;;) console.log("y")'; } | head -n 1`;
  const { stdout, stderr } = spawnSync("sh", ["-c", line, program], { encoding: "utf8" });
  assert.deepEqual([stdout, stderr], ["y\n", ""]);
});

test("microtasks run before the next timer, and timers in order", () => {
  const code = `const { log } = console;
    setTimeout(() => { log("first"); Promise.resolve("between").then(log); });
    setTimeout(log, 0, "second", "with arguments");
    clearTimeout(setTimeout(log, 0, "cleared"));
    clearInterval(setTimeout(log, 1e9, "cleared"));
    setTimeout(() => {
      let count = 0;
      const id = setInterval(() => { log("tick", ++count); if (count === 2) clearInterval(id); }, 1);
    }, 20);
    queueMicrotask(() => log("microtask"));
    Promise.resolve("promise").then(log);
    log("script");`;
  assert.deepEqual(
    evaluate(code),
    printed("script\nmicrotask\npromise\nfirst\nbetween\nsecond with arguments\ntick 1\ntick 2\n"),
  );
});

test("the run waits for WebAssembly that compiles in the background", () => {
  const code = `WebAssembly.instantiate(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0))
    .then(({ instance }) => console.log(instance instanceof WebAssembly.Instance))`;
  assert.deepEqual(evaluate(code), printed("true\n"));
});

test("TextEncoder and TextDecoder", () => {
  const code = `const decode = (bytes, ...options) => new TextDecoder(...options).decode(Uint8Array.from(bytes));
    const nameOf = (action) => { try { action(); } catch (error) { return error.name; } };
    const stream = new TextDecoder();
    console.log(JSON.stringify([
      [...new TextEncoder().encode("é😀\\ud800")],
      new TextEncoder().encodeInto("a😀", new Uint8Array(4)),
      decode([0xef, 0xbb, 0xbf, 65, 0xff]),
      decode([0x80, 0xe9], "latin1"),
      decode([0x3d, 0xd8, 0, 0xde], "utf-16le"),
      new TextDecoder().decode(new DataView(Uint8Array.of(65, 66, 67).buffer, 1, 1)),
      [stream.decode(Uint8Array.of(0xc3), { stream: true }), stream.decode(Uint8Array.of(0xa9))],
      nameOf(() => decode([0xff], "utf-8", { fatal: true })),
      nameOf(() => decode([], "no such encoding")),
    ]));`;
  assert.deepEqual(JSON.parse(evaluate(code).stdout), [
    [0xc3, 0xa9, 0xf0, 0x9f, 0x98, 0x80, 0xef, 0xbf, 0xbd],
    { read: 1, written: 1 },
    "A\uFFFD",
    "€é",
    "😀",
    "B",
    ["", "é"],
    "TypeError",
    "RangeError",
  ]);
});

test("fetch reads files beside the script", () => {
  const cwd = folderWith({
    "app/main.mjs": `const found = await fetch("a b.json?v=1#top");
      console.log(found.ok, found.status, await found.json());
      console.log(await (await fetch("a%20b.json")).text());
      console.log(new Uint8Array(await (await fetch(new URL("b.bin", import.meta.url))).arrayBuffer()));
      const missing = await fetch("missing");
      console.log(missing.ok, missing.status);`,
    "app/a b.json": '["é"]',
    "app/b.bin": Uint8Array.of(0, 255),
  });
  const { status, stdout, stderr } = run(["app/main.mjs"], { cwd });
  assert.equal(status, 0, stderr);
  assert.equal(stdout, `true 200 [ 'é' ]\n["é"]\nUint8Array(2) [ 0, 255 ]\nfalse 404\n`);
  assert.match(stderr, /app\/missing: No such file/);
});

test("--profile saves a trace, and will not take a script's name for its own", () => {
  const cwd = folderWith({ "a.js": "webcl.createContext().createCommandQueue().finish()" });
  const mistake = run(["--profile", "a.js"], { cwd });
  assert.equal(mistake.status, 2);
  assert.match(mistake.stderr, /--profile needs a name that ends in \.json/);
  assert.equal(run(["a.js", "--profile", "trace.json"], { cwd }).status, 0);
  const trace = JSON.parse(readFileSync(join(cwd, "trace.json"), "utf8"));
  assert.ok(trace.traceEvents.some(({ name }) => name.includes("createContext")));
});
