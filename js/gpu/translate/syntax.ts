// Parses a function, and places errors in its text.

import { type AnyNode, type Function as FunctionNode, parseExpressionAt } from "acorn";
import { Refusal } from "./types";

export type { FunctionNode };

const SHOWN_COLUMNS = 100;

export const isFunction = (node: AnyNode | null | undefined): node is AnyNode & FunctionNode =>
  /^(Arrow)?Function(Declaration|Expression)$/.test(node?.type ?? "");

export function childrenOf(node: AnyNode): AnyNode[] {
  const isNode = (value: unknown): value is AnyNode =>
    typeof (value as AnyNode | null)?.type === "string";
  return (Object.values(node) as unknown[]).flat().filter(isNode);
}

const assigning = new WeakMap<AnyNode, boolean>();

export function assigns(node: AnyNode): boolean {
  const result =
    assigning.get(node) ??
    (/^(Assignment|Update)Expression$/.test(node.type) || childrenOf(node).some(assigns));
  assigning.set(node, result);
  return result;
}

/** For syntax that has no meaning on a device. */
export function unsupported({ type }: AnyNode): Refusal {
  const words = type.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return new Refusal(`a kernel cannot have ${/^[aeiou]/.test(words) ? "an" : "a"} ${words}`);
}

export class Source {
  readonly root: AnyNode & FunctionNode;

  /** `label` is "the kernel", or names a function. */
  constructor(
    readonly label: string,
    readonly text: string,
  ) {
    let root: AnyNode;
    try {
      root = parseExpressionAt(text, 0, { ecmaVersion: 2022 });
    } catch (error) {
      const { message, pos = 0 } = error as SyntaxError & { pos?: number };
      throw this.#errorAt(pos, message.replace(/ \(\d+:\d+\)$/, ""));
    }
    if (!isFunction(root)) throw this.#errorAt(0, "this is not a function");
    this.root = root;
  }

  /** Gives the place of `node` to what `translate` refuses. */
  at<Result>(node: { start: number }, translate: () => Result): Result {
    try {
      return translate();
    } catch (error) {
      throw error instanceof Refusal ? this.#errorAt(node.start, error.message) : error;
    }
  }

  #errorAt(position: number, reason: string): Error {
    const before = this.text.slice(0, position).split(/\r\n?|\n/);
    const start = (before.at(-1) as string).trimStart().slice(-SHOWN_COLUMNS / 2);
    const [rest] = this.text.slice(position, position + SHOWN_COLUMNS / 2).split(/[\r\n]/);
    return new Error(
      `${reason}, on line ${before.length} of ${this.label}:\n` +
        `  ${start}${rest}\n  ${start.replace(/[^\t]/g, " ")}^`,
    );
  }
}
