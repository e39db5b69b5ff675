/// <reference path="./webcl-dialects.d.ts" />

export import webcl = globalThis.webcl;
export import WebCL = globalThis.WebCL;
export import WebCLException = globalThis.WebCLException;
export import WebCLPlatform = globalThis.WebCLPlatform;
export import WebCLDevice = globalThis.WebCLDevice;
export import WebCLContext = globalThis.WebCLContext;
export import WebCLCommandQueue = globalThis.WebCLCommandQueue;
export import WebCLMemoryObject = globalThis.WebCLMemoryObject;
export import WebCLBuffer = globalThis.WebCLBuffer;
export import WebCLImage = globalThis.WebCLImage;
export import WebCLSampler = globalThis.WebCLSampler;
export import WebCLProgram = globalThis.WebCLProgram;
export import WebCLKernel = globalThis.WebCLKernel;
export import WebCLEvent = globalThis.WebCLEvent;
export import WebCLUserEvent = globalThis.WebCLUserEvent;
export default webcl;
