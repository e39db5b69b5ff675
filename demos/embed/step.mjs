// The user's part of embed-demo: heat spreads to the four neighbours, and the edges wrap around.

import { height, width } from "plate";

const context = webcl.createContext();
const queue = context.createCommandQueue();
const program = context.createProgram(`
  kernel void spread(global const float* before, global float* after, float rate) {
    int x = get_global_id(0), w = get_global_size(0);
    int y = get_global_id(1), h = get_global_size(1);
    float here = before[y * w + x];
    float around = before[y * w + (x + 1) % w] + before[y * w + (x + w - 1) % w] +
                   before[(y + 1) % h * w + x] + before[(y + h - 1) % h * w + x];
    after[y * w + x] = here + rate * (around - 4 * here);
  }`);
program.build();

const kernel = program.createKernel("spread");
const bytes = width * height * Float32Array.BYTES_PER_ELEMENT;
const before = context.createBuffer(WebCL.MEM_READ_ONLY, bytes);
const after = context.createBuffer(WebCL.MEM_WRITE_ONLY, bytes);
kernel.setArg(0, before);
kernel.setArg(1, after);

/**
 * @param {Float32Array} plate The application's own memory.
 * @param {number} rate
 */
export function step(plate, rate) {
  kernel.setArg(2, Float32Array.of(rate));
  queue.enqueueWriteBuffer(before, false, 0, bytes, plate);
  queue.enqueueNDRangeKernel(kernel, 2, null, [width, height]);
  queue.enqueueReadBuffer(after, true, 0, bytes, plate);
}
