// A call between two turns. A state never changes, and shares all that it can with the state before it.
import type { Fields, Value } from "../../../model/value";
import type { Failure } from "../../../run/failure";
import type { Run, RunInput } from "../../../run/run";
import type { Hook } from "../agent/hooks";
import type { Session } from "../tokens/sessions";
import type { Action, CallAgent, PlacedTool } from "./roster";

export type Turn =
  | { readonly kind: "start" }
  | { readonly kind: "user"; readonly text: Value }
  | { readonly kind: "tool"; readonly name: string; readonly args: Fields }
  | { readonly kind: "hang-up" };

/** An agent or a task while it has the call. */
export interface Holder {
  readonly agent: CallAgent;
  /** The variables that lie over its own defaults. */
  readonly vars: Fields;
  /** Its prompt as it was filled in. */
  readonly prompt: Value;
  /** The `userdata` that the prompt saw. The messages of its handoffs and tasks are filled in from the same. */
  readonly promptUserdata: Fields;
}

/** A run that a turn needs. An agent's text is filled in by a run too, of a tool that has only that text. */
export interface PendingRun extends PlacedTool {
  /** Whose tool, hook or text it is. */
  readonly agent: CallAgent;
  readonly hook?: Hook;
  readonly input: RunInput;
}

export interface FinishedRun extends PendingRun {
  readonly run: Run;
  /** `userdata` before and after the run. */
  readonly before: Fields;
  readonly after: Fields;
}

/** `left` means that the call went to an agent or a task that the project does not have. */
export type EndReason = "hang-up" | "end_call" | "transfer" | "left";

export type CallEvent =
  /** A tool that the model called, or a hook. */
  | ({ readonly kind: "run" } & FinishedRun)
  /** A `message` is that of an entry of `handoffs` or `tasks`. It and a greeting are spoken. */
  | ({ readonly kind: "prompt" | "greeting" | "message"; readonly text: Value } & FinishedRun)
  /** `effect` is set for an entry of `handoffs`. An operation's effect is part of its run. */
  | { readonly kind: "handoff"; readonly from: CallAgent; readonly to: string; readonly effect?: Fields }
  | { readonly kind: "task"; readonly from: CallAgent; readonly to: string }
  /** `result` has the arguments of `submit_result` or `finish_without_result`. */
  | { readonly kind: "task-end"; readonly from: CallAgent; readonly to: string; readonly result: Fields }
  /** The project has no file for a hook, so nobody knows what it does. */
  | { readonly kind: "unknown-hook"; readonly agent: CallAgent; readonly hook: Hook }
  | { readonly kind: "end"; readonly reason: EndReason };

export interface CallState {
  readonly session: Session;
  /** What the call was started with, as a scenario's `given`. */
  readonly given: Fields;
  /** The agent that has the call. While there is a `task`, the agent is paused. */
  readonly agent: Holder;
  readonly task?: Holder;
  readonly userdata: Fields;
  readonly handoffs: number;
  readonly end?: EndReason;
  /** The name or id of the agent or task that a call has `left` for. */
  readonly leftFor?: string;

  /** The state before the last turn. Undefined after the start. */
  readonly previous?: CallState;
  /** The last turn, what the model called in it, and all that happened, in order. */
  readonly turn: Turn;
  readonly action?: Action;
  readonly events: readonly CallEvent[];
  /** Why the last turn failed. A hook's failure is swallowed, and shows only in its event. */
  readonly failure?: Failure;
}

/** Whoever the model is right now: the task if there is one, or else the agent. */
export const holderOf = (state: Pick<CallState, "agent" | "task">): Holder => state.task ?? state.agent;

/** What the model can call next. */
export const actionsIn = (state: CallState): ReadonlyMap<string, Action> =>
  state.end ? new Map() : holderOf(state).agent.actions();

/** The state after each turn so far, from the start on. */
export function historyOf(state: CallState): CallState[] {
  const states: CallState[] = [];
  for (let each: CallState | undefined = state; each; each = each.previous) states.push(each);
  return states.reverse();
}

export const runsIn = (events: readonly CallEvent[]): FinishedRun[] => events.filter((event) => "run" in event);
