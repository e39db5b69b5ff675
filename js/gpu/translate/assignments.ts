// Translates what gives a variable, or a part of one, its value.

import type { AnyNode, AssignmentExpression, Identifier, UpdateExpression } from "acorn";
import { arithmetic, isOperator, not, type Operator, truthOf } from "./arithmetic";
import {
  contentsOf,
  indexInto,
  listOf,
  numberOf,
  numbersIn,
  partOf,
  scalarOf,
  settled,
  storeIn,
} from "./arrays";
import { CHANNELS, choose, evaluate, nameOfKey, propertyOf } from "./expressions";
import type { Frame } from "./frame";
import { codesFor, slotsOf, snapshotOf } from "./storage";
import { assigns, unsupported } from "./syntax";
import { describe, isInteger, isList, keyOf, type List, Refusal, type Value } from "./types";
import type { Variable } from "./variable";
import { integerConstant } from "./writer";

/** Something that can be assigned. */
interface Place {
  variable?: Variable;
  read(): Value;
  write(value: Value): void;
}

function store(frame: Frame, variable: Variable, value: Value): void {
  const { out } = frame;
  if (value.type.kind === "nothing") throw new Refusal("a variable cannot be undefined");
  const type = variable.admit(value.type);
  const slots = slotsOf(out, type, variable.name);
  // One index of a view may be worked out from another that is about to change.
  const codes = codesFor(out, type, slots.length > 1 ? snapshotOf(out, value) : value);
  slots.forEach(({ name }, at) => out.effect(`${name} = ${codes[at]}`));
  variable.bounds = undefined;
}

function variableAt(frame: Frame, node: Identifier): Variable {
  const binding = frame.bindingOf(node);
  if (!binding) throw new Refusal(`${node.name} is not declared`);
  return frame.variableOf(binding);
}

function listAt(frame: Frame, node: AnyNode): List {
  const { out } = frame;
  if (node.type !== "MemberExpression") {
    const value = evaluate(frame, node);
    if (isList(value)) return value;
    const reason = value.type.kind === "view" ? ": a kernel gives its result by return" : "";
    throw new Refusal(`a part of ${describe(value.type)} cannot be assigned${reason}`);
  }
  const list = listAt(frame, node.object);
  const name = nameOfKey(node.property, node.computed);
  if (list.type.shape.length === 0) throw new Refusal("a number cannot be indexed");
  if (name !== undefined && !CHANNELS.includes(name)) {
    throw new Refusal(`the property ${name} cannot be assigned`);
  }
  const index =
    name === undefined ? evaluate(frame, node.property) : integerConstant(CHANNELS.indexOf(name));
  // The assignment may change what the index was worked out from.
  return snapshotOf(out, partOf(out, list, numberOf(out, index))) as List;
}

function placeOf(frame: Frame, node: AnyNode): Place {
  const { out } = frame;
  if (node.type === "Identifier") {
    if (frame.bindingOf(node)?.isConstant) throw new Refusal(`${node.name} is a constant`);
    const variable = variableAt(frame, node);
    return {
      variable,
      read: () => frame.read(variable),
      write: (value) => store(frame, variable, value),
    };
  }
  if (node.type !== "MemberExpression") throw unsupported(node);
  const part = listAt(frame, node);
  const write = (given: Value): void => {
    const value = settled(out, given);
    if (part.type.shape.length === 0) return storeIn(out, part, [scalarOf(out, value)]);
    if (!isList(value) || keyOf(value.type) !== keyOf(part.type)) {
      throw new Refusal(`${describe(part.type)} cannot become ${describe(value.type)}`);
    }
    storeIn(out, part, numbersIn(out, value));
  };
  return { read: () => contentsOf(out, part), write };
}

/** Gives each name or place in a pattern its part of the value. */
export function destructure(
  frame: Frame,
  pattern: AnyNode,
  value: Value,
  give: (target: AnyNode, value: Value) => void,
): void {
  frame.at(pattern, () => {
    if (pattern.type === "ArrayPattern") {
      pattern.elements.forEach((element, at) => {
        if (!element) return;
        destructure(frame, element, indexInto(frame.out, value, integerConstant(at)), give);
      });
    } else if (pattern.type === "ObjectPattern") {
      for (const property of pattern.properties) {
        if (property.type !== "Property") throw unsupported(property);
        const name = nameOfKey(property.key, property.computed);
        if (name === undefined) throw new Refusal("the name of a property must be written out");
        destructure(frame, property.value, propertyOf(frame, value, name), give);
      }
    } else if (pattern.type === "Identifier" || pattern.type === "MemberExpression") {
      give(pattern, value);
    } else {
      throw unsupported(pattern);
    }
  });
}

/** Returns the statements that declare the names in a pattern. */
export function declare(frame: Frame, pattern: AnyNode, whole: Value): string[] {
  const { out } = frame;
  const lines: string[] = [];
  destructure(frame, pattern, whole, (target, value) => {
    const id = target as Identifier;
    const variable = variableAt(frame, id);
    const isParameter = id.end <= frame.definition.node.body.start;
    if (frame.bindingOf(id)?.hoisted && !isParameter) return store(frame, variable, value);
    if (value.type.kind === "nothing") throw new Refusal(`${id.name} would be undefined`);
    const type = variable.admit(value.type);
    const codes = codesFor(out, type, value);
    const isFixed = type.kind !== "list" && frame.bindingOf(id)?.writes.length === 0;
    lines.push(...out.flush());
    slotsOf(out, type, variable.name).forEach(({ cType, name }, at) => {
      lines.push(`${isFixed ? "const " : ""}${cType} ${name} = ${codes[at]};`);
    });
  });
  return [...lines, ...out.flush()];
}

function combine(frame: Frame, place: Place, operator: Operator, old: Value, by: Value): void {
  const { out } = frame;
  const [a, b] = [numberOf(out, old), numberOf(out, by)];
  const result = arithmetic(out, operator, a, b);
  const { variable } = place;
  const isStep = (operator === "+" || operator === "-") && isInteger(b) && isInteger(result);
  if (!isStep || variable?.type?.kind !== "integer") return place.write(result);
  const step = arithmetic(out, operator, integerConstant(0), b);
  const type =
    variable.bounds || !isInteger(step)
      ? variable.admit(result.type)
      : variable.admitStep(step.type);
  variable.bounds = undefined;
  const isUnchanged = a.code.replace(/^\(\w+\)/, "") === variable.name;
  if (type.kind === "integer" && isUnchanged) out.effect(`${variable.name} ${operator}= ${b.code}`);
  else out.effect(`${variable.name} = ${codesFor(out, type, result)[0]}`);
}

export function assignment(frame: Frame, node: AssignmentExpression): Value {
  const { out } = frame;
  const { left } = node;
  let { right } = node;
  let operator = node.operator.slice(0, -1);
  if (left.type === "ArrayPattern" || left.type === "ObjectPattern") {
    const given = evaluate(frame, right);
    const value = isList(given)
      ? listOf(out, given.type.shape, numbersIn(out, given))
      : snapshotOf(out, given);
    destructure(frame, left, value, (target, part) => placeOf(frame, target).write(part));
    return value;
  }
  // `x = x + 1` is `x += 1`.
  if (operator === "" && left.type === "Identifier" && right.type === "BinaryExpression") {
    const isSelf = right.left.type === "Identifier" && right.left.name === left.name;
    if (isSelf && isOperator(right.operator)) [operator, right] = [right.operator, right.right];
  }
  const place = placeOf(frame, left);
  const assign = (): Value => {
    place.write(evaluate(frame, right));
    return place.read();
  };
  if (operator === "") return assign();
  if (operator === "&&" || operator === "||") {
    const truth = truthOf(scalarOf(out, place.read()));
    return choose(frame, operator === "||" ? not(truth) : truth, assign, place.read);
  }
  if (!isOperator(operator)) throw new Refusal(`a kernel cannot use ${node.operator}`);
  const old = assigns(right) ? snapshotOf(out, place.read()) : place.read();
  combine(frame, place, operator, old, evaluate(frame, right));
  return place.read();
}

export function update(frame: Frame, node: UpdateExpression, givesOld: boolean): Value {
  const place = placeOf(frame, node.argument);
  const old = numberOf(frame.out, place.read());
  const kept = givesOld ? frame.out.snapshot(old) : undefined;
  combine(frame, place, node.operator === "++" ? "+" : "-", old, integerConstant(1));
  return kept ?? place.read();
}
