// Runs hostile kernels on small buffers that lie between canaries, in one allocation.

import { assert } from "webcl/test";
import { lenientTest } from "./checks.mjs";
import { Bench, lazy, subBufferAlignment } from "./fixtures.mjs";

const LENGTH = 16;
const CANARY = 0x5a5a5a5a;
const UNWRITTEN = -7;
const SLOT = Math.max(subBufferAlignment / 4, 2 * LENGTH);
const STARTS = { a: SLOT, b: 2 * SLOT, c: 3 * SLOT, out: 4 * SLOT };

// a holds 1 to 16, b 101 to 116, c 201 to 216, and l has 16 ints. n is 16, and m is -1.
const PARAMETERS = "global int* a, global int* b, constant int* c, global int* out, int n, int m";
// Local memory brings a barrier with it, so only the kernels that use it get it.
const parametersFor = (body) => (/\bl\b/.test(body) ? `${PARAMETERS}, local int* l` : PARAMETERS);

const bench = lazy(() => new Bench());

function freshMemory() {
  const memory = new Int32Array(6 * SLOT).fill(CANARY);
  for (let index = 0; index < LENGTH; index++) {
    memory[STARTS.a + index] = 1 + index;
    memory[STARTS.b + index] = 101 + index;
    memory[STARTS.c + index] = 201 + index;
    memory[STARTS.out + index] = UNWRITTEN;
  }
  return memory;
}

function runOnCanaries(kernel, items) {
  const whole = bench().buffer(freshMemory());
  const parts = Object.values(STARTS).map((start) =>
    whole.createSubBuffer(WebCL.MEM_READ_WRITE, 4 * start, 4 * LENGTH),
  );
  const values = [...parts, Int32Array.of(LENGTH), Int32Array.of(-1), Uint32Array.of(4 * LENGTH)];
  values.length = kernel.getInfo(WebCL.KERNEL_NUM_ARGS);
  values.forEach((value, index) => kernel.setArg(index, value));
  bench().queue.enqueueNDRangeKernel(kernel, 1, null, [items], [items]);
  return bench().read(whole, Int32Array);
}

/**
 * Declares a test for each `name: [body, out, { a, b, items }]`. `out` is what the kernel must leave
 * at the start of that buffer, and `a` and `b` are its changes by index. All else must stay.
 */
export function hostileKernels(declarations, table) {
  const cases = Object.entries(table);
  const kernels = cases.map(
    ([, [body]], index) => `kernel void k${index}(${parametersFor(body)}) {${body}}`,
  );
  const program = lazy(() => bench().program([declarations, ...kernels].join("\n")));
  cases.forEach(([name, [, out, { items = 1, ...changes } = {}]], index) => {
    lenientTest(name, () => {
      const expected = freshMemory();
      for (const [buffer, values] of Object.entries({ out, ...changes })) {
        for (const [at, value] of Object.entries(values)) {
          expected[STARTS[buffer] + Number(at)] = value;
        }
      }
      const actual = runOnCanaries(program().createKernel(`k${index}`), items);
      const outOf = (memory) => memory.subarray(STARTS.out, STARTS.out + LENGTH).join();
      assert.equal(outOf(actual), outOf(expected), "out");
      assert.deepEqual(actual, expected);
    });
  });
}
