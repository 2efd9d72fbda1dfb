import type { Scope } from "../../../analysis/scope";
import { type Attachment, agentKey } from "../../../project/facts";
import { listOf } from "../../../text/words";

/** The tool's agents that pass a test, with their names for a message and their places for `related`. */
export function agentsWhere(scope: Pick<Scope, "agents">, holds: (attachment: Attachment) => unknown) {
  if (!scope.agents.some(holds)) return undefined;
  const attachments = scope.agents.filter(holds);
  const agents = [...new Map(attachments.map(({ agent }) => [agentKey(agent), agent])).values()];
  const noun = agents.every(({ isTask }) => isTask) ? "task" : "agent";
  return {
    agents,
    hooks: listOf(attachments.flatMap(({ hook }) => hook ?? [])),
    named: `the ${noun}${agents.length > 1 ? "s" : ""} ${listOf(
      agents.map(({ name }) => name),
      "and",
      Infinity,
    )}`,
    related: agents.map(({ path, span, name }) => ({ ...span, path, message: `The ${noun} ${name}.` })),
  };
}
