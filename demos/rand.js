// Advances eight linear congruential generators by one step, with the 2011 API.

const source = `
  kernel void advance(global uint* state) {
    size_t i = get_global_id(0);
    state[i] = state[i] * 1664525u + 1013904223u;
  }`;

const [platform] = WebCL.getPlatformIDs();
const context = WebCL.createContextFromType(
  [WebCL.CL_CONTEXT_PLATFORM, platform],
  WebCL.CL_DEVICE_TYPE_DEFAULT,
);
const [device] = context.getContextInfo(WebCL.CL_CONTEXT_DEVICES);
const queue = context.createCommandQueue(device, 0);
const program = context.createProgramWithSource(source);
program.buildProgram([device], "");

const seeds = Uint32Array.from({ length: 8 }, () => Math.random() * 2 ** 32);
const buffer = context.createBuffer(WebCL.CL_MEM_READ_WRITE, seeds.byteLength);
const kernel = program.createKernel("advance");
kernel.setKernelArg(0, buffer);

const numbers = new Uint32Array(seeds.length);
queue.enqueueWriteBuffer(buffer, false, 0, seeds.byteLength, seeds, []);
queue.enqueueNDRangeKernel(kernel, 1, [], [seeds.length], [], []);
queue.enqueueReadBuffer(buffer, true, 0, numbers.byteLength, numbers, []);

const expected = seeds.map((seed) => Math.imul(seed, 1664525) + 1013904223);
console.log(`rand on ${device.getDeviceInfo(WebCL.CL_DEVICE_NAME)}: ${numbers.join(", ")}`);
if (numbers.some((number, i) => number !== expected[i])) {
  throw new Error(`JavaScript gives ${expected.join(", ")}`);
}
console.log("matches JavaScript");
