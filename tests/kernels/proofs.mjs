// Random kernels whose indices are near the edges. Each is built as it is, and again with indices
// that no proof can follow, so that it keeps every test. A wrong proof makes the two differ.

import { assert, test } from "webcl/test";
import { Bench, subBufferAlignment } from "../conformance/support/fixtures.mjs";
import { Random, seedAndCount } from "../conformance/support/random.mjs";
import { expand } from "./valid-kernels.mjs";

const ITEMS = 4;
const LAUNCHES = 60;
const PAD = Math.max(subBufferAlignment / 4, 256);

// I is an integer, B a condition, and T a statement.
const GRAMMAR = {
  I: [
    [
      "id",
      "i",
      "j",
      "i",
      "j",
      "n",
      "m",
      "1",
      "2",
      "7",
      "(-1)",
      "get_global_id(0)",
      "get_local_size(0)",
    ],
    [
      "(I + I)",
      "(I - I)",
      "(I + 1)",
      "(I - 1)",
      "(I * I)",
      "(I / I)",
      "(I % I)",
      "(I & I)",
      "(I | I)",
      "(I ^ I)",
      "(I << I)",
      "(I >> 1)",
      "(-I)",
      "(~I)",
      "(uint)I",
      "(int)I",
      "(char)I",
      "(uchar)I",
      "(long)I",
      "min((int)I, (int)I)",
      "max((uint)I, (uint)I)",
      "clamp((int)I, (int)I, (int)I)",
      "(B ? I : I)",
      "lesser(I, I)",
      "i",
      "j",
      "id",
    ],
  ],
  B: [
    ["(i < n)", "(j >= 0)", "(i > 0)", "(j < m)"],
    [
      "(I < I)",
      "(I <= I)",
      "(I > I)",
      "(I == I)",
      "(I != I)",
      "(B && B)",
      "(B || B)",
      "(!B)",
      "(I)",
    ],
  ],
  T: [
    ["SEE(a, i);", "SEE(a, j);", "SEE(own, j);"],
    [
      "SEE(a, I);",
      "SEE(a + I, I);",
      "SEE(own, I);",
      "sum += see(a, I, zero);",
      "i = I;",
      "j = I;",
      "i += I;",
      "j--;",
      "if (B) { T T }",
      "if (B) T else T",
      "if (B) goto end;",
      "if (B) return;",
      "for (i = I; i < I; i++) { if (++*turns > 200) break; T T }",
      "for (j = I; j > I; j -= I) { if (++*turns > 200) break; T }",
      "for (j = 1; B; j *= 2) { if (++*turns > 200) break; if (B) continue; T }",
      "do { T i += 2; } while (++*turns < 200 && B);",
      "switch (I) { case 1: T case 2: T break; default: T }",
    ],
  ],
};

function sourceOf(body) {
  return `#define SEE(p, index) (sum = 31 * sum + (p)[HIDE(index)])
    int lesser(int x, int y) { if (x < y) return x; return y; }
    uint see(global const uint* p, long index, long zero) { return p[HIDE(index)]; }
    kernel void k(global const uint* a, global uint* out, int n, int m) {
      int id = get_global_id(0), i = id, j = id + 1;
      global uint* turns = out + 2 * get_local_id(0);
      uint own[8] = {1, 2, 3, 4, 5, 6, 7, 8};
      long zero = *turns;
      #define sum turns[1]
      ${body}
      end: SEE(a, i);
    }`.replace(/goto end/g, body.length % 4 === 0 ? "goto end" : "return");
}

const { seed, count } = seedAndCount(5);
const bench = new Bench();
const whole = bench.buffer(Uint32Array.from({ length: 3 * PAD }, (_, index) => index + 1));

for (let own = seed; own < seed + count; own++) {
  test(`seed ${own}`, () => {
    const random = new Random(own);
    const source = sourceOf(expand(GRAMMAR, "T T T T T T", random, 3));
    const kernels = ["(x)", "((long)(x) ^ zero)"].map((hidden) =>
      bench.program(`#define HIDE(x) ${hidden}\n${source}`, "-w").createKernel("k"),
    );
    const number = () =>
      random.percent(85)
        ? random.below(24) - 3
        : random.pick([2 ** 31 - 1, -(2 ** 31), 255, 65536]);
    // The first launches are roomy, so that the later ones meet translations with few tests.
    for (let launch = 0; launch < LAUNCHES; launch++) {
      const length = 1 + random.below(launch < 5 ? PAD : 24);
      const input = whole.createSubBuffer(WebCL.MEM_READ_WRITE, 4 * PAD, 4 * length);
      const [n, m, offset] = [number(), number(), random.below(3)];
      const [proven, tested] = kernels.map((kernel) => {
        const output = bench.buffer(8 * ITEMS);
        [input, output, Int32Array.of(n), Int32Array.of(m)].forEach((value, at) =>
          kernel.setArg(at, value),
        );
        bench.queue.enqueueNDRangeKernel(kernel, 1, [offset], [ITEMS], [ITEMS]);
        return bench.read(output, Uint32Array);
      });
      assert.deepEqual(proven, tested, `${JSON.stringify({ length, n, m, offset })} in ${source}`);
    }
  });
}
