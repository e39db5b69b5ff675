// All that the library takes from the engine that runs it. No other file here names `native`.

/** What the WebCL objects cannot do. bindings/web/library.cpp implements it. */
export interface Primitives {
  /** Detaches a buffer, and returns another that has its memory. */
  transfer(buffer: ArrayBufferLike): ArrayBuffer;
  /** JSON of the number type or struct that a parameter is or points to, or "". */
  layoutOf(kernel: WebCLKernel, index: number): string;
  pointsToConst(kernel: WebCLKernel, index: number): boolean;
  multiplyMatrices(
    queue: WebCLCommandQueue,
    isDouble: boolean,
    rows: number,
    inner: number,
    columns: number,
    left: WebCLBuffer,
    right: WebCLBuffer,
    result: WebCLBuffer,
    after: WebCLWaitList,
    event: WebCLEvent,
  ): void;
  transposeMatrix(
    queue: WebCLCommandQueue,
    isDouble: boolean,
    rows: number,
    columns: number,
    matrix: WebCLBuffer,
    result: WebCLBuffer,
    after: WebCLWaitList,
    event: WebCLEvent,
  ): void;
  forgetBlasKernels(): void;
}

interface Model {
  webcl: WebCL;
  WebCLDevice: WebCLClass<WebCLDevice>;
  WebCLMemoryObject: WebCLClass<WebCLMemoryObject>;
  WebCLEvent: new () => WebCLEvent;
}

export const model = native.webclExports() as unknown as Model;
export const { webcl } = model;
export const primitives: Primitives = native.bindings("library");
export const strict: boolean = native.strict;
/** The scripts' global object, which may have an ImageData. */
export const scriptGlobals: Record<string, unknown> = native.global;
