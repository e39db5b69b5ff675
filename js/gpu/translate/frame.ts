// One function as it is translated for one kind of arguments: its variables, and its code so far.

import type { AnyNode, Identifier } from "acorn";
import { type Whole, wholeCode } from "./arithmetic";
import type { Program } from "./program";
import type { Binding, Scopes } from "./scopes";
import { valueIn } from "./storage";
import type { FunctionNode, Source } from "./syntax";
import { isInteger, Refusal, type Value, widthOf } from "./types";
import { Variable } from "./variable";
import { integerConstant, Writer } from "./writer";

export interface Definition {
  name: string;
  node: FunctionNode;
  source: Source;
  scopes: Scopes;
  /** gpu.js's names of types, where the script gave them. */
  argumentTypes?: readonly (string | undefined)[];
  returnType?: string | null;
  /** For a function of a kernel map, the output that keeps its result. */
  output?: number;
}

export class Frame {
  /** A fresh one in each pass. */
  out: Writer;
  /** The pass in which it was last translated. */
  pass = -1;
  /** The types of the arguments. */
  readonly parameters: Variable[];
  readonly result: Variable;
  readonly #variables = new Map<Binding, Variable>();

  constructor(
    readonly program: Program,
    readonly definition: Definition,
    /** In OpenCL C. The kernel's own function has none. */
    readonly name?: string,
  ) {
    this.out = new Writer(program.needs);
    this.parameters = definition.node.params.map((_, at) => new Variable(`js_p${at}`, program));
    this.result = new Variable("", program);
  }

  at<Result>(node: AnyNode, translate: () => Result): Result {
    return this.definition.source.at(node, translate);
  }

  bindingOf(id: Identifier): Binding | undefined {
    return this.definition.scopes.bindingOf(id);
  }

  variableOf(binding: Binding): Variable {
    const { name, definition, owner } = binding;
    if (definition) throw new Refusal(`the function ${name} can only be called`);
    if (owner !== this.definition.node) {
      throw new Refusal(`${name} belongs to another function; pass it as an argument`);
    }
    const variable =
      this.#variables.get(binding) ??
      new Variable(`${cNameOf(name)}_v${this.#variables.size}`, this.program);
    this.#variables.set(binding, variable);
    return variable;
  }

  read({ type, name, bounds }: Variable): Value {
    if (!type) return integerConstant(0);
    const value = valueIn(this.out, type, name);
    if (!bounds || !isInteger(value)) return value;
    return this.out.scalar(bounds, wholeCode(widthOf(bounds), { ...value, code: name } as Whole));
  }
}

/** A suffix makes it unique, and keeps it from being a word of OpenCL C. */
export const cNameOf = (name: string): string =>
  name
    .replace(/\W/g, "_")
    .replace(/^(?![a-z])/i, "u")
    .slice(0, 64);
