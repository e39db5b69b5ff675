// All ranks together.

import { choiceOf, optionsOf } from "../compute/checks";
import {
  elementOfArray,
  LONG,
  type NumberElement,
  scalarOf,
  type TypedArray,
} from "../compute/elements";
import { type Data, dataOf } from "./data";
import { job, outcomeOf, rankOf, requireSuccess } from "./job";
import { Line } from "./line";

const line = new Line();

function rootOf(caller: string, options: unknown): number {
  const { root = 0 } = optionsOf(caller, options, ["root"]);
  return rankOf(`${caller}: root`, root);
}

function inTurn(ready: Promise<unknown> | undefined, start: () => Ticket): Promise<unknown> {
  return line.join(ready, () => outcomeOf(start()));
}

export async function barrier(): Promise<void> {
  requireSuccess("barrier", await inTurn(undefined, job.barrier));
}

export async function broadcast(data: unknown, options?: unknown): Promise<unknown> {
  const root = rootOf("broadcast", options);
  const { values, struct, device } = dataOf("broadcast: the data", data);
  const ready = job.rank === root ? device?.read() : undefined;
  requireSuccess("broadcast", await inTurn(ready, () => job.broadcast(values, root, struct)));
  if (job.rank !== root) await device?.write();
  return data;
}

function boxed(value: unknown): TypedArray | undefined {
  if (typeof value === "number") return Float64Array.of(value);
  if (typeof value !== "bigint") return undefined;
  return new LONG.Host([scalarOf("allReduce: a bigint", LONG, value)]);
}

export async function allReduce(data: unknown, operator: unknown = "sum"): Promise<unknown> {
  const code = job.operators.indexOf(choiceOf("allReduce: the operator", operator, job.operators));
  const box = boxed(data);
  const { values, struct, device } = dataOf("allReduce: the data", box ?? data);
  if (struct) throw new TypeError(`allReduce: the data must be numbers, not the struct ${struct}`);
  requireSuccess("allReduce", await inTurn(device?.read(), () => job.allReduce(values, code)));
  await device?.write();
  return box ? box[0] : data;
}

/** The root's side of a gather. */
async function collect({ values, struct }: Data, byteCounts: number[]): Promise<TypedArray> {
  const { Host, size } = elementOfArray(values) as NumberElement;
  const receiveInto = (whole: TypedArray): Promise<(string | undefined)[]> => {
    let end = 0;
    return Promise.all(
      byteCounts.map((bytes, from) =>
        outcomeOf(
          job.receive(whole.subarray(end, (end += bytes / size)), from, job.gatherTag, struct),
        ),
      ),
    );
  };
  const total = byteCounts.reduce((sum, bytes) => sum + bytes);
  let whole: TypedArray;
  try {
    whole = new Host(total / size);
  } catch (cause) {
    // A part that does not fit is dropped, which frees its sender.
    await receiveInto(new Host(0));
    throw new RangeError(`gather: rank ${job.rank} has no room for ${total} bytes`, { cause });
  }
  for (const answer of await receiveInto(whole)) requireSuccess("gather", answer);
  return whole;
}

export async function gather(data: unknown, options?: unknown): Promise<TypedArray | undefined> {
  const root = rootOf("gather", options);
  const own = dataOf("gather: the data", boxed(data) ?? data);
  const { values, struct, device } = own;
  // Within the line, so that the parts of successive gathers start in their order.
  return line.join(device?.read(), async () => {
    const byteCounts = requireSuccess(
      "gather",
      await outcomeOf(job.prepareGather(values, root, struct)),
    );
    const [whole] = await Promise.all([
      byteCounts && collect(own, byteCounts),
      outcomeOf(job.send(values, root, job.gatherTag, struct)),
    ]);
    return whole;
  });
}
