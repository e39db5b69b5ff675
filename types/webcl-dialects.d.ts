// Adds the spellings of node-webcl, of the drafts and of Samsung, which --strict removes too.

/// <reference path="./webcl-2011.d.ts" />

declare var WebCLKernelArgumentTypes: Readonly<Record<WebCLDraftType, number>>;
/** Samsung's flat API: the functions and constants of OpenCL's C API, without their prefixes. */
declare var WebCLComputeContext: WebCLComputeContextClass;
declare var webCL: WebCL;

interface WebCLComputeContextClass {
  new (): WebCLComputeContext;
}
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- its members are not declared
type WebCLComputeContext = Record<string, any>;

type WebCLScalarType = `${"" | "U"}${"CHAR" | "SHORT" | "INT" | "LONG"}` | "FLOAT";
type WebCLDraftType =
  WebCLScalarType | "HALF" | "DOUBLE" | "LOCAL_MEMORY_SIZE" | `VEC${2 | 3 | 4 | 8 | 16}`;
type WebCLNodeType =
  | WebCLDraftType
  | "UNKNOWN"
  | "UNSIGNED"
  | "BOOL"
  | "HALF_FLOAT"
  | "LOCAL"
  | "MEM"
  | "SAMPLER"
  | "POINTER"
  | `V${2 | 3 | 4 | 8 | 16}`;

interface WebCL2011Members
  extends
    Readonly<Record<`KERNEL_ARG_${WebCLScalarType}${"" | "4"}`, number>>,
    Pick<typeof globalThis, `WebCL${WebCLClassName}`> {
  /** Tags for setArg, which ignores them. */
  readonly type: Readonly<Record<WebCLNodeType, number>>;
  /** In bytes. */
  readonly size: Readonly<
    Record<"CHAR" | "SHORT" | "INT" | "LONG" | "HALF" | "FLOAT" | "DOUBLE", number>
  >;
  getExtension(name: string): WebCL | null;
  createSharedContext(deviceType?: number): WebCLContext<WebCLEvent>;
  /** Always SUCCESS. */
  getError(): number;
}

type WebCLClassName =
  | "Exception"
  | "Platform"
  | "Device"
  | "Context"
  | "CommandQueue"
  | "MemoryObject"
  | "Buffer"
  | "Image"
  | "Sampler"
  | "Program"
  | "Kernel"
  | "Event"
  | "UserEvent";

interface WebCLDraftContextProperties {
  platform?: WebCLPlatform | null;
  devices?: WebCLDevice | readonly WebCLDevice[] | null;
  deviceType?: number;
}

interface WebCLFunctions {
  createContext(properties: WebCLDraftContextProperties): WebCLContext<WebCLEvent>;
  createContext(
    typeOrDevices: number | WebCLDevice | readonly WebCLDevice[],
    properties: NonNullable<WebCLContextProperties>,
  ): WebCLContext<WebCLEvent>;
}

interface WebCLPlatform {
  getExtension(name: string): WebCL | null;
}

interface WebCLDevice {
  getExtension(name: string): WebCL | null;
}

interface WebCLReleasable {
  /** The same as release(). */
  releaseCL(): void;
  releaseCLResource(): void;
}

interface WebCLCommandQueue<Enqueued> {
  enqueueNDRangeKernel(
    kernel: WebCLKernel,
    globalWorkOffset: WebCLCoordinates | null,
    globalWorkSize: WebCLCoordinates,
    localWorkSize?: WebCLCoordinates | null,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  /** A copy, which unmapping writes back if the flags have MAP_WRITE. */
  enqueueMapBuffer(
    buffer: WebCLBuffer,
    blocking: WebCLBoolean,
    mapFlags: number,
    offset: number,
    size: number,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): ArrayBuffer;
  enqueueMapImage(
    image: WebCLImage,
    blocking: WebCLBoolean,
    mapFlags: number,
    origin: WebCLCoordinates,
    region: WebCLCoordinates,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): ArrayBuffer;
  enqueueUnmapMemObject(
    memory: WebCLMemoryObject,
    mapped: ArrayBuffer | ArrayBufferView,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
}

interface WebCLMemoryObject {
  getMemoryObjectInfo: WebCLMemoryObject["getMemObjectInfo"];
}

interface WebCLKernel {
  setArg(index: number, value: WebCLArgument, type: number): void;
  setKernelArgGlobal(index: number, value: WebCLMemoryObject): void;
  setKernelArgConstant(index: number, value: WebCLMemoryObject): void;
}

interface WebCLEvent {
  /** EVENT_COMMAND_EXECUTION_STATUS. */
  readonly status: number;
  setCallback<Data>(
    status: number,
    callback: (event: WebCLEvent, data: Data) => void,
    data: Data,
  ): void;
}
