// A radix sort, least significant digit first, in the order of a typed array's own sort().
//
// For each digit, one kernel counts its values in every tile, a scan of the counts says where each
// tile's run of each value ends, and another kernel moves the elements there.

import { isBig, type NumberElement, type TypedArray, UINT, unsignedOfSize } from "./elements";
import { forLanes, input, kernelOf, output, type Recipe } from "./programs";
import { addition, scanGroup, scanInto } from "./scan";
import type { Session } from "./session";
import { Storage } from "./storage";

const CPU_TILE = 65536;

/** The two kernels' bodies, and how they cut the array. */
interface Plan {
  digitBits: number;
  groupSize: number;
  /** The elements of one vector. */
  width: number;
  tile: number;
  count(): string;
  move(): string;
}

const CPU_PLAN: Plan = {
  digitBits: 8,
  groupSize: 1,
  width: 16,
  tile: CPU_TILE,
  count: () => `
    size_t tile = get_global_id(0), first = tile * ${CPU_TILE};
    uint seen[256] = {0};
    for (size_t i = first; i < first + ${CPU_TILE} && i < n; i++) seen[DIGIT(in[i])]++;
    for (size_t digit = 0; digit < 256; digit++) counts[digit * tiles + tile] = seen[digit];`,
  move: () => `
    size_t tile = get_global_id(0), first = tile * ${CPU_TILE};
    uint next[256];
    for (size_t digit = 0; digit < 256; digit++) {
      size_t run = digit * tiles + tile;
      next[digit] = run >= 1 ? ends[run - 1] : 0;
    }
    for (size_t i = first; i < first + ${CPU_TILE} && i < n; i++) {
      Bits x = in[i];
      out[next[DIGIT(x)]++] = x;
    }`,
};

function gpuPlan(groupSize: number, size: number): Plan {
  const width = size === 8 ? 8 : 16;
  const tile = groupSize * width;
  const lanes = (line: (lane: string, at: number) => string): string => forLanes(width, line);
  const start = "size_t id = get_local_id(0), tile = get_group_id(0), v = get_global_id(0);";
  const sync = "barrier(CLK_LOCAL_MEM_FENCE);";

  // Each digit has 32 counters, so that the work-items that run together do not contend.
  const count = (): string => `${start}
    local uint seen[16 * 32];
    for (size_t k = id; k < 16 * 32; k += ${groupSize}) seen[k] = 0;
    ${sync}
    uint column = id & 31;
    if (v < vectors) {
      Lanes x = inVectors[v];
      ${lanes((lane) => `atomic_inc(&seen[DIGIT(x.${lane}) * 32 + column]);`)}
    } else {
      for (size_t i = v * ${width}; i < n; i++) atomic_inc(&seen[DIGIT(in[i]) * 32 + column]);
    }
    ${sync}
    for (size_t digit = id; digit < 16; digit += ${groupSize}) {
      uint total = 0;
      for (uint k = 0; k < 32; k++) total += seen[digit * 32 + ((k + digit) & 31)];
      counts[digit * tiles + tile] = total;
    }`;

  // The group sorts its tile in local memory first, so that it writes whole runs. Each work-item
  // tallies its own elements, by digit; scanned in that order, the tallies give their places. What
  // lies past the end counts as the last digit, and so stays last. Two idle entries after every 16
  // spread the tallies over the memory's banks.
  const move = (): string => `${start}
    #define TALLY(digit, item) tallies[((digit) * ${groupSize} + (item)) / 16 * 2 + (digit) * ${groupSize} + (item)]
    local ushort tallies[${18 * groupSize}];
    local Bits sorted[${tile}];
    local uint shifts[16];
    size_t first = v * ${width};
    uint present = min(n - tile * ${tile}, (ulong)${tile}), own = id;
    Lanes x = 0;
    if (v < vectors) {
      x = inVectors[v];
    } else {
      ${lanes((lane, at) => `if (first + ${at} < n) x.${lane} = in[first + ${at}];`)}
    }
    for (uint digit = 0; digit < 16; digit++) TALLY(digit, own) = 0;
    ${lanes(
      (lane, at) => `uint digit${at} = own * ${width} + ${at} < present ? DIGIT(x.${lane}) : 15;
        uint rank${at} = TALLY(digit${at}, own)++;`,
    )}
    ${sync}
    uint total = 0;
    for (size_t k = 0; k < 16; k++) total += tallies[id * 18 + k];
    ${scanGroup(groupSize, "uint", "0", (a, b) => `${a} + ${b}`)}
    for (size_t k = 0; k < 16; k++) {
      uint tally = tallies[id * 18 + k];
      tallies[id * 18 + k] = before;
      before += tally;
    }
    ${sync}
    ${lanes((lane, at) => `sorted[TALLY(digit${at}, own) + rank${at}] = x.${lane};`)}
    for (uint digit = own; digit < 16; digit += ${groupSize}) {
      shifts[digit] = ends[digit * tiles + tile] - (digit < 15 ? TALLY(digit + 1, 0) : present);
    }
    ${sync}
    for (uint k = 0; k < ${width}; k++) {
      uint place = k * ${groupSize} + own;
      Bits one = sorted[place];
      if (place < present) out[shifts[DIGIT(one)] + place] = one;
    }`;
  return { digitBits: 4, groupSize, width, tile, count, move };
}

/** The kernels see bits, so that one pair serves all the types of a size. */
function recipesOf(plan: Plan, { cName, size }: NumberElement): [count: Recipe, move: Recipe] {
  const common = (name: string): string => `
    typedef ${cName} Bits;
    typedef ${cName}${plan.width} Lanes;
    uint digitOf(Bits x, ${cName}4 order, uint shift) {
      Bits sign = (Bits)1 << ${8 * size - 1};
      Bits key = x ^ ((x & sign) != 0 ? order.y : order.x);
      if ((Bits)(x & ~sign) > order.z) key = (Bits)-1;
      return key >> shift;
    }
    #define DIGIT(x) (digitOf(x, order, shift) & ${2 ** plan.digitBits - 1})
    ${kernelOf(plan.groupSize)} ${name}(
        ulong n, ulong vectors, ulong tiles, ${cName}4 order, uint shift,
        global const Lanes* inVectors, global const Bits* in,`;
  const recipe = (name: "count" | "move", parameters: string): Recipe => ({
    key: `${name} ${cName}`,
    groupSize: plan.groupSize,
    source: () => `${common(name)} ${parameters}) {${plan[name]()}\n}`,
  });
  return [
    recipe("count", "global uint* counts"),
    recipe("move", "global const uint* ends, global Bits* out"),
  ];
}

/**
 * What makes an unsigned key of an element's bits: those to flip if its top bit is clear, those to
 * flip if it is set, and the largest magnitude that is not a NaN.
 */
function orderOf({ kind, size }: NumberElement): TypedArray {
  const bits = unsignedOfSize(size);
  const sign = 1n << BigInt(8 * size - 1);
  const all = 2n * sign - 1n;
  const infinity = size === 4 ? 0x7f80_0000n : 0x7ff0_0000_0000_0000n;
  const orders = {
    unsigned: [0n, 0n, all],
    signed: [sign, sign, all],
    float: [sign, all, infinity],
  };
  return new bits.Host([...orders[kind], 0n].map((value) => (isBig(bits) ? value : Number(value))));
}

function planFor({ isCpu, groupSize }: Session, size: number): Plan {
  return isCpu ? CPU_PLAN : gpuPlan(groupSize, size);
}

export function sort(source: Storage): Storage {
  const { session, element, length } = source;
  const allocate = (): Storage => new Storage("sort", session, element, length);
  if (length === 0) return allocate();
  const plan = planFor(session, element.size);
  const [count, move] = recipesOf(plan, unsignedOfSize(element.size));
  const tiles = Math.ceil(length / plan.tile);
  const items = tiles * plan.groupSize;
  const counts = new Storage("sort", session, UINT, tiles * 2 ** plan.digitBits);
  const sizes = [length, Math.floor(length / plan.width), tiles, orderOf(element)];

  let from = source;
  let spare: Storage | undefined;
  for (let shift = 0; shift < 8 * element.size; shift += plan.digitBits) {
    const to = spare ?? allocate();
    const common = [...sizes, new Uint32Array([shift]), input(from), input(from)];
    session.programs.launch(count, items, [...common, output(counts)]);
    scanInto(addition(UINT), counts, counts);
    session.programs.launch(move, items, [...common, input(counts), output(to)]);
    spare = from === source ? undefined : from;
    from = to;
  }
  spare?.release();
  counts.release();
  return from;
}
