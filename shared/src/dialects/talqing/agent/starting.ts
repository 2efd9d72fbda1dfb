// Where a call can start, and in which kinds of session. The rules and `explore` both ask here.

import { entry } from "../../../collections";
import type { AgentFacts, Fact } from "../../../project/facts";
import type { Surroundings } from "../../../project/file-in-project";
import type { Settings } from "../../../project/settings";
import { traitsOf } from "../agent-traits";
import { ROOTS } from "../tokens/roots";
import { type Session, sessionsFor } from "../tokens/sessions";
import { agentOf } from "./model";
import { attachedTools, linkedTools } from "./toolbox";

export interface StartingAgent {
  readonly agent: AgentFacts;
  /** The settings list it; no handoff leads to it; or it has the most tools in a circle of handoffs. */
  readonly reason: "listed" | "no handoff" | "most tools";
}

/** The sessions that fit an agent's channel, narrowed by the settings' `sessions` if any of those fits. */
export function sessionsOf(agent: Pick<AgentFacts, "traits">, settings: Settings): Session[] {
  const fitting = sessionsFor(traitsOf(agent).channel);
  const listed = fitting.filter((session) => settings.sessions.includes(session));
  return listed.length > 0 ? listed : fitting;
}

/** Whether sessions start with a `userdata` key: Talqing sets it, or the settings list it. */
export const isThereAtStart = (key: string, surroundings: Surroundings): boolean =>
  ROOTS.get("userdata")?.fixed?.has(key) ||
  [...surroundings.facts("supplies userdata", key)].some(({ tool }) => tool === undefined);

/** The project's agents, without tasks, in the order of their paths. */
export const projectAgents = (surroundings: Surroundings): AgentFacts[] =>
  [...new Set(surroundings.keys("agent"))]
    .sort()
    .flatMap((path) => [...surroundings.facts("agent", path)].flatMap(({ agent }) => agent ?? []));

/** For the path of each agent, the paths of some others. */
type Edges = Map<string, Set<string>>;

/** Stands for the source of a handoff whose agent is not known. */
const UNKNOWN_SOURCE = "";

function sourcesOf(surroundings: Surroundings, { agent, owner, path }: Fact): string[] {
  const agents = owner ? surroundings.agentsOf(owner, path).map((each) => each.agent) : agent ? [agent] : [];
  return agents.length > 0 ? agents.map((each) => each.path) : [UNKNOWN_SOURCE];
}

function handoffGraph(surroundings: Surroundings, agents: readonly AgentFacts[]): { to: Edges; from: Edges } {
  const [to, from]: [Edges, Edges] = [new Map(), new Map()];
  for (const reference of new Set(surroundings.keys("handoffs"))) {
    // A name with a token in it may turn out to be any agent's.
    const targets = reference.includes("{{") ? agents : surroundings.referredTo("agent", reference);
    const sources = new Set(
      [...surroundings.facts("handoffs", reference)].flatMap((fact) => sourcesOf(surroundings, fact)),
    );
    for (const source of sources) {
      for (const { path } of targets) {
        if (path === source) continue;
        entry(to, source, () => new Set()).add(path);
        entry(from, path, () => new Set()).add(source);
      }
    }
  }
  return { to, from };
}

/** Adds `start`, and all that the edges lead to from there, to `reached`. */
function reach(start: string, edges: Edges, reached = new Set<string>()): Set<string> {
  const pending = [start];
  for (const path of pending) {
    if (reached.has(path)) continue;
    reached.add(path);
    pending.push(...(edges.get(path) ?? []));
  }
  return reached;
}

function toolCount(surroundings: Surroundings, path: string): number {
  const document = surroundings.documentAt(path);
  const agent = document && agentOf(document);
  if (!agent) return 0;
  const files = [...linkedTools(surroundings, agent.links), ...attachedTools(surroundings, path)];
  const hooks = new Set(
    linkedTools(
      surroundings,
      agent.links.filter(({ hook }) => hook),
    ).map(({ name }) => name),
  );
  const stored = new Set(files.map(({ name }) => name).filter((name) => !hooks.has(name))).size;
  const entries = agent.toolEntries.filter(({ hook }) => !hook);
  // `attach` may stand for entries whose id no file has.
  return Math.max(entries.length, stored + entries.filter(({ inline }) => inline).length);
}

function findStartingAgents(surroundings: Surroundings): StartingAgent[] {
  const agents = projectAgents(surroundings);
  const { settings } = surroundings;
  if (agents.some(({ path }) => settings.startsAt(path) !== undefined))
    return agents.filter(({ path }) => settings.startsAt(path)).map((agent) => ({ agent, reason: "listed" }));

  const { to, from } = handoffGraph(surroundings, agents);
  const starting: StartingAgent[] = [];
  const covered = new Set<string>();
  for (const { path } of agents) {
    if (covered.has(path)) continue;
    const [before, after] = [reach(path, from), reach(path, to)];
    // An agent that leads here, and that cannot be reached from here, is nearer to the start.
    if ([...before].some((each) => !after.has(each))) continue;
    const circle = agents.filter((each) => before.has(each.path));
    const counts = circle.length > 1 ? circle.map((each) => toolCount(surroundings, each.path)) : [0];
    const agent = circle[counts.indexOf(Math.max(...counts))] as AgentFacts;
    starting.push({ agent, reason: circle.length > 1 ? "most tools" : "no handoff" });
    for (const each of after) covered.add(each);
  }
  return starting;
}

const known = new WeakMap<Surroundings, StartingAgent[]>();

/** The agents at which a call can start. Any file of the project can ask. */
export const startingAgents = (surroundings: Surroundings): readonly StartingAgent[] =>
  entry(known, surroundings, () => findStartingAgents(surroundings));
