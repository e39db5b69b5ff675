import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { folderWith, run } from "./support.mjs";

// PoCL alone, whatever else the machine has.
const vendors = process.env.OCL_ICD_VENDORS ?? "/etc/OpenCL/vendors";
const isFolder = existsSync(vendors) && statSync(vendors).isDirectory();
const icd = isFolder ? readdirSync(vendors).find((name) => /pocl.*\.icd$/.test(name)) : undefined;
const needsPocl = { skip: icd === undefined && "PoCL is not registered" };
const pocl = {
  OCL_ICD_VENDORS: folderWith(icd ? { [icd]: readFileSync(join(vendors, icd)) } : {}),
  OCL_ICD_FILENAMES: undefined,
  POCL_DEVICES: "pthread",
  WEBCL_DEVICE: undefined,
};
const noDriver = { OCL_ICD_VENDORS: folderWith() };
const twins = { POCL_DEVICES: "pthread pthread" };

const runOnPocl = (args, env = {}) => run(args, { env: { ...pocl, ...env } });
const devicesOf = (args, env) => JSON.parse(runOnPocl(["devices", "--json", ...args], env).stdout);
const printed = (stdout) => ({ status: 0, stdout, stderr: "" });

// On a machine with NVIDIA's library, hiding its registration earns a notice.
const withoutNotice = (result) => ({
  ...result,
  stderr: result.stderr.replace(/^webcl-host: NVIDIA.*\n/m, ""),
});

// A script that runs one group of the kernel `k` over `data`, and then `after`.
const kernelScript = (source, values, after, { size = "1", options = "" } = {}) => `
  const context = webcl.createContext(), queue = context.createCommandQueue();
  const program = context.createProgram(${JSON.stringify(source)});
  program.build(null, "${options}");
  const kernel = program.createKernel("k"), device = queue.getInfo(webcl.QUEUE_DEVICE);
  const size = ${size}, data = new Int32Array(${values});
  const buffer = context.createBuffer(webcl.MEM_READ_WRITE, data.byteLength, data);
  kernel.setArg(0, buffer);
  queue.enqueueNDRangeKernel(kernel, 1, null, [size], [size]);
  queue.enqueueReadBuffer(buffer, true, 0, data.byteLength, data);
  ${after}`;

test("devices says what a script sees, as text and as JSON", needsPocl, () => {
  const code = `console.log(JSON.stringify(webcl.getPlatforms()[0].getDevices().map((device) =>
    [webcl.DEVICE_NAME, webcl.DEVICE_MAX_COMPUTE_UNITS].map((name) => device.getInfo(name)))))`;
  const seen = JSON.parse(runOnPocl(["-e", code], twins).stdout);
  const devices = devicesOf([], twins);
  assert.deepEqual(
    devices.map((one) => [one.index, one.type, one.default, one.name, one.computeUnits]),
    [
      [0, "cpu", true, ...seen[0]],
      [1, "cpu", false, ...seen[1]],
    ],
  );
  assert.equal(devices[0].platform, "Portable Computing Language");
  assert.ok(devices[0].extensions.includes("KHR_fp64"));
  const { status, stdout } = runOnPocl(["devices"], twins);
  assert.equal(status, 0);
  assert.deepEqual(stdout.match(/^\d.*/gm), [
    `0  cpu  ${seen[0][0]} (default)`,
    `1  cpu  ${seen[1][0]}`,
  ]);
});

test("--device and WEBCL_DEVICE choose by index, name or type", needsPocl, () => {
  const chosen = (args, env) => devicesOf(args, { ...twins, ...env }).map((one) => one.default);
  assert.deepEqual(chosen(["--device", "1"]), [false, true]);
  assert.deepEqual(chosen([], { WEBCL_DEVICE: "1" }), [false, true]);
  assert.deepEqual(chosen(["--device", "0"], { WEBCL_DEVICE: "1" }), [true, false]);
  assert.deepEqual(chosen([], { WEBCL_DEVICE: "" }), [true, false]);
  assert.deepEqual(chosen(["--device", "CPU"]), [true, false]);
});

test("the chosen device is listed first, and is the default context's", needsPocl, () => {
  // Unlike twins, these two have different names.
  const env = { POCL_DEVICES: "pthread basic" };
  const names = devicesOf([], env).map(({ name }) => name);
  assert.notEqual(names[0], names[1]);
  const code = `for (const device of [webcl.getPlatforms()[0].getDevices()[0],
    webcl.createContext().createCommandQueue().getInfo(webcl.QUEUE_DEVICE)]) {
    console.log(device.getInfo(webcl.DEVICE_NAME));
  }`;
  for (const [choice, index] of [
    ["0", 0],
    ["1", 1],
    [names[1].slice(0, 5).toUpperCase(), 1],
  ]) {
    const result = withoutNotice(runOnPocl(["--device", choice, "-e", code], env));
    assert.deepEqual(result, printed(`${names[index]}\n`.repeat(2)), choice);
  }
});

test("a choice that matches nothing lists the devices, and nothing runs", needsPocl, () => {
  for (const [choice, args, env] of [
    ["2", ["--device", "2", "-e", "console.log(1)"]],
    ["gpu", ["--device", "gpu", "-e", "console.log(1)"]],
    ["abacus", ["-e", "console.log(1)"], { WEBCL_DEVICE: "abacus" }],
    ["abacus", ["devices", "--device", "abacus"]],
  ]) {
    const { status, stdout, stderr } = runOnPocl(args, { ...twins, ...env });
    assert.deepEqual([status, stdout], [2, ""], choice);
    assert.match(stderr, new RegExp(`no device matches "${choice}".*\n +0 +cpu .*\n +1 +cpu `));
  }
});

test("a missing type falls back with one line, and is an error under --strict", needsPocl, () => {
  const code = `for (let i = 0; i < 2; i++) {
    const [device] = webcl.createContext(webcl.DEVICE_TYPE_GPU).getInfo(webcl.CONTEXT_DEVICES);
    console.log(device.getInfo(webcl.DEVICE_TYPE) === webcl.DEVICE_TYPE_CPU);
  }`;
  const lenient = withoutNotice(runOnPocl(["-e", code]));
  assert.deepEqual([lenient.status, lenient.stdout], [0, "true\ntrue\n"]);
  assert.match(lenient.stderr, /^webcl-host: .*type gpu.*has none; using .+\n$/);
  const strict = runOnPocl(["--strict", "-e", code]);
  assert.deepEqual([strict.status, strict.stdout], [1, ""]);
  assert.match(strict.stderr, /^DEVICE_NOT_FOUND: .*type gpu/m);
});

test("with no driver the lists are empty, and the error says what to install", () => {
  const advice = /no OpenCL driver was found.*pocl-opencl-icd/;
  const code = "console.log(webcl.getPlatforms()); webcl.createContext()";
  const script = runOnPocl(["-e", code], noDriver);
  assert.deepEqual([script.status, script.stdout], [1, "[]\n"]);
  assert.match(script.stderr, advice);
  const list = runOnPocl(["devices", "--json"], noDriver);
  assert.deepEqual([list.status, JSON.parse(list.stdout)], [1, []]);
  assert.match(list.stderr, advice);
  assert.deepEqual(runOnPocl(["-e", "console.log(1)"], noDriver), printed("1\n"));
});

test("a cache folder that cannot be made is named", needsPocl, () => {
  const POCL_CACHE_DIR = join(folderWith({ file: "" }), "file/cache");
  const { status, stderr } = runOnPocl(["-e", "webcl.createContext()"], { POCL_CACHE_DIR });
  assert.equal(status, 1);
  assert.match(stderr, /^DEVICE_NOT_FOUND: .*cache folder/m);
  assert.ok(stderr.includes(POCL_CACHE_DIR), stderr);
});

test("an NVIDIA driver that is not registered is explained", needsPocl, () => {
  const folder = folderWith({ "libnvidia-opencl.so.1": "" });
  const LD_LIBRARY_PATH = [folder, process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter);
  for (const [args, env, status] of [
    [["devices"], pocl, 0],
    [["-e", "webcl.createContext(webcl.DEVICE_TYPE_GPU)"], pocl, 0],
    [["--device", "gpu", "-e", "1"], pocl, 2],
    [["-e", "webcl.createContext()"], noDriver, 1],
  ]) {
    const result = runOnPocl(args, { ...env, LD_LIBRARY_PATH });
    const remedy = `${folder}/libnvidia-opencl.so.1 into ${env.OCL_ICD_VENDORS}/nvidia.icd`;
    assert.ok(result.stderr.includes(remedy), `${args.join(" ")}: ${result.stderr}`);
    assert.equal(result.status, status);
  }
});

test("--build-options add up, and join the script's own", needsPocl, () => {
  const source = "kernel void k(global int* a) { *a = A * 100 + B * 10 + C; }";
  const code = kernelScript(source, 1, "console.log(data[0])", { options: "-D C=3" });
  const args = ["--build-options", "-D A=1", "--build-options=-DB=2", "-e", code];
  assert.deepEqual(withoutNotice(runOnPocl(args)), printed("123\n"));
  const refused = runOnPocl(["--build-options", "-no-such-option", ...args]);
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /^INVALID_BUILD_OPTIONS: [^]*-no-such-option/m);
});

// The basic device runs kernels on the caller's thread.
for (const POCL_DEVICES of ["pthread", "basic"]) {
  test(`integer division by zero does not end the process on ${POCL_DEVICES}`, needsPocl, () => {
    const source = `kernel void k(global int* a) {
      a[4] = a[0] / a[1]; a[5] = a[0] % a[1]; a[6] = a[2] / a[3]; a[7] = a[0] + 1;
    }`;
    const code = kernelScript(
      source,
      "[41, 0, -(2 ** 31), -1, 0, 0, 0, 0]",
      "console.log(data[7])",
    );
    assert.deepEqual(withoutNotice(runOnPocl(["-e", code], { POCL_DEVICES })), printed("42\n"));
  });
}

test("a large private array lives across a barrier in the largest group", needsPocl, () => {
  const source = `kernel void k(global int* data) {
    float a[4096];
    int id = get_global_id(0);
    for (int i = 0; i < 4096; i++) a[i] = i + id;
    barrier(CLK_GLOBAL_MEM_FENCE);
    data[id] = a[data[id]];
  }`;
  const code = kernelScript(
    source,
    "Array.from({ length: size }, (_, id) => (id * 7) % 4096)",
    "console.log(size > 1, data.findIndex((value, id) => value !== ((id * 7) % 4096) + id))",
    { size: "kernel.getWorkGroupInfo(device, webcl.KERNEL_WORK_GROUP_SIZE)" },
  );
  assert.deepEqual(withoutNotice(runOnPocl(["-e", code])), printed("true -1\n"));
});
