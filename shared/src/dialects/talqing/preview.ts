// What the preview panel needs of Talqing: each operation's caption, and the values that a run takes from its agent.
import type { Step } from "../../model/document";
import type { Fields } from "../../model/value";
import { Failure } from "../../run/failure";
import type { RunTarget } from "../../run/runner";
import { MADE_UP, type Preset, type PreviewProvider } from "../preview";
import { isOperation } from "./operations";
import { type AgentSettings, agentSettings, NO_AGENT } from "./runtime/agent";
import { MADE_UP_PHONE_KEYS } from "./runtime/state";
import { CLOCK_KEYS, PHONE_KEYS } from "./tokens/roots";

const captionOf = (step: Step) => (isOperation(step) ? step.definition.caption?.(step) : undefined);

/** The run itself reports an agent that is not there. */
function agentOf(target: RunTarget, given: Fields): AgentSettings {
  try {
    return agentSettings(target, given.get("agent"));
  } catch (error) {
    if (error instanceof Failure) return NO_AGENT;
    throw error;
  }
}

function presetsOf(target: RunTarget, given: Fields): Map<string, Preset> {
  const { defaults, timezone, hasPhone } = agentOf(target, given);
  const agents = [...new Set(target.attachments.map(({ agent }) => agent.name))];
  const presets = new Map<string, Preset>();
  if (agents.length > 0 && target.tool.role !== "prose") {
    const origin = agents.length > 1 ? "what its agents agree on" : "the tool’s own";
    presets.set("agent", { choices: [...agents, null], fallback: { origin } });
  }
  presets.set("now", { fallback: { origin: "the real clock" } });
  presets.set("timezone", { fallback: { value: timezone ?? "UTC", origin: timezone ? "agent" : "default" } });
  for (const [name, value] of defaults) presets.set(`vars.${name}`, { fallback: { value, origin: "agent" } });
  for (const key of CLOCK_KEYS) presets.set(`system_vars.${key}`, { derived: true });
  for (const key of hasPhone ? [] : PHONE_KEYS)
    presets.set(`system_vars.${key}`, { fallback: { origin: "not a phone call" } });
  for (const [key, value] of given.get("session") === "phone" ? MADE_UP_PHONE_KEYS : [])
    presets.set(`system_vars.${key}`, { fallback: { value: String(value), origin: MADE_UP } });
  return presets;
}

export const PREVIEW: PreviewProvider = { captionOf, presetsOf };
