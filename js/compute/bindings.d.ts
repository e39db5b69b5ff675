// An import would make this file a module, whose declarations merge with nothing.
// eslint-disable-next-line @typescript-eslint/triple-slash-reference
/// <reference path="../../types/webcl-2011.d.ts" />

interface Bundles {
  compute: typeof import("./index");
}

interface Bindings {
  library: import("./host").Primitives;
}
