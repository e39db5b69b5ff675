// GL itself checks that a setter fits the uniform's type.

import { makeShell } from "./classes";
import { GL } from "./constants";
import { invalidOperation, invalidValue } from "./errors";
import {
  type Conversion,
  type Method,
  type Methods,
  bool,
  float,
  int,
  listOf,
  method,
  objectOf,
  text,
} from "./idl";
import type { Program } from "./objects";
import { linked, program, requireName } from "./programs";
import type { State } from "./state";

class Location {
  static readonly className = "WebGLUniformLocation";
  readonly linkCount: number;

  constructor(
    readonly program: Program,
    readonly number: number,
    readonly type: number,
  ) {
    this.linkCount = program.linkCount;
  }
}

const location = objectOf(Location);

// prettier-ignore
const SHAPES: Record<number, [kind: "float" | "int" | "bool", length: number] | undefined> = {
  [GL.FLOAT]: ["float", 1], [GL.FLOAT_VEC2]: ["float", 2], [GL.FLOAT_VEC3]: ["float", 3],
  [GL.FLOAT_VEC4]: ["float", 4], [GL.FLOAT_MAT2]: ["float", 4], [GL.FLOAT_MAT3]: ["float", 9],
  [GL.FLOAT_MAT4]: ["float", 16], [GL.INT_VEC2]: ["int", 2], [GL.INT_VEC3]: ["int", 3],
  [GL.INT_VEC4]: ["int", 4], [GL.BOOL]: ["bool", 1], [GL.BOOL_VEC2]: ["bool", 2],
  [GL.BOOL_VEC3]: ["bool", 3], [GL.BOOL_VEC4]: ["bool", 4],
};

function numberIn(owner: Program | null, place: Location): number {
  if (place.program !== owner) invalidOperation("the location is of another program");
  if (place.linkCount !== owner.linkCount) invalidOperation("the program was linked again since");
  return place.number;
}

function setList(
  gl: State,
  name: GlUniformList,
  width: number,
  place: Location | null,
  list: Float32Array | Int32Array,
): void {
  if (place === null) return;
  const number = numberIn(gl.program, place);
  if (list.length === 0 || list.length % width !== 0) {
    invalidValue(`the length of the array must be a multiple of ${width}, not ${list.length}`);
  }
  gl.driver[name](number, list);
}

function scalarSetter(name: GlFunction, width: number, conversion: Conversion<number>): Method {
  const numbers = Array.from({ length: width }, () => conversion);
  return method([location, ...numbers], (gl, place, ...values) => {
    if (place !== null) gl.driver[name](numberIn(gl.program, place), ...values);
  });
}

export const uniformMethods: Methods = {
  getUniformLocation: method([program, text], (gl, object, name) => {
    requireName(name);
    const owner = linked(gl, object);
    const array = `${name.replace(/\[\d{1,9}]$/, "")}[0]`;
    const uniform = owner.uniforms.find((one) => one.name === name || one.name === array);
    const number = uniform === undefined ? -1 : gl.driver.uniformLocation(owner.name, name);
    if (uniform === undefined || number < 0) return null;
    return makeShell(Location.className, new Location(owner, number, uniform.type));
  }),

  getUniform: method([program, location], (gl, object, place) => {
    const owner = linked(gl, object);
    if (place === null) invalidValue("the location is null");
    const [kind, length] = SHAPES[place.type] ?? ["int", 1];
    const read = kind === "float" ? "uniformFloats" : "uniformIntegers";
    const values = gl.driver[read](owner.name, numberIn(owner, place)).slice(0, length);
    if (kind === "bool") return length === 1 ? values[0] !== 0 : values.map((value) => value !== 0);
    return length === 1 ? values[0] : new (kind === "float" ? Float32Array : Int32Array)(values);
  }),
};

for (const width of [1, 2, 3, 4] as const) {
  uniformMethods[`uniform${width}f`] = scalarSetter(`glUniform${width}f`, width, float);
  uniformMethods[`uniform${width}i`] = scalarSetter(`glUniform${width}i`, width, int);
  const [floats, integers] = [`uniform${width}fv`, `uniform${width}iv`] as const;
  uniformMethods[floats] = method([location, listOf(Float32Array)], (gl, place, list) =>
    setList(gl, floats, width, place, list),
  );
  uniformMethods[integers] = method([location, listOf(Int32Array)], (gl, place, list) =>
    setList(gl, integers, width, place, list),
  );
}

for (const side of [2, 3, 4] as const) {
  const name = `uniformMatrix${side}fv` as const;
  uniformMethods[name] = method(
    [location, bool, listOf(Float32Array)],
    (gl, place, transpose, list) => {
      if (place !== null && transpose) invalidValue("transpose must be false");
      setList(gl, name, side * side, place, list);
    },
  );
}
