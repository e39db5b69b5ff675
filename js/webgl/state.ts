// What a context holds from its creation, or restoration, until it is lost.

import type { Context } from "./context";
import { ES, GL, nameOf } from "./constants";
import { DrawingBuffer } from "./drawing-buffer";
import { type GlError, outOfMemory } from "./errors";
import { type ExtensionName, supportedExtensions } from "./extension-names";
import {
  ATTRIBUTE_COUNT,
  type Buffer,
  type Framebuffer,
  type Program,
  type Renderbuffer,
  type Texture,
  type VertexArray,
  VertexInput,
} from "./objects";

const MOST_NOTES = 10;

export class StencilFace {
  reference = 0;
  valueMask = 0xffffffff;
  writeMask = 0xffffffff;
}

/** What WebCL has released and GL has yet to take. */
export interface Arrival {
  readonly memory: object;
  readonly release: GlRelease;
  deliver(): void;
}

export class State {
  readonly driver = native.bindings("webgl").open();
  readonly supported = supportedExtensions(this.driver.text(ES.EXTENSIONS).split(" "));
  readonly limits = {
    texture: this.integer(GL.MAX_TEXTURE_SIZE),
    cubeMap: this.integer(GL.MAX_CUBE_MAP_TEXTURE_SIZE),
    renderbuffer: this.integer(GL.MAX_RENDERBUFFER_SIZE),
    units: this.integer(GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS),
    drawBuffers: this.integer(ES.MAX_DRAW_BUFFERS),
  };

  lost = false;
  readonly errors: number[] = [];
  private notes = 0;
  /** The objects of the enabled extensions. */
  readonly extensions = new Map<ExtensionName, object>();
  readonly arrivals = new Set<Arrival>();

  arrayBuffer: Buffer | null = null;
  vertexArray: VertexArray | null = null;
  private readonly defaultInput = new VertexInput();
  readonly attributeValues = Array.from({ length: ATTRIBUTE_COUNT }, () => [0, 0, 0, 1]);
  program: Program | null = null;
  framebuffer: Framebuffer | null = null;
  renderbuffer: Renderbuffer | null = null;
  activeUnit = 0;
  /** By target, and then by unit. */
  readonly textures: Record<number, (Texture | null | undefined)[]> = {
    [GL.TEXTURE_2D]: [],
    [GL.TEXTURE_CUBE_MAP]: [],
  };
  readonly stencil = { front: new StencilFace(), back: new StencilFace() };
  readonly pixelStore = {
    packAlignment: 4,
    unpackAlignment: 4,
    flipY: false,
    premultiply: false,
    colorspace: GL.BROWSER_DEFAULT_WEBGL as number,
  };
  readonly drawingBuffer: DrawingBuffer;

  constructor(readonly context: Context) {
    this.drawingBuffer = new DrawingBuffer(this, context.host, context.attributes);
  }

  get input(): VertexInput {
    return this.vertexArray?.input ?? this.defaultInput;
  }

  boundTexture(target: number, unit = this.activeUnit): Texture | null {
    return this.textures[target]?.[unit] ?? null;
  }

  integer(name: number): number {
    return this.driver.integers(name)[0];
  }

  /** The first browsers let a page use what the driver had, without getExtension. */
  allows(extension: ExtensionName): boolean {
    return (native.strict ? this.extensions : this.supported).has(extension);
  }

  addError(code: number): void {
    if (!this.errors.includes(code)) this.errors.push(code);
  }

  report(method: string, error: GlError): void {
    this.addError(error.code);
    this.note(`${nameOf(error.code)} in ${method}: ${error.reason}`);
  }

  note(text: string): void {
    if (this.notes++ < MOST_NOTES) native.note(`WebGL: ${text}`);
  }

  collectDriverErrors(): void {
    for (let code; (code = this.driver.glGetError()) !== GL.NO_ERROR;) this.addError(code);
  }

  /** Runs calls that ask GL for memory. */
  allocate(calls: () => void): void {
    this.collectDriverErrors();
    calls();
    if (this.driver.glGetError() !== GL.NO_ERROR) outOfMemory("the driver has no room for that");
  }

  /** Runs calls of our own with another framebuffer bound. */
  withFramebuffer(name: number, calls: () => void): void {
    this.driver.glBindFramebuffer(GL.FRAMEBUFFER, name);
    try {
      calls();
    } finally {
      this.rebindFramebuffer();
    }
  }

  rebindFramebuffer(): void {
    this.driver.glBindFramebuffer(GL.FRAMEBUFFER, (this.framebuffer ?? this.drawingBuffer).name);
  }

  withTexture(target: number, name: number, calls: () => void): void {
    this.driver.glBindTexture(target, name);
    try {
      calls();
    } finally {
      this.driver.glBindTexture(target, this.boundTexture(target)?.name ?? 0);
    }
  }

  takeArrivals(): void {
    for (const arrival of this.arrivals) {
      if (arrival.release.isHeld()) continue;
      this.arrivals.delete(arrival);
      if (arrival.release.wait()) arrival.deliver();
    }
  }

  lose(): void {
    this.lost = true;
    this.errors.splice(0, Infinity, GL.CONTEXT_LOST_WEBGL);
    this.arrivals.clear();
    this.driver.close();
  }
}
