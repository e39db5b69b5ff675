// The relaxation loop as the pages of 2011 write it. relaxation.c is the same in C.
/* exported prepare, relax, relaxInScript, printHash */

var queue, kernel, now, next, n, arrays;

/** @param {string} source @param {number} size */
function prepare(source, size) {
  webcl.releaseAll();
  n = size;
  var context = WebCL.createContextFromType([], WebCL.CL_DEVICE_TYPE_DEFAULT);
  var device = context.getContextInfo(WebCL.CL_CONTEXT_DEVICES)[0];
  queue = context.createCommandQueue(device, 0);
  var program = context.createProgramWithSource(source);
  program.buildProgram([device], "");
  kernel = program.createKernel("relax");

  var values = new Float32Array(n * (n + 2));
  for (var cell = 0; cell < values.length; cell++) values[cell] = cell % 251;
  arrays = [values, values.slice(), values.slice()];
  var grids = [0, 1, 2].map(function () {
    return context.createBuffer(WebCL.CL_MEM_READ_WRITE, values.byteLength, values);
  });
  now = grids[0];
  next = grids[1];
  kernel.setKernelArg(1, grids[2]);
  kernel.setKernelArg(3, n, WebCL.types.INT);
}

/** @param {number} launches an even number */
function relax(launches) {
  var last = queue.enqueueMarker();
  for (var i = 0; i < launches; i++) {
    kernel.setKernelArg(0, i % 2 ? next : now);
    kernel.setKernelArg(2, i % 2 ? now : next);
    last = queue.enqueueNDRangeKernel(kernel, 2, [], [n, n], [8, 8], [last]);
    queue.flush();
  }
  queue.finish();
}

/** @param {Float32Array} from @param {Float32Array} charge @param {Float32Array} to @param {number} side */
function step(from, charge, to, side) {
  for (var i = side, end = side * (side + 1); i < end; i++) {
    to[i] = 0.25 * (from[i - 1] + from[i + 1] + from[i - side] + from[i + side] - charge[i]);
  }
}

/** @param {number} steps */
function relaxInScript(steps) {
  for (var i = 0; i < steps; i++) step(arrays[i % 2], arrays[2], arrays[1 - (i % 2)], n);
}

function printHash() {
  var bits = new Uint32Array(n * (n + 2));
  queue.enqueueReadBuffer(now, true, 0, bits.byteLength, bits, []);
  console.log(String(bits.reduce((hash, word) => (31 * hash + word) >>> 0, 0)));
}
