// For the tests of webcl/compute. With `-- all` they try every element type, which takes minutes on
// a device that builds slowly; otherwise each takes a few, and together they cover the types.

import { open } from "webcl/compute";
import { args } from "webcl/system";
import { assert } from "webcl/test";

export const ALL_TYPES = [
  ...[Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array],
  ...[BigInt64Array, BigUint64Array, Float32Array, Float64Array],
];

export const thorough = args.includes("all");
export const typesOr = (...few) => (thorough ? ALL_TYPES : few);
export const isFloat = (Type) => Type.name.startsWith("Float");
export const isBig = (Type) => Type.name.startsWith("Big");

// Around the vector widths and the tiles, with primes.
export const LENGTHS = [0, 1, 2, 3, 16, 17, 2048, 2053, 8192, 8209, 65537];

// The library shapes its kernels by the device's type, so a device that lies tries the other shape.
// Small groups make for several levels of tiles. A real GPU is taken as it is.
export function openAs(kind) {
  const { device } = open();
  if (kind === "GPU" && device.getInfo(webcl.DEVICE_TYPE) & webcl.DEVICE_TYPE_GPU) return open();
  const answers = {
    [webcl.DEVICE_TYPE]: webcl[`DEVICE_TYPE_${kind}`],
    [webcl.DEVICE_MAX_WORK_GROUP_SIZE]: thorough ? 256 : 8,
  };
  device.getInfo = (name) => answers[name] ?? WebCLDevice.prototype.getInfo.call(device, name);
  try {
    return open({ device });
  } finally {
    delete device.getInfo;
  }
}

// Any bits for integers; for floats, from -1 to 1.
export function randomValues(Type, length, seed = length) {
  let state = Math.imul(seed + 1, 0x9e3779b9) | 1;
  const next = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    return (state ^= state << 5);
  };
  if (isFloat(Type)) return Type.from({ length }, () => next() / 2 ** 31 + next() / 2 ** 62);
  return new Type(Uint8Array.from({ length: length * Type.BYTES_PER_ELEMENT }, next).buffer);
}

export function assertNear(actual, expected, tolerance, message = "") {
  assert.equal(actual.length, expected.length, message);
  const bad = expected.findIndex(
    (value, at) => !(Math.abs(actual[at] - value) <= tolerance || Object.is(actual[at], value)),
  );
  assert(bad < 0, `${message} at ${bad}: got ${actual[bad]}, not ${expected[bad]}`);
}
