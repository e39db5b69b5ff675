// webcl-host: --strict
// Release, garbage collection, and work that outlives what the script holds.

import { test, assert } from "webcl/test";
import { assertRefused } from "./support/checks.mjs";
import { BUFFER_SIZE, COMMANDS, CommandBench, IDLE_SOURCE } from "./support/commands.mjs";
import {
  Bench,
  detachable,
  device,
  finished,
  marker,
  pattern,
  pause,
  settled,
  statusOf,
  subBufferAlignment,
} from "./support/fixtures.mjs";

const { COMPLETE, MEM_READ_WRITE } = WebCL;
const ignore = () => {};
const bench = new CommandBench();

/** For each kind: how to make one, its exception, and valid arguments for its methods. */
const KINDS = {
  queue: [
    ({ context }) => context.createCommandQueue(),
    "INVALID_COMMAND_QUEUE",
    {
      getInfo: [WebCL.QUEUE_DEVICE],
      finish: [],
      flush: [],
      enqueueBarrier: [],
      enqueueMarker: [new WebCLEvent()],
      enqueueWaitForEvents: [[marker(bench.queue)]],
    },
  ],
  buffer: [
    (owner) => owner.buffer(4),
    "INVALID_MEM_OBJECT",
    { getInfo: [WebCL.MEM_SIZE], createSubBuffer: [MEM_READ_WRITE, 0, 4] },
  ],
  "sub-buffer": [
    (owner) => owner.buffer(4).createSubBuffer(MEM_READ_WRITE, 0, 4),
    "INVALID_MEM_OBJECT",
    { getInfo: [WebCL.MEM_SIZE] },
  ],
  image: [(owner) => owner.image({ width: 1, height: 1 }), "INVALID_MEM_OBJECT", { getInfo: [] }],
  sampler: [
    (owner) => owner.sampler(),
    "INVALID_SAMPLER",
    { getInfo: [WebCL.SAMPLER_FILTER_MODE] },
  ],
  program: [
    ({ context }) => context.createProgram(IDLE_SOURCE),
    "INVALID_PROGRAM",
    {
      getInfo: [WebCL.PROGRAM_SOURCE],
      getBuildInfo: [device, WebCL.PROGRAM_BUILD_LOG],
      build: [],
      createKernel: ["idle"],
      createKernelsInProgram: [],
    },
  ],
  kernel: [
    (owner) => owner.idleKernel(),
    "INVALID_KERNEL",
    {
      getInfo: [WebCL.KERNEL_NUM_ARGS],
      getWorkGroupInfo: [device, WebCL.KERNEL_WORK_GROUP_SIZE],
      getArgInfo: [0],
      setArg: [0, new Int32Array(1)],
    },
  ],
  event: [
    ({ queue }) => marker(queue),
    "INVALID_EVENT",
    {
      getInfo: [WebCL.EVENT_COMMAND_TYPE],
      getProfilingInfo: [WebCL.PROFILING_COMMAND_END],
      setCallback: [COMPLETE, ignore],
    },
  ],
  "user event": [
    (owner) => owner.userEvent(),
    "INVALID_EVENT",
    { getInfo: [WebCL.EVENT_COMMAND_TYPE], setStatus: [COMPLETE] },
  ],
};
const CONTEXT = [
  () => webcl.createContext(device),
  "INVALID_CONTEXT",
  {
    getInfo: [WebCL.CONTEXT_DEVICES],
    createBuffer: [MEM_READ_WRITE, 4],
    createCommandQueue: [],
    createImage: [MEM_READ_WRITE, { width: 1, height: 1 }],
    createProgram: [IDLE_SOURCE],
    createSampler: [true, WebCL.ADDRESS_CLAMP, WebCL.FILTER_NEAREST],
    createUserEvent: [],
    getSupportedImageFormats: [],
  },
];

function assertReleased(object, [, exception, calls]) {
  for (const [method, values] of Object.entries(calls))
    assertRefused(() => object[method](...values), exception, method);
  assert.equal(object.release(), undefined);
}

const oneOfEach = (owner) => Object.values(KINDS).map((kind) => [kind[0](owner), kind]);

for (const [name, kind] of Object.entries({ ...KINDS, context: CONTEXT })) {
  test(`a released ${name} throws ${kind[1]}, and may be released again`, () => {
    const object = kind[0](bench);
    object.release();
    assertReleased(object, kind);
  });
}

test("release does not reach what was made from an object", () => {
  const owner = new CommandBench();
  const objects = oneOfEach(owner);
  const whole = owner.buffer(pattern(subBufferAlignment + 4));
  const part = whole.createSubBuffer(MEM_READ_WRITE, subBufferAlignment, 4);
  const kernel = owner.idleKernel();
  for (const parent of [kernel.getInfo(WebCL.KERNEL_PROGRAM), whole, owner.context])
    parent.release();
  for (const [object, [, , calls]] of objects)
    assert.notEqual(object.getInfo(...calls.getInfo), undefined);
  owner.launch(kernel, []);
  assert.deepEqual(owner.read(part), pattern(subBufferAlignment + 4).slice(-4));
});

test("a context's releaseAll reaches all its objects and no others", async () => {
  const owner = new CommandBench();
  const objects = oneOfEach(owner);
  let calls = 0;
  owner.queue.enqueueWaitForEvents([owner.userEvent()]);
  marker(owner.queue).setCallback(COMPLETE, () => calls++);
  owner.queue.finish(() => calls++);
  owner.context.releaseAll();
  for (const [object, kind] of [...objects, [owner.context, CONTEXT]]) assertReleased(object, kind);
  assert.deepEqual(bench.read(bench.buffer(pattern(4))), pattern(4));
  await pause();
  assert.equal(calls, 0);
});

test("a held command runs although everything it names was released", async () => {
  for (const command of Object.keys(COMMANDS)) {
    const [queue, gate, event] = [
      bench.context.createCommandQueue(),
      bench.userEvent(),
      new WebCLEvent(),
    ];
    const values = bench.argumentsOf(command);
    bench.enqueue(command, { ...values, waitList: [gate], event }, queue);
    for (const object of [...Object.values(values), queue]) object?.release?.();
    gate.setStatus(COMPLETE);
    await settled(event);
    assert.equal(statusOf(event), COMPLETE, command);
  }
});

test("a transfer survives the detaching of its array", () => {
  const [source, target] = [0, 1].map(() => detachable(Uint8Array, 8));
  const [buffer, gate] = [bench.buffer(8), bench.userEvent()];
  source.view.set(pattern(8));
  bench.queue.enqueueWriteBuffer(buffer, false, 0, 8, source.view, [gate]);
  bench.queue.enqueueReadBuffer(buffer, false, 0, 8, target.view);
  for (const each of [source, target]) each.detach();
  gate.setStatus(COMPLETE);
  assert.deepEqual(bench.read(buffer), pattern(8));
  assert.throws(
    () => bench.queue.enqueueReadBuffer(buffer, true, 0, 8, target.view),
    /^(INVALID_VALUE|TypeError)/,
  );
});

test("what a later argument's conversion releases or detaches is noticed", () => {
  const listThat = (action) =>
    Object.defineProperty([], 0, { get: () => (action(), marker(bench.queue)) });
  const buffer = bench.buffer(BUFFER_SIZE);
  assertRefused(
    () => bench.enqueue("ReadBuffer", { buffer, waitList: listThat(() => buffer.release()) }),
    "INVALID_MEM_OBJECT",
  );
  const { view, detach } = detachable(Uint8Array, BUFFER_SIZE);
  assert.throws(
    () => bench.enqueue("ReadBuffer", { host: view, waitList: listThat(detach) }),
    /^(INVALID_VALUE|TypeError)/,
  );
  const { context } = new Bench();
  const size = { valueOf: () => (context.releaseAll(), 4) };
  assertRefused(() => context.createBuffer(MEM_READ_WRITE, size), "INVALID_CONTEXT");
});

test("10,000 reads that nothing refers to each arrive and call back once", async () => {
  const READS = 10_000;
  const buffer = bench.buffer(pattern(64));
  const calls = new Uint8Array(READS);
  let remaining = READS;
  await new Promise((done) => {
    for (let index = 0; index < READS; index++) {
      const event = new WebCLEvent();
      bench.queue.enqueueReadBuffer(buffer, false, 0, 64, new Uint8Array(64), null, event);
      event.setCallback(COMPLETE, () => {
        calls[index]++;
        if (--remaining === 0) done();
      });
      // Garbage, so that the collector runs while reads are under way.
      if (index % 100 === 0) new Array(100_000).fill(index);
    }
  });
  await pause();
  assert(calls.every((each) => each === 1));
});

for (const [name, dispose] of [
  ["released", (object) => object.release()],
  ["dropped", ignore],
]) {
  test(`a gigabyte of buffers can be made and ${name}`, async () => {
    const contents = pattern(16);
    let last;
    for (let count = 0; count < 1024; count++) {
      const [buffer, event] = [bench.buffer(2 ** 20), new WebCLEvent()];
      bench.queue.enqueueWriteBuffer(buffer, false, 0, 16, contents, null, event);
      last = marker(bench.queue);
      [buffer, event].forEach(dispose);
    }
    await finished(bench.queue);
    assert.equal(statusOf(last), COMPLETE);
  });
}

test("webcl.releaseAll reaches every context, and leaves the API usable", () => {
  const owner = new CommandBench();
  const objects = [...oneOfEach(bench), ...oneOfEach(owner), [bench.context, CONTEXT]];
  owner.context.release();
  webcl.releaseAll();
  for (const [object, kind] of objects) assertReleased(object, kind);
  const fresh = new Bench();
  assert.deepEqual(fresh.read(fresh.buffer(pattern(4))), pattern(4));
});

// The run must end cleanly after this, which the runner checks.
test("the script may end with work under way, and work that is held for ever", () => {
  const last = new CommandBench();
  globalThis.keptEvent = new WebCLEvent();
  last.enqueue("NDRangeKernel");
  last.enqueue("ReadBuffer", { event: globalThis.keptEvent });
  last.enqueue("ReadBuffer", { waitList: [last.userEvent()] });
  assert(statusOf(globalThis.keptEvent) >= COMPLETE);
});
