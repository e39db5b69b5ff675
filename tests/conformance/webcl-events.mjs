// webcl-host: --strict
// Events, user events, waiting, profiling and callbacks.

import { test, assert } from "webcl/test";
import { assertInfo, assertRefused, refusals, strictTest } from "./support/checks.mjs";
import { COMMANDS, CommandBench, IDLE_SOURCE } from "./support/commands.mjs";
import {
  Bench,
  NOT_A_CONSTANT,
  QUEUE_ORDERS,
  device,
  finished,
  marker,
  pattern,
  pause,
  released,
  requireQueueProperties,
  settled,
  statusOf,
} from "./support/fixtures.mjs";

const bench = new CommandBench();
const foreign = new Bench();
const { context, queue } = bench;
const { COMPLETE, EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: DEPENDENCY_FAILED } = WebCL;
const TIMES = ["QUEUED", "SUBMIT", "START", "END"].map(
  (name) => WebCL[`PROFILING_COMMAND_${name}`],
);
const ignore = () => {};

test("a user event describes itself", () => {
  const event = bench.userEvent();
  assertInfo((name) => event.getInfo(name), {
    EVENT_COMMAND_QUEUE: null,
    EVENT_CONTEXT: context,
    EVENT_COMMAND_TYPE: WebCL.COMMAND_USER,
    EVENT_COMMAND_EXECUTION_STATUS: WebCL.SUBMITTED,
  });
  for (const status of [COMPLETE, -1, -(2 ** 31)])
    assert.equal(statusOf(bench.userEvent(status)), status);
  assert.equal(marker(queue).getInfo(WebCL.EVENT_COMMAND_TYPE), WebCL.COMMAND_MARKER);
});

test("every registration of a callback is called once, and never at once", async () => {
  const done = marker(queue);
  queue.finish();
  for (const event of [done, bench.userEvent(COMPLETE), bench.userEvent(-1)]) {
    let calls = 0;
    const count = () => calls++;
    event.setCallback(COMPLETE, count);
    event.setCallback(COMPLETE, count);
    webcl.waitForEvents([done], count);
    queue.finish(count);
    assert.equal(calls, 0);
    await Promise.all([settled(event), finished(queue)]);
    await pause();
    assert.equal(calls, 4);
  }
});

test("waitForEvents calls back after the last of its events", async () => {
  const gates = [bench.userEvent(), bench.userEvent()];
  let called = false;
  const waiting = new Promise((done) =>
    webcl.waitForEvents([...gates, gates[0], marker(queue)], () => done((called = true))),
  );
  gates[0].setStatus(COMPLETE);
  await pause();
  assert.equal(called, false);
  gates[1].setStatus(COMPLETE);
  await waiting;
});

test("releasing an object cancels its callbacks, even those that are due", async () => {
  let calls = 0;
  const [event, other] = [bench.userEvent(), context.createCommandQueue()];
  event.setCallback(COMPLETE, () => calls++);
  event.setStatus(COMPLETE);
  event.release();
  other.finish(() => calls++);
  other.release();
  await pause();
  assert.equal(calls, 0);
});

for (const [order, properties] of Object.entries(QUEUE_ORDERS)) {
  const orderTest = (name, body) =>
    test(`${order}: ${name}`, ({ skip }) => {
      requireQueueProperties(properties, skip);
      const tested = context.createCommandQueue(device, properties);
      const buffer = bench.buffer(4);
      const write = (value, waitList) => {
        const event = new WebCLEvent();
        tested.enqueueWriteBuffer(buffer, false, 0, 4, Int32Array.of(value), waitList, event);
        return event;
      };
      return body({
        tested,
        buffer,
        write,
        gate: bench.userEvent(),
        value: () => bench.read(buffer, Int32Array)[0],
      });
    });

  orderTest(
    "a command, a marker and finish wait for a user event",
    async ({ tested, write, gate, value }) => {
      const events = [write(1, [gate]), marker(tested)];
      let called = false;
      const finishing = finished(tested).then(() => (called = true));
      await pause();
      assert.deepEqual(
        [called, value(), ...events.map((event) => statusOf(event) > COMPLETE)],
        [false, 0, true, true],
      );
      gate.setStatus(COMPLETE);
      await finishing;
      assert.deepEqual([value(), ...events.map(statusOf)], [1, COMPLETE, COMPLETE]);
    },
  );

  orderTest("a barrier holds back later commands", async ({ tested, write, gate, value }) => {
    write(1, [gate]);
    assert.equal(tested.enqueueBarrier(), undefined);
    write(2);
    assert.equal(tested.flush(), undefined);
    await pause();
    assert.equal(value(), 0);
    gate.setStatus(COMPLETE);
    tested.finish();
    assert.equal(value(), 2);
  });

  orderTest(
    "failure spreads through wait lists, and callbacks still come",
    async ({ write, gate, value }) => {
      const first = write(1, [gate]);
      const second = write(2, [first]);
      const calls = Promise.all([first, second].map(settled));
      gate.setStatus(-5);
      const late = write(3, [gate]);
      await Promise.all([calls, settled(late)]);
      assert.deepEqual([first, second, late].map(statusOf), Array(3).fill(DEPENDENCY_FAILED));
      assert.equal(value(), 0);
      assertRefused(
        () => webcl.waitForEvents([second]),
        "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
      );
    },
  );

  orderTest("failure does not spread through mere order", ({ tested, write, gate, value }) => {
    write(1, [gate]);
    tested.enqueueBarrier();
    const next = write(2);
    gate.setStatus(-1);
    tested.finish();
    assert.deepEqual([statusOf(next), value()], [COMPLETE, 2]);
  });

  orderTest(
    "failure reaches what is held behind enqueueWaitForEvents",
    ({ tested, write, gate, value }) => {
      tested.enqueueWaitForEvents([gate]);
      const held = [write(1), write(2)];
      gate.setStatus(-1);
      tested.finish();
      assert.deepEqual([...held.map(statusOf), value()], [DEPENDENCY_FAILED, DEPENDENCY_FAILED, 0]);
      webcl.waitForEvents([write(3)]);
      assert.equal(value(), 3);
    },
  );

  orderTest(
    "releasing an unset user event cancels what is behind it",
    async ({ tested, write, gate, value }) => {
      const held = write(1, [gate]);
      gate.release();
      await settled(held);
      tested.finish();
      assert(statusOf(held) < 0);
      assert.equal(value(), 0);
    },
  );

  orderTest("a blocking call that could never end throws", ({ tested, buffer, write, gate }) => {
    const held = write(1, [gate]);
    tested.enqueueBarrier();
    assertRefused(() => tested.finish(), "INVALID_OPERATION");
    assertRefused(
      () => tested.enqueueReadBuffer(buffer, true, 0, 4, pattern(4)),
      "INVALID_OPERATION",
    );
    assertRefused(
      () => queue.enqueueReadBuffer(buffer, true, 0, 4, pattern(4), [held]),
      "INVALID_EVENT_WAIT_LIST",
    );
    assertRefused(() => webcl.waitForEvents([held]), "INVALID_EVENT_WAIT_LIST");
    gate.setStatus(COMPLETE);
    tested.finish();
  });

  orderTest("a chain of 50,000 commands fails with its user event", ({ tested, buffer, gate }) => {
    const source = bench.buffer(4);
    let last = gate;
    for (let count = 0; count < 50_000; count++) {
      tested.enqueueCopyBuffer(source, buffer, 0, 0, 4, [last], (last = new WebCLEvent()));
    }
    gate.setStatus(-1);
    tested.finish();
    assert.equal(statusOf(last), DEPENDENCY_FAILED);
  });

  if (properties === 0) continue;
  orderTest("a command passes one that is held", async ({ write, gate, value }) => {
    const held = write(1, [gate]);
    await settled(write(2));
    assert.equal(value(), 2);
    gate.setStatus(COMPLETE);
    await settled(held);
    assert.equal(value(), 1);
  });
}

test("the four times of every kind of command are in order", ({ skip }) => {
  requireQueueProperties(WebCL.QUEUE_PROFILING_ENABLE, skip);
  const profiled = context.createCommandQueue(device, WebCL.QUEUE_PROFILING_ENABLE);
  for (const command of Object.keys(COMMANDS)) {
    const [gate, event] = [bench.userEvent(), new WebCLEvent()];
    bench.enqueue(command, { waitList: [gate], event }, profiled);
    assertRefused(() => event.getProfilingInfo(TIMES[0]), "PROFILING_INFO_NOT_AVAILABLE");
    gate.setStatus(COMPLETE);
    profiled.finish();
    const times = TIMES.map((name) => event.getProfilingInfo(name));
    assert(
      times.every((time, index) => Number.isSafeInteger(time) && time >= (times[index - 1] ?? 0)),
      `${command}: ${times}`,
    );
    assertRefused(() => event.getProfilingInfo(NOT_A_CONSTANT), "INVALID_VALUE");
  }
});

refusals("getProfilingInfo", {
  PROFILING_INFO_NOT_AVAILABLE: {
    "a user event": () => bench.userEvent(COMPLETE).getProfilingInfo(TIMES[0]),
    "a queue without profiling": () => {
      const event = marker(queue);
      queue.finish();
      event.getProfilingInfo(TIMES[0]);
    },
  },
  INVALID_EVENT: { "an empty event": () => new WebCLEvent().getProfilingInfo(TIMES[0]) },
});
refusals("an event's getInfo", {
  INVALID_VALUE: { "an unknown name": () => marker(queue).getInfo(NOT_A_CONSTANT) },
  INVALID_EVENT: { "an empty event": () => statusOf(new WebCLEvent()) },
});
refusals("setCallback", {
  INVALID_VALUE: Object.fromEntries(
    ["RUNNING", "SUBMITTED", "QUEUED"].map((name) => [
      name,
      () => marker(queue).setCallback(WebCL[name], ignore),
    ]),
  ),
  INVALID_EVENT: { "an empty event": () => new WebCLEvent().setCallback(COMPLETE, ignore) },
  TypeError: { "null as callback": () => marker(queue).setCallback(COMPLETE, null) },
});
refusals("setStatus", {
  INVALID_VALUE: { "a positive status": () => bench.userEvent(WebCL.RUNNING) },
  INVALID_OPERATION: {
    "a completed event": () => bench.userEvent(COMPLETE).setStatus(-1),
    "a failed event": () => bench.userEvent(-1).setStatus(COMPLETE),
  },
});
refusals("enqueueMarker", {
  INVALID_EVENT: {
    "a used event": () => queue.enqueueMarker(marker(queue)),
    "a user event": () => queue.enqueueMarker(bench.userEvent()),
  },
});

for (const [subject, wait] of Object.entries({
  waitForEvents: (events) => webcl.waitForEvents(events),
  "waitForEvents with a callback": (events) => webcl.waitForEvents(events, ignore),
  enqueueWaitForEvents: (events) => queue.enqueueWaitForEvents(events),
})) {
  refusals(subject, {
    INVALID_VALUE: { "an empty list": () => wait([]) },
    INVALID_CONTEXT: {
      "events of two contexts": () => wait([marker(queue), marker(foreign.queue)]),
    },
    INVALID_EVENT_WAIT_LIST: {
      "null in the list": () => wait([null]),
      "a released event": () => wait([released(marker(queue))]),
    },
    TypeError: { "null as list": () => wait(null) },
  });
}

refusals("waitForEvents", {
  INVALID_EVENT_WAIT_LIST: {
    "an empty event": () => webcl.waitForEvents([new WebCLEvent()]),
    "an unset user event": () => webcl.waitForEvents([bench.userEvent()]),
  },
  EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: {
    "a failed user event": () => webcl.waitForEvents([bench.userEvent(-1)]),
  },
});
refusals(
  "waitForEvents",
  {
    INVALID_EVENT_WAIT_LIST: {
      "a user event that is set": () => webcl.waitForEvents([bench.userEvent(COMPLETE)]),
    },
  },
  strictTest,
);

const BLOCKING_CALLS = {
  createContext: () => webcl.createContext(),
  "createContext(platform)": () => webcl.createContext(webcl.getPlatforms()[0]),
  "createContext(device)": () => webcl.createContext(device),
  "createContext([device])": () => webcl.createContext([device]),
  createCommandQueue: () => context.createCommandQueue(),
  finish: () => queue.finish(),
  waitForEvents: () => webcl.waitForEvents([marker(queue)]),
  build: () => bench.program(IDLE_SOURCE),
};
const TRANSFERS = Object.keys(COMMANDS).filter((name) => /^(Read|Write)/.test(name));
for (const command of TRANSFERS)
  BLOCKING_CALLS[command] = () => bench.enqueue(command, { blocking: true });

for (const [source, register] of Object.entries({
  setCallback: (callback) => marker(queue).setCallback(COMPLETE, callback),
  finish: (callback) => queue.finish(callback),
  waitForEvents: (callback) => webcl.waitForEvents([marker(queue)], callback),
  build: (callback) => context.createProgram(IDLE_SOURCE).build(null, null, callback),
})) {
  const inCallback = (body) =>
    new Promise((resolve, reject) =>
      register(() => {
        try {
          resolve(body());
        } catch (error) {
          reject(error);
        }
      }),
    );

  strictTest(`a callback of ${source} may not block, but what follows it may`, async () => {
    await inCallback(() => {
      for (const [name, call] of Object.entries(BLOCKING_CALLS))
        assertRefused(call, "INVALID_OPERATION", name);
    });
    queue.finish();
  });

  test(`a callback of ${source} may start more work`, async () => {
    await inCallback(() => {
      for (const command of TRANSFERS) assert.equal(bench.enqueue(command), undefined);
      return finished(queue);
    });
  });
}
