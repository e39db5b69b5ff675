// Runs random graphs of commands with no races, and prints all that a script can observe of them.
// It also checks each observation against a model. --seed chooses the graphs.

import { args } from "webcl/system";
import { errorOf } from "./errors.mjs";

const LENGTH = 256;
const BYTES = 4 * LENGTH;
const below = (count) => Math.floor(Math.random() * count);
const pick = (list) => list[below(list.length)];
const hash = (words) => words.reduce((sum, word) => (Math.imul(sum, 31) + word) >>> 0, 0);

const context = webcl.createContext();
const program = context.createProgram(`
  kernel void mix(global uint* data, uint salt) {
    data[get_global_id(0)] = data[get_global_id(0)] * 3 + salt;
  }`);
program.build();
const kernel = program.createKernel("mix");

function observe(what, actual, expected) {
  console.log(what, actual);
  if (actual !== expected) throw new Error(`${what} is ${actual}, not ${expected}`);
}

const statusOf = (event) => event.getInfo(WebCL.EVENT_COMMAND_EXECUTION_STATUS);

class Graph {
  queues = [0, 0, WebCL.QUEUE_PROFILING_ENABLE, WebCL.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE].map(
    (properties) => ({
      queue: context.createCommandQueue(null, properties),
      inOrder: properties !== WebCL.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
      keepsTimes: properties === WebCL.QUEUE_PROFILING_ENABLE,
      gates: new Set(),
    }),
  );
  buffers = [0, 1, 2, 3].map(() => ({
    buffer: context.createBuffer(WebCL.MEM_READ_WRITE, BYTES),
    model: new Uint32Array(LENGTH),
  }));
  // A node has an event, the user events that may hold it back, and whether it is bound to fail.
  nodes = [];
  gates = [];
  reads = [];
  callbacks = [];
  salt = 0;

  isHeld = (node) => [...node.gates].some((gate) => !gate.isSet);

  // What a command must wait for, with or without what its queue's order implies.
  waitsFor(lane, used) {
    const waits = [];
    for (const one of used) {
      if (!one.last || (one.last.lane === lane && lane.inOrder && below(2))) continue;
      if (!one.last.event) {
        const { queue, gates } = one.last.lane;
        one.last = { ...one.last, event: new WebCLEvent(), gates: new Set(gates) };
        queue.enqueueMarker(one.last.event);
      }
      waits.push(one.last);
    }
    return waits;
  }

  add(lane, used, enqueue, effect, { plain = false, wantsEvent = below(4) > 0 } = {}) {
    const waits = this.waitsFor(lane, used);
    const pool = plain ? [] : ([this.gates, this.nodes][below(7)] ?? []);
    if (pool.length > 0) waits.push(pick(pool));
    const gates = new Set(waits.flatMap((other) => [...other.gates]));
    if (lane.inOrder) lane.gates = new Set([...lane.gates, ...gates]);
    const node = {
      lane,
      event: wantsEvent || !lane.inOrder ? new WebCLEvent() : null,
      gates: lane.inOrder ? lane.gates : gates,
      fails: waits.some((other) => other.fails),
    };
    const mayBlock = !node.fails && !this.isHeld(node) && waits.every((other) => other.lane);
    enqueue(
      lane.queue,
      waits.map((other) => other.event),
      node.event,
      mayBlock && below(2) === 0,
    );
    if (node.event) this.nodes.push(node);
    if (node.fails) return;
    effect();
    for (const one of used) one.last = node;
  }

  launch(lane = pick(this.queues), target = pick(this.buffers), options = {}) {
    if (this.target !== target) kernel.setArg(0, target.buffer);
    this.target = target;
    if (this.salt === 0 || below(2)) kernel.setArg(1, Uint32Array.of((this.salt = 1 + below(99))));
    this.add(
      lane,
      [target],
      (queue, waits, event) =>
        queue.enqueueNDRangeKernel(kernel, 1, null, [LENGTH], [8], waits, event),
      () => (target.model = target.model.map((word) => Math.imul(word, 3) + this.salt)),
      options,
    );
  }

  // Long enough for the host to stop making events, and to feed the driver from a second thread.
  longRun() {
    const [lane, target, wantsEvent] = [pick(this.queues), pick(this.buffers), below(3) > 0];
    for (let count = 40 + below(400); count > 0; count--) {
      this.launch(lane, target, { plain: true, wantsEvent });
      lane.queue.flush();
    }
  }

  write() {
    const target = pick(this.buffers);
    const words = new Uint32Array(LENGTH).fill(below(1000));
    this.add(
      pick(this.queues),
      [target],
      (queue, waits, event, blocking) =>
        queue.enqueueWriteBuffer(target.buffer, blocking, 0, BYTES, words, waits, event),
      () => (target.model = words),
    );
  }

  read() {
    const source = pick(this.buffers);
    const read = { words: new Uint32Array(LENGTH), expected: 0 };
    this.reads.push(read);
    const enqueue = (queue, waits, event, blocking) => {
      queue.enqueueReadBuffer(source.buffer, blocking, 0, BYTES, read.words, waits, event);
      if (blocking) observe("blocking read", hash(read.words), hash(source.model));
    };
    this.add(pick(this.queues), [source], enqueue, () => (read.expected = hash(source.model)));
  }

  copy() {
    const from = pick(this.buffers);
    const to = pick(this.buffers.filter((other) => other !== from));
    this.add(
      pick(this.queues),
      [from, to],
      (queue, waits, event) =>
        queue.enqueueCopyBuffer(from.buffer, to.buffer, 0, 0, BYTES, waits, event),
      () => (to.model = from.model),
    );
  }

  addGate() {
    const gate = { event: context.createUserEvent(), fails: below(3) === 0, isSet: false };
    gate.gates = new Set([gate]);
    this.gates.push(gate);
  }

  setGate(gate = pick(this.gates.filter((one) => !one.isSet))) {
    if (!gate || gate.isSet) return;
    gate.isSet = true;
    gate.event.setStatus(gate.fails ? -1 : WebCL.COMPLETE);
  }

  // This must return though later commands of the queue wait for a user event.
  inspect(node = pick(this.nodes)) {
    if (!node) return;
    if (this.isHeld(node)) return observe("held", statusOf(node.event), WebCL.QUEUED);
    const failure = "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST";
    if (below(4) === 0) while (statusOf(node.event) > WebCL.COMPLETE);
    const wait = () => webcl.waitForEvents([node.event]);
    observe("wait", errorOf(wait), node.fails ? failure : "none");
    observe("status", statusOf(node.event), node.fails ? WebCL[failure] : WebCL.COMPLETE);
    const times = () => {
      const [start, end] = [WebCL.PROFILING_COMMAND_START, WebCL.PROFILING_COMMAND_END];
      const { event } = node;
      observe("in order", event.getProfilingInfo(start) <= event.getProfilingInfo(end), true);
    };
    const hasTimes = node.lane.keepsTimes && !node.fails;
    observe("times", errorOf(times), hasTimes ? "none" : "PROFILING_INFO_NOT_AVAILABLE");
  }

  addCallback() {
    const node = pick(below(2) ? this.nodes : this.nodes.filter((one) => one.fails));
    if (!node) return;
    const called = new Promise((resolve) =>
      node.event.setCallback(WebCL.COMPLETE, () => resolve(Math.sign(statusOf(node.event)))),
    );
    this.callbacks.push({ called, expected: node.fails ? -1 : 0 });
  }

  async run() {
    const steps = Object.entries({
      ...{ launch: 10, longRun: 1, write: 3, read: 4, copy: 2 },
      ...{ addGate: 1, setGate: 2, inspect: 4, addCallback: 2 },
    }).flatMap(([step, weight]) => Array(weight).fill(step));
    for (let count = 0; count < 100; count++) this[pick(steps)]();
    for (const gate of this.gates) this.setGate(gate);
    for (const { called, expected } of this.callbacks) observe("callback", await called, expected);
    for (const { queue } of this.queues) queue.finish();
    for (const { words, expected } of this.reads) observe("read", hash(words), expected);
    for (const node of this.nodes) if (node.fails || below(20) === 0) this.inspect(node);
    for (const { buffer, model } of this.buffers) {
      const words = new Uint32Array(LENGTH);
      this.queues[0].queue.enqueueReadBuffer(buffer, true, 0, BYTES, words);
      observe("buffer", hash(words), hash(model));
    }
  }
}

for (let count = Number(args[0]); count > 0; count--) await new Graph().run();
