// The device under test, and short ways to make objects on it.

/** The host lists the chosen device first, and its platform. */
export const [platform] = webcl.getPlatforms();
export const [device, secondDevice] = platform.getDevices();

export const NOT_A_CONSTANT = 0x7654;
export const ACCESS_MODES = [WebCL.MEM_READ_WRITE, WebCL.MEM_WRITE_ONLY, WebCL.MEM_READ_ONLY];
export const QUEUE_ORDERS = {
  "in-order": 0,
  "out-of-order": WebCL.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
};
export const TYPED_ARRAYS = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
];

export const subBufferAlignment = device.getInfo(WebCL.DEVICE_MEM_BASE_ADDR_ALIGN) / 8;

/** Undefined on a machine that has every type of device. */
export const missingDeviceType = [
  WebCL.DEVICE_TYPE_ACCELERATOR,
  WebCL.DEVICE_TYPE_GPU,
  WebCL.DEVICE_TYPE_CPU,
].find((type) =>
  webcl
    .getPlatforms()
    .flatMap((each) => each.getDevices())
    .every((each) => (each.getInfo(WebCL.DEVICE_TYPE) & type) === 0),
);

export const hasQueueProperties = (properties) =>
  (device.getInfo(WebCL.DEVICE_QUEUE_PROPERTIES) & properties) === properties;

export function requireQueueProperties(properties, skip) {
  if (!hasQueueProperties(properties)) skip(`the device lacks queue properties ${properties}`);
}

export function requireSecondDevice(skip) {
  if (secondDevice === undefined) skip("the platform has one device");
}

export class Bench {
  constructor(context = webcl.createContext(device)) {
    this.context = context;
    this.queue = context.createCommandQueue(device, 0);
  }

  /** Takes a size in bytes, or the contents. */
  buffer(source, flags = WebCL.MEM_READ_WRITE) {
    return typeof source === "number"
      ? this.context.createBuffer(flags, source)
      : this.context.createBuffer(flags, source.byteLength, source);
  }

  image(descriptor, contents) {
    return this.context.createImage(WebCL.MEM_READ_WRITE, descriptor, contents);
  }

  sampler() {
    return this.context.createSampler(false, WebCL.ADDRESS_CLAMP, WebCL.FILTER_NEAREST);
  }

  program(source, options) {
    const program = this.context.createProgram(source);
    program.build(null, options);
    return program;
  }

  read(buffer, Type = Uint8Array) {
    const contents = new Type(buffer.getInfo(WebCL.MEM_SIZE) / Type.BYTES_PER_ELEMENT);
    this.queue.enqueueReadBuffer(buffer, true, 0, contents.byteLength, contents);
    return contents;
  }

  readImage(image, pixelSize = 4) {
    const { width, height } = image.getInfo();
    const contents = new Uint8Array(width * height * pixelSize);
    this.queue.enqueueReadImage(image, true, [0, 0], [width, height], 0, contents);
    return contents;
  }

  /** One group shape throughout, because some drivers compile a kernel again for each. */
  launch(kernel, values, global = [1]) {
    values.forEach((value, index) => kernel.setArg(index, value));
    this.queue.enqueueNDRangeKernel(
      kernel,
      global.length,
      null,
      global,
      global.map(() => 1),
    );
  }

  userEvent(status) {
    const event = this.context.createUserEvent();
    if (status !== undefined) event.setStatus(status);
    return event;
  }
}

export function lazy(make) {
  let value;
  return () => (value ??= make());
}

export function released(object) {
  object.release();
  return object;
}

export function marker(queue) {
  const event = new WebCLEvent();
  queue.enqueueMarker(event);
  return event;
}

export const statusOf = (event) => event.getInfo(WebCL.EVENT_COMMAND_EXECUTION_STATUS);
export const settled = (event) => new Promise((done) => event.setCallback(WebCL.COMPLETE, done));
export const finished = (queue) => new Promise((done) => queue.finish(done));

/** Gives a callback that must not come a chance to come. */
export const pause = () => new Promise((done) => setTimeout(done, 20));

/** Bytes that are never zero, and do not repeat with any power of two. */
export const pattern = (length, start = 0) =>
  Uint8Array.from({ length }, (_, index) => ((start + index * 7) % 251) + 1);

/** Growing a WebAssembly memory is the one way to detach a buffer that every V8 has. */
export function detachable(Type, length) {
  const memory = new WebAssembly.Memory({ initial: 1 });
  return { view: new Type(memory.buffer, 0, length), memory, detach: () => memory.grow(0) };
}

/** A rectangular copy in JavaScript. Each side is `{ bytes, origin, rowPitch, slicePitch }`. */
export function copyRegion(from, to, [width, height, depth = 1]) {
  const offsetIn = (side, row, slice) => {
    const [x, y, z = 0] = side.origin;
    const rowPitch = side.rowPitch || width;
    return x + (y + row) * rowPitch + (z + slice) * (side.slicePitch || rowPitch * height);
  };
  for (let slice = 0; slice < depth; slice++) {
    for (let row = 0; row < height; row++) {
      const start = offsetIn(from, row, slice);
      to.bytes.set(from.bytes.subarray(start, start + width), offsetIn(to, row, slice));
    }
  }
  return to.bytes;
}
