// sum, dot, min and max. One launch leaves a few thousand partial results, which the host folds.

import {
  isBig,
  limitsOf,
  type NumberElement,
  type Scalar,
  type TypedArray,
  ULONG,
} from "./elements";
import { forLanes, input, kernelOf, output } from "./programs";
import type { Session } from "./session";
import { requireSameType, Storage } from "./storage";

const CPU_WIDTH = 16;
const CPU_LEAST_VECTORS_PER_ITEM = 1024;
const CPU_MOST_ITEMS = 4096;
const GPU_GROUPS_PER_UNIT = 4;
const GPU_LOADS_AT_ONCE = 4;

interface Fold {
  accumulator: NumberElement;
  identity: Scalar;
  /** OpenCL C of `a` and `b`, which holds for vectors too. The order of its uses is not defined. */
  combine: string;
}

function widthOf(session: Session, { size }: NumberElement): number {
  return session.isCpu ? CPU_WIDTH : Math.min(16 / size, 8);
}

function foldGroup(size: number): string {
  let steps = "";
  for (let half = size / 2; half >= 1; half /= 2) {
    steps += `
      barrier(CLK_LOCAL_MEM_FENCE);
      if (id < ${half}) {
        A other = totals[id + ${half}];
        total = COMBINE(total, other);
        totals[id] = total;
      }`;
  }
  return `
    local A totals[${size}];
    size_t id = get_local_id(0);
    totals[id] = total;${steps}
    if (id == 0) partials[get_group_id(0)] = total;`;
}

/** Each factor comes twice: as whole vectors, and as elements for what is left over. */
function sourceOf(session: Session, element: NumberElement, factors: number, fold: Fold): string {
  const width = widthOf(session, element);
  const [T, A] = [element.cName, fold.accumulator.cName];
  const names = ["x", "y"].slice(0, factors);
  const add = `{
    ${A}${width} value = ${names.map((x) => `convert_${A}${width}(${x}Vectors[v])`).join(" * ")};
    lanes = COMBINE(lanes, value);
  }`;
  // A GPU's memory is kept busy only if each work-item has several loads under way.
  const loop = session.isCpu
    ? `for (size_t v = item * share; v < (item + 1) * share && v < vectors; v++) ${add}`
    : `#pragma unroll ${GPU_LOADS_AT_ONCE}
      for (size_t turn = 0; turn < share; turn++) {
        size_t v = turn * get_global_size(0) + item;
        ${add}
      }
      size_t v = share * get_global_size(0) + item;
      if (v < vectors) ${add}`;
  return `
    #define COMBINE(a, b) (${fold.combine})
    typedef ${A} A;
    ${kernelOf(session.isCpu ? 1 : session.groupSize)} reduce(
        ulong n, ulong vectors, ulong share, ${A} identity, global ${A}* partials,
        ${names.map((x) => `global const ${T}${width}* ${x}Vectors, global const ${T}* ${x}`).join()}) {
      size_t item = get_global_id(0);
      ${A}${width} lanes = (${A}${width})(identity);
      ${loop}
      A total = identity;
      ${forLanes(width, (lane) => `total = COMBINE(total, lanes.${lane});`)}
      if (item == 0) {
        for (size_t i = vectors * ${width}; i < n; i++) {
          A value = ${names.map((x) => `(A)${x}[i]`).join(" * ")};
          total = COMBINE(total, value);
        }
      }
      ${session.isCpu ? "partials[item] = total;" : foldGroup(session.groupSize)}
    }`;
}

/** Folds the products of the factors' elements as far as the device does. */
async function partialsOf(
  caller: string,
  factors: [Storage, ...Storage[]],
  fold: Fold,
): Promise<TypedArray> {
  const [{ session, element, length }] = factors;
  if (length === 0) return new fold.accumulator.Host(0);
  const vectors = Math.floor(length / widthOf(session, element));
  const groupSize = session.isCpu ? 1 : session.groupSize;
  const groups = session.isCpu
    ? Math.min(Math.ceil((vectors + 1) / CPU_LEAST_VECTORS_PER_ITEM), CPU_MOST_ITEMS)
    : Math.min(Math.ceil((vectors + 1) / groupSize), session.computeUnits * GPU_GROUPS_PER_UNIT);
  const partials = new Storage(caller, session, fold.accumulator, groups);
  const recipe = {
    key: `fold ${factors.length} ${element.cName} ${fold.accumulator.cName} ${fold.combine}`,
    groupSize,
    source: () => sourceOf(session, element, factors.length, fold),
  };
  session.programs.launch(recipe, groups * groupSize, [
    length,
    vectors,
    session.isCpu ? Math.ceil(vectors / groups) : Math.floor(vectors / (groups * groupSize)),
    new fold.accumulator.Host([fold.identity]),
    output(partials),
    ...factors.flatMap((factor) => [input(factor), input(factor)]),
  ]);
  return partials.readAndRelease(caller);
}

async function sumOfProducts(caller: string, factors: [Storage, ...Storage[]]): Promise<Scalar> {
  const [{ element }] = factors;
  const combine = "a + b";
  if (element.kind === "float") {
    const partials = await partialsOf(caller, factors, {
      accumulator: element,
      identity: 0,
      combine,
    });
    return (partials as Float64Array).reduce((a, b) => a + b, 0);
  }
  // Unsigned, since a signed overflow is undefined.
  const partials = await partialsOf(caller, factors, { accumulator: ULONG, identity: 0n, combine });
  const bits = (partials as BigUint64Array).reduce((a, b) => a + b, 0n);
  const total = element.kind === "signed" ? BigInt.asIntN(64, bits) : BigInt.asUintN(64, bits);
  return isBig(element) ? total : Number(total);
}

export function sum(array: Storage): Promise<Scalar> {
  return sumOfProducts("sum", [array]);
}

export function dot(left: Storage, right: Storage): Promise<Scalar> {
  requireSameType("dot: the second array", right.element, left.element);
  if (left.length !== right.length) {
    throw new RangeError(`dot: the lengths differ: ${left.length} and ${right.length}`);
  }
  return sumOfProducts("dot", [left, right]);
}

/** As Math.min and Math.max do, these give NaN if there is one, and put -0 below 0. */
export async function extreme(which: "min" | "max", array: Storage): Promise<Scalar> {
  const { element } = array;
  const isMin = which === "min";
  const identity = limitsOf(element)[isMin ? 1 : 0];
  const wins = isMin ? "a < b || (a == b && signbit(a))" : "a > b || (a == b && signbit(b))";
  const combine = element.kind === "float" ? `isnan(a) || ${wins} ? a : b` : `${which}(a, b)`;
  const partials = await partialsOf(which, [array], { accumulator: element, identity, combine });
  if (!isBig(element)) {
    const pick = Math[which];
    return (partials as Float64Array).reduce((a, b) => pick(a, b), pick());
  }
  return [...partials].reduce((a, b) => (a < b === isMin ? a : b), identity);
}
