// Where a scenario file names an agent, so that a rename of the agent reaches it.
import type { Node, StringNode } from "../../../syntax/node";
import { stringsIn } from "../../../syntax/strings";

/** The keys above a value, innermost first, as in `agent<given<scenarios`. */
function keysAbove(node: Node): string {
  const keys: string[] = [];
  for (let each: Node | undefined = node; each; each = each.parent) if (each.key) keys.push(each.key.value);
  return keys.join("<");
}

const SCENARIO = "(?:<call)?(?:<scenarios)?";
const HANDOFF_FIELD = "(?:agent|agent_name|target_agent_id)";
const NAMING = new RegExp(
  `^(?:agent<(?:given|expect)|${HANDOFF_FIELD}<(?:\\$\\w+<)*(?:effects|config<[^<]+<steps)<expect)${SCENARIO}$`,
);

export const agentsNamedIn = (root: Node | undefined): StringNode[] =>
  stringsIn(root).filter((node) => node.parent?.key !== node && NAMING.test(keysAbove(node)));
