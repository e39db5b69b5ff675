// Expands a shader's macros, only to measure it. Conditions are not evaluated: every branch counts.

import { refuse } from "./shader-refusal";

const MOST_TOKENS = 1 << 18;
export const DEEPEST_NESTING = 256;

export interface Token {
  readonly text: string;
  /** The offset in the source; in a macro's expansion, that of its use. */
  readonly at: number;
  /** A macro's name inside its own expansion, which stays as it is. */
  readonly isFinal?: boolean;
}

interface Definition {
  readonly parameters: Map<string, number> | undefined;
  readonly body: Token[];
}

/** Those yet to be read, the next one last. A string marks the end of that macro's expansion. */
type Pending = (Token | string)[];

function linesOf(code: string): Token[][] {
  const lines: Token[][] = [[]];
  for (const { 0: text, index: at } of code.matchAll(/\\\n|\n|##|\w+|\S/g)) {
    if (text === "\n") lines.push([]);
    else if (text !== "\\\n") lines.at(-1)?.push({ text, at });
  }
  return lines;
}

class Expander {
  /** A name has several definitions when they stand in different branches. */
  private readonly macros = new Map<string, Definition[]>();
  private readonly active = new Set<string>();
  private spent = 0;

  constructor(private readonly code: string) {}

  define(name: Token, rest: Token[]): void {
    const paste = rest.find(({ text }) => text === "##");
    if (paste) refuse(this.code, paste.at, "WebGL has no ## operator");
    const takesArguments = this.code[name.at + name.text.length] === "(";
    const start = takesArguments ? rest.findIndex(({ text }) => text === ")") + 1 : 0;
    const names = rest.slice(0, start).filter(({ text }) => /\w/.test(text));
    const parameters = new Map(names.map(({ text }, index) => [text, index]));
    const definitions = this.macros.get(name.text) ?? [];
    definitions.push({
      parameters: takesArguments ? parameters : undefined,
      body: rest.slice(start),
    });
    this.macros.set(name.text, definitions);
  }

  undefine(name: Token): void {
    this.macros.delete(name.text);
  }

  expand(tokens: Token[], depth = 0): Token[] {
    const pending: Pending = tokens.slice().reverse();
    const result: Token[] = [];
    for (let token; (token = this.next(pending));) {
      const definitions = token.isFinal ? undefined : this.macros.get(token.text);
      if (definitions === undefined) result.push(token);
      else if (this.active.has(token.text)) result.push({ ...token, isFinal: true });
      else if (!this.replace(token, definitions, pending, depth)) result.push(token);
    }
    return result;
  }

  private next(pending: Pending): Token | undefined {
    for (;;) {
      const item = pending.pop();
      if (typeof item !== "string") return item;
      this.active.delete(item);
    }
  }

  private spend(count: number, { at }: Token): void {
    this.spent += count;
    if (this.spent > MOST_TOKENS) {
      refuse(this.code, at, `macros expand to more than ${MOST_TOKENS} tokens`);
    }
  }

  /** Undefined if no bracket follows. */
  private takeArguments(pending: Pending): Token[][] | undefined {
    const opening = this.next(pending);
    if (opening?.text !== "(") {
      if (opening) pending.push(opening);
      return undefined;
    }
    const values: Token[][] = [[]];
    for (let depth = 1, token; (token = this.next(pending));) {
      this.spend(1, token);
      if (token.text === "(") depth++;
      if (token.text === ")" && --depth === 0) break;
      if (token.text === "," && depth === 1) values.push([]);
      else values.at(-1)?.push(token);
    }
    return values;
  }

  /** Puts all the definitions in the name's place, and returns whether there were any that apply. */
  private replace(use: Token, definitions: Definition[], pending: Pending, depth: number): boolean {
    this.spend(definitions.length, use);
    if (depth + this.active.size >= DEEPEST_NESTING) {
      refuse(this.code, use.at, `macros nest deeper than ${DEEPEST_NESTING}`);
    }
    const given = definitions.some((one) => one.parameters)
      ? this.takeArguments(pending)
      : undefined;
    const values = given?.map((value) => this.expand(value, depth + 1));
    const fitting = definitions.filter((one) => values !== undefined || !one.parameters);
    if (fitting.length === 0) return false;

    const replacement = fitting.flatMap(({ parameters, body }) =>
      body.flatMap(({ text }) => {
        const part = values?.[parameters?.get(text) ?? -1] ?? [{ text, at: use.at }];
        this.spend(part.length || 1, use);
        return part;
      }),
    );
    this.active.add(use.text);
    pending.push(use.text);
    for (const token of replacement.reverse()) pending.push(token);
    return true;
  }
}

/** Gives the tokens of the program, and those of each directive that is not a definition. */
export function expandMacros(code: string): { program: Token[]; directives: Token[][] } {
  const expander = new Expander(code);
  const parts: Token[][] = [];
  const directives: Token[][] = [];
  let run: Token[][] = [];
  let conditions = 0;
  const endRun = (): void => {
    parts.push(expander.expand(run.flat()));
    run = [];
  };
  for (const line of linesOf(code)) {
    if (line[0]?.text !== "#") {
      run.push(line);
      continue;
    }
    const [, { text: directive } = { text: "" }, name, ...rest] = line;
    if (directive === "define" || directive === "undef") endRun();
    if (directive.startsWith("if")) conditions++;
    if (directive === "endif") conditions--;
    if (directive === "define" && name) expander.define(name, rest);
    if (directive === "undef" && name && conditions === 0) expander.undefine(name);
    if (/^(if|elif|line)$/.test(directive)) directives.push(expander.expand(line.slice(2)));
  }
  endRun();
  return { program: parts.flat(), directives };
}
