import { GL, nameOf } from "./constants";

/** Thrown inside a method, which ends there and leaves the code for getError. */
export class GlError {
  constructor(
    readonly code: number,
    readonly reason: string,
  ) {}
}

export function invalidEnum(what: string, value: number): never {
  throw new GlError(GL.INVALID_ENUM, `${what} cannot be ${nameOf(value)}`);
}

export function invalidValue(reason: string): never {
  throw new GlError(GL.INVALID_VALUE, reason);
}

export function invalidOperation(reason: string): never {
  throw new GlError(GL.INVALID_OPERATION, reason);
}

export function outOfMemory(reason: string): never {
  throw new GlError(GL.OUT_OF_MEMORY, reason);
}

export function requireOneOf(what: string, value: number, allowed: readonly number[]): void {
  if (!allowed.includes(value)) invalidEnum(what, value);
}

export function requireRange(what: string, value: number, least: number, most = 2 ** 31 - 1): void {
  if (value >= least && value <= most) return;
  invalidValue(`${what} must be from ${least} to ${most}, not ${value}`);
}

const LARGEST_ALLOCATION = 2 ** 30;

export function requireAllocatable(bytes: number): void {
  if (bytes <= LARGEST_ALLOCATION) return;
  outOfMemory(`that takes ${bytes} bytes; the limit is ${LARGEST_ALLOCATION}`);
}
