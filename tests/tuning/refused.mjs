// A chain of launches of which the layer refuses one, and a read on another queue that waits on it.

import { errorOf } from "./errors.mjs";

const context = webcl.createContext();
const [queue, other] = [context.createCommandQueue(), context.createCommandQueue()];
const program = context.createProgram("kernel void count(global int* a) { a[get_local_id(0)]++; }");
program.build();
const kernel = program.createKernel("count");
const buffer = context.createBuffer(WebCL.MEM_READ_WRITE, 4);
kernel.setArg(0, buffer);
const events = [];
for (let launch = 0; launch < 30_000; launch++) {
  const event = new WebCLEvent();
  queue.enqueueNDRangeKernel(kernel, 1, null, [1], [1], launch ? [events.at(-1)] : null, event);
  events.push(event);
}

const ran = new Int32Array(1);
console.log(errorOf(() => other.enqueueReadBuffer(buffer, true, 0, 4, ran, [events.at(-1)])));
console.log(errorOf(() => queue.finish()));
queue.enqueueReadBuffer(buffer, true, 0, 4, ran);
const statuses = events.map((event) => event.getInfo(WebCL.EVENT_COMMAND_EXECUTION_STATUS));
console.log(ran[0], statuses.filter((status) => status === WebCL.COMPLETE).length);
