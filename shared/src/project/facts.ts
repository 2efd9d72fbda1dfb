// What one file tells the others. A file is checked again only when a fact that it asked for changes.

import { entry } from "../collections";
import type { Dialect } from "../model/dialect";
import { type Agent, type Document, eachStep, type Tool } from "../model/document";
import type { Referable } from "../model/shape";
import { headOf, type Span, spanOf } from "../syntax/node";
import { isBroken } from "../syntax/parse";
import { baseName } from "../text/paths";

/** An agent, as its tools need to know it. */
export interface AgentFacts {
  readonly path: string;
  /** For an inline task, its index among its agent's tasks. */
  readonly task?: number;
  /** True for an inline task and for a stored one. */
  readonly isTask: boolean;
  readonly name: string;
  readonly span: Span;
  readonly traits: Agent["traits"];
  readonly defaults: Agent["defaults"];
  /** The names of the agent's variables. */
  readonly declares: ReadonlySet<string>;
}

export interface Attachment {
  readonly agent: AgentFacts;
  readonly hook?: string;
}

export type Group =
  /** Followed by a root. The key is one that the file writes or lists, or one that it reads. */
  | `${"supplies" | "reads"} ${string}`
  /** The key is the name of a secret that a request sends. */
  | "secrets sent"
  /** Followed by the name of a secret. The key is a host that a request sends it to. */
  | `hosts of ${string}`
  /** The key is the name of a tool. See `nameGroup`. */
  | `named ${string}`
  /** The key is the name of an inline tool of any agent. */
  | "inline tools"
  /** The key is an `agentKey`. Inline tasks and stored tasks are both under `task`. */
  | "agent"
  | "task"
  /** The key is the id, or the name, by which other files can refer to this one. */
  | `${Referable} id`
  | `${"agent" | "task"} name`
  /** The key is the id or the name by which an agent refers to a stored tool, or to a stored task. */
  | "links"
  | "task links"
  /** The key is the id or the name of an agent that the file's agent or one of its tools hands off to. */
  | "handoffs";

export interface Fact extends Partial<Attachment> {
  readonly group: Group;
  readonly key: string;
  readonly path: string;
  /** The index, among its file's tools, of the tool that the fact is about. */
  readonly tool?: number;
  /** What `agentsOf` needs of that tool, for a fact whose reader asks who uses the tool. */
  readonly owner?: Pick<Tool, "role" | "id" | "hook" | "task"> & { readonly name?: string };
  /** What the tool or the agent is called, and where. */
  readonly name?: string;
  readonly span?: Span;
}

/** What a check depends on: which keys a group has, the facts under one key, or one file's facts there. */
export const topicOf = (group: Group | "file" | "answer", key?: string, path?: string): string =>
  key === undefined ? group : path === undefined ? `${group}:${key}` : `${group}:${key}:${path}`;

/**
 * The group within which a tool's name must be unique: the stored tools of one dialect, or the inline tools of one
 * agent.
 */
export const nameGroup = (dialect: Dialect, { role, task }: Pick<Tool, "role" | "task">, path: string): Group =>
  `named ${role === "inline" ? agentKey({ path, task }) : dialect.name}`;

/** A key that is unique among a project's agents and inline tasks. */
export const agentKey = ({ path, task }: { path: string; task?: number }): string =>
  task === undefined ? path : `${path}#${task}`;

/** A file's agent, or one of that agent's inline tasks. */
export const agentIn = ({ agent }: Document, task: number | undefined): Agent | undefined =>
  task === undefined ? agent : agent?.tasks?.[task];

/** A file's agent, and then its inline tasks. */
export const agentsIn = ({ agent }: Document): Agent[] => (agent ? [agent, ...(agent.tasks ?? [])] : []);

/** Whether an agent of a file is a task, inline or stored. */
export const isTaskIn = ({ kind }: Document, { task }: Pick<Agent, "task">): boolean =>
  kind === "task" || task !== undefined;

const knownAgents = new WeakMap<Agent, AgentFacts>();

export function agentFactsOf(document: Document, agent: Agent): AgentFacts {
  const { path } = document;
  const { node, name, task, traits, defaults, names = [] } = agent;
  return entry(knownAgents, agent, () => ({
    path,
    task,
    isTask: isTaskIn(document, agent),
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
  const { path, kind, tools, names } = document;
  const listed = kind === "settings" ? (names?.() ?? []) : [];
  return [
    ...listed.map(({ root, key }): Fact => ({ group: `supplies ${root}`, key, path })),
    ...tools.flatMap((tool, index) => toolFacts(document, tool, index)),
    ...agentsIn(document).flatMap((agent) => agentFacts(document, agent)),
  ];
}

function toolFacts(
  { path, kind, dialect }: Document,
  { role, task, hook, name, id, node, steps }: Tool,
  tool: number,
): Fact[] {
  const facts: Fact[] = [];
  const span = spanOf(name ?? headOf(node));
  const owner = { role, id, hook, task, name: name?.value };
  const own = (group: Group, key: string): Fact => ({ group, key, path, tool, name: name?.value, span, owner });
  if (dialect && name && role !== "prose") facts.push(own(nameGroup(dialect, { role, task }, path), name.value));
  if (name && role === "inline" && kind === "agent" && task === undefined)
    facts.push({ group: "inline tools", key: name.value, path });
  if (id) facts.push(own("tool id", id));

  const [written, read, hosts] = [new Set<string>(), new Set<string>(), new Map<string, Set<string>>()];
  eachStep(steps, ({ writes, templates, request, handsOffTo }) => {
    if (handsOffTo) facts.push({ group: "handoffs", key: handsOffTo.value.trim(), path, owner });
    for (const { root, key } of writes) {
      if (dialect?.roots.get(root)?.reach !== "project" || written.has(key)) continue;
      written.add(key);
      facts.push({ group: `supplies ${root}`, key, path, tool });
    }
    for (const { reads } of templates) {
      for (const { known: root, path: keys } of reads) {
        const key = keys[0];
        if (root?.reach !== "project" || key === undefined) continue;
        if (root.secret) {
          const host = request?.urlParts?.host;
          if (host) entry(hosts, key, () => new Set()).add(host);
        } else if (!read.has(key)) {
          read.add(key);
          facts.push({ group: `reads ${root.name}`, key, path, tool });
        }
      }
    }
  });
  for (const [secret, all] of hosts) {
    facts.push({ group: "secrets sent", key: secret, path });
    for (const host of all) facts.push({ group: `hosts of ${secret}`, key: host, path });
  }
  return facts;
}

function agentFacts(document: Document, agent: Agent): Fact[] {
  const { path, syntax } = document;
  // A half-typed agent seems to lack what it has, and must not raise alarms in its tools.
  const about = isBroken(syntax) ? undefined : agentFactsOf(document, agent);
  const facts = agent.links.map(({ id, hook }): Fact => ({ group: "links", key: id.value, path, agent: about, hook }));
  for (const { value } of agent.handsOffTo ?? [])
    facts.push({ group: "handoffs", key: value.trim(), path, agent: about });
  for (const { value } of agent.taskLinks ?? []) facts.push({ group: "task links", key: value, path, agent: about });
  const kind = isTaskIn(document, agent) ? "task" : "agent";
  if (about) facts.push({ group: kind, key: agentKey(about), path, agent: about });
  if (agent.task !== undefined) return facts;
  // A half-typed file keeps its id and name, so that the references to it stay valid.
  const { name, span } = about ?? agentFactsOf(document, agent);
  if (agent.id) facts.push({ group: `${kind} id`, key: agent.id, path, agent: about, name, span });
  if (agent.name) facts.push({ group: `${kind} name`, key: agent.name.value, path, agent: about, name, span });
  return facts;
}
