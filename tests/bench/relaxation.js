// The relaxation loop as the pages of 2011 write it. relaxation.c is the same in C.
/* exported prepare, relax, printProbe */

var queue, kernel, now, next, n;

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

  var values = new Float32Array(n * (n + 2)).fill(1);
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

function printProbe() {
  var value = new Float32Array(1);
  queue.enqueueReadBuffer(now, true, 4 * (4 * n + 4), 4, value, []);
  console.log(String(value[0]));
}
