// webcl-host: --strict
// setArg: each typed array against each type of argument, and each kind of object.

import { test, assert } from "webcl/test";
import { assertRefused, refusals, strictTest } from "./support/checks.mjs";
import { Bench, TYPED_ARRAYS, pattern, released } from "./support/fixtures.mjs";
import {
  ECHOED_COUNT,
  NUMBER_TYPES,
  WIDTHS,
  echo,
  echoSource,
  splitByWidth,
} from "./support/numbers.mjs";

const bench = new Bench();
const program = bench.program(`${Object.keys(NUMBER_TYPES).map(echoSource).join("\n")}
  kernel void kinds(__global float* inGlobal, __constant unsigned int* inConstant, __local int4* inLocal,
                    __read_only image2d_t source, __write_only image2d_t target, sampler_t sampler,
                    const uint count) {}`);

const isWide = (Type) => Type === BigInt64Array || Type === BigUint64Array;

for (const [type, { Exact, accepted }] of Object.entries(NUMBER_TYPES)) {
  const kernel = program.createKernel(`echo_${type}`);
  const lengthOf = (Type, width) => (width * Exact.BYTES_PER_ELEMENT) / Type.BYTES_PER_ELEMENT;
  const values =
    type === "float"
      ? Float32Array.from({ length: ECHOED_COUNT }, (_, index) => (index - 9) / 7)
      : new Exact(pattern(ECHOED_COUNT * Exact.BYTES_PER_ELEMENT, 120).buffer);

  for (const Type of accepted) {
    test(`${type} of every width arrives intact from ${Type.name}`, () => {
      const views = splitByWidth(values).map((piece) => new Type(piece.buffer));
      assert.deepEqual(echo(bench, kernel, views, Exact), values);
    });

    test(`${type} of every width throws INVALID_ARG_SIZE for ${Type.name} of another length`, () => {
      WIDTHS.forEach((width, index) => {
        const fitting = [width, width === 3 ? 4 : width].map((each) => lengthOf(Type, each));
        for (const length of [0, 1, 2, 3, 4, 5, 6, 8, 16, 32, 33, 64].filter(
          (each) => !fitting.includes(each),
        )) {
          assertRefused(
            () => kernel.setArg(index, new Type(length)),
            "INVALID_ARG_SIZE",
            `${length} for ${width}`,
          );
        }
      });
    });
  }

  test(`${type}3 also takes four elements`, () => {
    const views = splitByWidth(values).map(
      (piece) =>
        new accepted[0]((piece.length === 3 ? Exact.of(...piece, piece[0]) : piece).buffer),
    );
    assert.deepEqual(echo(bench, kernel, views, Exact), values);
  });

  for (const Type of TYPED_ARRAYS.filter((each) => !accepted.includes(each))) {
    strictTest(`${type} of every width throws INVALID_ARG_VALUE for ${Type.name}`, () => {
      WIDTHS.forEach((width, index) => {
        const length = isWide(Exact) && Type === Int32Array ? 2 * width : width;
        assertRefused(() => kernel.setArg(index, new Type(length)), "INVALID_ARG_VALUE", width);
      });
    });
  }

  test(`getArgInfo names ${type} of every width`, () => {
    WIDTHS.forEach((width, index) => {
      assert.deepEqual(kernel.getArgInfo(index), {
        name: `v${width}`,
        typeName: width === 1 ? type : type + width,
        addressQualifier: "private",
        accessQualifier: "none",
      });
    });
  });
}

const kinds = program.createKernel("kinds");
const size = { width: 1, height: 1 };
const SAMPLES = {
  buffer: bench.buffer(16),
  image: bench.image(size),
  sampler: bench.sampler(),
  array: Uint32Array.of(16),
};
const PARAMETERS = [
  ["buffer", "inGlobal", "float", "global", "none"],
  ["buffer", "inConstant", "uint", "constant", "none"],
  ["array", "inLocal", "int4", "local", "none"],
  ["image", "source", "image2d_t", "private", "read_only"],
  ["image", "target", "image2d_t", "private", "write_only"],
  ["sampler", "sampler", "sampler_t", "private", "none"],
  ["array", "count", "uint", "private", "none"],
];
const [GLOBAL, , LOCAL, SOURCE, , SAMPLER, COUNT] = PARAMETERS.keys();

PARAMETERS.forEach(([kind, name, typeName, addressQualifier, accessQualifier], index) => {
  test(`getArgInfo describes ${name}`, () => {
    assert.deepEqual(kinds.getArgInfo(index), {
      name,
      typeName,
      addressQualifier,
      accessQualifier,
    });
  });

  test(`${name} takes its own kind of value and no other`, () => {
    for (const [given, sample] of Object.entries(SAMPLES)) {
      if (given === kind) assert.equal(kinds.setArg(index, sample), undefined);
      else assertRefused(() => kinds.setArg(index, sample), "INVALID_ARG_VALUE", given);
    }
    for (const junk of [undefined, "text", {}, bench.context])
      assert.throws(() => kinds.setArg(index, junk));
  });

  if (kind === "array") return;
  test(`no typed array can pose as ${name}`, () => {
    for (const Type of TYPED_ARRAYS) {
      assertRefused(
        () => kinds.setArg(index, new Type(8 / Type.BYTES_PER_ELEMENT)),
        "INVALID_ARG_VALUE",
        Type.name,
      );
    }
  });
});

strictTest("a local size must be a Uint32Array", () => {
  for (const Type of TYPED_ARRAYS.filter((each) => each !== Uint32Array)) {
    assertRefused(
      () => kinds.setArg(LOCAL, Type.of(isWide(Type) ? 16n : 16)),
      "INVALID_ARG_VALUE",
      Type.name,
    );
  }
});

test("a value is copied from the start of its view when it is set", () => {
  const kernel = program.createKernel("echo_int");
  const memory = Int32Array.from({ length: 20 }, (_, index) => index);
  WIDTHS.forEach((width, index) => kernel.setArg(index, memory.subarray(3, 3 + width)));
  memory.fill(-1);
  const output = bench.buffer(4 * ECHOED_COUNT);
  kernel.setArg(WIDTHS.length, output);
  bench.launch(kernel, []);
  assert.deepEqual([...bench.read(output, Int32Array).subarray(0, 6)], [3, 3, 4, 3, 4, 5]);
});

const foreign = new Bench();
const set = (index, make) => () => kinds.setArg(index, make());

refusals("setArg", {
  INVALID_ARG_INDEX: {
    "an index past the last": set(PARAMETERS.length, () => SAMPLES.array),
    "a negative index": set(-1, () => SAMPLES.buffer),
    "an index of 2^32": set(2 ** 32, () => SAMPLES.buffer),
  },
  INVALID_ARG_VALUE: { "two local sizes": set(LOCAL, () => Uint32Array.of(16, 16)) },
  INVALID_ARG_SIZE: { "a local size of zero": set(LOCAL, () => Uint32Array.of(0)) },
  INVALID_MEM_OBJECT: {
    "a released buffer": set(GLOBAL, () => released(bench.buffer(4))),
    "a released image": set(SOURCE, () => released(bench.image(size))),
  },
  INVALID_SAMPLER: { "a released sampler": set(SAMPLER, () => released(bench.sampler())) },
  INVALID_CONTEXT: {
    "a buffer of another context": set(GLOBAL, () => foreign.buffer(4)),
    "an image of another context": set(SOURCE, () => foreign.image(size)),
    "a sampler of another context": set(SAMPLER, () => foreign.sampler()),
  },
});

refusals(
  "setArg",
  {
    INVALID_ARG_VALUE: {
      "a plain number": set(COUNT, () => 1),
      "a plain array": set(COUNT, () => [1]),
      "a plain local size": set(LOCAL, () => 16),
    },
  },
  strictTest,
);

strictTest("a DataView has neither the type nor the length of any argument", () => {
  assert.throws(
    set(COUNT, () => new DataView(new ArrayBuffer(4))),
    /^INVALID_ARG_(VALUE|SIZE)/,
  );
});

test("a launch keeps its sampler, though the script releases it", () => {
  const kernel = bench
    .program(
      `kernel void k(global int* out, read_only image2d_t image, sampler_t sampler) {
        out[get_global_id(0)] = rint(255 * read_imagef(image, sampler, (float2)(1.3f, 0.3f)).x);
      }`,
    )
    .createKernel("k");
  const expected = new Int32Array(200).fill(100);
  const out = bench.buffer(expected.byteLength);
  kernel.setArg(0, out);
  kernel.setArg(1, bench.image({ width: 4, height: 4 }, new Uint8Array(64).fill(100)));
  for (let at = 0; at < expected.length; at++) {
    const sampler = bench.context.createSampler(true, WebCL.ADDRESS_REPEAT, WebCL.FILTER_NEAREST);
    kernel.setArg(2, sampler);
    bench.queue.enqueueNDRangeKernel(kernel, 1, [at], [1]);
    sampler.release();
  }
  assert.deepEqual(bench.read(out, Int32Array), expected);
});

refusals("getArgInfo", {
  INVALID_ARG_INDEX: {
    "an index past the last": () => kinds.getArgInfo(PARAMETERS.length),
    "a negative index": () => kinds.getArgInfo(-1),
  },
});
