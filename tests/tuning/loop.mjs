// The loop of an old page: `loop.mjs -- KERNEL SIZE LAUNCHES`. It prints a hash of the result.

import { args } from "webcl/system";

const [name, size, launches] = [args[0], Number(args[1]), Number(args[2])];
const context = WebCL.createContextFromType([], WebCL.CL_DEVICE_TYPE_DEFAULT);
const [device] = context.getContextInfo(WebCL.CL_CONTEXT_DEVICES);
const queue = context.createCommandQueue(device, 0);
const program = context.createProgramWithSource(`
  #define CELL ((get_global_id(1) + 1) * n + get_global_id(0))
  float blur(global const float* now, int cell, int n) {
    return 0.3f * now[cell] + 0.7f * (now[cell - n] + now[cell + n]) / 2.1f + 0.1f;
  }
  int lane(void) { return get_local_id(0); }
  kernel void blind(global const float* now, global float* next, int n) {
    next[CELL] = blur(now, CELL, n);
  }
  kernel void seeing(global const float* now, global float* next, int n) {
    next[CELL] = blur(now, CELL, n) + lane();
  }`);
program.buildProgram([device], "");
const kernel = program.createKernel(name);
const values = new Float32Array(size * (size + 2)).map((_, cell) => cell % 251);
const grids = [0, 1].map(() =>
  context.createBuffer(WebCL.CL_MEM_READ_WRITE, values.byteLength, values),
);
kernel.setKernelArg(2, size, WebCL.types.INT);
let last = queue.enqueueMarker();
for (let launch = 0; launch < launches; launch++) {
  kernel.setKernelArg(0, grids[launch % 2]);
  kernel.setKernelArg(1, grids[1 - (launch % 2)]);
  last = queue.enqueueNDRangeKernel(kernel, 2, [], [size, size], [4, 2], [last]);
  queue.flush();
}
queue.finish();
queue.enqueueReadBuffer(grids[0], true, 0, values.byteLength, values, []);
console.log(new Uint32Array(values.buffer).reduce((sum, word) => (31 * sum + word) >>> 0, 0));
