// Finds what each name in a function's text refers to.

import type { AnyNode, Identifier, VariableDeclaration } from "acorn";
import { childrenOf, type FunctionNode, isFunction } from "./syntax";

export interface Binding {
  name: string;
  owner: FunctionNode;
  /** What it names for good, if that is a function. */
  definition?: FunctionNode;
  /** A `var` that has to be declared at the top of its function. */
  hoisted: boolean;
  isConstant: boolean;
  /** Where it is assigned, apart from its declaration. */
  writes: Identifier[];
  uses: Identifier[];
}

/** Where one declaration of a `var` has certainly run. */
interface Region {
  id: Identifier;
  start: number;
  end: number;
}

type Scope = { names: Map<string, Binding>; outer?: Scope };

function namesIn(pattern: AnyNode): Identifier[] {
  if (pattern.type === "Identifier") return [pattern];
  if (pattern.type === "MemberExpression") return [];
  if (pattern.type === "Property") return namesIn(pattern.value);
  if (pattern.type === "AssignmentPattern") return namesIn(pattern.left);
  return childrenOf(pattern).flatMap(namesIn);
}

function varsIn(parent: AnyNode): [VariableDeclaration, parent: AnyNode][] {
  return childrenOf(parent).flatMap((node): [VariableDeclaration, AnyNode][] => {
    if (node.type === "VariableDeclaration") return node.kind === "var" ? [[node, parent]] : [];
    return isFunction(node) || node.type.endsWith("Expression") ? [] : varsIn(node);
  });
}

export class Scopes {
  readonly #bindings = new Map<Identifier, Binding>();
  readonly #hoisted = new Map<FunctionNode, Binding[]>();

  constructor(root: AnyNode & FunctionNode) {
    this.#function(root, undefined);
  }

  bindingOf(name: Identifier): Binding | undefined {
    return this.#bindings.get(name);
  }

  hoistedIn(owner: FunctionNode): Binding[] {
    return this.#hoisted.get(owner) ?? [];
  }

  #declare({ names }: Scope, owner: FunctionNode, { name }: Identifier): Binding {
    const fresh = { name, owner, hoisted: false, isConstant: false, writes: [], uses: [] };
    const binding = names.get(name) ?? fresh;
    names.set(name, binding);
    return binding;
  }

  #function(owner: AnyNode & FunctionNode, outer: Scope | undefined): void {
    const scope = { names: new Map(), outer };
    for (const id of owner.params.flatMap(namesIn)) this.#declare(scope, owner, id);
    const parameters = new Set(scope.names.values());
    const regions = new Map<Binding, Region[]>();
    for (const [{ declarations }, parent] of varsIn(owner)) {
      const isScope = parent.type === "BlockStatement" || parent.type === "ForStatement";
      for (const { id: pattern, init, end: start } of declarations) {
        for (const id of namesIn(pattern)) {
          const binding = this.#declare(scope, owner, id);
          if (isFunction(init)) binding.definition = init;
          if (!regions.has(binding)) regions.set(binding, []);
          regions.get(binding)?.push({ id, start, end: init && isScope ? parent.end : start });
        }
      }
    }
    for (const node of [...owner.params, owner.body]) this.#visit(node, scope, owner);

    const hoisted = [];
    for (const [binding, list] of regions) {
      if (binding.definition) continue;
      if (!parameters.has(binding) && this.#split(binding, list)) continue;
      binding.hoisted = true;
      binding.writes.push(...list.map(({ id }) => id));
      if (!parameters.has(binding)) hoisted.push(binding);
    }
    this.#hoisted.set(owner, hoisted);
  }

  /** Most uses of `var` could be `let`, and as that a loop's counter keeps its bounds. */
  #split(binding: Binding, regions: Region[]): boolean {
    const overlap = regions.some(({ id }, at) => id.start < (regions[at - 1]?.end ?? 0));
    const parts = regions.map((): Binding => ({ ...binding, writes: [], uses: [] }));
    const partOf = (use: Identifier): Binding | undefined =>
      parts[
        regions.findIndex(
          ({ id, start, end }) => use === id || (use.start >= start && use.end <= end),
        )
      ];
    if (overlap || !binding.uses.every(partOf)) return false;
    for (const use of binding.uses) this.#bindings.set(use, partOf(use) as Binding);
    for (const write of binding.writes) partOf(write)?.writes.push(write);
    return true;
  }

  #visit(node: AnyNode, outer: Scope, owner: FunctionNode): void {
    if (isFunction(node)) return this.#function(node, outer);
    if (node.type === "Identifier") return this.#resolve(node, outer);
    let children = childrenOf(node);
    if (node.type === "MemberExpression" && !node.computed) children = [node.object];
    if (node.type === "Property" && !node.computed) children = [node.value];

    const opens = /^(Block|For|Switch)Statement$/.test(node.type);
    const scope = opens ? { names: new Map(), outer } : outer;
    if (opens) {
      const isSwitch = node.type === "SwitchStatement";
      const statements = isSwitch ? node.cases.flatMap((one) => one.consequent) : children;
      for (const statement of statements) this.#declareIn(statement, scope, owner);
    }
    for (const child of children) this.#visit(child, scope, owner);

    if (node.type === "AssignmentExpression" || node.type === "UpdateExpression") {
      for (const id of namesIn("left" in node ? node.left : node.argument)) {
        this.#bindings.get(id)?.writes.push(id);
      }
    }
  }

  #declareIn(node: AnyNode, scope: Scope, owner: FunctionNode): void {
    if (node.type === "FunctionDeclaration" && node.id) {
      this.#declare(scope, owner, node.id).definition = node;
    }
    if (node.type !== "VariableDeclaration" || node.kind === "var") return;
    for (const { id: pattern, init } of node.declarations) {
      for (const id of namesIn(pattern)) {
        const binding = this.#declare(scope, owner, id);
        binding.isConstant = node.kind === "const";
        if (isFunction(init)) binding.definition = init;
      }
    }
  }

  #resolve(id: Identifier, innermost: Scope): void {
    for (let scope: Scope | undefined = innermost; scope; scope = scope.outer) {
      const binding = scope.names.get(id.name);
      if (!binding) continue;
      binding.uses.push(id);
      this.#bindings.set(id, binding);
      return;
    }
  }
}
