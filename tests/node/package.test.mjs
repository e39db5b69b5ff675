// The npm package as a user gets it: packed, and installed into an empty project.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, repository, run } from "../cli/support.mjs";
import { USES_ALL, USES_ALL_OUTPUT, builtPackage, node } from "./support.mjs";

const TYPED = {
  "imports.mts": `
    import webcl, { WebCLEvent } from "webcl";
    import { open } from "webcl/compute";
    import { GPU } from "webcl/gpu";
    import { readFile } from "webcl/system";
    const queue: WebCLCommandQueue = webcl.createContext().createCommandQueue();
    queue.enqueueMarker(new WebCLEvent());
    open().array(new Float32Array(readFile("a").buffer));
    new GPU({ mode: "opencl" }).destroy();
    // @ts-expect-error
    webcl.createContext().createBuffer();`,
  "requires.cts": `
    import cl = require("webcl");
    import compute = require("webcl/compute");
    import gpu = require("webcl/gpu");
    new gpu.GPU().createKernel(function () { return this.thread.x; });
    const name: string = cl.getPlatforms()[0].getInfo(cl.PLATFORM_NAME);
    const tag: number = cl.type.UINT;
    new cl.WebCLEvent().release();
    compute.open();
    // @ts-expect-error
    cl.getPlatform();`,
};

test("a packed tarball", async (t) => {
  const cwd = folderWith({ "package.json": "{}", "main.mjs": USES_ALL, ...TYPED });
  const npm = (...args) => {
    const { status, stdout, stderr } = run([...args, "--offline", "--no-audit"], {
      binary: "npm",
      cwd,
      env: { npm_config_cache: join(cwd, "cache") },
    });
    assert.equal(status, 0, stderr);
    return stdout.trim();
  };
  npm("install", "--ignore-scripts", `./${npm("pack", builtPackage)}`);

  await t.test("works with no build step and no other package", () => {
    const { stdout, stderr } = node(["main.mjs"], { cwd });
    assert.equal(stdout, USES_ALL_OUTPUT, stderr);
  });

  await t.test("carries the helper, the plug-in and the licences", () => {
    const binaries = `${process.platform}-${process.arch}`;
    for (const file of [
      `${binaries}/webcl-kernel`,
      `${binaries}/libwebcl-blas.so`,
      "third-party-notices.txt",
    ]) {
      assert.ok(existsSync(join(cwd, "node_modules/webcl/dist", file)), file);
    }
  });

  await t.test("has types for import and require", () => {
    const tsc = join(repository, "node_modules/typescript/bin/tsc");
    const options = "--noEmit --strict --module node16 --lib es2022 --skipDefaultLibCheck".split(
      " ",
    );
    const { status, stdout } = node([tsc, ...options, ...Object.keys(TYPED)], { cwd });
    assert.equal(status, 0, stdout);
  });
});
