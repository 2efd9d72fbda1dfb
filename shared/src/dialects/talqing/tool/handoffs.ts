// What Talqing asks of a `handoff` operation.

import type { Rule } from "../../../analysis/rule";
import type { Lowering } from "../../../lowering/lowering";
import { invalidValue, missingField } from "../../../lowering/structure";
import type { Finding } from "../../../model/finding";
import { addMember, inlineJson } from "../../../syntax/insert";
import { field, headOf, isAbsent, isString, type Node, textOf, wholeOf } from "../../../syntax/node";
import { tick } from "../../../text/words";

/** Blank text is the same as `null`, and is what the dashboard saves. */
const filled = (config: Node | undefined, name: string) =>
  isAbsent(field(config, name)) || textOf(config, name)?.trim() === "" ? undefined : field(config, name);

/** A `fault` in its shape most likely explains what else is wrong with it. */
export function checkHandoff(config: Node | undefined, fault: Finding | undefined, lowering: Lowering): void {
  if (!config) return;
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
  if (context === "transcript" && turns)
    invalid(
      turns,
      "`recent_turns` does not go with the whole transcript. Set `context` to `summary` or `none`, or remove this.",
    );
}

const handoff = (config: object) => inlineJson({ kind: "handoff", config });

export const teamOnlyHandoff: Rule = {
  code: "team-only-handoff",
  severity: "warning",
  explanation:
    "A handoff by name alone works only in a team that has an agent of that name. One with a `target_agent_id`, or an `agent_id` under `handoffs`, works anywhere.",
  example: () => ({
    wrong: handoff({ agent_name: "Billing" }),
    right: handoff({ target_agent_id: "0b9c1f5e-1111-4222-8333-944445555666" }),
  }),
  kinds: ["handoff"],
  step({ node }, _scope, report) {
    const config = field(node, "config");
    const name = filled(config, "agent_name");
    if (!isString(name) || filled(config, "target_agent_id")) return;
    report({
      span: wholeOf(name),
      message: `This handoff fails outside a team that has an agent ${tick(name.value)}. Use \`target_agent_id\` for one that works anywhere.`,
    });
  },
};
