import { assert, test } from "webcl/test";
import { Random, seedAndCount } from "../conformance/support/random.mjs";
import { assertPixels, canvasOf, imageDataOf, swatch } from "./support/pixels.mjs";
import { assertAllCalled, byName, callAtRandom } from "./support/random-calls.mjs";
import * as scenes from "./support/scenes.mjs";

const { seed, count } = seedAndCount(20_000);
/** A context that has had many calls seldom draws any more, so each gets only so many. */
const CALLS_PER_CONTEXT = 1000;
const random = new Random(seed);
const GL = window.WebGLRenderingContext;
const CONSTANTS = Object.keys(GL);
const SHADERS = [scenes.VERTEX_SHADER, "void main() { gl_FragColor = vec4(1); }", "#if"];

const one = (names) => GL[random.pick(names.split(" "))];
const like = (pattern) => GL[random.pick(CONSTANTS.filter((name) => pattern.test(name)))];
const small = (length) => Array.from({ length }, () => random.pick([0, 0, 1, 2, 3, 4, 8, 16]));
const array = (Type = random.pick([Uint8Array, Uint16Array, Float32Array])) =>
  new Type(random.pick([4, 16, 48, 1024])).map(() => random.below(5));
const bufferTarget = () => one("ARRAY_BUFFER ELEMENT_ARRAY_BUFFER");
const textureTarget = () => one("TEXTURE_2D TEXTURE_2D TEXTURE_CUBE_MAP");
const place = () => [
  one("TEXTURE_2D TEXTURE_2D TEXTURE_CUBE_MAP_POSITIVE_X"),
  random.below(5) >> 2,
];
const point = () => [GL.FRAMEBUFFER, like(/^(COLOR|DEPTH|STENCIL).*_ATTACHMENT0?$/)];
const format = () => one("RGBA RGBA RGBA RGB ALPHA LUMINANCE_ALPHA DEPTH_COMPONENT");
const mode = () => random.below(7);
const side = () => one("FRONT BACK FRONT_AND_BACK");

function pixels() {
  const type = one("UNSIGNED_BYTE UNSIGNED_BYTE FLOAT UNSIGNED_SHORT_5_6_5 UNSIGNED_SHORT");
  const Type = { [GL.UNSIGNED_BYTE]: Uint8Array, [GL.FLOAT]: Float32Array }[type] ?? Uint16Array;
  return [type, random.percent(30) ? null : array(Type)];
}

function callsOn(objects) {
  const of = (kind) => {
    const found = objects.filter((object) => String(object).startsWith(`[object WebGL${kind}`));
    return random.pick([null, ...found.slice(0, 2), ...found.slice(-2)]);
  };
  const picture = () => [GL.RGBA, pixels()[0], random.pick(objects.slice(0, 3))];
  const calls = byName({
    "getError finish flush isContextLost getContextAttributes getSupportedExtensions": () => [],
    "createBuffer createFramebuffer createProgram createRenderbuffer createTexture": () => [],
    "clearColor clearDepth clearStencil blendColor colorMask depthMask depthRange": () => small(4),
    "lineWidth polygonOffset sampleCoverage scissor viewport stencilMask": () => small(4),
    "enableVertexAttribArray disableVertexAttribArray vertexAttribDivisorANGLE": () => small(2),
    "enable disable isEnabled": () => [like(/_TEST$|^BLEND$|^DITHER$|^CULL_FACE$/)],
    getParameter: () => [like(/./)],
    getExtension: () => ["OES_texture_float"],
    hint: () => [GL.GENERATE_MIPMAP_HINT, GL.NICEST],
    frontFace: () => [one("CW CCW")],
    "cullFace stencilMaskSeparate": () => [side(), 1],
    "depthFunc stencilFunc": () => [like(/EQUAL$|^ALWAYS$/), ...small(2)],
    stencilFuncSeparate: () => [side(), GL.LESS, ...small(2)],
    stencilOp: () => [GL.KEEP, GL.INCR, GL.INVERT],
    stencilOpSeparate: () => [side(), GL.KEEP, GL.INCR, GL.INVERT],
    "blendEquation blendEquationSeparate": () => [like(/^FUNC_/), like(/^FUNC_/)],
    "blendFunc blendFuncSeparate": () => small(4).map(() => like(/^ONE/)),
    pixelStorei: () => [like(/PACK_/), ...small(1)],
    clear: () => [like(/_BUFFER_BIT$/)],
    "drawArrays drawArraysInstancedANGLE": () => [mode(), ...small(3)],
    "drawElements drawElementsInstancedANGLE": () => {
      return [mode(), ...small(1), like(/^UNSIGNED_(BYTE|SHORT|INT)$/), ...small(2)];
    },
    bindBuffer: () => [bufferTarget(), of("Buffer")],
    bufferData: () => [bufferTarget(), random.percent(20) ? 64 : array(), GL.STATIC_DRAW],
    bufferSubData: () => [bufferTarget(), ...small(1), array()],
    getBufferParameter: () => [bufferTarget(), like(/^BUFFER_/)],
    vertexAttribPointer: () => [random.below(2), 2, one("FLOAT BYTE SHORT"), ...small(3)],
    "getVertexAttrib getVertexAttribOffset": () => [...small(1), like(/VERTEX_ATTRIB/)],
    createVertexArrayOES: () => [],
    "bindVertexArrayOES deleteVertexArrayOES": () => [of("VertexArray")],
    activeTexture: () => [one("TEXTURE0 TEXTURE0 TEXTURE1")],
    "bindTexture generateMipmap": () => [textureTarget(), of("Texture")],
    "texParameterf texParameteri getTexParameter": () => {
      return [textureTarget(), like(/_FILTER$|_WRAP_/), like(/NEAREST|LINEAR|REPEAT/)];
    },
    texImage2D() {
      if (random.percent(30)) return [...place(), GL.RGBA, ...picture()];
      const both = format();
      return [...place(), both, ...small(2), 0, both, ...pixels()];
    },
    texSubImage2D: () => {
      return [
        ...place(),
        ...small(2),
        ...random.pick([picture(), [...small(2), format(), ...pixels()]]),
      ];
    },
    "compressedTexImage2D compressedTexSubImage2D": () => [...small(6), array(), array()],
    copyTexImage2D: () => [...place(), format(), ...small(4), 0],
    copyTexSubImage2D: () => [...place(), ...small(6)],
    readPixels: () => [...small(4), GL.RGBA, ...pixels()],
    "bindFramebuffer checkFramebufferStatus": () => [GL.FRAMEBUFFER, of("Framebuffer")],
    bindRenderbuffer: () => [GL.RENDERBUFFER, of("Renderbuffer")],
    renderbufferStorage: () => [GL.RENDERBUFFER, like(/^RGBA?[45]|T16$|INDEX8$/), ...small(2)],
    getRenderbufferParameter: () => [GL.RENDERBUFFER, like(/^RENDERBUFFER_/)],
    framebufferRenderbuffer: () => [...point(), GL.RENDERBUFFER, of("Renderbuffer")],
    framebufferTexture2D: () => [...point(), place()[0], of("Texture"), 0],
    getFramebufferAttachmentParameter: () => [...point(), like(/^FRAMEBUFFER_ATTACHMENT/)],
    drawBuffersWEBGL: () => [[one("BACK NONE COLOR_ATTACHMENT0")]],
    "createShader getShaderPrecisionFormat": () => [like(/_SHADER$/), like(/^(LOW|HIGH)_/)],
    "shaderSource compileShader": () => [of("Shader]"), random.pick(SHADERS)],
    "getShaderParameter getShaderSource getShaderInfoLog": () => [of("Shader]"), like(/_STATUS$/)],
    "attachShader detachShader": () => [of("Program"), of("Shader]")],
    "linkProgram useProgram validateProgram getAttachedShaders": () => [of("Program")],
    "getProgramParameter getProgramInfoLog": () => [of("Program"), like(/_STATUS$|^ACTIVE/)],
    "getActiveAttrib getActiveUniform bindAttribLocation": () => [
      of("Program"),
      ...small(1),
      "corner",
    ],
    "getAttribLocation getUniformLocation": () => [
      of("Program"),
      random.pick(["depth", "picture"]),
    ],
    getUniform: () => [of("Program"), of("Uniform")],
  });
  for (const kind of ["Buffer", "Framebuffer", "Program", "Renderbuffer", "Shader", "Texture"]) {
    calls[`is${kind}`] = () => [of(kind)];
    calls[`delete${kind}`] = () => [random.percent(20) ? of(kind) : null];
  }
  for (const width of [1, 2, 3, 4]) {
    calls[`uniform${width}f`] = calls[`uniform${width}i`] = () => [of("Uniform"), ...small(4)];
    calls[`uniform${width}fv`] = calls[`uniform${width}iv`] = () => [of("Uniform"), array()];
    if (width > 1) calls[`uniformMatrix${width}fv`] = () => [of("Uniform"), false, array()];
    calls[`vertexAttrib${width}f`] = () => small(5);
    calls[`vertexAttrib${width}fv`] = () => [...small(1), array()];
  }
  return calls;
}

test(`${count} random calls of WebGL from seed ${seed} each return or throw`, () => {
  for (let done = 0; done < count; done += CALLS_PER_CONTEXT) {
    const { gl, program, corners, uniform } = scenes.newScene(undefined, { stencil: true });
    const owners = ["ANGLE_instanced_arrays", "OES_vertex_array_object", "WEBGL_draw_buffers"]
      .map((name) => gl.getExtension(name))
      .concat(gl);
    const objects = [gl.canvas, canvasOf(4, 4), imageDataOf(3, 2), program, corners].concat(
      ["depth", "picture"].map(uniform),
      scenes.bindNewBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, array(Uint8Array)),
      scenes.bindNewTexture(gl, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, imageDataOf(8, 8)),
    );
    const calls = callsOn(objects);
    assertAllCalled(GL.prototype, calls);
    callAtRandom({
      random,
      count: CALLS_PER_CONTEXT,
      calls,
      objects,
      ownerOf: (name) => owners.find((owner) => name in owner),
      made(result, name) {
        if (result && /^create|^getUniformLocation/.test(name)) objects.push(result);
      },
    });
    assert.equal(gl.isContextLost(), false);
    gl.getExtension("WEBGL_lose_context").loseContext();
  }
  const { gl } = scenes.newScene();
  scenes.bindNewTexture(gl, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, imageDataOf(16, 16));
  assertPixels(scenes.drawn(gl), swatch);
});
