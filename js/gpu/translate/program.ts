// Makes a whole OpenCL C program of a kernel and its functions.

import { offsetOf, realCode, type Whole } from "./arithmetic";
import { listOf, numberOf, numbersIn, scalarOf, viewOf } from "./arrays";
import { cNameOf, type Definition, Frame } from "./frame";
import { helperSource } from "./helpers";
import type { FunctionSource, Input, Job, Translation } from "./job";
import { asOpenCL, type Native } from "./natives";
import { type Region, THREAD_NAMES, threadBounds, threadDeclarations } from "./regions";
import { Scopes } from "./scopes";
import { functionBody } from "./statements";
import { type FunctionNode, Source } from "./syntax";
import {
  BOOLEAN,
  describe,
  exactOf,
  isList,
  NOTHING,
  type NumberType,
  REAL,
  Refusal,
  type Scalar,
  type Value,
} from "./types";
import { type Progress, Variable } from "./variable";
import { indent, integerConstant, Needs, Writer } from "./writer";

/** A function is translated for each mix of integers and reals that it gets, which can multiply. */
const MAX_FRAMES = 4096;

const parsed = new WeakMap<FunctionSource, Definition>();

function definitionOf(given: FunctionSource, label: string, output?: number): Definition {
  let definition = parsed.get(given);
  if (!definition) {
    const source = new Source(label, given.source);
    definition = { ...given, source, node: source.root, scopes: new Scopes(source.root), output };
    parsed.set(given, definition);
  }
  return definition;
}

export class Program implements Progress {
  pass = 0;
  changed = false;
  needs: Needs;
  /** The text of each function, after those that it calls. */
  functions: string[] = [];
  /** The functions that are being translated. */
  readonly callers = new Set<FunctionNode>();

  readonly #frames = new Map<FunctionNode, Map<string, Frame>>();
  #frameCount = 0;
  readonly #outputs: Variable[];
  readonly #buffers: string[] = [];
  readonly #scalars: string[] = [];
  readonly #sizes: Whole[];
  readonly #inputs = new Map<Input, (out: Writer) => Value>();
  readonly #calledNatives = new Set<Native>();

  constructor(
    readonly job: Job,
    readonly region: Region = { kind: "all" },
  ) {
    this.needs = new Needs(job.real);
    this.#outputs = [job.kernel, ...job.mapped].map((_, at) => new Variable(`js_out${at}`, this));
    this.#sizes = job.sizes.map((type) => this.#scalarParameter(type) as Whole);
    for (const input of job.parameters) this.#addInput(input, input.name);
    for (const input of job.constants) this.#addInput(input, `this.constants.${input.name}`);
  }

  size(axis: number): Whole {
    return this.#sizes[axis] ?? integerConstant(1);
  }

  thread(out: Writer, axis: number): Whole {
    return out.scalar(
      threadBounds(this.region, this.size(axis), axis),
      THREAD_NAMES[axis] as string,
    );
  }

  constant(out: Writer, name: string): Value {
    const input = this.job.constants.find((one) => one.name === name);
    if (!input) throw new Refusal(`the kernel has no constant ${name}`);
    return this.#valueOf(out, input);
  }

  nativeNamed(name: string): Native | undefined {
    const native = this.job.natives.filter((one) => one.name === name).at(-1);
    if (native) this.#calledNatives.add(native);
    return native;
  }

  functionNamed(name: string): Definition | undefined {
    const { mapped, functions } = this.job;
    const given = [...functions, ...mapped].filter((one) => one.name === name).at(-1);
    if (!given) return undefined;
    return definitionOf(given, `the function ${name}`, mapped.indexOf(given) + 1 || undefined);
  }

  frameOf(definition: Definition, kinds: string): Frame {
    const frames = this.#frames.get(definition.node) ?? new Map<string, Frame>();
    let frame = frames.get(kinds);
    if (frame) return frame;
    if (this.#frameCount === MAX_FRAMES) {
      throw new Refusal(`the functions get over ${MAX_FRAMES} different kinds of arguments`);
    }
    frame = new Frame(this, definition, `${cNameOf(definition.name)}_f${this.#frameCount++}`);
    this.#frames.set(definition.node, frames.set(kinds, frame));
    return frame;
  }

  /** What the kernel's own function returns. */
  giveResult(out: Writer, value: Value): void {
    if (!this.job.graphical) this.store(out, 0, value);
  }

  store(out: Writer, index: number, value: Value): void {
    const output = this.#outputs[index] as Variable;
    let numbers: Scalar[] = Array<Scalar>(this.#widthOf(output)).fill(integerConstant(0));
    if (isList(value)) {
      if (!["2", "3", "4"].includes(value.type.shape.join())) {
        throw new Refusal(`a result is a number or 2 to 4 of them, not ${describe(value.type)}`);
      }
      output.admit(value.type);
      numbers = numbersIn(out, value);
    } else if (value.type.kind !== "nothing") {
      numbers = [scalarOf(out, value)];
      output.admit(REAL);
    }
    const width = integerConstant(numbers.length);
    numbers.forEach((number, part) => {
      const at = offsetOf(out, [integerConstant(part), this.#place(out)], [width]);
      out.effect(`${output.name}[${at.code}] = ${realCode(out, number)}`);
    });
  }

  /** this.color takes a pixel, or its channels. */
  color(out: Writer, values: Value[]): Value {
    if (!this.job.graphical) throw new Refusal("this.color needs the setting `graphical: true`");
    const given = values.flatMap((one) => (isList(one) ? numbersIn(out, one) : numberOf(out, one)));
    if (given.length < 3 || given.length > 4) {
      throw new Refusal("this.color takes red, green, blue and perhaps alpha");
    }
    const channels = [...given, integerConstant(1)]
      .slice(0, 4)
      .map((channel) => out.call("channel", realCode(out, channel)));
    out.effect(`js_out0[${this.#place(out).code}] = (uchar4)(${channels.join(", ")})`);
    return NOTHING;
  }

  translate(): Translation {
    const definition = definitionOf(this.job.kernel, "the kernel");
    const root = new Frame(this, definition);
    let body: string[];
    do {
      this.pass++;
      this.changed = false;
      this.needs = new Needs(this.job.real);
      this.functions = [];
      body = functionBody(root, (out) => {
        this.#startThread(out);
        return this.job.parameters.map((input) => this.#valueOf(out, input));
      });
    } while (this.changed);
    return {
      region: this.region,
      source: this.#assemble(root.out, body),
      widths: this.#outputs.map((output) => this.#widthOf(output)),
      takesSeed: this.needs.helpers.has("random"),
      missedIntegers: this.needs.missedIntegers,
      checks: this.needs.checks,
    };
  }

  #widthOf(output: Variable): number {
    if (this.job.graphical && output === this.#outputs[0]) return 4;
    return output.type?.kind === "list" ? (output.type.shape[0] as number) : 1;
  }

  /** This thread's place in an output. */
  #place(out: Writer): Whole {
    const thread = this.#sizes.map((_, axis) => this.thread(out, axis));
    return offsetOf(out, thread, this.#sizes);
  }

  /** An output is recycled memory, and a thread may never come to write to these. */
  #startThread(out: Writer): void {
    if (this.job.graphical) out.effect(`js_out0[${this.#place(out).code}] = (uchar4)(0)`);
    this.job.mapped.forEach((_, at) => this.store(out, at + 1, NOTHING));
  }

  #scalarParameter(type: NumberType): Scalar<NumberType> {
    const out = new Writer(this.needs);
    const name = `js_n${this.#scalars.length}`;
    if (exactOf(type) === undefined) this.#scalars.push(`const ${out.cTypeOf(type)} ${name}`);
    return out.scalar(type, name);
  }

  #addInput(input: Input, label: string): void {
    const { layout } = input;
    const numbers = input.numbers.map((type) => this.#scalarParameter(type));
    const code = `js_in${this.#buffers.length}`;
    if (layout.kind === "buffer") {
      const cType = layout.element === "pixel" ? "uchar" : layout.element;
      this.#buffers.push(`global const ${cType}* restrict ${code}`);
    }
    this.#inputs.set(input, (out) => {
      if (layout.kind === "unusable") throw new Refusal(layout.reason);
      if (layout.kind === "list") return listOf(out, [numbers.length], numbers);
      if (layout.kind !== "buffer") {
        const [number] = numbers as [Scalar];
        return layout.kind === "boolean" ? { type: BOOLEAN, code: number.code } : number;
      }
      const { element, width } = layout;
      return viewOf({ label, code, element, width, sizes: numbers as Whole[] }, []);
    });
  }

  #valueOf(out: Writer, input: Input): Value {
    return (this.#inputs.get(input) as (out: Writer) => Value)(out);
  }

  #assemble(out: Writer, body: string[]): string {
    const { job, needs } = this;
    const outputs = this.#outputs.map(({ name }, at) => {
      return `global ${job.graphical && at === 0 ? "uchar4" : job.real}* restrict ${name}`;
    });
    const parameters = [...outputs, ...this.#buffers, ...this.#scalars];
    const thread = this.#sizes.map((_, axis) => `const int ${THREAD_NAMES[axis]}`);
    const shared = [...parameters, ...thread];
    const start = threadDeclarations(this.region, this.#sizes);
    if (needs.helpers.has("random")) {
      parameters.push("const ulong js_seed");
      shared.push("ulong* js_stream");
      start.push(`ulong js_state = js_mix(js_mix(js_seed) + ${this.#place(out).code});`);
      start.push("ulong* js_stream = &js_state;");
    }

    const natives = job.natives.filter((native) => this.#calledNatives.has(native));
    const text = [
      ...[job.injected, ...natives.map(({ source }) => source)].filter(Boolean).map(asOpenCL),
      ...[...needs.listSizes].map((n) => `typedef struct { ${job.real} at[${n}]; } js_list${n};`),
      ...[...needs.helpers].map((helper) => helperSource(helper, job.real)),
      ...(this.functions.length > 0
        ? [
            `#define JS_PARAMETERS ${shared.join(", ")}`,
            `#define JS_ARGUMENTS ${shared.map((one) => one.split(" ").at(-1)).join(", ")}`,
          ]
        : []),
      ...this.functions,
      `kernel void run(${parameters.join(", ")}) {`,
      ...indent(start),
      ...body,
      "}\n",
    ].join("\n");
    const doubles = /\bdouble/.test(text) ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "";
    return `${doubles}#pragma OPENCL FP_CONTRACT ${job.fuses ? "ON" : "OFF"}\n${text}`;
  }
}
