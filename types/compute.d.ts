/// <reference path="webcl.d.ts" />

/** Arrays that live on a device, and kernels over them. docs/compute.md is the guide. */
declare module "webcl/compute" {
  export interface OpenOptions {
    require?: readonly ("fp64" | "fp16" | "images")[];
    /** By default, the best device that has all that is required. */
    device?: WebCLDevice;
  }

  /** Makes a context and a queue. Throws if no device will do. */
  export function open(options?: OpenOptions): Compute;

  /** OpenCL C to put before a kernel that draws random numbers. See `Random.take`. */
  export const RANDOM_SOURCE: string;

  export type FloatArray = Float32Array | Float64Array;
  export type BigIntArray = BigInt64Array | BigUint64Array;
  export type NumberArray =
    | FloatArray
    | BigIntArray
    | Int8Array
    | Uint8Array
    | Uint8ClampedArray
    | Int16Array
    | Uint16Array
    | Int32Array
    | Uint32Array;

  /** A class such as Float32Array. */
  export interface ArrayType<Values extends NumberArray = NumberArray> {
    readonly prototype: Values;
    readonly BYTES_PER_ELEMENT: number;
  }

  export type ElementOf<Values> = Values extends BigIntArray ? bigint : number;
  /** What holds the elements as the device does. For structs, that is bytes. */
  export type Raw<Values> = Values extends NumberArray ? Values : Uint8Array;
  /** Plain values for an array. A struct's missing fields are zero. */
  export type Plain<Values> = Values extends (infer Fields)[]
    ? readonly Partial<Fields>[]
    : readonly (number | ElementOf<Values>)[];

  /** In elements. By default the range runs to the end. */
  export interface Range {
    offset?: number;
    length?: number;
  }

  /** `Values` is what reading gives: a typed array, or for structs an array of objects. */
  export interface DeviceArray<Values extends NumberArray | object[] = NumberArray> {
    readonly type: Values extends (infer Fields extends object)[]
      ? StructType<Fields>
      : ArrayType<Values & NumberArray>;
    readonly length: number;
    readonly byteLength: number;
    /** Use it within `Compute.enqueue`. */
    readonly buffer: WebCLBuffer;

    /** Fills `into`, as far as it and the range go, and gives it back. */
    read(options: Range & { into: Raw<Values> }): Promise<Raw<Values>>;
    read(options?: Range): Promise<Values>;
    /** Takes the source as it is now. `length` defaults to the rest of the source. */
    write(
      source: Raw<Values> | Plain<Values> | DeviceArray<Values>,
      options?: Range & { sourceOffset?: number },
    ): void;
    copy(range?: Range): DeviceArray<Values>;
    /** Lends the elements to the script. Any other use of the array throws until `unmap`. */
    map(options?: Range & { mode?: "read" | "write" | "read-write" }): Promise<Raw<Values>>;
    /** Detaches what `map` gave, and writes it back unless the mode was "read". */
    unmap(): void;
    /** Commands that use the array already still run. */
    release(): void;
  }

  /** A struct as the compiler has laid it out. Sizes and offsets are in bytes. */
  export interface StructType<Fields extends object = Record<string, unknown>> {
    readonly name: string;
    readonly size: number;
    readonly alignment: number;
    readonly fields: readonly {
      readonly name: keyof Fields & string;
      readonly offset: number;
      readonly type: FieldType;
    }[];
  }

  /** A name such as "float4", an array, or a struct. */
  export type FieldType =
    string | { readonly count: number; readonly element: FieldType } | StructType;

  export type ChannelOrder =
    "R" | "A" | "INTENSITY" | "LUMINANCE" | "RG" | "RA" | "RGBA" | "BGRA" | "ARGB";

  /** The typed array of each channel type. */
  export interface ChannelArrays {
    UNORM_INT8: Uint8Array;
    UNORM_INT16: Uint16Array;
    SNORM_INT8: Int8Array;
    SNORM_INT16: Int16Array;
    UNSIGNED_INT8: Uint8Array;
    UNSIGNED_INT16: Uint16Array;
    UNSIGNED_INT32: Uint32Array;
    SIGNED_INT8: Int8Array;
    SIGNED_INT16: Int16Array;
    SIGNED_INT32: Int32Array;
    HALF_FLOAT: Uint16Array;
    FLOAT: Float32Array;
  }
  export type ChannelType = keyof ChannelArrays;
  export type Pixels<Type extends ChannelType> =
    ChannelArrays[Type] | (ChannelArrays[Type] extends Uint8Array ? Uint8ClampedArray : never);

  /** ImageData where the library DOM declares it, and otherwise its three members. */
  export type Picture = typeof globalThis extends { ImageData: { prototype: infer Real } }
    ? Real
    : { readonly width: number; readonly height: number; readonly data: Uint8ClampedArray };

  /** Bytes from one row, or slice, of the host's array to the next. 0 means tightly packed. */
  export interface Pitches {
    rowPitch?: number;
    slicePitch?: number;
  }

  export interface ImageDescription<Type extends ChannelType> extends Pitches {
    width: number;
    height: number;
    /** Makes it a 3D image. */
    depth?: number;
    /** "RGBA" by default. */
    channelOrder?: ChannelOrder;
    /** "UNORM_INT8" by default. */
    channelType?: Type;
    /** Zeros by default. */
    data?: Pixels<Type>;
  }

  /** In pixels, with a number for each of the image's dimensions. */
  export interface ImagePart extends Pitches {
    origin?: readonly number[];
    region?: readonly number[];
  }

  export interface DeviceImage<Type extends ChannelType = ChannelType> {
    readonly width: number;
    readonly height: number;
    readonly depth: number | undefined;
    readonly channelOrder: ChannelOrder;
    readonly channelType: Type;
    /** Use it within `Compute.enqueue`. */
    readonly image: WebCLImage;

    read<Into extends Pixels<Type>>(options: ImagePart & { into: Into }): Promise<Into>;
    read(options?: ImagePart): Promise<ChannelArrays[Type]>;
    /** For a 2D image of RGBA bytes. */
    readImageData(): Promise<Picture>;
    /** Takes the source as it is now. */
    write(source: Pixels<Type> | Picture, options?: ImagePart): void;
    release(): void;
  }

  /** One to three dimensions. */
  export type Sizes = number | readonly number[];

  export interface LocalMemory {
    readonly byteLength: number;
  }

  export interface Kernel {
    readonly name: string;
    readonly kernel: WebCLKernel;

    /**
     * Launches after the earlier commands whose use of the arguments conflicts with this one's. An
     * argument is a number, an array for a vector, an object for a struct, a device array or image,
     * local memory, or a WebCL sampler or memory object.
     */
    run(
      size: Sizes | { global: Sizes; local?: Sizes; offset?: Sizes },
      ...values: (number | bigint | boolean | object)[]
    ): void;
    /** The struct that a parameter is, or points to. */
    struct<Fields extends object = Record<string, unknown>>(parameter: string): StructType<Fields>;
  }

  export interface Random {
    readonly seed: bigint;
    /** The number of the next block of 128 bits. Save it, and set it to go on from there. */
    counter: bigint;

    /** Floats from 0 to below 1, or integers from the type's whole range. */
    uniform<Values extends NumberArray>(
      type: ArrayType<Values>,
      length: number,
    ): DeviceArray<Values>;
    /** With a mean of 0 and a variance of 1. */
    normal<Values extends FloatArray>(type: ArrayType<Values>, length: number): DeviceArray<Values>;
    /** Sets blocks aside for a kernel, and returns the argument for its `uint8` stream. */
    take(blocks: number): Uint32Array;
  }

  /** A typed array of one element is a scalar of that type. */
  export type Operand = DeviceArray | number | bigint | boolean | NumberArray;

  /** By default, a new array of the operands' widest type. */
  export interface ResultOptions<Values extends NumberArray> {
    type?: ArrayType<Values>;
    into?: DeviceArray<Values>;
  }

  export interface UnaryFunction {
    <Values extends NumberArray>(a: DeviceArray<Values>): DeviceArray<Values>;
    <Values extends NumberArray>(a: Operand, options: ResultOptions<Values>): DeviceArray<Values>;
  }

  export interface BinaryFunction {
    <Values extends NumberArray>(
      a: DeviceArray<Values> | number | bigint,
      b: DeviceArray<Values> | number | bigint,
    ): DeviceArray<Values>;
    <Values extends NumberArray>(
      a: Operand,
      b: Operand,
      options?: ResultOptions<Values>,
    ): DeviceArray<Values>;
  }

  export type Shape = readonly [rows: number, columns: number];
  export type Resource = DeviceArray<NumberArray | object[]> | DeviceImage;

  export interface Compute {
    readonly device: WebCLDevice;
    readonly context: WebCLContext;
    /** Out of order, where the device can do that. */
    readonly queue: WebCLCommandQueue;

    array<Values extends NumberArray>(data: Values): DeviceArray<Values>;
    array<Values extends NumberArray>(
      type: ArrayType<Values>,
      values: Plain<Values> | NumberArray,
    ): DeviceArray<Values>;
    array<Fields extends object>(
      type: StructType<Fields>,
      values: readonly Partial<NoInfer<Fields>>[] | Uint8Array,
    ): DeviceArray<Fields[]>;
    zeros<Values extends NumberArray>(type: ArrayType<Values>, length: number): DeviceArray<Values>;
    zeros<Fields extends object>(type: StructType<Fields>, length: number): DeviceArray<Fields[]>;
    image<Type extends ChannelType = "UNORM_INT8">(
      description: ImageDescription<Type>,
    ): DeviceImage<Type>;

    /** Builds OpenCL C, with options such as "-D SIZE=4", and gives its kernels by name. */
    compile(source: string, options?: string): Record<string, Kernel>;
    /** The argument for a `local` pointer. */
    local(type: ArrayType | Omit<StructType, "fields">, length: number): LocalMemory;

    sum<Values extends NumberArray>(a: DeviceArray<Values>): Promise<ElementOf<Values>>;
    min<Values extends NumberArray>(a: DeviceArray<Values>): Promise<ElementOf<Values>>;
    max<Values extends NumberArray>(a: DeviceArray<Values>): Promise<ElementOf<Values>>;
    dot<Values extends NumberArray>(
      a: DeviceArray<Values>,
      b: DeviceArray<Values>,
    ): Promise<ElementOf<Values>>;
    /** The operator is OpenCL C of `a` and `b`, and must be associative. */
    reduce<Values extends NumberArray>(
      a: DeviceArray<Values>,
      operator: string,
      identity: number | bigint,
    ): Promise<ElementOf<Values>>;
    /** The inclusive running sums, or those of an operator as in `reduce`. */
    scan<Values extends NumberArray>(
      a: DeviceArray<Values>,
      ...operator: [] | [operator: string, identity: number | bigint]
    ): DeviceArray<Values>;
    /** A copy, in the order of a typed array's own `sort`. */
    sort<Values extends NumberArray>(a: DeviceArray<Values>): DeviceArray<Values>;

    /** An expression of OpenCL C for each element, over the operands' names and the index `i`. */
    evaluate<Values extends NumberArray = NumberArray>(
      expression: string,
      operands: Record<string, Operand>,
      options?: ResultOptions<Values>,
    ): DeviceArray<Values>;
    add: BinaryFunction;
    subtract: BinaryFunction;
    multiply: BinaryFunction;
    divide: BinaryFunction;
    pow: BinaryFunction;
    abs: UnaryFunction;
    sqrt: UnaryFunction;
    exp: UnaryFunction;
    log: UnaryFunction;
    sin: UnaryFunction;
    cos: UnaryFunction;

    /** The seed has 64 bits, and by default comes from Math.random. */
    random(seed?: number | bigint): Random;

    /** Matrices lie row after row. These three need CLBlast. */
    matmul<Values extends FloatArray>(
      a: DeviceArray<Values>,
      aShape: Shape,
      b: DeviceArray<Values>,
      bShape: Shape,
    ): DeviceArray<Values>;
    matvec<Values extends FloatArray>(
      a: DeviceArray<Values>,
      shape: Shape,
      x: DeviceArray<Values>,
    ): DeviceArray<Values>;
    transpose<Values extends FloatArray>(a: DeviceArray<Values>, shape: Shape): DeviceArray<Values>;

    /** Puts a WebCL command in order. `command` must give it the wait list and the event. */
    enqueue(
      uses: { reads?: readonly Resource[]; writes?: readonly Resource[] },
      command: (waitList: WebCLEvent[], event: WebCLEvent) => void,
    ): void;
    /** Settles when every command so far has ended. */
    finish(): Promise<void>;
    /** Frees the context and all that was made from it. Reads under way still settle. */
    release(): void;
  }
}
