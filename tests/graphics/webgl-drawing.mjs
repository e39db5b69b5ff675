// webcl-host: --strict

import { assert, test } from "webcl/test";
import * as pixels from "./support/pixels.mjs";
import * as scenes from "./support/scenes.mjs";

const { BLACK, BLUE, CLEAR, GREEN, RED, assertPixels, canvasOf, imageDataOf, imageOf } = pixels;
const { numbersOf, swatch, within } = pixels;
const { bindNewBuffer, bindNewTexture, drawCorners, drawToTexture, drawn, newScene } = scenes;
const { pixelsOf, useShader } = scenes;
const FLAT = "gl_FragColor = color;";
const nextTask = () => new Promise((done) => setTimeout(done, 1));

test("varyings are interpolated, and the canvas shows the last row on top", () => {
  const { gl } = newScene("gl_FragColor = vec4(at, 0, 1);");
  const ramps = (x, y) => [(255 * (x + 0.5)) / 16, (255 * (y + 0.5)) / 16, 0, 255];
  assertPixels(drawn(gl), ramps, 1);
  const copy = pixels.newCanvas(16);
  copy.getContext("2d").drawImage(gl.canvas, 0, 0);
  pixels.assertCanvas(copy, (x, y) => ramps(x, 15 - y), 1);
  assert.equal(gl.canvas.getContext("webgl"), gl);
  assert.equal(gl.canvas.getContext("2d"), null);
});

test("a texture comes from an array, an ImageData, a canvas or an image", async () => {
  const { gl } = newScene();
  const bytes = new Uint8Array(numbersOf(16, 16, swatch));
  const elements = [imageDataOf(16, 16), canvasOf(16, 16), await imageOf(canvasOf(16, 16))];
  for (const image of [
    [gl.RGBA, 16, 16, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes],
    ...elements.map((element) => [gl.RGB, gl.RGB, gl.UNSIGNED_BYTE, element]),
  ]) {
    for (const flips of [false, true]) {
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flips);
      bindNewTexture(gl, ...image);
      assertPixels(drawn(gl), (x, y) => swatch(x, flips ? 15 - y : y));
    }
  }
});

test("a picture is converted to each format and type, and premultiplied on request", () => {
  const { gl } = newScene();
  gl.getExtension("OES_texture_float");
  const half = gl.getExtension("OES_texture_half_float").HALF_FLOAT_OES;
  const picture = imageDataOf(1, 1, () => [204, 102, 255, 51]);
  for (const [format, type, color, premultiplies = false] of [
    [gl.ALPHA, gl.UNSIGNED_BYTE, [0, 0, 0, 51]],
    [gl.LUMINANCE, gl.UNSIGNED_BYTE, [204, 204, 204, 255]],
    [gl.LUMINANCE_ALPHA, gl.FLOAT, [204, 204, 204, 51]],
    [gl.RGB, gl.FLOAT, [204, 102, 255, 255]],
    [gl.RGBA, half, [204, 102, 255, 51]],
    [gl.RGBA, gl.UNSIGNED_SHORT_4_4_4_4, [204, 102, 255, 51]],
    [gl.RGB, gl.UNSIGNED_SHORT_5_6_5, [(25 * 255) / 31, (25 * 255) / 63, 255, 255]],
    [gl.RGBA, gl.UNSIGNED_BYTE, [204 / 5, 102 / 5, 51, 51], true],
  ]) {
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiplies);
    bindNewTexture(gl, format, format, type, picture);
    assertPixels(drawn(gl), () => color, 1);
  }
});

test("a new texture is zero, and takes padded rows in a part", () => {
  const { gl } = newScene();
  bindNewTexture(gl, gl.RGB, 16, 16, 0, gl.RGB, gl.UNSIGNED_BYTE, null);
  const rows = Uint8Array.of(255, 0, 0, 9, 0, 255, 0);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 3, 4, 1, 2, gl.RGB, gl.UNSIGNED_BYTE, rows);
  assertPixels(drawn(gl), (x, y) => (x === 3 && { 4: RED, 5: GREEN }[y]) || BLACK);
});

test("a texture of odd size that repeats is black", () => {
  const { gl } = newScene();
  bindNewTexture(gl, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, imageDataOf(3, 3));
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.REPEAT);
  assertPixels(drawn(gl), () => BLACK);
});

test("floats pass through mediump and a framebuffer with all their bits", () => {
  const { gl } = newScene("gl_FragColor = texture2D(picture, at) * 2.0 + 1.0;");
  gl.getExtension("OES_texture_float");
  const values = (x, y) => [100_001 * x, -y / 1024, 0.25, 7];
  const floats = new Float32Array(numbersOf(16, 16, values));
  for (const format of [gl.RGBA, gl.RGB]) {
    drawToTexture(gl, bindNewTexture(gl, format, 16, 16, 0, format, gl.FLOAT, null));
    bindNewTexture(gl, gl.RGBA, 16, 16, 0, gl.RGBA, gl.FLOAT, floats);
    assertPixels(drawn(gl, gl.FLOAT), (x, y) =>
      values(x, y).map((value, at) => (at === 3 && format === gl.RGB ? 1 : 2 * value + 1)),
    );
  }
});

test("gl_FragCoord and gl_FragColor compute with all their bits too", () => {
  const { gl } = newScene("gl_FragColor = gl_FragCoord.xyxy * 4097.0; gl_FragColor *= 33.0;");
  gl.getExtension("OES_texture_float");
  drawToTexture(gl, bindNewTexture(gl, gl.RGBA, 16, 16, 0, gl.RGBA, gl.FLOAT, null));
  assertPixels(drawn(gl, gl.FLOAT), (x, y) => [x, y, x, y].map((at) => (at + 0.5) * 4097 * 33));
});

test("depth, scissor and blending apply", () => {
  const { gl, uniform } = newScene(FLAT);
  const paint = (depth, color) => {
    gl.uniform1f(uniform("depth"), depth);
    gl.uniform4fv(uniform("color"), color);
    drawCorners(gl);
  };
  gl.enable(gl.DEPTH_TEST);
  paint(0, [1, 0, 0, 1]);
  paint(0.5, [0, 1, 0, 1]);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(2, 3, 4, 5);
  gl.enable(gl.BLEND);
  gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
  paint(-0.5, [0, 0, 1, 0.2]);
  assertPixels(pixelsOf(gl), (x, y) => (within(x, y, 2, 3, 6, 8) ? [204, 0, 51, 255] : RED), 1);
});

test("indices and instances choose what is drawn", () => {
  const { gl } = newScene();
  const program = useShader(
    gl,
    "gl_FragColor = vec4(0, 1, 0, 1);",
    `attribute vec2 corner; attribute float shift;
     void main() { gl_Position = vec4(0.5 * corner + shift - 1.0, 0, 1); }`,
  );
  const instancing = gl.getExtension("ANGLE_instanced_arrays");
  const shift = gl.getAttribLocation(program, "shift");
  bindNewBuffer(gl, gl.ARRAY_BUFFER, Float32Array.of(0, 0.5, 1));
  gl.vertexAttribPointer(shift, 1, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(shift);
  instancing.vertexAttribDivisorANGLE(shift, 1);
  bindNewBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, Uint16Array.of(999, 0, 1, 2, 2, 1, 3));
  instancing.drawElementsInstancedANGLE(gl.TRIANGLES, 6, gl.UNSIGNED_SHORT, 2, 3);
  assertPixels(pixelsOf(gl), (x, y) => (x >> 2 === y >> 2 && x < 12 ? GREEN : CLEAR));
  instancing.drawElementsInstancedANGLE(gl.TRIANGLES, 6, gl.UNSIGNED_SHORT, 2, 4);
  assert.equal(gl.getError(), gl.INVALID_OPERATION);
});

test("each draw buffer gets its own output", () => {
  const { gl } = newScene();
  const buffers = gl.getExtension("WEBGL_draw_buffers");
  const newTarget = () => bindNewTexture(gl, gl.RGBA, 16, 16, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  const [first, second] = [newTarget(), newTarget()];
  const point = buffers.COLOR_ATTACHMENT1_WEBGL;
  drawToTexture(gl, first);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, point, gl.TEXTURE_2D, second, 0);
  buffers.drawBuffersWEBGL([gl.COLOR_ATTACHMENT0, point]);
  useShader(
    gl,
    `gl_FragData[0] = vec4(1, 0, 0, 1);
     #extension GL_EXT_draw_buffers : require
     gl_FragData[1] = vec4(0, 0, 1, 1);`,
  );
  assertPixels(drawn(gl), () => RED);
  drawToTexture(gl, second);
  assertPixels(pixelsOf(gl), () => BLUE);
});

test("readPixels leaves alone what lies outside the canvas", () => {
  const { gl } = newScene("gl_FragColor = vec4(0, 0, 1, 1);");
  drawCorners(gl);
  const data = new Uint8Array(4 * 4 * 4).fill(7);
  gl.readPixels(14, -1, 4, 4, gl.RGBA, gl.UNSIGNED_BYTE, data);
  assertPixels({ width: 4, height: 4, data }, (x, y) => (x < 2 && y > 0 ? BLUE : [7, 7, 7, 7]));
});

test("a canvas on the page is cleared once presented, unless it is preserved", async () => {
  for (const [isOnPage, preserveDrawingBuffer, color] of [
    [true, false, CLEAR],
    [true, true, RED],
    [false, false, RED],
  ]) {
    const { gl } = newScene("gl_FragColor = vec4(1, 0, 0, 1);", { preserveDrawingBuffer });
    if (isOnPage) document.body.append(gl.canvas);
    drawCorners(gl);
    await nextTask();
    assertPixels(pixelsOf(gl), () => color);
  }
});

test("a context is lost, and restored with none of its objects", async () => {
  const { gl, corners } = newScene();
  const loser = gl.getExtension("WEBGL_lose_context");
  gl.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  loser.loseContext();
  assert.deepEqual([gl.getError(), gl.createBuffer()], [gl.CONTEXT_LOST_WEBGL, null]);
  await nextTask();
  loser.restoreContext();
  await new Promise((done) => gl.canvas.addEventListener("webglcontextrestored", done));
  gl.bindBuffer(gl.ARRAY_BUFFER, corners);
  assert.equal(gl.getError(), gl.INVALID_OPERATION);
  gl.clearColor(0, 1, 0, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  assertPixels(pixelsOf(gl), () => GREEN);
});
