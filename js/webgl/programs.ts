// Shaders and programs. One that is deleted lasts until nothing uses it.

import { makeShell } from "./classes";
import { GL } from "./constants";
import { invalidEnum, invalidOperation, invalidValue, requireOneOf, requireRange } from "./errors";
import { type Method, type Methods, method, objectOf, text, uint } from "./idl";
import {
  ATTRIBUTE_COUNT,
  Program,
  Shader,
  type Variable,
  creator,
  deleter,
  requireOwn,
  tester,
} from "./objects";
import { ShaderRefusal } from "./shader-refusal";
import { LONGEST_NAME, isReserved, translateLog, translateShader } from "./shader-source";
import type { State } from "./state";

const SHADER_TYPES = [GL.VERTEX_SHADER, GL.FRAGMENT_SHADER];

export const program = objectOf(Program);
const shader = objectOf(Shader);

export function existing<T extends Program | Shader>(gl: State, object: T | null): T {
  if (object === null) invalidValue("a shader or program is null");
  requireOwn(gl, object);
  if (object.name === 0) invalidValue("the shader or program has been deleted");
  return object;
}

export function linked(gl: State, object: Program | null): Program {
  const found = existing(gl, object);
  return found.linked ? found : invalidOperation("the program is not linked");
}

export function requireName(name: string): void {
  if (name.length > LONGEST_NAME) invalidValue(`the name is longer than ${LONGEST_NAME}`);
  if (/[^\t-\r -~]|["$`@\\']/.test(name)) invalidValue("the name has a character that GLSL lacks");
}

function freeShaderIfUnused(unused: Shader): void {
  if (unused.deleted && unused.uses === 0) unused.destroy();
}

function detachShader(from: Program, attached: Shader): void {
  from.gl.driver.glDetachShader(from.name, attached.name);
  from.shaders.delete(attached.type);
  attached.uses--;
  freeShaderIfUnused(attached);
}

function freeProgramIfUnused(unused: Program | null): void {
  if (!unused?.deleted || unused.gl.program === unused) return;
  for (const attached of unused.shaders.values()) detachShader(unused, attached);
  unused.destroy();
}

/** About what a driver keeps for one, so that dropped ones are collected. */
const COMPILED_WEIGHT = 128 << 10;

function compile(gl: State, compiled: Shader): void {
  const { driver } = gl;
  try {
    driver.shaderSource(compiled.name, translateShader(gl, compiled.type, compiled.source));
    driver.compileShader(compiled.name);
    compiled.handle.weigh(COMPILED_WEIGHT);
    compiled.compiled = driver.shaderParameter(compiled.name, GL.COMPILE_STATUS) !== 0;
    compiled.log = translateLog(driver.shaderLog(compiled.name));
  } catch (error) {
    if (!(error instanceof ShaderRefusal)) throw error;
    compiled.compiled = false;
    compiled.log = error.log;
  }
  if (!compiled.compiled) gl.note(`a shader does not compile: ${compiled.log.split("\n")[0]}`);
}

function variablesOf(
  { gl, name: owner }: Program,
  list: "activeAttribute" | "activeUniform",
): Variable[] {
  const count = list === "activeUniform" ? GL.ACTIVE_UNIFORMS : GL.ACTIVE_ATTRIBUTES;
  return Array.from({ length: gl.driver.programParameter(owner, count) }, (_, index) => {
    const [size, type, name = ""] = gl.driver[list](owner, index).split(" ");
    return { name, size: Number(size), type: Number(type) };
  });
}

function findAlias({ gl, name: owner }: Program, attributes: Variable[]): string | undefined {
  const users: string[] = [];
  for (const { name, type } of attributes) {
    const first = gl.driver.attributeLocation(owner, name);
    const columns = type >= GL.FLOAT_MAT2 && type <= GL.FLOAT_MAT4 ? type - GL.FLOAT_MAT2 + 2 : 1;
    for (let location = first; first >= 0 && location < first + columns; location++) {
      if (users[location]) return `error: ${users[location]} and ${name} share a location\n`;
      users[location] = name;
    }
  }
  return undefined;
}

/** Returns why it failed, if it did. */
function link(gl: State, target: Program): string | undefined {
  if (!SHADER_TYPES.every((type) => target.shaders.get(type)?.compiled)) {
    return "error: a program needs a vertex shader and a fragment shader that have compiled\n";
  }
  if (gl.driver.linkProgram(target.name) === 0) return gl.driver.programLog(target.name);
  target.handle.weigh(COMPILED_WEIGHT);
  const attributes = variablesOf(target, "activeAttribute");
  const alias = findAlias(target, attributes);
  if (alias !== undefined) return alias;
  Object.assign(target, { attributes, uniforms: variablesOf(target, "activeUniform") });
  return undefined;
}

function activeVariable(list: "attributes" | "uniforms"): Method {
  return method([program, uint], (gl, object, index) => {
    const variable = existing(gl, object)[list][index];
    return makeShell("WebGLActiveInfo", variable ?? invalidValue(`there is no variable ${index}`));
  });
}

export const programMethods: Methods = {
  createShader: method([uint], (gl, type) => {
    requireOneOf("type", type, SHADER_TYPES);
    return new Shader(gl, type).shell;
  }),
  isShader: tester(shader, false),
  deleteShader: deleter(shader, (_, deleted) => freeShaderIfUnused(deleted)),
  shaderSource: method([shader, text], (gl, object, source) => {
    existing(gl, object).source = source;
  }),
  compileShader: method([shader], (gl, object) => compile(gl, existing(gl, object))),
  getShaderSource: method([shader], (gl, object) => existing(gl, object).source),
  getShaderInfoLog: method([shader], (gl, object) => existing(gl, object).log),
  getShaderParameter: method([shader, uint], (gl, object, name) => {
    const { type, deleted, compiled } = existing(gl, object);
    if (name === GL.SHADER_TYPE) return type;
    if (name === GL.DELETE_STATUS) return deleted;
    return name === GL.COMPILE_STATUS ? compiled : invalidEnum("pname", name);
  }),

  // Every precision is compiled as highp.
  getShaderPrecisionFormat: method([uint, uint], (_, type, precision) => {
    requireOneOf("shadertype", type, SHADER_TYPES);
    if (precision < GL.LOW_FLOAT || precision > GL.HIGH_INT)
      invalidEnum("precisiontype", precision);
    return makeShell(
      "WebGLShaderPrecisionFormat",
      precision <= GL.HIGH_FLOAT
        ? { rangeMin: 127, rangeMax: 127, precision: 23 }
        : { rangeMin: 31, rangeMax: 30, precision: 0 },
    );
  }),

  createProgram: creator(Program),
  isProgram: tester(program, false),
  deleteProgram: deleter(program, (_, deleted) => freeProgramIfUnused(deleted)),

  attachShader: method([program, shader], (gl, object, part) => {
    const [owner, attached] = [existing(gl, object), existing(gl, part)];
    if (owner.shaders.has(attached.type)) invalidOperation("the program has a shader of that type");
    gl.driver.glAttachShader(owner.name, attached.name);
    owner.shaders.set(attached.type, attached);
    attached.uses++;
  }),
  detachShader: method([program, shader], (gl, object, part) => {
    const [owner, attached] = [existing(gl, object), existing(gl, part)];
    if (owner.shaders.get(attached.type) !== attached)
      invalidOperation("the shader is not attached");
    detachShader(owner, attached);
  }),
  getAttachedShaders: method([program], (gl, object) =>
    [...existing(gl, object).shaders.values()].map(({ shell }) => shell),
  ),

  bindAttribLocation: method([program, uint, text], (gl, object, index, name) => {
    const owner = existing(gl, object);
    requireName(name);
    requireRange("index", index, 0, ATTRIBUTE_COUNT - 1);
    if (isReserved(name) || name.startsWith("gl_"))
      invalidOperation(`${name} has a reserved prefix`);
    gl.driver.bindAttribLocation(owner.name, index, name);
  }),
  getAttribLocation: method(
    [program, text],
    (gl, object, name) => {
      requireName(name);
      return gl.driver.attributeLocation(linked(gl, object).name, name);
    },
    { fallback: -1 },
  ),

  linkProgram: method([program], (gl, object) => {
    const target = existing(gl, object);
    Object.assign(target, { linked: false, attributes: [], uniforms: [] }).linkCount++;
    const failure = link(gl, target);
    target.linked = failure === undefined;
    target.log = translateLog(failure ?? "");
    if (failure !== undefined) gl.note(`a program does not link: ${target.log.split("\n")[0]}`);
  }),
  useProgram: method([program], (gl, object) => {
    const previous = gl.program;
    gl.program = object && linked(gl, object);
    gl.driver.glUseProgram(object?.name ?? 0);
    freeProgramIfUnused(previous);
  }),
  validateProgram: method([program], (gl, object) => {
    const target = existing(gl, object);
    if (!target.linked) return;
    gl.driver.glValidateProgram(target.name);
    target.log = gl.driver.programLog(target.name);
  }),

  getProgramInfoLog: method([program], (gl, object) => existing(gl, object).log),
  getActiveAttrib: activeVariable("attributes"),
  getActiveUniform: activeVariable("uniforms"),
  getProgramParameter: method([program, uint], (gl, object, name) => {
    const target = existing(gl, object);
    switch (name) {
      case GL.DELETE_STATUS:
        return target.deleted;
      case GL.LINK_STATUS:
        return target.linked;
      case GL.VALIDATE_STATUS:
        return target.linked && gl.driver.programParameter(target.name, name) !== 0;
      case GL.ATTACHED_SHADERS:
        return target.shaders.size;
      case GL.ACTIVE_ATTRIBUTES:
        return target.attributes.length;
      case GL.ACTIVE_UNIFORMS:
        return target.uniforms.length;
      default:
        return invalidEnum("pname", name);
    }
  }),
};
