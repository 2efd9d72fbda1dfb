// Follows who has the call from turn to turn without running anything, for completion, checks and rename.
import { entry, groupBy, once } from "../../../collections";
import { stepsByPath } from "../../../model/document";
import type { Surroundings } from "../../../project/file-in-project";
import type { Callable, CallOutliner, ToolInFile, TurnOutline } from "../../../scenarios/calls";
import { field, type Node, textOf } from "../../../syntax/node";
import { code, literal } from "../../../text/markdown";
import { TURN_HOOK } from "../agent/hooks";
import { type Action, type CallAgent, missingActionText, type PlacedTool, Roster } from "../call";
import { scenarioFileOf } from "./play-call";

/** An agent that may have the call, with the task that it has started. Undefined for one that the project lacks. */
type Holder = { readonly agent: CallAgent; readonly task?: CallAgent } | undefined;

const keyOf = (holder: Holder) => (holder ? `${holder.agent.key} ${holder.task?.key}` : "");
const distinct = (holders: readonly Holder[]) => [...new Map(holders.map((each) => [keyOf(each), each])).values()];
const textsOf = ({ document, definition }: CallAgent): ToolInFile => ({ document, tool: definition.prose });

function docOf(action: Action): string {
  if (action.kind === "tool") return literal(textOf(action.tool.node, "description") ?? "");
  if (action.kind === "finish") return "Ends the task. The agent then has the call again.";
  const description = literal(action.entry.description?.value ?? "");
  return `${action.kind === "task" ? "Starts the task" : "Hands off to"} ${code(action.target?.name ?? action.entry.name?.value ?? "")}. ${description}`;
}

class Outliner {
  private readonly outlines = new Map<string, TurnOutline>();
  private readonly callables = new Map<Action, Callable>();

  constructor(private readonly roster: Roster) {}

  private callableOf(action: Action): Callable {
    return entry(this.callables, action, (): Callable => {
      const common = { name: action.name, doc: docOf(action) };
      if (action.kind === "tool")
        return { ...common, own: action, scenarioFile: once(() => scenarioFileOf(this.roster.surroundings, action)) };
      const task = action.kind === "task" ? action.target : undefined;
      return {
        ...common,
        parameters: action.kind === "task" && !task ? undefined : action.parameters.map(({ name }) => name),
        parametersAre: task && { root: "vars", of: textsOf(task) },
      };
    });
  }

  outlineOf(holders: readonly Holder[]): TurnOutline {
    return entry(this.outlines, holders.map(keyOf).join("\n"), () => {
      const known = holders.flatMap((holder) => holder ?? []);
      const agents = known.map(({ agent, task }) => task ?? agent);
      const actions = agents.flatMap((agent) => [...agent.actions().values()]);
      const [first] = known;
      return {
        callables: groupBy(
          actions.map((action) => this.callableOf(action)),
          ({ name }) => name,
        ),
        agents: agents.map(textsOf),
        hooks: agents.flatMap(({ hooks }) => [...hooks.values()]),
        whyNot:
          first && known.length === holders.length ? (name) => missingActionText(name, first, this.roster) : undefined,
      };
    });
  }

  /** The agent, and each that its `on_enter` may hand off to. */
  entering(agent: CallAgent | undefined, seen = new Set<CallAgent>()): Holder[] {
    if (!agent) return [undefined];
    if (seen.has(agent)) return [];
    return [{ agent }, ...this.handedOffBy(agent.hooks.get("on_enter"), seen.add(agent))];
  }

  private handedOffBy(placed: PlacedTool | undefined, seen?: Set<CallAgent>): Holder[] {
    return [...(placed ? stepsByPath(placed.tool).values() : [])].flatMap(({ handsOffTo }) =>
      handsOffTo ? this.entering(this.roster.handoffTarget(handsOffTo.value.trim()), seen) : [],
    );
  }

  after(holder: Holder, turn: Node): Holder[] {
    if (!holder) return [holder];
    const { agent, task } = holder;
    const name = textOf(turn, "tool");
    if (name === undefined) return [holder, ...this.handedOffBy((task ?? agent).hooks.get(TURN_HOOK))];
    const action = (task ?? agent).actions().get(name);
    if (!action) return [];
    if (action.kind === "tool") return [holder, ...this.handedOffBy(action)];
    const stays = field(field(turn, "expect"), "ok")?.value === false ? [holder] : [];
    if (action.kind === "handoff") return [...this.entering(action.target), ...stays];
    if (action.kind === "task") return [action.target && { agent, task: action.target }, ...stays];
    return [{ agent }, ...stays];
  }
}

export function outlinerFor(surroundings: Surroundings, agentPath: string): CallOutliner {
  const roster = new Roster(surroundings);
  const outliner = new Outliner(roster);
  return (turns) => {
    let holders = distinct(outliner.entering(roster.agentAt(agentPath)));
    const outlines = [outliner.outlineOf(holders)];
    for (const turn of turns) {
      const next = distinct(holders.flatMap((holder) => outliner.after(holder, turn)));
      // After a tool that nobody has, the call could be anywhere. So one mistake gives one finding.
      holders = next.length > 0 ? next : distinct([...holders, undefined]);
      outlines.push(outliner.outlineOf(holders));
    }
    return outlines;
  };
}
