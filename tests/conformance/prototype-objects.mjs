// The 2011 prototype: its constants, objects, queries, errors and release.

import { assert } from "webcl/test";
import {
  assertInfo,
  assertRefused,
  atLeast,
  isString,
  lenientTest as test,
  startsWith,
} from "./support/checks.mjs";
import { IDLE_SOURCE } from "./support/commands.mjs";
import { CONSTANTS } from "./support/constants.mjs";
import {
  NOT_A_CONSTANT,
  lazy,
  missingDeviceType,
  pattern,
  requireQueueProperties,
  subBufferAlignment,
} from "./support/fixtures.mjs";
import { assertHistoricalError, prototypeBench, rgba } from "./support/prototype.mjs";

const idleProgram = lazy(() => prototypeBench().program(IDLE_SOURCE));
const makeSampler = ({ context }) =>
  context.createSampler(false, WebCL.CL_ADDRESS_NONE, WebCL.CL_FILTER_NEAREST);

test("constants have the prefix and the values of OpenCL 1.1", () => {
  const onlyInOpenCl = {
    VERSION_1_0: 1,
    VERSION_1_1: 1,
    CONTEXT_PLATFORM: 0x1084,
    MAP_READ: 1,
    MAP_WRITE: 2,
    MEM_USE_HOST_PTR: 8,
    MEM_ALLOC_HOST_PTR: 16,
    MEM_COPY_HOST_PTR: 32,
    ADDRESS_NONE: 0x1130,
    MEM_OBJECT_IMAGE3D: 0x10f2,
    IMAGE_DEPTH: 0x1116,
    PROGRAM_BINARIES: 0x1166,
    KERNEL_REFERENCE_COUNT: 0x1192,
    INVALID_GL_OBJECT: -60,
    BUFFER_CREATE_TYPE_REGION: 0x1220,
    EXEC_NATIVE_KERNEL: 2,
    COMMAND_MAP_BUFFER: 0x11fb,
    DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: 0x101a,
  };
  for (const [name, value] of Object.entries({ ...CONSTANTS, ...onlyInOpenCl }))
    assert.equal(WebCL[`CL_${name}`], value, name);
});

test("the version is three numbers and a date, and unloadCompiler is harmless", () => {
  assert.deepEqual(
    WebCL.version.map((part) => typeof part),
    ["number", "number", "number", "string"],
  );
  assert.equal(WebCL.unloadCompiler(), undefined);
});

test("both APIs give the same platforms and devices", () => {
  const { platform } = prototypeBench();
  assert.deepEqual(WebCL.getPlatformIDs(), webcl.getPlatforms());
  assert.deepEqual(WebCL.getPlatforms(), webcl.getPlatforms());
  for (const all of [WebCL.CL_DEVICE_TYPE_ALL, -1]) {
    assert.deepEqual(platform.getDeviceIDs(all), platform.getDevices());
    assert.deepEqual(platform.getDevices(all), platform.getDevices());
  }
});

test("what a query answers follows the name of the method", () => {
  const { platform, device } = prototypeBench();
  assertInfo((name) => platform.getPlatformInfo(name), {
    CL_PLATFORM_VERSION: startsWith("OpenCL"),
    CL_PLATFORM_PROFILE: (text) => /^(FULL|EMBEDDED)_PROFILE/.test(text),
    CL_PLATFORM_NAME: isString,
    CL_PLATFORM_VENDOR: isString,
    CL_PLATFORM_EXTENSIONS: isString,
  });
  assertInfo((name) => device.getDeviceInfo(name), {
    CL_DEVICE_VERSION: startsWith("OpenCL"),
    CL_DEVICE_OPENCL_C_VERSION: startsWith("OpenCL C"),
    CL_DEVICE_PLATFORM: platform,
    CL_DEVICE_AVAILABLE: true,
    CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: atLeast(1),
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE: atLeast(0),
    CL_DEVICE_GLOBAL_MEM_SIZE: device.getInfo(WebCL.DEVICE_GLOBAL_MEM_SIZE),
    CL_DEVICE_MAX_WORK_ITEM_SIZES: device.getInfo(WebCL.DEVICE_MAX_WORK_ITEM_SIZES),
  });
  assert(device.getInfo(WebCL.DEVICE_VERSION).startsWith("WebCL 1.0"));
});

test("a context is made from devices or from a type, with or without properties", () => {
  const { platform, device } = prototypeBench();
  const types = [
    WebCL.CL_DEVICE_TYPE_DEFAULT,
    WebCL.CL_DEVICE_TYPE_ALL,
    -1,
    missingDeviceType ?? -1,
  ];
  for (const properties of [[WebCL.CL_CONTEXT_PLATFORM, platform], []]) {
    for (const context of [
      WebCL.createContext(properties, [device]),
      ...types.map((type) => WebCL.createContextFromType(properties, type)),
    ]) {
      assertInfo((name) => context.getContextInfo(name), {
        CL_CONTEXT_DEVICES: (devices) => devices.includes(device),
        CL_CONTEXT_NUM_DEVICES: atLeast(1),
        CL_CONTEXT_REFERENCE_COUNT: atLeast(1),
        CL_CONTEXT_PROPERTIES: Array.isArray,
      });
      context.releaseCLResources();
    }
  }
  assertRefused(() => WebCL.createContext([NOT_A_CONSTANT, 1], [device]), "INVALID_PROPERTY");
  assertRefused(
    () => WebCL.createContext([WebCL.CL_CONTEXT_PLATFORM, device], [device]),
    "INVALID_PLATFORM",
  );
  assertRefused(() => WebCL.createContextFromType([], NOT_A_CONSTANT), "INVALID_DEVICE_TYPE");
});

test("queues and samplers describe themselves", () => {
  const { context, device, queue } = prototypeBench();
  assertInfo((name) => queue.getCommandQueueInfo(name), {
    CL_QUEUE_CONTEXT: context,
    CL_QUEUE_DEVICE: device,
    CL_QUEUE_PROPERTIES: 0,
    CL_QUEUE_REFERENCE_COUNT: atLeast(1),
  });
  const sampler = makeSampler({ context });
  assertInfo((name) => sampler.getSamplerInfo(name), {
    CL_SAMPLER_CONTEXT: context,
    CL_SAMPLER_NORMALIZED_COORDS: false,
    CL_SAMPLER_FILTER_MODE: WebCL.CL_FILTER_NEAREST,
    CL_SAMPLER_ADDRESSING_MODE: WebCL.CL_ADDRESS_NONE,
    CL_SAMPLER_REFERENCE_COUNT: atLeast(1),
  });
});

test("a sub-buffer is made from a region, and describes itself", () => {
  const { context, buffer, read } = prototypeBench();
  const whole = buffer(pattern(subBufferAlignment + 8));
  const part = whole.createSubBuffer(WebCL.CL_MEM_READ_ONLY, {
    origin: subBufferAlignment,
    size: 8,
  });
  assertInfo((name) => part.getMemObjectInfo(name), {
    CL_MEM_TYPE: WebCL.CL_MEM_OBJECT_BUFFER,
    CL_MEM_FLAGS: WebCL.CL_MEM_READ_ONLY,
    CL_MEM_SIZE: 8,
    CL_MEM_CONTEXT: context,
    CL_MEM_ASSOCIATED_MEMOBJECT: whole,
    CL_MEM_OFFSET: subBufferAlignment,
    CL_MEM_MAP_COUNT: 0,
    CL_MEM_REFERENCE_COUNT: atLeast(1),
  });
  assert.deepEqual(read(part), pattern(subBufferAlignment + 8).slice(-8));
  assertRefused(() => whole.getMemObjectInfo(WebCL.CL_MEM_HOST_PTR), "INVALID_VALUE");
  assertRefused(() => whole.getImageInfo(WebCL.CL_IMAGE_WIDTH), "INVALID_MEM_OBJECT");
});

test("a format has two spellings, and those returned have both", () => {
  const { context } = prototypeBench();
  const inC = { image_channel_order: WebCL.CL_RGBA, image_channel_data_type: WebCL.CL_UNORM_INT8 };
  for (const format of [rgba(), inC]) {
    const image = context.createImage2D(WebCL.CL_MEM_READ_WRITE, format, 5, 3, 0);
    assertInfo((name) => image.getImageInfo(name), {
      CL_IMAGE_FORMAT: { ...rgba(), ...inC },
      CL_IMAGE_ELEMENT_SIZE: 4,
      CL_IMAGE_ROW_PITCH: atLeast(20),
      CL_IMAGE_SLICE_PITCH: 0,
      CL_IMAGE_WIDTH: 5,
      CL_IMAGE_HEIGHT: 3,
      CL_IMAGE_DEPTH: 0,
    });
  }
  const formats = context.getSupportedImageFormats(
    WebCL.CL_MEM_READ_ONLY,
    WebCL.CL_MEM_OBJECT_IMAGE2D,
  );
  const listed = formats.find(
    (each) => each.channelOrder === WebCL.CL_RGBA && each.channelDataType === WebCL.CL_UNORM_INT8,
  );
  assert.deepEqual(listed, { ...rgba(), ...inC });
});

test("programs and kernels describe themselves", () => {
  const { context, device } = prototypeBench();
  const program = idleProgram();
  assertInfo((name) => program.getProgramInfo(name), {
    CL_PROGRAM_CONTEXT: context,
    CL_PROGRAM_DEVICES: [device],
    CL_PROGRAM_NUM_DEVICES: 1,
    CL_PROGRAM_SOURCE: IDLE_SOURCE,
    CL_PROGRAM_REFERENCE_COUNT: atLeast(1),
    CL_PROGRAM_BINARY_SIZES: (sizes) => sizes.every(atLeast(0)),
    CL_PROGRAM_BINARIES: (list) => list.every(isString),
  });
  assertInfo((name) => program.getProgramBuildInfo(device, name), {
    CL_PROGRAM_BUILD_STATUS: WebCL.CL_BUILD_SUCCESS,
    CL_PROGRAM_BUILD_OPTIONS: "",
    CL_PROGRAM_BUILD_LOG: isString,
  });
  const [kernel] = program.createKernelsInProgram();
  assertInfo((name) => kernel.getKernelInfo(name), {
    CL_KERNEL_FUNCTION_NAME: "idle",
    CL_KERNEL_NUM_ARGS: 1,
    CL_KERNEL_CONTEXT: context,
    CL_KERNEL_PROGRAM: program,
    CL_KERNEL_REFERENCE_COUNT: atLeast(1),
  });
  assertInfo((name) => kernel.getKernelWorkGroupInfo(device, name), {
    CL_KERNEL_WORK_GROUP_SIZE: atLeast(1),
    CL_KERNEL_COMPILE_WORK_GROUP_SIZE: [0, 0, 0],
  });
});

test("a failed build has the historical message, and a log", () => {
  const { context, device } = prototypeBench();
  const program = context.createProgramWithSource(
    "kernel void k(global int* out) { *out = VALUE; }",
  );
  assertHistoricalError(
    () => program.buildProgram([device], ""),
    "BUILD_PROGRAM_FAILURE",
    "BuildProgram Failed",
  );
  assertInfo((name) => program.getProgramBuildInfo(device, name), {
    CL_PROGRAM_BUILD_STATUS: WebCL.CL_BUILD_ERROR,
    CL_PROGRAM_BUILD_LOG: (log) => log.includes("VALUE"),
  });
  program.buildProgram([device], "-DVALUE=1");
  assert(program.createKernel("k") instanceof WebCLKernel);
});

const HISTORICAL_ERRORS = {
  "CreateBuffer Failed": ["INVALID_BUFFER_SIZE", ({ buffer }) => buffer(0)],
  "CreateKernel Failed": ["INVALID_KERNEL_NAME", () => idleProgram().createKernel("absent")],
  "SetKernelArg Failed": [
    "INVALID_ARG_INDEX",
    () => idleProgram().createKernel("idle").setKernelArg(1, 0),
  ],
  "EnqueueNDRangeKernel Failed": [
    "INVALID_KERNEL_ARGS",
    ({ queue }) =>
      queue.enqueueNDRangeKernel(idleProgram().createKernel("idle"), 1, [], [1], [], []),
  ],
  "EnqueueReadBuffer Failed": [
    "INVALID_VALUE",
    ({ queue, buffer }) => queue.enqueueReadBuffer(buffer(4), true, 0, 8, pattern(8), []),
  ],
  "SetUserEventStatus Failed": [
    "INVALID_VALUE",
    ({ context }) => context.createUserEvent().setUserEventStatus(1),
  ],
  "GetContextInfo failed": [
    "INVALID_VALUE",
    ({ context }) => context.getContextInfo(NOT_A_CONSTANT),
  ],
  "GetDeviceInfo failed": ["INVALID_VALUE", ({ device }) => device.getDeviceInfo(NOT_A_CONSTANT)],
  "GetDeviceIDs Failed": [
    "INVALID_DEVICE_TYPE",
    ({ platform }) => platform.getDeviceIDs(NOT_A_CONSTANT),
  ],
  "CreateContextFromType Failed": [
    "INVALID_DEVICE_TYPE",
    () => WebCL.createContextFromType([], NOT_A_CONSTANT),
  ],
};

for (const [start, [name, call]] of Object.entries(HISTORICAL_ERRORS)) {
  test(`a message starts "${start}"`, () =>
    assertHistoricalError(() => call(prototypeBench()), name, start));
}

test("a user event holds a command, whose event has times", ({ skip }) => {
  requireQueueProperties(WebCL.CL_QUEUE_PROFILING_ENABLE, skip);
  const { context, device, buffer } = prototypeBench();
  const queue = context.createCommandQueue(device, WebCL.CL_QUEUE_PROFILING_ENABLE);
  const gate = context.createUserEvent();
  assert.equal(queue.enqueueWaitForEvents([gate]), undefined);
  const event = queue.enqueueWriteBuffer(buffer(4), false, 0, 4, pattern(4), []);
  assert(event.getEventInfo(WebCL.CL_EVENT_COMMAND_EXECUTION_STATUS) > WebCL.CL_COMPLETE);
  assertRefused(() => event.setUserEventStatus(WebCL.CL_COMPLETE), "INVALID_EVENT");
  gate.setUserEventStatus(WebCL.CL_COMPLETE);
  WebCL.waitForEvents([gate, event]);
  assertInfo((name) => event.getEventInfo(name), {
    CL_EVENT_COMMAND_QUEUE: queue,
    CL_EVENT_CONTEXT: context,
    CL_EVENT_COMMAND_EXECUTION_STATUS: WebCL.CL_COMPLETE,
    CL_EVENT_REFERENCE_COUNT: atLeast(1),
  });
  assert(
    event.getEventProfilingInfo(WebCL.CL_PROFILING_COMMAND_END) >=
      event.getEventProfilingInfo(WebCL.CL_PROFILING_COMMAND_START),
  );
});

for (const [query, exception, make] of [
  ["getContextInfo", "INVALID_CONTEXT", ({ device }) => WebCL.createContext([], [device])],
  [
    "getCommandQueueInfo",
    "INVALID_COMMAND_QUEUE",
    ({ context, device }) => context.createCommandQueue(device, 0),
  ],
  [
    "getProgramInfo",
    "INVALID_PROGRAM",
    ({ context }) => context.createProgramWithSource(IDLE_SOURCE),
  ],
  ["getKernelInfo", "INVALID_KERNEL", () => idleProgram().createKernel("idle")],
  ["getMemObjectInfo", "INVALID_MEM_OBJECT", ({ buffer }) => buffer(4)],
  ["getSamplerInfo", "INVALID_SAMPLER", makeSampler],
  ["getEventInfo", "INVALID_EVENT", ({ queue }) => queue.enqueueMarker()],
]) {
  test(`after releaseCLResources, ${query} throws ${exception}`, () => {
    const object = make(prototypeBench());
    assertRefused(() => object[query](NOT_A_CONSTANT), "INVALID_VALUE");
    object.releaseCLResources();
    object.releaseCLResources();
    assertRefused(() => object[query](NOT_A_CONSTANT), exception);
  });
}
