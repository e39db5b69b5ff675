// webcl-host: --strict
// Random graphs of commands over several queues, checked against a model. Each command copies the
// cell of one command that it must follow, so a command that runs early spoils the data.

import { test, assert } from "webcl/test";
import {
  Bench,
  QUEUE_ORDERS,
  device,
  finished,
  marker,
  requireQueueProperties,
  settled,
  statusOf,
} from "./support/fixtures.mjs";
import { Random, seedAndCount } from "./support/random.mjs";

const { seed, count } = seedAndCount(60);
const STEPS = 50;
const { COMPLETE, EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: DEPENDENCY_FAILED } = WebCL;

const bench = new Bench();
const successor = bench
  .program("kernel void successor(global int* to, global const int* from) { *to = *from + 1; }")
  .createKernel("successor");

/** A node ends after all of `after`, and fails if one of `needs` does. A user event has neither. */
class Graph {
  #random;
  #lanes;
  #nodes = [];
  #unset = [];
  #callbacks = [];
  #origin = { cell: bench.buffer(Int32Array.of(1000)), after: [], needs: [], status: COMPLETE };

  constructor(random, orders) {
    this.#random = random;
    this.#lanes = orders.map((properties) => ({
      queue: bench.context.createCommandQueue(device, properties),
      inOrder: properties === 0,
      nodes: [],
      fences: [],
      waits: [],
    }));
  }

  /** The status that the node will end with, or undefined while a user event holds it. */
  #outcome(node) {
    if (node.status !== undefined || node.isUserEvent) return node.status;
    if (node.after.some((other) => this.#outcome(other) === undefined)) return undefined;
    return (node.status = node.needs.some((other) => other.status < 0)
      ? DEPENDENCY_FAILED
      : COMPLETE);
  }

  #value(node) {
    if (node === this.#origin) return 1000;
    return node.status === COMPLETE ? this.#value(node.source) + node.increment : 0;
  }

  #someEvents(most) {
    const candidates = this.#nodes.filter((node) => node.event).slice(-10);
    const length = candidates.length === 0 ? 0 : this.#random.below(most + 1);
    return Array.from({ length }, () => this.#random.pick(candidates));
  }

  #add(lane, waitList, followsAll) {
    const earlier = lane.inOrder || followsAll ? lane.nodes : lane.fences;
    const waits = followsAll ? [] : lane.waits;
    const node = { after: [...earlier, ...waitList], needs: [...waitList, ...waits] };
    lane.nodes.push(node);
    this.#nodes.push(node);
    return node;
  }

  #addCommand(lane) {
    const waitList = this.#someEvents(2);
    const node = this.#add(lane, waitList, false);
    // A command that fails waits for nothing, so order passes only through one that must succeed.
    const carriesOrder = (other) => waitList.includes(other) || this.#outcome(other) === COMPLETE;
    const sources = node.after
      .flatMap((other) => [other, ...(carriesOrder(other) ? other.after : [])])
      .filter((other) => other.cell);
    node.source = this.#random.pick(sources.slice(-4)) ?? this.#origin;
    node.cell = bench.buffer(4);
    node.event = this.#random.percent(75) ? new WebCLEvent() : null;
    node.increment = this.#random.below(2);
    const events = [waitList.map((other) => other.event), node.event];
    if (node.increment === 0)
      return lane.queue.enqueueCopyBuffer(node.source.cell, node.cell, 0, 0, 4, ...events);
    successor.setArg(0, node.cell);
    successor.setArg(1, node.source.cell);
    lane.queue.enqueueNDRangeKernel(successor, 1, null, [1], [1], ...events);
  }

  #addWait(lane) {
    const waitList = this.#someEvents(2);
    if (waitList.length === 0) return;
    const node = this.#add(lane, waitList, false);
    lane.fences.push(node);
    lane.waits.push(node);
    lane.queue.enqueueWaitForEvents(waitList.map((other) => other.event));
  }

  #addBarrier(lane) {
    lane.fences.push(this.#add(lane, [], true));
    lane.queue.enqueueBarrier();
  }

  #addUserEvent() {
    const node = { isUserEvent: true, event: bench.userEvent(), after: [] };
    this.#nodes.push(node);
    this.#unset.push(node);
  }

  #setUserEvent() {
    const [node] = this.#unset.splice(this.#random.below(this.#unset.length), 1);
    node?.event.setStatus((node.status = this.#random.percent(25) ? -7 : COMPLETE));
  }

  #watch(node) {
    const check = () => assert.equal(statusOf(node.event), this.#outcome(node), "in a callback");
    this.#callbacks.push(settled(node.event).then(check));
  }

  #probe(node) {
    if (this.#outcome(node) === undefined)
      assert(statusOf(node.event) > COMPLETE, "a held command");
    else if (!node.isUserEvent && node.status === COMPLETE) webcl.waitForEvents([node.event]);
  }

  step() {
    const lane = this.#random.pick(this.#lanes);
    const actions = [
      ...Array(6).fill(() => this.#addCommand(lane)),
      () => this.#addWait(lane),
      () => this.#addBarrier(lane),
      () => (this.#add(lane, [], true).event = marker(lane.queue)),
      () => this.#addUserEvent(),
      () => this.#setUserEvent(),
      () => this.#someEvents(2).forEach((node) => this.#watch(node)),
      () => this.#someEvents(2).forEach((node) => this.#probe(node)),
      () => lane.queue.flush(),
    ];
    this.#random.pick(actions)();
  }

  async finish(label) {
    const finishing = this.#lanes.map((lane) => finished(lane.queue));
    while (this.#unset.length > 0) this.#setUserEvent();
    await Promise.all([...finishing, ...this.#callbacks]);
    this.#nodes.forEach((node, index) => {
      const outcome = this.#outcome(node);
      if (node.event) assert.equal(statusOf(node.event), outcome, `${label}, status ${index}`);
      if (node.cell)
        assert.equal(
          bench.read(node.cell, Int32Array)[0],
          this.#value(node),
          `${label}, cell ${index}`,
        );
    });
    for (const node of [...this.#nodes, this.#origin]) node.cell?.release();
    for (const lane of this.#lanes) lane.queue.release();
  }
}

for (const orders of [
  ["in-order"],
  ["out-of-order"],
  ["in-order", "in-order", "in-order"],
  ["in-order", "out-of-order", "out-of-order"],
]) {
  test(`${count} graphs from seed ${seed} on queues that are ${orders.join(", ")}`, async ({
    skip,
  }) => {
    const properties = orders.map((order) => QUEUE_ORDERS[order]);
    requireQueueProperties(Math.max(...properties), skip);
    const random = new Random(seed);
    for (let index = 0; index < count; index++) {
      const graph = new Graph(random, properties);
      for (let step = 0; step < STEPS; step++) graph.step();
      await graph.finish(`graph ${index}`);
    }
  });
}
