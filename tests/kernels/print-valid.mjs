// Prints the results of random valid kernels, a line for each. They are the same under --trusted.

import { Bench } from "../conformance/support/fixtures.mjs";
import { Random, seedAndCount } from "../conformance/support/random.mjs";
import { INPUT_WORDS, ITEMS, WORDS_PER_ITEM, validProgram } from "./valid-kernels.mjs";

const KERNELS = 3;
const { seed, count } = seedAndCount(3);
const bench = new Bench();
for (let own = seed; own < seed + count; own++) {
  const random = new Random(own);
  const program = bench.program(validProgram(random, KERNELS));
  const input = bench.buffer(
    Uint32Array.from({ length: INPUT_WORDS }, () => random.below(2 ** 32)),
  );
  for (let index = 0; index < KERNELS; index++) {
    const kernel = program.createKernel(`k${index}`);
    const output = bench.buffer(4 * ITEMS * WORDS_PER_ITEM);
    [input, output, Uint32Array.of(own)].forEach((value, at) => kernel.setArg(at, value));
    bench.queue.enqueueNDRangeKernel(kernel, 1, null, [ITEMS], [ITEMS]);
    console.log(own, index, bench.read(output, Uint32Array).join());
  }
}
