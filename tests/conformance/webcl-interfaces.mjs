// webcl-host: --strict
// The shape of the API: constants, classes, methods, exceptions and object identity.

import { test, assert } from "webcl/test";
import { assertRefused } from "./support/checks.mjs";
import { COMMANDS, CommandBench } from "./support/commands.mjs";
import { CONSTANTS } from "./support/constants.mjs";
import { device, marker, platform } from "./support/fixtures.mjs";

const bench = new CommandBench();
const kernel = bench.idleKernel();
const EXTENSIBLE = "getSupportedExtensions enableExtension";
const ENQUEUES = Object.keys(COMMANDS)
  .map((name) => `enqueue${name}`)
  .join(" ");

const INTERFACES = [
  [WebCL, webcl, `getPlatforms createContext waitForEvents releaseAll ${EXTENSIBLE}`],
  [WebCLPlatform, platform, `getInfo getDevices ${EXTENSIBLE}`],
  [WebCLDevice, device, `getInfo ${EXTENSIBLE}`],
  [
    WebCLContext,
    bench.context,
    `createBuffer createCommandQueue createImage createProgram createSampler
      createUserEvent getInfo getSupportedImageFormats release releaseAll`,
  ],
  [
    WebCLCommandQueue,
    bench.queue,
    `${ENQUEUES} enqueueMarker enqueueBarrier enqueueWaitForEvents finish flush getInfo release`,
  ],
  [WebCLMemoryObject, bench.buffer(4), "getInfo release"],
  [WebCLBuffer, bench.buffer(4), "createSubBuffer"],
  [WebCLImage, bench.image({ width: 1, height: 1 }), "getInfo"],
  [WebCLSampler, bench.sampler(), "getInfo release"],
  [
    WebCLProgram,
    kernel.getInfo(WebCL.KERNEL_PROGRAM),
    "getInfo getBuildInfo build createKernel createKernelsInProgram release",
  ],
  [WebCLKernel, kernel, "getInfo getWorkGroupInfo getArgInfo setArg release"],
  [WebCLEvent, marker(bench.queue), "getInfo getProfilingInfo setCallback release"],
  [WebCLUserEvent, bench.userEvent(WebCL.COMPLETE), "setStatus"],
];

const OF_GL_SHARING = /GL(Buffer|Renderbuffer|Texture|Object|Context)/;

test("every constant has its value on WebCL and on webcl, and cannot be changed", () => {
  for (const [name, value] of Object.entries(CONSTANTS)) {
    for (const holder of [WebCL, webcl]) {
      assert.equal(Reflect.set(holder, name, "changed"), false, name);
      assert.equal(holder[name], value, name);
    }
  }
});

test("the names of 2011 are absent", () => {
  for (const name of ["CL_SUCCESS", "types", "getPlatformIDs", "createDataObject"]) {
    assert(!(name in WebCL) && !(name in webcl), name);
  }
});

for (const [type, object, list] of INTERFACES) {
  const methods = list.split(/\s+/);

  test(`${type.name} has the methods of the IDL and no others`, () => {
    assert(object instanceof type);
    const own = Object.getOwnPropertyNames(type.prototype).filter(
      (name) =>
        name !== "constructor" &&
        typeof type.prototype[name] === "function" &&
        !OF_GL_SHARING.test(name),
    );
    assert.deepEqual(own.sort(), [...methods].sort());
  });

  test(`${type.name} needs its mandatory arguments`, () => {
    const needsNone =
      /^(release|finish|flush|build|enqueueBarrier|get(Platforms|Devices|Supported)|create(Context|CommandQueue|UserEvent|KernelsIn))/;
    for (const name of methods.filter((each) => !needsNone.test(each))) {
      if (type === WebCLImage) assert(object[name]());
      else if (name === "enqueueMarker") assert.throws(() => object[name]());
      else assertRefused(() => object[name](), "TypeError", name);
    }
  });

  if (type === WebCL) continue;

  test(`the methods of ${type.name} refuse other receivers`, () => {
    const stranger = type === WebCLDevice ? platform : device;
    for (const receiver of [null, 1, {}, type.prototype, Object.create(object), stranger]) {
      for (const name of methods) {
        assertRefused(() => type.prototype[name].call(receiver, 0, 0), "TypeError", name);
      }
    }
  });

  test(`${type.name} can be constructed only if the IDL says so`, () => {
    if (type === WebCLEvent) assert(new type() instanceof type);
    else assertRefused(() => new type(), "TypeError");
    assertRefused(() => type(), "TypeError");
  });
}

test("classes inherit as in the IDL", () => {
  assert.equal(Object.getPrototypeOf(WebCLBuffer.prototype), WebCLMemoryObject.prototype);
  assert.equal(Object.getPrototypeOf(WebCLImage.prototype), WebCLMemoryObject.prototype);
  assert.equal(Object.getPrototypeOf(WebCLUserEvent.prototype), WebCLEvent.prototype);
});

test("an exception has a name and a message, and takes new properties", () => {
  const error = assertRefused(() => bench.buffer(0), "INVALID_BUFFER_SIZE");
  assert(error instanceof Error);
  assert.equal(typeof error.message, "string");
  assert(Reflect.set(error, "note", 1));
});

test("an object that is fetched again is the same, with the script's properties", () => {
  const { queue } = (() => {
    const context = webcl.createContext(device);
    context.label = "mine";
    return { queue: context.createCommandQueue() };
  })();
  assert.equal(queue.getInfo(WebCL.QUEUE_CONTEXT).label, "mine");
  assert.equal(webcl.getPlatforms()[0], platform);
  assert.equal(platform.getDevices()[0], device);
  assert.equal(window.webcl, webcl);
});

test("a returned list is a copy", () => {
  webcl.getPlatforms().length = 0;
  bench.context.getInfo(WebCL.CONTEXT_DEVICES).length = 0;
  assert.equal(webcl.getPlatforms()[0], platform);
  assert.deepEqual(bench.context.getInfo(WebCL.CONTEXT_DEVICES), [device]);
});
