// What one file tells the others. A file is checked again only when a fact that it asked for changes.

import { entry } from "../collections";
import type { Dialect } from "../model/dialect";
import type { Traits } from "../model/document";
import { type Agent, type Document, eachStep, type Tool } from "../model/document";
import { headOf, type Span, spanOf } from "../syntax/node";
import { isBroken } from "../syntax/parse";
import { baseName } from "../text/paths";
import { SortedMap } from "./sorted-map";

/** An agent, as its tools need to know it. */
export interface AgentFacts {
  readonly path: string;
  readonly name: string;
  readonly span: Span;
  readonly traits: Traits;
  readonly defaults: Agent["defaults"];
  /** The keys of the root that agents declare. */
  readonly declares: ReadonlySet<string>;
}

export interface Attachment {
  readonly agent: AgentFacts;
  readonly hook?: string;
}

/**
 * A file `supplies` a key of a root, has a tool `named` so in a dialect or one with an `id`,
 * is an `agent`, or is an agent that `links` a tool by its id.
 */
export type Group = `supplies ${string}` | `named ${string}` | "id" | "agent" | "task" | "links";

export interface Fact extends Partial<Attachment> {
  readonly group: Group;
  readonly key: string;
  readonly path: string;
  /** Which of the file's tools it is about. */
  readonly tool?: number;
  readonly span?: Span;
}

/** What a check depends on: which keys a group has, the facts under one key, or one file's facts there. */
export const topicOf = (...parts: [group: Group | "file", key?: string, path?: string]): string => parts.join(":");

/** The tools among which a name must be unique: those of one dialect, or the inline ones of one agent. */
export const nameGroup = (dialect: Dialect, { role }: Pick<Tool, "role">, path: string): Group =>
  `named ${role === "inline" ? path : dialect.name}`;

/** Tells an agent from the others of its project, inline tasks among them. */
export const agentKey = ({ path, task }: { path: string; task?: number }): string =>
  task === undefined ? path : `${path}#${task}`;

/** A file's agent, or one of that agent's inline tasks. */
export const agentIn = ({ agent }: Document, task: number | undefined): Agent | undefined =>
  task === undefined ? agent : agent?.tasks?.[task];

export function agentFactsOf({ path, names = [] }: Document, { node, name, traits, defaults }: Agent): AgentFacts {
  const declares = new Set(names.map(({ key }) => key));
  return {
    path,
    name: name?.value || baseName(path),
    span: spanOf(name ?? headOf(node)),
    traits,
    defaults,
    declares,
  };
}

const known = new WeakMap<Document, Fact[]>();

export const factsOf = (document: Document): readonly Fact[] => entry(known, document, () => gather(document));

function gather(document: Document): Fact[] {
  const { path, kind, dialect, tools, agent, names = [] } = document;
  const facts: Fact[] = [];
  if (kind === "settings") for (const { root, key } of names) facts.push({ group: `supplies ${root}`, key, path });

  tools.forEach(({ role, name, id, steps }, tool) => {
    if (dialect && name && role !== "prose") {
      facts.push({ group: nameGroup(dialect, { role }, path), key: name.value, path, tool, span: spanOf(name) });
    }
    if (id) facts.push({ group: "id", key: id, path, tool });
    const seen = new Set<string>();
    eachStep(steps, ({ writes }) => {
      for (const { root, key } of writes) {
        if (dialect?.roots.get(root)?.reach !== "project" || seen.has(key)) continue;
        seen.add(key);
        facts.push({ group: `supplies ${root}`, key, path, tool });
      }
    });
  });

  // A half-typed agent seems to lack what it has, and must not raise alarms in its tools.
  if (agent && !isBroken(document.syntax)) {
    const about = agentFactsOf(document, agent);
    facts.push({ group: "agent", key: path, path, agent: about });
    for (const { id, hook } of agent.links) facts.push({ group: "links", key: id.value, path, agent: about, hook });
  }
  return facts;
}

export class FactIndex {
  /** By group, key and path. */
  private readonly groups = new Map<Group, Map<string, Map<string, Fact[]>>>();

  constructor(facts: readonly Fact[] = []) {
    for (const fact of facts) this.add(fact);
  }

  add(fact: Fact): void {
    const keys = entry(this.groups, fact.group, () => new SortedMap());
    const files = entry(keys, fact.key, () => new SortedMap());
    entry(files, fact.path, () => []).push(fact);
  }

  /** Removes all that the fact's file says under its key. */
  delete({ group, key, path }: Fact): void {
    const keys = this.groups.get(group);
    const files = keys?.get(key);
    if (files?.delete(path) && files.size === 0) keys?.delete(key);
    if (keys?.size === 0) this.groups.delete(group);
  }

  get(group: Group, key: string): ReadonlyMap<string, readonly Fact[]> | undefined {
    return this.groups.get(group)?.get(key);
  }

  keys(group: Group): Iterable<string> {
    return this.groups.get(group)?.keys() ?? [];
  }
}
