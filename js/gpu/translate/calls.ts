// Translates calls. A function is translated once for each kind of arguments that it gets.

import type { AnyNode, CallExpression } from "acorn";
import { toWhole } from "./arithmetic";
import { numberOf } from "./arrays";
import { evaluate, evaluateAll, nameOfKey } from "./expressions";
import type { Definition, Frame } from "./frame";
import { callMath } from "./math";
import { callNative } from "./natives";
import { functionBody } from "./statements";
import { codesFor, slotsOf, valueIn } from "./storage";
import { describe, keyOf, NOTHING, Refusal, type Type, type Value } from "./types";

/** Bounds are left out, so that the number of translations stays small. */
function kindOf(type: Type): string {
  if (type.kind === "view") return `${type.buffer.code}[${type.indices.length}]`;
  return type.kind === "integer" || type.kind === "real" ? type.kind : keyOf(type);
}

function translateFunction(frame: Frame): void {
  const parameters = frame.parameters.map(({ type, name }) => ({ type: type as Type, name }));
  const body = functionBody(frame, (out) =>
    parameters.map(({ type, name }) => valueIn(out, type, name)),
  );
  const { out, result, program } = frame;
  const declarations = parameters
    .flatMap(({ type, name }) => slotsOf(out, type, name))
    .map(({ cType, name }) => `, ${cType} ${name}`);
  const [slot] = slotsOf(out, result.type ?? NOTHING.type, "");
  const head = `${slot?.cType ?? "void"} ${frame.name}(JS_PARAMETERS${declarations.join("")}) {`;
  program.functions.push([head, ...body, "}"].join("\n"));
}

function callFunction(caller: Frame, definition: Definition, given: Value[]): Value {
  const { out, program } = caller;
  const { name, node, argumentTypes = [], output } = definition;
  if (given.length < node.params.length) {
    throw new Refusal(`${name} takes ${node.params.length} arguments, not ${given.length}`);
  }
  const values = given.slice(0, node.params.length).map((value, at) => {
    return argumentTypes[at] === "Integer" ? toWhole(out, numberOf(out, value)) : value;
  });
  const frame = program.frameOf(definition, values.map(({ type }) => kindOf(type)).join());
  const codes = frame.parameters.flatMap((parameter, at) => {
    const value = values[at] as Value;
    return codesFor(out, parameter.admit(value.type), value);
  });

  if (program.callers.has(node)) throw new Refusal(`${name} calls itself, which no device can do`);
  program.callers.add(node);
  if (frame.pass !== program.pass) translateFunction(frame);
  program.callers.delete(node);

  const type = frame.result.type ?? NOTHING.type;
  const code = `${frame.name}(${["JS_ARGUMENTS", ...codes].join(", ")})`;
  const [slot] = slotsOf(out, type, "");
  if (!slot) out.effect(code);
  const result = valueIn(out, type, slot ? out.temporary(slot.cType, code) : "");
  if (output !== undefined) program.store(out, output, result);
  return result;
}

/** Transpilers make `f(x)` into `(0, module.f)(x)` or `module.f(x)`. */
function calleeOf(frame: Frame, node: AnyNode): { name: string; owner?: string } | Definition {
  if (node.type === "SequenceExpression")
    return calleeOf(frame, node.expressions.at(-1) as AnyNode);
  if (node.type === "Identifier") {
    const { name } = node;
    const binding = frame.bindingOf(node);
    if (!binding) return { name };
    if (!binding.definition) throw new Refusal(`${name} is not a function`);
    const { source, scopes } = frame.definition;
    return { name, node: binding.definition, source, scopes };
  }
  const name = node.type === "MemberExpression" && nameOfKey(node.property, node.computed);
  if (!name) throw new Refusal("a function must be called by its name");
  const { object } = node;
  if (object.type === "Identifier" && object.name !== "Math" && !frame.bindingOf(object)) {
    return { name, owner: object.name };
  }
  const { type } = evaluate(frame, object);
  if (type.kind !== "namespace") throw new Refusal(`${describe(type)} has no method ${name}`);
  return { name, owner: type.name };
}

export function call(frame: Frame, node: CallExpression): Value {
  const { out, program } = frame;
  const callee = calleeOf(frame, node.callee);
  const values = (): Value[] => evaluateAll(frame, node.arguments);
  if ("node" in callee) return callFunction(frame, callee, values());

  const { name, owner } = callee;
  if (owner === "Math") {
    const numbers = values().map((value) => numberOf(out, value));
    return callMath(out, name, numbers);
  }
  if (owner === "this" && name === "color") return program.color(out, values());
  const native = program.nativeNamed(name);
  if (native) return callNative(out, native, values());
  const definition = program.functionNamed(name);
  if (definition) return callFunction(frame, definition, values());
  throw new Refusal(
    `${owner ? `${owner}.` : ""}${name} is not a function that the kernel has been given`,
  );
}
