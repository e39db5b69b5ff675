// The objects that getExtension returns. What an extension unlocks is beside the rule that it eases.

import { defineConstants, makeShell, shellClass } from "./classes";
import { ES, GL } from "./constants";
import { instancedDrawMethods } from "./draws";
import { invalidOperation } from "./errors";
import type { ExtensionName } from "./extension-names";
import { drawBuffers } from "./framebuffers";
import { type Methods, Receiver, defineMethods, method, text } from "./idl";
import type { State } from "./state";
import { resampleBoundTextures } from "./textures";
import { vertexArrayMethods, vertexAttribDivisor } from "./vertices";

interface Members {
  constants?: Record<string, number>;
  methods?: Methods;
  /** What it enables too, if the driver has that. */
  brings?: ExtensionName;
}

const COMPONENT_TYPES = {
  FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE_EXT: ES.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE,
  UNSIGNED_NORMALIZED_EXT: ES.UNSIGNED_NORMALIZED,
};

function numbered(prefix: string, first: number): Record<string, number> {
  return Object.fromEntries(
    Array.from({ length: 16 }, (_, index) => [`${prefix}${index}_WEBGL`, first + index]),
  );
}

const MEMBERS: Partial<Record<ExtensionName, Members>> = {
  ANGLE_instanced_arrays: {
    constants: { VERTEX_ATTRIB_ARRAY_DIVISOR_ANGLE: ES.VERTEX_ATTRIB_ARRAY_DIVISOR },
    methods: { ...instancedDrawMethods, vertexAttribDivisorANGLE: vertexAttribDivisor },
  },
  EXT_blend_minmax: { constants: { MIN_EXT: ES.MIN, MAX_EXT: ES.MAX } },
  EXT_color_buffer_half_float: {
    constants: { RGBA16F_EXT: ES.RGBA16F, RGB16F_EXT: ES.RGB16F, ...COMPONENT_TYPES },
  },
  EXT_texture_filter_anisotropic: {
    constants: {
      TEXTURE_MAX_ANISOTROPY_EXT: ES.TEXTURE_MAX_ANISOTROPY_EXT,
      MAX_TEXTURE_MAX_ANISOTROPY_EXT: ES.MAX_TEXTURE_MAX_ANISOTROPY_EXT,
    },
  },
  OES_standard_derivatives: {
    constants: { FRAGMENT_SHADER_DERIVATIVE_HINT_OES: ES.FRAGMENT_SHADER_DERIVATIVE_HINT },
  },
  OES_texture_float: { brings: "WEBGL_color_buffer_float" },
  OES_texture_half_float: {
    constants: { HALF_FLOAT_OES: ES.HALF_FLOAT_OES },
    brings: "EXT_color_buffer_half_float",
  },
  OES_vertex_array_object: {
    constants: { VERTEX_ARRAY_BINDING_OES: ES.VERTEX_ARRAY_BINDING },
    methods: vertexArrayMethods,
  },
  WEBGL_color_buffer_float: {
    constants: { RGBA32F_EXT: ES.RGBA32F, ...COMPONENT_TYPES },
    brings: "EXT_float_blend",
  },
  WEBGL_debug_renderer_info: {
    constants: {
      UNMASKED_VENDOR_WEBGL: ES.UNMASKED_VENDOR,
      UNMASKED_RENDERER_WEBGL: ES.UNMASKED_RENDERER,
    },
  },
  WEBGL_depth_texture: { constants: { UNSIGNED_INT_24_8_WEBGL: ES.UNSIGNED_INT_24_8 } },
  WEBGL_draw_buffers: {
    constants: {
      ...numbered("COLOR_ATTACHMENT", GL.COLOR_ATTACHMENT0),
      ...numbered("DRAW_BUFFER", ES.DRAW_BUFFER0),
      MAX_COLOR_ATTACHMENTS_WEBGL: ES.MAX_COLOR_ATTACHMENTS,
      MAX_DRAW_BUFFERS_WEBGL: ES.MAX_DRAW_BUFFERS,
    },
    methods: { drawBuffersWEBGL: drawBuffers },
  },
  WEBGL_lose_context: {
    methods: {
      loseContext: method([], (gl) => gl.context.lose(), {
        whenLost: (gl) => gl.addError(GL.INVALID_OPERATION),
      }),
      restoreContext: method([], () => invalidOperation("the context is not lost"), {
        whenLost: (gl) => gl.context.restore(),
      }),
    },
  },
};

class Extension extends Receiver {
  constructor(
    private readonly enabledIn: State,
    private readonly outlivesLoss: boolean,
  ) {
    super();
  }

  get state(): State {
    return this.outlivesLoss ? this.enabledIn.context.state : this.enabledIn;
  }
}

const defined = new Set<ExtensionName>();

function enable(gl: State, name: ExtensionName): object {
  const known = gl.extensions.get(name);
  if (known !== undefined) return known;
  const { constants = {}, methods = {}, brings } = MEMBERS[name] ?? {};
  if (!defined.has(name)) {
    defined.add(name);
    defineConstants(shellClass(name).prototype, constants);
    defineMethods(shellClass(name).prototype, methods);
  }
  const shell = makeShell(name, new Extension(gl, name === "WEBGL_lose_context"));
  gl.extensions.set(name, shell);
  if (brings !== undefined && gl.supported.has(brings)) enable(gl, brings);
  resampleBoundTextures(gl);
  return shell;
}

export const extensionMethods: Methods = {
  getSupportedExtensions: method([], (gl) => [...gl.supported.keys()]),
  getExtension: method([text], (gl, given) => {
    const wanted = (native.strict ? given : given.replace(/^(WEBKIT|MOZ)_/i, "")).toLowerCase();
    const name = [...gl.supported.keys()].find((one) => one.toLowerCase() === wanted);
    return name === undefined ? null : enable(gl, name);
  }),
};
