// Which variable each name in code means.
import type { Scope } from "eslint";
import type { Identifier, Node, Program } from "estree";
import { groupBy } from "../../../collections";
import { scopeAnalyser } from "../../../lazy";
import { GLOBALS } from "./globals";
import { codeFieldsOf, parentOf } from "./tree";

export class Variables {
  /** The uses of each name that the code does not declare. */
  readonly globals: ReadonlyMap<string, readonly Scope.Reference[]>;
  /** `eval` or `with` may give any name another meaning. */
  readonly isDynamic: boolean;
  private readonly scopes: readonly Scope.Scope[];
  private readonly byBlock = new Map<Node, Scope.Scope>();

  constructor(private readonly program: Program) {
    const options = { ecmaVersion: 2024, sourceType: "module", ignoreEval: true, fallback: codeFieldsOf } as const;
    const { scopes, globalScope } = scopeAnalyser().analyze(program, options);
    this.scopes = scopes;
    for (const scope of scopes) this.byBlock.set(scope.block, scope);
    // What is exported and not declared here is a type.
    const free = globalScope?.through.filter(({ identifier }) => parentOf(identifier)?.type !== "ExportSpecifier");
    this.globals = groupBy(free ?? [], ({ identifier }) => identifier.name);
    this.isDynamic = this.globals.has("eval") || scopes.some(({ type }) => type === "with");
  }

  /** The variables that are declared outside any function or block. */
  get topLevel(): readonly Scope.Variable[] {
    return this.byBlock.get(this.program)?.variables ?? [];
  }

  /** The scopes that a node stands in, from the inside out. */
  private *around(inside: Node): Generator<Scope.Scope> {
    let scope: Scope.Scope | null | undefined;
    for (let node: Node | undefined = inside; node && !scope; node = parentOf(node)) scope = this.byBlock.get(node);
    for (; scope; scope = scope.upper) yield scope;
  }

  /** The variable that a name means in a node, which is the whole module unless it is given. */
  named(name: string, inside: Node = this.program): Scope.Variable | undefined {
    for (const { set } of this.around(inside)) if (set.has(name)) return set.get(name);
    return undefined;
  }

  *namesAt(node: Node): Generator<string> {
    for (const { set } of this.around(node)) yield* set.keys();
    yield* GLOBALS;
  }

  /** The variable that an identifier means, if it never gets another value than its first. */
  constant(identifier: Identifier): Scope.Variable | undefined {
    const variable = this.named(identifier.name, identifier);
    const isConstant = variable?.defs.length === 1 && variable.references.every((use) => use.init || !use.isWrite());
    return isConstant ? variable : undefined;
  }

  /** Follows constants to the expression, function or class that they were given. */
  resolve(node: Node): Node {
    let value = node;
    for (const seen = new Set<Node>(); value.type === "Identifier" && !seen.has(value); ) {
      seen.add(value);
      const definition = this.constant(value)?.defs[0];
      if (definition?.type === "FunctionName" || definition?.type === "ClassName") value = definition.node;
      else if (definition?.type === "Variable" && definition.node.id === definition.name)
        value = definition.node.init ?? value;
    }
    return value;
  }

  /** The uses of one of the platform's names, where the code has no variable of that name. */
  usesOfGlobal(name: string): Identifier[] {
    return this.globals.get(name)?.map(({ identifier }) => identifier as Identifier) ?? [];
  }

  /** In code that is not strict, a function in a block is seen after the block too. */
  *blockFunctions(): Generator<string> {
    for (const { type, variables } of this.scopes) {
      if (type !== "block" && type !== "switch") continue;
      for (const { name, defs } of variables) if (defs[0]?.type === "FunctionName") yield name;
    }
  }
}
