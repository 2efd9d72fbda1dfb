// Each operation by what it does, and the values that a run takes from its agent.
import type { Step } from "../../model/document";
import { jsonText } from "../../model/print";
import { type Fields, valueIn } from "../../model/value";
import type { Caption, Icon } from "../../protocol/preview";
import { Failure } from "../../run/failure";
import type { RunTarget } from "../../run/runner";
import { field, isString, type Node, textOf } from "../../syntax/node";
import { join } from "../../text/words";
import type { Portrayal, Preset } from "../portrayal";
import { type AgentSettings, agentSettings, NO_AGENT } from "./runtime/agent";
import { CLOCK_KEYS, PHONE_KEYS } from "./tokens/roots";

const COMPARISONS = new Map([
  ["eq", "is"],
  ["neq", "is not"],
  ["gt", "is greater than"],
  ["lt", "is less than"],
  ["in", "is one of"],
]);

/** A lone token by its name, and anything else as JSON, since the quotes matter in a comparison. */
function operand(node: Node | undefined): string {
  const name = isString(node) ? /^\{\{\s*([\w.]+)\s*\}\}$/.exec(node.value.trim())?.[1] : undefined;
  if (node?.type === "array") return node.children.map(operand).join(", ");
  return name ?? (node ? jsonText(valueIn(node)) : "nothing");
}

function condition({ node }: Step): string {
  const config = field(node, "config");
  const [left, op = "…"] = [operand(field(config, "left")), textOf(config, "op")];
  if (op === "exists") return `If ${left} has a value`;
  return `If ${left} ${COMPARISONS.get(op) ?? op} ${operand(field(config, "right"))}`;
}

const computation = ({ writes }: Step) =>
  writes.length > 0 ? `Compute ${join(writes.map(({ key }) => key))}` : "Run code";

const doing = (verb: string) => (step: Step) => `${verb} ${step.summary()}`;
const quoting = (verb: string) => (step: Step) => `${verb} “${step.summary()}”`;

const CAPTIONS = new Map<string, readonly [Icon, (step: Step) => string]>([
  ["code", ["code", computation]],
  ["frontend_rpc", ["screen", doing("Call the app’s")]],
  ["if", ["fork", condition]],
  ["set_variable", ["store", doing("Store")]],
  ["say", ["speech", quoting("Say")]],
  ["generate_reply", ["spark", quoting("Reply to")]],
  ["add_message", ["note", quoting("Note")]],
  ["send_dtmf", ["keypad", doing("Press")]],
  ["handoff", ["person", doing("Hand over to")]],
  ["transfer", ["phone", doing("Transfer to")]],
  ["end_call", ["stop", () => "End the call"]],
]);

function captionOf(step: Step): Caption | undefined {
  const caption = CAPTIONS.get(step.kind);
  return caption && { icon: caption[0], title: caption[1](step) };
}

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
    presets.set("agent", { choices: [...agents, "null"], fallback: { origin } });
  }
  presets.set("now", { fallback: { origin: "the real clock" } });
  presets.set("timezone", { fallback: { value: timezone ?? "UTC", origin: timezone ? "agent" : "default" } });
  for (const [name, value] of defaults) presets.set(`vars.${name}`, { fallback: { value, origin: "agent" } });
  for (const key of CLOCK_KEYS) presets.set(`system_vars.${key}`, { derived: true });
  for (const key of hasPhone ? [] : PHONE_KEYS)
    presets.set(`system_vars.${key}`, { fallback: { origin: "not a phone call" } });
  return presets;
}

export const PORTRAYAL: Portrayal = { captionOf, presetsOf };
