import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import { readsOf } from "../../../model/document";
import { SETTINGS_FILE } from "../../../model/file-names";
import type { Attachment } from "../../../project/facts";
import { sentences, tick } from "../../../text/words";
import { agentsWhere } from "../agent/attachments";
import { hookConflict } from "../agent/hook-conflict";
import { sessionsOf } from "../agent/starting";
import { traitsOf } from "../agent-traits";
import { AGENT_EXAMPLE, agentExample } from "../examples";
import { CLOCK_KEYS } from "../tokens/roots";
import { SESSIONS, sessionNeededBy, sessionsFor } from "../tokens/sessions";
import { survivesFailure } from "../tool/outcome";

/** Whether the step stands under an `if` on the session or on a variable, which may keep some agents from reaching it. */
const isGuarded = ({ enclosing }: Scope) =>
  enclosing
    .flatMap(readsOf)
    .some(({ root, path: [key = ""] }) => root === "vars" || (root === "system_vars" && !CLOCK_KEYS.includes(key)));

const transferring = (channel: string) => {
  const operations = [{ kind: "transfer", config: { destination: "+442079460123" } }];
  return agentExample({ channel, tools: [{ tool: { name: "to_human", operations } }] });
};

export const wrongSession: Rule = {
  code: "wrong-session",
  severity: "warning",
  explanation:
    "An operation fails in every session of an agent that has it, by itself or in a task. `transfer` and `send_dtmf` need a phone call, and `frontend_rpc` needs a web call. An agent's sessions follow from its `channel`, and from `sessions` in `tooldef.json`. An operation under an `if` on the session or on a variable is not reported.",
  example: () => ({ file: AGENT_EXAMPLE, wrong: transferring("text"), right: transferring("voice") }),
  kinds: Object.values(SESSIONS).flatMap(({ operations }) => operations),
  step(step, scope, report) {
    const { kind, kindNode } = step;
    const needed = sessionNeededBy(kind);
    if (!needed || !kindNode || isGuarded(scope)) return;
    const fails = ({ agent }: Attachment) =>
      traitsOf(agent).channel !== undefined && !sessionsOf(agent, scope.surroundings.settings).includes(needed);
    // A stored task has no channel, and runs in the sessions of the agents that start it.
    const agents = scope.agents.flatMap((each) =>
      each.agent.isTask ? scope.surroundings.agentsAbove(each.agent).map((agent) => ({ agent })) : each,
    );
    const failing = agentsWhere({ agents }, fails);
    // A shared tool may try an operation that only some of its agents can do, and go on without it.
    if (!failing || (survivesFailure(step) && !agents.every(fails))) return;
    const channels = failing.agents.map((agent) => traitsOf(agent).channel);
    const byChannel = channels.find((channel) => !sessionsFor(channel).includes(needed));
    report({
      span: kindNode,
      message: sentences(
        `${tick(kind)} works only on ${SESSIONS[needed].noun}, so it always fails under ${failing.named}.`,
        byChannel
          ? `A ${tick(byChannel)} agent has no such session. Use another operation, or keep this tool from that agent.`
          : `If you do have such calls, add ${tick(needed)} to \`sessions\` in ${SETTINGS_FILE}.`,
      ),
      related: failing.related,
      coveredBy: { code: hookConflict.code, span: kindNode },
    });
  },
};
