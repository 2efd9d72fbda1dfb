// What a run takes from its tool's agents.

import { asText } from "../../../model/print";
import { bare, type Value } from "../../../model/value";
import type { AgentFacts } from "../../../project/facts";
import { Failure } from "../../../run/failure";
import type { RunTarget } from "../../../run/runner";
import { listOf, tick } from "../../../text/words";
import { traitsOf } from "../agent-traits";
import { sessionsFor } from "../tokens/sessions";

export interface AgentSettings {
  readonly defaults: readonly (readonly [name: string, text: string])[];
  readonly timezone?: string;
  /** An agent with no timezone has no clock keys. */
  readonly hasClock: boolean;
  readonly hasPhone: boolean;
  /** The model never calls the tool. */
  readonly isHook: boolean;
}

export const NO_AGENT: AgentSettings = { defaults: [], hasClock: true, hasPhone: true, isHook: false };

function attachmentsFor(
  { tool, attachments, agentCalled }: RunTarget,
  choice: Value | undefined,
): RunTarget["attachments"] {
  if (choice === undefined) return attachments;
  if (bare(choice) === null) return [];
  const name = asText(choice);
  const own = attachments.filter(({ agent }) => agent.name === name);
  if (own.length > 0) return own;
  const agent = agentCalled(name);
  if (agent) return [{ agent, hook: tool.hook }];
  const names = listOf(attachments.map(({ agent }) => agent.name));
  throw new Failure("setup", `the project has no agent ${tick(name)}${names && `. This tool is in ${names}`}`);
}

type Defaults = AgentSettings["defaults"];

/** The defaults that all of the lists have alike. */
function sharedDefaults([first = [], ...others]: readonly Defaults[]): Defaults {
  const maps = others.map((each) => new Map(each));
  return first.filter(([name, text]) => maps.every((each) => each.get(name) === text));
}

/** An agent's defaults. A task's lie under those of the agent that starts it. */
function defaultsOf(agent: AgentFacts, target: RunTarget): Defaults {
  const above = target.agentsAbove(agent).map(({ defaults }) => [...new Map([...agent.defaults, ...defaults])]);
  return above.length > 0 ? sharedDefaults(above) : agent.defaults;
}

/** If several agents use the tool, only the values that all of them share. `choice` is a scenario's `agent`. */
export function agentSettings(target: RunTarget, choice: Value | undefined): AgentSettings {
  const attachments = attachmentsFor(target, choice);
  if (attachments.length === 0) return { ...NO_AGENT, isHook: target.tool.hook !== undefined };
  const traits = attachments.map(({ agent }) => traitsOf(agent));
  const timezones = new Set(traits.map(({ timezone }) => timezone));
  return {
    defaults: sharedDefaults(attachments.map(({ agent }) => defaultsOf(agent, target))),
    timezone: timezones.size === 1 ? traits[0]?.timezone : undefined,
    hasClock: traits.some(({ timezone }) => timezone !== undefined),
    hasPhone: traits.some(({ channel }) => sessionsFor(channel).includes("phone")),
    isHook: attachments.every(({ hook }) => hook !== undefined),
  };
}
