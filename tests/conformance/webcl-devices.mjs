// webcl-host: --strict
// Platforms and devices.

import { test, assert } from "webcl/test";
import {
  assertInfo,
  assertRefused,
  atLeast,
  isBoolean,
  isString,
  oneOf,
  refusals,
  startsWith,
  strictTest,
} from "./support/checks.mjs";
import { NOT_A_CONSTANT, device, missingDeviceType, platform } from "./support/fixtures.mjs";

const hasAnyOf = (bits) => (value) => (value & bits) !== 0;
const hasOnly = (bits) => (value) => Number.isInteger(value) && (value & ~bits) === 0;

test("a platform describes itself as WebCL 1.0", () => {
  assertInfo((name) => platform.getInfo(name), {
    PLATFORM_PROFILE: startsWith("WEBCL_PROFILE"),
    PLATFORM_VERSION: startsWith("WebCL 1.0"),
    PLATFORM_NAME: isString,
    PLATFORM_VENDOR: isString,
    PLATFORM_EXTENSIONS: isString,
  });
});

const DEVICE_INFO = {
  DEVICE_PROFILE: startsWith("WEBCL_PROFILE"),
  DEVICE_VERSION: startsWith("WebCL 1.0"),
  DEVICE_OPENCL_C_VERSION: startsWith("WebCL C 1.0"),
  DEVICE_NAME: isString,
  DEVICE_VENDOR: isString,
  DEVICE_VENDOR_ID: atLeast(0),
  DRIVER_VERSION: isString,
  DEVICE_EXTENSIONS: isString,
  DEVICE_AVAILABLE: true,
  DEVICE_COMPILER_AVAILABLE: true,
  DEVICE_TYPE: hasAnyOf(
    WebCL.DEVICE_TYPE_CPU | WebCL.DEVICE_TYPE_GPU | WebCL.DEVICE_TYPE_ACCELERATOR,
  ),
  DEVICE_MAX_COMPUTE_UNITS: atLeast(1),
  DEVICE_MAX_WORK_ITEM_DIMENSIONS: atLeast(3),
  DEVICE_MAX_WORK_ITEM_SIZES: (sizes) =>
    Array.isArray(sizes) &&
    sizes.length === device.getInfo(WebCL.DEVICE_MAX_WORK_ITEM_DIMENSIONS) &&
    sizes.every(atLeast(1)),
  DEVICE_MAX_WORK_GROUP_SIZE: atLeast(1),
  DEVICE_MAX_CLOCK_FREQUENCY: atLeast(0),
  DEVICE_ADDRESS_BITS: oneOf(32, 64),
  // The specification also asks for a quarter of all memory, which drivers round down or cap.
  DEVICE_MAX_MEM_ALLOC_SIZE: atLeast(2 ** 20),
  DEVICE_IMAGE_SUPPORT: true,
  DEVICE_MAX_READ_IMAGE_ARGS: atLeast(8),
  DEVICE_MAX_WRITE_IMAGE_ARGS: atLeast(1),
  DEVICE_IMAGE2D_MAX_WIDTH: atLeast(2048),
  DEVICE_IMAGE2D_MAX_HEIGHT: atLeast(2048),
  DEVICE_IMAGE3D_MAX_WIDTH: atLeast(0),
  DEVICE_IMAGE3D_MAX_HEIGHT: atLeast(0),
  DEVICE_IMAGE3D_MAX_DEPTH: atLeast(0),
  DEVICE_MAX_SAMPLERS: atLeast(8),
  DEVICE_MAX_PARAMETER_SIZE: atLeast(256),
  DEVICE_MEM_BASE_ADDR_ALIGN: atLeast(512),
  DEVICE_SINGLE_FP_CONFIG: (bits) =>
    hasAnyOf(WebCL.FP_ROUND_TO_NEAREST | WebCL.FP_ROUND_TO_ZERO)(bits) &&
    bits < 2 * WebCL.FP_SOFT_FLOAT,
  DEVICE_GLOBAL_MEM_CACHE_TYPE: oneOf(WebCL.NONE, WebCL.READ_ONLY_CACHE, WebCL.READ_WRITE_CACHE),
  DEVICE_GLOBAL_MEM_CACHELINE_SIZE: atLeast(0),
  DEVICE_GLOBAL_MEM_CACHE_SIZE: atLeast(0),
  DEVICE_GLOBAL_MEM_SIZE: atLeast(device.getInfo(WebCL.DEVICE_MAX_MEM_ALLOC_SIZE)),
  DEVICE_MAX_CONSTANT_BUFFER_SIZE: atLeast(1024),
  DEVICE_MAX_CONSTANT_ARGS: atLeast(4),
  DEVICE_LOCAL_MEM_TYPE: oneOf(WebCL.LOCAL, WebCL.GLOBAL),
  DEVICE_LOCAL_MEM_SIZE: atLeast(1024),
  DEVICE_ERROR_CORRECTION_SUPPORT: isBoolean,
  DEVICE_HOST_UNIFIED_MEMORY: isBoolean,
  DEVICE_PROFILING_TIMER_RESOLUTION: atLeast(0),
  DEVICE_ENDIAN_LITTLE: isBoolean,
  DEVICE_EXECUTION_CAPABILITIES: WebCL.EXEC_KERNEL,
  DEVICE_QUEUE_PROPERTIES: hasOnly(
    WebCL.QUEUE_PROFILING_ENABLE | WebCL.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
  ),
  DEVICE_PLATFORM: platform,
};
for (const type of ["CHAR", "SHORT", "INT", "LONG", "FLOAT"]) {
  DEVICE_INFO[`DEVICE_PREFERRED_VECTOR_WIDTH_${type}`] = atLeast(1);
  DEVICE_INFO[`DEVICE_NATIVE_VECTOR_WIDTH_${type}`] = atLeast(1);
}

for (const [name, expected] of Object.entries(DEVICE_INFO)) {
  test(`the device answers ${name}`, () => {
    assertInfo((constant) => device.getInfo(constant), { [name]: expected });
  });
}

test("text from the driver has no closing zero", () => {
  for (const name of [WebCL.DEVICE_NAME, WebCL.DEVICE_VENDOR, WebCL.DRIVER_VERSION]) {
    assert(!device.getInfo(name).includes("\0"));
  }
});

test("getDevices selects by type", () => {
  const all = platform.getDevices();
  assert.deepEqual(platform.getDevices(WebCL.DEVICE_TYPE_ALL), all);
  assert.deepEqual(platform.getDevices(undefined), all);
  assert(all.includes(platform.getDevices(WebCL.DEVICE_TYPE_DEFAULT)[0]));
  for (const type of [
    WebCL.DEVICE_TYPE_CPU,
    WebCL.DEVICE_TYPE_GPU,
    WebCL.DEVICE_TYPE_ACCELERATOR,
  ]) {
    const matching = all.filter((each) => each.getInfo(WebCL.DEVICE_TYPE) & type);
    if (matching.length > 0) assert.deepEqual(platform.getDevices(type), matching);
  }
});

strictTest("a type of device that is missing is DEVICE_NOT_FOUND", ({ skip }) => {
  if (missingDeviceType === undefined) skip("the machine has every type of device");
  assertRefused(() => platform.getDevices(missingDeviceType), "DEVICE_NOT_FOUND");
  assertRefused(() => webcl.createContext(missingDeviceType), "DEVICE_NOT_FOUND");
  assertRefused(() => webcl.createContext(platform, missingDeviceType), "DEVICE_NOT_FOUND");
});

refusals("getDevices", {
  INVALID_DEVICE_TYPE: {
    zero: () => platform.getDevices(0),
    "an unknown type": () => platform.getDevices(NOT_A_CONSTANT),
  },
});

refusals("getInfo", {
  INVALID_VALUE: {
    "a device query on a platform": () => platform.getInfo(WebCL.DEVICE_NAME),
    "a platform query on a device": () => device.getInfo(WebCL.PLATFORM_NAME),
    "an unknown name": () => device.getInfo(NOT_A_CONSTANT),
  },
});

strictTest("queries of OpenCL that WebCL dropped are INVALID_VALUE", () => {
  const [MIN_DATA_TYPE_ALIGN_SIZE, BUILT_IN_KERNELS] = [0x101a, 0x103f];
  assertRefused(() => device.getInfo(MIN_DATA_TYPE_ALIGN_SIZE), "INVALID_VALUE");
  assertRefused(() => device.getInfo(BUILT_IN_KERNELS), "INVALID_VALUE");
});
