import type { Rule } from "../../../analysis/rule";
import { inlineJson } from "../../../syntax/insert";
import { wholeOf } from "../../../syntax/node";
import { tick } from "../../../text/words";
import { forKind } from "../operations";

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
  ...forKind("handoff", ({ config: { agent_name: name }, handsOffTo }, _scope, report) => {
    if (!name || name !== handsOffTo) return;
    report({
      span: wholeOf(name),
      message: `This handoff fails outside a team that has an agent ${tick(name.value)}. Use \`target_agent_id\` for one that works anywhere.`,
    });
  }),
};
