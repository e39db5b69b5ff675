// Damages valid sources at random. The front end must refuse each with a reason, or write text that
// the driver takes.

import { assert, test } from "webcl/test";
import { Bench } from "../conformance/support/fixtures.mjs";
import { Random, seedAndCount } from "../conformance/support/random.mjs";
import { validProgram } from "./valid-kernels.mjs";

const TYPES =
  `void bool char uchar short int uint long size_t float double half float3 float4 int3 uint2 char16
  Record Blend event_t sampler_t image2d_t`.split(/\s+/);
const WORDS =
  `global local constant private const volatile static extern kernel typedef struct union enum return
  break goto sizeof * & ( ) [ ] { } , ; . -> ? : = ++ - ! 0 -1 1e99 0x7fffffff 0xffffffffffffffff 'x' "%s" printf barrier
  __attribute__((packed)) __attribute__((aligned(64))) as_int4 vload2 atomic_inc .s3 .hi [0] [2][2]`.split(
    /\s+/,
  );

function damage(source, random) {
  const tokens = source.match(/1e-9f|\w+(\.\d\w*)?|->|\+\+|--|[-+*/%&|^<>=!]=|<<|>>|&&|\|\||\S/g);
  const shapeOf = (token) =>
    TYPES.includes(token)
      ? "type"
      : /^\w/.test(token)
        ? "word"
        : /[-+*/%&|^<>=!,]/.test(token)
          ? "operator"
          : token;
  for (let left = 1 + random.below(2); left > 0; left--) {
    const at = random.below(tokens.length);
    const alike = tokens.filter((token) => shapeOf(token) === shapeOf(tokens[at]));
    random.pick([
      () => (tokens[at] = random.pick(alike)),
      () =>
        (tokens[tokens.findIndex((token, index) => index >= at && TYPES.includes(token))] =
          random.pick(TYPES)),
      () =>
        tokens.splice(
          at,
          0,
          `(${random.pick(["", "global ", "volatile "])}${random.pick(TYPES)}${random.pick(["", "*", "**"])})`,
        ),
      () => tokens.splice(at, random.below(2), random.pick(WORDS)),
      () => tokens.splice(at, 1 + random.below(3)),
    ])();
  }
  return tokens.join(" ");
}

const { seed, count } = seedAndCount(60);
const bench = new Bench();

test(`${count} damaged sources from the seed ${seed}`, () => {
  let built = 0;
  const faults = [];
  for (let own = seed; own < seed + count; own++) {
    const random = new Random(own);
    try {
      bench.program(damage(validProgram(random, 1), random)).release();
      built++;
    } catch ({ name, message }) {
      const isRefusal =
        name === "BUILD_PROGRAM_FAILURE" && !/driver refused|could not be vetted/.test(message);
      if (!isRefusal) faults.push(`seed ${own}: ${message.slice(-600)}`);
    }
  }
  console.log(`${built} built, and ${count - built} were refused`);
  assert.equal(faults.join("\n"), "");
  assert(built > 0 && built < count);
});
