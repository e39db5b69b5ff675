// Finds the potential around two opposite charges by Jacobi relaxation, with the 2011 API.
// The grid has a border of zeros, one cell wide, that the launches leave out.

const SIZE = 128;
const STEPS = 200;
const PITCH = SIZE + 2;

const source = `
  kernel void relax(global const float* now, global const float* charge, global float* next,
                    int pitch) {
    int cell = get_global_id(1) * pitch + get_global_id(0);
    float around = now[cell - 1] + now[cell + 1] + now[cell - pitch] + now[cell + pitch];
    next[cell] = (around + charge[cell]) / 4;
  }`;

/** @param {Float32Array} charge @returns {Float32Array} */
function relaxInJavaScript(charge) {
  let now = new Float32Array(charge.length);
  let next = new Float32Array(charge.length);
  for (let step = 0; step < STEPS; step++) {
    for (let y = 1; y <= SIZE; y++) {
      for (let cell = y * PITCH + 1; cell <= y * PITCH + SIZE; cell++) {
        const around = now[cell - 1] + now[cell + 1] + now[cell - PITCH] + now[cell + PITCH];
        next[cell] = (around + charge[cell]) / 4;
      }
    }
    [now, next] = [next, now];
  }
  return now;
}

const context = WebCL.createContextFromType([], WebCL.CL_DEVICE_TYPE_DEFAULT);
const [device] = context.getContextInfo(WebCL.CL_CONTEXT_DEVICES);
const queue = context.createCommandQueue(device, 0);
const program = context.createProgramWithSource(source);
program.buildProgram([device], "");

const charge = new Float32Array(PITCH * PITCH);
charge[(SIZE / 2) * PITCH + SIZE / 2 - 8] = 1;
charge[(SIZE / 2) * PITCH + SIZE / 2 + 8] = -1;

// New buffers are all zero, which is the first guess.
const makeGrid = () => context.createBuffer(WebCL.CL_MEM_READ_WRITE, charge.byteLength);
const chargeBuffer = makeGrid();
let [now, next] = [makeGrid(), makeGrid()];

const kernel = program.createKernel("relax");
kernel.setKernelArg(1, chargeBuffer);
kernel.setKernelArg(3, PITCH, WebCL.types.INT);
let last = queue.enqueueWriteBuffer(chargeBuffer, false, 0, charge.byteLength, charge, []);
for (let step = 0; step < STEPS; step++) {
  kernel.setKernelArg(0, now);
  kernel.setKernelArg(2, next);
  last = queue.enqueueNDRangeKernel(kernel, 2, [1, 1], [SIZE, SIZE], [8, 8], [last]);
  queue.flush();
  [now, next] = [next, now];
}
const potential = new Float32Array(charge.length);
queue.enqueueReadBuffer(now, true, 0, potential.byteLength, potential, [last]);

const expected = relaxInJavaScript(charge);
const peak = potential.reduce((most, value) => Math.max(most, value));
const error = potential.reduce(
  (most, value, i) => Math.max(most, Math.abs(value - expected[i])),
  0,
);
const name = device.getDeviceInfo(WebCL.CL_DEVICE_NAME);
console.log(`relaxation on ${name}: peak ${peak.toFixed(4)} after ${STEPS} steps`);
if (!(error < 1e-5)) throw new Error(`the result differs from JavaScript's by ${error}`);
console.log("matches JavaScript");
