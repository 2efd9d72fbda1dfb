// The types of the values that a tool reads. None is worked out until a rule or a feature asks for it.
import { entry } from "../collections";
import { ARGUMENTS } from "../model/dialect";
import type { Document, Name, Read, Step, Tool } from "../model/document";
import { keysOfPath } from "../model/result-path";
import { standsAlone } from "../model/spans";
import { scalarType, TEXT, type Type, typeAt, typeOfJson, UNKNOWN, union } from "../model/type";
import type { Fact } from "../project/facts";
import type { StringNode } from "../syntax/node";
import { isBroken } from "../syntax/parse";
import type { Scope } from "./scope";

/** Past this many writers of a key, or copies of a value, its type counts as unknown, to keep the check fast. */
const MAX_WRITERS = 8;
const MAX_COPIES = 32;

const newMap = () => new Map();

export class Types {
  private readonly written = new Map<Name, Type>();
  private readonly shared = new Map<string, Map<string, Type>>();
  private results: ((step: Step) => Type) | undefined;
  private copies = 0;

  constructor(
    private readonly scope: Scope,
    /** The path of the tool's file. */
    private readonly path: string,
    /** Makes a scope for another tool. That scope gets no `scopeFor`, so the search never goes in a circle. */
    private readonly scopeFor?: (tool: Tool, path: string) => Scope,
  ) {}

  /** The type of a key at the scope's step. With the offset of an earlier step, its type before that step. */
  ofKey(root: string, key: string, before = Infinity): Type {
    const { scope } = this;
    if (root === ARGUMENTS) return scope.tool.schema?.child(key)?.type ?? UNKNOWN;
    const known = scope.dialect.roots.get(root);
    if (known?.text) return TEXT;
    if (scope.isUnsure) return UNKNOWN;

    const writes = scope.namesOf(root, key);
    const types: Type[] = [];
    for (let at = writes.length - 1; at >= 0; at--) {
      const write = writes[at] as Name;
      if (write.node.start >= before) continue;
      if (types.push(this.ofWrite(write)) > MAX_WRITERS) return UNKNOWN;
      if (!write.optional) return union(types);
    }
    if (known?.reach === "project") types.push(this.ofShared(root, key));
    return types.length > 0 ? union(types) : UNKNOWN;
  }

  /** The type that a write stores. The scope must be at the write's step, or at a later step of its chain. */
  ofWrite(write: Name): Type {
    let type = this.written.get(write);
    if (type) return type;
    const step = this.scope.writerOf(write);
    if (!step || this.copies > MAX_COPIES) return UNKNOWN;
    this.copies++;
    type = write.value ? typeOfJson(write.value, "literal", (node) => this.ofText(node, step)) : this.ofResult(step);
    if (!write.value && type !== UNKNOWN)
      type = write.from === undefined ? UNKNOWN : typeAt(type, keysOfPath(write.from));
    this.copies--;
    this.written.set(write, type);
    return type;
  }

  /** The type of a step's result. */
  ofResult(step: Step): Type {
    const { dialect, tool } = this.scope;
    this.results ??= dialect.resultTypes?.(tool, this.scenarioFile()) ?? (() => UNKNOWN);
    return this.results(step);
  }

  private scenarioFile(): Document | undefined {
    const file = this.scope.surroundings.scenariosOf(this.path);
    return file && !isBroken(file.syntax) ? file : undefined;
  }

  private ofText(node: StringNode, step: Step): Type {
    const template = step.templates.find((each) => each.node === node);
    const read: Read | undefined = template?.reads[0];
    if (!read)
      return template?.misses.length ? UNKNOWN : scalarType("string", { basis: "literal", choices: [node.value] });
    if (!standsAlone(read)) return TEXT;
    const [key] = read.path;
    return key === undefined ? UNKNOWN : typeAt(this.ofKey(read.root, key, step.node.start), read.path, 1);
  }

  /** What the project's tools store under a key. Nothing is known if sessions start with the key too. */
  private ofShared(root: string, key: string): Type {
    if (!this.scopeFor || this.scope.dialect.roots.get(root)?.fixed?.has(key)) return UNKNOWN;
    return entry(entry(this.shared, root, newMap), key, () => {
      const facts: Fact[] = [];
      for (const fact of this.scope.surroundings.facts(`supplies ${root}`, key))
        if (facts.push(fact) > MAX_WRITERS) return UNKNOWN;
      return facts.length > 0 ? union(facts.flatMap((fact) => this.storedBy(fact, root))) : UNKNOWN;
    });
  }

  private storedBy({ path, tool: index, key }: Fact, root: string): Type[] {
    const tool = index === undefined ? undefined : this.scope.surroundings.documentAt(path)?.tools[index];
    const writes = tool && this.scopeFor?.(tool, path).writesAnywhere(root, key);
    if (!tool || !writes || writes.length > MAX_WRITERS) return [UNKNOWN];
    return writes.map(({ name }) => {
      const there = this.scopeFor?.(tool, path);
      return there?.walk((step) => step.writes.includes(name)) ? there.types.ofWrite(name) : UNKNOWN;
    });
  }
}
