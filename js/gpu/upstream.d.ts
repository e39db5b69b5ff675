// The part of gpu.js that a back end builds on. Its own declarations describe only its users' view.

declare module "gpu.js/src/index.js" {
  export interface Settings {
    mode?: string | null;
    context?: unknown;
    [name: string]: unknown;
  }

  export class GPU {
    constructor(settings?: Settings | null);
    mode: string | null | undefined;
    canvas: unknown;
    Kernel: unknown;
    kernels: Kernel[];
    chooseKernel(): void;
  }

  export interface KernelFunction {
    name: string;
    source: string;
    argumentTypes?: (string | undefined)[];
    returnType?: string | null;
  }

  export class Kernel {
    constructor(source: string);
    source: string;
    argumentNames: string[];
    argumentTypes: (string | undefined)[] | null;
    constants: Record<string, unknown> | null;
    constantTypes: Record<string, string | undefined> | null;
    output: ArrayLike<number> | null;
    functions: KernelFunction[] | null;
    nativeFunctions: KernelFunction[] | null;
    injectedNative: string | null;
    subKernels: (KernelFunction & { property: string | number })[] | null;
    returnType: string | null;
    precision: string | null;
    tactic: string | null;
    loopMaxIterations: number;
    randomSeed: number | null;
    graphical: boolean;
    pipeline: boolean;
    immutable: boolean;
    asyncMode: boolean;
    dynamicArguments: boolean;
    dynamicOutput: boolean;
    strictIntegers: boolean;
    debug: boolean;
    built: boolean;
    canvas: unknown;
    context: unknown;
    gpu: GPU | null;
    mergeSettings(settings: Settings | undefined): void;
    checkOutput(): void;
    setGraphical(flag: boolean): this;
    setRandomSeed(seed: number): this;
    toJSON(): { settings: Settings };
  }

  export class Input {
    value: unknown;
    size: ArrayLike<number>;
  }

  export interface TextureSettings<Memory> {
    texture: Memory;
    output: number[];
    size: number[];
    dimensions: number[];
    context: object;
    kernel: object;
    type: string;
  }

  /** Its constructor counts a reference in `texture._refs`. */
  export class Texture<Memory> {
    constructor(settings: TextureSettings<Memory>);
    texture: Memory;
    output: number[];
    context: object;
    kernel: object;
    _deleted: boolean;
  }

  export const alias: unknown, input: unknown, plugins: unknown, utils: unknown;
  export const CPUFunctionNode: unknown, CPUKernel: unknown, GLKernel: unknown;
  export const FunctionBuilder: unknown, FunctionNode: unknown, FunctionTracer: unknown;
  export const HeadlessGLKernel: unknown, WGSLFunctionNode: unknown;
  export const WebAssemblyFunctionNode: unknown, WebAssemblyKernel: unknown;
  export const WebGLFunctionNode: unknown, WebGLKernel: unknown, webGLKernelValueMaps: unknown;
  export const WebGL2FunctionNode: unknown, WebGL2Kernel: unknown, webGL2KernelValueMaps: unknown;
  export const WebGPUBufferResult: unknown, WebGPUContext: unknown, WebGPUKernel: unknown;
}
