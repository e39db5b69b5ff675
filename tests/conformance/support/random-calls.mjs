// Calls every method that the prototypes have with arguments that are mostly valid and partly
// hostile. A result or an exception is right; a crash or a hang is not.

import { assert } from "webcl/test";
import { strict } from "./checks.mjs";
import { COMMANDS, CommandBench, IDLE_SOURCE } from "./commands.mjs";
import {
  TYPED_ARRAYS,
  detachable,
  device,
  marker,
  pattern,
  platform,
  subBufferAlignment,
} from "./fixtures.mjs";
import { Random } from "./random.mjs";

const CALLS_PER_WORLD = 1500;
const ignore = () => {};

// These touch no memory, so no argument can make them misbehave.
const HARMLESS_SOURCE = `${IDLE_SOURCE}
  kernel void kinds(global int* a, local int* b, read_only image2d_t c, sampler_t d, float3 e, long f) {}`;

// Either small, or too large for any device, so that nothing large is ever allocated or launched.
const SMALL_NUMBERS = [0, 0, 1, 1, 2, 3, 4, 8, 16, 255, 256, 257, 0.5, -0, NaN];
const HUGE_NUMBERS = [
  -1,
  -(2 ** 31),
  2 ** 48,
  2 ** 53,
  2 ** 63,
  2 ** 64,
  1e300,
  Infinity,
  -Infinity,
];
// A device might accept these as the size of an allocation or a launch.
const WRAPPING_NUMBERS = [2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 4];
const TAKES_REAL_SIZES = /^(create(Buffer|Image)|allocate|enqueueNDRangeKernel)/;
// These lose the world or cost a build or a context, so they are called less often.
const RARE = /^(release|build|createContext)/;

const CONSTANT_NAMES = Object.getOwnPropertyNames(WebCL).filter((name) => /^[A-Z]/.test(name));

function methodsOf(object) {
  const names = new Set();
  const isBuiltIn = (holder) => holder === Object.prototype || holder === Function.prototype;
  for (let holder = object; !isBuiltIn(holder); holder = Object.getPrototypeOf(holder)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (typeof value === "function" && name !== "constructor") names.add(name);
    }
  }
  return [...names];
}

/** A context with one of everything, and whatever the calls have returned since. */
class World {
  #random;
  #templates;
  #objects;
  #methods = new Map();
  #memory = detachable(Uint8Array, 256);
  #method = "";

  constructor(random, historical) {
    this.#random = random;
    const bench = new CommandBench(historical ? WebCL.createContext([], [device]) : undefined);
    const program = bench.program(HARMLESS_SOURCE);
    const [buffer, image, sampler] = [
      bench.buffer(subBufferAlignment + 256),
      bench.image({ width: 8, height: 8 }),
      bench.sampler(),
    ];
    const kernel = program.createKernel("kinds");
    [buffer, Uint32Array.of(4), image, sampler, new Float32Array(3), new Uint32Array(2)].forEach(
      (value, index) => kernel.setArg(index, value),
    );
    bench.idleKernel = () => kernel;
    this.#objects = [
      webcl,
      platform,
      device,
      bench.context,
      bench.queue,
      program,
      kernel,
      buffer,
      image,
      sampler,
      buffer.createSubBuffer(WebCL.MEM_READ_WRITE, subBufferAlignment, 256),
      marker(bench.queue),
      bench.userEvent(),
      new WebCLEvent(),
      bench.context.createCommandQueue(device, device.getInfo(WebCL.DEVICE_QUEUE_PROPERTIES)),
      ...(strict ? [] : [WebCL, WebCL.getUtils(), WebCL.createDataObject()]),
    ];
    this.#templates = Object.fromEntries(
      Object.keys(COMMANDS).map((command) => [
        `enqueue${command}`,
        Object.values(bench.argumentsOf(command)),
      ]),
    );
  }

  /** Every class is as likely as any other, however many objects it has. */
  #object() {
    const types = new Set(this.#objects.map(Object.getPrototypeOf));
    const type = this.#random.pick([...types]);
    return this.#random.pick(this.#objects.filter((each) => Object.getPrototypeOf(each) === type));
  }

  #instance(type) {
    return this.#random.pick(this.#objects.filter((each) => each instanceof type).slice(-12));
  }

  #number() {
    const wrapping = TAKES_REAL_SIZES.test(this.#method) ? [] : WRAPPING_NUMBERS;
    return this.#random.pick(
      this.#random.percent(70) ? SMALL_NUMBERS : [...HUGE_NUMBERS, ...wrapping],
    );
  }

  #constant(prefix) {
    return WebCL[this.#random.pick(CONSTANT_NAMES.filter((name) => name.includes(prefix)))];
  }

  #view() {
    const random = this.#random;
    const Type = random.pick([...TYPED_ARRAYS, DataView]);
    const bytes = random.pick([0, 1, 2, 3, 4, 16, 256]) * (Type.BYTES_PER_ELEMENT ?? 1);
    if (random.percent(40)) return this.#memory.view;
    return new Type(random.percent(30) ? new SharedArrayBuffer(bytes) : pattern(bytes).buffer);
  }

  /** What a getter or valueOf does in the middle of a call. */
  #sabotage(participants) {
    const random = this.#random;
    random.pick([
      () => this.#memory.detach(),
      () => this.#memory.detach(),
      () => random.percent(10) && random.pick(participants)?.release?.(),
      () => random.pick(participants)?.allocate?.(1),
      () => participants.filter(Array.isArray).forEach((list) => Reflect.set(list, "length", 0)),
      () => this.#instance(WebCLUserEvent).setStatus(random.pick([0, -1])),
      () => {
        throw new RangeError("thrown by a getter");
      },
    ])();
  }

  #disguise(value, participants) {
    const get = (result) => () => (this.#sabotage(participants), result);
    if (typeof value !== "object" || value === null)
      return { valueOf: get(value), toString: get(value) };
    if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype)
      return new Proxy(value, {});
    const key = this.#random.pick(Object.keys(value)) ?? 0;
    return Object.defineProperty(Array.isArray(value) ? [...value] : { ...value }, key, {
      get: get(value[key]),
    });
  }

  #junk() {
    const random = this.#random;
    const list = (make) => Array.from({ length: random.below(5) }, make);
    return random.pick([
      () => this.#number(),
      () => this.#number(),
      () => this.#object(),
      () => this.#object(),
      () => this.#view(),
      () => list(() => this.#number()),
      () => list(() => this.#object()),
      () =>
        random.pick([
          null,
          undefined,
          true,
          "",
          "idle",
          "4",
          "\0",
          "\ud800",
          1n,
          Symbol("junk"),
          ignore,
          {},
        ]),
      () =>
        random.pick([
          new ArrayBuffer(8),
          new SharedArrayBuffer(8),
          new Array(2 ** 32 - 1),
          Object.create(null),
          Object.create(this.#object()),
        ]),
      () => ({
        width: this.#number(),
        height: this.#number(),
        rowPitch: this.#number(),
        origin: this.#number(),
        size: this.#number(),
      }),
    ])();
  }

  #commandArguments(name) {
    const random = this.#random;
    const values = this.#templates[name].slice(0, -2).map((value) => {
      if (Array.isArray(value))
        return value.map((each) => (random.percent(5) ? this.#number() : each));
      if (ArrayBuffer.isView(value)) return random.percent(50) ? this.#view() : value;
      if (value === false) return random.percent(30);
      return value?.release && random.percent(40) ? this.#instance(value.constructor) : value;
    });
    const waitList = random.percent(30) ? [this.#instance(WebCLEvent)] : null;
    return [...values, waitList, random.percent(50) ? new WebCLEvent() : null];
  }

  /** Arguments that may well succeed, so that calls get past the first check. */
  #plausible(name, receiver) {
    if (name in this.#templates) return this.#commandArguments(name);
    const random = this.#random;
    const flags = random.pick([WebCL.MEM_READ_WRITE, WebCL.MEM_READ_ONLY]);
    const format = {
      channelOrder: WebCL.RGBA,
      channelType: this.#constant("_INT"),
      channelDataType: WebCL.FLOAT,
    };
    const maybeCallback = random.pick([undefined, ignore]);
    const subject =
      /Platform|Device|Context|Queue|Sampler|Program|Kernel|Event/.exec(
        receiver.constructor.name,
      )?.[0] ?? "Mem";
    const forms = [
      [/BuildInfo|WorkGroupInfo/, () => [device, this.#constant(`${subject.toUpperCase()}_`)]],
      [/ProfilingInfo/, () => [this.#constant("PROFILING_COMMAND")]],
      [/ImageInfo/, () => [this.#constant("IMAGE_")]],
      [/ArgInfo|allocate/, () => [random.pick([0, 1, 5, 256])]],
      [/Info/, () => [this.#constant(`${subject.toUpperCase()}_`)]],
      [
        /Arg/,
        () => [
          random.below(6),
          random.pick([this.#view(), this.#object(), 4]),
          random.below(2) * random.below(70),
        ],
      ],
      [/createBuffer/, () => [flags, 256, random.percent(50) ? this.#view() : undefined]],
      [/createSubBuffer/, () => [flags, random.below(2) * subBufferAlignment, 256]],
      [/createImage2D/, () => [flags, format, 8, 8, 0]],
      [/createImage3D/, () => [flags, format, 8, 8, 2, 0, 0]],
      [
        /createImage/,
        () => [
          flags,
          { ...format, width: 8, height: 8 },
          random.percent(50) ? this.#view() : undefined,
        ],
      ],
      [/createSampler/, () => [true, this.#constant("ADDRESS_"), this.#constant("FILTER_")]],
      [/createProgram/, () => [HARMLESS_SOURCE]],
      [/createKernel/, () => [random.pick(["idle", "kinds"])]],
      [/createCommandQueue/, () => [device, random.below(4)]],
      [/FromType/, () => [[], WebCL.DEVICE_TYPE_DEFAULT]],
      [/createContext/, () => [device]],
      [/getDevice|ImageFormats/, () => [1]],
      [/Extension/, () => ["KHR_fp64"]],
      [/build/, () => [[device], "", maybeCallback]],
      [/ForEvents/, () => [[this.#instance(WebCLEvent)], maybeCallback]],
      [/Marker/, () => [new WebCLEvent()]],
      [/Task/, () => [this.#instance(WebCLKernel), []]],
      [/finish/, () => [maybeCallback]],
      [/setCallback/, () => [WebCL.COMPLETE, ignore]],
      [/Status/, () => [random.pick([0, 0, -1])]],
      [/DataObjectTo/, () => [this.#objects.find((each) => "allocate" in each), this.#view()]],
      [/^set$/, () => [this.#view()]],
    ];
    return forms.find(([names]) => names.test(name))?.[1]() ?? [];
  }

  #chooseCall() {
    const random = this.#random;
    for (;;) {
      const receiver = random.percent(35) ? this.#instance(WebCLCommandQueue) : this.#object();
      const kind = Object.getPrototypeOf(receiver);
      if (!this.#methods.has(kind)) this.#methods.set(kind, methodsOf(receiver));
      const name = random.pick(this.#methods.get(kind));
      const chance = name === "releaseAll" ? 1 : 3;
      if (!RARE.test(name) || random.percent(chance)) return [receiver, name];
    }
  }

  /** Returns whether the call succeeded. */
  call() {
    const random = this.#random;
    const [receiver, name] = this.#chooseCall();
    this.#method = name;
    if (this.#memory.view.length === 0 && random.percent(20))
      this.#memory.view = new Uint8Array(this.#memory.memory.buffer, 0, 256);
    const plausible = this.#plausible(name, receiver);
    const values = [...plausible];
    const participants = [receiver, ...values];
    const eventToFill = values.find((value) => value instanceof WebCLEvent);
    for (let spoilt = random.pick([0, 0, 1, 1, 2]); spoilt > 0; spoilt--) {
      const index = random.below(values.length + 1);
      values[index] = random.percent(35)
        ? this.#disguise(plausible[index], participants)
        : this.#junk();
    }
    // WebCL is a function that throws, and as a callback it would fail the run.
    if (values.includes(WebCL)) return false;
    if (random.percent(3)) values.length = random.below(values.length);
    try {
      const result = receiver[name].apply(random.percent(2) ? this.#junk() : receiver, values);
      for (const made of [result, eventToFill].flat()) {
        if (made?.release && !this.#objects.includes(made)) this.#objects.push(made);
      }
      // PoCL 5 can abort when one kernel runs twice at once, with an offset and without.
      if (/NDRange|Task/.test(name)) receiver.finish();
      return true;
    } catch (error) {
      const expected = [WebCLException, TypeError, RangeError].some(
        (type) => error instanceof type,
      );
      assert(expected && error.name !== "WEBCL_IMPLEMENTATION_FAILURE", `${name} threw ${error}`);
      return false;
    }
  }
}

export async function callAtRandom({ seed, count }) {
  const random = new Random(seed);
  let successes = 0;
  for (let made = 0; made < count;) {
    const world = new World(random, !strict && random.percent(50));
    do {
      if (world.call()) successes++;
      // Lets callbacks run among the calls.
      if (++made % 100 === 0) await new Promise((done) => setTimeout(done));
    } while (made % CALLS_PER_WORLD !== 0);
    webcl.releaseAll();
  }
  assert(successes > count / 10, `only ${successes} calls succeeded, so little was tested`);
  const bench = new CommandBench();
  assert.deepEqual(bench.read(bench.buffer(pattern(8))), pattern(8));
}
