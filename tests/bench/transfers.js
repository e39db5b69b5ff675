// Blocking transfers between a typed array and a buffer. transfers.cpp does the same in C.
/* exported prepare, transfer, printIntact */

var context = webcl.createContext();
var queue = context.createCommandQueue();
var buffer, array;

/** @param {number} size */
function prepare(size) {
  buffer?.release();
  buffer = context.createBuffer(WebCL.MEM_READ_WRITE, size);
  array = new Uint32Array(size / 4);
  for (var i = 0; i < array.length; i++) array[i] = i;
}

/** @param {boolean} reads @param {number} times */
function transfer(reads, times) {
  for (var i = 0; i < times; i++) {
    if (reads) queue.enqueueReadBuffer(buffer, true, 0, array.byteLength, array);
    else queue.enqueueWriteBuffer(buffer, true, 0, array.byteLength, array);
  }
}

function printIntact() {
  array.fill(0);
  transfer(true, 1);
  var intact = true;
  for (var i = 0; i < array.length; i++) intact &&= array[i] === i;
  console.log(Number(intact));
}
