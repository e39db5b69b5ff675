// What holds for every installed copy, whichever package it came from.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { folderWith, repository, run } from "./support.mjs";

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

const PAGE = `<canvas id="c" width="4" height="4"></canvas><script>
  const pen = c.getContext("2d");
  pen.fillStyle = "#010203";
  pen.fillRect(0, 0, 4, 4);
  console.log(pen.getImageData(0, 0, 1, 1).data.join());
</script>`;

// Runs a program that must succeed, with no help from the environment, and returns its output.
export function succeed(binary, args, { env = {}, ...options } = {}) {
  const { status, stdout, stderr } = run(args, {
    binary,
    env: { LD_LIBRARY_PATH: undefined, DESTDIR: undefined, ...env },
    ...options,
  });
  assert.equal(status, 0, `${binary} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

export function filesBelow(folder) {
  return succeed("find", [folder, "!", "-type", "d", "-printf", "%P\\n"]).trim().split("\n").sort();
}

// Runs a kernel, which needs the helper, and a page, which needs a plug-in.
export function assertWorks(prefix) {
  const program = join(prefix, "bin/webcl-host");
  const cwd = folderWith({ "page.html": PAGE });
  const env = { LD_DEBUG: "libs", LD_DEBUG_OUTPUT: join(cwd, "loader") };
  assert.equal(succeed(program, ["-e", CALLBACK], { cwd, env }), "42\n");
  assert.match(succeed(program, ["page.html"], { cwd, env }), /^1,2,3,255$/m);

  const log = readdirSync(cwd)
    .filter((name) => name.startsWith("loader"))
    .map((name) => readFileSync(join(cwd, name), "utf8"))
    .join("");
  const loaded = [...log.matchAll(/calling init: (\/.*)/g)].map(([, path]) => realpathSync(path));
  for (const name of ["/libwebcl.so", "/libwebcl-canvas.so"]) {
    assert.ok(loaded.find((path) => path.includes(name))?.startsWith(prefix), name);
  }
  assert.deepEqual(
    loaded.filter((path) => path.startsWith(realpathSync(repository) + "/")),
    [],
  );
}
