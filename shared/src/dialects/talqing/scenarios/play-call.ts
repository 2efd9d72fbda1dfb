// Plays a scenario's `call` on the call machine, with the scenario's replies.
import { type Document, stepsByPath } from "../../../model/document";
import { type Fields, fieldsOf } from "../../../model/value";
import type { Surroundings } from "../../../project/file-in-project";
import type { Run } from "../../../run/run";
import type { Host } from "../../../run/world";
import {
  givenIn,
  merged,
  NOTHING,
  type Scenario,
  scenarioNamed,
  scenariosFor,
  type Turn,
} from "../../../scenarios/scenario";
import type { Setup } from "../../../scenarios/setup";
import { clockNow, type Exchange, ReplySource, worldOf } from "../../../scenarios/world";
import {
  type Action,
  actionsIn,
  type CallAgent,
  CallMachine,
  type CallState,
  type PendingRun,
  type Perform,
  type PlacedTool,
  performRun,
  Roster,
} from "../call";

export interface PlayOptions {
  /** The real clock, in milliseconds since 1970. A scenario's `given.now` wins. */
  readonly now?: number;
  /** Calls that share a roster read each file once. */
  readonly roster?: Roster;
  /** Changes the setup of one run. `index` is that of its turn: -1 for the start, and the number of turns for the end. */
  editSetup?(index: number, pending: PendingRun, setup: Setup): Setup;
  /** Changes the arguments of a turn. */
  editArguments?(index: number, action: Action | undefined, args: Fields): Fields;
}

export interface PlayedTurn {
  readonly turn: Turn;
  /** The scenario that the turn is `like`. Undefined if it names none, or the tool has none of that name. */
  readonly like: Scenario | undefined;
  readonly state: CallState;
}

/** A call goes on after a turn that fails, as it does on Talqing. */
export interface PlayedCall {
  readonly start: CallState;
  readonly turns: readonly PlayedTurn[];
  /** After the person has hung up. */
  readonly end: CallState;
  /** For each run in the events of those states: how it was set up, and what it asked for and got. */
  readonly worlds: ReadonlyMap<Run, { readonly setup: Setup; readonly exchanges: readonly Exchange[] }>;
}

export function scenarioFileOf(surroundings: Surroundings, { document }: PlacedTool): Document | undefined {
  const path = surroundings.scenarioPathOf(document.path);
  return path === undefined ? undefined : surroundings.documentAt(path);
}

/** The scenarios that a turn of this tool can be `like`. */
export const scenariosOfTool = (surroundings: Surroundings, placed: PlacedTool): Scenario[] =>
  scenariosFor(scenarioFileOf(surroundings, placed), placed.tool.name?.value);

/** The entries of `results` that are replies. One that stands in for code would hide what the code does in this call. */
function repliesByPosition({ results }: Scenario, { tool }: PlacedTool): Fields {
  const steps = results.size > 0 ? stepsByPath(tool) : undefined;
  return new Map([...results].filter(([path]) => !steps?.get(path)?.code));
}

function likeOf({ like }: Turn, action: Action | undefined, { surroundings }: Roster) {
  if (like === undefined || action?.kind !== "tool") return undefined;
  const scenario = scenarioNamed(scenarioFileOf(surroundings, action), action.name, like);
  return scenario && { scenario, results: repliesByPosition(scenario, action) };
}

/** `file` is the agent's, and the call starts at that agent. */
export async function playCall(
  file: Surroundings,
  scenario: Scenario,
  host: Host,
  { now = clockNow(), roster = new Roster(file), editSetup, editArguments }: PlayOptions = {},
): Promise<PlayedCall> {
  const machine = new CallMachine(roster);
  const worlds = new Map<Run, { setup: Setup; exchanges: readonly Exchange[] }>();
  const ofCall = new ReplySource(scenario.replies);

  /** The turn's own replies come first, then those of the scenario that it is `like`, and then the call's. */
  function performerFor(index: number, turn?: Turn, like?: ReturnType<typeof likeOf>): Perform {
    const [ofTurn, ofLike] = [new ReplySource(turn?.replies), new ReplySource(like?.scenario.replies)];
    return async (pending) => {
      const isOwn = pending.hook === undefined && pending.tool.role !== "prose";
      const results = (isOwn && like?.results) || NOTHING;
      const usual: Setup = { ...pending.input, replies: turn?.replies, results, amendments: [] };
      const setup = editSetup?.(index, pending, usual) ?? usual;
      const world = worldOf(setup, host, isOwn ? [ofLike, ofCall] : [ofCall], ofTurn);
      const run = await performRun({ ...pending, input: setup }, { ...world, now });
      worlds.set(run, { setup, exchanges: world.exchanges });
      return run;
    };
  }

  const agent = roster.agentAt(file.document.path) as CallAgent;
  const start = await machine.start(agent, givenIn(scenario), performerFor(-1));
  const turns: PlayedTurn[] = [];
  let state = start;
  for (const [index, turn] of (scenario.call ?? []).entries()) {
    const { user = "", tool: name } = turn;
    const action = name === undefined ? undefined : actionsIn(state).get(name);
    const like = likeOf(turn, action, roster);
    const written = merged(fieldsOf(like && givenIn(like.scenario).get("args")), turn.args ?? NOTHING);
    const args = editArguments?.(index, action, written) ?? written;
    const next = name === undefined ? ({ kind: "user", text: user } as const) : ({ kind: "tool", name, args } as const);
    state = await machine.step(state, next, performerFor(index, turn, like));
    turns.push({ turn, like: like?.scenario, state });
  }
  return { start, turns, end: await machine.step(state, { kind: "hang-up" }, performerFor(turns.length)), worlds };
}
