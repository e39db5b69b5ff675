// Adds what webcl-host has unless it is run with --strict: Nokia's prototype of 2011, and the
// looser forms of WebCL 1.0's methods.

/// <reference path="./webcl.d.ts" />

interface WebCL extends WebCL2011Members, WebCL2011Constants {}

interface WebCLStatic extends WebCLFunctions, WebCL2011Members, WebCL2011Constants {}

/** Every constant again, with the prefix CL_. */
type WebCL2011Constants = {
  readonly [Name in keyof WebCLConstants as `CL_${Name}`]: WebCLConstants[Name];
};

/** [CL_CONTEXT_PLATFORM, platform], or nothing. */
type WebCLContextProperties = readonly (number | WebCLPlatform)[] | null;

interface WebCLFunctions {
  createContext(
    properties: WebCLContextProperties,
    devices: readonly WebCLDevice[],
  ): WebCLContext<WebCLEvent>;
}

interface WebCL2011Members {
  /** Major, minor, release and date. */
  readonly version: [number, number, number, string];
  readonly types: WebCLTypeTags;
  getPlatformIDs(): WebCLPlatform[];
  createContextFromType(
    properties: WebCLContextProperties,
    deviceType: number,
  ): WebCLContext<WebCLEvent>;
  /** Does nothing. */
  unloadCompiler(): void;
  createDataObject(): WebCLDataObject;
  getUtils(): WebCLUtils;
}

/** A block of host bytes, which goes wherever a typed array does. */
interface WebCLDataObject {
  /** In bytes. */
  readonly length: number;
  /** Replaces the bytes with this many zeros. */
  allocate(sizeInBytes: number): void;
  /** Copies in as many bytes as both hold. */
  set(source: WebCLHostData): void;
}

interface WebCLUtils {
  /** Copies out as many bytes as both hold. */
  writeDataObjectToTypedArray(source: WebCLDataObject, target: WebCLHostData): void;
}

interface WebCLHostDataKinds {
  dataObject: WebCLDataObject;
}

interface WebCLArgumentKinds {
  /** Converted to the type that the kernel declares. A string must be numeric. */
  plain: number | bigint | boolean | string | readonly number[];
}

interface WebCLReleasable {
  /** The same as release(). */
  releaseCLResources(): void;
}

interface WebCLPlatform {
  /** Answers as the driver does. */
  getPlatformInfo: WebCLQuery<WebCLPlatformInfo>;
  getDeviceIDs(deviceType?: number): WebCLDevice[];
}

interface WebCLDevice {
  /** Answers as the driver does. */
  getDeviceInfo: WebCLQuery<Omit<WebCLDeviceInfo, "DEVICE_DOUBLE_FP_CONFIG">>;
}

interface WebCLContext {
  getContextInfo: WebCLQuery<WebCLContextInfo>;
  createProgramWithSource(source: string): WebCLProgram;
  createImage2D(
    memFlags: number,
    format: WebCLImageFormatInit,
    width: number,
    height: number,
    rowPitch?: number,
    hostPtr?: WebCLHostData | null,
  ): WebCLImage;
  createImage3D(
    memFlags: number,
    format: WebCLImageFormatInit,
    width: number,
    height: number,
    depth: number,
    rowPitch?: number,
    slicePitch?: number,
    hostPtr?: WebCLHostData | null,
  ): WebCLImage;
  /** The type is CL_MEM_OBJECT_IMAGE2D or CL_MEM_OBJECT_IMAGE3D. */
  getSupportedImageFormats(memFlags: number, imageType: number): WebCLImageFormat[];
}

/** A format as it is returned, in both of its spellings. */
interface WebCLImageFormat {
  channelOrder: number;
  channelDataType: number;
  image_channel_order: number;
  image_channel_data_type: number;
}

type WebCLImageFormatInit = ({ channelOrder: number } | { image_channel_order: number }) &
  ({ channelDataType: number } | { image_channel_data_type: number } | { channelType: number });

interface WebCLCommandQueue<Enqueued> {
  getCommandQueueInfo: WebCLQuery<WebCLCommandQueueInfo>;
  /** An offset or local size of [], null or 0 means none. */
  enqueueNDRangeKernel(
    kernel: WebCLKernel,
    workDim: number,
    globalWorkOffset: WebCLCoordinates | null | 0,
    globalWorkSize: WebCLCoordinates,
    localWorkSize?: WebCLCoordinates | null | 0,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  /** Launches one work-item. */
  enqueueTask(
    kernel: WebCLKernel,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  enqueueReadImage(
    image: WebCLImage,
    blocking: WebCLBoolean,
    origin: WebCLCoordinates,
    region: WebCLCoordinates,
    rowPitch: number,
    slicePitch: number,
    hostPtr: WebCLHostData,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  enqueueWriteImage(
    image: WebCLImage,
    blocking: WebCLBoolean,
    origin: WebCLCoordinates,
    region: WebCLCoordinates,
    rowPitch: number,
    slicePitch: number,
    hostPtr: WebCLHostData,
    eventWaitList?: WebCLWaitList,
    event?: WebCLEvent | null,
  ): Enqueued;
  enqueueMarker(this: WebCLCommandQueue<WebCLEvent>): WebCLEvent;
  /** @deprecated Nokia's form always throws, as it did in 2011. */
  enqueueMapBuffer(...ignored: unknown[]): never;
  /** @deprecated Nokia's form always throws, as it did in 2011. */
  enqueueMapImage(...ignored: unknown[]): never;
  /** @deprecated Nokia's form always throws, as it did in 2011. */
  enqueueUnmapMemObject(...ignored: unknown[]): never;
}

interface WebCLMemoryObject {
  getMemObjectInfo: WebCLQuery<WebCLMemoryObjectInfo>;
  /** Throws for a buffer. */
  getImageInfo: WebCLQuery<WebCLImageShapeInfo>;
  /** Throws for an image. */
  createSubBuffer(memFlags: number, region: { origin: number; size: number }): WebCLBuffer;
}

interface WebCLBuffer {
  createSubBuffer(memFlags: number, region: { origin: number; size: number }): WebCLBuffer;
}

interface WebCLSampler {
  getSamplerInfo: WebCLQuery<WebCLSamplerInfo>;
}

interface WebCLProgram {
  getProgramInfo: WebCLQuery<WebCLProgramInfo>;
  getProgramBuildInfo: WebCLQueryOn<WebCLDevice, WebCLBuildInfo>;
  /** Blocks, and throws on failure. */
  buildProgram(devices?: readonly WebCLDevice[] | null, options?: string | null): void;
}

interface WebCLKernel {
  getKernelInfo: WebCLQuery<WebCLKernelInfo>;
  getKernelWorkGroupInfo: WebCLQueryOn<WebCLDevice | null, WebCLWorkGroupInfo>;
  /** `type` is one of WebCL.types. It is the kernel's declaration that decides the conversion. */
  setKernelArg(index: number, value: WebCLArgument, type?: number): void;
  setKernelArgLocal(index: number, sizeInBytes: number): void;
}

interface WebCLEvent {
  getEventInfo: WebCLQuery<WebCLEventInfo>;
  getEventProfilingInfo: WebCLQuery<WebCLProfilingInfo>;
  /** Throws unless this is a user event. */
  setUserEventStatus(status: number): void;
}

// Further queries, which getInfo answers too.

interface WebCLDeviceInfo {
  DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: number;
  DEVICE_DOUBLE_FP_CONFIG: number;
}

interface WebCLContextInfo {
  CONTEXT_REFERENCE_COUNT: number;
  CONTEXT_PROPERTIES: [WebCLConstants["CONTEXT_PLATFORM"], WebCLPlatform];
}

interface WebCLCommandQueueInfo {
  QUEUE_REFERENCE_COUNT: number;
}

interface WebCLMemoryObjectInfo {
  MEM_REFERENCE_COUNT: number;
  MEM_MAP_COUNT: number;
}

interface WebCLImageShapeInfo {
  IMAGE_FORMAT: WebCLImageFormat;
  IMAGE_ELEMENT_SIZE: number;
  IMAGE_ROW_PITCH: number;
  IMAGE_SLICE_PITCH: number;
  IMAGE_WIDTH: number;
  IMAGE_HEIGHT: number;
  IMAGE_DEPTH: number;
}

// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- it merges
interface WebCLImageInfo extends WebCLImageShapeInfo {}

interface WebCLSamplerInfo {
  SAMPLER_REFERENCE_COUNT: number;
}

interface WebCLProgramInfo {
  PROGRAM_REFERENCE_COUNT: number;
  PROGRAM_BINARY_SIZES: number[];
  /** One character for each byte. */
  PROGRAM_BINARIES: string[];
}

interface WebCLKernelInfo {
  KERNEL_REFERENCE_COUNT: number;
}

interface WebCLEventInfo {
  EVENT_REFERENCE_COUNT: number;
}

// The constants of OpenCL 1.1 that WebCL 1.0 dropped.

interface WebCLErrorCodes {
  readonly INVALID_GL_OBJECT: -60;
  readonly INVALID_MIP_LEVEL: -62;
}

interface WebCLConstants {
  readonly DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: 0x101a;
  readonly DEVICE_DOUBLE_FP_CONFIG: 0x1032;
  readonly DEVICE_HALF_FP_CONFIG: 0x1033;
  readonly EXEC_NATIVE_KERNEL: 2;
  readonly CONTEXT_REFERENCE_COUNT: 0x1080;
  readonly CONTEXT_PROPERTIES: 0x1082;
  readonly QUEUE_REFERENCE_COUNT: 0x1092;
  readonly MEM_OBJECT_IMAGE3D: 0x10f2;
  readonly MEM_HOST_PTR: 0x1103;
  readonly MEM_MAP_COUNT: 0x1104;
  readonly MEM_REFERENCE_COUNT: 0x1105;
  readonly ADDRESS_NONE: 0x1130;
  readonly SAMPLER_REFERENCE_COUNT: 0x1150;
  readonly PROGRAM_REFERENCE_COUNT: 0x1160;
  readonly PROGRAM_BINARY_SIZES: 0x1165;
  readonly PROGRAM_BINARIES: 0x1166;
  readonly KERNEL_REFERENCE_COUNT: 0x1192;
  readonly EVENT_REFERENCE_COUNT: 0x11d2;
  readonly COMMAND_NATIVE_KERNEL: 0x11f2;
  readonly COMMAND_MAP_BUFFER: 0x11fb;
  readonly COMMAND_MAP_IMAGE: 0x11fc;
  readonly COMMAND_UNMAP_MEM_OBJECT: 0x11fd;
  readonly COMMAND_ACQUIRE_GL_OBJECTS: 0x11ff;
  readonly COMMAND_RELEASE_GL_OBJECTS: 0x1200;
  readonly MEM_USE_HOST_PTR: 8;
  readonly MEM_ALLOC_HOST_PTR: 16;
  readonly MEM_COPY_HOST_PTR: 32;
  readonly IMAGE_SLICE_PITCH: 0x1113;
  readonly IMAGE_DEPTH: 0x1116;
  readonly BUFFER_CREATE_TYPE_REGION: 0x1220;
  readonly VERSION_1_0: 1;
  readonly VERSION_1_1: 1;
}

interface WebCLTypeTags {
  readonly BYTE: 1;
  readonly CHAR: 2;
  readonly UCHAR: 3;
  readonly SHORT: 4;
  readonly USHORT: 5;
  readonly INT: 6;
  readonly UINT: 7;
  readonly LONG: 8;
  readonly ULONG: 9;
  readonly BOOL: 10;
  readonly SIZE_T: 11;
  readonly HALF: 12;
  readonly FLOAT: 13;
  readonly DOUBLE: 14;
  readonly STRING: 15;
  readonly PLATFORM: 16;
  readonly DEVICE: 17;
  readonly CONTEXT: 18;
  readonly COMMAND_QUEUE: 19;
  readonly MEMORY_OBJECT: 20;
  readonly MEM: 20;
  readonly PROGRAM: 21;
  readonly KERNEL: 22;
  readonly EVENT: 23;
  readonly SAMPLER: 24;
  readonly IMAGE_FORMAT: 25;
  readonly ADRESSING_MODE: 26;
  readonly BUILD_STATUS: 27;
  readonly CHANNEL_ORDER: 28;
  readonly CHANNEL_TYPE: 29;
  readonly COMMAND_QUEUE_PROPERTIES: 30;
  readonly COMMAND_TYPE: 31;
  readonly CONTEXT_PROPERTIES: 32;
  readonly DEVICE_EXEC_CAPABILITIES: 33;
  readonly DEVICE_FP_CONFIG: 34;
  readonly DEVICE_LOCAL_MEM_TYPE: 35;
  readonly DEVICE_MEM_CACHE_TYPE: 36;
  readonly DEVICE_TYPE: 37;
  readonly FILTER_MODE: 38;
  readonly GL_OBJECT_TYPE: 39;
  readonly MAP_FLAGS: 40;
  readonly MEM_FENCE_FLAGS: 41;
  readonly MEM_FLAGS: 42;
  readonly MEM_OBJECT_TYPE: 43;
  readonly BYTE_V: 44;
  readonly CHAR_V: 45;
  readonly UCHAR_V: 46;
  readonly SHORT_V: 47;
  readonly USHORT_V: 48;
  readonly INT_V: 49;
  readonly UINT_V: 50;
  readonly LONG_V: 51;
  readonly ULONG_V: 52;
  readonly BOOL_V: 53;
  readonly SIZE_T_V: 54;
  readonly HALF_V: 55;
  readonly FLOAT_V: 56;
  readonly DOUBLE_V: 57;
  readonly STRING_V: 58;
  readonly PLATFORM_V: 59;
  readonly DEVICE_V: 60;
  readonly CONTEXT_V: 61;
  readonly COMMAND_QUEUE_V: 62;
  readonly MEMORY_OBJECT_V: 63;
  readonly PROGRAM_V: 64;
  readonly KERNEL_V: 65;
  readonly EVENT_V: 66;
  readonly SAMPLER_V: 67;
}
