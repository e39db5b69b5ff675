import { defineLazyGlobal } from "../runtime/globals";

const NAMES =
  "RenderingContext Buffer Framebuffer Program Renderbuffer Shader Texture UniformLocation " +
  "ActiveInfo ShaderPrecisionFormat ContextEvent";

/** Runs at every start. Reading one of these loads the bundle, but not GL. */
export function defineWebGLGlobals(): void {
  for (const name of NAMES.split(" ")) {
    defineLazyGlobal(`WebGL${name}`, () => native.load("webgl").classNamed(`WebGL${name}`));
  }
}
