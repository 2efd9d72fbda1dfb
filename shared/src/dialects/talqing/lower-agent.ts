import type { Lowering } from "../../lowering/lowering";
import { nameIn } from "../../lowering/names";
import type { Agent, Content, Name, Tool } from "../../model/document";
import { field, isAbsent, itemsOf, type Node, stringField, textOf } from "../../syntax/node";
import { code } from "../../text/markdown";
import { isTool, lowerTool } from "./lower-tool";
import { AGENT_FILE, HOOKS } from "./shapes";

export function lowerAgent(root: Node, lowering: Lowering): Content {
  const node = field(root, "config") ?? root;
  const name = stringField(node, "name");
  const tools: Tool[] = [];
  const links: Agent["links"][number][] = [];

  function lowerEntry(entry: Node | undefined, hook?: string): void {
    const [id, inline] = [stringField(entry, "tool_id"), field(entry, "tool")];
    if (id) links.push({ id, hook });
    if (inline && !isAbsent(inline)) tools.push(lowering.reuse(inline, () => lowerTool(inline, lowering, { hook })));
  }
  for (const entry of itemsOf(field(node, "tools"))) {
    if (isTool(entry)) tools.push(lowering.reuse(entry, lowerTool));
    else lowerEntry(entry);
  }
  for (const hook of Object.keys(HOOKS)) lowerEntry(field(node, hook), hook);

  // Last, so that a search by position finds the tools that stand inside it first.
  const prose = {
    node: root,
    kind: "prose",
    templates: lowering.walk(root, AGENT_FILE),
    writes: [],
    branches: [],
    summary: () => "",
  };
  tools.push({ node: root, role: "prose", name, steps: [prose], declared: new Map() });

  const agent = {
    node,
    name,
    traits: { timezone: textOf(node, "timezone")?.trim() || undefined, channel: textOf(node, "channel") ?? "voice" },
    defaults: itemsOf(field(node, "vars")).flatMap(defaultOf),
    links,
  };
  return { tools, agent, names: itemsOf(field(node, "vars")).flatMap(variable) };
}

function defaultOf(entry: Node): Agent["defaults"] {
  const [name, text] = [textOf(entry, "name"), textOf(entry, "default")];
  return name === undefined || text === undefined ? [] : [[name, text]];
}

function variable(entry: Node): Name[] {
  const [name, usual] = [stringField(entry, "name"), textOf(entry, "default")];
  const about = () => ({
    origin: `Declared by the agent${usual ? `, with the default ${code(usual)}` : ""}`,
    type: "string",
    description: textOf(entry, "description"),
  });
  return name ? [nameIn(name, "vars", "declaration", about)] : [];
}
