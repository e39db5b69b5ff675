// The back end, as gpu.js sees it.

import { Kernel, type Settings } from "gpu.js/src/index.js";
import { Call } from "./call";
import { Constants } from "./constants";
import { computeOn, hasDevice } from "./device";
import { copyUpsideDown, draw, newCanvas } from "./pictures";
import { OpenCLTexture, type Shape } from "./texture";
import { type Variant, Variants } from "./variants";

interface Saved {
  source: string;
  settings: Settings;
}

const SAVED_SETTINGS = `output pipeline immutable graphical precision tactic constants constantTypes
  argumentTypes returnType functions nativeFunctions injectedNative subKernels loopMaxIterations
  dynamicOutput dynamicArguments strictIntegers randomSeed`.split(/\s+/);

function textOf(source: string | Saved): string {
  const text = typeof source === "string" ? source : source?.source;
  if (typeof text !== "string") {
    throw new TypeError("createKernel takes a function, or what toJSON gave in the mode opencl");
  }
  if (text.startsWith("function")) return text;
  throw new TypeError(
    'createKernel: a kernel must begin with "function", so it cannot be an arrow function, a method or async',
  );
}

export class OpenCLKernel extends Kernel {
  static readonly mode = "opencl";
  static readonly features = Object.freeze({
    kernelMap: true,
    isFloatRead: true,
    isTextureFloat: true,
    isIntegerDivisionAccurate: true,
    channelCount: 4,
  });

  static get isSupported(): boolean {
    return hasDevice();
  }

  /** Contexts are shared, and outlive any one GPU object. */
  static readonly destroyContext = null;

  /** The types of a native function are read from its source when a kernel calls it. */
  static nativeFunctionArguments(): null {
    return null;
  }

  static nativeFunctionReturnType(): null {
    return null;
  }

  /** The OpenCL C of the latest call. */
  compiledSource: string | null = null;
  texture: OpenCLTexture | null = null;
  mappedTextures: OpenCLTexture[] = [];
  readonly #variants = new Variants();
  readonly #constants = new Constants();
  #seededRuns = 0n;

  constructor(source: string | Saved, settings?: Settings) {
    super(textOf(source));
    this.mergeSettings(typeof source === "string" ? settings : { ...settings, ...source.settings });
  }

  /** A canvas costs the loading of a DOM, so only a graphical kernel has one. */
  initCanvas(): unknown {
    if (!this.graphical) return null;
    return this.gpu ? (this.gpu.canvas ??= newCanvas()) : newCanvas();
  }

  initContext(): unknown {
    return computeOn();
  }

  initPlugins(): unknown[] {
    return [];
  }

  override setGraphical(flag: boolean): this {
    this.graphical = flag;
    this.canvas ??= this.initCanvas();
    return this;
  }

  override setRandomSeed(seed: number): this {
    this.#seededRuns = 0n;
    return super.setRandomSeed(seed);
  }

  /** gpu.js would make another kernel for other types of arguments, but this one serves them all. */
  checkArgumentTypes(): void {}

  build(...values: unknown[]): void {
    if (!this.built) this.#prepare(new Call(this, values, this.#constants));
  }

  run(...values: unknown[]): void {
    const call = new Call(this, values, this.#constants);
    const variant = this.#prepare(call);
    const outputs = [this.#latest(), ...this.mappedTextures].map(({ array }) => array);
    const isRandom = variant.parts.some(({ takesSeed }) => takesSeed);
    call.launch(variant, outputs, isRandom ? this.#nextSeed() : 0n);
  }

  renderRawOutput(): unknown {
    return this.#latest().renderRawOutput();
  }

  renderOutput(): unknown {
    return this.#gather(this.#results((texture) => texture.toArray()));
  }

  async renderOutputAsync(): Promise<unknown> {
    return this.#gather(await Promise.all(this.#results((texture) => texture.toArrayAsync())));
  }

  /** Rows from the top down, as in an ImageData; with `flip`, from the bottom up. */
  getPixels(flip?: boolean): Uint8ClampedArray | Promise<Uint8ClampedArray> {
    const texture = this.#latest();
    const data = texture.renderRawOutput();
    if (!(data instanceof Uint8ClampedArray))
      throw new Error("getPixels: the kernel is not graphical");
    const [width, height] = texture.output as [number, number];
    const pixels = flip ? data : new Uint8ClampedArray(data.length);
    if (!flip) copyUpsideDown({ width, height, data }, pixels);
    return this.asyncMode ? Promise.resolve(pixels) : pixels;
  }

  override toJSON(): Saved {
    const entries = SAVED_SETTINGS.map((name) => [name, this[name as keyof this]]);
    const settings = Object.fromEntries(entries.filter(([, value]) => value !== null)) as Settings;
    return { source: this.source, settings };
  }

  override toString(): string {
    throw new Error(
      "a kernel on OpenCL cannot be exported as JavaScript; use toJSON or compiledSource",
    );
  }

  destroy(): void {
    for (const texture of [this.texture, ...this.mappedTextures]) texture?.delete();
    this.texture = null;
    this.mappedTextures = [];
    this.#constants.release();
    const index = this.gpu?.kernels.indexOf(this) ?? -1;
    if (index >= 0) this.gpu?.kernels.splice(index, 1);
  }

  /** Finds or builds the code for a call, and readies its outputs. */
  #prepare(call: Call): Variant {
    const variant = this.#variants.find(call, (source) => {
      this.compiledSource = source;
      if (this.debug) (native.global.console as { log(text: string): void }).log(source);
    });
    const [{ source, widths }] = variant.parts;
    this.compiledSource = source;
    const [texture, ...mapped] = widths.map((width, at) => {
      const real = call.isDouble ? Float64Array : Float32Array;
      const Type = this.graphical && at === 0 ? Uint8ClampedArray : real;
      const old = at === 0 ? this.texture : this.mappedTextures[at - 1];
      return this.#textureFor(call, { output: call.output, width, Type }, old);
    }) as [OpenCLTexture];
    this.texture = texture;
    this.mappedTextures = mapped;
    this.built = true;
    return variant;
  }

  #textureFor(
    { compute }: Call,
    shape: Shape,
    old: OpenCLTexture | null | undefined,
  ): OpenCLTexture {
    if (old && !old._deleted && old.context === compute) {
      const { output, width, Type } = old.shape;
      if (width === shape.width && Type === shape.Type && output.join() === shape.output.join()) {
        if (old.hasClones) old.beforeMutate();
        return old;
      }
    }
    // Otherwise the script has the very texture, and may be passing it to this call.
    if (this.immutable || !this.pipeline) old?.delete();
    return new OpenCLTexture(this, compute, shape);
  }

  #nextSeed(): bigint {
    const seed = this.randomSeed ?? Math.random();
    const [bits] = new BigUint64Array(Float64Array.of(seed).buffer);
    return BigInt.asUintN(64, (bits as bigint) + this.#seededRuns++);
  }

  #latest(): OpenCLTexture {
    if (!this.texture) throw new Error("the kernel has not run yet");
    return this.texture;
  }

  #results(read: (texture: OpenCLTexture) => unknown): unknown[] {
    return [this.#latest(), ...this.mappedTextures].map((texture, at) => {
      if (this.pipeline) return this.immutable ? texture.clone() : texture;
      if (!this.graphical || at > 0) return read(texture);
      const [width, height] = texture.output as [number, number];
      const pixels = (): Uint8ClampedArray => texture.renderRawOutput() as Uint8ClampedArray;
      return draw((this.canvas ??= this.initCanvas()), width, height, pixels);
    });
  }

  #gather([result, ...mapped]: unknown[]): unknown {
    if (!this.subKernels) return result;
    const entries = this.subKernels.map(({ property }, at) => [property, mapped[at]]);
    return { result, ...Object.fromEntries(entries) };
  }
}
