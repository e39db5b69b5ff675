// Translates statements, and whole functions.

import type { AnyNode, IfStatement, SwitchStatement, VariableDeclaration } from "acorn";
import { compare, toWhole } from "./arithmetic";
import { numberOf, settled } from "./arrays";
import { declare } from "./assignments";
import { condition, discard, evaluate } from "./expressions";
import type { Frame } from "./frame";
import { loop } from "./loops";
import type { Binding } from "./scopes";
import { codesFor, slotsOf, zeroCodesFor } from "./storage";
import { isFunction, unsupported } from "./syntax";
import { NOTHING, range, Refusal, type Value } from "./types";
import { indent, Writer } from "./writer";

/** A variable with no value yet holds zeros, of whatever type it gets later. */
function declareEmpty(frame: Frame, binding: Binding): string[] {
  const variable = frame.variableOf(binding);
  const isNumber = variable.type?.kind === "integer" || variable.type?.kind === "real";
  const type = isNumber ? variable.admit(range(0, 0)) : variable.type;
  if (!type) return [];
  const zeros = zeroCodesFor(frame.out, type);
  const slots = slotsOf(frame.out, type, variable.name);
  return slots.map(({ cType, name }, at) => `${cType} ${name} = ${zeros[at]};`);
}

function declaration(frame: Frame, { declarations }: VariableDeclaration): string[] {
  return declarations.flatMap(({ id, init }) => {
    if (isFunction(init)) return [];
    if (init) return declare(frame, id, evaluate(frame, init));
    const binding = id.type === "Identifier" ? frame.bindingOf(id) : undefined;
    return !binding || binding.hoisted ? [] : declareEmpty(frame, binding);
  });
}

/** The lines between a statement's braces. */
export function bodyOf(frame: Frame, node: AnyNode): string[] {
  const nodes = node.type === "BlockStatement" ? node.body : [node];
  return indent(nodes.flatMap((one) => statement(frame, one)));
}

/** A branch that is never taken is still translated, for its errors and its variables' types. */
function settledBranch(
  frame: Frame,
  taken: AnyNode | null | undefined,
  other: typeof taken,
): string[] {
  const { needs } = frame.out;
  const before = frame.out.flush();
  const { checks } = needs;
  if (other) statement(frame, other);
  needs.checks = checks;
  return taken ? [...before, "{", ...bodyOf(frame, taken), "}"] : before;
}

function branch(frame: Frame, { test, consequent, alternate }: IfStatement): string[] {
  const code = condition(frame, test);
  if (code === "1") return settledBranch(frame, consequent, alternate);
  if (code === "0") return settledBranch(frame, alternate, consequent);
  const lines = [...frame.out.flush(), `if (${code}) {`, ...bodyOf(frame, consequent)];
  if (!alternate) return [...lines, "}"];
  if (alternate.type !== "IfStatement") {
    return [...lines, "} else {", ...bodyOf(frame, alternate), "}"];
  }
  const [first = "", ...rest] = statement(frame, alternate);
  if (first.startsWith("if ") || first === "{") return [...lines, `} else ${first}`, ...rest];
  return [...lines, "} else {", ...indent([first, ...rest]), "}"];
}

/** JavaScript's cases are any expressions, so C switches on the number of the first that matches. */
function cases(frame: Frame, node: SwitchStatement): string[] {
  const { out } = frame;
  const value = out.snapshot(numberOf(out, evaluate(frame, node.discriminant)));
  const choices = node.cases.map(({ test }, at) => {
    if (!test) return "";
    const matches = (): string =>
      compare(out, "==", value, numberOf(out, evaluate(frame, test))).code;
    return `${out.inline(matches)} ? ${at} : `;
  });
  const head = [...out.flush(), `switch (${choices.join("")}-1) {`];
  const bodies = node.cases.flatMap(({ test, consequent }, at) => [
    test ? `case ${at}:;` : "default:;",
    ...indent(consequent.flatMap((one) => statement(frame, one))),
  ]);
  return [...head, ...indent(bodies), "}"];
}

function returning(frame: Frame, given: Value): string[] {
  const { out, program, definition, result } = frame;
  let value = settled(out, given);
  const isNothing = value.type.kind === "nothing";
  if (definition.returnType === "Integer" && !isNothing) value = toWhole(out, numberOf(out, value));
  if (frame.name === undefined) {
    program.giveResult(out, value);
    return [...out.flush(), "return;"];
  }
  const isNumber = result.type?.kind === "integer" || result.type?.kind === "real";
  if (isNothing && isNumber) result.admit(range(0, 0));
  const type = isNothing ? (result.type ?? NOTHING.type) : result.admit(value.type);
  const [code] = isNothing ? zeroCodesFor(out, type) : codesFor(out, type, value);
  return [...out.flush(), code === undefined ? "return;" : `return ${code};`];
}

function linesOf(frame: Frame, node: AnyNode): string[] {
  switch (node.type) {
    case "EmptyStatement":
    case "DebuggerStatement":
    case "FunctionDeclaration":
      return [];
    case "ExpressionStatement":
      if (node.directive === undefined) discard(frame, node.expression);
      return frame.out.flush();
    case "VariableDeclaration":
      return declaration(frame, node);
    case "BlockStatement":
      return ["{", ...bodyOf(frame, node), "}"];
    case "IfStatement":
      return branch(frame, node);
    case "SwitchStatement":
      return cases(frame, node);
    case "ForStatement":
    case "WhileStatement":
    case "DoWhileStatement":
      return loop(frame, node);
    case "BreakStatement":
      return ["break;"];
    case "ContinueStatement":
      return ["continue;"];
    case "ReturnStatement":
      return returning(frame, node.argument ? evaluate(frame, node.argument) : NOTHING);
    default:
      throw unsupported(node);
  }
}

export function statement(frame: Frame, node: AnyNode): string[] {
  return frame.at(node, () => linesOf(frame, node));
}

function alwaysReturns(node: AnyNode | null | undefined): boolean {
  if (node?.type === "BlockStatement") return node.body.some(alwaysReturns);
  if (node?.type === "IfStatement") return [node.consequent, node.alternate].every(alwaysReturns);
  return node?.type === "ReturnStatement";
}

/** The lines between a function's braces. */
export function functionBody(frame: Frame, argumentsIn: (out: Writer) => Value[]): string[] {
  const { node, scopes } = frame.definition;
  const { body, params } = node;
  const out = (frame.out = new Writer(frame.program.needs));
  frame.pass = frame.program.pass;
  return frame.at(node as AnyNode, () => {
    if (node.async || node.generator) throw new Refusal("a kernel cannot wait or yield");
    const values = argumentsIn(out);
    const lines = [
      ...out.flush(),
      ...params.flatMap((pattern, at) => declare(frame, pattern, values[at] as Value)),
      ...scopes.hoistedIn(node).flatMap((binding) => declareEmpty(frame, binding)),
      ...(body.type === "BlockStatement"
        ? body.body.flatMap((one) => statement(frame, one))
        : returning(frame, evaluate(frame, body))),
    ];
    const canEnd = body.type === "BlockStatement" && !alwaysReturns(body);
    const end = canEnd ? returning(frame, NOTHING) : [];
    return indent([...out.temporaries, ...lines, ...end]);
  });
}
