// What the old spellings do that only a whole run shows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runPage } from "./page-support.mjs";
import { run } from "./support.mjs";

test("--list-device-twice doubles a list of one, except under --strict", () => {
  const code = `const devices = webcl.getPlatforms()[0].getDevices(webcl.DEVICE_TYPE_DEFAULT);
    const context = webcl.createContext(devices);
    console.log(devices.length, new Set(devices).size, context.getInfo(webcl.CONTEXT_NUM_DEVICES));`;
  assert.equal(run(["-e", code]).stdout, "1 1 1\n");
  assert.equal(run(["--list-device-twice", "-e", code]).stdout, "2 1 1\n");
  assert.equal(run(["--list-device-twice", "--strict", "-e", code]).stdout, "1 1 1\n");
});

test("a page may take the names for itself, before it touches WebCL", () => {
  const { status, stdout, stderr } = runPage(`<script>
    var WebCL = "mine", webcl = null, Map = null;
    function WebCLKernelArgumentTypes() {}
    var cl = new WebCLComputeContext();
    var context = cl.createContextFromType(null, cl.DEVICE_TYPE_DEFAULT, null, null);
    var size = cl.getMemObjectInfo(cl.createBuffer(context, cl.MEM_READ_ONLY, 12, null), cl.MEM_SIZE);
    document.write([WebCL, typeof WebCLKernelArgumentTypes, size, Float32Array(3).length].join(" "));
  </script>`);
  assert.equal(status, 0, stderr);
  assert.equal(stdout, "mine function 12 3\n");
});

test("a status that a page was given is named at the end", () => {
  const { status, stderr } = runPage(`<script>
    new WebCLComputeContext().createKernel(null, "k");
  </script>`);
  assert.equal(status, 0);
  assert.match(stderr, /createKernel: argument 1 must be a WebCLProgram/);
});

test("an error that passes through an adapter is placed in the script", () => {
  const { status, stderr } = run(["-e", "\nwebcl.createContext({ deviceType: 64 });"]);
  assert.equal(status, 1);
  assert.match(stderr, /INVALID_DEVICE_TYPE/);
  assert.match(stderr, /\[eval\]:2/);
  assert.doesNotMatch(stderr, /dialects/);
});
