// Vertex attributes, and the vertex array objects that hold their settings.

import { ES, GL } from "./constants";
import { invalidEnum, invalidOperation, invalidValue, requireRange } from "./errors";
import {
  type Method,
  type Methods,
  bool,
  float,
  int,
  listOf,
  long,
  method,
  objectOf,
  uint,
} from "./idl";
import {
  ATTRIBUTE_COUNT,
  type Attribute,
  VertexArray,
  creator,
  deleter,
  requireUsable,
  tester,
} from "./objects";
import type { State } from "./state";

const COMPONENT_SIZES: Record<number, number | undefined> = {
  [GL.BYTE]: 1,
  [GL.UNSIGNED_BYTE]: 1,
  [GL.SHORT]: 2,
  [GL.UNSIGNED_SHORT]: 2,
  [GL.FLOAT]: 4,
};

const FIELDS: Record<number, keyof Attribute | undefined> = {
  [GL.VERTEX_ATTRIB_ARRAY_ENABLED]: "enabled",
  [GL.VERTEX_ATTRIB_ARRAY_SIZE]: "size",
  [GL.VERTEX_ATTRIB_ARRAY_STRIDE]: "stride",
  [GL.VERTEX_ATTRIB_ARRAY_TYPE]: "type",
  [GL.VERTEX_ATTRIB_ARRAY_NORMALIZED]: "normalized",
};

function attributeAt(gl: State, index: number): Attribute {
  requireRange("index", index, 0, ATTRIBUTE_COUNT - 1);
  return gl.input.attributes[index] as Attribute;
}

function enabler(enabled: boolean): Method {
  return method([uint], (gl, index) => {
    attributeAt(gl, index).enabled = enabled;
    gl.driver.enableAttribute(index, enabled);
  });
}

function setValue(gl: State, index: number, x = 0, y = 0, z = 0, w = 1): void {
  attributeAt(gl, index);
  gl.attributeValues[index] = [x, y, z, w];
  gl.driver.glVertexAttrib4f(index, x, y, z, w);
}

export const vertexMethods: Methods = {
  enableVertexAttribArray: enabler(true),
  disableVertexAttribArray: enabler(false),

  vertexAttribPointer: method(
    [uint, int, uint, bool, int, long],
    (gl, index, size, type, normalized, stride, offset) => {
      const componentSize = COMPONENT_SIZES[type] ?? invalidEnum("type", type);
      const attribute = attributeAt(gl, index);
      requireRange("size", size, 1, 4);
      requireRange("stride", stride, 0, 255);
      requireRange("offset", offset, 0);
      const buffer = gl.arrayBuffer;
      if (buffer === null && offset !== 0) invalidOperation("no ARRAY_BUFFER is bound");
      if (stride % componentSize !== 0 || offset % componentSize !== 0) {
        invalidOperation(`stride and offset must be multiples of ${componentSize}`);
      }
      gl.driver.attributePointer(index, buffer?.name ?? 0, size, type, normalized, stride, offset);
      Object.assign(attribute, { buffer, size, type, normalized, stride, offset });
    },
  ),

  getVertexAttrib: method([uint, uint], (gl, index, name) => {
    const attribute = attributeAt(gl, index);
    if (name === GL.CURRENT_VERTEX_ATTRIB) return new Float32Array(gl.attributeValues[index] ?? []);
    if (name === GL.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING) return attribute.buffer?.shell ?? null;
    if (name === ES.VERTEX_ATTRIB_ARRAY_DIVISOR && gl.allows("ANGLE_instanced_arrays")) {
      return attribute.divisor;
    }
    return attribute[FIELDS[name] ?? invalidEnum("pname", name)];
  }),

  getVertexAttribOffset: method(
    [uint, uint],
    (gl, index, name) => {
      if (name !== GL.VERTEX_ATTRIB_ARRAY_POINTER) invalidEnum("pname", name);
      return attributeAt(gl, index).offset;
    },
    { fallback: 0 },
  ),
};

for (const width of [1, 2, 3, 4]) {
  const numbers = Array.from({ length: width }, () => float);
  vertexMethods[`vertexAttrib${width}f`] = method([uint, ...numbers], (gl, index, ...values) =>
    setValue(gl, index, ...values),
  );
  vertexMethods[`vertexAttrib${width}fv`] = method(
    [uint, listOf(Float32Array)],
    (gl, index, list) => {
      if (list.length < width) invalidValue(`the array needs ${width} numbers`);
      setValue(gl, index, ...list.subarray(0, width));
    },
  );
}

export const vertexAttribDivisor = method([uint, uint], (gl, index, divisor) => {
  attributeAt(gl, index).divisor = divisor;
  gl.driver.attributeDivisor(index, divisor);
});

const vertexArray = objectOf(VertexArray);

export const vertexArrayMethods: Methods = {
  createVertexArrayOES: creator(VertexArray),
  isVertexArrayOES: tester(vertexArray),
  deleteVertexArrayOES: deleter(vertexArray, (gl, deleted) => {
    if (gl.vertexArray === deleted) gl.vertexArray = null;
    deleted.destroy();
  }),
  bindVertexArrayOES: method([vertexArray], (gl, bound) => {
    requireUsable(gl, bound);
    if (bound !== null) bound.target = ES.VERTEX_ARRAY_BINDING;
    gl.driver.bindVertexArray(bound?.name ?? 0);
    gl.vertexArray = bound;
  }),
};
