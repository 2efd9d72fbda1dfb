// What can be judged only once a tool has an agent.

import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import type { Fix } from "../../../model/finding";
import { type Attachment, agentIn } from "../../../project/facts";
import { keyRespellings } from "../../../rules/fixes";
import { alwaysEmpty, whenMissing } from "../../../rules/keys";
import { addAt } from "../../../syntax/insert";
import { similarKeys } from "../../../text/spelling";
import { didYouMean, sentences, tick } from "../../../text/words";
import { agentsWhere } from "../agent/attachments";
import { traitsOf } from "../agent-traits";
import { AGENT_EXAMPLE, agentExample } from "../examples";
import { CLOCK_KEYS, PHONE_KEYS } from "../tokens/roots";

export const clockNeedsTimezone: Rule = {
  code: "clock-needs-timezone",
  severity: "error",
  inCode: true,
  roots: ["system_vars"],
  explanation:
    "`now`, `date` or `time` is read under an agent that has no `timezone`. Talqing finds this only when the agent is published.",
  example: () => ({
    file: AGENT_EXAMPLE,
    wrong: agentExample({ prompt: "Today is {{system_vars.date}}." }),
    right: agentExample({ timezone: "Europe/London", prompt: "Today is {{system_vars.date}}." }),
  }),
  read(read, scope) {
    const lacking =
      CLOCK_KEYS.some((key) => key === read.path[0]) && agentsWhere(scope, ({ agent }) => !traitsOf(agent).timezone);
    if (!lacking) return undefined;
    return {
      message: `The clock needs a \`timezone\`, and none is set on ${lacking.named}. Set one there. ${whenMissing(read, scope, "agent publish")}`,
      related: lacking.related,
    };
  },
};

export const emptyPhoneKey: Rule = {
  ...alwaysEmpty,
  roots: ["system_vars"],
  read(read, scope) {
    const key = read.path[0];
    if (key === undefined) return undefined;
    const phoneless =
      PHONE_KEYS.includes(key) &&
      agentsWhere(scope, ({ agent }) => traitsOf(agent).channel === "text" || traitsOf(agent).channel === "video");
    if (!phoneless) return undefined;
    return {
      message: `${tick(key)} is always empty under ${phoneless.named}, since a \`text\` or \`video\` agent has no phone line. Get the value another way. ${whenMissing(read, scope, "agent publish", "warn")}`,
      related: phoneless.related,
    };
  },
};

function variableDeclaration(
  { surroundings }: Scope,
  { path, name, task, isTask }: Attachment["agent"],
  key: string,
): Fix[] {
  const document = surroundings.documentAt(path);
  const agent = document && agentIn(document, task);
  if (!agent) return [];
  const edits = addAt(document.syntax.text, agent.node, ["vars"], [{ name: key }]);
  return [{ title: `Declare ${tick(key)} in the ${isTask ? "task" : "agent"} ${tick(name)}`, path, edits }];
}

export const undeclaredVar: Rule = {
  code: "undeclared-var",
  severity: "warning",
  inCode: true,
  roots: ["vars"],
  explanation: "The agent does not declare this variable, so it is empty unless the starting request sets it.",
  example: () => ({
    file: AGENT_EXAMPLE,
    wrong: agentExample({ prompt: "You work at {{vars.shop}}." }),
    right: agentExample({ vars: [{ name: "shop" }], prompt: "You work at {{vars.shop}}." }),
  }),
  read(read, scope) {
    const key = read.path[0];
    if (key === undefined) return undefined;
    const lacking = !read.assigned && agentsWhere(scope, ({ agent }) => !agent.declares.has(key));
    if (!lacking) return undefined;
    const meant = similarKeys(key, lacking.agents[0]?.declares ?? []);
    return {
      message: sentences(
        `The variable ${tick(key)} is not declared by ${lacking.named}, so it may be empty.`,
        didYouMean(meant) || "Add it to `vars` there.",
        whenMissing(read, scope, "agent publish", "warn"),
      ),
      related: lacking.related,
      fixes: () => [
        ...keyRespellings(read, meant),
        ...lacking.agents.flatMap((each) => variableDeclaration(scope, each, key)),
      ],
    };
  },
};
