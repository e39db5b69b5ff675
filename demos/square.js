// Squares 1,024 floats on the GPU, or on what there is, with WebCL 1.0.

const COUNT = 1024;

const source = `
  kernel void square(global const float* input, global float* output, uint count) {
    size_t i = get_global_id(0);
    if (i < count) output[i] = input[i] * input[i];
  }`;

// The default device is the best one: a GPU if the machine has any.
const context = webcl.createContext();
const queue = context.createCommandQueue();
const device = queue.getInfo(WebCL.QUEUE_DEVICE);
const program = context.createProgram(source);
program.build();

const numbers = Float32Array.from({ length: COUNT }, Math.random);
const input = context.createBuffer(WebCL.MEM_READ_ONLY, numbers.byteLength, numbers);
const output = context.createBuffer(WebCL.MEM_WRITE_ONLY, numbers.byteLength);
const kernel = program.createKernel("square");
kernel.setArg(0, input);
kernel.setArg(1, output);
kernel.setArg(2, Uint32Array.of(COUNT));

// The launch must be whole groups, so it may have more work-items than there are numbers.
const groupSize = kernel.getWorkGroupInfo(device, WebCL.KERNEL_WORK_GROUP_SIZE);
queue.enqueueNDRangeKernel(
  kernel,
  1,
  null,
  [Math.ceil(COUNT / groupSize) * groupSize],
  [groupSize],
);
const squares = new Float32Array(COUNT);
queue.enqueueReadBuffer(output, true, 0, squares.byteLength, squares);

const right = squares.filter((square, i) => square === Math.fround(numbers[i] * numbers[i])).length;
const name = device.getInfo(WebCL.DEVICE_NAME);
console.log(`square on ${name}: ${right} of ${COUNT} right, in groups of ${groupSize}`);
if (right !== COUNT) throw new Error("the result differs from JavaScript's");
console.log("matches JavaScript");
