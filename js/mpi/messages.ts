// From one rank to another.

import { countOf, optionsOf } from "../compute/checks";
import { elementOfArray, type NumberElement } from "../compute/elements";
import { type Data, dataOf, overlap } from "./data";
import { job, outcomeOf, rankOf, requireSuccess } from "./job";
import { Line } from "./line";

/** By rank and tag, for those that have carried a device array. */
const lines = new Map<number, Line>();

function tagOf(caller: string, options: unknown): number {
  if (options === undefined) return 0;
  const { tag = 0 } = optionsOf(caller, options, ["tag"]);
  return countOf(`${caller}: tag`, tag, job.gatherTag - 1);
}

function startSending({ values, struct, device }: Data, to: number, tag: number): Promise<unknown> {
  const key = to * job.gatherTag + tag;
  let line = lines.get(key);
  if (!line && !device) return outcomeOf(job.send(values, to, tag));
  if (!line) lines.set(key, (line = new Line()));
  return line.join(device?.read(), () => outcomeOf(job.send(values, to, tag, struct)));
}

export async function send(data: unknown, to: unknown, options?: unknown): Promise<void> {
  const [peer, tag] = [rankOf("send: the rank", to), tagOf("send", options)];
  await startSending(dataOf("send: the data", data), peer, tag);
}

export async function receive(into: unknown, from: unknown, options?: unknown): Promise<unknown> {
  const [peer, tag] = [rankOf("receive: the rank", from), tagOf("receive", options)];
  const { values, struct, device } = dataOf("receive: the data", into);
  requireSuccess("receive", await outcomeOf(job.receive(values, peer, tag, struct)));
  if (device) await device.write();
  return into;
}

export async function exchange(
  outgoing: unknown,
  to: unknown,
  incoming: unknown,
  from: unknown,
  options?: unknown,
): Promise<void> {
  const receiver = to === null ? null : rankOf("exchange: the rank to send to", to);
  const sender = from === null ? null : rankOf("exchange: the rank to receive from", from);
  const tag = tagOf("exchange", options);
  let sent = dataOf("exchange: the outgoing data", outgoing);
  const received = dataOf("exchange: the incoming data", incoming);
  if (overlap(sent, received)) {
    sent = { values: new (elementOfArray(sent.values) as NumberElement).Host(sent.values) };
  }
  const finishReceiving = async (peer: number): Promise<void> => {
    const { values, struct, device } = received;
    requireSuccess("exchange", await outcomeOf(job.receive(values, peer, tag, struct)));
    await device?.write();
  };
  await Promise.all([
    receiver !== null && startSending(sent, receiver, tag),
    sender !== null && finishReceiving(sender),
  ]);
}
