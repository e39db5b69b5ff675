import { bindings } from "./idl";
import { checkPictureSize } from "./limits";
import type { Picture } from "./surface";

/** Pixels that can be drawn on, or drawn from. */
export class Raster {
  /** What it holds is RGBA only after `bitmap.expose()`. */
  readonly memory: Uint8ClampedArray;
  readonly bitmap: NativeBitmap;

  constructor(
    readonly width: number,
    readonly height: number,
    opaque = false,
  ) {
    checkPictureSize("the canvas", width, height);
    this.memory = new Uint8ClampedArray(width * height * 4);
    this.bitmap = bindings.createBitmap(width, height, opaque, this.memory);
    // The collector counts the array, so that must live as long as the bitmap holds its memory.
    Object.defineProperty(this.bitmap, "memory", { value: this.memory });
  }

  static of({ width, height, data }: Picture): Raster {
    const raster = new Raster(width, height);
    raster.bitmap.write(data, width, height, 0, 0, 0, 0, width, height);
    return raster;
  }

  picture(): Picture {
    const { width, height } = this;
    const data = new Uint8ClampedArray(width * height * 4);
    this.bitmap.read(0, 0, width, height, data);
    return { width, height, data };
  }
}
