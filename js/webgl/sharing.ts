// GL's half of KHR_gl_sharing, which bindings/web/gl_sharing.cpp calls.

import { updateMirrors } from "./buffers";
import { recordOf } from "./classes";
import { ES, GL, nameOf } from "./constants";
import { Context } from "./context";
import { GlError } from "./errors";
import { withImageAttached } from "./framebuffers";
import {
  type Attachment,
  Buffer,
  FACES,
  type GlObject,
  type Image,
  Renderbuffer,
  Texture,
  imageOf,
  targetOfFace,
} from "./objects";
import { byteSize, isFloat, prepare } from "./pixels";
import type { State } from "./state";
import { imageAtLevel, lastLevel, sameImage, storeImage } from "./texture-storage";

const CL = {
  INVALID_VALUE: -30,
  INVALID_CONTEXT: -34,
  INVALID_IMAGE_FORMAT_DESCRIPTOR: -39,
  INVALID_GL_OBJECT: -60,
  INVALID_MIP_LEVEL: -62,
  INVALID_GL_SHAREGROUP_REFERENCE_KHR: -1000,
  GL_OBJECT_BUFFER: 0x2000,
  GL_OBJECT_TEXTURE2D: 0x2001,
  GL_OBJECT_RENDERBUFFER: 0x2003,
};

/** Returned, for the native side to throw as a WebCLException. */
type Refusal = [code: number, message: string];

/** Ties a WebCL memory object to a GL object. The native side reads the four measures. */
interface Link {
  readonly byteLength: number;
  readonly width?: number;
  readonly height?: number;
  readonly isFloat?: boolean;

  readonly object: GlObject;
  readonly info: object;
  /** The array of the last release, once GL has taken it. Fresh memory costs more than the copy. */
  spare?: Uint8Array | undefined;
  isBehind(): boolean;
  read(bytes: Uint8Array): void;
  write(bytes: Uint8Array, memory: object): void;
}

class BufferLink implements Link {
  readonly byteLength: number;
  readonly info: object;

  constructor(readonly object: Buffer) {
    // The Khronos suite shares a buffer that has no data yet.
    this.byteLength = Math.max(object.size, 1);
    this.info = { glObject: object.shell, type: CL.GL_OBJECT_BUFFER };
  }

  /** GL changes a buffer only through calls, which update its mirrors at once. */
  isBehind(): boolean {
    return false;
  }

  read(bytes: Uint8Array): void {
    this.object.gl.driver.readBuffer(this.object.name, bytes);
  }

  write(bytes: Uint8Array, memory: object): void {
    const part = bytes.subarray(0, this.object.size);
    this.object.gl.driver.bufferSubData(this.object.name, 0, part);
    updateMirrors(this.object, 0, part, memory);
  }
}

const AS_IT_IS = { unpackAlignment: 1, flipY: false, premultiply: false };

/** WebCL sees RGBA, in floats if GL has floats or halves, and else in bytes. */
class ImageLink implements Link, Image {
  readonly object: Texture | Renderbuffer;
  readonly width: number;
  readonly height: number;
  readonly format = GL.RGBA;
  readonly type: number;
  readonly isFloat: boolean;
  readonly byteLength: number;
  private revision = -1;

  constructor(
    private readonly place: Attachment & { holder: Texture | Renderbuffer },
    private readonly inGl: Image,
    readonly info: object,
  ) {
    this.object = place.holder;
    this.width = inGl.width;
    this.height = inGl.height;
    this.isFloat = isFloat(inGl.type);
    this.type = this.isFloat ? GL.FLOAT : GL.UNSIGNED_BYTE;
    this.byteLength = byteSize(this);
  }

  /** A new size or format in GL ends the sharing. */
  private isIntact(): boolean {
    return sameImage(imageOf(this.place), this.inGl);
  }

  isBehind(): boolean {
    return this.revision !== this.object.revision && this.isIntact();
  }

  read(bytes: Uint8Array): void {
    const { gl } = this.object;
    withImageAttached(gl, this.place, () => {
      gl.driver.readPixels(0, 0, this.width, this.height, this.type, 1, bytes);
    });
    this.revision = this.object.revision;
  }

  write(bytes: Uint8Array): void {
    const { object, place, inGl } = this;
    if (!this.isIntact() && imageOf(place) !== undefined) return;
    if (object instanceof Texture) this.upload(object, place.face, place.level, inGl, bytes);
    else this.blit(bytes);
    this.revision = ++object.revision;
  }

  private upload(
    texture: Texture,
    face: number,
    level: number,
    as: Image,
    bytes: Uint8Array,
  ): void {
    texture.gl.withTexture(texture.target, texture.name, () => {
      storeImage(texture, face, level, as, prepare(bytes, this, as, AS_IT_IS));
    });
  }

  /** A renderbuffer takes pixels only from another framebuffer. */
  private blit(bytes: Uint8Array): void {
    const { gl } = this.object;
    const { driver } = gl;
    const { width, height } = this;
    const staging = Object.assign(new Texture(gl), { target: GL.TEXTURE_2D });
    this.upload(staging, GL.TEXTURE_2D, 0, this, bytes);
    const scissors = driver.glIsEnabled(GL.SCISSOR_TEST) !== 0;
    driver.glDisable(GL.SCISSOR_TEST);
    withImageAttached(gl, { holder: staging, face: GL.TEXTURE_2D, level: 0 }, (source) =>
      withImageAttached(gl, this.place, () => {
        driver.glBindFramebuffer(ES.READ_FRAMEBUFFER, source);
        const box = [0, 0, width, height];
        driver.glBlitFramebuffer(...box, ...box, GL.COLOR_BUFFER_BIT, GL.NEAREST);
      }),
    );
    if (scissors) driver.glEnable(GL.SCISSOR_TEST);
    staging.destroy();
  }
}

/** By WebCLContext, and by WebCLMemoryObject. */
const contexts = new WeakMap<object, Context>();
const links = new WeakMap<object, Link>();

const isLive = ({ object }: Link): boolean => !object.deleted && !object.gl.lost;

/** Outside a method, an error of GL has no caller to end. */
function reporting(gl: State, calls: () => void): void {
  try {
    calls();
  } catch (error) {
    if (!(error instanceof GlError)) throw error;
    gl.report("KHR_gl_sharing", error);
  }
}

export function shareContext(context: object, shell: unknown): Refusal | undefined {
  const record = recordOf(shell);
  if (!(record instanceof Context) || record.state.lost) {
    return [
      CL.INVALID_GL_SHAREGROUP_REFERENCE_KHR,
      "gl is not a WebGLRenderingContext, or is lost",
    ];
  }
  contexts.set(context, record);
  return undefined;
}

export function glContextOf(context: object): object | null {
  return contexts.get(context)?.context ?? null;
}

/** The old spellings name no GL context, so outside strict mode the first object shared does. */
export function requireGlContext(context: object): Refusal | undefined {
  if (contexts.has(context) || !native.strict) return undefined;
  return [CL.INVALID_CONTEXT, "the context was not made by createContext(gl)"];
}

function linkToImage(
  place: ImageLink["place"],
  image: Image | undefined,
  info: object,
): Link | Refusal {
  if (image === undefined || image.width * image.height === 0) {
    return [CL.INVALID_GL_OBJECT, "the GL object has no pixels"];
  }
  if (image.format !== GL.RGBA && image.format !== GL.RGB) {
    return [
      CL.INVALID_IMAGE_FORMAT_DESCRIPTOR,
      `only RGBA and RGB are shared, not ${nameOf(image.format)}`,
    ];
  }
  return new ImageLink(place, image, { glObject: place.holder.shell, ...info });
}

function linkToTexture(holder: Texture, face: number, level: number): Link | Refusal {
  const base = holder.image(face, 0) ?? holder.base;
  if (base !== undefined && level > Math.max(lastLevel(base), 0)) {
    return [CL.INVALID_MIP_LEVEL, `the texture's last level is ${lastLevel(base)}, not ${level}`];
  }
  if (holder.target !== targetOfFace(face)) {
    return [CL.INVALID_GL_OBJECT, `the texture is not a ${nameOf(targetOfFace(face))}`];
  }
  // The Khronos suite shares a level that has no image yet. The first release gives it one.
  const image = holder.image(face, level) ?? (base && imageAtLevel(base, level));
  const info = { type: CL.GL_OBJECT_TEXTURE2D, textureTarget: face, mipmapLevel: level };
  return linkToImage({ holder, face, level }, image, info);
}

export function linkTo(
  context: object,
  type: number,
  shell: unknown,
  face: number,
  level: number,
): Link | Refusal {
  const unshared = requireGlContext(context);
  if (unshared !== undefined) return unshared;
  const Type =
    type === CL.GL_OBJECT_BUFFER
      ? Buffer
      : type === CL.GL_OBJECT_TEXTURE2D
        ? Texture
        : Renderbuffer;
  if (Type === Texture && !FACES.includes(face)) {
    return [CL.INVALID_VALUE, `textureTarget cannot be ${nameOf(face)}`];
  }
  if (level < 0) return [CL.INVALID_MIP_LEVEL, `miplevel cannot be ${level}`];
  const object = recordOf(shell);
  if (!(object instanceof Type) || object.deleted || object.target === 0 || object.gl.lost) {
    return [
      CL.INVALID_GL_OBJECT,
      `a ${Type.className} is needed that was bound, and is not deleted or lost`,
    ];
  }
  if ((contexts.get(context) ?? object.gl.context) !== object.gl.context) {
    return [CL.INVALID_GL_OBJECT, "the object belongs to another WebGL context"];
  }
  contexts.set(context, object.gl.context);
  object.gl.takeArrivals();
  if (object instanceof Buffer) return new BufferLink(object);
  if (object instanceof Texture) return linkToTexture(object, face, level);
  const place = { holder: object, face: 0, level: 0 };
  return linkToImage(place, object.storage, { type: CL.GL_OBJECT_RENDERBUFFER });
}

export function readLink(link: Link, bytes: Uint8Array): void {
  link.read(bytes);
}

export function completeLink(link: Link, memory: object): void {
  links.set(memory, link);
  if (link instanceof BufferLink) link.object.mirrors.push(new WeakRef(memory));
}

export function requireLink(memory: object): Refusal | undefined {
  if (links.has(memory)) return undefined;
  return [CL.INVALID_GL_OBJECT, "a memory object was not made from a GL object"];
}

export function glObjectInfo(memory: object): object {
  const none = {
    glObject: undefined,
    type: undefined,
    textureTarget: undefined,
    mipmapLevel: undefined,
  };
  return { ...none, ...links.get(memory)?.info };
}

export function isBehindGl(memory: object): boolean {
  const link = links.get(memory);
  link?.object.gl.takeArrivals();
  return link !== undefined && isLive(link) && link.isBehind();
}

export function readFromGl(memory: object, bytes: Uint8Array): void {
  links.get(memory)?.read(bytes);
}

/** Gives the array that a release is to fill. */
export function arrayForRelease(memory: object): Uint8Array {
  const link = links.get(memory) as Link;
  const { gl } = link.object;
  // A script that releases and never calls GL must not pile up copies.
  if ([...gl.arrivals].some((earlier) => earlier.memory === memory)) gl.takeArrivals();
  const bytes = link.spare ?? new Uint8Array(link.byteLength);
  link.spare = undefined;
  return bytes;
}

/** GL takes the bytes before its next call, so a release need not block. */
export function expectInGl(memory: object, bytes: Uint8Array, release: GlRelease): void {
  const link = links.get(memory);
  if (link === undefined || !isLive(link)) return;
  const { gl } = link.object;
  const deliver = (): void => {
    if (isLive(link)) reporting(gl, () => link.write(bytes, memory));
    link.spare = bytes;
  };
  gl.arrivals.add({ memory, release, deliver });
}
