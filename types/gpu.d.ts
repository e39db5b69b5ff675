/// <reference path="compute.d.ts" />

/** gpu.js, on OpenCL. docs/gpu.md is the guide. */
declare module "webcl/gpu" {
  import type { Compute, DeviceArray, FloatArray, NumberArray } from "webcl/compute";

  export type Mode =
    "gpu" | "opencl" | "webgl" | "webgl2" | "headlessgl" | "async" | "cpu" | "webasm" | "dev";

  export interface GPUSettings {
    mode?: Mode | null;
    /** By default, the best one. */
    device?: WebCLDevice;
    /** What `open` of webcl/compute returned, to share its arrays. */
    context?: Compute;
    canvas?: object;
    functions?: Helper[];
    nativeFunctions?: NativeFunction[];
  }

  export interface Coordinates {
    x: number;
    y: number;
    z: number;
  }

  /** `this` in a kernel and its functions. */
  export interface KernelThis<Constants = Record<string, number>> {
    readonly thread: Readonly<Coordinates>;
    readonly output: Readonly<Coordinates>;
    readonly constants: Readonly<Constants>;
    color(red: number, green: number, blue: number, alpha?: number): void;
  }

  /** Give each parameter the type that it has inside the kernel, such as `number[][]`. */
  export type KernelFunction<Constants = Record<string, number>> = (
    this: KernelThis<Constants>,
    ...values: never[]
  ) => unknown;
  export type Helper = string | ((this: never, ...values: never[]) => unknown);

  /** gpu.js's names, such as "Integer" and "Array2D(3)", by position or by name. */
  export type TypeNames = readonly string[] | Record<string, string>;

  export interface FunctionSettings {
    name?: string;
    argumentTypes?: TypeNames;
    returnType?: string;
  }

  export interface NativeFunction {
    name: string;
    /** OpenCL C. */
    source: string;
  }

  export type Output = readonly number[] | { x: number; y?: number; z?: number };

  export interface KernelSettings<Constants = object> {
    output?: Output;
    /** "unsigned" is the same as "single". */
    precision?: "single" | "double" | "unsigned";
    /** "speed" lets the device fuse a multiplication and an addition. */
    tactic?: "speed" | "balanced" | "precision";
    constants?: Constants;
    constantTypes?: Record<string, string>;
    argumentTypes?: TypeNames;
    returnType?: string;
    functions?: Helper[];
    nativeFunctions?: NativeFunction[];
    canvas?: object;
    loopMaxIterations?: number;
    randomSeed?: number;
    pipeline?: boolean;
    immutable?: boolean;
    graphical?: boolean;
    asyncMode?: boolean;
    dynamicOutput?: boolean;
    dynamicArguments?: boolean;
    strictIntegers?: boolean;
    optimizeFloatMemory?: boolean;
    debug?: boolean;
  }

  /** `setOutput` and its kin, one for each setting. */
  export type Setters<Self> = {
    [Name in keyof KernelSettings as `set${Capitalize<Name>}`]-?: (
      value: NonNullable<KernelSettings[Name]>,
    ) => Self;
  };

  export type Nested<Row> = Row | Nested<Row>[];
  export type Picture = { width: number; height: number };
  export type Argument =
    | boolean
    | Nested<number | Exclude<NumberArray, BigInt64Array | BigUint64Array>>
    | DeviceArray
    | Texture
    | Input
    | Picture
    | Picture[];

  export interface SavedKernel {
    source: string;
    settings: object;
  }

  /** `Result` depends on the settings, so the caller states it. */
  export interface KernelRun<Result> extends Omit<Setters<KernelRun<Result>>, "setReturnType"> {
    (...values: Argument[]): Result;
    readonly kernel: Kernel;
    readonly context: Compute;
    readonly canvas: Picture | null;
    /** The OpenCL C of the latest call. */
    readonly compiledSource: string | null;
    addFunction(source: Helper, settings?: FunctionSettings): this;
    getPixels(flip?: boolean): Uint8ClampedArray;
    toJSON(): SavedKernel;
    destroy(): void;
  }

  export class GPU {
    constructor(settings?: GPUSettings);
    static readonly isOpenCLSupported: boolean;
    static readonly isGPUSupported: boolean;
    static readonly isKernelMapSupported: boolean;
    static readonly isSinglePrecisionSupported: boolean;
    readonly mode: Mode;
    /** Null until there is a kernel, unless a context or a device was given. */
    readonly context: Compute | null;
    readonly canvas: Picture | null;
    createKernel<Result = Nested<FloatArray>, Constants = Record<string, number>>(
      source: KernelFunction<Constants> | string | SavedKernel,
      settings?: KernelSettings<Constants>,
    ): KernelRun<Result>;
    createKernelMap<
      Result = Record<string, Nested<FloatArray>>,
      Constants = Record<string, number>,
    >(
      functions: Helper[] | Record<string, Helper>,
      source: KernelFunction<Constants> | string,
      settings?: KernelSettings<Constants>,
    ): KernelRun<Result>;
    combineKernels<Result = Nested<FloatArray>>(
      ...kernelsThenCombiner: ((...values: never[]) => unknown)[]
    ): (...values: Argument[]) => Result;
    createPipeline<Result = Nested<FloatArray>>(
      plan: (...values: Argument[]) => unknown,
      settings?: { constants?: object },
    ): (...values: Argument[]) => Promise<Result>;
    addFunction(source: Helper, settings?: FunctionSettings): this;
    addNativeFunction(name: string, source: string): this;
    injectNative(source: string): this;
    destroy(): Promise<void>;
  }

  export abstract class Kernel {
    static readonly mode: string;
    readonly output: readonly number[] | null;
  }

  export abstract class OpenCLKernel extends Kernel {
    static readonly mode: "opencl";
  }

  export abstract class Texture {
    /** x first. */
    readonly output: readonly number[];
    toArray(): Nested<FloatArray>;
    clone(): this;
    clear(): void;
    delete(): void;
  }

  export abstract class OpenCLTexture extends Texture {
    /** The memory itself, as webcl/compute takes it. */
    readonly array: DeviceArray<FloatArray>;
  }

  /** A flat array with the sizes, x first, that a kernel is to see. */
  export class Input {
    constructor(value: ArrayLike<number> | DeviceArray, size: Output);
    readonly value: ArrayLike<number> | DeviceArray;
    readonly size: ArrayLike<number>;
  }

  export function input(value: ArrayLike<number> | DeviceArray, size: Output): Input;
  export function alias<Source extends Helper>(name: string, source: Source): Source;
}

declare var GPU: typeof import("webcl/gpu").GPU & typeof import("webcl/gpu");
