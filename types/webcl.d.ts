// WebCL 1.0, as `webcl-host --strict` has it. webcl-2011.d.ts adds what there is by default.

declare var webcl: WebCL;
declare var WebCL: WebCLStatic;
declare var WebCLException: WebCLClass<WebCLException>;
declare var WebCLPlatform: WebCLClass<WebCLPlatform>;
declare var WebCLDevice: WebCLClass<WebCLDevice>;
declare var WebCLContext: WebCLClass<WebCLContext>;
declare var WebCLCommandQueue: WebCLClass<WebCLCommandQueue>;
declare var WebCLMemoryObject: WebCLClass<WebCLMemoryObject>;
declare var WebCLBuffer: WebCLClass<WebCLBuffer>;
declare var WebCLImage: WebCLClass<WebCLImage>;
declare var WebCLSampler: WebCLClass<WebCLSampler>;
declare var WebCLProgram: WebCLClass<WebCLProgram>;
declare var WebCLKernel: WebCLClass<WebCLKernel>;
declare var WebCLEvent: { new (): WebCLEvent; readonly prototype: WebCLEvent };
declare var WebCLUserEvent: WebCLClass<WebCLUserEvent>;

/** Serves `instanceof`, and cannot be constructed. */
type WebCLClass<Instance> = (abstract new () => Instance) & { readonly prototype: Instance };

type WebCLBoolean = boolean | 0 | 1;
type WebCLCoordinates = ArrayLike<number>;
type WebCLWaitList = readonly WebCLEvent[] | null;

/** What a transfer reads or fills. */
type WebCLHostData = WebCLHostDataKinds[keyof WebCLHostDataKinds];
interface WebCLHostDataKinds {
  view: ArrayBufferView;
}

/** A canvas, an image or ImageData. These two need no declarations of the DOM. */
interface WebCLPicture {
  readonly width: number;
  readonly height: number;
}
interface WebCLGLContext {
  readonly drawingBufferWidth: number;
}

interface WebCL extends WebCLFunctions, WebCLConstants, WebCLGLConstants {}

interface WebCLStatic extends WebCLConstants, WebCLGLConstants, WebCLClass<WebCL> {}

interface WebCLFunctions extends WebCLExtensible {
  /** The platform of the best or the chosen device comes first. */
  getPlatforms(): WebCLPlatform[];
  /** The type defaults to DEVICE_TYPE_DEFAULT, which is the best or the chosen device. */
  createContext(typeOrDevices?: number | WebCLDevice | readonly WebCLDevice[]): WebCLContext;
  createContext(platform: WebCLPlatform, deviceType?: number): WebCLContext;
  /** KHR_gl_sharing. */
  createContext(
    gl: WebCLGLContext,
    typeOrDevices?: number | WebCLDevice | readonly WebCLDevice[],
  ): WebCLContext;
  createContext(gl: WebCLGLContext, platform: WebCLPlatform, deviceType?: number): WebCLContext;
  /** Blocks, unless it is given a callback. */
  waitForEvents(events: readonly WebCLEvent[], whenFinished?: () => void): void;
  /** Releases every context and all that was made from it. */
  releaseAll(): void;
}

interface WebCLExtensible {
  /** Those that all of this object's devices have. */
  getSupportedExtensions(): string[];
  /** Returns whether the extension is now on. */
  enableExtension(name: string): boolean;
}

interface WebCLReleasable {
  /** Releases this object alone. Any later use of it throws, except another release. */
  release(): void;
}

interface WebCLException extends Error {
  readonly name:
    keyof WebCLErrorCodes | "WEBCL_EXTENSION_NOT_ENABLED" | "WEBCL_IMPLEMENTATION_FAILURE";
  /** The negative error code. */
  readonly code: number;
}

interface WebCLPlatform extends WebCLExtensible {
  getInfo: WebCLQuery<WebCLPlatformInfo>;
  /** The type defaults to DEVICE_TYPE_ALL. */
  getDevices(deviceType?: number): WebCLDevice[];
}

interface WebCLDevice extends WebCLExtensible {
  getInfo: WebCLQuery<WebCLDeviceInfo>;
}

/** `Enqueued` is what the commands of its queues return: nothing in WebCL 1.0, an event in 2011. */
interface WebCLContext<Enqueued = void> extends WebCLReleasable {
  getInfo: WebCLQuery<WebCLContextInfo>;
  /** The buffer starts as a copy of `hostPtr`, or as zeros. */
  createBuffer(memFlags: number, sizeInBytes: number, hostPtr?: WebCLHostData | null): WebCLBuffer;
  /** Without a device, it takes the first that has the properties. */
  createCommandQueue(device?: WebCLDevice | null, properties?: number): WebCLCommandQueue<Enqueued>;
  /** The format defaults to RGBA and UNORM_INT8. */
  createImage(
    memFlags: number,
    descriptor: Partial<WebCLImageDescriptor> & { width: number; height: number },
    hostPtr?: WebCLHostData | null,
  ): WebCLImage;
  createProgram(source: string): WebCLProgram;
  createSampler(
    normalizedCoords: WebCLBoolean,
    addressingMode: number,
    filterMode: number,
  ): WebCLSampler;
  createUserEvent(): WebCLUserEvent;
  /** The flags default to MEM_READ_WRITE. The sizes in the result are 0. */
  getSupportedImageFormats(memFlags?: number): WebCLImageDescriptor[];
  /** WEBCL_html_image. */
  createBuffer(memFlags: number, source: WebCLPicture): WebCLBuffer;
  createImage(memFlags: number, source: WebCLPicture): WebCLImage;
  /** KHR_gl_sharing. The objects are WebGL's. */
  getGLContext(): WebCLGLContext;
  createFromGLBuffer(memFlags: number, buffer: object): WebCLBuffer;
  createFromGLRenderbuffer(memFlags: number, renderbuffer: object): WebCLImage;
  createFromGLTexture(memFlags: number, target: number, level: number, texture: object): WebCLImage;
  /** Releases the context and all that was made from it. */
  releaseAll(): void;
}

/** A command waits for `eventWaitList`, and fills `event`, which must be a new WebCLEvent. */
interface WebCLCommandQueue<Enqueued = void> extends WebCLReleasable {
  getInfo: WebCLQuery<WebCLCommandQueueInfo>;
  /** Launches the kernel with the arguments that it has now. */
  enqueueNDRangeKernel(
    kernel: WebCLKernel,
    workDim: number,
    globalWorkOffset: WebCLCoordinates | null,
    globalWorkSize: WebCLCoordinates,
    localWorkSize?: WebCLCoordinates | null,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  /** A transfer that does not block uses `hostPtr` itself until it has completed. */
  enqueueReadBuffer(
    buffer: WebCLBuffer,
    blocking: WebCLBoolean,
    bufferOffset: number,
    numBytes: number,
    hostPtr: WebCLHostData,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  /** Coordinates are [bytes, rows, slices]. A pitch of 0 means tightly packed. */
  enqueueReadBufferRect(
    buffer: WebCLBuffer,
    blocking: WebCLBoolean,
    bufferOrigin: WebCLCoordinates,
    hostOrigin: WebCLCoordinates,
    region: WebCLCoordinates,
    bufferRowPitch: number,
    bufferSlicePitch: number,
    hostRowPitch: number,
    hostSlicePitch: number,
    hostPtr: WebCLHostData,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  /** Coordinates are [x, y] in pixels; the pitch is in bytes, or 0. */
  enqueueReadImage(
    image: WebCLImage,
    blocking: WebCLBoolean,
    origin: WebCLCoordinates,
    region: WebCLCoordinates,
    hostRowPitch: number,
    hostPtr: WebCLHostData,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  /** A transfer that does not block uses `hostPtr` itself until it has completed. */
  enqueueWriteBuffer(
    buffer: WebCLBuffer,
    blocking: WebCLBoolean,
    bufferOffset: number,
    numBytes: number,
    hostPtr: WebCLHostData,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  /** Coordinates are [bytes, rows, slices]. A pitch of 0 means tightly packed. */
  enqueueWriteBufferRect(
    buffer: WebCLBuffer,
    blocking: WebCLBoolean,
    bufferOrigin: WebCLCoordinates,
    hostOrigin: WebCLCoordinates,
    region: WebCLCoordinates,
    bufferRowPitch: number,
    bufferSlicePitch: number,
    hostRowPitch: number,
    hostSlicePitch: number,
    hostPtr: WebCLHostData,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  /** Coordinates are [x, y] in pixels; the pitch is in bytes, or 0. */
  enqueueWriteImage(
    image: WebCLImage,
    blocking: WebCLBoolean,
    origin: WebCLCoordinates,
    region: WebCLCoordinates,
    hostRowPitch: number,
    hostPtr: WebCLHostData,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  enqueueCopyBuffer(
    srcBuffer: WebCLBuffer,
    dstBuffer: WebCLBuffer,
    srcOffset: number,
    dstOffset: number,
    numBytes: number,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  enqueueCopyBufferRect(
    srcBuffer: WebCLBuffer,
    dstBuffer: WebCLBuffer,
    srcOrigin: WebCLCoordinates,
    dstOrigin: WebCLCoordinates,
    region: WebCLCoordinates,
    srcRowPitch: number,
    srcSlicePitch: number,
    dstRowPitch: number,
    dstSlicePitch: number,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  enqueueCopyImage(
    srcImage: WebCLImage,
    dstImage: WebCLImage,
    srcOrigin: WebCLCoordinates,
    dstOrigin: WebCLCoordinates,
    region: WebCLCoordinates,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  enqueueCopyImageToBuffer(
    srcImage: WebCLImage,
    dstBuffer: WebCLBuffer,
    srcOrigin: WebCLCoordinates,
    srcRegion: WebCLCoordinates,
    dstOffset: number,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  enqueueCopyBufferToImage(
    srcBuffer: WebCLBuffer,
    dstImage: WebCLImage,
    srcOffset: number,
    dstOrigin: WebCLCoordinates,
    dstRegion: WebCLCoordinates,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  /** WEBCL_html_image. */
  enqueueReadBuffer(
    buffer: WebCLBuffer,
    blocking: WebCLBoolean,
    bufferOffset: number,
    picture: WebCLPicture,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  enqueueReadBufferRect(
    buffer: WebCLBuffer,
    blocking: WebCLBoolean,
    bufferOrigin: WebCLCoordinates,
    pictureOrigin: WebCLCoordinates,
    region: WebCLCoordinates,
    bufferRowPitch: number,
    bufferSlicePitch: number,
    picture: WebCLPicture,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  enqueueReadImage(
    image: WebCLImage,
    blocking: WebCLBoolean,
    origin: WebCLCoordinates,
    region: WebCLCoordinates,
    picture: WebCLPicture,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  enqueueWriteBuffer(
    buffer: WebCLBuffer,
    blocking: WebCLBoolean,
    bufferOffset: number,
    picture: WebCLPicture,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  enqueueWriteBufferRect(
    buffer: WebCLBuffer,
    blocking: WebCLBoolean,
    bufferOrigin: WebCLCoordinates,
    pictureOrigin: WebCLCoordinates,
    region: WebCLCoordinates,
    bufferRowPitch: number,
    bufferSlicePitch: number,
    picture: WebCLPicture,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  enqueueWriteImage(
    image: WebCLImage,
    blocking: WebCLBoolean,
    origin: WebCLCoordinates,
    region: WebCLCoordinates,
    picture: WebCLPicture,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  /** KHR_gl_sharing. */
  enqueueAcquireGLObjects(
    objects: readonly WebCLMemoryObject[],
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  enqueueReleaseGLObjects(
    objects: readonly WebCLMemoryObject[],
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  /** The event completes when all earlier commands have. */
  enqueueMarker(event: WebCLEvent): Enqueued;
  /** Later commands wait for all earlier ones. */
  enqueueBarrier(): void;
  /** Later commands wait for these events. */
  enqueueWaitForEvents(events: readonly WebCLEvent[]): void;
  /** Blocks, unless it is given a callback. */
  finish(whenFinished?: () => void): void;
  flush(): void;
}

interface WebCLMemoryObject extends WebCLReleasable {
  getInfo: WebCLQuery<WebCLMemoryObjectInfo>;
  /** KHR_gl_sharing. For an object that is not shared, each member is undefined. */
  getGLObjectInfo(): WebCLGLObjectInfo;
}

interface WebCLGLObjectInfo {
  glObject: object | undefined;
  type: number | undefined;
  textureTarget: number | undefined;
  mipmapLevel: number | undefined;
}

interface WebCLBuffer extends WebCLMemoryObject {
  /** The origin must be a multiple of DEVICE_MEM_BASE_ADDR_ALIGN / 8 bytes. */
  createSubBuffer(memFlags: number, origin: number, sizeInBytes: number): WebCLBuffer;
}

interface WebCLImage extends WebCLMemoryObject {
  /** With no name, it describes the image. */
  getInfo: WebCLQuery<WebCLImageInfo> & (() => WebCLImageDescriptor);
}

interface WebCLImageDescriptor {
  channelOrder: number;
  channelType: number;
  width: number;
  height: number;
  /** Bytes from one row of `hostPtr` to the next; 0 means tightly packed. */
  rowPitch: number;
}

interface WebCLSampler extends WebCLReleasable {
  getInfo: WebCLQuery<WebCLSamplerInfo>;
}

interface WebCLProgram extends WebCLReleasable {
  getInfo: WebCLQuery<WebCLProgramInfo>;
  getBuildInfo: WebCLQueryOn<WebCLDevice, WebCLBuildInfo>;
  /** Blocks and throws on failure. Given a callback it does neither: ask PROGRAM_BUILD_STATUS. */
  build(
    devices?: readonly WebCLDevice[] | WebCLDevice | null,
    options?: string | null,
    whenFinished?: () => void,
  ): void;
  createKernel(name: string): WebCLKernel;
  createKernelsInProgram(): WebCLKernel[];
}

interface WebCLKernel extends WebCLReleasable {
  getInfo: WebCLQuery<WebCLKernelInfo>;
  getWorkGroupInfo: WebCLQueryOn<WebCLDevice | null, WebCLWorkGroupInfo>;
  getArgInfo(index: number): WebCLKernelArgInfo;
  /** Numbers go in a typed array of their type; a local pointer's size, in a Uint32Array(1). */
  setArg(index: number, value: WebCLArgument): void;
}

type WebCLArgument = WebCLArgumentKinds[keyof WebCLArgumentKinds];
interface WebCLArgumentKinds {
  object: WebCLMemoryObject | WebCLSampler;
  bytes: WebCLHostData;
}

interface WebCLKernelArgInfo {
  name: string;
  /** For a pointer, the type that it points to. */
  typeName: string;
  addressQualifier: "global" | "local" | "constant" | "private";
  accessQualifier: "read_only" | "write_only" | "read_write" | "none";
}

interface WebCLEvent extends WebCLReleasable {
  getInfo: WebCLQuery<WebCLEventInfo>;
  /** In nanoseconds, for a completed command of a queue with QUEUE_PROFILING_ENABLE. */
  getProfilingInfo: WebCLQuery<WebCLProfilingInfo>;
  /** Calls back when the command has completed or failed. */
  setCallback(status: WebCLConstants["COMPLETE"], notify: (event: WebCLEvent) => void): void;
}

interface WebCLUserEvent extends WebCLEvent {
  /** COMPLETE, or a negative number to fail the commands that wait for it. Once only. */
  setStatus(status: number): void;
}

// Queries. Each table gives the type of the answer by the name of the constant.

/** The table, with the constants' values in place of their names. */
type WebCLAnswers<Table> = {
  [Name in keyof Table as WebCLConstants[Name & keyof WebCLConstants]]: Table[Name];
};

type WebCLQuery<Table> = <Name extends keyof WebCLAnswers<Table>>(
  name: Name,
) => WebCLAnswers<Table>[Name];

type WebCLQueryOn<Device, Table> = <Name extends keyof WebCLAnswers<Table>>(
  device: Device,
  name: Name,
) => WebCLAnswers<Table>[Name];

interface WebCLPlatformInfo {
  PLATFORM_NAME: string;
  PLATFORM_VENDOR: string;
  PLATFORM_PROFILE: string;
  PLATFORM_VERSION: string;
  PLATFORM_EXTENSIONS: string;
}

interface WebCLDeviceInfo {
  DEVICE_NAME: string;
  DEVICE_VENDOR: string;
  DRIVER_VERSION: string;
  DEVICE_PROFILE: string;
  DEVICE_VERSION: string;
  DEVICE_OPENCL_C_VERSION: string;
  DEVICE_EXTENSIONS: string;
  DEVICE_AVAILABLE: boolean;
  DEVICE_COMPILER_AVAILABLE: boolean;
  DEVICE_IMAGE_SUPPORT: boolean;
  DEVICE_ERROR_CORRECTION_SUPPORT: boolean;
  DEVICE_HOST_UNIFIED_MEMORY: boolean;
  DEVICE_ENDIAN_LITTLE: boolean;
  DEVICE_PLATFORM: WebCLPlatform;
  DEVICE_MAX_WORK_ITEM_SIZES: [number, number, number];
  DEVICE_ADDRESS_BITS: number;
  DEVICE_EXECUTION_CAPABILITIES: number;
  DEVICE_GLOBAL_MEM_CACHELINE_SIZE: number;
  DEVICE_GLOBAL_MEM_CACHE_SIZE: number;
  DEVICE_GLOBAL_MEM_CACHE_TYPE: number;
  DEVICE_GLOBAL_MEM_SIZE: number;
  DEVICE_IMAGE2D_MAX_HEIGHT: number;
  DEVICE_IMAGE2D_MAX_WIDTH: number;
  DEVICE_IMAGE3D_MAX_DEPTH: number;
  DEVICE_IMAGE3D_MAX_HEIGHT: number;
  DEVICE_IMAGE3D_MAX_WIDTH: number;
  DEVICE_LOCAL_MEM_SIZE: number;
  DEVICE_LOCAL_MEM_TYPE: number;
  DEVICE_MAX_CLOCK_FREQUENCY: number;
  DEVICE_MAX_COMPUTE_UNITS: number;
  DEVICE_MAX_CONSTANT_ARGS: number;
  DEVICE_MAX_CONSTANT_BUFFER_SIZE: number;
  DEVICE_MAX_MEM_ALLOC_SIZE: number;
  DEVICE_MAX_PARAMETER_SIZE: number;
  DEVICE_MAX_READ_IMAGE_ARGS: number;
  DEVICE_MAX_SAMPLERS: number;
  DEVICE_MAX_WORK_GROUP_SIZE: number;
  DEVICE_MAX_WORK_ITEM_DIMENSIONS: number;
  DEVICE_MAX_WRITE_IMAGE_ARGS: number;
  DEVICE_MEM_BASE_ADDR_ALIGN: number;
  DEVICE_NATIVE_VECTOR_WIDTH_CHAR: number;
  DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE: number;
  DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: number;
  DEVICE_NATIVE_VECTOR_WIDTH_HALF: number;
  DEVICE_NATIVE_VECTOR_WIDTH_INT: number;
  DEVICE_NATIVE_VECTOR_WIDTH_LONG: number;
  DEVICE_NATIVE_VECTOR_WIDTH_SHORT: number;
  DEVICE_PREFERRED_VECTOR_WIDTH_CHAR: number;
  DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE: number;
  DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT: number;
  DEVICE_PREFERRED_VECTOR_WIDTH_HALF: number;
  DEVICE_PREFERRED_VECTOR_WIDTH_INT: number;
  DEVICE_PREFERRED_VECTOR_WIDTH_LONG: number;
  DEVICE_PREFERRED_VECTOR_WIDTH_SHORT: number;
  DEVICE_PROFILING_TIMER_RESOLUTION: number;
  DEVICE_QUEUE_PROPERTIES: number;
  DEVICE_SINGLE_FP_CONFIG: number;
  DEVICE_TYPE: number;
  DEVICE_VENDOR_ID: number;
}

interface WebCLContextInfo {
  CONTEXT_DEVICES: WebCLDevice[];
  CONTEXT_NUM_DEVICES: number;
}

interface WebCLCommandQueueInfo {
  QUEUE_CONTEXT: WebCLContext;
  QUEUE_DEVICE: WebCLDevice;
  QUEUE_PROPERTIES: number;
}

interface WebCLMemoryObjectInfo {
  MEM_TYPE: number;
  MEM_FLAGS: number;
  MEM_SIZE: number;
  MEM_OFFSET: number;
  MEM_CONTEXT: WebCLContext;
  MEM_ASSOCIATED_MEMOBJECT: WebCLBuffer | null;
}

interface WebCLImageInfo extends WebCLMemoryObjectInfo {
  MEM_ASSOCIATED_MEMOBJECT: null;
}

interface WebCLSamplerInfo {
  SAMPLER_CONTEXT: WebCLContext;
  SAMPLER_NORMALIZED_COORDS: boolean;
  SAMPLER_ADDRESSING_MODE: number;
  SAMPLER_FILTER_MODE: number;
}

interface WebCLProgramInfo {
  PROGRAM_CONTEXT: WebCLContext;
  PROGRAM_DEVICES: WebCLDevice[];
  PROGRAM_NUM_DEVICES: number;
  PROGRAM_SOURCE: string;
}

interface WebCLBuildInfo {
  PROGRAM_BUILD_STATUS: number;
  PROGRAM_BUILD_OPTIONS: string;
  PROGRAM_BUILD_LOG: string;
}

interface WebCLKernelInfo {
  KERNEL_FUNCTION_NAME: string;
  KERNEL_NUM_ARGS: number;
  KERNEL_CONTEXT: WebCLContext;
  KERNEL_PROGRAM: WebCLProgram;
}

interface WebCLWorkGroupInfo {
  KERNEL_WORK_GROUP_SIZE: number;
  KERNEL_COMPILE_WORK_GROUP_SIZE: [number, number, number];
  KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: number;
  KERNEL_LOCAL_MEM_SIZE: number;
  KERNEL_PRIVATE_MEM_SIZE: number;
}

interface WebCLEventInfo {
  EVENT_CONTEXT: WebCLContext;
  EVENT_COMMAND_QUEUE: WebCLCommandQueue | null;
  EVENT_COMMAND_TYPE: number;
  EVENT_COMMAND_EXECUTION_STATUS: number;
}

interface WebCLProfilingInfo {
  PROFILING_COMMAND_QUEUED: number;
  PROFILING_COMMAND_SUBMIT: number;
  PROFILING_COMMAND_START: number;
  PROFILING_COMMAND_END: number;
}

// Constants.

interface WebCLErrorCodes {
  readonly DEVICE_NOT_FOUND: -1;
  readonly DEVICE_NOT_AVAILABLE: -2;
  readonly COMPILER_NOT_AVAILABLE: -3;
  readonly MEM_OBJECT_ALLOCATION_FAILURE: -4;
  readonly OUT_OF_RESOURCES: -5;
  readonly OUT_OF_HOST_MEMORY: -6;
  readonly PROFILING_INFO_NOT_AVAILABLE: -7;
  readonly MEM_COPY_OVERLAP: -8;
  readonly IMAGE_FORMAT_MISMATCH: -9;
  readonly IMAGE_FORMAT_NOT_SUPPORTED: -10;
  readonly BUILD_PROGRAM_FAILURE: -11;
  readonly MAP_FAILURE: -12;
  readonly MISALIGNED_SUB_BUFFER_OFFSET: -13;
  readonly EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: -14;
  readonly INVALID_VALUE: -30;
  readonly INVALID_DEVICE_TYPE: -31;
  readonly INVALID_PLATFORM: -32;
  readonly INVALID_DEVICE: -33;
  readonly INVALID_CONTEXT: -34;
  readonly INVALID_QUEUE_PROPERTIES: -35;
  readonly INVALID_COMMAND_QUEUE: -36;
  readonly INVALID_HOST_PTR: -37;
  readonly INVALID_MEM_OBJECT: -38;
  readonly INVALID_IMAGE_FORMAT_DESCRIPTOR: -39;
  readonly INVALID_IMAGE_SIZE: -40;
  readonly INVALID_SAMPLER: -41;
  readonly INVALID_BINARY: -42;
  readonly INVALID_BUILD_OPTIONS: -43;
  readonly INVALID_PROGRAM: -44;
  readonly INVALID_PROGRAM_EXECUTABLE: -45;
  readonly INVALID_KERNEL_NAME: -46;
  readonly INVALID_KERNEL_DEFINITION: -47;
  readonly INVALID_KERNEL: -48;
  readonly INVALID_ARG_INDEX: -49;
  readonly INVALID_ARG_VALUE: -50;
  readonly INVALID_ARG_SIZE: -51;
  readonly INVALID_KERNEL_ARGS: -52;
  readonly INVALID_WORK_DIMENSION: -53;
  readonly INVALID_WORK_GROUP_SIZE: -54;
  readonly INVALID_WORK_ITEM_SIZE: -55;
  readonly INVALID_GLOBAL_OFFSET: -56;
  readonly INVALID_EVENT_WAIT_LIST: -57;
  readonly INVALID_EVENT: -58;
  readonly INVALID_OPERATION: -59;
  readonly INVALID_BUFFER_SIZE: -61;
  readonly INVALID_GLOBAL_WORK_SIZE: -63;
  readonly INVALID_PROPERTY: -64;
}

interface WebCLConstants extends WebCLErrorCodes {
  readonly SUCCESS: 0;
  readonly FALSE: 0;
  readonly TRUE: 1;
  readonly PLATFORM_PROFILE: 0x900;
  readonly PLATFORM_VERSION: 0x901;
  readonly PLATFORM_NAME: 0x902;
  readonly PLATFORM_VENDOR: 0x903;
  readonly PLATFORM_EXTENSIONS: 0x904;
  readonly DEVICE_TYPE_DEFAULT: 1;
  readonly DEVICE_TYPE_CPU: 2;
  readonly DEVICE_TYPE_GPU: 4;
  readonly DEVICE_TYPE_ACCELERATOR: 8;
  readonly DEVICE_TYPE_ALL: 0xffffffff;
  readonly DEVICE_TYPE: 0x1000;
  readonly DEVICE_VENDOR_ID: 0x1001;
  readonly DEVICE_MAX_COMPUTE_UNITS: 0x1002;
  readonly DEVICE_MAX_WORK_ITEM_DIMENSIONS: 0x1003;
  readonly DEVICE_MAX_WORK_GROUP_SIZE: 0x1004;
  readonly DEVICE_MAX_WORK_ITEM_SIZES: 0x1005;
  readonly DEVICE_PREFERRED_VECTOR_WIDTH_CHAR: 0x1006;
  readonly DEVICE_PREFERRED_VECTOR_WIDTH_SHORT: 0x1007;
  readonly DEVICE_PREFERRED_VECTOR_WIDTH_INT: 0x1008;
  readonly DEVICE_PREFERRED_VECTOR_WIDTH_LONG: 0x1009;
  readonly DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT: 0x100a;
  readonly DEVICE_MAX_CLOCK_FREQUENCY: 0x100c;
  readonly DEVICE_ADDRESS_BITS: 0x100d;
  readonly DEVICE_MAX_READ_IMAGE_ARGS: 0x100e;
  readonly DEVICE_MAX_WRITE_IMAGE_ARGS: 0x100f;
  readonly DEVICE_MAX_MEM_ALLOC_SIZE: 0x1010;
  readonly DEVICE_IMAGE2D_MAX_WIDTH: 0x1011;
  readonly DEVICE_IMAGE2D_MAX_HEIGHT: 0x1012;
  readonly DEVICE_IMAGE3D_MAX_WIDTH: 0x1013;
  readonly DEVICE_IMAGE3D_MAX_HEIGHT: 0x1014;
  readonly DEVICE_IMAGE3D_MAX_DEPTH: 0x1015;
  readonly DEVICE_IMAGE_SUPPORT: 0x1016;
  readonly DEVICE_MAX_PARAMETER_SIZE: 0x1017;
  readonly DEVICE_MAX_SAMPLERS: 0x1018;
  readonly DEVICE_MEM_BASE_ADDR_ALIGN: 0x1019;
  readonly DEVICE_SINGLE_FP_CONFIG: 0x101b;
  readonly DEVICE_GLOBAL_MEM_CACHE_TYPE: 0x101c;
  readonly DEVICE_GLOBAL_MEM_CACHELINE_SIZE: 0x101d;
  readonly DEVICE_GLOBAL_MEM_CACHE_SIZE: 0x101e;
  readonly DEVICE_GLOBAL_MEM_SIZE: 0x101f;
  readonly DEVICE_MAX_CONSTANT_BUFFER_SIZE: 0x1020;
  readonly DEVICE_MAX_CONSTANT_ARGS: 0x1021;
  readonly DEVICE_LOCAL_MEM_TYPE: 0x1022;
  readonly DEVICE_LOCAL_MEM_SIZE: 0x1023;
  readonly DEVICE_ERROR_CORRECTION_SUPPORT: 0x1024;
  readonly DEVICE_PROFILING_TIMER_RESOLUTION: 0x1025;
  readonly DEVICE_ENDIAN_LITTLE: 0x1026;
  readonly DEVICE_AVAILABLE: 0x1027;
  readonly DEVICE_COMPILER_AVAILABLE: 0x1028;
  readonly DEVICE_EXECUTION_CAPABILITIES: 0x1029;
  readonly DEVICE_QUEUE_PROPERTIES: 0x102a;
  readonly DEVICE_NAME: 0x102b;
  readonly DEVICE_VENDOR: 0x102c;
  readonly DRIVER_VERSION: 0x102d;
  readonly DEVICE_PROFILE: 0x102e;
  readonly DEVICE_VERSION: 0x102f;
  readonly DEVICE_EXTENSIONS: 0x1030;
  readonly DEVICE_PLATFORM: 0x1031;
  readonly DEVICE_HOST_UNIFIED_MEMORY: 0x1035;
  readonly DEVICE_NATIVE_VECTOR_WIDTH_CHAR: 0x1036;
  readonly DEVICE_NATIVE_VECTOR_WIDTH_SHORT: 0x1037;
  readonly DEVICE_NATIVE_VECTOR_WIDTH_INT: 0x1038;
  readonly DEVICE_NATIVE_VECTOR_WIDTH_LONG: 0x1039;
  readonly DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: 0x103a;
  readonly DEVICE_OPENCL_C_VERSION: 0x103d;
  readonly FP_DENORM: 1;
  readonly FP_INF_NAN: 2;
  readonly FP_ROUND_TO_NEAREST: 4;
  readonly FP_ROUND_TO_ZERO: 8;
  readonly FP_ROUND_TO_INF: 16;
  readonly FP_FMA: 32;
  readonly FP_SOFT_FLOAT: 64;
  readonly NONE: 0;
  readonly READ_ONLY_CACHE: 1;
  readonly READ_WRITE_CACHE: 2;
  readonly LOCAL: 1;
  readonly GLOBAL: 2;
  readonly EXEC_KERNEL: 1;
  readonly QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE: 1;
  readonly QUEUE_PROFILING_ENABLE: 2;
  readonly CONTEXT_DEVICES: 0x1081;
  readonly CONTEXT_NUM_DEVICES: 0x1083;
  readonly QUEUE_CONTEXT: 0x1090;
  readonly QUEUE_DEVICE: 0x1091;
  readonly QUEUE_PROPERTIES: 0x1093;
  readonly MEM_READ_WRITE: 1;
  readonly MEM_WRITE_ONLY: 2;
  readonly MEM_READ_ONLY: 4;
  readonly R: 0x10b0;
  readonly A: 0x10b1;
  readonly RG: 0x10b2;
  readonly RA: 0x10b3;
  readonly RGB: 0x10b4;
  readonly RGBA: 0x10b5;
  readonly BGRA: 0x10b6;
  readonly ARGB: 0x10b7;
  readonly INTENSITY: 0x10b8;
  readonly LUMINANCE: 0x10b9;
  readonly Rx: 0x10ba;
  readonly RGx: 0x10bb;
  readonly RGBx: 0x10bc;
  readonly SNORM_INT8: 0x10d0;
  readonly SNORM_INT16: 0x10d1;
  readonly UNORM_INT8: 0x10d2;
  readonly UNORM_INT16: 0x10d3;
  readonly UNORM_SHORT_565: 0x10d4;
  readonly UNORM_SHORT_555: 0x10d5;
  readonly UNORM_INT_101010: 0x10d6;
  readonly SIGNED_INT8: 0x10d7;
  readonly SIGNED_INT16: 0x10d8;
  readonly SIGNED_INT32: 0x10d9;
  readonly UNSIGNED_INT8: 0x10da;
  readonly UNSIGNED_INT16: 0x10db;
  readonly UNSIGNED_INT32: 0x10dc;
  readonly HALF_FLOAT: 0x10dd;
  readonly FLOAT: 0x10de;
  readonly MEM_OBJECT_BUFFER: 0x10f0;
  readonly MEM_OBJECT_IMAGE2D: 0x10f1;
  readonly MEM_TYPE: 0x1100;
  readonly MEM_FLAGS: 0x1101;
  readonly MEM_SIZE: 0x1102;
  readonly MEM_CONTEXT: 0x1106;
  readonly MEM_ASSOCIATED_MEMOBJECT: 0x1107;
  readonly MEM_OFFSET: 0x1108;
  readonly IMAGE_FORMAT: 0x1110;
  readonly IMAGE_ELEMENT_SIZE: 0x1111;
  readonly IMAGE_ROW_PITCH: 0x1112;
  readonly IMAGE_WIDTH: 0x1114;
  readonly IMAGE_HEIGHT: 0x1115;
  readonly ADDRESS_CLAMP_TO_EDGE: 0x1131;
  readonly ADDRESS_CLAMP: 0x1132;
  readonly ADDRESS_REPEAT: 0x1133;
  readonly ADDRESS_MIRRORED_REPEAT: 0x1134;
  readonly FILTER_NEAREST: 0x1140;
  readonly FILTER_LINEAR: 0x1141;
  readonly SAMPLER_CONTEXT: 0x1151;
  readonly SAMPLER_NORMALIZED_COORDS: 0x1152;
  readonly SAMPLER_ADDRESSING_MODE: 0x1153;
  readonly SAMPLER_FILTER_MODE: 0x1154;
  readonly PROGRAM_CONTEXT: 0x1161;
  readonly PROGRAM_NUM_DEVICES: 0x1162;
  readonly PROGRAM_DEVICES: 0x1163;
  readonly PROGRAM_SOURCE: 0x1164;
  readonly PROGRAM_BUILD_STATUS: 0x1181;
  readonly PROGRAM_BUILD_OPTIONS: 0x1182;
  readonly PROGRAM_BUILD_LOG: 0x1183;
  readonly BUILD_SUCCESS: 0;
  readonly BUILD_NONE: -1;
  readonly BUILD_ERROR: -2;
  readonly BUILD_IN_PROGRESS: -3;
  readonly KERNEL_FUNCTION_NAME: 0x1190;
  readonly KERNEL_NUM_ARGS: 0x1191;
  readonly KERNEL_CONTEXT: 0x1193;
  readonly KERNEL_PROGRAM: 0x1194;
  readonly KERNEL_WORK_GROUP_SIZE: 0x11b0;
  readonly KERNEL_COMPILE_WORK_GROUP_SIZE: 0x11b1;
  readonly KERNEL_LOCAL_MEM_SIZE: 0x11b2;
  readonly KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: 0x11b3;
  readonly KERNEL_PRIVATE_MEM_SIZE: 0x11b4;
  readonly EVENT_COMMAND_QUEUE: 0x11d0;
  readonly EVENT_COMMAND_TYPE: 0x11d1;
  readonly EVENT_COMMAND_EXECUTION_STATUS: 0x11d3;
  readonly EVENT_CONTEXT: 0x11d4;
  readonly COMMAND_NDRANGE_KERNEL: 0x11f0;
  readonly COMMAND_TASK: 0x11f1;
  readonly COMMAND_READ_BUFFER: 0x11f3;
  readonly COMMAND_WRITE_BUFFER: 0x11f4;
  readonly COMMAND_COPY_BUFFER: 0x11f5;
  readonly COMMAND_READ_IMAGE: 0x11f6;
  readonly COMMAND_WRITE_IMAGE: 0x11f7;
  readonly COMMAND_COPY_IMAGE: 0x11f8;
  readonly COMMAND_COPY_IMAGE_TO_BUFFER: 0x11f9;
  readonly COMMAND_COPY_BUFFER_TO_IMAGE: 0x11fa;
  readonly COMMAND_MARKER: 0x11fe;
  readonly COMMAND_READ_BUFFER_RECT: 0x1201;
  readonly COMMAND_WRITE_BUFFER_RECT: 0x1202;
  readonly COMMAND_COPY_BUFFER_RECT: 0x1203;
  readonly COMMAND_USER: 0x1204;
  readonly COMPLETE: 0;
  readonly RUNNING: 1;
  readonly SUBMITTED: 2;
  readonly QUEUED: 3;
  readonly PROFILING_COMMAND_QUEUED: 0x1280;
  readonly PROFILING_COMMAND_SUBMIT: 0x1281;
  readonly PROFILING_COMMAND_START: 0x1282;
  readonly PROFILING_COMMAND_END: 0x1283;
  readonly DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE: 0x103b;
  readonly DEVICE_NATIVE_VECTOR_WIDTH_HALF: 0x103c;
  readonly DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE: 0x100b;
  readonly DEVICE_PREFERRED_VECTOR_WIDTH_HALF: 0x1034;
  readonly CONTEXT_PLATFORM: 0x1084;
  readonly MAP_READ: 1;
  readonly MAP_WRITE: 2;
}

/** KHR_gl_sharing. */
interface WebCLGLConstants {
  readonly INVALID_GL_OBJECT: -60;
  readonly INVALID_MIP_LEVEL: -62;
  readonly INVALID_GL_SHAREGROUP_REFERENCE_KHR: -1000;
  readonly COMMAND_ACQUIRE_GL_OBJECTS: 0x11ff;
  readonly COMMAND_RELEASE_GL_OBJECTS: 0x1200;
  readonly GL_OBJECT_BUFFER: 0x2000;
  readonly GL_OBJECT_TEXTURE2D: 0x2001;
  readonly GL_OBJECT_RENDERBUFFER: 0x2003;
  readonly GL_TEXTURE_TARGET: 0x2004;
  readonly GL_MIPMAP_LEVEL: 0x2005;
}
