// The 2011 prototype: type tags, arguments and launches.

import { assert } from "webcl/test";
import { assertRefused, lenientTest as test } from "./support/checks.mjs";
import { device, lazy } from "./support/fixtures.mjs";
import {
  ECHOED_COUNT,
  NUMBER_TYPES,
  WIDTHS,
  echoSource,
  splitByWidth,
} from "./support/numbers.mjs";
import { prototypeBench, rgba } from "./support/prototype.mjs";

const hasDoubles = device.getSupportedExtensions().includes("KHR_fp64");
const TYPES = { ...NUMBER_TYPES, double: { Exact: Float64Array } };

const program = lazy(() =>
  prototypeBench().program(`
  ${Object.keys(NUMBER_TYPES).map(echoSource).join("\n")}
  ${hasDoubles ? `#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n${echoSource("double")}` : ""}
  __kernel void number(__global uint* out, __local uint* scratch) {
    scratch[get_local_id(0)] = get_global_id(0) + 1;
    out[get_global_id(0) - get_global_offset(0)] = scratch[get_local_id(0)];
  }
  __kernel void width(__global int* out, __read_only image2d_t image, sampler_t sampler) {
    *out = get_image_width(image);
  }`),
);

const TAG_NAMES =
  `BYTE CHAR UCHAR SHORT USHORT INT UINT LONG ULONG BOOL SIZE_T HALF FLOAT DOUBLE STRING
  PLATFORM DEVICE CONTEXT COMMAND_QUEUE MEMORY_OBJECT PROGRAM KERNEL EVENT SAMPLER`.split(/\s+/);
const ENUM_TAG_NAMES = `IMAGE_FORMAT ADRESSING_MODE BUILD_STATUS CHANNEL_ORDER CHANNEL_TYPE
  COMMAND_QUEUE_PROPERTIES COMMAND_TYPE CONTEXT_PROPERTIES DEVICE_EXEC_CAPABILITIES DEVICE_FP_CONFIG
  DEVICE_LOCAL_MEM_TYPE DEVICE_MEM_CACHE_TYPE DEVICE_TYPE FILTER_MODE GL_OBJECT_TYPE MAP_FLAGS
  MEM_FENCE_FLAGS MEM_FLAGS MEM_OBJECT_TYPE`.split(/\s+/);

test("the type tags count from 1", () => {
  const names = [...TAG_NAMES, ...ENUM_TAG_NAMES, ...TAG_NAMES.map((name) => `${name}_V`)];
  names.forEach((name, index) => assert.equal(WebCL.types[name], index + 1, name));
});

/** `tagAt` gives the tag for each width. */
function echo(type, numbers, tagAt) {
  const { queue, buffer, read } = prototypeBench();
  const { Exact } = TYPES[type];
  const [kernel, output] = [
    program().createKernel(`echo_${type}`),
    buffer(ECHOED_COUNT * Exact.BYTES_PER_ELEMENT),
  ];
  splitByWidth(numbers).forEach((piece, index) =>
    kernel.setKernelArg(index, index === 0 ? piece[0] : piece, tagAt(piece.length)),
  );
  kernel.setKernelArg(WIDTHS.length, output);
  queue.enqueueTask(kernel, []);
  return Array.from(read(output, Exact), Number);
}

const FIRST_VALUES = {
  char: -100,
  uchar: 200,
  short: -30000,
  ushort: 60000,
  int: -2e9,
  uint: 4e9,
  long: -(2 ** 52),
  ulong: 2 ** 52,
  float: 0.5,
  double: 0.1,
};
const countingFrom = (first) => Array.from({ length: ECHOED_COUNT }, (_, index) => first + index);

for (const [type, first] of Object.entries(FIRST_VALUES)) {
  test(`numbers reach ${type} of every width, with a tag or without`, ({ skip }) => {
    if (type === "double" && !hasDoubles) skip("the device lacks KHR_fp64");
    const numbers = countingFrom(first);
    const tagged = (width) => WebCL.types[type.toUpperCase() + (width > 1 ? "_V" : "")];
    for (const tagAt of [tagged, () => undefined, () => 0])
      assert.deepEqual(echo(type, numbers, tagAt), numbers);
  });
}

test("the other tags for a number keep its meaning", () => {
  for (const [type, tag, value] of [
    ["char", "BYTE", -3],
    ["uint", "INT", 7],
    ["int", "UINT", 7],
    ["uint", "BOOL", true],
    ["int", undefined, true],
    ["uint", "SIZE_T", 9],
    ["uint", "FILTER_MODE", 0x1140],
    ["ulong", "MEM_FLAGS", 4],
    ["float", undefined, 2],
  ]) {
    const numbers = [value, ...countingFrom(0).slice(1)];
    assert.equal(
      echo(type, numbers, (width) => (width === 1 ? WebCL.types[tag] : 0))[0],
      Number(value),
      tag,
    );
  }
});

test("tags and values that make no sense are refused", () => {
  const kernel = program().createKernel("echo_int");
  for (const name of [
    "STRING",
    "PLATFORM",
    "CONTEXT",
    "KERNEL",
    "IMAGE_FORMAT",
    "CONTEXT_PROPERTIES",
    "MEM_FENCE_FLAGS",
    "STRING_V",
    "SAMPLER_V",
  ]) {
    assert.throws(() => kernel.setKernelArg(0, 1, WebCL.types[name]), WebCLException, name);
  }
  for (const value of [null, undefined, {}]) assert.throws(() => kernel.setKernelArg(0, value));
  assertRefused(() => kernel.setKernelArg(1, [1, 2, 3], WebCL.types.INT_V), "INVALID_ARG_SIZE");
  assertRefused(
    () => kernel.setKernelArg(WIDTHS.length, 1, WebCL.types.ULONG),
    "INVALID_ARG_VALUE",
  );
  assertRefused(() => kernel.setKernelArgLocal(0, 4), "INVALID_ARG_VALUE");
  assertRefused(() => kernel.setKernelArgLocal(WIDTHS.length, 4), "INVALID_ARG_VALUE");
});

test("memory objects and samplers are set with a tag or without", () => {
  const { context, queue, buffer, read } = prototypeBench();
  for (const tags of [WebCL.types, {}]) {
    const [kernel, output] = [program().createKernel("width"), buffer(4)];
    kernel.setKernelArg(0, output, tags.MEMORY_OBJECT);
    kernel.setKernelArg(
      1,
      context.createImage2D(WebCL.CL_MEM_READ_ONLY, rgba(), 5, 1, 0),
      tags.MEMORY_OBJECT,
    );
    kernel.setKernelArg(
      2,
      context.createSampler(false, WebCL.CL_ADDRESS_CLAMP, WebCL.CL_FILTER_NEAREST),
      tags.SAMPLER,
    );
    assert.equal(
      queue.enqueueTask(kernel, []).getEventInfo(WebCL.CL_EVENT_COMMAND_TYPE),
      WebCL.CL_COMMAND_TASK,
    );
    assert.equal(read(output, Int32Array)[0], 5);
  }
});

test("a launch takes empty lists for none, ignores surplus sizes and returns an event", () => {
  const { queue, buffer, read } = prototypeBench();
  const kernel = program().createKernel("number");
  assertRefused(() => kernel.setKernelArgLocal(1, 0), "INVALID_ARG_SIZE");
  kernel.setKernelArgLocal(1, 16);
  for (const [offset, global, local] of [
    [[], [4], []],
    [null, [4], null],
    [[10], [4], [4]],
    [
      [10, 5],
      [4, 9],
      [4, 2],
    ],
  ]) {
    const output = buffer(16);
    kernel.setKernelArg(0, output);
    WebCL.waitForEvents([queue.enqueueNDRangeKernel(kernel, 1, offset, global, local, [])]);
    assert.deepEqual(
      [...read(output, Uint32Array)],
      [1, 2, 3, 4].map((id) => id + (offset?.[0] ?? 0)),
    );
  }
  assertRefused(
    () => queue.enqueueNDRangeKernel(kernel, 2, [], [4], [], []),
    "INVALID_GLOBAL_WORK_SIZE",
  );
});
