import type { Rule } from "../../../analysis/rule";
import { capitalised, tick } from "../../../text/words";
import { AGENT_EXAMPLE, say } from "../examples";
import { forKind } from "../operations";
import { agentsWhere } from "./attachments";
import { HOOK_ARGUMENTS } from "./hooks";

const onEnter = (operation: string) =>
  `{ "name": "Desk", "on_enter": { "tool": { "name": "hello", "operations": [\n  ${operation}\n] } } }`;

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
  ...forKind("transfer", ({ kindNode }, scope, report) => {
    const hooked = agentsWhere(scope, ({ hook }) => hook);
    if (!hooked) return;
    report({
      span: kindNode,
      message: `${capitalised(hooked.named)} would run this tool as ${hooked.hooks}, and a hook may not transfer the call. Move this into a tool that the model calls. ${scope.dialect.consequence("agent publish")}`,
      related: hooked.related,
    });
  }),
};
