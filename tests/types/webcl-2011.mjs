// Both type-checked and run: what the compiler refuses, the host refuses too.

import { assert, test } from "webcl/test";

const [platform] = WebCL.getPlatformIDs();
const context = WebCL.createContextFromType(
  [WebCL.CL_CONTEXT_PLATFORM, platform],
  WebCL.CL_DEVICE_TYPE_DEFAULT,
);
const [device] = context.getContextInfo(WebCL.CL_CONTEXT_DEVICES);
const queue = context.createCommandQueue(device, 0);
const buffer = context.createBuffer(WebCL.CL_MEM_READ_WRITE, 8);
const program = context.createProgramWithSource(
  "kernel void fill(global float* x, float with) { x[get_global_id(0)] = with; }",
);
program.buildProgram([device], "");
const kernel = program.createKernel("fill");

test("a launch, read through a data object", () => {
  kernel.setKernelArg(0, buffer.createSubBuffer(0, { origin: 0, size: 8 }));
  kernel.setKernelArg(1, 0.5, WebCL.types.FLOAT);
  const launched = queue.enqueueNDRangeKernel(kernel, 1, [], [2], 0, []);
  const bytes = WebCL.createDataObject();
  bytes.allocate(8);
  queue.enqueueReadBuffer(buffer, WebCL.CL_FALSE, 0, bytes.length, bytes, [launched]);
  WebCL.waitForEvents([queue.enqueueMarker()]);
  const data = new Float32Array(2);
  WebCL.getUtils().writeDataObjectToTypedArray(bytes, data);
  assert.deepEqual([...data], [0.5, 0.5]);
});

test("the two APIs share their objects", () => {
  /** @type {WebCLCommandQueue} */
  const plain = queue;
  assert.equal(plain.getInfo(webcl.QUEUE_CONTEXT), context);
  kernel.setArg(1, 2);
  const format = { channelOrder: WebCL.CL_RGBA, channelDataType: WebCL.CL_FLOAT };
  const image = context.createImage2D(WebCL.CL_MEM_READ_ONLY, format, 2, 1, 0);
  queue.enqueueWriteImage(image, true, [0, 0, 0], [2, 1, 1], 0, 0, new Float32Array(8), []);
  assert.equal(image.getInfo(webcl.IMAGE_WIDTH), image.getInfo().width);
});

test("mistakes", () => {
  const standard = webcl.createContext().createCommandQueue();
  // @ts-expect-error: only in a context of 2011 does a marker make its own event
  assert.throws(() => standard.enqueueMarker(), "INVALID_EVENT");
  // @ts-expect-error: getInfo alone answers this
  assert.throws(() => device.getDeviceInfo(WebCL.CL_DEVICE_DOUBLE_FP_CONFIG), "INVALID_VALUE");
  // @ts-expect-error: no kind of argument
  assert.throws(() => kernel.setKernelArg(0, null), "INVALID_ARG_VALUE");
  // @ts-expect-error: half of a format
  assert.throws(() => context.createImage2D(0, { channelOrder: WebCL.CL_RGBA }, 1, 1));
  // @ts-expect-error: there never was such a tag
  assert.equal(WebCL.types.FLOAT4, undefined);
});
