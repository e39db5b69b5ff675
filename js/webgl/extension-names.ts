/** Each extension, and what it needs of the driver beyond OpenGL ES 3.0: any one of these. */
const NEEDS = {
  ANGLE_instanced_arrays: "",
  EXT_blend_minmax: "",
  EXT_color_buffer_half_float: "GL_EXT_color_buffer_float",
  EXT_float_blend: "GL_EXT_float_blend",
  EXT_frag_depth: "GL_EXT_frag_depth",
  EXT_shader_texture_lod: "GL_EXT_shader_texture_lod",
  EXT_texture_filter_anisotropic: "GL_EXT_texture_filter_anisotropic",
  OES_element_index_uint: "",
  OES_fbo_render_mipmap: "",
  OES_standard_derivatives: "GL_OES_standard_derivatives",
  OES_texture_float: "GL_OES_texture_float",
  OES_texture_float_linear: "GL_OES_texture_float_linear",
  OES_texture_half_float: "GL_OES_texture_half_float",
  OES_texture_half_float_linear: "GL_OES_texture_half_float_linear",
  OES_vertex_array_object: "",
  WEBGL_color_buffer_float: "GL_EXT_color_buffer_float",
  WEBGL_debug_renderer_info: "",
  WEBGL_depth_texture: "",
  WEBGL_draw_buffers: "GL_EXT_draw_buffers GL_NV_draw_buffers",
  WEBGL_lose_context: "",
};

export type ExtensionName = keyof typeof NEEDS;

/** Gives each with the driver's name for it, which is empty for a part of OpenGL ES 3.0. */
export function supportedExtensions(ofDriver: string[]): ReadonlyMap<ExtensionName, string> {
  const supported = new Map<ExtensionName, string>();
  for (const name of Object.keys(NEEDS) as ExtensionName[]) {
    const found = NEEDS[name].split(" ").find((one) => one === "" || ofDriver.includes(one));
    if (found !== undefined) supported.set(name, found);
  }
  return supported;
}
