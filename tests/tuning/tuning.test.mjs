// What tuning sends to the driver, and that a script cannot tell. layer.c shows the driver's calls.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { test } from "node:test";
import { folderWith, repository, run } from "../cli/support.mjs";

const layer = process.env.TUNING_LAYER ?? join(repository, "build/libtuning-layer.so");
const driverCache = folderWith();
const AS_GPU = { LAYER_GPU: "1" };

// Each run has a cache of its own for the host, unless `env` names one.
function attempt(script, flags, args, env = {}) {
  const folder = folderWith();
  const log = join(folder, "calls");
  const result = run([join(repository, "tests/tuning", script), ...flags, "--", ...args], {
    env: {
      WEBCL_DEVICE: "pthread",
      OPENCL_LAYERS: layer,
      LAYER_LOG: log,
      POCL_CACHE_DIR: driverCache,
      XDG_CACHE_HOME: folder,
      ...env,
    },
  });
  const calls = readFileSync(log, "utf8").split("\n");
  return {
    ...result,
    count: (pattern) => calls.filter((call) => pattern.test(call)).length,
    shapes: calls.flatMap((call) => call.match(/^launch (\S+)/)?.[1] ?? []),
  };
}

function succeed(...args) {
  const result = attempt(...args);
  assert.equal(result.status, 0, result.stderr);
  return result;
}

const loop = (args, flags = [], env = {}) => succeed("loop.mjs", flags, args.map(String), env);
const distinct = (list) => [...new Set(list)];
const hasSecondCore = availableParallelism() > 1;

for (const [device, env] of [
  ["CPU", {}],
  ["GPU", AS_GPU],
]) {
  test(`random graphs look the same with and without tuning, on a ${device}`, () => {
    const seed = ["--seed", String(device.charCodeAt(0))];
    const tuned = succeed("graph.mjs", seed, ["12"], env);
    const literal = succeed("graph.mjs", [...seed, "--no-tune"], ["12"], env);
    assert.equal(tuned.stdout, literal.stdout);
    for (const seen of ["held 3", "status -14", "callback -1", "in order true", "blocking read"]) {
      assert.ok(tuned.stdout.includes(seen), seen);
    }
    assert.ok(tuned.count(/event=1/) < literal.count(/event=1/));
    assert.equal(tuned.count(/fed=1/) > 0, device === "GPU" && hasSecondCore);
  });

  test(`large transfers arrive whole, on a ${device}`, () => {
    const { stdout, count } = succeed("transfers.mjs", ["--seed", "1"], [], env);
    assert.equal(stdout, "intact\n");
    // Of the 36 reads, a GPU gets most in chunks, and a CPU's driver only those that do not block.
    assert.ok(device === "GPU" ? count(/^read/) > 60 : count(/^read/) < 12);
  });

  test(`another group gives the same bits, on a ${device}`, () => {
    // Enough launches for a duel, however fast the machine is.
    for (let launches = 256; ; launches *= 2) {
      const tuned = loop(["blind", 600, launches], [], env);
      if (distinct(tuned.shapes).length === 1 && launches < 50_000) continue;
      assert.notDeepEqual(distinct(tuned.shapes), ["4x2"]);
      assert.equal(tuned.shapes.length, launches);
      assert.equal(tuned.stdout, loop(["blind", 600, launches], ["--no-tune"], env).stdout);
      break;
    }
  });
}

test("--no-tune sends the loop as it is written, and tuning sends less", () => {
  const literal = loop(["blind", 16, 2000], ["--no-tune"]);
  assert.equal(literal.count(/^launch 4x2 waits=\d event=1/), 2000);
  assert.ok(literal.count(/waits=1/) > 1000);
  assert.ok(literal.count(/^flush/) >= 2000);
  assert.equal(literal.count(/^argument 2$/), 2000);

  const tuned = loop(["blind", 16, 2000]);
  assert.equal(tuned.stdout, literal.stdout);
  assert.equal(tuned.count(/waits=1/), 0);
  assert.ok(tuned.count(/event=1/) < 400);
  assert.ok(tuned.count(/^flush/) < 600);
  assert.equal(tuned.count(/^argument 2$/), 1);
});

test("a kernel that sees its group through a helper keeps it", () => {
  assert.deepEqual(distinct(loop(["seeing", 600, 256], [], AS_GPU).shapes), ["4x2"]);
});

test("a short script makes a CPU's driver compile no other shape", () => {
  assert.deepEqual(distinct(loop(["blind", 64, 100]).shapes), ["4x2"]);
});

test("a group that the script gives is checked, though it may not be used", () => {
  const { status, stderr } = attempt("loop.mjs", [], ["blind", "30", "1"]);
  assert.equal(status, 1);
  assert.match(stderr, /does not divide globalWorkSize/);
});

test("a launch that the driver refuses the feeder fails finish()", { skip: !hasSecondCore }, () => {
  const env = { ...AS_GPU, LAYER_REFUSE: "500" };
  const { status, stderr } = attempt("loop.mjs", [], ["blind", "16", "20000"], env);
  assert.equal(status, 1);
  assert.match(stderr, /OUT_OF_RESOURCES/);
});

test("nothing runs that waits on a launch refused to the feeder", { skip: !hasSecondCore }, () => {
  const { stdout } = succeed("refused.mjs", [], [], { ...AS_GPU, LAYER_REFUSE: "20" });
  assert.match(stdout, /^EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST\nOUT_OF_RESOURCES\n(\d+) \1\n$/);
});

function profileOf(args, env) {
  const path = join(folderWith(), "a trace.json");
  const result = loop(args, ["--profile", path], env);
  const { traceEvents } = JSON.parse(readFileSync(path, "utf8"));
  const spans = (category, name) =>
    traceEvents.filter((event) => event.cat === category && event.name === name);
  return { ...result, spans };
}

test("a second run starts in the winning shape, and compiles nothing", () => {
  const env = { XDG_CACHE_HOME: folderWith() };
  const hasWinner = () =>
    readdirSync(env.XDG_CACHE_HOME, { recursive: true }).some((path) => /groups\/./.test(path));
  const compiled = () =>
    readdirSync(driverCache, { recursive: true })
      .filter((path) => /\.(so|bc)$/.test(path))
      .map((path) => [path, statSync(join(driverCache, path)).mtimeMs]);
  assert.equal(profileOf(["blind", 600, 2], env).spans("build", "front end").length, 1);
  let first;
  for (let launches = 512; !hasWinner() && launches < 50_000; launches *= 2) {
    first = loop(["blind", 600, launches], [], env);
  }
  const before = compiled();
  const second = profileOf(["blind", 600, 10], env);
  assert.deepEqual(distinct(second.shapes), [first.shapes.at(-1)]);
  assert.deepEqual(second.spans("build", "front end"), []);
  assert.deepEqual(compiled(), before);
});

test("--profile traces calls, builds, launches and transfers, and names the largest", () => {
  const { stderr, spans } = profileOf(["blind", 600, 300]);
  const launches = spans("kernel", "blind");
  const calls = spans("call", "enqueueNDRangeKernel");
  assert.equal(launches.length, 300);
  assert.equal(calls.length, 300);
  assert.equal(spans("build", "driver build").length, 1);
  const [read] = spans("transfer", "read buffer");
  assert.equal(read.args.bytes, 4 * 600 * 602);
  // The device's clock has been put on ours.
  assert.ok(launches.every(({ ts, dur }, index) => ts >= calls[index].ts && ts + dur <= read.ts));

  const costs = [...stderr.matchAll(/^ +([\d.]+) ms {2}(.*)$/gm)];
  assert.equal(costs.length, 5);
  assert.ok(costs.every((cost, index) => index === 0 || +cost[1] <= +costs[index - 1][1]));
  const total = launches.reduce((sum, { dur }) => sum + dur, 0) / 1000;
  const listed = costs.find((cost) => /kernel +blind, 300 times/.test(cost[2]));
  assert.ok(Math.abs(listed[1] - total) < 0.2);
});

test("--profile refuses a file that it could not write, before the run", () => {
  const path = join(folderWith(), "missing/trace.json");
  const { status, stdout, stderr } = run(["--profile", path, "-e", "console.log(1)"]);
  assert.deepEqual([status, stdout, existsSync(path)], [2, "", false]);
  assert.match(stderr, /cannot write/);
});

test("the text for a GPU casts a colour below zero to black", () => {
  const script = `import { open } from "webcl/compute";
    const cl = open();
    const a = cl.array(Float32Array.of(-2.5, 300));
    cl.compile("kernel void k(global float* a) { a += get_global_id(0); *a = (uchar)*a; }").k.run([2], a);
    console.log(...(await a.read()));`;
  const env = { WEBCL_DEVICE: "pthread", OPENCL_LAYERS: layer, ...AS_GPU };
  assert.equal(run(["-e", script], { env }).stdout, "0 44\n");
});
