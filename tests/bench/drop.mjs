// Makes events or 1 MiB buffers and drops them, with no release, no finish and no turn of the loop.

import { args } from "webcl/system";

const [what, count] = args;
const context = WebCL.createContextFromType([], WebCL.CL_DEVICE_TYPE_DEFAULT);
const queue = context.createCommandQueue(null, 0);
const program = context.createProgramWithSource("kernel void add(global int* sum) { *sum += 1; }");
program.buildProgram([], "");
const kernel = program.createKernel("add");
kernel.setKernelArg(0, context.createBuffer(WebCL.CL_MEM_READ_WRITE, 4));

// Written in full, since memory that is never touched would not count.
const contents = new Uint8Array(1 << 20).fill(1);
for (let i = 0; i < Number(count); i++) {
  if (what === "events") {
    queue.enqueueNDRangeKernel(kernel, 1, [], [1], [], []);
  } else {
    const buffer = context.createBuffer(WebCL.CL_MEM_READ_WRITE, contents.length);
    queue.enqueueWriteBuffer(buffer, false, 0, contents.length, contents, []);
  }
}
