// The turns that cannot happen, each with a message that says what could.
import { bare, type Fields } from "../../../model/value";
import { Failure } from "../../../run/failure";
import { nearest } from "../../../text/spelling";
import { didYouMean, listOf, tick } from "../../../text/words";
import type { Action, CallAgent, Roster } from "./roster";
import type { CallState, EndReason } from "./state";

const suggestion = (word: string, names: readonly string[], otherwise: string) =>
  didYouMean(nearest(word, names)) || otherwise;

const tasksOf = (agent: CallAgent) =>
  [...agent.actions().values()].flatMap((action) => (action.kind === "task" && action.target ? action : []));

/** The agent that has the call, and the task that it has started. */
interface InCharge {
  readonly agent: CallAgent;
  readonly task?: CallAgent;
}

/** Where else in the project the model could call a tool. */
function whereElse(name: string, { agent, task: running }: InCharge, roster: Roster): string | undefined {
  if (running && agent.actions().has(name)) return "Finish the task first, with `submit_result`";
  const task = tasksOf(agent).find(({ target }) => target?.actions().has(name));
  if (task) return `It belongs to a task. Start that first, with ${tick(task.name)}`;
  const owner = roster.allAgents().find((each) => each.actions().has(name));
  if (!owner) return undefined;
  const handoff = [...agent.actions().values()].find((action) => action.kind === "handoff" && action.target === owner);
  return `It belongs to ${tick(owner.name)}${handoff ? `. Hand off first, with ${tick(handoff.name)}` : ""}`;
}

export function missingActionText(name: string, inCharge: InCharge, roster: Roster): string {
  const agent = inCharge.task ?? inCharge.agent;
  const names = [...agent.actions().keys()];
  const hook = [...agent.hooks].find(([, { tool }]) => tool.name?.value === name)?.[0];
  const advice = hook
    ? `It is the hook ${tick(hook)}, which the model cannot call`
    : (whereElse(name, inCharge, roster) ?? suggestion(name, names, `It has ${listOf(names) || "none"}`));
  return `the ${agent.isTask ? "task" : "agent"} ${tick(agent.name)} has no tool ${tick(name)}. ${advice}`;
}

export function refuseMissingAction(name: string, { agent, task }: CallState, roster: Roster): never {
  throw new Failure("setup", missingActionText(name, { agent: agent.agent, task: task?.agent }, roster));
}

/** Holds arguments to the parameters of a tool that Talqing makes by itself. */
export function refuseArguments(action: Exclude<Action, { kind: "tool" }>, args: Fields): void {
  // The parameters of a task that the project lacks are not known.
  if (action.kind === "task" && !action.target) return;
  const names = action.parameters.map(({ name }) => name);
  const stray = [...args.keys()].find((name) => !names.includes(name));
  if (stray !== undefined) {
    const advice = suggestion(stray, names, `It takes ${listOf(names) || "none"}`);
    throw new Failure("arguments", `${tick(action.name)} has no argument ${tick(stray)}. ${advice}`);
  }
  const lacking = action.parameters.filter(({ name, required }) => required && (bare(args.get(name)) ?? null) === null);
  if (lacking.length > 0)
    throw new Failure("arguments", `${tick(action.name)} needs ${listOf(lacking.map(({ name }) => name))}`);
}

export function refuseTurnAfterEnd(reason: EndReason, leftFor = ""): never {
  const how = {
    "hang-up": "the person has hung up",
    end_call: "the call has already ended, with `end_call`",
    transfer: "the call has already ended, with a `transfer`",
    left: `the call has gone to ${tick(leftFor)}, which is not in the project`,
  };
  throw new Failure("setup", how[reason]);
}
