// What the person on the line hears, or does not.

import type { Rule } from "../../../analysis/rule";
import type { Step } from "../../../model/document";
import { keyRespellings } from "../../../rules/fixes";
import { inlineJson } from "../../../syntax/insert";
import { headOf, isOn, type Node, type Span, spanOf } from "../../../syntax/node";
import { AGENT_EXAMPLE, say } from "../examples";
import { isKind, isOperation } from "../operations";
import { isSilent } from "../tool/outcome";

export const spokenTimestamp: Rule = {
  code: "spoken-timestamp",
  severity: "warning",
  roots: ["system_vars"],
  parts: ["value", "prose"],
  explanation:
    "`system_vars.now` stands in a `say` or the greeting, which are spoken word for word. The person hears `2026-08-19T19:26:59+05:30`. `time` and `date` are made to be spoken.",
  example: () => ({ wrong: say("It is {{system_vars.now}}"), right: say("It is {{system_vars.time}}") }),
  read(read, { step }) {
    const { node, place } = read.template;
    const isSpoken = place.part === "prose" ? node.key?.value === "greeting" : isKind(step, "say");
    if (read.path[0] !== "now" || !isSpoken) return undefined;
    return {
      message: "This is spoken as it stands, as in `2026-08-19T19:26:59+05:30`. Use `time` or `date`.",
      fixes: () => keyRespellings(read, ["time", "date"]),
    };
  },
};

/** The end of a path through the steps on which nothing is said, if there is such a path. */
function quietEnd(steps: readonly Step[], holder: Node): Span | undefined {
  if (!steps.every(isOperation) || steps.some(({ definition }) => definition.endsSilence)) return undefined;
  const last = steps.at(-1);
  if (!last) return headOf(holder);
  const { branches } = last.definition;
  if (!branches || last.branches.length < Object.keys(branches).length) return last.kindNode;
  return last.branches.reduce<Span | undefined>(
    (found, branch) => found ?? quietEnd(branch.steps, branch.node),
    undefined,
  );
}

const agentWith = (...operations: object[]) =>
  inlineJson({ name: "Desk", tools: [{ tool: { name: "opt_out", operations } }] });
const OPT_OUT = { kind: "set_variable", config: { key: "opted_out", value: true, store: "userdata" } };

export const deadAir: Rule = {
  code: "dead-air",
  severity: "info",
  explanation:
    "A tool that an agent's model calls can end with nothing said. The model does not speak after a tool that is `silent`, or that has no result for it. The person then waits in silence until they speak again.",
  example: () => ({
    file: AGENT_EXAMPLE,
    wrong: agentWith(OPT_OUT),
    right: agentWith(OPT_OUT, { kind: "say", config: { text: "We will not call you again." } }),
  }),
  tool(scope, report) {
    const { tool } = scope;
    const end = tool.steps.length > 0 ? quietEnd(tool.steps, tool.node) : undefined;
    if (!end || !isSilent(tool) || !scope.agents.some(({ hook }) => hook === undefined)) return;
    report({
      span: tool.name ?? headOf(tool.node),
      message: `This tool can end with nothing said, and the model does not speak after it, since it ${isOn(tool.node, "silent") ? "is `silent`" : "has no result for the model"}. The person is left in silence. Add a \`say\` or a \`generate_reply\`.`,
      related: [{ ...spanOf(end), message: "It ends here with nothing said." }],
    });
  },
};
