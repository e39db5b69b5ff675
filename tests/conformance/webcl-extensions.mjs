// webcl-host: --strict
// Extensions are off until enabled, so the order of these tests matters.

import { test, assert } from "webcl/test";
import { assertRefused } from "./support/checks.mjs";
import { Bench, TYPED_ARRAYS, device, platform } from "./support/fixtures.mjs";
import { ECHOED_COUNT, WIDTHS, echo, echoSource, splitByWidth } from "./support/numbers.mjs";

const bench = new Bench();
const HOLDERS = [webcl, platform, device];

test("an unknown extension is not enabled", () => {
  for (const holder of HOLDERS) {
    for (const name of ["", "KHR_nothing", "KHR_fp6"])
      assert.equal(holder.enableExtension(name), false, name);
  }
});

// The two exceptions differ because the Khronos suite wants them so.
for (const [extension, type, Exact, valueAt, refusal] of [
  ["KHR_fp64", "double", Float64Array, (index) => 0.1 * (index + 1), "BUILD_PROGRAM_FAILURE"],
  ["KHR_fp16", "half", Uint16Array, (index) => 0x3c00 + index, "WEBCL_EXTENSION_NOT_ENABLED"],
]) {
  const supported = device.getSupportedExtensions().includes(extension);
  const source = `#pragma OPENCL EXTENSION cl_${extension.toLowerCase()} : enable\n${echoSource(type)}`;
  const widths = () =>
    ["PREFERRED", "NATIVE"].map((kind) =>
      device.getInfo(WebCL[`DEVICE_${kind}_VECTOR_WIDTH_${type.toUpperCase()}`]),
    );

  test(`${type} is unavailable until ${extension} is enabled`, () => {
    assert.deepEqual(widths(), [0, 0]);
    const program = bench.context.createProgram(source);
    assertRefused(() => program.build(), refusal);
    const log = program.getBuildInfo(device, WebCL.PROGRAM_BUILD_LOG);
    if (supported) assert(log.includes("enableExtension") && log.includes(extension), log);
    assert.equal(device.enableExtension(extension), supported);
  });

  test(`${extension} passes ${type} of every width exactly, from ${Exact.name} alone`, ({
    skip,
  }) => {
    if (!supported) skip(`the device lacks ${extension}`);
    assert(widths().every((width) => width >= 1));
    const kernel = bench.program(source).createKernel(`echo_${type}`);
    const values = Exact.from({ length: ECHOED_COUNT }, (_, index) => valueAt(index));
    assert.deepEqual(echo(bench, kernel, splitByWidth(values), Exact), values);
    WIDTHS.forEach((width, index) => {
      assertRefused(() => kernel.setArg(index, new Exact(width + 4)), "INVALID_ARG_SIZE");
      for (const Type of TYPED_ARRAYS.filter((each) => each !== Exact)) {
        assertRefused(() => kernel.setArg(index, new Type(width)), "INVALID_ARG_VALUE", Type.name);
      }
    });
  });
}

test("what a holder lists, it and everything below it can enable", () => {
  HOLDERS.forEach((holder, level) => {
    const names = holder.getSupportedExtensions();
    assert(Array.isArray(names));
    for (const name of names) {
      for (const below of HOLDERS.slice(level)) {
        assert(below.getSupportedExtensions().includes(name), name);
        assert.equal(below.enableExtension(name), true, name);
      }
    }
  });
});
