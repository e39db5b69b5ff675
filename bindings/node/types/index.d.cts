/// <reference path="./webcl-dialects.d.ts" />

/** `webcl` itself, which also has the named exports. */
declare const root: WebCL &
  Pick<
    typeof globalThis,
    | "webcl"
    | "WebCL"
    | "WebCLException"
    | "WebCLPlatform"
    | "WebCLDevice"
    | "WebCLContext"
    | "WebCLCommandQueue"
    | "WebCLMemoryObject"
    | "WebCLBuffer"
    | "WebCLImage"
    | "WebCLSampler"
    | "WebCLProgram"
    | "WebCLKernel"
    | "WebCLEvent"
    | "WebCLUserEvent"
  >;
export = root;
