// bindings/web/webgl.cpp, and the table of src/graphics/gl/calls.cpp.

/** Owns a GL object, which goes when this is destroyed or collected. */
interface GlHandle {
  name(): number;
  /** Tells the collector how many bytes the object holds. */
  weigh(bytes: number): void;
  destroy(): void;
}

/** The end of an enqueueReleaseGLObjects. */
interface GlRelease {
  /** Whether it is behind a user event that is not set. */
  isHeld(): boolean;
  /** Returns whether the bytes have arrived. */
  wait(): boolean;
}

type GlWidth = 1 | 2 | 3 | 4;

/** The functions of OpenGL ES that take no pointer. */
// prettier-ignore
type GlFunction = `gl${
  | "ActiveTexture" | "AttachShader" | "BindFramebuffer" | "BindRenderbuffer" | "BindTexture"
  | "BlendColor" | "BlendEquationSeparate" | "BlendFuncSeparate" | "BlitFramebuffer"
  | "CheckFramebufferStatus" | "Clear" | "ClearColor" | "ClearDepthf" | "ClearStencil"
  | "ColorMask" | "CompileShader" | "CopyTexSubImage2D" | "CullFace" | "DepthFunc" | "DepthMask"
  | "DepthRangef" | "DetachShader" | "Disable" | "Enable" | "Finish" | "Flush"
  | "FramebufferRenderbuffer" | "FramebufferTexture2D" | "FrontFace" | "GenerateMipmap"
  | "GetError" | "Hint" | "IsEnabled" | "LineWidth" | "PolygonOffset" | "RenderbufferStorage"
  | "SampleCoverage" | "Scissor" | "StencilFuncSeparate" | "StencilMaskSeparate"
  | "StencilOpSeparate" | "TexParameterf" | "TexParameteri" | "UseProgram" | "ValidateProgram"
  | "VertexAttrib4f" | "Viewport" | `Uniform${GlWidth}${"f" | "i"}`}`;

type GlUniformList = `uniform${GlWidth}${"f" | "i"}v` | `uniformMatrix${2 | 3 | 4}fv`;

// prettier-ignore
interface GlDriver
  extends Record<GlFunction, (...values: (number | boolean)[]) => number>,
    Record<GlUniformList, (location: number, values: ArrayBufferView) => void> {
  create(kind: number): GlHandle;
  close(): void;

  shaderSource(shader: number, source: string): void;
  bindAttribLocation(program: number, index: number, name: string): void;
  compileShader(shader: number): void;
  drawBuffers(buffers: Uint32Array): void;

  texImage(target: number, level: number, internalFormat: number, width: number, height: number,
    format: number, type: number, alignment: number, bytes: ArrayBufferView | null): void;
  texSubImage(target: number, level: number, x: number, y: number, width: number, height: number,
    format: number, type: number, alignment: number, bytes: ArrayBufferView): void;
  readPixels(x: number, y: number, width: number, height: number, type: number, alignment: number,
    bytes: ArrayBufferView): void;
  resetFramebuffer(): void;

  floats(name: number): [number, number, number, number];
  integers(name: number): [number, number, number, number];
  text(name: number): string;
  shaderParameter(shader: number, name: number): number;
  programParameter(program: number, name: number): number;
  renderbufferParameter(name: number): number;
  shaderLog(shader: number): string;
  programLog(program: number): string;
  activeAttribute(program: number, index: number): string;
  activeUniform(program: number, index: number): string;
  attributeLocation(program: number, name: string): number;
  uniformLocation(program: number, name: string): number;
  uniformFloats(program: number, location: number): number[];
  uniformIntegers(program: number, location: number): number[];

  bufferData(buffer: number, size: number, bytes: ArrayBufferView | null): number;
  bufferSubData(buffer: number, offset: number, bytes: ArrayBufferView): void;
  readBuffer(buffer: number, bytes: ArrayBufferView): void;
  bindVertexArray(array: number): void;
  bindElements(buffer: number): void;
  attributePointer(index: number, buffer: number, size: number, type: number, normalized: boolean,
    stride: number, offset: number): void;
  enableAttribute(index: number, enabled: boolean): void;
  attributeDivisor(index: number, divisor: number): void;
  linkProgram(program: number): number;
  drawArrays(mode: number, first: number, count: number, instances: number): string;
  drawElements(mode: number, count: number, type: number, offset: number, instances: number): string;
}

interface Bindings {
  webgl: {
    open(): GlDriver;
    /** Returns false if the WebCLBuffer is released. */
    writeThrough(buffer: object, offset: number, bytes: ArrayBufferView): boolean;
  };
}
