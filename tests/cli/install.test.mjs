import assert from "node:assert/strict";
import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { folderWith, run } from "./support.mjs";

const build = process.env.WEBCL_BUILD_DIR;
const needsBuild = { skip: !build && "WEBCL_BUILD_DIR is not set" };

const CALLBACK = `
  const context = webcl.createContext(), queue = context.createCommandQueue();
  const program = context.createProgram("kernel void k(global int* a) { *a = 42; }");
  program.build();
  const kernel = program.createKernel("k"), buffer = context.createBuffer(webcl.MEM_READ_WRITE, 4);
  const event = new WebCLEvent(), result = new Int32Array(1);
  kernel.setArg(0, buffer);
  queue.enqueueNDRangeKernel(kernel, 1, null, [1], null, null, event);
  event.setCallback(webcl.COMPLETE, () => {
    queue.enqueueReadBuffer(buffer, true, 0, 4, result);
    console.log(result[0]);
  });`;

// CMake pads the search path with empty entries, and an empty entry means the working folder.
test("the program looks for no library in the working folder", needsBuild, () => {
  const { status, stderr } = run(["--version"], {
    binary: resolve(build, "webcl-host"),
    env: { LD_DEBUG: "libs", LD_LIBRARY_PATH: undefined },
  });
  assert.equal(status, 0);
  assert.match(stderr, /trying file=\//);
  assert.equal(stderr.match(/trying file=[^/].*/)?.[0], undefined);
});

test("an installed copy", needsBuild, async (t) => {
  const prefix = join(folderWith(), "a prefix");
  const installed = run(["--install", resolve(build), "--prefix", prefix], {
    binary: "cmake",
    env: { DESTDIR: undefined },
  });
  assert.equal(installed.status, 0, installed.stderr);
  const binary = join(prefix, "bin/webcl-host");
  const share = join(prefix, "share/webcl-host");
  const env = { LD_LIBRARY_PATH: undefined };

  await t.test("loads its libraries from the prefix", () => {
    const { stdout } = run([binary], { binary: "ldd", env });
    assert.doesNotMatch(stdout, /not found/);
    const paths = [...stdout.matchAll(/=> (.*) \(0x/g)].map(([, path]) => realpathSync(path));
    assert.ok(paths.find((path) => path.includes("/libwebcl."))?.startsWith(prefix), stdout);
    // A library that was copied into the prefix must win over the one that it was copied from.
    const copies = [...installed.stdout.matchAll(/Installing: (.*\/libnode\.so.*)/g)];
    for (const [, copy] of copies) assert.ok(paths.includes(realpathSync(copy)), stdout);
    const fromBuild = paths.filter((path) => path.startsWith(realpathSync(build) + "/"));
    assert.deepEqual(fromBuild, []);
  });

  await t.test("runs a callback that is a script's last act", () => {
    const { status, stdout, stderr } = run(["-e", CALLBACK], { binary, env });
    assert.deepEqual([status, stdout], [0, "42\n"], stderr);
  });

  await t.test("runs its conformance tests", () => {
    const file = join(share, "conformance/webcl-buffers.mjs");
    const { status, stdout, stderr } = run(["test", file], { binary, env });
    assert.equal(status, 0, stdout + stderr);
    assert.match(stdout, /^PASS .*\n1 passed, 0 failed, 0 skipped\n$/);
  });

  await t.test("has the demos, types and headers", () => {
    for (const path of [`${share}/demos/rand.js`, `${share}/types/webcl.d.ts`]) {
      assert.ok(existsSync(path), path);
    }
    assert.ok(existsSync(join(prefix, "include/webcl")));
  });
});
