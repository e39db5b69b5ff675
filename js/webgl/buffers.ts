import { GL } from "./constants";
import {
  invalidEnum,
  invalidOperation,
  invalidValue,
  outOfMemory,
  requireAllocatable,
  requireOneOf,
  requireRange,
} from "./errors";
import { type Conversion, type Methods, Mismatch, long, method, objectOf, uint } from "./idl";
import { Buffer, creator, deleter, requireUsable, tester } from "./objects";
import type { State } from "./state";

const TARGETS = [GL.ARRAY_BUFFER, GL.ELEMENT_ARRAY_BUFFER];
const USAGES = [GL.STREAM_DRAW, GL.STATIC_DRAW, GL.DYNAMIC_DRAW];

const buffer = objectOf(Buffer);

const isBlock = (value: unknown): value is ArrayBufferLike =>
  value instanceof ArrayBuffer || value instanceof SharedArrayBuffer;

const data: Conversion<ArrayBufferView | null> = (value) => {
  if (value === null || value === undefined) return null;
  if (ArrayBuffer.isView(value)) return value;
  if (isBlock(value)) return value.byteLength === 0 ? new Uint8Array(0) : new Uint8Array(value);
  throw new Mismatch("a typed array or an ArrayBuffer");
};

const dataOrSize: Conversion<ArrayBufferView | number | null> = (value) =>
  value === null || value === undefined || ArrayBuffer.isView(value) || isBlock(value)
    ? data(value)
    : long(value);

function boundBuffer(gl: State, target: number): Buffer {
  requireOneOf("target", target, TARGETS);
  const bound = target === GL.ARRAY_BUFFER ? gl.arrayBuffer : gl.input.elements;
  return bound ?? invalidOperation("no buffer is bound to the target");
}

/** Passes a change on to the WebCL buffers made from this one, but for the one it came from. */
export function updateMirrors(
  changed: Buffer,
  offset: number,
  bytes: ArrayBufferView,
  origin?: object,
): void {
  changed.mirrors = changed.mirrors.filter((reference) => {
    const mirror = reference.deref();
    if (mirror === undefined) return false;
    return mirror === origin || native.bindings("webgl").writeThrough(mirror, offset, bytes);
  });
}

export const bufferMethods: Methods = {
  createBuffer: creator(Buffer),
  isBuffer: tester(buffer),
  deleteBuffer: deleter(buffer, (gl, deleted) => {
    if (gl.arrayBuffer === deleted) gl.arrayBuffer = null;
    if (gl.input.elements === deleted) gl.input.elements = null;
    for (const attribute of gl.input.attributes) {
      if (attribute.buffer === deleted) attribute.buffer = null;
    }
    deleted.destroy();
  }),

  bindBuffer: method([uint, buffer], (gl, target, bound) => {
    requireUsable(gl, bound);
    requireOneOf("target", target, TARGETS);
    if (bound !== null && (bound.target ||= target) !== target) {
      invalidOperation("a buffer holds either vertices or indices, and this one has the others");
    }
    if (target === GL.ARRAY_BUFFER) {
      gl.arrayBuffer = bound;
    } else {
      gl.driver.bindElements(bound?.name ?? 0);
      gl.input.elements = bound;
    }
  }),

  bufferData: method([uint, dataOrSize, uint], (gl, target, contents, usage) => {
    const bound = boundBuffer(gl, target);
    requireOneOf("usage", usage, USAGES);
    if (contents === null) invalidValue("data is null");
    const bytes = typeof contents === "number" ? null : contents;
    const size = typeof contents === "number" ? contents : contents.byteLength;
    requireRange("size", size, 0);
    requireAllocatable(size);
    if (bound.deleted) invalidOperation("the buffer has been deleted");
    if (size !== bound.size) bound.handle.weigh(size);
    bound.size = gl.driver.bufferData(bound.name, size, bytes);
    bound.usage = usage;
    if (bound.size !== size) outOfMemory(`the driver has no room for ${size} bytes`);
    if (bound.mirrors.length > 0) updateMirrors(bound, 0, bytes ?? new Uint8Array(size));
  }),

  bufferSubData: method([uint, long, data], (gl, target, offset, bytes) => {
    const bound = boundBuffer(gl, target);
    if (bytes === null) invalidValue("data is null");
    if (offset < 0 || offset + bytes.byteLength > bound.size) {
      invalidValue(
        `${bytes.byteLength} bytes at ${offset} do not fit in a buffer of ${bound.size}`,
      );
    }
    if (bound.deleted) invalidOperation("the buffer has been deleted");
    gl.driver.bufferSubData(bound.name, offset, bytes);
    if (bound.mirrors.length > 0) updateMirrors(bound, offset, bytes);
  }),

  getBufferParameter: method([uint, uint], (gl, target, name) => {
    if (name !== GL.BUFFER_SIZE && name !== GL.BUFFER_USAGE) invalidEnum("pname", name);
    const { size, usage } = boundBuffer(gl, target);
    return name === GL.BUFFER_SIZE ? size : usage;
  }),
};
