// Translates loops, and finds the bounds of their counters.

import type { AnyNode, DoWhileStatement, ForStatement, WhileStatement } from "acorn";
import { condition, discard, evaluate } from "./expressions";
import type { Frame } from "./frame";
import { bodyOf, statement } from "./statements";
import { assigns } from "./syntax";
import { exactOf, type Integer, isInteger, range } from "./types";
import type { Variable } from "./variable";
import { indent } from "./writer";

interface Counter {
  variable: Variable;
  /** Within the body. */
  bounds: Integer;
  hasFixedEnd: boolean;
}

const MIRRORED: Record<string, string> = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

const encloses = (outer: AnyNode | null | undefined, inner: AnyNode): boolean =>
  !!outer && outer.start <= inner.start && inner.end <= outer.end;

/** A variable that only the loop's update assigns, and that `name operator limit` bounds. */
function counterOf(
  frame: Frame,
  { update }: ForStatement,
  [name, operator, limit]: [AnyNode, string | undefined, AnyNode],
): Counter[] {
  const binding = name.type === "Identifier" ? frame.bindingOf(name) : undefined;
  if (!binding || !operator || assigns(limit)) return [];
  const { writes } = binding;
  if (writes.length !== 1 || !encloses(update, writes[0] as AnyNode)) return [];
  const variable = frame.variableOf(binding);
  const { type } = variable;
  const [end] = frame.out.apart(() => evaluate(frame, limit));
  if (type?.kind !== "integer" || !isInteger(end)) return [];
  const gap = operator.endsWith("=") ? 0 : 1;
  const bounds = operator.startsWith("<")
    ? range(type.least, Math.max(type.least, end.type.most - gap))
    : range(Math.min(type.most, end.type.least + gap), type.most);
  return [{ variable, bounds, hasFixedEnd: exactOf(end.type) !== undefined }];
}

function countersOf(frame: Frame, node: ForStatement, test: AnyNode | null | undefined): Counter[] {
  if (test?.type === "LogicalExpression" && test.operator === "&&") {
    return [test.left, test.right].flatMap((part) => countersOf(frame, node, part));
  }
  if (test?.type !== "BinaryExpression" || !(test.operator in MIRRORED)) return [];
  const { left, operator, right } = test;
  const counters = counterOf(frame, node, [left, operator, right]);
  if (counters.length > 0) return counters;
  return counterOf(frame, node, [right, MIRRORED[operator], left]);
}

function startOf(frame: Frame, init: AnyNode | null | undefined): string[] {
  if (init?.type === "VariableDeclaration") return statement(frame, init);
  if (init) discard(frame, init);
  return frame.out.flush();
}

export function loop(
  frame: Frame,
  node: ForStatement | WhileStatement | DoWhileStatement,
): string[] {
  const { out } = frame;
  const isFor = node.type === "ForStatement";
  const start = isFor ? startOf(frame, node.init) : [];
  const counters = isFor ? countersOf(frame, node, node.test) : [];
  const testOf = (): string => out.inline(() => (node.test ? condition(frame, node.test) : "1"));

  let limit = "";
  const { loopLimit } = frame.program.job;
  if (loopLimit > 0 && !counters.some(({ hasFixedEnd }) => hasFixedEnd)) {
    const turns = out.temporary("long", node.type === "DoWhileStatement" ? "1" : "0");
    start.push(...out.flush());
    limit = `${turns}++ < ${loopLimit} && `;
  }
  if (node.type === "DoWhileStatement") {
    return [...start, "do {", ...bodyOf(frame, node.body), `} while (${limit}${testOf()});`];
  }

  const test = limit + testOf();
  for (const { variable, bounds } of counters) variable.bounds = bounds;
  const body = bodyOf(frame, node.body);
  const [, steps] = out.apart(() => isFor && node.update && discard(frame, node.update));
  for (const { variable } of counters) variable.bounds = undefined;

  const head = `for (${start.pop() ?? ";"} ${test}; ${steps.join(", ")}) {`;
  const lines = [head, ...body, "}"];
  return start.length > 0 ? ["{", ...indent([...start, ...lines]), "}"] : lines;
}
