// The records of WebGL's objects, and the methods that every kind has.

import { makeShell } from "./classes";
import { GL } from "./constants";
import { invalidOperation } from "./errors";
import { type Conversion, type Method, method } from "./idl";
import type { State } from "./state";

/** GlKind of src/graphics/gl.h. */
export enum Kind {
  Buffer,
  Framebuffer,
  Program,
  Renderbuffer,
  Texture,
  VertexArray,
  VertexShader,
  FragmentShader,
}

export abstract class GlObject {
  readonly shell: object;
  readonly handle: GlHandle;
  /** 0 once GL has freed it. */
  name: number;
  deleted = false;
  /** What it was first bound to. */
  target = 0;

  constructor(
    readonly gl: State,
    kind: Kind,
    className: string,
  ) {
    this.handle = gl.driver.create(kind);
    this.name = this.handle.name();
    this.shell = makeShell(className, this);
  }

  destroy(): void {
    this.name = 0;
    this.handle.destroy();
  }
}

export class Buffer extends GlObject {
  static readonly className = "WebGLBuffer";
  size = 0;
  usage: number = GL.STATIC_DRAW;
  /** The WebCL buffers that were made from this one. */
  mirrors: WeakRef<object>[] = [];

  constructor(gl: State) {
    super(gl, Kind.Buffer, Buffer.className);
  }
}

export class Attribute {
  enabled = false;
  buffer: Buffer | null = null;
  size = 4;
  type: number = GL.FLOAT;
  normalized = false;
  stride = 0;
  offset = 0;
  divisor = 0;
}

/** The least that OpenGL ES 3.0 has, and all that the plug-in follows. */
export const ATTRIBUTE_COUNT = 16;

export class VertexInput {
  readonly attributes = Array.from({ length: ATTRIBUTE_COUNT }, () => new Attribute());
  elements: Buffer | null = null;
}

export class VertexArray extends GlObject {
  static readonly className = "WebGLVertexArrayObjectOES";
  readonly input = new VertexInput();

  constructor(gl: State) {
    super(gl, Kind.VertexArray, VertexArray.className);
  }
}

/** One level of one face of a texture, or a renderbuffer's storage. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly format: number;
  readonly type: number;
}

export abstract class ImageHolder extends GlObject {
  /** Goes up whenever its pixels may have changed. */
  revision = 0;

  abstract image(face: number, level: number): Image | undefined;
}

export class Texture extends ImageHolder {
  static readonly className = "WebGLTexture";
  /** By the target of a face, and then by level. */
  readonly faces = new Map<number, (Image | undefined)[]>();
  readonly parameters: Record<number, number> = {
    [GL.TEXTURE_MIN_FILTER]: GL.NEAREST_MIPMAP_LINEAR,
    [GL.TEXTURE_MAG_FILTER]: GL.LINEAR,
    [GL.TEXTURE_WRAP_S]: GL.REPEAT,
    [GL.TEXTURE_WRAP_T]: GL.REPEAT,
  };
  /** How many extensions were enabled when GL was last told how to sample it. */
  extensionsSeen = 0;

  constructor(gl: State) {
    super(gl, Kind.Texture, Texture.className);
  }

  image(face: number, level: number): Image | undefined {
    return this.faces.get(face)?.[level];
  }

  get base(): Image | undefined {
    return this.image(this.target === GL.TEXTURE_2D ? this.target : CUBE_FACES[0], 0);
  }
}

export const CUBE_FACES = [
  GL.TEXTURE_CUBE_MAP_POSITIVE_X,
  GL.TEXTURE_CUBE_MAP_NEGATIVE_X,
  GL.TEXTURE_CUBE_MAP_POSITIVE_Y,
  GL.TEXTURE_CUBE_MAP_NEGATIVE_Y,
  GL.TEXTURE_CUBE_MAP_POSITIVE_Z,
  GL.TEXTURE_CUBE_MAP_NEGATIVE_Z,
] as const;
export const FACES: readonly number[] = [GL.TEXTURE_2D, ...CUBE_FACES];

export function targetOfFace(face: number): number {
  return face === GL.TEXTURE_2D ? face : GL.TEXTURE_CUBE_MAP;
}

export class Renderbuffer extends ImageHolder {
  static readonly className = "WebGLRenderbuffer";
  internalFormat: number = GL.RGBA4;
  storage: Image | undefined;

  constructor(gl: State) {
    super(gl, Kind.Renderbuffer, Renderbuffer.className);
  }

  image(): Image | undefined {
    return this.storage;
  }
}

/** A renderbuffer's face and level are 0. */
export interface Attachment {
  readonly holder: ImageHolder;
  readonly face: number;
  readonly level: number;
}

export function imageOf({ holder, face, level }: Attachment): Image | undefined {
  return holder.image(face, level);
}

export class Framebuffer extends GlObject {
  static readonly className = "WebGLFramebuffer";
  readonly attachments = new Map<number, Attachment>();
  drawBuffers: number[] = [GL.COLOR_ATTACHMENT0];

  constructor(gl: State) {
    super(gl, Kind.Framebuffer, Framebuffer.className);
  }
}

export class Shader extends GlObject {
  static readonly className = "WebGLShader";
  source = "";
  compiled = false;
  log = "";
  /** How many programs it is attached to. */
  uses = 0;

  constructor(
    gl: State,
    readonly type: number,
  ) {
    const kind = type === GL.VERTEX_SHADER ? Kind.VertexShader : Kind.FragmentShader;
    super(gl, kind, Shader.className);
  }
}

export interface Variable {
  readonly name: string;
  readonly size: number;
  readonly type: number;
}

export class Program extends GlObject {
  static readonly className = "WebGLProgram";
  /** By type. */
  readonly shaders = new Map<number, Shader>();
  linked = false;
  linkCount = 0;
  log = "";
  attributes: Variable[] = [];
  uniforms: Variable[] = [];

  constructor(gl: State) {
    super(gl, Kind.Program, Program.className);
  }
}

export function requireOwn(gl: State, object: { gl: State }): void {
  if (object.gl !== gl) invalidOperation("the object belongs to another context, or a lost one");
}

/** For an object that is to be bound or attached. Null passes. */
export function requireUsable(gl: State, object: GlObject | null): void {
  if (object === null) return;
  requireOwn(gl, object);
  if (object.deleted) invalidOperation("the object has been deleted");
}

export function creator(Type: new (gl: State) => GlObject): Method {
  return method([], (gl) => new Type(gl).shell);
}

/** `forget` removes it from wherever the context has it, and frees it. */
export function deleter<T extends GlObject>(
  conversion: Conversion<T | null>,
  forget: (gl: State, object: T) => void,
): Method {
  return method([conversion], (gl, object) => {
    if (object === null) return;
    requireOwn(gl, object);
    if (object.deleted) return;
    object.deleted = true;
    forget(gl, object);
  });
}

/** isBuffer and its like. An object that can be bound counts only once it has been. */
export function tester(conversion: Conversion<GlObject | null>, bindable = true): Method {
  return method(
    [conversion],
    (gl, object) => object?.gl === gl && object.name !== 0 && (!bindable || object.target !== 0),
  );
}
