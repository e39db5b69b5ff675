// webcl-host: --strict

import { assert, test } from "webcl/test";
import { CLEAR, GREEN, assertPixels, imageDataOf, numbersOf, swatch } from "./support/pixels.mjs";
import { bindNewTexture, drawToTexture, drawn, newScene, pixelsOf } from "./support/scenes.mjs";

const FLAGS = WebCL.MEM_READ_WRITE;
const WHOLE = [
  [0, 0],
  [16, 16],
];
webcl.enableExtension("KHR_gl_sharing");

function start(statements) {
  const scene = newScene(statements);
  const context = webcl.createContext(scene.gl);
  const queue = context.createCommandQueue();
  const holding = (memory, action) => {
    queue.enqueueAcquireGLObjects([memory]);
    action();
    queue.enqueueReleaseGLObjects([memory]);
  };
  const imageOf = (texture) => context.createFromGLTexture(FLAGS, scene.gl.TEXTURE_2D, 0, texture);
  return { ...scene, context, queue, holding, imageOf };
}

test("a kernel moves the vertices that GL last gave, and GL draws them with no finish", () => {
  const { gl, corners, context, queue, holding } = start("gl_FragColor = vec4(0, 1, 0, 1);");
  const program = context.createProgram(
    "kernel void halve(global float2* corners) { corners[get_global_id(0)].x /= 2; }",
  );
  program.build();
  const [kernel, shared] = [
    program.createKernel("halve"),
    context.createFromGLBuffer(FLAGS, corners),
  ];
  kernel.setArg(0, shared);
  gl.bufferSubData(gl.ARRAY_BUFFER, 16, Float32Array.of(0, 0.25, 1, 0.25));
  holding(shared, () => queue.enqueueNDRangeKernel(kernel, 1, null, [4]));
  assertPixels(drawn(gl), (x, y) => (x < 8 && y < 4 ? GREEN : CLEAR));
  assert.equal(context.getGLContext(), gl);
  assert.equal(shared.getGLObjectInfo().glObject, corners);
});

test("what WebCL writes to a texture is drawn", () => {
  const { gl, queue, holding, imageOf } = start();
  const image = imageOf(bindNewTexture(gl, gl.RGBA, 16, 16, 0, gl.RGBA, gl.UNSIGNED_BYTE, null));
  for (const colorAt of [swatch, (x, y) => swatch(y, x)]) {
    const bytes = new Uint8Array(numbersOf(16, 16, colorAt));
    holding(image, () => queue.enqueueWriteImage(image, false, ...WHOLE, 0, bytes));
    assertPixels(drawn(gl), colorAt);
  }
});

test("a release behind a user event reaches GL only once that is set", () => {
  const { gl, context, queue, holding, imageOf } = start();
  const image = imageOf(bindNewTexture(gl, gl.RGBA, 16, 16, 0, gl.RGBA, gl.UNSIGNED_BYTE, null));
  const gate = context.createUserEvent();
  const write = (colorAt, after) => () =>
    queue.enqueueWriteImage(
      image,
      false,
      ...WHOLE,
      0,
      new Uint8Array(numbersOf(16, 16, colorAt)),
      after,
    );
  holding(image, write(swatch));
  holding(
    image,
    write(() => CLEAR, [gate]),
  );
  holding(
    image,
    write(() => GREEN),
  );
  assertPixels(drawn(gl), swatch);
  gate.setStatus(WebCL.COMPLETE);
  assertPixels(drawn(gl), () => GREEN);
});

test("WebCL reads the floats that GL has drawn since the texture was shared", () => {
  const { gl, queue, holding, imageOf } = start("gl_FragColor = vec4(gl_FragCoord.xy, -3, 1e6);");
  gl.getExtension("OES_texture_float");
  const texture = bindNewTexture(gl, gl.RGBA, 16, 16, 0, gl.RGBA, gl.FLOAT, null);
  const [image, data] = [imageOf(texture), new Float32Array(16 * 16 * 4)];
  drawToTexture(gl, texture);
  drawn(gl, gl.FLOAT);
  holding(image, () => queue.enqueueReadImage(image, true, ...WHOLE, 0, data));
  assertPixels({ width: 16, height: 16, data }, (x, y) => [x + 0.5, y + 0.5, -3, 1e6]);
});

test("a renderbuffer takes all of WebCL's pixels, whatever the scissor", () => {
  const { gl, context, queue, holding } = start();
  const storage = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, storage);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA4, 16, 16);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, storage);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(0, 0, 1, 1);
  const image = context.createFromGLRenderbuffer(FLAGS, storage);
  const fourBits = (x, y) => [17 * x, 17 * y, 0, 255];
  const bytes = new Uint8Array(numbersOf(16, 16, fourBits));
  holding(image, () => queue.enqueueWriteImage(image, true, ...WHOLE, 0, bytes));
  assertPixels(pixelsOf(gl), fourBits);
  assert(gl.isEnabled(gl.SCISSOR_TEST));
});

test("a GL object that is resized, deleted or lost takes nothing more from WebCL", () => {
  const { gl, corners, context, queue, holding, imageOf } = start();
  const texture = bindNewTexture(gl, gl.RGBA, 32, 32, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  const [image, buffer] = [imageOf(texture), context.createFromGLBuffer(FLAGS, corners)];
  const exchange = () => [image, buffer].forEach((memory) => holding(memory, () => {}));
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, imageDataOf(16, 16));
  exchange();
  assertPixels(drawn(gl), swatch);
  gl.bufferData(gl.ARRAY_BUFFER, 4, gl.STATIC_DRAW);
  exchange();
  gl.deleteTexture(texture);
  exchange();
  assert.equal(gl.getBufferParameter(gl.ARRAY_BUFFER, gl.BUFFER_SIZE), 4);
  gl.getExtension("WEBGL_lose_context").loseContext();
  exchange();
  queue.finish();
  assert.throws(() => context.createFromGLBuffer(FLAGS, corners), "INVALID_GL_OBJECT");
});

test("only objects of the shared context are shared", () => {
  const { context, queue, corners } = start();
  const plain = context.createBuffer(FLAGS, 4);
  assert.throws(
    () => context.createFromGLBuffer(FLAGS, newScene().corners),
    /another WebGL context/,
  );
  assert.throws(() => webcl.createContext().createFromGLBuffer(FLAGS, corners), "INVALID_CONTEXT");
  assert.throws(() => queue.enqueueAcquireGLObjects([plain]), "INVALID_GL_OBJECT");
});
