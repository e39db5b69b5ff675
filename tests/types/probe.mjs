// Prints what the host's objects really have, as JSON, for tests/cli/types.test.mjs.

const has2011 = "getPlatformIDs" in webcl;

/** Objects to ask, by the name of their declared type. */
function makeSamples() {
  const context = webcl.createContext();
  const [device] = context.getInfo(webcl.CONTEXT_DEVICES);
  const queue = context.createCommandQueue(device, webcl.QUEUE_PROFILING_ENABLE);
  const buffer = context.createBuffer(webcl.MEM_READ_WRITE, 16);
  const program = context.createProgram("kernel void k(global int* out) {}");
  program.build();
  const event = new WebCLEvent();
  queue.enqueueReadBuffer(buffer, true, 0, 16, new Uint8Array(16), null, event);
  return {
    WebCL: [webcl],
    WebCLStatic: [WebCL],
    WebCLPlatform: webcl.getPlatforms(),
    WebCLDevice: [device],
    WebCLContext: [context],
    WebCLCommandQueue: [queue],
    WebCLBuffer: [buffer, buffer.createSubBuffer(webcl.MEM_READ_WRITE, 0, 4)],
    WebCLImage: [context.createImage(webcl.MEM_READ_WRITE, { width: 1, height: 1 })],
    WebCLSampler: [context.createSampler(true, webcl.ADDRESS_CLAMP, webcl.FILTER_NEAREST)],
    WebCLProgram: [program],
    WebCLKernel: [program.createKernel("k")],
    WebCLEvent: [event, context.createUserEvent()],
    ...(has2011 && {
      WebCLTypeTags: [WebCL.types],
      WebCLDataObject: [WebCL.createDataObject()],
      WebCLUtils: [WebCL.getUtils()],
    }),
  };
}

/** A value as JSON: a primitive as it is, and else { list }, { members } or { instanceOf }. */
function shapeOf(value) {
  if (value === undefined) return { instanceOf: "undefined" };
  if (Object(value) !== value) return value;
  if (Array.isArray(value)) return { list: value.map(shapeOf) };
  if (value.constructor !== Object) return { instanceOf: value.constructor.name };
  return { members: Object.entries(value).map(([name, member]) => [name, shapeOf(member)]) };
}

/** By name: a constant's value, or else the word "function" or "value". */
function membersOf(object) {
  const languages = [Object.prototype, Function.prototype, Error.prototype, DOMException.prototype];
  const unlisted = ["constructor", "stack", "message"];
  if (typeof object === "function") unlisted.push("length", "name", "arguments", "caller");
  const members = {};
  for (let link = object; link && !languages.includes(link); link = Object.getPrototypeOf(link)) {
    for (const [name, own] of Object.entries(Object.getOwnPropertyDescriptors(link))) {
      if (unlisted.includes(name)) continue;
      if (typeof own.value === "number" && !own.writable) members[name] = own.value;
      else members[name] = typeof own.value === "function" ? "function" : "value";
    }
  }
  return members;
}

function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof WebCLException) return error;
    throw error;
  }
}

const samples = makeSamples();
const [device] = samples.WebCLDevice;
const constants = new Set(Object.values(WebCL).filter((value) => typeof value === "number"));

// Keys are types, in TypeScript.
const members = {};
const globals = Object.getOwnPropertyNames(globalThis).filter((name) =>
  /^(webcl$|WebCL)/.test(name),
);
for (const name of globals.filter((name) => name !== "webcl")) {
  members[name] = membersOf(globalThis[name].prototype);
  members[`typeof ${name}`] = membersOf(globalThis[name]);
}
for (const [type, [sample]] of Object.entries(samples)) members[type] = membersOf(sample);
members.WebCLException = membersOf(attempt(() => webcl.createContext([])));
for (const name of ["webcl", "webcl/system", "webcl/test"]) {
  members[`typeof import("${name}")`] = membersOf(await import(name));
}
members['import("webcl/test").Assert'] = membersOf((await import("webcl/test")).assert);

// Every constant is put to every query. Results are [expression, shape].
const results = [];
const queries = {};
for (const [type, objects] of Object.entries(samples)) {
  for (const method of Object.keys(members[type]).filter((name) =>
    /^get(?!Arg).*Info$/.test(name),
  )) {
    if (type === "WebCLBuffer" && method === "getImageInfo") continue;
    const onDevice = /Build|WorkGroup/.test(method);
    const answered = new Set();
    for (const object of objects) {
      for (const name of constants) {
        const answer = attempt(() => object[method](...(onDevice ? [device] : []), name));
        if (answer instanceof WebCLException) continue;
        answered.add(name);
        const call = `${type}_.${method}(${onDevice ? "WebCLDevice_, " : ""}${name})`;
        results.push([call, shapeOf(answer)]);
      }
    }
    queries[`${type}["${method}"]`] = [...answered];
  }
}

// In an expression, `Type_` is the first sample of that type.
const CALLS = [
  "webcl.getPlatforms()",
  "webcl.getSupportedExtensions()",
  "webcl.enableExtension('')",
  "WebCLPlatform_.getDevices()",
  "WebCLContext_.createUserEvent()",
  "WebCLContext_.getSupportedImageFormats()",
  "WebCLImage_.getInfo()",
  "WebCLProgram_.createKernelsInProgram()",
  "WebCLKernel_.getArgInfo(0)",
  "webcl.createContext().createCommandQueue().enqueueMarker(new WebCLEvent())",
];
const CALLS_OF_2011 = [
  "WebCL.version",
  "WebCL.getPlatformIDs()",
  "WebCLContext_.getSupportedImageFormats(WebCL.CL_MEM_READ_ONLY, WebCL.CL_MEM_OBJECT_IMAGE2D)",
  "WebCL.createContext([WebCLDevice_]).createCommandQueue().enqueueMarker(new WebCLEvent())",
  "webcl.createContext([], [WebCLDevice_]).createCommandQueue().enqueueMarker(new WebCLEvent())",
  "WebCL.createContextFromType([], WebCL.CL_DEVICE_TYPE_ALL).createCommandQueue().enqueueMarker()",
];
for (const [type, [sample]] of Object.entries(samples)) globalThis[`${type}_`] = sample;
for (const call of has2011 ? [...CALLS, ...CALLS_OF_2011] : CALLS) {
  results.push([call, shapeOf((0, eval)(call))]);
}

console.log(JSON.stringify({ globals, samples: Object.keys(samples), members, queries, results }));
