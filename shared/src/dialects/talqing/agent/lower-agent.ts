import type { Lowering } from "../../../lowering/lowering";
import { nameIn } from "../../../lowering/names";
import type { Agent, Content, Name, Template, Tool } from "../../../model/document";
import { field, itemsOf, type Node, stringField, stringsUnder, textOf } from "../../../syntax/node";
import { sourceHider } from "../../../text/credentials";
import { code } from "../../../text/markdown";
import { isTool, lowerTool } from "../tool/lower-tool";
import { AGENT_CONFIG, AGENT_FILE, CHANNELS, HOOKS, INLINE_TASK } from "./shapes";
import { checkAgent, configOfAgent, given } from "./structure";

export function lowerAgent(root: Node, lowering: Lowering): Content {
  const node = configOfAgent(root);
  const written = textOf(node, "channel") ?? "voice";
  const channel = Object.hasOwn(CHANNELS, written) ? written : undefined;
  // Inner ones come first, so that a search by position finds them.
  const tools: Tool[] = [];

  /** The agent itself, or one of its inline tasks, which runs on the agent's channel. */
  function lowerOne(config: Node, task?: number): Agent {
    const links: Agent["links"][number][] = [];
    function lowerEntry(entry: Node | undefined, hook?: string): void {
      const id = stringField(entry, "tool_id");
      if (id) links.push({ id, hook });
      const inline = given(entry, "tool");
      // What is kept on a node must not say where it stands, which an edit elsewhere can change.
      if (inline) tools.push({ ...lowering.reuse(inline, () => lowerTool(inline, lowering, true)), hook, task });
      else if (entry && isTool(entry)) tools.push({ ...lowerTool(entry, lowering), role: "inline", hook, task });
    }
    for (const entry of itemsOf(field(config, "tools"))) lowerEntry(entry);
    for (const hook of Object.keys(HOOKS)) lowerEntry(field(config, hook), hook);

    const [whole, shape] = task === undefined ? [root, AGENT_FILE] : [config, INLINE_TASK];
    const all = lowering.walk(whole, shape);
    checkAgent(config, task === undefined ? AGENT_CONFIG : INLINE_TASK, lowering);
    const discarded = all.find((each) => channel === "text" && each.node === field(config, "greeting"));
    const templates = all.filter((each) => each !== discarded);
    const name = stringField(config, "name");
    const prose = { node: whole, kind: "prose", templates, writes: [], branches: [], summary: () => "" };
    const guidance = () => guidanceIn(config);
    tools.push({ node: whole, role: "prose", name, task, guidance, steps: [prose], declared: new Map() });

    const variables = itemsOf(field(config, "vars"));
    return {
      node: config,
      // A task with no name of its own goes by that of its entry.
      name: name ?? (task === undefined ? undefined : stringField(config.parent, "name")),
      task,
      traits: { timezone: textOf(config, "timezone")?.trim() || undefined, channel },
      defaults: variables.flatMap(defaultOf),
      names: [...variables.flatMap(variable), ...mentionsIn(discarded)],
      links,
    };
  }

  const inlineTasks = itemsOf(field(node, "tasks")).flatMap((entry) => given(entry, "task") ?? []);
  const tasks = inlineTasks.map((task, index) => lowerOne(task, index));
  const agent = { ...lowerOne(node), id: textOf(root, "id"), tasks, generated: generatedBy(node) };
  return { tools, agent, names: [agent, ...tasks].flatMap(({ names = [] }) => names) };
}

const guidanceIn = (config: Node) => [
  ...[stringField(config, "prompt") ?? []].flat(),
  ...["tasks", "handoffs"].flatMap((list) => stringsUnder(config, list, "description")),
];

const snakeCase = (name: string) =>
  name
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join("_") ?? name;

function generatedBy(config: Node): Agent["generated"] {
  // A handoff that is listed twice is a mistake of its own.
  const handoffs = new Map(stringsUnder(config, "handoffs", "name").map((node) => [node.value, node]));
  return [
    ...stringsUnder(config, "tasks", "name").map((node) => ({ name: node.value, node })),
    ...[...handoffs].map(([name, node]) => ({ name: `handoff_to_${snakeCase(name)}`, node })),
  ];
}

/** Tokens that are not judged still name their keys, and a rename reaches them. */
const mentionsIn = (template: Template | undefined): Name[] =>
  (template?.reads ?? []).flatMap(({ root, path: [key], keyStart, template: { node } }) =>
    key === undefined ? [] : { root, key, role: "mention", node, start: keyStart },
  );

function defaultOf(entry: Node): Agent["defaults"] {
  const [name, text] = [textOf(entry, "name"), textOf(entry, "default")];
  return name === undefined || text === undefined ? [] : [[name, text]];
}

function variable(entry: Node): Name[] {
  const [name, usual] = [stringField(entry, "name"), textOf(entry, "default")];
  if (!name) return [];
  const shown = (text: string) => code(sourceHider(JSON.stringify({ [name.value]: text }))(text));
  const about = () => ({
    origin: `Declared by the agent${usual ? `, with the default ${shown(usual)}` : ""}`,
    type: "string",
    description: textOf(entry, "description"),
  });
  return [nameIn(name, "vars", "declaration", about)];
}
