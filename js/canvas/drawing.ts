// What stands behind a 2D context. The other files of this folder give the context its members.

import { BLACK, type Color, TRANSPARENT } from "./color";
import { DEFAULT_FONT } from "./font";
import { Interface, bindings, closedClass } from "./idl";
import { MAX_SAVED_STATES } from "./limits";
import { IDENTITY, type Matrix } from "./matrix";
import { Path } from "./path";
import { Raster } from "./raster";
import type { Picture, Surface, SurfaceHost } from "./surface";

/** The native painter has its own copy of what it needs, and saves and restores that in step. */
const INITIAL_STATE = {
  matrix: IDENTITY,
  /** A Color, a CanvasGradient or a CanvasPattern. */
  fillStyle: BLACK as object,
  strokeStyle: BLACK as object,
  globalAlpha: 1,
  globalCompositeOperation: "source-over",
  imageSmoothingEnabled: true,
  imageSmoothingQuality: "low",
  lineWidth: 1,
  lineCap: "butt",
  lineJoin: "miter",
  miterLimit: 10,
  lineDash: [] as readonly number[],
  lineDashOffset: 0,
  shadowColor: TRANSPARENT as Color,
  shadowBlur: 0,
  shadowOffsetX: 0,
  shadowOffsetY: 0,
  font: DEFAULT_FONT,
  textAlign: "start",
  textBaseline: "alphabetic",
  direction: "inherit",
};

export type State = typeof INITIAL_STATE;

export const CanvasRenderingContext2D = closedClass("CanvasRenderingContext2D");
export const contexts = new Interface<Drawing>(
  "CanvasRenderingContext2D",
  CanvasRenderingContext2D.prototype as object,
);

export class Drawing implements Surface {
  readonly context: object = contexts.wrap(this);
  readonly painter = new bindings.Painter();
  state: State = { ...INITIAL_STATE };
  path = new Path();
  #saved: State[] = [];
  #raster: Raster | undefined;
  readonly #scratch = new Path();

  constructor(
    readonly host: SurfaceHost,
    readonly opaque: boolean,
  ) {}

  /** Made on first use, as a page passes through other sizes while it sets the two sides. */
  get raster(): Raster {
    return (this.#raster ??= new Raster(this.host.width, this.host.height, this.opaque));
  }

  /** The bitmap, for a call that changes it. */
  target(): NativeBitmap {
    const { bitmap } = this.raster;
    this.host.changed();
    return bitmap;
  }

  /** An empty path under the current transform, which lasts until the next is asked for. */
  scratchPath(): Path {
    this.#scratch.length = 0;
    this.#scratch.matrix = this.state.matrix;
    return this.#scratch;
  }

  setMatrix(matrix: Matrix): void {
    this.state.matrix = this.path.matrix = matrix;
    this.painter.setTransform(...matrix);
  }

  save(): void {
    this.#saved.push({ ...this.state });
    this.painter.save();
    // Some pages save in every frame and never restore, so the oldest state is forgotten.
    if (this.#saved.length <= MAX_SAVED_STATES) return;
    this.#saved.shift();
    this.painter.forgetOldest();
  }

  restore(): void {
    this.state = this.#saved.pop() ?? this.state;
    this.path.matrix = this.state.matrix;
    this.painter.restore();
  }

  reset(): void {
    this.state = { ...INITIAL_STATE };
    this.path = new Path();
    this.#saved = [];
    this.painter.reset();
    const { width, height } = this.host;
    if (this.#raster?.width === width && this.#raster.height === height)
      this.#raster.memory.fill(0);
    else this.#raster = undefined;
  }

  picture(): Picture {
    return this.raster.picture();
  }
}
