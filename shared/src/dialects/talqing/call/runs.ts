// The single runs that a call is made of: how each is set up and performed, and what it does to the call.

import { entry } from "../../../collections";
import type { Dialect } from "../../../model/dialect";
import type { Step, Tool } from "../../../model/document";
import { type Fields, fieldsOf, standIn, textAt, type Value } from "../../../model/value";
import { drive } from "../../../run/driver";
import type { Run, RunInput } from "../../../run/run";
import type { World } from "../../../run/world";
import { field, type StringNode, textOf } from "../../../syntax/node";
import { kindNamed } from "../operations";
import { runner } from "../run/runner";
import type { CallAgent } from "./roster";
import type { CallState, EndReason, Holder, PendingRun } from "./state";

/** Performs each run of a turn. A scenario passes it to `performRun`, and the search remembers its results. */
export type Perform = (pending: PendingRun) => Promise<Run>;

export function performRun({ document, tool, agent, hook, input }: PendingRun, world: World): Promise<Run> {
  const target = {
    tool,
    document,
    attachments: [{ agent: agent.facts, hook }],
    // The input has the variables of the agent above a task.
    agentsAbove: () => [],
    agentCalled: () => undefined,
  };
  return drive({ dialect: document.dialect as Dialect, runner }, target, input, world);
}

/** The `given` of a run in a call. A scenario of the tool alone that has the same `given` runs the same way. */
export function inputFor(
  { given, session }: Pick<CallState, "given" | "session">,
  { agent, vars }: Pick<Holder, "agent" | "vars">,
  userdata: Fields,
  more: Record<string, Value>,
): RunInput {
  const own = { agent: agent.name, session, vars, userdata, ...more };
  return { given: new Map([...given, ...Object.entries(own)]), standIns: false, partial: new Set() };
}

/** What `{{recording.…}}` reads in a greeting. Without a notice of its own, an agent gives Talqing's. */
export function recordingOf({ definition }: CallAgent): Fields {
  const settings = field(definition.node, "recording");
  if (textOf(settings, "consent") !== "disclosure") return new Map();
  return new Map([["notice", textOf(settings, "consent_notice") ?? standIn("recording.notice")]]);
}

const textTools = new WeakMap<StringNode, Tool>();

/** A tool that fills in just one of an agent's texts. */
export function toolForText({ definition: { prose } }: CallAgent, node: StringNode): Tool {
  return entry(textTools, node, () => {
    const step = prose.steps[0] as Step;
    return { ...prose, steps: [{ ...step, node, templates: step.templates.filter((each) => each.node === node) }] };
  });
}

/** The text that a run of `toolForText` filled in. */
export function textOfRun({ steps }: Run): Value {
  const [text = ""] = fieldsOf(steps[0]?.particulars?.get("config")).values();
  return text;
}

/** What a run wrote to `userdata`, in order. Writes before a failure stay. */
export const writesOf = ({ steps }: Run): [key: string, value: Value][] =>
  steps.flatMap(({ published = [] }) =>
    published.filter(({ store }) => store === "userdata").map(({ key, value }): [string, Value] => [key, value]),
  );

/** How a run's last operation moves the call on: to the agent of a name or id, or to its end. */
export type Departure = { readonly handoff: string } | { readonly end: EndReason };

export function departureOf({ steps, effects, ok }: Run): Departure | undefined {
  const last = steps.at(-1);
  const [kind, failure] = [kindNamed(last?.kind), last?.failure];
  // A transfer that nobody answers fails the run, unless it is set to end the call.
  if (kind === "transfer") return !failure || (ok && failure.kind === "request") ? { end: kind } : undefined;
  if (failure) return undefined;
  if (kind === "end_call") return { end: kind };
  const reference = (name: string) => textAt(effects.at(-1), name)?.trim();
  return kind === "handoff" ? { handoff: reference("target_agent_id") || reference("agent_name") || "" } : undefined;
}
