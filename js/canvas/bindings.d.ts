// bindings/web/canvas.cpp. A path is an array and the count of its numbers that are in use.

interface NativeBitmap {
  read(x: number, y: number, width: number, height: number, rgba: ArrayBufferView): void;
  write(
    rgba: ArrayBufferView,
    width: number,
    height: number,
    x: number,
    y: number,
    ...part: [x: number, y: number, width: number, height: number]
  ): void;
  expose(): void;
}

interface NativeGradient {
  addStop(offset: number, rgb: number, alpha: number): void;
}

interface NativePattern {
  setTransform(...matrix: readonly number[]): void;
}

interface NativePainter {
  save(): void;
  restore(): void;
  /** Drops the bottom of the stack of saved states. */
  forgetOldest(): void;
  reset(): void;
  setTransform(...matrix: readonly number[]): void;
  setColor(stroke: boolean, rgb: number, alpha: number): void;
  setGradient(stroke: boolean, gradient: NativeGradient): void;
  setPattern(stroke: boolean, pattern: NativePattern): void;
  setPen(width: number, cap: number, join: number, miterLimit: number, dashOffset: number): void;
  setDashes(dashes: readonly number[]): void;
  setShadow(rgb: number, alpha: number, blur: number, offsetX: number, offsetY: number): void;
  setAlpha(alpha: number): void;
  /** False if there is no such operation. */
  setOperation(name: string): boolean;
  setSmoothing(level: number): void;
  clip(path: Float64Array, length: number, evenOdd: boolean): void;
  fill(target: NativeBitmap, path: Float64Array, length: number, evenOdd: boolean): void;
  stroke(target: NativeBitmap, path: Float64Array, length: number): void;
  clear(target: NativeBitmap, path: Float64Array, length: number): void;
  drawBitmap(
    target: NativeBitmap,
    path: Float64Array,
    length: number,
    source: NativeBitmap,
    ...place: [scaleX: number, scaleY: number, x: number, y: number]
  ): void;
  strokeContains(path: Float64Array, length: number, x: number, y: number): boolean;
}

interface Bindings {
  canvas: {
    Painter: new () => NativePainter;
    createBitmap(
      width: number,
      height: number,
      opaque: boolean,
      zeros: ArrayBufferView,
    ): NativeBitmap;
    createGradient(kind: number, geometry: number[]): NativeGradient;
    createPattern(tile: NativeBitmap, tiling: number): NativePattern;
    fillContains(
      path: Float64Array,
      length: number,
      evenOdd: boolean,
      x: number,
      y: number,
    ): boolean;
    /** The bytes of doubles: the members of graphics::TextShape in turn. */
    shapeText(
      text: string,
      families: string,
      weight: number,
      italic: boolean,
      smallCaps: boolean,
      stretch: number,
      rightToLeft: boolean,
      outlined: boolean,
    ): Uint8Array<ArrayBuffer>;
    decode(file: Uint8Array): [width: number, height: number, rgba: Uint8Array<ArrayBuffer>];
    /** A PNG, unless there is a quality. */
    encode(rgba: ArrayBufferView, width: number, height: number, jpegQuality?: number): Uint8Array;
    /** Lets WebCL tell that the object is a picture. */
    markPicture(source: object): void;
  };
}
