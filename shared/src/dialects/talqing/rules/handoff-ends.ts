// What the agents at the two ends of a handoff must have in common.
import type { Report, Rule } from "../../../analysis/rule";
import type { Agent } from "../../../model/document";
import type { Surroundings } from "../../../project/file-in-project";
import { inlineJson } from "../../../syntax/insert";
import type { StringNode } from "../../../syntax/node";
import { capitalised, tick } from "../../../text/words";
import { agentOf } from "../agent/model";
import { type AgentTraits, traitsOf } from "../agent-traits";
import { AGENT_EXAMPLE, agentExample } from "../examples";
import { forKind } from "../operations";
import { consequence } from "../tokens/places";

type Settings = AgentTraits["tts"];

/** A setting that only one side writes may have the same value by default. */
const firstDifference = (a: Settings = {}, b: Settings = {}, names = Object.keys(a)) =>
  names.find((name) => Object.hasOwn(a, name) && Object.hasOwn(b, name) && a[name] !== b[name]);

/** Says why one agent cannot hand off to another, if it cannot. The names are as a message shows them. */
function mismatch(from: AgentTraits, to: AgentTraits, source: string, target: string): string | undefined {
  if (!from.channel || !to.channel) return undefined;
  if (from.channel !== to.channel)
    return `${source} has the channel ${tick(from.channel)} and ${target} has ${tick(to.channel)}, but a conversation stays on its channel. Give both the same \`channel\`.`;
  if (from.channel === "text") return undefined;
  const both = `${source} and ${target}`;
  if (from.isRealtime !== to.isRealtime)
    return `Only one of ${both} has a \`realtime\` model, and a call cannot change between the two ways of speaking. Give \`realtime\` to both, or to neither.`;
  if (from.channel === "video" && (!from.avatar !== !to.avatar || firstDifference(from.avatar, to.avatar)))
    return `${both} have different avatars, but a video call keeps the one that it starts with. Give both the same \`avatar\`.`;
  if (from.isRealtime || from.tts?.expressive !== "true") return undefined;
  const setting =
    to.tts?.expressive === "true" ? firstDifference(from.tts, to.tts, ["provider", "model"]) : "expressive";
  return (
    setting && `${source} has an \`expressive\` voice, so ${target} must have the same ${tick(setting)} under \`tts\`.`
  );
}

/** Reports the first mismatch of a handoff's sources with the agent that `id` refers to. */
function checkHandoff(
  sources: readonly (Pick<Agent, "traits"> & { readonly label: string })[],
  id: StringNode,
  surroundings: Surroundings,
  report: Report,
): void {
  const target = sources.length > 0 ? surroundings.referredTo("agent", id.value.trim())[0]?.agent : undefined;
  if (!target) return;
  const message = sources
    .map((source) => mismatch(traitsOf(source), traitsOf(target), source.label, tick(target.name)))
    .find(Boolean);
  if (!message) return;
  report({
    span: id,
    message: `${capitalised(message)} ${consequence("agent publish")}`,
    related: [{ ...target.span, path: target.path, message: `The agent ${target.name}.` }],
  });
}

export const handoffMismatch: Rule = {
  code: "handoff-mismatch",
  severity: "error",
  explanation:
    "An agent hands off to one that the call cannot change to. Both must have the same `channel`, both or neither a `realtime` model, and on video the same `avatar`. If the first has an `expressive` voice, the second needs the same `provider`, `model` and `expressive` under `tts`. This holds for an entry of `handoffs`, and for a `handoff` operation.",
  example: () => {
    const handoffs = [{ name: "Billing", agent_id: "Billing", description: "For bills." }];
    return {
      file: AGENT_EXAMPLE,
      wrong: agentExample({ channel: "voice", handoffs }),
      right: agentExample({ channel: "text", handoffs }),
      beside: { "b.agent.json": inlineJson({ name: "Billing", channel: "text" }) },
    };
  },
  file(surroundings, report) {
    const agent = agentOf(surroundings.document);
    for (const { id } of agent?.handoffs ?? [])
      if (agent && id) checkHandoff([{ traits: agent.traits, label: "this agent" }], id, surroundings, report);
  },
  ...forKind("handoff", ({ config: { target_agent_id: id } }, scope, report) => {
    if (!id) return;
    const sources = scope.agents.flatMap(({ agent }) => (agent.isTask ? [] : { ...agent, label: tick(agent.name) }));
    checkHandoff(sources, id, scope.surroundings, report);
  }),
};
