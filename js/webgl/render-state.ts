// Blending, depth, stencil and the other settings of the fixed stages.

import { ES, GL } from "./constants";
import { invalidOperation, invalidValue, requireOneOf, requireRange } from "./errors";
import { type Conversion, type Method, type Methods, bool, float, int, method, uint } from "./idl";
import type { State, StencilFace } from "./state";

// prettier-ignore
export const CAPABILITIES = [
  GL.BLEND, GL.CULL_FACE, GL.DEPTH_TEST, GL.DITHER, GL.POLYGON_OFFSET_FILL,
  GL.SAMPLE_ALPHA_TO_COVERAGE, GL.SAMPLE_COVERAGE, GL.SCISSOR_TEST, GL.STENCIL_TEST,
];
// prettier-ignore
const COMPARISONS = [
  GL.NEVER, GL.LESS, GL.EQUAL, GL.LEQUAL, GL.GREATER, GL.NOTEQUAL, GL.GEQUAL, GL.ALWAYS,
];
// prettier-ignore
const STENCIL_ACTIONS = [
  GL.KEEP, GL.ZERO, GL.REPLACE, GL.INCR, GL.DECR, GL.INVERT, GL.INCR_WRAP, GL.DECR_WRAP,
];
const SIDES = [GL.FRONT, GL.BACK, GL.FRONT_AND_BACK];
const CONSTANT_COLORS: number[] = [GL.CONSTANT_COLOR, GL.ONE_MINUS_CONSTANT_COLOR];
const CONSTANT_ALPHAS: number[] = [GL.CONSTANT_ALPHA, GL.ONE_MINUS_CONSTANT_ALPHA];
// prettier-ignore
const DESTINATION_FACTORS = [
  GL.ZERO, GL.ONE, GL.SRC_COLOR, GL.ONE_MINUS_SRC_COLOR, GL.DST_COLOR, GL.ONE_MINUS_DST_COLOR,
  GL.SRC_ALPHA, GL.ONE_MINUS_SRC_ALPHA, GL.DST_ALPHA, GL.ONE_MINUS_DST_ALPHA,
  ...CONSTANT_COLORS, ...CONSTANT_ALPHAS,
];
const SOURCE_FACTORS = [...DESTINATION_FACTORS, GL.SRC_ALPHA_SATURATE];
const EQUATIONS = [GL.FUNC_ADD, GL.FUNC_SUBTRACT, GL.FUNC_REVERSE_SUBTRACT];

/** A method whose arguments can have any value. */
function plain(name: GlFunction, ...parameters: Conversion<number | boolean>[]): Method {
  return method(parameters, (gl, ...values) => void gl.driver[name](...values));
}

/** A method that takes one of a list. */
function choice(name: GlFunction, what: string, allowed: number[]): Method {
  return method([uint], (gl, value) => {
    requireOneOf(what, value, allowed);
    gl.driver[name](value);
  });
}

function rectangle(name: GlFunction): Method {
  return method([int, int, int, int], (gl, x, y, width, height) => {
    requireRange("width", width, 0);
    requireRange("height", height, 0);
    // Drivers add these up in 32 bits.
    const within = (start: number, length: number): number => Math.min(length, 2 ** 31 - 1 - start);
    gl.driver[name](x, y, within(x, width), within(y, height));
  });
}

function blendEquation(gl: State, rgb: number, alpha: number): void {
  const allowed = gl.allows("EXT_blend_minmax") ? [...EQUATIONS, ES.MIN, ES.MAX] : EQUATIONS;
  requireOneOf("the equation", rgb, allowed);
  requireOneOf("the equation", alpha, allowed);
  gl.driver.glBlendEquationSeparate(rgb, alpha);
}

function blendFunc(gl: State, from: number, to: number, alphaFrom = from, alphaTo = to): void {
  requireOneOf("a source factor", from, SOURCE_FACTORS);
  requireOneOf("a source factor", alphaFrom, SOURCE_FACTORS);
  requireOneOf("a destination factor", to, DESTINATION_FACTORS);
  requireOneOf("a destination factor", alphaTo, DESTINATION_FACTORS);
  const uses = (factors: number[]): boolean => factors.includes(from) || factors.includes(to);
  if (uses(CONSTANT_COLORS) && uses(CONSTANT_ALPHAS)) {
    invalidOperation("the constant colour and the constant alpha cannot be used together");
  }
  gl.driver.glBlendFuncSeparate(from, to, alphaFrom, alphaTo);
}

function updateStencil({ stencil }: State, side: number, change: Partial<StencilFace>): void {
  requireOneOf("face", side, SIDES);
  if (side !== GL.BACK) Object.assign(stencil.front, change);
  if (side !== GL.FRONT) Object.assign(stencil.back, change);
}

function stencilFunc(gl: State, side: number, test: number, reference: number, mask: number): void {
  requireOneOf("func", test, COMPARISONS);
  updateStencil(gl, side, { reference, valueMask: mask });
  gl.driver.glStencilFuncSeparate(side, test, reference, mask);
}

function stencilMask(gl: State, side: number, mask: number): void {
  updateStencil(gl, side, { writeMask: mask });
  gl.driver.glStencilMaskSeparate(side, mask);
}

function stencilOp(gl: State, side: number, ...actions: [number, number, number]): void {
  requireOneOf("face", side, SIDES);
  for (const action of actions) requireOneOf("an action", action, STENCIL_ACTIONS);
  gl.driver.glStencilOpSeparate(side, ...actions);
}

export const renderStateMethods: Methods = {
  blendColor: plain("glBlendColor", float, float, float, float),
  clearColor: plain("glClearColor", float, float, float, float),
  clearDepth: plain("glClearDepthf", float),
  clearStencil: plain("glClearStencil", int),
  colorMask: plain("glColorMask", bool, bool, bool, bool),
  depthMask: plain("glDepthMask", bool),
  polygonOffset: plain("glPolygonOffset", float, float),
  sampleCoverage: plain("glSampleCoverage", float, bool),
  cullFace: choice("glCullFace", "mode", SIDES),
  depthFunc: choice("glDepthFunc", "func", COMPARISONS),
  frontFace: choice("glFrontFace", "mode", [GL.CW, GL.CCW]),
  enable: choice("glEnable", "cap", CAPABILITIES),
  disable: choice("glDisable", "cap", CAPABILITIES),
  scissor: rectangle("glScissor"),
  viewport: rectangle("glViewport"),

  isEnabled: method([uint], (gl, capability) => {
    requireOneOf("cap", capability, CAPABILITIES);
    return gl.driver.glIsEnabled(capability) !== 0;
  }),
  depthRange: method([float, float], (gl, near, far) => {
    if (near > far) invalidOperation("zNear is greater than zFar");
    gl.driver.glDepthRangef(near, far);
  }),
  lineWidth: method([float], (gl, width) => {
    if (!(width > 0)) invalidValue(`width must be above 0, not ${width}`);
    gl.driver.glLineWidth(width);
  }),
  hint: method([uint, uint], (gl, target, mode) => {
    const derivatives = gl.allows("OES_standard_derivatives");
    if (target !== ES.FRAGMENT_SHADER_DERIVATIVE_HINT || !derivatives) {
      requireOneOf("target", target, [GL.GENERATE_MIPMAP_HINT]);
    }
    requireOneOf("mode", mode, [GL.DONT_CARE, GL.FASTEST, GL.NICEST]);
    gl.driver.glHint(target, mode);
  }),

  blendEquation: method([uint], (gl, mode) => blendEquation(gl, mode, mode)),
  blendEquationSeparate: method([uint, uint], blendEquation),
  blendFunc: method([uint, uint], blendFunc),
  blendFuncSeparate: method([uint, uint, uint, uint], blendFunc),
  stencilFunc: method([uint, int, uint], (gl, ...rest) =>
    stencilFunc(gl, GL.FRONT_AND_BACK, ...rest),
  ),
  stencilFuncSeparate: method([uint, uint, int, uint], stencilFunc),
  stencilMask: method([uint], (gl, mask) => stencilMask(gl, GL.FRONT_AND_BACK, mask)),
  stencilMaskSeparate: method([uint, uint], stencilMask),
  stencilOp: method([uint, uint, uint], (gl, ...rest) => stencilOp(gl, GL.FRONT_AND_BACK, ...rest)),
  stencilOpSeparate: method([uint, uint, uint, uint], stencilOp),
};
