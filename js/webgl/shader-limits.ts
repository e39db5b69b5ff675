// A driver's compiler recurses, and inlines every call. This refuses what it cannot bear.

import { DEEPEST_NESTING, type Token, expandMacros } from "./shader-macros";
import { refuse } from "./shader-refusal";

const MOST_OPERATORS = 4096;
const MOST_INLINED_TOKENS = 1 << 16;
const MOST_OVERLOADS = 256;

function requireShallow(code: string, tokens: Token[]): void {
  let depth = 0;
  let operators = 0;
  for (const { text: sign, at } of tokens) {
    if (/\w/.test(sign)) continue;
    depth += "({[".includes(sign) ? 1 : ")}]".includes(sign) && depth > 0 ? -1 : 0;
    operators = sign === ";" ? 0 : operators + 1;
    if (depth > DEEPEST_NESTING) refuse(code, at, `brackets nest deeper than ${DEEPEST_NESTING}`);
    if (operators > MOST_OPERATORS) {
      refuse(code, at, `a statement has more than ${MOST_OPERATORS} operators and brackets`);
    }
  }
}

interface Cost {
  tokens: number;
  depth: number;
}

interface ShaderFunction {
  readonly name: Token;
  /** What stands before an opening bracket in its body. */
  readonly calls: Token[];
  tokens: number;
  inlined?: Cost;
}

/** By name. One with no tokens is a prototype. */
function functionsOf(code: string, tokens: Token[]): Map<string, ShaderFunction[]> {
  const functions = new Map<string, ShaderFunction[]>();
  let current: ShaderFunction | undefined;
  let braces = 0;
  let brackets = 0;
  let isInitializer = false;
  tokens.forEach((token, index) => {
    const { text } = token;
    const isCalled = tokens[index + 1]?.text === "(";
    brackets += text === "(" ? 1 : text === ")" && brackets > 0 ? -1 : 0;
    braces += text === "{" ? 1 : text === "}" && braces > 0 ? -1 : 0;
    if (braces > 0) {
      if (current) current.tokens++;
      if (isCalled) current?.calls.push(token);
    } else if (text === ";" || text === "}" || text === "=") {
      current = undefined;
      isInitializer = text === "=";
    } else if (isCalled && brackets === 0 && !isInitializer) {
      const overloads = functions.get(text) ?? [];
      if (overloads.push((current = { name: token, calls: [], tokens: 0 })) > MOST_OVERLOADS) {
        refuse(code, token.at, `${text} is declared more than ${MOST_OVERLOADS} times`);
      }
      functions.set(text, overloads);
    }
  });
  return functions;
}

/** A call counts as the largest function of its name that can have been declared by then. */
function requireSmallWhenInlined(code: string, tokens: Token[]): void {
  const functions = functionsOf(code, tokens);
  const costOf = (caller: ShaderFunction, callers: number): Cost => {
    if (caller.inlined) return caller.inlined;
    const { text: name, at } = caller.name;
    const tooDeep = (): never => refuse(code, at, `calls nest deeper than ${DEEPEST_NESTING}`);
    if (callers >= DEEPEST_NESTING) tooDeep();
    // Recursion is the driver's to refuse.
    caller.inlined = { tokens: 0, depth: 0 };
    const cost = { tokens: caller.tokens, depth: 1 };
    for (const call of caller.calls) {
      let largest = 0;
      let hasPrototype = false;
      for (const callee of functions.get(call.text) ?? []) {
        if (callee.name.at > call.at && !hasPrototype) break;
        hasPrototype ||= callee.tokens === 0;
        const inner = costOf(callee, callers + 1);
        largest = Math.max(largest, inner.tokens);
        cost.depth = Math.max(cost.depth, inner.depth + 1);
      }
      cost.tokens += largest;
    }
    if (cost.depth > DEEPEST_NESTING) tooDeep();
    if (cost.tokens > MOST_INLINED_TOKENS) {
      refuse(
        code,
        at,
        `${name} has more than ${MOST_INLINED_TOKENS} tokens once its calls are inlined`,
      );
    }
    return (caller.inlined = cost);
  };
  for (const overloads of functions.values()) for (const one of overloads) costOf(one, 0);
}

/** Takes code with no comments, and throws a ShaderRefusal. */
export function requireWithinLimits(code: string): void {
  const { program, directives } = expandMacros(code);
  for (const tokens of [program, ...directives]) requireShallow(code, tokens);
  requireSmallWhenInlined(code, program);
}
