import { assert } from "webcl/test";
import { newCanvas } from "./pixels.mjs";

export const VERTEX_SHADER = `attribute vec2 corner; varying vec2 at; uniform float depth;
  void main() { at = corner; gl_Position = vec4(2.0 * corner - 1.0, depth, 1); }`;
export const SHOW_TEXTURE = "gl_FragColor = texture2D(picture, at);";

export function compile(gl, type, source) {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  return shader;
}

/** Links and uses a program whose fragment shader has these statements. */
export function useShader(gl, statements, vertexShader = VERTEX_SHADER) {
  const fragmentShader = `precision mediump float; varying vec2 at;
    uniform sampler2D picture; uniform vec4 color; void main() { ${statements} }`;
  const program = gl.createProgram();
  gl.attachShader(program, compile(gl, gl.VERTEX_SHADER, vertexShader));
  gl.attachShader(program, compile(gl, gl.FRAGMENT_SHADER, fragmentShader));
  gl.bindAttribLocation(program, 0, "corner");
  gl.linkProgram(program);
  assert(gl.getProgramParameter(program, gl.LINK_STATUS), gl.getProgramInfoLog(program));
  gl.useProgram(program);
  return program;
}

export function bindNewBuffer(gl, target, data) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, data, gl.STATIC_DRAW);
  return buffer;
}

/** Takes the arguments of texImage2D from the internal format on. */
export function bindNewTexture(gl, ...image) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  gl.texImage2D(gl.TEXTURE_2D, 0, ...image);
  return texture;
}

export function drawToTexture(gl, texture) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
}

/** A context of 16 x 16, with a program and the four corners of the canvas. */
export function newScene(statements = SHOW_TEXTURE, attributes = {}) {
  const gl = newCanvas(16).getContext("experimental-webgl", attributes);
  const corners = bindNewBuffer(gl, gl.ARRAY_BUFFER, Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1));
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  const program = useShader(gl, statements);
  const uniform = (name) => gl.getUniformLocation(program, name);
  return { gl, program, corners, uniform };
}

export const drawCorners = (gl) => gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);

/** The rows go from the bottom up. There must have been no error. */
export function pixelsOf(gl, type = gl.UNSIGNED_BYTE) {
  const data = new (type === gl.FLOAT ? Float32Array : Uint8Array)(16 * 16 * 4);
  gl.readPixels(0, 0, 16, 16, gl.RGBA, type, data);
  assert.equal(gl.getError(), gl.NO_ERROR);
  return { width: 16, height: 16, data };
}

export function drawn(gl, type) {
  drawCorners(gl);
  return pixelsOf(gl, type);
}
