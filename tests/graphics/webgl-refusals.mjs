// webcl-host: --strict

import { assert, test } from "webcl/test";
import { CLEAR, assertPixels } from "./support/pixels.mjs";
import * as scenes from "./support/scenes.mjs";

const { bindNewBuffer, bindNewTexture, compile, drawCorners, drawToTexture, newScene } = scenes;
const GL = window.WebGLRenderingContext;
const { ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, FLOAT, RGB, RGBA, TEXTURE_2D, TRIANGLES } = GL;
const { UNSIGNED_BYTE: BYTES } = GL;
const LARGEST = 2 ** 31 - 1;

const newTexture = (gl, width, height, data = null, format = RGBA, type = BYTES) =>
  bindNewTexture(gl, format, width, height, 0, format, type, data);

function drawIndices(gl, indices, count, offset = 0) {
  bindNewBuffer(gl, ELEMENT_ARRAY_BUFFER, new Uint16Array(indices));
  gl.drawElements(TRIANGLES, count, GL.UNSIGNED_SHORT, offset);
}

const REFUSALS = {
  INVALID_OPERATION: {
    "a vertex past the buffer": ({ gl }) => gl.drawArrays(TRIANGLES, 2, 3),
    "a range that overflows": ({ gl }) => gl.drawArrays(TRIANGLES, LARGEST, 3),
    "an index past the buffer": ({ gl }) => drawIndices(gl, [0, 1, 4], 3),
    "more indices than there are": ({ gl }) => drawIndices(gl, [0, 1, 2], 3, 2),
    "an index changed since it was checked": ({ gl }) => {
      drawIndices(gl, [0, 0, 0], 3);
      gl.bufferSubData(ELEMENT_ARRAY_BUFFER, 0, Uint16Array.of(60_000, 1, 2));
      gl.drawElements(TRIANGLES, 3, GL.UNSIGNED_SHORT, 0);
    },
    "a stride that leaves the buffer": ({ gl }) => {
      gl.vertexAttribPointer(0, 2, FLOAT, false, 12, 0);
      drawCorners(gl);
    },
    "a buffer that has shrunk": ({ gl }) => {
      gl.bufferData(ARRAY_BUFFER, 8, GL.STATIC_DRAW);
      drawCorners(gl);
    },
    "a deleted buffer": ({ gl, corners }) => (gl.deleteBuffer(corners), drawCorners(gl)),
    "an attribute with no buffer": ({ gl }) => (gl.enableVertexAttribArray(3), drawCorners(gl)),
    "a program that failed to link again": ({ gl, program }) => {
      gl.detachShader(program, gl.getAttachedShaders(program)[0]);
      gl.linkProgram(program);
      drawCorners(gl);
    },
    "instances with nothing for each vertex": ({ gl }) => {
      const instancing = gl.getExtension("ANGLE_instanced_arrays");
      instancing.vertexAttribDivisorANGLE(0, 1);
      instancing.drawArraysInstancedANGLE(TRIANGLES, 0, 3, 1);
    },
    "vertices used as indices": ({ gl, corners }) => gl.bindBuffer(ELEMENT_ARRAY_BUFFER, corners),
    "another context's buffer": ({ gl }) => gl.bindBuffer(ARRAY_BUFFER, newScene().corners),
    "too few pixels": ({ gl }) => newTexture(gl, 2, 2, new Uint8Array(15)),
    "rows without their padding": ({ gl }) => newTexture(gl, 1, 2, new Uint8Array(6), RGB),
    "an array of another type": ({ gl }) => newTexture(gl, 1, 1, new Float32Array(4)),
    "a read into a short array": ({ gl }) =>
      gl.readPixels(0, 0, LARGEST, LARGEST, RGBA, BYTES, new Uint8Array(4)),
    "a uniform of another type": ({ gl, uniform }) => gl.uniform2fv(uniform("depth"), [1, 2]),
  },
  INVALID_VALUE: {
    "a negative count": ({ gl }) => gl.drawArrays(TRIANGLES, 0, -1),
    "data past the buffer": ({ gl }) => gl.bufferSubData(ARRAY_BUFFER, 30, new Uint8Array(4)),
    "a texture past the driver's size": ({ gl }) => newTexture(gl, 1 << 20, 1),
    "a part outside the texture": ({ gl }) => {
      newTexture(gl, 2, 2);
      gl.texSubImage2D(TEXTURE_2D, 0, LARGEST, 0, 1, 1, RGBA, BYTES, new Uint8Array(4));
    },
    "an image that has not loaded": ({ gl }) =>
      bindNewTexture(gl, RGBA, RGBA, BYTES, new window.Image()),
    "an attribute past the last": ({ gl }) => gl.vertexAttrib1f(16, 0),
  },
  INVALID_ENUM: {
    "floats without their extension": ({ gl }) => newTexture(gl, 1, 1, null, RGBA, FLOAT),
    "a capability of OpenGL ES 3.0": ({ gl }) => gl.enable(0x8c89),
  },
  INVALID_FRAMEBUFFER_OPERATION: {
    "a framebuffer with no pixels": ({ gl }) => {
      drawToTexture(gl, newTexture(gl, 0, 0));
      drawCorners(gl);
    },
  },
  OUT_OF_MEMORY: {
    "a buffer past the limit": ({ gl }) => gl.bufferData(ARRAY_BUFFER, LARGEST, GL.STATIC_DRAW),
  },
};

for (const [error, causes] of Object.entries(REFUSALS)) {
  for (const [cause, action] of Object.entries(causes)) {
    test(`${cause} is ${error}, and draws nothing`, () => {
      const scene = newScene("gl_FragColor = vec4(1);");
      action(scene);
      assert.equal(scene.gl.getError(), GL[error]);
      scene.gl.bindFramebuffer(GL.FRAMEBUFFER, null);
      assertPixels(scenes.pixelsOf(scene.gl), () => CLEAR);
    });
  }
}

const TWICE = "#define twice(x) (x + x)\n";
const upTo = (last, line) => Array.from({ length: last + 1 }, (_, index) => line(index));
const doublingMacros = (times, first, sign) =>
  upTo(times, (n) => `#define m${n} ${n ? `m${n - 1}${sign}m${n - 1}` : first}\n`).join("");
const callingFunctions = (depth, calls) =>
  upTo(
    depth,
    (n) => `float f${n}(float x) { return ${n ? `f${n - 1}(x) + `.repeat(calls) : ""}x; }`,
  );
const prototypes = (last) => upTo(last, (n) => `float f${n}(float x);`).join("");

test("macros and calls below the limits compile, and give their values", () => {
  const { gl } = newScene();
  scenes.useShader(
    gl,
    "gl_FragColor = vec4(at, 0, 1);",
    `${doublingMacros(7, "1.0", "+")}${TWICE}${callingFunctions(5, 2).join("\n")}
     #define corner corner
     #ifdef GL_ES
     #define scale(v, by) \\
       ((v) / by)
     #else
     #define scale(v, by) v
     #endif
     float f5(vec2 v) { return f5(v.x) + f5(v.y); }
     attribute vec2 corner; varying vec2 at;
     void main() {
       at = scale(vec2(twice(twice(2.0)) + m7, f5(vec2(1, 2))), 255.0);
       gl_Position = vec4(2.0 * corner - 1.0, 0, 1);
     }`,
  );
  assertPixels(scenes.drawn(gl), () => [8 + 128, 3 * 63, 0, 255]);
});

test("a shader's log names the line and the cause", () => {
  const { gl } = newScene();
  const main = (statement) => `// é\r\nvoid main() {\r\n${statement}; }`;
  for (const [source, cause] of [
    [main("gl_Position = missing"), /^0[:(]3.*missing/],
    [main("float webgl_x"), /^0:3.*reserved prefix/],
    [main(`${"(".repeat(9000)}1${")".repeat(9000)}`), /^0:3.*nest deeper than 256/],
    [main(`1${"+1".repeat(90_000)}`), /^0:3.*more than 4096 operators/],
    [" ".repeat(2 ** 21), /the limit is 1048576/],
    [doublingMacros(13, "1.0", "+") + main("float x = m13"), /^0:17.*more than 4096 operators/],
    [doublingMacros(17, "1.0", "+") + main("float x = m17"), /^0:21.*macros expand to more/],
    [doublingMacros(40, "x++", ";") + main("float x; m40"), /^0:44.*macros expand to more/],
    [doublingMacros(40, "", " ") + "#if m40\n#endif", /^0:42.*macros expand to more/],
    [TWICE + main(`${"twice(".repeat(30)}1${")".repeat(30)}`), /^0:4.*macros expand to more/],
    [TWICE + main(`${"twice(".repeat(300)}1${")".repeat(300)}`), /^0:4.*macros (nest|expand)/],
    ["#define join(a, b) a ## b", /^0:1.*no ## operator/],
    [callingFunctions(30, 2).join("\n"), /^0:\d+.*f\d+ has more than \d+ tokens once .* inlined/],
    [prototypes(30) + callingFunctions(30, 2).reverse().join("\n"), /inlined/],
    [callingFunctions(13, 2).join("\n"), /more than 65536 tokens/],
    [callingFunctions(300, 1).join("\n"), /^0:257.*calls nest deeper than 256/],
  ]) {
    const shader = compile(gl, gl.VERTEX_SHADER, source);
    assert.equal(gl.getShaderParameter(shader, gl.COMPILE_STATUS), false);
    assert(cause.test(gl.getShaderInfoLog(shader)), gl.getShaderInfoLog(shader));
  }
});

test("a chain of 16,000 inlined operations links", () => {
  const { gl } = newScene();
  const program = scenes.useShader(
    gl,
    "gl_FragColor = vec4(at, 0, 1);",
    `uniform float u; varying vec2 at;
     float f(float x) { return x${" * u + u".repeat(1000)}; }
     void main() { at = vec2(f(f(f(f(f(f(f(f(u))))))))); gl_Position = vec4(0); }`,
  );
  assert(gl.getUniformLocation(program, "u") !== null);
});
