const rotateLeft = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

/** SplitMix64, which spreads any seed, 0 included, over the generator's state. */
function mix(seed: bigint, round: bigint): bigint {
  let value = BigInt.asUintN(64, seed + round * 0x9e3779b97f4a7c15n);
  value = BigInt.asUintN(64, (value ^ (value >> 30n)) * 0xbf58476d1ce4e5b9n);
  value = BigInt.asUintN(64, (value ^ (value >> 27n)) * 0x94d049bb133111ebn);
  return value ^ (value >> 31n);
}

/**
 * A Math.random from xoshiro128**. V8's own seed is one for the whole process, and its sequence
 * is not promised across versions.
 */
export function seededRandom(seed: bigint): () => number {
  const word = (value: bigint): number => Number(BigInt.asIntN(32, value));
  const low = mix(seed, 1n);
  const high = mix(seed, 2n);
  let [a, b, c, d] = [word(low), word(low >> 32n), word(high), word(high >> 32n)];
  const next = (): number => {
    const result = Math.imul(rotateLeft(Math.imul(b, 5), 7), 9);
    const shifted = b << 9;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = rotateLeft(d, 11);
    return result;
  };
  return function random(): number {
    return ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
  };
}
