// What a run takes from its tool's agents.

import { asText } from "../../../model/print";
import { bare, type Value } from "../../../model/value";
import type { AgentFacts } from "../../../project/facts";
import { Failure } from "../../../run/failure";
import type { RunTarget } from "../../../run/runner";
import { listOf, tick } from "../../../text/words";
import { traitsOf } from "../agent-traits";

export interface AgentSettings {
  readonly defaults: readonly (readonly [name: string, text: string])[];
  readonly timezone?: string;
  readonly hasPhone: boolean;
  /** The model never calls the tool. */
  readonly isHook: boolean;
}

export const NO_AGENT: AgentSettings = { defaults: [], hasPhone: true, isHook: false };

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

/** Of several agents, that on which they agree. `choice` is a scenario's `agent`. */
export function agentSettings(target: RunTarget, choice: Value | undefined): AgentSettings {
  const attachments = attachmentsFor(target, choice);
  const agents: AgentFacts[] = attachments.map(({ agent }) => agent);
  const [first] = agents;
  if (!first) return { ...NO_AGENT, isHook: target.tool.hook !== undefined };
  const { timezone } = traitsOf(first);
  const defaults = agents.map((agent) => new Map(agent.defaults));
  return {
    defaults: first.defaults.filter(([name, text]) => defaults.every((each) => each.get(name) === text)),
    timezone: agents.every((agent) => traitsOf(agent).timezone === timezone) ? timezone : undefined,
    hasPhone: agents.some((agent) => traitsOf(agent).channel === "voice"),
    isHook: attachments.every(({ hook }) => hook !== undefined),
  };
}
