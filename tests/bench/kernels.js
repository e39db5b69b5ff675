// Launches the kernels of kernels.cl. The second argument of each is its result.
/* exported prepare, choose, launch, printHash, build */

var context, queue, program, chosen, isGpu;

/** @param {number} length */
function randomFloats(length) {
  var values = new Float32Array(length);
  for (var i = 0, state = 1; i < length; i++) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    values[i] = (state >>> 8) / 2 ** 24;
  }
  return values;
}

/** @param {ArrayBufferView} values */
var bufferOf = (values) => context.createBuffer(webcl.MEM_READ_WRITE, values.byteLength, values);
/** @param {number} length */
var input = (length) => bufferOf(randomFloats(length));
/** @param {number} length */
var output = (length) => context.createBuffer(webcl.MEM_READ_WRITE, 4 * length);

// The sizes for a CPU and for a GPU, and what makes the global size, local size and arguments.
var KERNELS = {
  stencil: [1024, 4096, (n) => [[n, n], [16, 16], input(n * n), output(n * n), n]],
  saxpy: [1 << 20, 1 << 24, (n) => [[n], [256], input(n), output(n), n]],
  product: [256, 2048, (n) => [[n, n], [16, 16], input(n * n), output(n * n), input(n * n), n]],
  reduction: [1 << 20, 1 << 24, (n) => [[n / 16], [256], input(n), output(n / 4096), 1024, n]],
  histogram: [1 << 20, 1 << 24, (n) => [[n / 16], [256], input(n), output(256), n]],
  nbody: [1024, 32768, (n) => [[n], [64], input(4 * n), output(4 * n), n]],
  gather: [
    1 << 20,
    1 << 24,
    (n) => [
      [n],
      [256],
      input(n),
      output(n),
      bufferOf(Int32Array.from(randomFloats(n), (x) => x * n)),
      n,
    ],
  ],
  paths: [128, 1024, (n) => [[n, n], [8, 8], input(8 * 24), output(4 * n * n), 24]],
};

/** @param {string} source */
function build(source) {
  program = context.createProgram(source);
  program.build();
}

/** @param {string} source */
function prepare(source) {
  context = webcl.createContext();
  queue = context.createCommandQueue();
  isGpu = queue.getInfo(webcl.QUEUE_DEVICE).getInfo(webcl.DEVICE_TYPE) === webcl.DEVICE_TYPE_GPU;
  build(source);
}

/** @param {keyof typeof KERNELS} name */
function choose(name) {
  var [small, large, make] = KERNELS[name];
  var [global, local, ...values] = make(isGpu ? large : small);
  var kernel = program.createKernel(name);
  values.forEach((value, index) => kernel.setArg(index, value));
  chosen = { kernel, global, local, result: values[1] };
}

/** @param {number} count */
function launch(count) {
  for (var i = 0; i < count; i++) {
    queue.enqueueNDRangeKernel(
      chosen.kernel,
      chosen.global.length,
      null,
      chosen.global,
      chosen.local,
    );
  }
  queue.finish();
}

function printHash() {
  var bits = new Uint32Array(chosen.result.getInfo(webcl.MEM_SIZE) / 4);
  queue.enqueueReadBuffer(chosen.result, true, 0, bits.byteLength, bits);
  var hash = 0;
  for (var i = 0; i < bits.length; i++) hash = (Math.imul(31, hash) + bits[i]) >>> 0;
  console.log(String(hash));
}
