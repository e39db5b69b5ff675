import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { folderWith, interrupt, program, run } from "./support.mjs";

// The kernel steps a generator as often as state[0] says, or for ever if that is 0.
const launch = (steps) => `
  const context = webcl.createContext(), queue = context.createCommandQueue();
  const program = context.createProgram(\`kernel void spin(volatile global uint* state) {
    for (uint i = 0; state[0] == 0 || i < state[0]; i++) state[1] = state[1] * 1664525u + 1u;
  }\`);
  program.build();
  const kernel = program.createKernel("spin"), state = Uint32Array.of(${steps}, 0);
  const buffer = context.createBuffer(webcl.MEM_READ_WRITE, 8, state);
  kernel.setArg(0, buffer);
  globalThis.launched = new WebCLEvent();
  queue.enqueueNDRangeKernel(kernel, 1, null, [1], [1], null, launched);
  queue.flush();`;

const BUILD_LOOP = `for (let i = 0; ; i++) {
  const program = context.createProgram("kernel void k(global int* a) { *a = " + i + "; } //" + Math.random());
  try { program.build(); } catch (error) { console.error(error); }
  program.release();
}`;

// Each is what comes before "ready" is printed, and what never ends.
const endless = {
  "a loop": ["", "for (;;) try { for (;;); } catch { console.log('caught'); }"],
  "a chain of microtasks": ["", "for (;;) await 0;"],
  "a timer's loop": ["", "setTimeout(() => { for (;;); });"],
  "the wait for a timer": ["", "setTimeout(() => {}, 1e9);"],
  "Atomics.wait": ["", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);"],
  "a regular expression": ["", "/^(a+)+\\1$/.test('a'.repeat(99) + 'b');"],
  "a read of standard input": ["import { readFile } from 'webcl/system';", "readFile('-');"],
  "a loop of builds": ["const context = webcl.createContext();", BUILD_LOOP],
  "finish on an endless kernel": [launch(0), "queue.finish(); console.log('finished');"],
  "the wait for a callback": [launch(0), "queue.finish(() => console.log('finished'));"],
};

// Unlike run(), this leaves standard input open.
async function runWithOpenInput(args) {
  const child = spawn(program, args, { timeout: 120_000, killSignal: "SIGKILL" });
  const output = { stdout: "", stderr: "" };
  child.stdout.on("data", (data) => (output.stdout += data));
  child.stderr.on("data", (data) => (output.stderr += data));
  const [status, signal] = await once(child, "close");
  return { status: status ?? signal, ...output };
}

for (const [name, [before, stuck]] of Object.entries(endless)) {
  const code = `${before} console.log("ready"); ${stuck}`;

  test(`Ctrl-C stops ${name}`, async () => {
    assert.deepEqual(await interrupt(["-e", code]), { status: 130, stdout: "ready\n", stderr: "" });
  });

  test(`--timeout stops ${name}`, async () => {
    // A busy machine may use up the limit before the script is stuck.
    for (let limit = before.includes("createContext") ? 1 : 0.25; ; limit *= 2) {
      const { status, stdout, stderr } = await runWithOpenInput([`--timeout=${limit}`, "-e", code]);
      assert.equal(stderr, `webcl-host: stopped at the time limit of ${limit} s (--timeout)\n`);
      assert.equal(status, 124);
      if (stdout !== "" || limit > 30) return assert.equal(stdout, "ready\n");
    }
  });
}

test("--timeout stops the wait for a script on standard input", async () => {
  assert.equal((await runWithOpenInput(["--timeout", "0.1", "-"])).status, 124);
});

test("--timeout does not hold up a run that has ended", () => {
  assert.deepEqual(run(["--timeout", "1e300", "-e", "1"]), { status: 0, stdout: "", stderr: "" });
});

for (const [ending, steps, status] of [
  ["", 1e8, 0],
  ["context.releaseAll();", 1e8, 0],
  ["throw new Error('the end');", 1e8, 1],
  ["throw new Error('the end');", 0, 1],
  ["(await import('webcl/system')).exit(7);", 0, 7],
]) {
  test(`${ending || "ending"} with ${steps ? "a long" : "an endless"} kernel and a read in flight`, () => {
    const code = `${launch(steps)} globalThis.read = new WebCLEvent();
      queue.enqueueReadBuffer(buffer, false, 0, 8, new Uint32Array(2), null, read);
      queue.flush(); ${ending}`;
    const result = run(["--timeout", "60", "-e", code]);
    assert.equal(result.status, status, result.stderr);
    assert.match(result.stderr, status === 1 ? /^Error: the end$/m : /^$/);
  });
}

test("a callback that is the script's last act runs once", () => {
  const report = `() => { queue.enqueueReadBuffer(buffer, true, 0, 8, state); console.log(state[1]); }`;
  let expected = 0;
  for (let i = 0; i < 1e6; i++) expected = (Math.imul(expected, 1664525) + 1) >>> 0;
  for (const call of [
    "launched.setCallback(webcl.COMPLETE, ",
    "queue.finish(",
    "webcl.waitForEvents([launched], ",
  ]) {
    const cwd = folderWith({ "main.js": `${launch(1e6)} ${call}${report});` });
    assert.deepEqual(run(["main.js"], { cwd }), { status: 0, stdout: `${expected}\n`, stderr: "" });
  }
});

test("an error in a callback ends the run with 1", () => {
  const { status, stderr } = run(["-e", `${launch(1)} queue.finish(() => { throw Error("x"); });`]);
  assert.equal(status, 1);
  assert.match(stderr, /^Error: x$/m);
});
