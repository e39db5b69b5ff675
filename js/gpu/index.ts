// The module "webcl/gpu": gpu.js, with OpenCL behind it. docs/gpu.md documents it.

import * as upstream from "gpu.js/src/index.js";
import { GPU } from "./gpu";
import { OpenCLKernel } from "./kernel";
import { OpenCLTexture } from "./texture";

export {
  alias,
  CPUFunctionNode,
  CPUKernel,
  FunctionBuilder,
  FunctionNode,
  FunctionTracer,
  GLKernel,
  HeadlessGLKernel,
  Input,
  input,
  Kernel,
  plugins,
  Texture,
  utils,
  WebAssemblyFunctionNode,
  WebAssemblyKernel,
  WebGL2FunctionNode,
  WebGL2Kernel,
  webGL2KernelValueMaps,
  WebGLFunctionNode,
  WebGLKernel,
  webGLKernelValueMaps,
  WebGPUBufferResult,
  WebGPUContext,
  WebGPUKernel,
  WGSLFunctionNode,
} from "gpu.js/src/index.js";
export { GPU, OpenCLKernel, OpenCLTexture };

// In a browser the global GPU is both the class and the library.
Object.assign(GPU, { ...upstream, GPU, OpenCLKernel, OpenCLTexture });
