// Philox4x32-10, of Salmon, Moraes, Dror and Shaw (2011): 128 bits for each value of a counter.

import { DeviceArray } from "./array";
import { countOf, describe, refuse, refuseExtra } from "./checks";
import { DOUBLE, elementOfClass, type NumberElement, UCHAR } from "./elements";
import { ENABLE_DOUBLES, forLanes, kernelOf, output } from "./programs";
import type { Session } from "./session";
import { Storage } from "./storage";

const BLOCK_SIZE = 16;

/** A stream is the counter's four words and the key's two, low ones first. */
export const RANDOM_SOURCE = `${ENABLE_DOUBLES}
uint4 philox4x32_10(uint4 counter, uint2 key) {
  uint x = counter.x, y = counter.y, z = counter.z, w = counter.w;
  #pragma unroll
  for (uint turn = 0; turn < 10; turn++) {
    ulong first = (ulong)0xD2511F53u * x, second = (ulong)0xCD9E8D57u * z;
    x = (uint)(second >> 32) ^ y ^ (key.x + turn * 0x9E3779B9u);
    y = (uint)second;
    z = (uint)(first >> 32) ^ w ^ (key.y + turn * 0xBB67AE85u);
    w = (uint)first;
  }
  return (uint4)(x, y, z, w);
}
uint4 random_bits(uint8 stream, ulong block) {
  ulong low = upsample(stream.s1, stream.s0) + block;
  ulong high = upsample(stream.s3, stream.s2) + (low < block);
  uint4 counter = (uint4)((uint)low, (uint)(low >> 32), (uint)high, (uint)(high >> 32));
  return philox4x32_10(counter, stream.s45);
}
float4 random_uniform(uint8 stream, ulong block) {
  return convert_float4(random_bits(stream, block) >> 8) * 0x1p-24f;
}
float4 random_normal(uint8 stream, ulong block) {
  float4 u = random_uniform(stream, block);
  float2 radius = sqrt(-2.0f * log(1.0f - u.even)), angle = 2.0f * u.odd;
  float2 x = radius * cospi(angle), y = radius * sinpi(angle);
  return (float4)(x.s0, y.s0, x.s1, y.s1);
}
#ifdef cl_khr_fp64
double2 random_uniform_double(uint8 stream, ulong block) {
  uint4 bits = random_bits(stream, block);
  return convert_double2(upsample(bits.odd, bits.even) >> 11) / (double)(1ul << 53);
}
double2 random_normal_double(uint8 stream, ulong block) {
  double2 u = random_uniform_double(stream, block);
  return sqrt(-2 * log(1 - u.x)) * (double2)(cospi(2 * u.y), sinpi(2 * u.y));
}
#endif
#line 1
`;

function sourceOf(groupSize: number, { cName: T, size }: NumberElement, block: string): string {
  const width = BLOCK_SIZE / size;
  return `${RANDOM_SOURCE}
    ${kernelOf(groupSize)} generate(
        ulong n, ulong vectors, uint8 stream, global ${T}${width}* outVectors, global ${T}* out) {
      size_t v = get_global_id(0), first = v * ${width};
      ${T}${width} x = as_${T}${width}(${block}(stream, v));
      if (v < vectors) {
        outVectors[v] = x;
      } else {
        ${forLanes(width, (lane, at) => `if (first + ${at} < n) out[first + ${at}] = x.${lane};`)}
      }
    }`;
}

function bitsOf(what: string, value: unknown, bits: number): bigint {
  if (typeof value !== "bigint" && typeof value !== "number")
    refuse(what, "a number or a BigInt", value);
  if ((typeof value === "bigint" || Number.isInteger(value)) && value >= 0 && value < 2 ** bits) {
    return BigInt(value);
  }
  throw new RangeError(
    `${what} must be a whole number from 0 to 2^${bits} - 1, not ${describe(value)}`,
  );
}

export class Random {
  readonly #session: Session;
  readonly #seed: bigint;
  #counter = 0n;

  constructor(session: Session, seed: unknown = Math.floor(Math.random() * 2 ** 53)) {
    this.#session = session;
    this.#seed = bitsOf("random: the seed", seed, 64);
  }

  get [Symbol.toStringTag](): string {
    return "Random";
  }

  get seed(): bigint {
    return this.#seed;
  }

  get counter(): bigint {
    return this.#counter;
  }

  set counter(value: unknown) {
    this.#counter = bitsOf("counter", value, 128);
  }

  take(blocks: unknown): Uint32Array {
    const stream = this.#stream();
    this.#advance(countOf("take: the number of blocks", blocks));
    return stream;
  }

  uniform(type: unknown, length: unknown, ...extra: unknown[]): DeviceArray {
    refuseExtra("uniform", "a type and a length", extra);
    return this.#generate("uniform", elementOfClass("uniform: the type", type), length);
  }

  normal(type: unknown, length: unknown, ...extra: unknown[]): DeviceArray {
    refuseExtra("normal", "a type and a length", extra);
    const element = elementOfClass("normal: the type", type);
    if (element.kind !== "float") refuse("normal: the type", "Float32Array or Float64Array", type);
    return this.#generate("normal", element, length);
  }

  #stream(): Uint32Array {
    return new Uint32Array(
      new BigUint64Array([this.#counter, this.#counter >> 64n, this.#seed, 0n]).buffer,
    );
  }

  #advance(blocks: number): void {
    this.#counter = BigInt.asUintN(128, this.#counter + BigInt(blocks));
  }

  #generate(distribution: string, element: NumberElement, length: unknown): DeviceArray {
    const { programs, groupSize } = this.#session;
    const count = countOf(`${distribution}: the length`, length);
    const result = new Storage(distribution, this.#session, element, count);
    // Integers of every size are the same bytes.
    const [written, block] =
      element.kind === "float"
        ? [element, `random_${distribution}${element === DOUBLE ? "_double" : ""}`]
        : [UCHAR, "random_bits"];
    const bytes = count * element.size;
    const blocks = Math.ceil(bytes / BLOCK_SIZE);
    const recipe = { key: block, groupSize, source: () => sourceOf(groupSize, written, block) };
    programs.launch(recipe, blocks, [
      bytes / written.size,
      Math.floor(bytes / BLOCK_SIZE),
      this.#stream(),
      output(result),
      output(result),
    ]);
    this.#advance(blocks);
    return new DeviceArray(result);
  }
}
