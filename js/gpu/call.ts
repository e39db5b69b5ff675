// One call of a kernel: its settings and values, as the translator and the device need them.

import type { Kernel } from "gpu.js/src/index.js";
import { choiceOf, countsOf } from "../compute/checks";
import { DOUBLE, FLOAT } from "../compute/elements";
import type { Constants } from "./constants";
import { type Compute, computeOf, type DeviceArray, hasDoubles } from "./device";
import { type Given, givenOf } from "./inputs";
import type { Input, Job } from "./translate/job";
import { globalSizeOf } from "./translate/regions";
import { exactOf, type NumberType } from "./translate/types";
import type { Unknown, Variant } from "./variants";

const MAX_THREADS = 2 ** 31 - 64;

function outputOf(kernel: Kernel, parameters: Given[]): number[] {
  const [only] = parameters;
  if (!kernel.output?.length && parameters.length === 1 && only?.layout.kind === "buffer") {
    kernel.output = only.numbers;
  }
  kernel.checkOutput();
  const output = countsOf("output", Array.from(kernel.output ?? [], Number), 1, 3);
  if (kernel.graphical && output.length !== 2) {
    throw new Error("Output must have 2 dimensions on graphical mode");
  }
  if (output.reduce((a, b) => a * b) <= MAX_THREADS) return output;
  throw new RangeError(`an output of ${output.join(" x ")} is over ${MAX_THREADS} threads`);
}

function unknownsOf(
  { layout, numbers }: Given,
  isConstant: boolean,
  isInteger: boolean,
  kernel: Kernel,
): Unknown[] {
  if (layout.kind === "buffer") {
    const isSteady = isConstant || !kernel.dynamicArguments;
    return numbers.map((value) => ({ value, role: "size", isSteady }));
  }
  const numberRole = isInteger || kernel.strictIntegers ? "integer" : "number";
  const role = layout.kind === "boolean" ? "flag" : numberRole;
  return numbers.map((value) => ({ value, role, isSteady: isConstant }));
}

export class Call {
  readonly compute: Compute;
  readonly isDouble: boolean;
  readonly output: number[];
  /** The output's sizes, then the numbers of each argument and constant. */
  readonly unknowns: Unknown[];
  readonly #constantNames: string[];
  readonly #inputs: Given[];

  constructor(
    readonly kernel: Kernel,
    values: readonly unknown[],
    constants: Constants,
  ) {
    const { argumentNames: names, argumentTypes, constantTypes } = kernel;
    if (values.length !== names.length) {
      throw new TypeError(
        `the kernel takes (${names.join(", ")}), which is ${names.length}, not ${values.length}`,
      );
    }
    const precisions = ["single", "double", "unsigned"];
    this.isDouble = choiceOf("precision", kernel.precision ?? "single", precisions) === "double";
    this.compute = computeOf(kernel.context);
    const target = { compute: this.compute, real: this.isDouble ? DOUBLE : FLOAT };

    const parameters = values.map((value, at) =>
      givenOf(`the argument ${names[at]}`, value, argumentTypes?.[at], target),
    );
    const entries = Object.entries(kernel.constants ?? {});
    const fixed = entries.map(([name, value]) =>
      constants.givenOf(name, value, constantTypes?.[name], target),
    );
    this.#constantNames = entries.map(([name]) => name);
    this.#inputs = [...parameters, ...fixed];
    this.output = outputOf(kernel, parameters);
    const isSteady = !kernel.dynamicOutput;
    this.unknowns = this.output.map((value): Unknown => ({ value, role: "size", isSteady }));
    this.#inputs.forEach((given, at) => {
      const isInteger = argumentTypes?.[at] === "Integer";
      this.unknowns.push(...unknownsOf(given, at >= names.length, isInteger, kernel));
    });
  }

  /** Differs between calls that cannot share code, whatever their numbers. Functions are only added. */
  get key(): string {
    const { kernel } = this;
    const lists = [kernel.functions, kernel.nativeFunctions, kernel.subKernels];
    return JSON.stringify([
      [this.isDouble, kernel.graphical, kernel.tactic, kernel.loopMaxIterations, kernel.returnType],
      [this.output.length, kernel.injectedNative, ...lists.map((list) => list?.length)],
      this.#constantNames,
      this.#inputs.map(({ layout, numbers }) => [layout, numbers.length]),
    ]);
  }

  /** Returns a function of the types of the unknowns. */
  describeJob(): (types: readonly NumberType[]) => Job {
    const { kernel } = this;
    if (this.isDouble && !hasDoubles(this.compute)) {
      throw new Error('precision "double": the device has no doubles; try new GPU({ device })');
    }
    const settings = {
      kernel: { name: "kernel", source: kernel.source, returnType: kernel.returnType },
      functions: (kernel.functions ?? []).map((one) => ({ ...one })),
      mapped: (kernel.subKernels ?? []).map((one) => ({ ...one })),
      natives: kernel.nativeFunctions ?? [],
      injected: kernel.injectedNative ?? "",
      real: this.isDouble ? ("double" as const) : ("float" as const),
      graphical: kernel.graphical,
      fuses: kernel.tactic === "speed",
      loopLimit: Math.min(Math.trunc(Number(kernel.loopMaxIterations)), Number.MAX_SAFE_INTEGER),
    };
    const names = [...kernel.argumentNames, ...this.#constantNames];
    return (types) => {
      const rest = [...types];
      const sizes = rest.splice(0, this.output.length);
      const parameters = this.#inputs.map(({ layout, numbers }, at): Input => {
        return { name: names[at] as string, layout, numbers: rest.splice(0, numbers.length) };
      });
      const constants = parameters.splice(kernel.argumentNames.length);
      return { ...settings, sizes, parameters, constants };
    };
  }

  launch({ parts, types }: Variant, outputs: DeviceArray[], seed: bigint): void {
    if (this.#inputs.some(({ resident }) => resident && outputs.includes(resident))) {
      // Programs know gpu.js's own words for this.
      throw new Error(
        "Source and destination textures are the same.  Use immutable = true and manually " +
          "cleanup kernel output texture memory with texture.delete()",
      );
    }
    const numbers = this.unknowns
      .filter((_, at) => exactOf(types[at] as NumberType) === undefined)
      .map(({ value }) => value);

    const [buffers, temporaries] = [[...outputs], [] as DeviceArray[]];
    try {
      for (const given of this.#inputs) {
        const array = given.resident ?? given.upload?.();
        if (array) buffers.push(array);
        if (array && !given.resident) temporaries.push(array);
      }
      for (const { launcher, region, takesSeed } of parts) {
        const values = [...buffers, ...numbers, ...(takesSeed ? [seed] : [])];
        launcher.run(globalSizeOf(region, this.output), ...values);
      }
    } finally {
      for (const array of temporaries) array.release();
    }
  }
}
