import { lowerSyntax } from "../lowering/lower";
import type { Document, Tool } from "../model/document";
import { kindOf } from "../model/file-names";
import type { Change } from "../model/finding";
import type { Referable } from "../model/shape";
import { fullText } from "../syntax/file-strings";
import type { StringNode } from "../syntax/node";
import { readerOf, type Source } from "../syntax/sources";
import { FactIndex } from "./fact-index";
import {
  type AgentFacts,
  type Attachment,
  agentFactsOf,
  agentIn,
  agentKey,
  type Fact,
  factsOf,
  type Group,
  nameGroup,
  topicOf,
} from "./facts";
import { ANY_FILE_TOPIC, fileTopic, PATHS_TOPIC, type Project, SETTINGS_TOPIC } from "./project";
import type { Settings } from "./settings";

/**
 * All that a rule may ask about the project. Each question records its topic, so that a cached result is dropped when
 * the answer may change.
 */
export type Surroundings = Omit<FileInProject, "project" | "consulted">;

/** What other files can call a tool or a task by. */
interface Identity {
  readonly id?: string;
  readonly name?: string | StringNode;
}

const agentsIn = (facts: Iterable<Fact>): Attachment[] =>
  [...facts].flatMap(({ agent, hook }) => (agent ? { agent, hook } : []));

/**
 * One version of a file, in its project. Every feature starts from one of these. The file need not be
 * in the project, or be the version that is: for its own path, its own facts count.
 */
export class FileInProject {
  readonly document: Document;
  /** For a scenario file, the file of its tool. */
  readonly subject: Document | undefined;
  /** The topics that have been asked about. */
  readonly consulted = new Set<string>();
  private ownFacts: FactIndex | undefined;
  private indexes: Map<Tool, number> | undefined;

  constructor(
    document: Document,
    readonly project: Project,
  ) {
    this.document = document;
    if (document.kind !== "scenarios") return;
    this.consulted.add(fileTopic(document.path));
    const toolPath = project.toolPathOf(document.path);
    this.subject = toolPath === undefined ? undefined : project.document(toolPath);
    if (!this.subject) return;
    this.document = lowerSyntax(project.formats.ofScenariosFor(this.subject, this), document.path, document.syntax);
  }

  /** The same file in a snapshot of its project, which no later edit changes. */
  snapshot(previous?: Document): FileInProject {
    const project = this.project.snapshot();
    const { path, syntax } = this.document;
    const isMember = project.holds(this.document);
    if (isMember && !previous) return new FileInProject(project.document(path) as Document, project);
    // `previous` is this file in an earlier snapshot that is no longer in use. Only what has changed since is parsed.
    const document = project.lower(path, syntax.text, { previous, read: readerOf(syntax.sources) });
    if (isMember) project.set(document);
    return new FileInProject(document, project);
  }

  private consult(topic: string): void {
    this.consulted.add(topic);
  }

  /** Works an answer out once for all the files that ask the same `question`. So it must not depend on which file asks. */
  commonAnswer<T>(question: string, workOut: (surroundings: Surroundings) => T): T {
    const { document, project } = this;
    if (!project.holds(document)) return workOut(this);
    const topic = topicOf("answer", question);
    this.consult(topic);
    return project.commonAnswers.get(topic, () => {
      const asker = new FileInProject(document, project);
      // A file reads itself without a record, but the next to ask is another file.
      asker.consult(fileTopic(document.path));
      return { value: workOut(asker), topics: [...asker.consulted] };
    }) as T;
  }

  get settings(): Settings {
    this.consulted.add(SETTINGS_TOPIC);
    return this.project.settings;
  }

  get folder(): string {
    return this.project.folder;
  }

  /** The path of every file of the project, whether or not it can be read. */
  paths(): string[] {
    this.consult(PATHS_TOPIC);
    return [...this.project.paths(), ...this.project.unreadable.keys()].sort();
  }

  /** A file's text. Prefer this to `documentAt`, which may have to parse the file. */
  textAt(path: string): string | undefined {
    if (path === this.document.path) return this.document.syntax.text;
    this.consult(fileTopic(path));
    return this.project.text(path);
  }

  /** The same with each `$file` replaced by its text, for a search. */
  fullTextAt(path: string): string | undefined {
    if (path === this.document.path) return fullText(this.document.syntax);
    this.consult(fileTopic(path));
    return this.project.fullText(path);
  }

  /** Whether a file that has a word in snake case passes a test. If one does, the answer depends on that file alone. */
  someFileWith(word: string, test: (path: string) => boolean): boolean {
    const found = this.project.words.pathsWith(word).find(test);
    this.consult(found === undefined ? ANY_FILE_TOPIC : fileTopic(found));
    return found !== undefined;
  }

  /** The files that a file's spans may point into. */
  sourcesAt(path: string): readonly Source[] | undefined {
    return path === this.document.path ? this.document.syntax.sources : this.project.sourcesOf(path);
  }

  documentAt(path: string): Document | undefined {
    if (path === this.document.path) return this.document;
    this.consult(fileTopic(path));
    return this.project.document(path);
  }

  /** The file that has the scenarios for a file of tools. */
  scenarioPathOf(path: string): string | undefined {
    this.consult(fileTopic(path));
    return this.project.scenarioPathOf(path);
  }

  scenariosOf(path: string): Document | undefined {
    const found = this.scenarioPathOf(path);
    return found === undefined ? undefined : this.project.document(found);
  }

  get scenarioFile(): Document | undefined {
    return this.scenariosOf(this.document.path);
  }

  get isMember(): boolean {
    this.consulted.add(fileTopic(this.document.path));
    return this.project.has(this.document.path);
  }

  /**
   * An index with the facts of this version of the file. That is the project's own index, unless the project has
   * another version.
   */
  private get own(): FactIndex {
    if (this.project.holds(this.document)) return this.project.index;
    this.ownFacts ??= new FactIndex(factsOf(this.document));
    return this.ownFacts;
  }

  *facts(group: Group, key: string): Generator<Fact> {
    this.consult(topicOf(group, key));
    for (const [path, facts] of this.project.index.get(group, key) ?? []) if (path !== this.document.path) yield* facts;
    yield* this.own.get(group, key)?.get(this.document.path) ?? [];
  }

  hasFact(group: Group, key: string): boolean {
    return !this.facts(group, key).next().done;
  }

  /** Whether a fact is about something other than `tool`. */
  isAboutAnother(fact: Fact, tool: Tool): boolean {
    if (fact.path !== this.document.path) return true;
    this.indexes ??= new Map(this.document.tools.map((each, index) => [each, index]));
    return fact.tool !== this.indexes.get(tool);
  }

  /** Whether the settings list a key, or a tool other than `reader` writes it. */
  isSupplied(root: string, key: string, reader: Tool): boolean {
    const group = `supplies ${root}` as const;
    for (const path of this.project.index.get(group, key)?.keys() ?? []) {
      if (path === this.document.path) continue;
      // While that file supplies the key, changes to other suppliers do not matter.
      this.consult(topicOf(group, key, path));
      return true;
    }
    for (const fact of this.facts(group, key)) if (this.isAboutAnother(fact, reader)) return true;
    return false;
  }

  suppliedKeys(root: string): Generator<string> {
    return this.keys(`supplies ${root}`);
  }

  *keys(group: Group): Generator<string> {
    this.consult(topicOf(group));
    yield* this.project.index.keys(group);
    if (this.own !== this.project.index) yield* this.own.keys(group);
  }

  /** The group that has the names of the project's stored tools, its stored tasks or its agents. */
  private namesOf(kind: Referable): Group | undefined {
    const { dialect, path } = this.subject ?? this.document;
    return kind === "tool" ? dialect && nameGroup(dialect, { role: "stored" }, path) : `${kind} name`;
  }

  /** What a reference stands for: the files that have it as their id, or else those that have it as their name. */
  referredTo(kind: Referable, reference: string): Fact[] {
    const byId = [...this.facts(`${kind} id`, reference)];
    const names = byId.length > 0 ? undefined : this.namesOf(kind);
    return names ? [...this.facts(names, reference)] : byId;
  }

  /** Every text that refers to something of this kind: the names, and then the ids. */
  referencesTo(kind: Referable): string[] {
    const names = this.namesOf(kind);
    return [...new Set([...(names ? this.keys(names) : []), ...this.keys(`${kind} id`)])];
  }

  /** The references of agents to a stored tool or a stored task, by its id and by its name. */
  linksTo(kind: "tool" | "task", { id, name }: Identity): Fact[] {
    const group = kind === "tool" ? "links" : "task links";
    const text = typeof name === "object" ? name.value : name;
    const byName = text === undefined || text === id ? [] : [...this.facts(group, text)];
    // An id comes before a name, so a name that is another file's id means that file.
    const isShadowed = text !== undefined && byName.length > 0 && this.hasFact(`${kind} id`, text);
    return [...(id ? this.facts(group, id) : []), ...(isShadowed ? [] : byName)];
  }

  /** The agents that can start a task. For an agent that is no task, there are none. */
  agentsAbove({ path, task, isTask }: AgentFacts): AgentFacts[] {
    const stored = isTask && task === undefined ? this.documentAt(path)?.agent : undefined;
    const facts = stored ? this.linksTo("task", stored) : isTask ? this.facts("agent", path) : [];
    return agentsIn(facts).map(({ agent }) => agent);
  }

  /** The agents and tasks that have a tool. For an agent's prose, that agent. */
  agentsOf(tool: Identity & Pick<Tool, "role" | "hook" | "task">, path = this.document.path): Attachment[] {
    const { role, hook, task } = tool;
    if (role === "inline" || role === "prose") {
      const agent = path === this.document.path ? agentIn(this.document, task) : undefined;
      if (agent) return [{ agent: agentFactsOf(this.document, agent), hook }];
      return agentsIn(
        this.facts(task === undefined && kindOf(path) !== "task" ? "agent" : "task", agentKey({ path, task })),
      );
    }
    const linked = agentsIn(this.linksTo("tool", tool));
    const entries = this.settings.attachingTool(path);
    if (entries.length === 0) return linked;
    this.consult(topicOf("agent"));
    const attached = new Set(entries.flatMap((each) => this.project.agentsNamedBy(each)));
    return [...linked, ...[...attached].flatMap((each) => agentsIn(this.facts("agent", each)))];
  }

  /** The edit that adds to the settings. Undefined for a file that is not in the project. */
  addToSettings(...addition: Parameters<Project["addToSettings"]>): Change | undefined {
    this.consulted.add(SETTINGS_TOPIC);
    return this.isMember ? this.project.addToSettings(...addition) : undefined;
  }
}
