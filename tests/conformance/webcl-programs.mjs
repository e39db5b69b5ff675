// webcl-host: --strict
// Building programs and making kernels.

import { test, assert } from "webcl/test";
import {
  assertInfo,
  assertRefused,
  atLeast,
  isString,
  refusals,
  strictTest,
} from "./support/checks.mjs";
import { Bench, NOT_A_CONSTANT, device, lazy, pause } from "./support/fixtures.mjs";

const bench = new Bench();
const { context } = bench;
const SOURCE = `// Text beyond ASCII: größe, 大小.
  #ifndef VALUE
  #define VALUE 1
  #endif
  int helper(void) { return VALUE; }
  kernel void store(global int* out) { *out = helper(); }
  kernel __attribute__((reqd_work_group_size(1, 1, 1))) void fixed(global int* out, int at) {
    volatile local int scratch[64];
    scratch[at & 63] = 1;
    *out = scratch[0];
  }`;
const FAULT_ON_LINE_3 = "kernel void broken(global int* out)\n{\n  *out = undeclared_name;\n}";

const built = lazy(() => bench.program(SOURCE));
const unbuilt = () => context.createProgram(SOURCE);
const buildStatus = (program) => program.getBuildInfo(device, WebCL.PROGRAM_BUILD_STATUS);
const buildInBackground = (program) => new Promise((done) => program.build(null, null, done));

function stored(program) {
  const [kernel, output] = [program.createKernel("store"), bench.buffer(4)];
  bench.launch(kernel, [output]);
  kernel.release();
  return bench.read(output, Int32Array)[0];
}

function assertLogNamesTheFault(program) {
  assert.equal(buildStatus(program), WebCL.BUILD_ERROR);
  const log = program.getBuildInfo(device, WebCL.PROGRAM_BUILD_LOG);
  assert(log.includes("undeclared_name") && /[:( ]3[:),]/.test(log), log);
  assertRefused(() => program.createKernel("broken"), "INVALID_PROGRAM_EXECUTABLE");
}

test("a program describes itself before and after the build", () => {
  for (const [program, status] of [
    [unbuilt(), WebCL.BUILD_NONE],
    [built(), WebCL.BUILD_SUCCESS],
  ]) {
    assertInfo((name) => program.getInfo(name), {
      PROGRAM_CONTEXT: context,
      PROGRAM_NUM_DEVICES: 1,
      PROGRAM_DEVICES: [device],
      PROGRAM_SOURCE: SOURCE,
    });
    assertInfo((name) => program.getBuildInfo(device, name), {
      PROGRAM_BUILD_STATUS: status,
      PROGRAM_BUILD_OPTIONS: "",
      PROGRAM_BUILD_LOG: isString,
    });
  }
});

test("build takes a list of devices, a bare device or nothing", () => {
  for (const values of [[], [[device]], [device, ""]]) {
    const program = unbuilt();
    assert.equal(program.build(...values), undefined);
    assert.equal(stored(program), 1);
  }
});

test("every listed option is accepted, and reported back", () => {
  const options =
    `-D VALUE=FIRST+SECOND -D FIRST -DSECOND=40 -cl-opt-disable -cl-single-precision-constant
    -cl-denorms-are-zero -cl-mad-enable -cl-no-signed-zeros -cl-unsafe-math-optimizations
    -cl-finite-math-only -cl-fast-relaxed-math -w -Werror`.replace(/\s+/g, " ");
  const program = bench.program(SOURCE, options);
  assert.equal(program.getBuildInfo(device, WebCL.PROGRAM_BUILD_OPTIONS), options);
  assert.equal(stored(program), 41);
});

test("a program is built again only once its kernels are released", () => {
  const program = bench.program(SOURCE);
  const kernel = program.createKernel("store");
  assertRefused(() => program.build(), "INVALID_OPERATION");
  kernel.release();
  program.build(null, "-D VALUE=2");
  assert.equal(stored(program), 2);
});

test("a refused option leaves the program usable", () => {
  const program = unbuilt();
  assertRefused(() => program.build(null, "-no-such-option"), "INVALID_BUILD_OPTIONS");
  assert(isString(program.getBuildInfo(device, WebCL.PROGRAM_BUILD_LOG)));
  program.build();
  assert.equal(stored(program), 1);
});

strictTest("options that WebCL does not list are INVALID_BUILD_OPTIONS", () => {
  for (const options of [
    "-O0",
    "-g",
    "-I .",
    "-cl-std=CL1.2",
    "-cl-kernel-arg-info",
    "-cl-strict-aliasing",
    "-w -D",
    "-D 1x",
    "word",
  ]) {
    assertRefused(() => unbuilt().build(null, options), "INVALID_BUILD_OPTIONS", options);
  }
});

test("each failed build has a log that names the line", async () => {
  const program = context.createProgram(FAULT_ON_LINE_3);
  for (let attempt = 0; attempt < 2; attempt++) {
    assertRefused(() => program.build(), "BUILD_PROGRAM_FAILURE");
    assertLogNamesTheFault(program);
  }
  await buildInBackground(program);
  assertLogNamesTheFault(program);
});

test("a build with a callback calls it later, and excludes another build", async () => {
  const program = unbuilt();
  let called = false;
  const building = new Promise((done) =>
    program.build([device], "-D VALUE=3", () => done((called = true))),
  );
  assert.equal(called, false);
  assertRefused(() => program.build(), "INVALID_OPERATION");
  await building;
  assert.equal(buildStatus(program), WebCL.BUILD_SUCCESS);
  assert.equal(stored(program), 3);
});

test("releasing a program cancels the callback of its build", async () => {
  const program = unbuilt();
  let called = false;
  program.build(null, null, () => (called = true));
  program.release();
  await buildInBackground(unbuilt());
  await pause();
  assert.equal(called, false);
});

strictTest("a structure cannot be a kernel's argument", () => {
  const source =
    "typedef struct { int a, b; } Pair; kernel void k(Pair p, global int* out) { *out = p.b; }";
  assertRefused(() => bench.program(source), "BUILD_PROGRAM_FAILURE");
});

test("createKernelsInProgram gives every kernel and no other function", () => {
  const names = built()
    .createKernelsInProgram()
    .map((kernel) => kernel.getInfo(WebCL.KERNEL_FUNCTION_NAME));
  assert.deepEqual(names.sort(), ["fixed", "store"]);
});

test("a kernel describes itself", () => {
  const kernel = built().createKernel("fixed");
  assertInfo((name) => kernel.getInfo(name), {
    KERNEL_FUNCTION_NAME: "fixed",
    KERNEL_NUM_ARGS: 2,
    KERNEL_CONTEXT: context,
    KERNEL_PROGRAM: built(),
  });
  for (const asked of [device, null]) {
    assertInfo((name) => kernel.getWorkGroupInfo(asked, name), {
      KERNEL_WORK_GROUP_SIZE: (size) =>
        size >= 1 && size <= device.getInfo(WebCL.DEVICE_MAX_WORK_GROUP_SIZE),
      KERNEL_COMPILE_WORK_GROUP_SIZE: [1, 1, 1],
      // PoCL 5 leaves out a kernel's own variables. webcl-launches checks that arguments count.
      KERNEL_LOCAL_MEM_SIZE: atLeast(0),
      KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: atLeast(1),
      KERNEL_PRIVATE_MEM_SIZE: atLeast(0),
    });
  }
  assert.deepEqual(
    built().createKernel("store").getWorkGroupInfo(null, WebCL.KERNEL_COMPILE_WORK_GROUP_SIZE),
    [0, 0, 0],
  );
});

refusals("createProgram", { INVALID_VALUE: { "empty source": () => context.createProgram("") } });
refusals("build", {
  INVALID_DEVICE: {
    "null as a device": () => unbuilt().build([null]),
    "a context as a device": () => unbuilt().build([device, context]),
  },
  INVALID_BUILD_OPTIONS: { "a bare -D": () => unbuilt().build(null, "-D") },
  TypeError: { "a callback that is no function": () => unbuilt().build(null, null, "later") },
});
refusals(
  "build",
  { INVALID_VALUE: { "an empty list of devices": () => unbuilt().build([]) } },
  strictTest,
);
refusals("createKernel", {
  INVALID_PROGRAM_EXECUTABLE: {
    "a program that is not built": () => unbuilt().createKernel("store"),
  },
  INVALID_KERNEL_NAME: {
    "an unknown name": () => built().createKernel("absent"),
    "an empty name": () => built().createKernel(""),
    "a function that is no kernel": () => built().createKernel("helper"),
    "a name with a zero": () => built().createKernel("store\0more"),
  },
});
refusals("createKernelsInProgram", {
  INVALID_PROGRAM_EXECUTABLE: {
    "a program that is not built": () => unbuilt().createKernelsInProgram(),
  },
});
refusals("a query", {
  INVALID_VALUE: {
    "an unknown name on a program": () => built().getInfo(NOT_A_CONSTANT),
    "an unknown name on a build": () => built().getBuildInfo(device, WebCL.PROGRAM_SOURCE),
    "an unknown name on a kernel": () =>
      built().createKernel("store").getInfo(WebCL.KERNEL_WORK_GROUP_SIZE),
    "an unknown name on a work-group": () =>
      built().createKernel("store").getWorkGroupInfo(device, WebCL.KERNEL_NUM_ARGS),
  },
});

strictTest("binaries cannot be asked for", () => {
  const [BINARY_SIZES, BINARIES] = [0x1165, 0x1166];
  for (const name of [BINARY_SIZES, BINARIES])
    assertRefused(() => built().getInfo(name), "INVALID_VALUE");
});
