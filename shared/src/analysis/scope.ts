import { countWhile, entry, groupBy } from "../collections";
import { ARGUMENTS, type Dialect, type Root } from "../model/dialect";
import { type Name, type Read, type Step, stepsByPath, type Tool } from "../model/document";
import type { Schema } from "../model/schema";
import { type Type, typeAt, UNKNOWN } from "../model/type";
import type { Attachment } from "../project/facts";
import type { Surroundings } from "../project/file-in-project";
import { Types } from "./types";

const NONE: readonly Name[] = [];
const newMap = () => new Map();

/** What can be read at one step of a tool, and which steps wrote it. `walk` moves the scope from step to step. */
export class Scope {
  /** The current step. Its own writes are not yet in the scope. */
  step: Step | undefined;
  /** The steps whose branches hold the current step, outermost first. */
  readonly enclosing: Step[] = [];
  readonly types: Types;
  /** The writes before the current step, by root and key. A branch's writes are removed when the walk leaves the branch. */
  private readonly written = new Map<string, Map<string, Name[]>>();
  /** The steps that made the writes in `written`. */
  private readonly writers: Step[] = [];
  /** The last answer of `namesOf`. Several rules in a row ask about the same read. */
  private readonly last = { root: "", key: "", names: NONE };
  private unsure = false;
  private readonly ensured: Read[] = [];
  private attachments: readonly Attachment[] | undefined;
  private everyWrite: Map<string, { name: Name; path: string }[]> | undefined;
  private readonly supplied = new Map<string, Map<string, boolean>>();

  constructor(
    readonly surroundings: Surroundings,
    readonly dialect: Dialect,
    readonly tool: Tool,
    /** The tool's path, if the tool is in another file and the scope is made only to learn what it stores. */
    neighbour?: string,
  ) {
    const scopeFor = (other: Tool, path: string) => new Scope(surroundings, dialect, other, path);
    this.types = neighbour ? new Types(this, neighbour) : new Types(this, surroundings.document.path, scopeFor);
  }

  /** Visits each step in turn, and stops at the step for which `visit` returns true. */
  walk(visit: (step: Step) => unknown, steps = this.tool.steps): boolean {
    const wasUnsure = this.unsure;
    const earlier = this.writers.length;
    for (const step of steps) {
      this.step = step;
      if (visit(step) === true) return true;
      for (const write of step.writes) entry(this.writesTo(write.root), write.key, () => []).push(write);
      if (step.writes.length > 0) this.writers.push(step);
      if (step.writesAnything) this.unsure = true;
      for (const branch of step.branches) {
        if (branch.ensures) this.ensured.push(branch.ensures);
        this.enclosing.push(step);
        if (this.walk(visit, branch.steps)) return true;
        this.enclosing.pop();
        if (branch.ensures) this.ensured.pop();
      }
    }
    for (const step of steps) for (const write of step.writes) this.forget(write);
    this.writers.length = earlier;
    this.unsure = wasUnsure;
    return false;
  }

  /** For changing the writes, so it also forgets the last answer of `namesOf`. */
  private writesTo(root: string): Map<string, Name[]> {
    this.last.root = "";
    return entry(this.written, root, newMap);
  }

  private forget({ root, key }: Name): void {
    const writes = this.writesTo(root);
    if (writes.get(key)?.length === 1) writes.delete(key);
    else writes.get(key)?.pop();
  }

  /** Whether a mistake earlier in the chain hides what has been written. */
  get isUnsure(): boolean {
    return this.unsure;
  }

  /** The agents that use the tool. */
  get agents(): readonly Attachment[] {
    this.attachments ??= this.surroundings.agentsOf(this.tool);
    return this.attachments;
  }

  /** The tool's own declarations of a key, or its writes that reach this point. */
  namesOf(root: string, key: string): readonly Name[] {
    const { last } = this;
    if (key !== last.key || root !== last.root) {
      last.root = root;
      last.key = key;
      last.names = this.tool.declared.get(root)?.names.get(key) ?? this.written.get(root)?.get(key) ?? NONE;
    }
    return last.names;
  }

  /** The step that makes a write: an earlier step, or the current step. It is found by its position in the file. */
  writerOf(write: Name): Step | undefined {
    const { writers } = this;
    const step =
      writers[countWhile(writers.length, (at) => (writers[at] as Step).node.end <= write.node.start)] ?? this.step;
    return step?.writes.includes(write) ? step : undefined;
  }

  /** Every write of a key in the tool, wherever it stands. */
  writesAnywhere(root: string, key: string): readonly { name: Name; path: string }[] {
    if (!this.everyWrite) {
      const writes: { name: Name; path: string }[] = [];
      for (const [path, step] of stepsByPath(this.tool)) for (const name of step.writes) writes.push({ name, path });
      this.everyWrite = groupBy(writes, ({ name }) => `${name.root}.${name.key}`);
    }
    return this.everyWrite.get(`${root}.${key}`) ?? [];
  }

  has(root: Root, key: string): boolean {
    if (root.fixed?.has(key) || this.namesOf(root.name, key).length > 0) return true;
    if (root.reach === "project") return this.isSupplied(root, key);
    return root.reach === "agent" && this.agents.some(({ agent }) => agent.declares.has(key));
  }

  private isSupplied({ name }: Root, key: string): boolean {
    const answers = entry(this.supplied, name, newMap);
    if (!answers.has(key)) answers.set(key, this.surroundings.isSupplied(name, key, this.tool));
    return answers.get(key) === true;
  }

  /** Every key for which `has` is true. A key may come twice. */
  *keys(root: Root): Generator<string> {
    yield* this.tool.declared.get(root.name)?.names.keys() ?? [];
    yield* this.written.get(root.name)?.keys() ?? [];
    if (root.reach === "project")
      for (const key of this.surroundings.suppliedKeys(root.name)) if (this.has(root, key)) yield key;
    if (root.reach === "agent") for (const { agent } of this.agents) yield* agent.declares;
    yield* root.fixed?.keys() ?? [];
  }

  /** Whether all keys of a root are known, so that any other key is surely missing. */
  isComplete(root: Root): boolean {
    switch (root.reach) {
      case "platform":
        return true;
      case "tool":
        return this.tool.declared.get(root.name)?.complete === true;
      case "run":
        return !this.unsure && this.tool.role !== "operation";
      case "project":
        return root.secret ? this.surroundings.settings.lists.has(root.name) : !this.unsure;
      case "agent":
        return this.agents.length > 0;
    }
  }

  /** The root and key of a read whose key is known not to be there. */
  missing(read: Read): { root: Root; key: string } | undefined {
    const root = read.known;
    const key = read.path[0];
    return root && key !== undefined && !read.assigned && !this.has(root, key) && this.isComplete(root)
      ? { root, key }
      : undefined;
  }

  /** Whether this step tests that the key is there, or stands in a branch where it is. */
  isEnsured(root: string, key: string): boolean {
    return [this.step?.tests, ...this.ensured].some((read) => read?.root === root && read.path[0] === key);
  }

  /** What the value at a path is known to be. */
  typeOf({ root, path }: Pick<Read, "root" | "path">): Type {
    return path[0] === undefined ? UNKNOWN : typeAt(this.types.ofKey(root, path[0]), path, 1);
  }

  /** The schema of the argument, or the part of one, at a path. */
  schemaOf({ root, path }: Pick<Read, "root" | "path">): Schema | undefined {
    return root === ARGUMENTS ? this.tool.schema?.at(path) : undefined;
  }
}
