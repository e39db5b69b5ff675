// webcl-host: --strict
// The rules that commands share, and every exception of the transfers and copies.

import { test, assert } from "webcl/test";
import { assertInfo, assertRefused, refusals, strictTest } from "./support/checks.mjs";
import { BUFFER_SIZE, COMMANDS, CommandBench, IMAGE_SIDE } from "./support/commands.mjs";
import { marker, released, statusOf } from "./support/fixtures.mjs";

const bench = new CommandBench();
const foreign = new CommandBench();
const { context, queue } = bench;

/** Like `refusals`, but each cause gives the arguments to change. */
function refusedChanges(command, table, declare = test) {
  for (const [name, causes] of Object.entries(table)) {
    for (const [cause, changes] of Object.entries(causes)) {
      const action = () =>
        bench.enqueue(command, typeof changes === "function" ? changes() : changes);
      refusals(`enqueue${command}`, { [name]: { [cause]: action } }, declare);
    }
  }
}

function checkEvents(command, type) {
  test(`enqueue${command} fills its event and returns nothing`, () => {
    const event = new WebCLEvent();
    assert.equal(bench.enqueue(command, { waitList: [marker(queue)], event }), undefined);
    webcl.waitForEvents([event]);
    assertInfo((name) => event.getInfo(name), {
      EVENT_COMMAND_TYPE: WebCL[`COMMAND_${type}`],
      EVENT_COMMAND_QUEUE: queue,
      EVENT_CONTEXT: context,
      EVENT_COMMAND_EXECUTION_STATUS: WebCL.COMPLETE,
    });
  });

  test(`enqueue${command} waits for its list, and shares its fate`, () => {
    for (const [status, outcome] of [
      [WebCL.COMPLETE, WebCL.COMPLETE],
      [-1, WebCL.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST],
    ]) {
      const [gate, event] = [bench.userEvent(), new WebCLEvent()];
      bench.enqueue(command, { waitList: [gate], event });
      queue.flush();
      assert(statusOf(event) > WebCL.RUNNING);
      gate.setStatus(status);
      queue.finish();
      assert.equal(statusOf(event), outcome);
    }
  });

  test(`a refused enqueue${command} leaves its event usable`, () => {
    const event = new WebCLEvent();
    assertRefused(
      () => bench.enqueue(command, { waitList: [event], event }),
      "INVALID_EVENT_WAIT_LIST",
    );
    bench.enqueue(command, { waitList: [], event });
    queue.finish();
    assert.equal(statusOf(event), WebCL.COMPLETE);
  });

  refusedChanges(command, {
    INVALID_CONTEXT: {
      "an event of another context": () => ({ waitList: [marker(foreign.queue)] }),
    },
    INVALID_EVENT_WAIT_LIST: {
      "null in the wait list": () => ({ waitList: [marker(queue), null] }),
      "a queue in the wait list": { waitList: [queue] },
      "an empty event in the wait list": () => ({ waitList: [new WebCLEvent()] }),
      "a released event in the wait list": () => ({ waitList: [released(marker(queue))] }),
    },
    INVALID_EVENT: {
      "a used event": () => ({ event: marker(queue) }),
      "a user event to fill": () => ({ event: bench.userEvent() }),
      "a released event to fill": () => ({ event: released(new WebCLEvent()) }),
    },
    TypeError: {
      "a string as wait list": { waitList: "events" },
      "a plain object as event": { event: {} },
    },
  });
  refusals(`enqueue${command}`, {
    INVALID_COMMAND_QUEUE: {
      "a released queue": () => bench.enqueue(command, {}, released(context.createCommandQueue())),
    },
  });
}

function checkObject(command, name, sample) {
  const isKernel = sample instanceof WebCLKernel;
  refusedChanges(command, {
    INVALID_CONTEXT: {
      [`${name} of another context`]: () => ({ [name]: foreign.argumentsOf(command)[name] }),
    },
    [isKernel ? "INVALID_KERNEL" : "INVALID_MEM_OBJECT"]: {
      [`a released ${name}`]: () => ({ [name]: released(sample) }),
    },
    TypeError: {
      [`null as ${name}`]: { [name]: null },
      [`a context as ${name}`]: { [name]: context },
    },
  });
  if (isKernel) return;
  const otherKind =
    sample instanceof WebCLImage
      ? bench.buffer(BUFFER_SIZE)
      : bench.image({ width: IMAGE_SIDE, height: IMAGE_SIDE });
  refusedChanges(command, {
    INVALID_MEM_OBJECT: { [`the other kind of memory as ${name}`]: { [name]: otherKind } },
  });
}

const OUT_OF_RANGE = [-1, BUFFER_SIZE + 4, 2 ** 31, 2 ** 32, 2 ** 32 + 16, 2 ** 53, 2 ** 64];

function checkNumber(command, name) {
  test(`enqueue${command} throws INVALID_VALUE for ${name} out of range`, () => {
    for (const value of OUT_OF_RANGE) {
      assertRefused(() => bench.enqueue(command, { [name]: value }), "INVALID_VALUE", value);
    }
  });
}

function checkCoordinates(command, name, sample) {
  test(`enqueue${command} throws INVALID_VALUE for ${name} out of range`, () => {
    for (const axis of sample.keys()) {
      for (const value of name === "region" ? [0, ...OUT_OF_RANGE] : OUT_OF_RANGE) {
        const list = Object.assign([...sample], { [axis]: value });
        assertRefused(() => bench.enqueue(command, { [name]: list }), "INVALID_VALUE", list);
      }
    }
  });
  refusedChanges(command, { TypeError: { [`a number as ${name}`]: { [name]: 1 } } });
  refusedChanges(
    command,
    {
      INVALID_VALUE: {
        [`a short ${name}`]: { [name]: sample.slice(1) },
        [`a long ${name}`]: { [name]: [...sample, name === "region" ? 1 : 0] },
      },
    },
    strictTest,
  );
}

function checkHostTransfer(command) {
  const blockOn = (event) => ({ blocking: true, waitList: [event] });
  refusedChanges(command, {
    INVALID_VALUE: { "a short array": { host: new Uint32Array(64).subarray(0, 3) } },
    INVALID_EVENT_WAIT_LIST: {
      "blocking on an unset user event": () => blockOn(bench.userEvent()),
      "blocking on an empty event": () => blockOn(new WebCLEvent()),
    },
    EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: {
      "blocking on a failed event": () => blockOn(bench.userEvent(-1)),
    },
    TypeError: { "null as array": { host: null }, "a plain object as array": { host: {} } },
  });
  refusedChanges(
    command,
    {
      INVALID_EVENT_WAIT_LIST: {
        "blocking on a user event that is set": () => blockOn(bench.userEvent(WebCL.COMPLETE)),
      },
      TypeError: { "a bare ArrayBuffer": { host: new ArrayBuffer(BUFFER_SIZE) } },
    },
    strictTest,
  );
}

for (const [command, [type]] of Object.entries(COMMANDS)) {
  checkEvents(command, type);
  for (const [name, sample] of Object.entries(bench.argumentsOf(command))) {
    if (sample?.release) checkObject(command, name, sample);
    else if (command === "NDRangeKernel") continue;
    else if (typeof sample === "number") checkNumber(command, name);
    else if (Array.isArray(sample)) checkCoordinates(command, name, sample);
    else if (name === "host") checkHostTransfer(command);
  }
}

const JUST_PAST = BUFFER_SIZE - 15;
const EDGE = IMAGE_SIDE - 1;

for (const direction of ["Read", "Write"]) {
  refusedChanges(`${direction}Buffer`, {
    INVALID_VALUE: { "a byte past the end": { offset: JUST_PAST } },
  });
  refusedChanges(
    `${direction}Buffer`,
    { INVALID_VALUE: { "part of an element": { size: 6 } } },
    strictTest,
  );
  refusedChanges(`${direction}BufferRect`, {
    INVALID_VALUE: {
      "a buffer row pitch below the width": { bufferRowPitch: 4 },
      "a host row pitch below the width": { hostRowPitch: 4 },
      "a buffer slice pitch below the rows": { bufferSlicePitch: 8 },
      "a host slice pitch below the rows": { hostSlicePitch: 8 },
    },
  });
  refusedChanges(
    `${direction}BufferRect`,
    {
      INVALID_VALUE: {
        "a row pitch that splits an element": { hostRowPitch: 10 },
        "a slice pitch that splits an element": { region: [2, 2, 2], hostSlicePitch: 6 },
      },
    },
    strictTest,
  );
  refusedChanges(`${direction}Image`, {
    INVALID_VALUE: {
      "a column past the edge": { origin: [EDGE, 0] },
      "a row past the edge": { origin: [0, EDGE] },
      "a row pitch below the width": { hostRowPitch: 4 },
    },
  });
  refusedChanges(
    `${direction}Image`,
    { INVALID_VALUE: { "a row pitch that splits an element": { hostRowPitch: 10 } } },
    strictTest,
  );
}

const buffer = bench.buffer(BUFFER_SIZE);
const size = { width: IMAGE_SIDE, height: IMAGE_SIDE };
const image = bench.image(size);
const oneBuffer = { srcBuffer: buffer, dstBuffer: buffer };

refusedChanges("CopyBuffer", {
  INVALID_VALUE: {
    "a byte past the source": { srcOffset: JUST_PAST },
    "a byte past the target": { dstOffset: JUST_PAST },
  },
  MEM_COPY_OVERLAP: {
    "the same range": oneBuffer,
    "a shared last byte": { ...oneBuffer, dstOffset: 15 },
    "a shared first byte": { ...oneBuffer, srcOffset: 15 },
  },
});
refusedChanges("CopyBufferRect", {
  INVALID_VALUE: {
    "a source pitch below the width": { srcRowPitch: 7 },
    "a target pitch below the rows": { dstSlicePitch: 8 },
  },
  MEM_COPY_OVERLAP: {
    "the same region": oneBuffer,
    "a shared slice": { ...oneBuffer, dstOrigin: [0, 0, 1] },
  },
});
refusedChanges("CopyImage", {
  INVALID_VALUE: {
    "a column past the source": { srcOrigin: [EDGE, 0] },
    "a row past the target": { dstOrigin: [0, EDGE] },
  },
  IMAGE_FORMAT_MISMATCH: {
    "another channel type": { dstImage: bench.image({ ...size, channelType: WebCL.SIGNED_INT8 }) },
  },
  MEM_COPY_OVERLAP: { "a shared pixel": { srcImage: image, dstImage: image, dstOrigin: [1, 1] } },
});
refusedChanges("CopyImageToBuffer", {
  INVALID_VALUE: {
    "a pixel past the buffer": { dstOffset: BUFFER_SIZE - 12 },
    "a row past the image": { srcOrigin: [0, EDGE] },
  },
});
refusedChanges("CopyBufferToImage", {
  INVALID_VALUE: {
    "a pixel past the buffer": { srcOffset: BUFFER_SIZE - 12 },
    "a row past the image": { dstOrigin: [0, EDGE] },
  },
});
