// webcl-host: --strict
// Making contexts, command queues and samplers.

import { test, assert } from "webcl/test";
import { assertInfo, assertRefused, refusals, strictTest } from "./support/checks.mjs";
import {
  Bench,
  NOT_A_CONSTANT,
  device,
  hasQueueProperties,
  platform,
} from "./support/fixtures.mjs";

const bench = new Bench();
const { context } = bench;
const type = device.getInfo(WebCL.DEVICE_TYPE) & ~WebCL.DEVICE_TYPE_DEFAULT;

for (const [form, values] of Object.entries({
  nothing: [],
  undefined: [undefined],
  "the default type": [WebCL.DEVICE_TYPE_DEFAULT],
  "a type": [type],
  "a platform": [platform],
  "a platform and a type": [platform, type],
  "a platform and all types": [platform, WebCL.DEVICE_TYPE_ALL],
  "a device": [device],
  "a list of devices": [[device]],
})) {
  test(`createContext takes ${form}`, () => {
    const made = webcl.createContext(...values);
    const devices = made.getInfo(WebCL.CONTEXT_DEVICES);
    assert(devices.includes(device));
    assert.equal(made.getInfo(WebCL.CONTEXT_NUM_DEVICES), devices.length);
    made.release();
  });
}

refusals("createContext", {
  INVALID_DEVICE_TYPE: {
    "an unknown type": () => webcl.createContext(NOT_A_CONSTANT),
    "a platform and an unknown type": () => webcl.createContext(platform, NOT_A_CONSTANT),
  },
  INVALID_VALUE: { "an empty list": () => webcl.createContext([]) },
  INVALID_DEVICE: {
    "null in the list": () => webcl.createContext([device, null]),
    "a platform in the list": () => webcl.createContext([platform]),
  },
});

refusals(
  "createContext",
  {
    INVALID_DEVICE_TYPE: {
      "all types without a platform": () => webcl.createContext(WebCL.DEVICE_TYPE_ALL),
    },
  },
  strictTest,
);

strictTest("createContext refuses an object that is neither platform nor device", () => {
  assert.throws(() => webcl.createContext({}));
  assert.throws(() => webcl.createContext(context));
  assert.throws(() => webcl.createContext({}, type));
});

test("createContext refuses devices of two platforms", ({ skip }) => {
  const other = webcl.getPlatforms()[1] ?? skip("the machine has one platform");
  assertRefused(() => webcl.createContext([device, other.getDevices()[0]]), "INVALID_DEVICE");
});

test("a queue is in order and without profiling by default", () => {
  for (const values of [[], [null], [device], [undefined, undefined], [null, 0]]) {
    const queue = context.createCommandQueue(...values);
    assertInfo((name) => queue.getInfo(name), {
      QUEUE_CONTEXT: context,
      QUEUE_DEVICE: device,
      QUEUE_PROPERTIES: 0,
    });
  }
});

test("a queue has the properties asked for, if the device has them", () => {
  const { QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE: outOfOrder, QUEUE_PROFILING_ENABLE: profiling } =
    WebCL;
  for (const properties of [outOfOrder, profiling, outOfOrder | profiling]) {
    const create = () => context.createCommandQueue(device, properties);
    if (hasQueueProperties(properties))
      assert.equal(create().getInfo(WebCL.QUEUE_PROPERTIES), properties);
    else assertRefused(create, "INVALID_QUEUE_PROPERTIES");
  }
});

refusals("createCommandQueue", {
  INVALID_VALUE: { "an unknown property": () => context.createCommandQueue(device, 4) },
  TypeError: { "a platform": () => context.createCommandQueue(platform) },
});

test("a sampler can be made in every valid combination of modes, and no other", () => {
  for (const addressing of ["CLAMP", "CLAMP_TO_EDGE", "REPEAT", "MIRRORED_REPEAT"]) {
    for (const filter of [WebCL.FILTER_NEAREST, WebCL.FILTER_LINEAR]) {
      for (const normalized of [false, true]) {
        const mode = WebCL[`ADDRESS_${addressing}`];
        const create = () => context.createSampler(normalized, mode, filter);
        if (!normalized && addressing.endsWith("REPEAT")) {
          assertRefused(create, "INVALID_VALUE", addressing);
          continue;
        }
        const sampler = create();
        assertInfo((name) => sampler.getInfo(name), {
          SAMPLER_CONTEXT: context,
          SAMPLER_NORMALIZED_COORDS: normalized,
          SAMPLER_ADDRESSING_MODE: mode,
          SAMPLER_FILTER_MODE: filter,
        });
      }
    }
  }
});

refusals("createSampler", {
  INVALID_VALUE: {
    "an unknown addressing mode": () =>
      context.createSampler(true, NOT_A_CONSTANT, WebCL.FILTER_NEAREST),
    "an unknown filter": () => context.createSampler(true, WebCL.ADDRESS_CLAMP, NOT_A_CONSTANT),
  },
});

refusals("getInfo", {
  INVALID_VALUE: {
    "an unknown name on a context": () => context.getInfo(WebCL.QUEUE_DEVICE),
    "an unknown name on a queue": () => bench.queue.getInfo(WebCL.CONTEXT_DEVICES),
    "an unknown name on a sampler": () => bench.sampler().getInfo(NOT_A_CONSTANT),
  },
});

strictTest("ADDRESS_NONE, context properties and reference counts are refused", () => {
  const ADDRESS_NONE = 0x1130;
  assertRefused(
    () => context.createSampler(true, ADDRESS_NONE, WebCL.FILTER_NEAREST),
    "INVALID_VALUE",
  );
  for (const [object, name] of [
    [context, 0x1080],
    [context, 0x1082],
    [bench.queue, 0x1092],
    [bench.buffer(4), 0x1105],
    [bench.sampler(), 0x1150],
  ]) {
    assertRefused(() => object.getInfo(name), "INVALID_VALUE", name);
  }
});
