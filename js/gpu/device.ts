// Reaches webcl/compute, whose sessions hold all the memory and programs of gpu.js's kernels.

import type { Compute } from "../compute/compute";
import type { Kernel } from "../compute/kernel";

export type { DeviceArray } from "../compute/array";
export type { Compute, Kernel as Launcher };

const MAX_KEPT_PROGRAMS = 256;
/** CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, which is newer than WebCL. */
const ROUNDS_CORRECTLY = 1 << 7;

const { open, internal } = native.load("compute");
const webcl = native.webclExports().webcl as WebCL;

export const { allocate, isArray, owns, transfer } = internal;

/** By device. Sharing them lets any GPU object take the textures of another. */
const computes = new Map<unknown, Compute>();

/** With no device, on the best one. */
export function computeOn(device?: unknown): Compute {
  let compute = computes.get(device);
  if (!compute) {
    compute = open({ device });
    const earlier = computes.get(compute.device);
    if (earlier) compute.release();
    compute = earlier ?? compute;
    computes.set(device, compute).set(compute.device, compute);
  }
  return compute;
}

/** A program that was written for WebGL may pass a context of that. */
export function computeOf(context: unknown): Compute {
  return internal.isCompute(context) ? (context as Compute) : computeOn();
}

export function hasDevice(): boolean {
  return webcl.getPlatforms().some((platform) => platform.getDevices().length > 0);
}

export const hasDoubles = ({ device }: Compute): boolean =>
  device.getSupportedExtensions().includes("KHR_fp64");

export const isCpu = ({ device }: Compute): boolean =>
  (device.getInfo(webcl.DEVICE_TYPE) & webcl.DEVICE_TYPE_CPU) !== 0;

function buildOptionsFor({ device }: Compute): string {
  const canRound = (device.getInfo(webcl.DEVICE_SINGLE_FP_CONFIG) & ROUNDS_CORRECTLY) !== 0;
  return canRound && !native.strict ? "-w -cl-fp32-correctly-rounded-divide-sqrt" : "-w";
}

/** By source, the least recently used first. Programs often make the same kernel again. */
const launchers = new WeakMap<Compute, Map<string, Kernel>>();

export function launcherOf(compute: Compute, source: string): Kernel {
  const kept = launchers.get(compute) ?? new Map<string, Kernel>();
  launchers.set(compute, kept);
  const launcher =
    kept.get(source) ?? (compute.compile(source, buildOptionsFor(compute)).run as Kernel);
  kept.delete(source);
  kept.set(source, launcher);
  if (kept.size > MAX_KEPT_PROGRAMS) kept.delete(kept.keys().next().value as string);
  return launcher;
}
