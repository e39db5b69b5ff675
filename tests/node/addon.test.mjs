// WebCL as a guest of Node: its modules, its loop, its threads and its ways to end.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { node, outputOf, projectWith, setUp } from "./support.mjs";

const ENDLESS = "while (*a == 0) {}";

test("require and import give the same objects", () => {
  const code = `
    import assert from "node:assert/strict";
    import { createRequire } from "node:module";
    const require = createRequire(import.meta.url);
    const all = await import("webcl");
    assert.equal(require("webcl"), all.default);
    assert.equal(all.default, globalThis.webcl);
    const globals = Object.getOwnPropertyNames(globalThis).filter((name) => name in all);
    assert.equal(globals.length, Object.keys(all).length - 1);
    for (const name of globals) {
      assert.equal(all[name], globalThis[name], name);
      assert.equal(all[name], require("webcl")[name], name);
    }
    for (const name of ["webcl/system", "webcl/compute", "webcl/gpu"]) {
      const imported = { ...(await import(name)) };
      delete imported.default;
      assert.deepEqual(imported, require(name));
      assert(Object.keys(imported).length > 1 && !Object.values(imported).includes(undefined));
    }
    console.log(globals.length);`;
  assert.equal(outputOf(code, { type: "mjs" }), "15\n");
  assert.equal(outputOf(code, { type: "mjs", env: { WEBCL_STRICT: "1" } }), "15\n");
});

test("loading starts no driver, and leaves the built-ins alone", () => {
  const code = `
    const before = Float32Array;
    require("webcl");
    const maps = require("fs").readFileSync("/proc/self/maps", "utf8");
    console.log(maps.includes("libOpenCL"), before === Float32Array, typeof window);`;
  assert.equal(outputOf(code), "false true undefined\n");
});

test("a script for node-webcl runs as it was written", () => {
  const code = `
    var nodejs = typeof window === "undefined";
    if (nodejs) WebCL = require("./node_modules/webcl/../webcl");
    var platform = WebCL.getPlatforms()[0];
    var context = WebCL.createContext({ deviceType: WebCL.DEVICE_TYPE_DEFAULT, platform: platform });
    var device = context.getInfo(WebCL.CONTEXT_DEVICES)[0];
    var program = context.createProgram(
      "__kernel void k(__global uint* a, uint n) { a[get_global_id(0)] *= n; }");
    program.build([device]);
    var kernel = program.createKernel("k"), queue = context.createCommandQueue(device, 0);
    var buffer = context.createBuffer(WebCL.MEM_READ_WRITE, 2 * WebCL.size.INT);
    var mapped = queue.enqueueMapBuffer(buffer, WebCL.TRUE, WebCL.MAP_WRITE, 0, 8);
    new Uint32Array(mapped).set([3, 4]);
    queue.enqueueUnmapMemObject(buffer, mapped);
    kernel.setArg(0, buffer, WebCL.type.MEM);
    kernel.setArg(1, 5, WebCL.type.INT | WebCL.type.UNSIGNED);
    queue.enqueueNDRangeKernel(kernel, null, [2], [1]);
    queue.enqueueTask(kernel);
    var result = new Uint32Array(2), event = new WebCL.WebCLEvent();
    queue.enqueueReadBuffer(buffer, false, { buffer: result, offset: 0, size: 8 }, null, event);
    event.setCallback(WebCL.COMPLETE, function (done, data) {
      console.log(done.status, data, result.join());
    }, "data");
    WebCL.createContext(WebCL.DEVICE_TYPE_DEFAULT, [WebCL.CONTEXT_PLATFORM, platform]).release();`;
  assert.equal(outputOf(code), "0 data 75,20\n");
});

test("a callback keeps Node alive, and its ticks and microtasks follow it at once", () => {
  const code = `${setUp()}
    launch();
    queue.finish(() => {
      setImmediate(() => console.log("immediate"));
      Promise.resolve().then(() => console.log("microtask"));
      process.nextTick(() => console.log("tick"));
      console.log(read());
    });`;
  assert.equal(outputOf(code), "42\ntick\nmicrotask\nimmediate\n");
});

test("what a callback throws is an uncaught exception", () => {
  const code = `${setUp()}
    queue.finish(() => context.createBuffer(webcl.MEM_READ_WRITE, 0));`;
  const { status, stderr } = node(["-e", code]);
  assert.equal(status, 1);
  assert.match(stderr, /INVALID_BUFFER_SIZE.*createBuffer/);

  const handled = `${code}
    process.on("uncaughtException", (error) => {
      queue.finish(() => console.log(error.name, error instanceof WebCLException));
    });`;
  assert.equal(outputOf(handled), "INVALID_BUFFER_SIZE true\n");
});

test("workers compute side by side, into shared memory, and may be the only users", () => {
  const worker = `${setUp()}
    const { workerData: { shared, index } } = require("node:worker_threads");
    for (let count = 0; count <= index; count++) launch();
    queue.finish(() => read(shared.subarray(index)));`;
  const code = `
    import { once } from "node:events";
    import { Worker } from "node:worker_threads";
    const shared = new Int32Array(new SharedArrayBuffer(16));
    const work = (index) => once(new Worker("./worker.cjs", { workerData: { shared, index } }), "exit");
    await Promise.all([0, 1, 2].map(work));
    await work(3);
    console.log(shared.join());`;
  const files = { "worker.cjs": worker };
  assert.equal(outputOf(code, { type: "mjs", files }), "42,84,126,168\n");
});

test("a worker can be terminated with builds, transfers and callbacks in flight", () => {
  const worker = `${setUp()}
    const gate = context.createUserEvent();
    context.createCommandQueue().enqueueReadBuffer(buffer, false, 0, 4, new Int32Array(1), [gate]);
    context.createProgram("kernel void other() {}").build(null, "", () => {});
    require("node:worker_threads").parentPort.postMessage("busy");
    (function again() {
      launch();
      queue.enqueueReadBuffer(buffer, false, 0, 4, new Int32Array(1));
      queue.finish(again);
    })();`;
  const code = `${setUp()}
    const { Worker } = require("node:worker_threads");
    (async () => {
      for (const delay of [0, 30]) {
        const worker = new Worker("./worker.cjs");
        await require("node:events").once(worker, "message");
        await new Promise((resolve) => setTimeout(resolve, delay));
        await worker.terminate();
      }
      launch();
      console.log(read());
    })();`;
  assert.equal(outputOf(code, { files: { "worker.cjs": worker } }), "42\n");
});

test("process.exit keeps its status while the driver compiles, and exit listeners have WebCL", () => {
  const code = `${setUp(`*a = ${Date.now() % 1e9};`)}
    process.on("exit", () => console.log(buffer.getInfo(webcl.MEM_SIZE)));
    launch();
    queue.flush();
    setTimeout(() => process.exit(7), 20);`;
  const { status, stdout, stderr } = node(["-e", code]);
  assert.deepEqual([status, stdout], [7, "4\n"], stderr);
});

test("slow exit listeners do not make process.exit crash a compiler that has just begun", () => {
  for (const milliseconds of [2, 4, 7, 11]) {
    const code = `${setUp(`*a = ${Date.now() % 1e9};`)}
      process.on("exit", () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${milliseconds}));
      launch();
      queue.flush();
      process.exit(7);`;
    assert.equal(node(["-e", code]).status, 7);
  }
});

test("an endless kernel keeps neither a worker nor the process from ending", () => {
  const endless = `${setUp(ENDLESS)} launch(); queue.flush();`;
  const env = { WEBCL_TRUSTED: "1" };
  assert.equal(node(["-e", `${endless} process.exit(3)`], { env }).status, 3);
  const code = `
    const { Worker } = require("node:worker_threads");
    new Worker("./worker.cjs").on("exit", (status) => console.log("ended", status));`;
  assert.equal(outputOf(code, { files: { "worker.cjs": endless }, env }), "ended 0\n");
});

test("Node's signal handlers outlive the driver's start", () => {
  const code = `
    process.on("SIGUSR2", () => { console.log("handled"); process.exit(); });
    ${setUp()}
    process.kill(process.pid, "SIGUSR2");
    setTimeout(() => {}, 60000);`;
  assert.equal(outputOf(code), "handled\n");
});

test("the environment gives the options", () => {
  const asks = (code, env) => node(["-p", `require("webcl"); ${code}`], { env });
  assert.equal(asks("typeof webcl.getPlatformIDs", {}).stdout, "function\n");
  assert.equal(asks("typeof webcl.getPlatformIDs", { WEBCL_STRICT: "1" }).stdout, "undefined\n");
  assert.match(asks("", { WEBCL_STRICT: "yes" }).stderr, /WEBCL_STRICT must be 1 or 0, not "yes"/);
  assert.match(asks("webcl.createContext()", { WEBCL_DEVICE: "abacus" }).stderr, /abacus/);
  const defined = { WEBCL_BUILD_OPTIONS: "-D VALUE=9" };
  assert.equal(
    outputOf(`${setUp("*a = VALUE;")} launch(); console.log(read())`, { env: defined }),
    "9\n",
  );
});

test("a kernel includes from beside the script, and its stray access is stopped and named", () => {
  const body = String.raw`\n#include \"value.h\"\n *a = VALUE; a[1] = 0;`;
  const cwd = projectWith({
    "lib/main.cjs": `${setUp(body)} launch(); console.log(read());`,
    "lib/value.h": "#define VALUE 6",
  });
  const env = { WEBCL_REPORT_BOUNDS: "1" };
  const { stdout, stderr } = node(["lib/main.cjs"], { cwd, env });
  assert.equal(stdout, "6\n", stderr);
  assert.match(stderr, /^webcl: .*argument 0/m);
});

test("a worker has the options of its own environment", () => {
  const code = `
    const source = 'console.log(typeof require("webcl").getPlatformIDs)';
    console.log(typeof require("webcl").getPlatformIDs);
    new (require("node:worker_threads").Worker)(source, { eval: true, env: { WEBCL_STRICT: "1" } });`;
  assert.equal(outputOf(code), "function\nundefined\n");
});

test("webcl/system has arguments, files and streams", () => {
  const code = `
    import { args, exit, readFile, writeFile } from "webcl/system";
    writeFile("out", "abcdef");
    writeFile("out", Uint8Array.of(0, 88, 0).subarray(1, 2), { offset: 2 });
    writeFile("out", readFile("-"), { append: true });
    const part = readFile("out", { offset: 1, length: 3 });
    const text = readFile(new URL("a b.txt", import.meta.url), "utf-8");
    writeFile("-", [args, part, part.buffer.byteLength, text].join("|"));
    try { readFile("missing"); } catch (error) { console.log("|" + error.code); }
    exit(5);`;
  const cwd = projectWith({ "main.mjs": code, "a b.txt": Buffer.from("\ufeffé", "utf16le") });
  const { status, stdout, stderr } = node(["main.mjs", "--", "x", "y"], { cwd, input: "!" });
  assert.deepEqual([status, stdout], [5, "x,y|98,88,100|3|é|ENOENT\n"], stderr);
  assert.equal(readFileSync(join(cwd, "out"), "utf8"), "abXdef!");
});

test("a Node that the package has no addon for is told so", () => {
  const code = `Object.defineProperty(process.versions, "modules", { value: "1" }); require("webcl")`;
  assert.match(node(["-e", code]).stderr, /no addon for Node .*\(ABI 1\).*only for ABI \d+/);
});
