// Samsung's WebCLComputeContext: the C API on one object. Nothing throws; getError() tells.

import { createAnyAsDraft } from "./contexts";
import {
  addMembers,
  call,
  type Class,
  INVALID_MEM_OBJECT,
  INVALID_VALUE,
  type Model,
  SUCCESS,
} from "./model";

/** The calls whose first argument is one kind of handle. Each is a method of that handle. */
interface Handle {
  type: Exclude<keyof Model, "webcl" | "forAdapters">;
  invalid: number;
  /** As in releaseMemObject. */
  noun?: string;
  /** These return null if they fail. */
  results: string;
  /** These return their status. */
  statuses?: string;
}

const HANDLES: Handle[] = [
  { type: "WebCLPlatform", invalid: -32, results: "getPlatformInfo getDeviceIDs" },
  { type: "WebCLDevice", invalid: -33, results: "getDeviceInfo" },
  {
    type: "WebCLContext",
    invalid: -34,
    noun: "Context",
    results: `getContextInfo createCommandQueue createProgramWithSource createBuffer createImage2D
      createImage3D createSampler createUserEvent getSupportedImageFormats createFromGLBuffer
      createFromGLTexture2D createFromGLRenderbuffer`,
  },
  {
    type: "WebCLCommandQueue",
    invalid: -36,
    noun: "CommandQueue",
    results: `getCommandQueueInfo enqueueNDRangeKernel enqueueTask enqueueMarker enqueueReadBuffer
      enqueueWriteBuffer enqueueCopyBuffer enqueueReadBufferRect enqueueWriteBufferRect
      enqueueCopyBufferRect enqueueReadImage enqueueWriteImage enqueueCopyImage
      enqueueCopyImageToBuffer enqueueCopyBufferToImage enqueueMapBuffer enqueueMapImage
      enqueueUnmapMemObject enqueueAcquireGLObjects enqueueReleaseGLObjects`,
    statuses: "enqueueBarrier enqueueWaitForEvents flush finish",
  },
  {
    type: "WebCLMemoryObject",
    invalid: INVALID_MEM_OBJECT,
    noun: "MemObject",
    results: "getMemObjectInfo getImageInfo createSubBuffer",
  },
  { type: "WebCLSampler", invalid: -41, noun: "Sampler", results: "getSamplerInfo" },
  {
    type: "WebCLProgram",
    invalid: -44,
    noun: "Program",
    results: "getProgramInfo getProgramBuildInfo createKernel createKernelsInProgram",
    statuses: "buildProgram",
  },
  {
    type: "WebCLKernel",
    invalid: -48,
    noun: "Kernel",
    results: "getKernelInfo getKernelWorkGroupInfo",
    statuses: "setKernelArg setKernelArgGlobal setKernelArgConstant setKernelArgLocal",
  },
  {
    type: "WebCLEvent",
    invalid: -58,
    noun: "Event",
    results: "getEventInfo getEventProfilingInfo",
    statuses: "setUserEventStatus",
  },
];

type Body = (...values: unknown[]) => unknown;

const words = (text = ""): string[] => text.match(/\w+/g) ?? [];

export function makeComputeContext(model: Model): Class {
  const { fail } = model.forAdapters;
  const lastStatus = new WeakMap<object, number>();
  const retained = new WeakMap<object, number>();

  // eslint-disable-next-line @typescript-eslint/no-extraneous-class -- its members come from tables
  class WebCLComputeContext {}
  const { prototype } = WebCLComputeContext;

  /** An argument of the wrong kind becomes a WebCL error too, so that the host hears of it. */
  function statusOf(thrown: unknown): number {
    if (thrown instanceof model.WebCLException) return thrown.code;
    if (!(thrown instanceof TypeError || thrown instanceof RangeError)) throw thrown;
    try {
      return fail(INVALID_VALUE, thrown.message);
    } catch {
      return INVALID_VALUE;
    }
  }

  function define(name: string, gives: "result" | "status", body: Body): void {
    addMembers(prototype, {
      [name](this: object, ...values: unknown[]): unknown {
        let [result, status] = [null as unknown, SUCCESS];
        try {
          result = body(...values);
        } catch (thrown) {
          status = statusOf(thrown);
        }
        lastStatus.set(this, status);
        return gives === "status" ? status : result;
      },
    });
  }

  function release(handle: unknown): void {
    const count = retained.get(handle as object) ?? 0;
    if (count > 0) retained.set(handle as object, count - 1);
    else call(handle, "release");
  }

  function defineOnHandle({ type, invalid, noun, results, statuses }: Handle): void {
    const checked = (name: string, handle: unknown): object =>
      handle instanceof model[type]
        ? handle
        : fail(invalid, `${name}: argument 1 must be a ${type}`);
    const forward = (name: string, gives: "result" | "status"): void =>
      define(name, gives, (handle, ...values) => call(checked(name, handle), name, ...values));
    for (const name of words(results)) forward(name, "result");
    for (const name of words(statuses)) forward(name, "status");
    if (noun === undefined) return;
    define(`release${noun}`, "status", (handle) => release(checked(`release${noun}`, handle)));
    define(`retain${noun}`, "status", (handle) => {
      const object = checked(`retain${noun}`, handle);
      retained.set(object, (retained.get(object) ?? 0) + 1);
    });
  }

  HANDLES.forEach(defineOnHandle);
  for (const name of ["getPlatformIDs", "getPlatforms", "getSupportedExtensions", "getExtension"]) {
    define(name, "result", (...values) => call(model.webcl, name, ...values));
  }
  for (const name of ["waitForEvents", "unloadCompiler"]) {
    define(name, "status", (...values) => call(model.webcl, name, ...values));
  }
  define("createContext", "result", (...values) => createAnyAsDraft(model, values));
  define("createContextFromType", "result", (...values) => createAnyAsDraft(model, values));
  define("createSharedContext", "result", (type) => createAnyAsDraft(model, [type]));
  define("releaseCLResource", "status", release);
  addMembers(prototype, {
    getError(this: object): number {
      return lastStatus.get(this) ?? SUCCESS;
    },
  });

  const root = model.WebCL.prototype as unknown as Record<string, unknown>;
  for (const name of Object.getOwnPropertyNames(root)) {
    if (typeof root[name] !== "number" || name.startsWith("CL_")) continue;
    for (const holder of [prototype, WebCLComputeContext]) {
      Object.defineProperty(holder, name, { value: root[name], enumerable: true });
    }
  }
  return WebCLComputeContext;
}
