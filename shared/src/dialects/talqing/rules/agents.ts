// What can be judged only once a tool has an agent.

import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import type { Fix } from "../../../model/finding";
import { type Attachment, agentIn, agentKey } from "../../../project/facts";
import { keyRespellings } from "../../../rules/fixes";
import { alwaysEmpty, whenMissing } from "../../../rules/keys";
import { addAt } from "../../../syntax/insert";
import { field } from "../../../syntax/node";
import { nearest } from "../../../text/spelling";
import { capitalised, didYouMean, listOf, sentences, tick } from "../../../text/words";
import { HOOK_ARGUMENTS } from "../agent/hooks";
import { AGENT_EXAMPLE, agentExample, say } from "../examples";
import { CLOCK_KEYS, PHONE_KEYS } from "../roots";

/** The agents of a tool for which something holds, as a finding names them and points at them. */
export function agentsWhere(scope: Scope, holds: (attachment: Attachment) => unknown) {
  if (!scope.agents.some(holds)) return undefined;
  const attachments = scope.agents.filter(holds);
  const agents = [...new Map(attachments.map(({ agent }) => [agentKey(agent), agent])).values()];
  const noun = agents.every(({ task }) => task !== undefined) ? "task" : "agent";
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
      CLOCK_KEYS.some((key) => key === read.path[0]) && agentsWhere(scope, ({ agent }) => !agent.traits.timezone);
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
      agentsWhere(scope, ({ agent }) => agent.traits.channel === "text" || agent.traits.channel === "video");
    if (!phoneless) return undefined;
    return {
      message: `${tick(key)} is always empty under ${phoneless.named}, since a \`text\` or \`video\` agent has no phone line. Get the value another way. ${whenMissing(read, scope, "agent publish", "warn")}`,
      related: phoneless.related,
    };
  },
};

function variableDeclaration({ surroundings }: Scope, { path, name, task }: Attachment["agent"], key: string): Fix[] {
  const document = surroundings.documentAt(path);
  const agent = document && agentIn(document, task);
  if (!agent) return [];
  const edits = addAt(document.syntax.text, agent.node, ["vars"], [{ name: key }]);
  return [{ title: `Declare ${tick(key)} in the ${task === undefined ? "agent" : "task"} ${tick(name)}`, path, edits }];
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
    const meant = nearest(key, lacking.agents[0]?.declares ?? []);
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

const onEnter = (operation: string) =>
  `{ "on_enter": { "tool": { "name": "hello", "operations": [\n  ${operation}\n] } } }`;

export const hookConflict: Rule = {
  code: "hook-conflict",
  severity: "error",
  roots: ["args"],
  explanation:
    "A tool that an agent runs as a hook reads an argument that hooks are not given, or has a `transfer`. The model does not call a hook, so it has no arguments, but for `user_message` on `on_user_turn_completed`. An agent with a `realtime` model cannot have that hook at all.",
  example: () => ({ file: AGENT_EXAMPLE, wrong: onEnter(say("Hello {{args.name}}")), right: onEnter(say("Hello")) }),
  read(read, scope) {
    const key = read.path[0];
    if (key === undefined) return undefined;
    const hooked = agentsWhere(scope, ({ hook }) => hook && !HOOK_ARGUMENTS.get(hook)?.includes(key));
    if (!hooked) return undefined;
    return {
      message: `${capitalised(hooked.named)} would run this tool as ${hooked.hooks}, which is given no argument ${tick(key)}. Read the value from \`userdata\` or \`vars\`. ${scope.dialect.consequence("agent publish")}`,
      related: hooked.related,
    };
  },
  kinds: ["transfer"],
  step({ node }, scope, report) {
    const hooked = agentsWhere(scope, ({ hook }) => hook);
    if (!hooked) return;
    report({
      span: field(node, "kind") ?? node,
      message: `${capitalised(hooked.named)} would run this tool as ${hooked.hooks}, and a hook may not transfer the call. Move this into a tool that the model calls. ${scope.dialect.consequence("agent publish")}`,
      related: hooked.related,
    });
  },
};
