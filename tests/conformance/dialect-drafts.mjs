// The drafts of 2012 and 2013, as WebKit, Nokia and node-webcl had them.

import { assert } from "webcl/test";
import { assertRefused, lenientTest as test } from "./support/checks.mjs";
import { BYTES, COUNT, SOURCE, input, scaled } from "./support/dialects.mjs";
import { Bench, device, lazy, pattern, platform } from "./support/fixtures.mjs";
import { prototypeBench } from "./support/prototype.mjs";

const draft = lazy(() => new Bench(webcl.createContext({ platform, devices: [device] })));
const program = lazy(() => draft().program(SOURCE));
const PROPERTIES = [WebCL.CONTEXT_PLATFORM, platform];

test("every old form of createContext makes a context whose commands return events", () => {
  const deviceType = device.getInfo(WebCL.DEVICE_TYPE);
  const forms = [
    [{}],
    [{ deviceType }],
    [{ platform, deviceType, shareGroup: 0, hint: null }],
    [{ platform: null, devices: device }],
    [{ platform: "MAC", devices: [device] }],
    [{ devices: [] }],
    [deviceType, PROPERTIES],
    [device, PROPERTIES],
    [[device], PROPERTIES],
    [PROPERTIES],
    [PROPERTIES, deviceType],
    [PROPERTIES, device],
    [null, device, null, null],
    [null, [device], null, null],
  ];
  for (const root of [webcl, WebCL, new WebCL()]) {
    forms.forEach((form, index) => {
      const context = root.createContext(...form);
      assert(context instanceof WebCLContext, `form ${index}`);
      assert.equal(context.getInfo(WebCL.CONTEXT_DEVICES)[0], device, `form ${index}`);
      assert(context.createCommandQueue().enqueueMarker() instanceof WebCLEvent, `form ${index}`);
      context.releaseAll();
    });
  }
  assertRefused(() => webcl.createContext({ devices: [platform] }), "INVALID_DEVICE");
  assertRefused(() => webcl.createContext({ platform: device }), "INVALID_PLATFORM");
  assertRefused(() => webcl.createContext({ deviceType: 0x40 }), "INVALID_DEVICE_TYPE");
});

test("a queue's first argument is a device, a list, nothing or the flags", () => {
  const flags = WebCL.QUEUE_PROFILING_ENABLE;
  for (const context of [draft().context, webcl.createContext(device)]) {
    for (const form of [[device, flags], [[device], flags], [undefined, flags], [flags]]) {
      const queue = context.createCommandQueue(...form);
      assert.equal(queue.getInfo(WebCL.QUEUE_DEVICE), device);
      assert.equal(queue.getInfo(WebCL.QUEUE_PROPERTIES), flags);
    }
  }
});

test("a launch needs no number of dimensions, in a context of any kind", () => {
  const source = `kernel void where(global int* out) {
    out[get_global_id(1) * 4 + get_global_id(0)] = get_work_dim() * 10 + get_local_size(0); }`;
  for (const context of [draft().context, prototypeBench().context, webcl.createContext(device)]) {
    const bench = new Bench(context);
    const kernel = bench.program(source).createKernel("where");
    const out = bench.buffer(32);
    const event = new WebCL.WebCLEvent();
    kernel.setArg(0, out);
    bench.queue.enqueueNDRangeKernel(kernel, [2, 1], new Int32Array([2, 1]), [2, 1], null, event);
    bench.queue.enqueueNDRangeKernel(kernel, null, [2], [2], [event]);
    assert.deepEqual([...bench.read(out, Int32Array)], [12, 12, 0, 0, 0, 0, 22, 22]);
    assertRefused(
      () => bench.queue.enqueueNDRangeKernel(kernel, null, []),
      "INVALID_WORK_DIMENSION",
    );
  }
});

test("the kernel's signature decides a type, whichever tag is given", () => {
  const { queue } = draft();
  const kernel = program().createKernel("scale");
  const { type, types } = WebCL;
  const tags = [window.WebCLKernelArgumentTypes.UINT, 5, 7, types.UINT, type.INT | type.UNSIGNED];
  assert.deepEqual(tags, [5, 5, 7, 7, type.UINT]);
  for (const method of ["setArg", "setKernelArg"]) {
    for (const tag of tags) {
      const data = draft().buffer(input());
      kernel[method](0, data, type.MEM);
      kernel[method](1, data, types.MEM);
      kernel[method](2, 2, tag);
      kernel[method](3, COUNT, tag);
      queue.enqueueNDRangeKernel(kernel, null, [COUNT], null);
      assert.deepEqual(draft().read(data, Float32Array), scaled(2));
    }
  }
});

test("a size of local memory is a tagged number, or a Uint32Array", () => {
  const kernel = program().createKernel("reverse");
  const { LOCAL_MEMORY_SIZE } = window.WebCLKernelArgumentTypes;
  for (const size of [
    [BYTES, LOCAL_MEMORY_SIZE],
    [BYTES, WebCL.type.LOCAL],
    [Uint32Array.of(BYTES)],
  ]) {
    const data = draft().buffer(input());
    kernel.setArg(0, data);
    kernel.setArg(1, ...size);
    draft().queue.enqueueNDRangeKernel(kernel, null, [COUNT], [COUNT]);
    assert.deepEqual(draft().read(data, Float32Array), input().reverse());
  }
});

test("a transfer takes an ArrayBuffer, or a description of a region", () => {
  const { context, queue } = draft();
  const buffer = context.createBuffer(WebCL.MEM_READ_WRITE, 8, pattern(8).buffer);
  queue.enqueueWriteBuffer(buffer, true, { buffer: Uint8Array.of(1, 2, 3), offset: 1, size: 2 });
  queue.enqueueWriteBuffer(buffer, false, { buffer: Uint8Array.of(9), origin: [7], size: [1] });
  const expected = pattern(8);
  expected.set([1, 2], 1);
  expected[7] = 9;
  const [described, bare] = [new Uint8Array(8), new ArrayBuffer(4)];
  assert(
    queue.enqueueReadBuffer(buffer, true, { buffer: described }, null, true) instanceof WebCLEvent,
  );
  queue.enqueueReadBuffer(buffer, true, 4, 4, bare);
  assert.deepEqual(described, expected);
  assert.deepEqual(new Uint8Array(bare), expected.slice(4));
  assertRefused(() => queue.enqueueReadBuffer(buffer, true, 0, 8, bare), "INVALID_VALUE");
});

test("callbacks get the script's data", async () => {
  const { context, queue } = draft();
  const event = queue.enqueueMarker();
  const called = (start) => new Promise((done) => start((...values) => done(values)));
  const [given, data] = await called((back) => event.setCallback(WebCL.COMPLETE, back, "event"));
  assert(given === event && given.status === WebCL.COMPLETE && data === "event");
  assert.deepEqual(await called((back) => webcl.waitForEvents([event], back, "wait")), ["wait"]);
  const fresh = () => context.createProgram(SOURCE);
  assert.deepEqual(await called((back) => fresh().build([device], "", back, "WebKit")), ["WebKit"]);
  assert.deepEqual(
    await called((back) =>
      fresh().build([device], null, "node", (status, own) => back(status, own)),
    ),
    [WebCL.SUCCESS, "node"],
  );
});

test("a marker and a barrier take a wait list and an event", () => {
  for (const name of ["enqueueMarker", "enqueueBarrier"]) {
    const bench = new Bench(draft().context);
    const [gate, event] = [bench.userEvent(), new WebCLEvent()];
    bench.queue[name]([gate], event);
    assert.equal(event.status, WebCL.QUEUED, name);
    gate.setUserEventStatus(WebCL.COMPLETE);
    bench.queue.finish();
    assert.equal(event.status, WebCL.COMPLETE, name);
  }
});

test("a mapped buffer is written back when it is unmapped, unless it was only to be read", () => {
  for (const bench of [draft(), new Bench()]) {
    const { queue } = bench;
    const buffer = bench.buffer(input());
    const written = queue.enqueueMapBuffer(buffer, WebCL.TRUE, WebCL.MAP_WRITE, 8, 8);
    new Float32Array(written)[1] = -1;
    queue.enqueueUnmapMemObject(buffer, written);
    const read = queue.enqueueMapBuffer(buffer, true, WebCL.MAP_READ, 0, BYTES);
    const expected = input().fill(-1, 3, 4);
    assert.deepEqual(new Float32Array(read), expected);
    new Float32Array(read).fill(7);
    assertRefused(() => queue.enqueueUnmapMemObject(bench.buffer(4), read), "INVALID_VALUE");
    queue.enqueueUnmapMemObject(buffer, read);
    assert.deepEqual(bench.read(buffer, Float32Array), expected);

    assertRefused(() => queue.enqueueUnmapMemObject(buffer, read), "INVALID_VALUE");
    for (const [flags, offset, size] of [
      [0, 0, 4],
      [1, 4, BYTES],
      [1, 0, 2 ** 50],
      [1, 0, NaN],
    ]) {
      assertRefused(
        () => queue.enqueueMapBuffer(buffer, true, flags, offset, size),
        "INVALID_VALUE",
      );
    }
  }
});

test("node-webcl's images are described by `size`, and can be mapped", () => {
  const { queue } = draft();
  const descriptor = {
    order: WebCL.RGBA,
    data_type: WebCL.UNSIGNED_INT8,
    size: [2, 2],
    rowPitch: 8,
  };
  const image = draft().image(descriptor, pattern(16));
  const column = queue.enqueueMapImage(
    image,
    true,
    WebCL.MAP_READ | WebCL.MAP_WRITE,
    [1, 0, 0],
    [1, 2, 1],
  );
  assert.deepEqual(
    [...new Uint8Array(column)],
    [...pattern(16).slice(4, 8), ...pattern(16).slice(12)],
  );
  new Uint8Array(column).fill(0);
  queue.enqueueUnmapMemObject(image, column);
  assert.deepEqual(draft().readImage(image), pattern(16).fill(0, 4, 8).fill(0, 12));
});

test("a sub-buffer takes C's three arguments", () => {
  const whole = draft().buffer(pattern(8));
  const part = whole.createSubBuffer(0, WebCL.BUFFER_CREATE_TYPE_REGION, { origin: 0, size: 4 });
  assert.deepEqual(draft().read(part), pattern(4));
});

test("getExtension takes a name in any case, and gives null for one that is not there", () => {
  for (const owner of [webcl, platform, device]) {
    assert.equal(owner.getExtension("KHR_NOTHING"), null);
    for (const name of owner.getSupportedExtensions()) {
      const extension = owner.getExtension(name.toUpperCase());
      assert(extension.createContext({ devices: [device] }) instanceof WebCLContext, name);
    }
  }
});
