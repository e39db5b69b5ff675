// Translates expressions.

import type {
  AnyNode,
  ArrayExpression,
  BinaryExpression,
  Identifier,
  LogicalExpression,
  MemberExpression,
  UnaryExpression,
} from "acorn";
import { arithmetic, compare, isOperator, negative, not, truthOf } from "./arithmetic";
import { indexInto, lengthOf, listOf, numberOf, numbersIn, scalarOf, settled } from "./arrays";
import { assignment, update } from "./assignments";
import { call } from "./calls";
import type { Frame } from "./frame";
import { constantOfMath } from "./math";
import { codesFor, snapshotOf, valueIn } from "./storage";
import { assigns, unsupported } from "./syntax";
import {
  BOOLEAN,
  describe,
  isList,
  isScalar,
  join,
  type Namespace,
  NOTHING,
  Refusal,
  type Value,
} from "./types";
import { integerConstant, sequence } from "./writer";

const COMPARISONS = ["<", "<=", ">", ">=", "==", "!=", "===", "!=="];
export const CHANNELS = ["r", "g", "b", "a"];

const namespace = (name: Namespace["name"]): Value => ({ type: { kind: "namespace", name } });

/** Left to right, so that none sees what a later one assigns. */
export function evaluateAll(frame: Frame, nodes: readonly AnyNode[]): Value[] {
  const lastAssigning = nodes.map(assigns).lastIndexOf(true);
  return nodes.map((node, at) => {
    const value = evaluate(frame, node);
    return at < lastAssigning ? snapshotOf(frame.out, value) : value;
  });
}

function identifier(frame: Frame, node: Identifier): Value {
  const binding = frame.bindingOf(node);
  if (binding) return frame.read(frame.variableOf(binding));
  const { name } = node;
  if (name === "Infinity" || name === "NaN") return frame.out.constant(Number(name));
  if (name === "Math") return namespace(name);
  throw new Refusal(`${name} is not defined (a kernel sees only its arguments and this.constants)`);
}

export function propertyOf(frame: Frame, given: Value, name: string): Value {
  const { out, program } = frame;
  if (given.type.kind === "namespace") {
    const owner = given.type.name;
    if (owner === "Math") return constantOfMath(out, name);
    if (owner === "this.constants") return program.constant(out, name);
    if (owner === "this" && (name === "thread" || name === "output" || name === "constants")) {
      return namespace(`this.${name}`);
    }
    const axis = ["x", "y", "z"].indexOf(name);
    if (owner === "this.thread" && axis >= 0) return program.thread(out, axis);
    if (owner === "this.output" && axis >= 0) return program.size(axis);
  } else if (name === "length") {
    return lengthOf(given);
  }
  const object = settled(out, given);
  if (isList(object) && CHANNELS.includes(name)) {
    return indexInto(out, object, integerConstant(CHANNELS.indexOf(name)));
  }
  throw new Refusal(`${describe(object.type)} has no property ${name}`);
}

/** The name in `a.b` or `a["b"]`; undefined for an index. */
export function nameOfKey(key: AnyNode, computed: boolean): string | undefined {
  if (key.type === "Literal" && typeof key.value === "string") return key.value;
  return !computed && key.type === "Identifier" ? key.name : undefined;
}

function member(frame: Frame, { object, property, computed }: MemberExpression): Value {
  const name = nameOfKey(property, computed);
  if (name !== undefined) return propertyOf(frame, evaluate(frame, object), name);
  const [array, index] = evaluateAll(frame, [object, property]) as [Value, Value];
  return indexInto(frame.out, array, numberOf(frame.out, index));
}

function arrayLiteral(frame: Frame, { elements }: ArrayExpression): Value {
  const { out } = frame;
  if (elements.includes(null)) throw new Refusal("an array cannot have holes");
  const items = evaluateAll(frame, elements as AnyNode[]).map((item) => settled(out, item));
  const [shape = [], ...others] = items.map((item) => (isList(item) ? item.type.shape : []));
  if (others.some((other) => other.join() !== shape.join())) {
    throw new Refusal("the rows of an array must have one length");
  }
  const numbers = items.flatMap((item) =>
    isList(item) ? numbersIn(out, item) : scalarOf(out, item),
  );
  return listOf(out, [items.length, ...shape], numbers);
}

function unary(frame: Frame, { operator, argument }: UnaryExpression): Value {
  const { out } = frame;
  if (operator === "!") return out.scalar(BOOLEAN, not(condition(frame, argument)));
  if (operator === "void") {
    discard(frame, argument);
    return NOTHING;
  }
  if (operator === "typeof" || operator === "delete") {
    throw new Refusal(`a kernel cannot use ${operator}`);
  }
  const value = numberOf(out, evaluate(frame, argument));
  if (operator === "~") return arithmetic(out, "^", value, integerConstant(-1));
  return operator === "-" ? negative(out, value) : value;
}

function binary(frame: Frame, { operator, left, right }: BinaryExpression): Value {
  const { out } = frame;
  if (!isOperator(operator) && !COMPARISONS.includes(operator)) {
    throw new Refusal(`a kernel cannot use ${operator}`);
  }
  const [first, second] = evaluateAll(frame, [left, right]) as [Value, Value];
  const [a, b] = [numberOf(out, first), numberOf(out, second)];
  if (isOperator(operator)) return arithmetic(out, operator, a, b);
  return compare(out, operator.slice(0, 2), a, b);
}

/** `test ? first() : second()`, where only the branch that is taken has its effects. */
export function choose(frame: Frame, test: string, first: () => Value, second: () => Value): Value {
  const { out } = frame;
  if (test === "0" || test === "1") {
    const { checks } = out.needs;
    out.apart(test === "1" ? second : first);
    out.needs.checks = checks;
    return test === "1" ? first() : second();
  }
  const branches = [first, second].map((branch) => out.apart(() => settled(out, branch())));
  const type = branches.map(([value]) => value.type).reduce(join);
  const codes = branches.map(([value, effects]) => {
    const [[code = "0"], more] = out.apart(() => codesFor(out, type, value));
    effects.push(...more);
    return sequence(effects, code);
  });
  const code = `(${test} ? ${codes.join(" : ")})`;
  const hasEffects = branches.some(([, effects]) => effects.length > 0);
  if (type.kind === "view" || type.kind === "namespace" || type.kind === "nothing") {
    if (hasEffects) out.effect(code);
    return valueIn(out, type, "");
  }
  const needsName = hasEffects || type.kind === "list";
  return valueIn(out, type, needsName ? out.temporary(out.cTypeOf(type), code) : code);
}

function logical(frame: Frame, { operator, left, right }: LogicalExpression): Value {
  const { out } = frame;
  if (operator === "??") throw new Refusal("a kernel has no null or undefined for ?? to replace");
  const first = out.shared(scalarOf(out, evaluate(frame, left)));
  const [kept, other] = [(): Value => first, (): Value => evaluate(frame, right)];
  const test = truthOf(first);
  return operator === "&&" ? choose(frame, test, other, kept) : choose(frame, test, kept, other);
}

function valueOf(frame: Frame, node: AnyNode): Value {
  switch (node.type) {
    case "Literal":
      if (typeof node.value === "number") return frame.out.constant(node.value);
      if (typeof node.value === "boolean") return { type: BOOLEAN, code: node.value ? "1" : "0" };
      throw new Refusal("a kernel has only numbers, booleans and arrays");
    case "Identifier":
      return identifier(frame, node);
    case "ThisExpression":
      return namespace("this");
    case "MemberExpression":
      return member(frame, node);
    case "ArrayExpression":
      return arrayLiteral(frame, node);
    case "UnaryExpression":
      return unary(frame, node);
    case "BinaryExpression":
      return binary(frame, node);
    case "LogicalExpression":
      return logical(frame, node);
    case "ConditionalExpression":
      return choose(
        frame,
        condition(frame, node.test),
        () => evaluate(frame, node.consequent),
        () => evaluate(frame, node.alternate),
      );
    case "SequenceExpression":
      for (const part of node.expressions.slice(0, -1)) discard(frame, part);
      return evaluate(frame, node.expressions.at(-1) as AnyNode);
    case "AssignmentExpression":
      return assignment(frame, node);
    case "UpdateExpression":
      return update(frame, node, !node.prefix);
    case "CallExpression":
      return call(frame, node);
    default:
      throw unsupported(node);
  }
}

export function evaluate(frame: Frame, node: AnyNode): Value {
  return frame.at(node, () => valueOf(frame, node));
}

/** Code that is 1 if the expression is truthy, and otherwise 0. */
export function condition(frame: Frame, node: AnyNode): string {
  const { out } = frame;
  if (node.type !== "LogicalExpression" || node.operator === "??") {
    const value = settled(out, evaluate(frame, node));
    if (isScalar(value)) return truthOf(value);
    return value.type.kind === "nothing" ? "0" : "1";
  }
  const left = condition(frame, node.left);
  const decisive = node.operator === "||" ? "1" : "0";
  if (left === not(decisive)) return condition(frame, node.right);
  const [right, effects] = out.apart(() => condition(frame, node.right));
  if (left === decisive) return left;
  if (effects.length === 0 && right === not(decisive)) return left;
  const code = `(${left} ${node.operator} ${sequence(effects, right)})`;
  return effects.length > 0 ? out.temporary("int", code) : out.scalar(BOOLEAN, code).code;
}

/** For the effects alone. Minifiers turn statements into such expressions. */
export function discard(frame: Frame, node: AnyNode): void {
  const effectsOf = (branch: AnyNode | undefined) => (): Value => {
    if (branch) discard(frame, branch);
    return NOTHING;
  };
  if (node.type === "SequenceExpression") {
    for (const part of node.expressions) discard(frame, part);
  } else if (node.type === "ConditionalExpression") {
    const test = condition(frame, node.test);
    choose(frame, test, effectsOf(node.consequent), effectsOf(node.alternate));
  } else if (node.type === "LogicalExpression" && node.operator !== "??") {
    const left = condition(frame, node.left);
    choose(
      frame,
      node.operator === "||" ? not(left) : left,
      effectsOf(node.right),
      effectsOf(undefined),
    );
  } else if (node.type === "UpdateExpression") {
    frame.at(node, () => update(frame, node, false));
  } else {
    evaluate(frame, node);
  }
}
