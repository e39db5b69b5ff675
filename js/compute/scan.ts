// Scans, and reductions with a script's operator, which keep the order of the elements.
//
// The array is cut into tiles. One pass finds the total of each, those are scanned in turn, and a
// second pass scans within the tiles. Both passes are one kernel, which halves the time to build.

import { codeOf, refuse } from "./checks";
import {
  CLAMPED,
  converted,
  isBig,
  limitsOf,
  type NumberElement,
  type Scalar,
  scalarOf,
  type TypedArray,
  unsignedOfSize,
} from "./elements";
import { embedded, forLanes, input, kernelOf, output } from "./programs";
import type { Session } from "./session";
import { Storage } from "./storage";

const CPU_TILE = 8192;
const GPU_WIDTH = 8;

export interface Operator {
  /** The type that the kernel works in, which has the size of the array's. */
  element: NumberElement;
  /** OpenCL C of `a` and `b`. */
  combine: string;
  identity: TypedArray;
}

export function addition(element: NumberElement): Operator {
  // A signed overflow is undefined, and the bits are the same.
  const own = element.kind === "float" || element === CLAMPED;
  const as = own ? element : unsignedOfSize(element.size);
  return { element: as, combine: "a + b", identity: new as.Host([isBig(as) ? 0n : -0]) };
}

export function operatorOf(
  caller: string,
  element: NumberElement,
  code: unknown,
  identity: unknown,
): Operator {
  const what = `${caller}: the operator`;
  const text = codeOf(what, code);
  if (!/\b[ab]\b/.test(text)) refuse(what, 'an expression in a and b, such as "a + b"', text);
  const combine = embedded("operator", text);
  const [least, most] = limitsOf(element);
  const value = identity === Infinity ? most : identity === -Infinity ? least : identity;
  const checked = scalarOf(`${caller}: the operator's identity`, element, value);
  return { element, combine, identity: new element.Host([checked]) };
}

/**
 * OpenCL C that scans `total` across a group. Afterwards that holds the inclusive result, and
 * `before` the exclusive one.
 */
export function scanGroup(
  size: number,
  type: string,
  identity: string,
  combine: (a: string, b: string) => string,
): string {
  let code = `local ${type} scanned[${2 * size}];
    scanned[id] = total;
    barrier(CLK_LOCAL_MEM_FENCE);`;
  // The two halves take turns, so that each step needs one barrier.
  let from = 0;
  for (let step = 1; step < size; step *= 2, from = size - from) {
    code += `
      if (id >= ${step}) total = ${combine(`scanned[${from} + id - ${step}]`, "total")};
      scanned[${size - from} + id] = total;
      barrier(CLK_LOCAL_MEM_FENCE);`;
  }
  return `${code}
    ${type} before = ${identity};
    if (id >= 1) before = scanned[${from} + id - 1];`;
}

const CPU_BODY = `
  size_t tile = get_global_id(0), first = tile * ${CPU_TILE};
  T total = identity;
  if (onlyTotals) {
    for (size_t i = first; i < first + ${CPU_TILE} && i < n; i++) total = combine(total, in[i]);
    totals[tile] = total;
  } else {
    T carry = identity;
    if (tile >= 1) carry = totals[tile - 1];
    for (size_t i = first; i < first + ${CPU_TILE} && i < n; i++) {
      total = combine(total, in[i]);
      out[i] = combine(carry, total);
    }
  }`;

function gpuBody(groupSize: number): string {
  const lanes = (line: (lane: string, at: number) => string): string => forLanes(GPU_WIDTH, line);
  return `
    size_t id = get_local_id(0), tile = get_group_id(0), v = get_global_id(0);
    size_t first = v * ${GPU_WIDTH};
    Lanes x = (Lanes)(identity);
    if (v < vectors) {
      x = inVectors[v];
    } else {
      ${lanes((lane, at) => `if (first + ${at} < n) x.${lane} = in[first + ${at}];`)}
    }
    ${lanes((lane, at) => (at > 0 ? `x.${lane} = combine(x.s${at - 1}, x.${lane});` : ""))}
    T total = x.s${GPU_WIDTH - 1};
    ${scanGroup(groupSize, "T", "identity", (a, b) => `combine(${a}, ${b})`)}
    if (onlyTotals) {
      if (id == ${groupSize - 1}) totals[tile] = total;
    } else {
      if (tile >= 1) before = combine(totals[tile - 1], before);
      ${lanes((lane) => `x.${lane} = combine(before, x.${lane});`)}
      if (v < vectors) {
        outVectors[v] = x;
      } else {
        ${lanes((lane, at) => `if (first + ${at} < n) out[first + ${at}] = x.${lane};`)}
      }
    }`;
}

function sourceOf({ isCpu, groupSize }: Session, { element, combine }: Operator): string {
  const T = element.cName;
  return `
    typedef ${T} T;
    typedef ${T}${GPU_WIDTH} Lanes;
    T combine(T a, T b) { return ${converted(element, combine)}; }
    ${kernelOf(isCpu ? 1 : groupSize)} scan(
        ulong n, ulong vectors, ${T} identity, int onlyTotals, global T* totals,
        global const Lanes* inVectors, global const T* in, global Lanes* outVectors, global T* out) {
      ${isCpu ? CPU_BODY : gpuBody(groupSize)}
    }`;
}

function tilesOf({ session, length }: Storage): number {
  return Math.ceil(length / (session.isCpu ? CPU_TILE : session.groupSize * GPU_WIDTH));
}

/** Without a target, writes the tiles' totals. With one, reads them, scanned. */
function pass(operator: Operator, source: Storage, totals: Storage, target?: Storage): void {
  const { session, length } = source;
  const groupSize = session.isCpu ? 1 : session.groupSize;
  const out = target ? output(target) : input(source);
  const recipe = {
    key: `scan ${operator.element.name} ${operator.combine}`,
    groupSize,
    source: () => sourceOf(session, operator),
  };
  session.programs.launch(recipe, tilesOf(source) * groupSize, [
    length,
    Math.floor(length / GPU_WIDTH),
    operator.identity,
    new Int32Array([target ? 0 : 1]),
    target ? input(totals) : output(totals),
    input(source),
    input(source),
    out,
    out,
  ]);
}

function totalsOf(caller: string, operator: Operator, source: Storage): Storage {
  const totals = new Storage(caller, source.session, source.element, tilesOf(source));
  pass(operator, source, totals);
  return totals;
}

/** The target may be the source. */
export function scanInto(operator: Operator, source: Storage, target: Storage): void {
  // The first tile reads no total.
  if (tilesOf(source) <= 1) return pass(operator, source, source, target);
  const totals = totalsOf("scan", operator, source);
  scanInto(operator, totals, totals);
  pass(operator, source, totals, target);
  totals.release();
}

export function scan(operator: Operator, source: Storage): Storage {
  const result = new Storage("scan", source.session, source.element, source.length);
  scanInto(operator, source, result);
  return result;
}

export async function reduce(operator: Operator, source: Storage): Promise<Scalar> {
  let totals = totalsOf("reduce", operator, source);
  while (totals.length > 1) {
    const longer = totals;
    totals = totalsOf("reduce", operator, longer);
    longer.release();
  }
  const [total = operator.identity[0] as Scalar] = await totals.readAndRelease("reduce");
  return total;
}
