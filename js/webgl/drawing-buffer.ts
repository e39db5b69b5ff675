// The framebuffer that stands for the canvas.

import type { Picture, SurfaceHost } from "../canvas/surface";
import { ES, GL } from "./constants";
import type { ContextAttributes } from "./context";
import { type Image, Kind } from "./objects";
import { flipRows, unpremultiply } from "./pixels";
import type { State } from "./state";

const MOST_PIXELS = 2 ** 26;

let tasksEnded = 0;
let isWatching = false;
let page: { frameNumber(): number } | undefined;

/** Goes up when a frame ends, or a task that drew. */
const moment = (): number => tasksEnded + (page ??= native.load("page")).frameNumber();

/** One task serves all contexts and holds none, so that dropped ones can be collected at once. */
function watchForEndOfTask(): void {
  if (isWatching) return;
  isWatching = true;
  native.queueTask(() => {
    isWatching = false;
    tasksEnded++;
  });
}

function depthStencilOf({
  depth,
  stencil,
}: ContextAttributes): [point: number, format: number] | [] {
  if (depth && stencil) return [GL.DEPTH_STENCIL_ATTACHMENT, ES.DEPTH24_STENCIL8];
  if (depth) return [GL.DEPTH_ATTACHMENT, ES.DEPTH_COMPONENT24];
  return stencil ? [GL.STENCIL_ATTACHMENT, GL.STENCIL_INDEX8] : [];
}

/**
 * What was drawn is presented when the task or the frame ends. A browser then clears the buffer.
 * We do so only when it is next used, so that the picture can still be asked for until then.
 */
export class DrawingBuffer implements Image {
  readonly name: number;
  width = 0;
  height = 0;
  readonly format: number;
  readonly type = GL.UNSIGNED_BYTE;
  /** BACK, or NONE if WEBGL_draw_buffers has said so. */
  drawBuffer: number = GL.BACK;

  private readonly framebuffer: GlHandle;
  private readonly renderbuffers: { handle: GlHandle; point: number; format: number }[];
  /** The moment of the latest drawing since it was cleared. */
  private drawnAt: number | undefined;
  private shown: Picture | undefined;

  constructor(
    private readonly gl: State,
    private readonly host: SurfaceHost,
    private readonly attributes: ContextAttributes,
  ) {
    const { driver } = gl;
    this.format = attributes.alpha ? GL.RGBA : GL.RGB;
    this.framebuffer = driver.create(Kind.Framebuffer);
    this.name = this.framebuffer.name();
    const color = [GL.COLOR_ATTACHMENT0, attributes.alpha ? ES.RGBA8 : ES.RGB8];
    this.renderbuffers = [color, depthStencilOf(attributes)].flatMap(([point, format]) =>
      point && format ? [{ handle: driver.create(Kind.Renderbuffer), point, format }] : [],
    );
    driver.glBindFramebuffer(GL.FRAMEBUFFER, this.name);
    this.allocate();
    driver.glViewport(0, 0, this.width, this.height);
    driver.glScissor(0, 0, this.width, this.height);
  }

  /** Takes the canvas's size, or as much of it as the limits allow. */
  private allocate(): void {
    const { driver, limits, renderbuffer } = this.gl;
    let width = Math.min(Math.max(this.host.width, 1), limits.renderbuffer);
    let height = Math.min(Math.max(this.host.height, 1), limits.renderbuffer);
    while (width * height > MOST_PIXELS) [width, height] = [width >> 1, height >> 1];
    if (width !== this.width || height !== this.height) {
      for (const { handle, point, format } of this.renderbuffers) {
        handle.weigh(width * height * 4);
        driver.glBindRenderbuffer(GL.RENDERBUFFER, handle.name());
        driver.glRenderbufferStorage(GL.RENDERBUFFER, format, width, height);
        driver.glFramebufferRenderbuffer(GL.FRAMEBUFFER, point, GL.RENDERBUFFER, handle.name());
      }
      driver.glBindRenderbuffer(GL.RENDERBUFFER, renderbuffer?.name ?? 0);
      this.width = width;
      this.height = height;
    }
    this.clear();
    this.shown = undefined;
  }

  reset(): void {
    this.gl.withFramebuffer(this.name, () => this.allocate());
  }

  // These four need it to be bound.

  private clear(): void {
    const { drawBuffer } = this;
    if (drawBuffer === GL.NONE) this.setDrawBuffer(GL.BACK);
    this.gl.driver.resetFramebuffer();
    if (drawBuffer === GL.NONE) this.setDrawBuffer(GL.NONE);
    this.drawnAt = undefined;
  }

  setDrawBuffer(buffer: number): void {
    this.drawBuffer = buffer;
    this.gl.driver.drawBuffers(Uint32Array.of(buffer === GL.BACK ? GL.COLOR_ATTACHMENT0 : GL.NONE));
  }

  beforeDrawing(): void {
    if (this.isSpent()) this.clear();
    this.drawnAt = moment();
    watchForEndOfTask();
    this.shown = undefined;
    this.host.changed();
  }

  beforeReading(): void {
    if (!this.isSpent()) return;
    this.picture();
    this.clear();
  }

  private isSpent(): boolean {
    if (this.drawnAt === undefined || this.drawnAt === moment()) return false;
    return this.host.isOnPage && !this.attributes.preserveDrawingBuffer;
  }

  picture(): Picture {
    if (this.shown !== undefined) return this.shown;
    const { gl, width, height } = this;
    const data = new Uint8ClampedArray(width * height * 4);
    gl.withFramebuffer(this.name, () => {
      gl.driver.readPixels(0, 0, width, height, GL.UNSIGNED_BYTE, 1, data);
    });
    flipRows(data, width * 4, height);
    if (this.attributes.alpha && this.attributes.premultipliedAlpha) unpremultiply(data);
    return (this.shown = { width, height, data });
  }
}
