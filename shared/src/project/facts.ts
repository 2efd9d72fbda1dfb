// What one file tells the others. A file is checked again only when a fact that it asked for changes.

import { entry } from "../collections";
import type { Dialect } from "../model/dialect";
import { type Agent, type Document, eachStep, type Tool } from "../model/document";
import { headOf, type Span, spanOf } from "../syntax/node";
import { isBroken } from "../syntax/parse";
import { baseName } from "../text/paths";

/** An agent, as its tools need to know it. */
export interface AgentFacts {
  readonly path: string;
  /** Which of its file's inline tasks it is, if it is one. */
  readonly task?: number;
  readonly name: string;
  readonly span: Span;
  readonly traits: Agent["traits"];
  readonly defaults: Agent["defaults"];
  /** The keys of the root that agents declare. */
  readonly declares: ReadonlySet<string>;
}

export interface Attachment {
  readonly agent: AgentFacts;
  readonly hook?: string;
}

/**
 * A file `supplies` or `reads` a key of a root, has a tool `named` so in a dialect or one with an `id`,
 * has an `agent` or an inline `task`, has an agent with an `agent id`, or one that `links` a tool by its id.
 * Its `handoffs` are the ids or names of the agents that its agent or its tools hand off to.
 */
export type Group =
  `${"supplies" | "reads" | "named"} ${string}` | "id" | "agent" | "task" | "agent id" | "links" | "handoffs";

export const ID_GROUPS = { tool: "id", agent: "agent id" } as const;

export interface Fact extends Partial<Attachment> {
  readonly group: Group;
  readonly key: string;
  readonly path: string;
  /** Which of the file's tools it is about. */
  readonly tool?: number;
  /** What `agentsOf` needs of that tool, for a fact whose reader asks who uses the tool. */
  readonly owner?: Pick<Tool, "role" | "id" | "hook" | "task">;
  /** What the tool or the agent is called, and where. */
  readonly name?: string;
  readonly span?: Span;
}

/** What a check depends on: which keys a group has, the facts under one key, or one file's facts there. */
export const topicOf = (group: Group | "file", key?: string, path?: string): string =>
  key === undefined ? group : path === undefined ? `${group}:${key}` : `${group}:${key}:${path}`;

/** The tools among which a name must be unique: those of one dialect, or the inline ones of one agent. */
export const nameGroup = (dialect: Dialect, { role, task }: Pick<Tool, "role" | "task">, path: string): Group =>
  `named ${role === "inline" ? agentKey({ path, task }) : dialect.name}`;

/** Tells an agent from the others of its project, inline tasks among them. */
export const agentKey = ({ path, task }: { path: string; task?: number }): string =>
  task === undefined ? path : `${path}#${task}`;

/** A file's agent, or one of that agent's inline tasks. */
export const agentIn = ({ agent }: Document, task: number | undefined): Agent | undefined =>
  task === undefined ? agent : agent?.tasks?.[task];

/** A file's agent, and then its inline tasks. */
export const agentsIn = ({ agent }: Document): Agent[] => (agent ? [agent, ...(agent.tasks ?? [])] : []);

const knownAgents = new WeakMap<Agent, AgentFacts>();

export function agentFactsOf({ path }: Document, agent: Agent): AgentFacts {
  const { node, name, task, traits, defaults, names = [] } = agent;
  return entry(knownAgents, agent, () => ({
    path,
    task,
    name: name?.value || baseName(path),
    span: spanOf(name ?? headOf(node)),
    traits,
    defaults,
    declares: new Set(names.filter(({ role }) => role === "declaration").map(({ key }) => key)),
  }));
}

const known = new WeakMap<Document, Fact[]>();

export const factsOf = (document: Document): readonly Fact[] => entry(known, document, () => gather(document));

function gather(document: Document): Fact[] {
  const { path, kind, tools, names = [] } = document;
  return [
    ...(kind === "settings" ? names.map(({ root, key }): Fact => ({ group: `supplies ${root}`, key, path })) : []),
    ...tools.flatMap((tool, index) => toolFacts(document, tool, index)),
    ...agentsIn(document).flatMap((agent) => agentFacts(document, agent)),
  ];
}

function toolFacts(
  { path, dialect }: Document,
  { role, task, hook, name, id, node, steps }: Tool,
  tool: number,
): Fact[] {
  const facts: Fact[] = [];
  const span = spanOf(name ?? headOf(node));
  const own = (group: Group, key: string): Fact => ({ group, key, path, tool, name: name?.value, span });
  if (dialect && name && role !== "prose") facts.push(own(nameGroup(dialect, { role, task }, path), name.value));
  if (id) facts.push(own("id", id));

  const [written, read] = [new Set<string>(), new Set<string>()];
  eachStep(steps, ({ writes, templates, handsOffTo }) => {
    if (handsOffTo)
      facts.push({ group: "handoffs", key: handsOffTo.value.trim(), path, owner: { role, id, hook, task } });
    for (const { root, key } of writes) {
      if (dialect?.roots.get(root)?.reach !== "project" || written.has(key)) continue;
      written.add(key);
      facts.push({ group: `supplies ${root}`, key, path, tool });
    }
    for (const { reads } of templates) {
      for (const { known: root, path: keys } of reads) {
        const key = root?.reach === "project" && !root.secret ? keys[0] : undefined;
        if (!root || key === undefined || read.has(key)) continue;
        read.add(key);
        facts.push({ group: `reads ${root.name}`, key, path, tool });
      }
    }
  });
  return facts;
}

function agentFacts(document: Document, agent: Agent): Fact[] {
  const { path, syntax } = document;
  // A half-typed agent seems to lack what it has, and must not raise alarms in its tools.
  const about = isBroken(syntax) ? undefined : agentFactsOf(document, agent);
  const facts = agent.links.map(({ id, hook }): Fact => ({ group: "links", key: id.value, path, agent: about, hook }));
  for (const { value } of agent.handsOffTo ?? [])
    facts.push({ group: "handoffs", key: value.trim(), path, agent: about });
  if (!about) return facts;
  facts.push({ group: agent.task === undefined ? "agent" : "task", key: agentKey(about), path, agent: about });
  if (agent.id)
    facts.push({ group: "agent id", key: agent.id, path, agent: about, name: about.name, span: about.span });
  return facts;
}
