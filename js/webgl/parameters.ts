// getParameter, as a table.

import { ES, GL } from "./constants";
import { invalidEnum } from "./errors";
import type { ExtensionName } from "./extension-names";
import { type Methods, method, uint } from "./idl";
import { ATTRIBUTE_COUNT, type GlObject } from "./objects";
import { isFloat } from "./pixels";
import { readableImage } from "./reading";
import { CAPABILITIES } from "./render-state";
import type { State } from "./state";

type Reader = (gl: State, name: number) => unknown;

const readers = new Map<number, Reader>();

function define(read: Reader, names: number[]): void {
  for (const name of names) readers.set(name, read);
}

function needs(extension: ExtensionName, read: Reader): Reader {
  return (gl, name) => (gl.allows(extension) ? read(gl, name) : invalidEnum("pname", name));
}

const integer: Reader = (gl, name) => gl.integer(name);
const float: Reader = (gl, name) => gl.driver.floats(name)[0];
const shellOf = (object: GlObject | null): object | null => object?.shell ?? null;

// prettier-ignore
{
  define(integer, [
    GL.ACTIVE_TEXTURE, GL.BLEND_DST_ALPHA, GL.BLEND_DST_RGB, GL.BLEND_EQUATION_ALPHA,
    GL.BLEND_EQUATION_RGB, GL.BLEND_SRC_ALPHA, GL.BLEND_SRC_RGB, GL.CULL_FACE_MODE, GL.DEPTH_FUNC,
    GL.FRONT_FACE, GL.GENERATE_MIPMAP_HINT, GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS,
    GL.MAX_CUBE_MAP_TEXTURE_SIZE, GL.MAX_FRAGMENT_UNIFORM_VECTORS, GL.MAX_RENDERBUFFER_SIZE,
    GL.MAX_TEXTURE_IMAGE_UNITS, GL.MAX_TEXTURE_SIZE, GL.MAX_VARYING_VECTORS,
    GL.MAX_VERTEX_TEXTURE_IMAGE_UNITS, GL.MAX_VERTEX_UNIFORM_VECTORS, GL.SAMPLE_BUFFERS, GL.SAMPLES,
    GL.STENCIL_BACK_FAIL, GL.STENCIL_BACK_FUNC, GL.STENCIL_BACK_PASS_DEPTH_FAIL,
    GL.STENCIL_BACK_PASS_DEPTH_PASS, GL.STENCIL_CLEAR_VALUE, GL.STENCIL_FAIL, GL.STENCIL_FUNC,
    GL.STENCIL_PASS_DEPTH_FAIL, GL.STENCIL_PASS_DEPTH_PASS, GL.SUBPIXEL_BITS, GL.RED_BITS,
    GL.GREEN_BITS, GL.BLUE_BITS, GL.ALPHA_BITS, GL.DEPTH_BITS, GL.STENCIL_BITS,
  ]);
  define(float, [
    GL.DEPTH_CLEAR_VALUE, GL.LINE_WIDTH, GL.POLYGON_OFFSET_FACTOR, GL.POLYGON_OFFSET_UNITS,
    GL.SAMPLE_COVERAGE_VALUE,
  ]);
}
define(
  (gl, name) => gl.integer(name) !== 0,
  [...CAPABILITIES, GL.DEPTH_WRITEMASK, GL.SAMPLE_COVERAGE_INVERT],
);
define(
  (gl, name) => new Float32Array(gl.driver.floats(name).slice(0, 2)),
  [GL.ALIASED_LINE_WIDTH_RANGE, GL.ALIASED_POINT_SIZE_RANGE, GL.DEPTH_RANGE],
);
define(
  (gl, name) => new Float32Array(gl.driver.floats(name)),
  [GL.BLEND_COLOR, GL.COLOR_CLEAR_VALUE],
);
define((gl, name) => new Int32Array(gl.driver.integers(name)), [GL.SCISSOR_BOX, GL.VIEWPORT]);
define(
  needs("WEBGL_draw_buffers", (gl) => gl.limits.drawBuffers),
  [ES.MAX_COLOR_ATTACHMENTS, ES.MAX_DRAW_BUFFERS],
);
define(
  needs("WEBGL_draw_buffers", (gl, name) => {
    const index = name - ES.DRAW_BUFFER0;
    if (index >= gl.limits.drawBuffers) invalidEnum("pname", name);
    return (gl.framebuffer?.drawBuffers ?? [gl.drawingBuffer.drawBuffer])[index] ?? GL.NONE;
  }),
  Array.from({ length: 16 }, (_, index) => ES.DRAW_BUFFER0 + index),
);

const OTHERS: Record<number, Reader | undefined> = {
  [GL.VENDOR]: () => "webcl-host",
  [GL.RENDERER]: () => "webcl-host WebGL",
  [GL.VERSION]: (gl, name) => `WebGL 1.0 (${gl.driver.text(name)})`,
  [GL.SHADING_LANGUAGE_VERSION]: () => "WebGL GLSL ES 1.0 (OpenGL ES GLSL ES 1.00)",
  [GL.MAX_VERTEX_ATTRIBS]: () => ATTRIBUTE_COUNT,
  [GL.MAX_VIEWPORT_DIMS]: (gl, name) => new Int32Array(gl.driver.integers(name).slice(0, 2)),
  [GL.COMPRESSED_TEXTURE_FORMATS]: () => new Uint32Array(0),
  [GL.COLOR_WRITEMASK]: (gl, name) => gl.driver.integers(name).map((value) => value !== 0),
  [GL.IMPLEMENTATION_COLOR_READ_FORMAT]: () => GL.RGBA,
  [GL.IMPLEMENTATION_COLOR_READ_TYPE]: (gl) =>
    isFloat(readableImage(gl).type) ? GL.FLOAT : GL.UNSIGNED_BYTE,

  [GL.ARRAY_BUFFER_BINDING]: (gl) => shellOf(gl.arrayBuffer),
  [GL.ELEMENT_ARRAY_BUFFER_BINDING]: (gl) => shellOf(gl.input.elements),
  [GL.CURRENT_PROGRAM]: (gl) => shellOf(gl.program),
  [GL.FRAMEBUFFER_BINDING]: (gl) => shellOf(gl.framebuffer),
  [GL.RENDERBUFFER_BINDING]: (gl) => shellOf(gl.renderbuffer),
  [GL.TEXTURE_BINDING_2D]: (gl) => shellOf(gl.boundTexture(GL.TEXTURE_2D)),
  [GL.TEXTURE_BINDING_CUBE_MAP]: (gl) => shellOf(gl.boundTexture(GL.TEXTURE_CUBE_MAP)),

  [GL.STENCIL_REF]: (gl) => gl.stencil.front.reference,
  [GL.STENCIL_VALUE_MASK]: (gl) => gl.stencil.front.valueMask,
  [GL.STENCIL_WRITEMASK]: (gl) => gl.stencil.front.writeMask,
  [GL.STENCIL_BACK_REF]: (gl) => gl.stencil.back.reference,
  [GL.STENCIL_BACK_VALUE_MASK]: (gl) => gl.stencil.back.valueMask,
  [GL.STENCIL_BACK_WRITEMASK]: (gl) => gl.stencil.back.writeMask,

  [GL.PACK_ALIGNMENT]: (gl) => gl.pixelStore.packAlignment,
  [GL.UNPACK_ALIGNMENT]: (gl) => gl.pixelStore.unpackAlignment,
  [GL.UNPACK_FLIP_Y_WEBGL]: (gl) => gl.pixelStore.flipY,
  [GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL]: (gl) => gl.pixelStore.premultiply,
  [GL.UNPACK_COLORSPACE_CONVERSION_WEBGL]: (gl) => gl.pixelStore.colorspace,

  [ES.FRAGMENT_SHADER_DERIVATIVE_HINT]: needs("OES_standard_derivatives", integer),
  [ES.MAX_TEXTURE_MAX_ANISOTROPY_EXT]: needs("EXT_texture_filter_anisotropic", float),
  [ES.VERTEX_ARRAY_BINDING]: needs("OES_vertex_array_object", (gl) => shellOf(gl.vertexArray)),
  [ES.UNMASKED_VENDOR]: needs("WEBGL_debug_renderer_info", (gl) => gl.driver.text(GL.VENDOR)),
  [ES.UNMASKED_RENDERER]: needs("WEBGL_debug_renderer_info", (gl) => gl.driver.text(GL.RENDERER)),
};

export const parameterMethods: Methods = {
  getParameter: method([uint], (gl, name) =>
    (readers.get(name) ?? OTHERS[name] ?? invalidEnum("pname", name))(gl, name),
  ),
};
