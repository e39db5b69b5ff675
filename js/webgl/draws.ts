// Clears and draws. The plug-in checks the ranges of their indices and attributes.

import { GL } from "./constants";
import { invalidEnum, invalidOperation, invalidValue, requireRange } from "./errors";
import { requireComplete } from "./framebuffers";
import { type Methods, int, long, method, uint } from "./idl";
import type { Framebuffer, Program } from "./objects";
import type { State, StencilFace } from "./state";

/** A draw cannot be interrupted, and needs no buffer to be long. */
const MOST_VERTICES = 2 ** 28;

const INDEX_SIZES: Record<number, number | undefined> = {
  [GL.UNSIGNED_BYTE]: 1,
  [GL.UNSIGNED_SHORT]: 2,
  [GL.UNSIGNED_INT]: 4,
};
const SAMPLED_TARGETS: Record<number, number | undefined> = {
  [GL.SAMPLER_2D]: GL.TEXTURE_2D,
  [GL.SAMPLER_CUBE]: GL.TEXTURE_CUBE_MAP,
};

function beforeDrawing(gl: State): void {
  if (gl.framebuffer === null) return gl.drawingBuffer.beforeDrawing();
  requireComplete(gl, gl.framebuffer);
  for (const { holder } of gl.framebuffer.attachments.values()) holder.revision++;
}

function requireMatchingStencil(gl: State): void {
  const summary = ({ reference, valueMask, writeMask }: StencilFace): number =>
    (Math.min(Math.max(reference, 0), 0xff) << 16) | ((valueMask & 0xff) << 8) | (writeMask & 0xff);
  if (summary(gl.stencil.front) === summary(gl.stencil.back)) return;
  if (gl.driver.glIsEnabled(GL.STENCIL_TEST) !== 0 && gl.integer(GL.STENCIL_BITS) > 0) {
    invalidOperation("front and back faces must have the same stencil reference and masks");
  }
}

function requireNoFeedback(gl: State, program: Program, framebuffer: Framebuffer): void {
  for (const { name, size, type } of program.uniforms) {
    const target = SAMPLED_TARGETS[type];
    for (let index = 0; target !== undefined && index < size; index++) {
      const location = gl.driver.uniformLocation(program.name, name.replace(/\[0]$/, `[${index}]`));
      const texture = gl.boundTexture(target, gl.driver.uniformIntegers(program.name, location)[0]);
      const filter = texture?.parameters[GL.TEXTURE_MIN_FILTER];
      const usesLevels = filter !== GL.NEAREST && filter !== GL.LINEAR;
      for (const { holder, level } of framebuffer.attachments.values()) {
        if (holder !== texture || (level > 0 && !usesLevels)) continue;
        invalidOperation(`${name} samples the texture that is being drawn to`);
      }
    }
  }
}

function prepareDraw(gl: State, mode: number, count: number, instances: number): void {
  if (mode > GL.TRIANGLE_FAN) invalidEnum("mode", mode);
  requireRange("count", count, 0);
  requireRange("primcount", instances, 0);
  if (Math.max(count, 1) * instances > MOST_VERTICES) {
    invalidOperation(`that is ${count * instances} vertices; the limit is ${MOST_VERTICES}`);
  }
  const { program, framebuffer } = gl;
  if (program === null) invalidOperation("no program is in use");
  // The first browsers went on with what was linked before.
  if (native.strict && !program.linked) invalidOperation("the program has failed to link again");
  requireMatchingStencil(gl);
  // Browsers let this pass until 2015, and pages left a texture bound that way.
  if (native.strict && framebuffer !== null) requireNoFeedback(gl, program, framebuffer);
  beforeDrawing(gl);
}

function drawArrays(gl: State, mode: number, first: number, count: number, instances = 1): void {
  requireRange("first", first, 0);
  prepareDraw(gl, mode, count, instances);
  const refusal = gl.driver.drawArrays(mode, first, count, instances);
  if (refusal !== "") invalidOperation(refusal);
}

function drawElements(
  gl: State,
  mode: number,
  count: number,
  type: number,
  offset: number,
  instances = 1,
): void {
  const size = INDEX_SIZES[type] ?? invalidEnum("type", type);
  if (size === 4 && !gl.allows("OES_element_index_uint")) invalidEnum("type", type);
  requireRange("offset", offset, 0, Number.MAX_SAFE_INTEGER);
  if (offset % size !== 0) invalidOperation(`offset must be a multiple of ${size}, not ${offset}`);
  prepareDraw(gl, mode, count, instances);
  const refusal = gl.driver.drawElements(mode, count, type, offset, instances);
  if (refusal !== "") invalidOperation(refusal);
}

export const drawMethods: Methods = {
  clear: method([uint], (gl, mask) => {
    if ((mask & ~(GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT)) !== 0) {
      invalidValue(`0x${mask.toString(16)} is not a combination of the three buffer bits`);
    }
    beforeDrawing(gl);
    gl.driver.glClear(mask);
  }),
  drawArrays: method([uint, int, int], drawArrays),
  drawElements: method([uint, int, uint, long], drawElements),
};

function requireOnePerVertex({ driver, input, program }: State): void {
  const arrays = (program?.attributes ?? [])
    .flatMap(
      ({ name }) => input.attributes[driver.attributeLocation(program?.name ?? 0, name)] ?? [],
    )
    .filter(({ enabled }) => enabled);
  if (arrays.length > 0 && arrays.every(({ divisor }) => divisor > 0)) {
    invalidOperation("one of the program's attributes must have a divisor of 0");
  }
}

export const instancedDrawMethods: Methods = {
  drawArraysInstancedANGLE: method([uint, int, int, int], (gl, ...values) => {
    requireOnePerVertex(gl);
    drawArrays(gl, ...values);
  }),
  drawElementsInstancedANGLE: method([uint, int, uint, long, int], (gl, ...values) => {
    requireOnePerVertex(gl);
    drawElements(gl, ...values);
  }),
};
