import { literalPlace } from "../../../lowering/http";
import { invalidValue, missingField } from "../../../lowering/structure";
import { choice, string } from "../../../model/shape";
import { addMember } from "../../../syntax/insert";
import { field, headOf, isAbsent, type Node, textOf, wholeOf } from "../../../syntax/node";
import { tick } from "../../../text/words";
import { SPEECH, valuePlace } from "../tokens/places";
import { addEffect, hear } from "./effects";
import { defineKind, type LoweringContext } from "./kind";

export const TURNS_WITH_TRANSCRIPT =
  "`recent_turns` does not go with the whole transcript. Set `context` to `summary` or `none`, or remove this.";

/** Blank text is the same as `null`, and is what the dashboard saves. */
const filled = (config: Node | undefined, name: string) =>
  isAbsent(field(config, name)) || textOf(config, name)?.trim() === "" ? undefined : field(config, name);

/** Reports fields that exclude or need each other. */
function checkFields({ configNode: config, faults: [fault], lowering }: LoweringContext): void {
  if (!config) return;
  // A fault in its shape most likely explains what else is wrong with it.
  const coveredBy = fault && { code: fault.rule.code, span: fault.span };
  const [id, name, summary, turns] = ["target_agent_id", "agent_name", "summary", "recent_turns"].map((each) =>
    filled(config, each),
  );
  const context = textOf(config, "context") ?? "transcript";
  const invalid = (node: Node, message: string) =>
    lowering.refuse(invalidValue, { span: wholeOf(node), message, coveredBy });
  const missing = (key: string, message: string) =>
    lowering.refuse(missingField, {
      span: headOf(config),
      message,
      coveredBy,
      fixes: (text) =>
        field(config, key) ? [] : [{ title: `Add ${tick(key)}`, edits: addMember(text, config, key, "") }],
    });

  if (id && name) invalid(name, "A handoff takes `target_agent_id` or `agent_name`, not both.");
  if (!id && !name) missing("target_agent_id", "A handoff needs `target_agent_id` or `agent_name`.");
  if (context === "summary" && !summary) missing("summary", "A handoff whose `context` is `summary` needs `summary`.");
  if (context !== "summary" && summary)
    invalid(summary, "`summary` is used only when `context` is `summary`. Set that, or remove this.");
  if (context === "transcript" && turns) invalid(turns, TURNS_WITH_TRANSCRIPT);
}

export const kind = defineKind({
  doc: "Hands the conversation to another agent. Nothing may follow it.",
  isTerminal: true,
  shape: {
    target_agent_id: string("The name or the id of the agent that takes over. Give this or `agent_name`.", {
      nullable: true,
      idOf: "agent",
      place: literalPlace("`target_agent_id`"),
    }),
    agent_name: string("The name of an agent in the same team. Give this or `target_agent_id`.", {
      nullable: true,
      place: valuePlace("an agent's name"),
    }),
    context: choice(
      "What the next agent is told.",
      { transcript: "The whole conversation.", summary: "The text of `summary`.", none: "Nothing." },
      { default: "transcript" },
    ),
    summary: string("What the next agent is told, when `context` is `summary`.", {
      nullable: true,
      place: valuePlace("a summary"),
    }),
    recent_turns: {
      type: "integer",
      doc: "How many of the last turns go along. Not with the context `transcript`.",
      min: 1,
      max: 10,
      nullable: true,
    },
    message: string("What is said at the handoff.", { nullable: true, place: SPEECH }),
  },
  sample: { target_agent_id: "«id»" },
  hasEffect: true,
  endsSilence: true,
  lower({ target_agent_id, agent_name }, context) {
    checkFields(context);
    return { handsOffTo: [target_agent_id, agent_name].find((node) => node?.value.trim()) };
  },
  summary: ({ config }) => config.agent_name?.value.trim() || (config.target_agent_id?.value ?? ""),
  caption: ({ summary }) => ({ icon: "person", title: `Hand over to ${summary()}` }),
  run(running) {
    addEffect(running, running.values);
    return hear(running, "said", running.values.get("message"));
  },
});
