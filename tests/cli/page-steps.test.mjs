import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { linesOf, runPage } from "./page-support.mjs";
import { interrupt, folderWith, repository, run } from "./support.mjs";

test("steps fill in a form and press its button", () => {
  const page = join(repository, "tests/pages/calculator.html");
  const steps = ["--set", "input[name=base]=5", "--set", "select=cubed", "--click", "[value=Run]"];
  assert.deepEqual(run([page, ...steps]), {
    status: 0,
    stdout: "cubed\nRésultat: 9\nRésultat: 125\n",
    stderr: "",
  });
});

test("steps come in order, after the load and after zero timers", () => {
  const page = `<body onload="console.log('load')"><input type=button id=b onmousedown="console.log(event.type)"
    onmouseup="console.log(event.type)" onclick="setTimeout(() => console.log('zero'))">`;
  const args = [
    "--click",
    "#b",
    "--do",
    "console.log('do'); setTimeout(console.log, 20, 'timer')",
    "--wait",
    "40",
    "--do",
    "console.log('end')",
  ];
  assert.deepEqual(linesOf(page, { args }), [
    "load",
    "mousedown",
    "mouseup",
    "zero",
    "do",
    "timer",
    "end",
  ]);
});

test("--set serves every kind of field", () => {
  const page = `<form onchange="console.log(event.target.value, event.target.checked)" onsubmit="console.log('submit'); return false">
    <input name="a=b"><input type=checkbox id=c><input type=radio name=r value=0 checked><input type=radio name=r value=1>
    <input type=submit></form>`;
  const args = [
    "--set",
    '[name="a=b"]=x=[1]',
    "--set",
    "#c=true",
    "--set",
    "#c=on",
    "--set",
    "[name=r]=1",
    "--set",
    "[name=r]=0",
    "--click",
    "[type=submit]",
  ];
  assert.deepEqual(linesOf(page, { args }), [
    "x=[1] false",
    "on true",
    "1 true",
    "0 true",
    "submit",
  ]);
});

const CONTROLS = `<button id=go>Go</button><button id=off disabled><b>Off</b></button><input id=n type=number>
  <input id=c type=checkbox><select><option value=1>one<option disabled>two</select>`;
for (const [step, argument, message] of [
  ["--click", "#stop", `no element matches; try --click '#go' ("Go")`],
  ["--click", "a[", `"a[" is not a valid selector; try --click '#go' ("Go")`],
  ["--click", "#off b", `the button is disabled; try --click '#go' ("Go")`],
  ["--set", "select=3", `there is no option "3"; the select has "1" ("one")`],
  ["--set", "select=two", `the option "two" is disabled; the select has "1" ("one")`],
  ["--set", "#n=ten", "the field takes a number"],
  ["--set", "#c=maybe", `a checkbox takes true, false or its value, here "on"`],
  [
    "--set",
    "#go=1",
    `this "button" element takes no value; try --set '#n=VALUE', --set '#c=VALUE', --set 'select=VALUE'`,
  ],
]) {
  test(`${step} ${argument} is refused with its cause`, () => {
    const { status, stderr } = runPage(CONTROLS, { args: [step, argument, "--do", "alert(1)"] });
    assert.deepEqual([status, stderr], [2, `webcl-host: ${step} '${argument}': ${message}\n`]);
  });
}

test("every advised click works when a shell reads it", () => {
  const page = `<script>function hit(n) { console.log(n) }</script><button onclick="hit(1)">$(a)\x1b</button>
    <input type=button value="it's" onclick="hit('2')"><p><span id="3 x" onclick="hit(3)"></span></p>
    <a href="javascript:hit(4)"></a><button disabled></button><button hidden></button>`;
  const { stderr } = runPage(page);
  assert.ok(!stderr.includes("\x1b"));
  const advised = stderr.match(/--click '[^']*'/g).join(" ");
  const args = execFileSync("sh", ["-c", `printf '%s\\n' ${advised}`], { encoding: "utf8" })
    .trim()
    .split("\n");
  const second = runPage(page, { args });
  assert.deepEqual(second.stdout.split("\n").slice(0, 4), ["1", "2", "3", "4"]);
  assert.equal(second.stderr, "");
});

test("the text is printed after the time limit and after Ctrl-C", async () => {
  const page =
    "<body onunload=console.log('unload')>so far<script>console.log('on'); for (;;);</script>";
  const { status, stdout } = runPage(page, { args: ["--timeout", "1"] });
  assert.deepEqual([status, stdout], [124, "on\nunload\nso far\n"]);
  const stopped = await interrupt(["a.html"], { cwd: folderWith({ "a.html": page }) });
  assert.deepEqual([stopped.status, stopped.stdout], [130, "on\nunload\nso far\n"]);
});

test("a step waits for the callbacks of the one before, but not for an endless chain", () => {
  const page = `<script>var context = webcl.createContext(), queue = context.createCommandQueue();
    function work() {
      var program = context.createProgram("kernel void k() {}");
      program.build(null, "", () => queue.finish(() => console.log("done")));
    }
    function spin() { queue.finish(spin); }</script>`;
  const steps = ["work()", "console.log('next'); spin()", "console.log('last')"];
  const args = [...steps.flatMap((code) => ["--do", code]), "--frames", "1"];
  assert.deepEqual(linesOf(page, { args }), ["done", "next", "last"]);
});
