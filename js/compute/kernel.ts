// A script's own kernels, and what their parameters take.

import { codeOf, countOf, countsOf, describe, isRecord, optionsOf, refuse } from "./checks";
import { componentsOf, type NumberType, numberTypeNamed } from "./elements";
import type { History } from "./hazards";
import { model, primitives, webcl } from "./host";
import { resourceOf } from "./resources";
import type { Session } from "./session";
import { type Element, storages } from "./storage";
import { StructElement } from "./structs";

interface Parameter extends WebCLKernelArgInfo {
  /** For messages. */
  what: string;
  /** Of the value, or of what the pointer points to. */
  number: NumberType | undefined;
  /** JSON, or "" if that is no struct. */
  layout: string;
  onlyReads: boolean;
  struct?: StructElement;
}

interface Range {
  global: number[];
  local: number[] | null;
  offset: number[] | null;
}

/** The argument for a `local` pointer. */
export class LocalMemory {
  constructor(readonly byteLength: number) {
    Object.freeze(this);
  }

  get [Symbol.toStringTag](): string {
    return "LocalMemory";
  }
}

function parameterOf(kernel: WebCLKernel, kernelName: string, index: number): Parameter {
  const info = kernel.getArgInfo(index);
  const { addressQualifier: space, typeName, name } = info;
  const declaration = space === "private" ? typeName : `${space} ${typeName}*`;
  const layout = primitives.layoutOf(kernel, index);
  return {
    ...info,
    what: `${kernelName}: \`${declaration} ${name}\``,
    number: numberTypeNamed(layout.startsWith('"') ? (JSON.parse(layout) as string) : typeName),
    layout: layout.startsWith("{") ? layout : "",
    onlyReads: info.accessQualifier === "read_only" || primitives.pointsToConst(kernel, index),
  };
}

function structOf(parameter: Parameter): StructElement {
  return (parameter.struct ??= new StructElement(parameter.layout));
}

/** Integers of one size may differ in sign, and an array of numbers may serve as vectors. */
function requireFit({ what, number, layout }: Parameter, element: Element): void {
  let fits = true;
  if (element.kind === "struct") {
    fits = layout === "" ? !number : layout === element.json;
  } else if (number) {
    const { size, kind } = number.element;
    fits = size === element.size && (kind === "float") === (element.kind === "float");
  }
  if (!fits) throw new TypeError(`${what} cannot take an array of the type ${element.name}`);
}

/** What setArg takes for anything but a device array or image. */
function plainArgument(parameter: Parameter, value: unknown): unknown {
  const { what, addressQualifier, accessQualifier, number, layout } = parameter;
  if (addressQualifier === "local") {
    if (!(value instanceof LocalMemory)) refuse(what, "cl.local(Type, length)", value);
    return new Uint32Array([value.byteLength]);
  }
  if (addressQualifier !== "private" || accessQualifier !== "none") {
    if (value instanceof model.WebCLMemoryObject) return value;
    const kind =
      accessQualifier === "none" ? "array, such as cl.array()" : "image, such as cl.image()";
    refuse(what, `a device ${kind} makes`, value);
  }
  if (number && !number.isHalf) return new number.element.Host(componentsOf(what, number, value));
  if (layout !== "" && !ArrayBuffer.isView(value)) return structOf(parameter).packOne(what, value);
  return value;
}

function rangeOf(caller: string, range: unknown): Range {
  const given = isRecord(range)
    ? optionsOf(caller, range, ["global", "local", "offset"])
    : { global: range };
  const sizes = (name: string, value: unknown, fewest: number, most: number): number[] =>
    countsOf(`${caller}: ${name}`, typeof value === "number" ? [value] : value, fewest, most);
  const global = sizes("the global size", given.global, 1, 3);
  const alike = (name: string, value: unknown): number[] | null =>
    value === undefined ? null : sizes(name, value, global.length, global.length);
  return {
    global,
    local: alike("the local size", given.local),
    offset: alike("the offset", given.offset),
  };
}

export class Kernel {
  readonly #session: Session;
  readonly #parameters: Parameter[];
  readonly name: string;

  constructor(
    session: Session,
    readonly kernel: WebCLKernel,
  ) {
    this.#session = session;
    this.name = kernel.getInfo(webcl.KERNEL_FUNCTION_NAME);
    this.#parameters = Array.from({ length: kernel.getInfo(webcl.KERNEL_NUM_ARGS) }, (_, index) =>
      parameterOf(kernel, this.name, index),
    );
    Object.freeze(this);
  }

  get [Symbol.toStringTag](): string {
    return "Kernel";
  }

  run(range: unknown, ...values: unknown[]): void {
    const session = this.#session;
    const { kernel, name } = this;
    session.requireOpen(name);
    const { global, local, offset } = rangeOf(name, range);
    if (values.length !== this.#parameters.length) {
      throw new TypeError(
        `${name}: after the size, run takes (${this.#parameterNames()}), ` +
          `which is ${this.#parameters.length}, not ${values.length}`,
      );
    }
    const uses = { reads: [] as History[], writes: [] as History[] };
    const argumentFor = (parameter: Parameter, index: number): unknown => {
      const value = values[index];
      const resource = resourceOf(parameter.what, session, value);
      if (!resource) return plainArgument(parameter, value);
      const storage = storages.get(value as object);
      if (storage) requireFit(parameter, storage.element);
      (parameter.onlyReads ? uses.reads : uses.writes).push(resource.history);
      return resource.memory;
    };
    this.#parameters.map(argumentFor).forEach((value, index) => {
      kernel.setArg(index, value as WebCLArgument);
    });
    if (global.includes(0)) return;
    session.enqueue(uses, (after, event) =>
      session.queue.enqueueNDRangeKernel(
        kernel,
        global.length,
        offset,
        global,
        local,
        after,
        event,
      ),
    );
  }

  struct(parameterName: unknown): object {
    const parameter = this.#parameters.find(({ name }) => name === parameterName);
    if (!parameter) {
      throw new TypeError(
        `${this.name} has no parameter ${describe(parameterName)}; it has (${this.#parameterNames()})`,
      );
    }
    if (parameter.layout === "") throw new TypeError(`${parameter.what} is of no struct type`);
    return structOf(parameter).type;
  }

  #parameterNames(): string {
    return this.#parameters.map(({ name }) => name).join(", ");
  }
}

export function compile(
  session: Session,
  source: unknown,
  options: unknown,
): Record<string, Kernel> {
  session.requireOpen("compile");
  if (options !== undefined && typeof options !== "string") {
    refuse("compile: the options", 'a string such as "-D SIZE=4"', options);
  }
  const built = session.programs.build(codeOf("compile: the source", source), options);
  const kernels = built.map((kernel) => new Kernel(session, kernel));
  return Object.fromEntries(kernels.map((kernel) => [kernel.name, kernel]));
}

export function localMemory(element: Element, length: unknown): LocalMemory {
  const count = countOf("local: the length", length, Math.floor((2 ** 32 - 1) / element.size));
  // OpenCL has no empty blocks of local memory.
  return new LocalMemory(Math.max(count, 1) * element.size);
}
