import type { Lowering } from "../../../lowering/lowering";
import { nameIn } from "../../../lowering/names";
import type { Agent, Content, Name, Template, Tool } from "../../../model/document";
import { jsonText } from "../../../model/print";
import type { Shape } from "../../../model/shape";
import { valueIn } from "../../../model/value";
import {
  field,
  given,
  isAbsent,
  isObject,
  isOn,
  itemsOf,
  membersOf,
  type Node,
  stringField,
  stringsUnder,
  textOf,
} from "../../../syntax/node";
import { sourceHider } from "../../../text/credentials";
import { code } from "../../../text/markdown";
import type { AgentTraits, Channel } from "../agent-traits";
import { isTool, lowerTool } from "../tool/lower-tool";
import { checkConflicts } from "./conflicts";
import { HOOK_NAMES, type Hook } from "./hooks";
import type { HandoffEntry, TalqingAgent, TaskEntry, ToolEntry } from "./model";
import { AGENT_CONFIG, AGENT_FILE, CHANNELS, INLINE_TASK, STORED_TASK, TASK_FILE } from "./shapes";
import { checkAgent, configOfAgent } from "./structure";

export const lowerAgent = (root: Node, lowering: Lowering): Content => lowerFile(root, lowering, false);

export const lowerStoredTask = (root: Node, lowering: Lowering): Content => lowerFile(root, lowering, true);

function lowerFile(root: Node, lowering: Lowering, isStoredTask: boolean): Content {
  const node = configOfAgent(root);
  // A stored task runs on the channel of whichever agent starts it.
  const channel = isStoredTask ? undefined : channelIn(node);
  // Inner tools come first, so that a search by position finds them before the agent's prose.
  const tools: Tool[] = [];

  function lowerToolEntry(entry: Node, task: number | undefined, hook?: Hook): ToolEntry {
    const wrapped = given(entry, "tool");
    // The tool that is kept on a node has no `hook` or `task`, since an edit elsewhere can change those.
    const lowered = wrapped
      ? lowering.reuse(wrapped, () => lowerTool(wrapped, lowering, true))
      : isTool(entry) && lowerTool(entry, lowering);
    const inline = lowered ? ({ ...lowered, role: "inline", hook, task } as const) : undefined;
    if (inline) tools.push(inline);
    return { node: entry, hook, id: stringField(entry, "tool_id"), inline };
  }

  /** What an agent and a task have alike. `whole` is the value that has `shape`, and `config` holds the settings. */
  function lowerCommon(whole: Node, config: Node, shape: Shape, task?: number): TalqingAgent {
    const toolEntries = [
      ...itemsOf(field(config, "tools")).map((entry) => lowerToolEntry(entry, task)),
      ...HOOK_NAMES.flatMap((hook) => {
        const entry = given(config, hook);
        return entry ? lowerToolEntry(entry, task, hook) : [];
      }),
    ];

    const all = lowering.walk(whole, shape);
    checkAgent(config, shape === AGENT_FILE ? AGENT_CONFIG : shape === TASK_FILE ? STORED_TASK : INLINE_TASK, lowering);
    const discarded = all.find((each) => channel === "text" && each.node === field(config, "greeting"));
    const templates = all.filter((each) => each !== discarded);
    const name = stringField(config, "name");
    const steps = [{ node: whole, kind: "prose", templates, writes: [], branches: [], summary: () => "" }];
    const guidance = () => guidanceIn(config);
    const prose: Tool = { node: whole, role: "prose", name, task, guidance, steps, declared: new Map() };
    tools.push(prose);

    const variables = itemsOf(field(config, "vars"));
    return {
      node: config,
      // An inline task with no name of its own goes by the name of its entry.
      name: name ?? (task === undefined ? undefined : stringField(config.parent, "name")),
      task,
      traits: traitsIn(config, channel),
      prompt: stringField(config, "prompt"),
      greeting: channel === "text" ? undefined : stringField(config, "greeting"),
      prose,
      variables: stringsUnder(config, "vars", "name"),
      defaults: variables.flatMap(defaultOf),
      names: [...variables.flatMap(variable), ...mentionsIn(discarded)],
      toolEntries,
      links: toolEntries.flatMap(({ id, hook }) => (id ? { id, hook } : [])),
      outputs: stringsUnder(config, "output", "name"),
      handoffs: [],
      taskEntries: [],
      tasks: [],
    };
  }

  if (isStoredTask) {
    const task = { ...lowerCommon(root, node, TASK_FILE), id: textOf(root, "id") };
    return { tools, agent: task, names: () => task.names ?? [] };
  }

  checkConflicts(node, channel, lowering);
  const tasks: TalqingAgent[] = [];
  const taskEntries = itemsOf(field(node, "tasks")).map((entry): TaskEntry => {
    const config = given(entry, "task");
    const inline = config && lowerCommon(config, config, INLINE_TASK, tasks.length);
    if (inline) tasks.push(inline);
    return { ...textsOfEntry(entry), id: stringField(entry, "task_id"), inline };
  });
  const handoffs = itemsOf(field(node, "handoffs")).map(lowerHandoffEntry);
  const agent: TalqingAgent = {
    ...lowerCommon(root, node, AGENT_FILE),
    id: textOf(root, "id"),
    handoffs,
    handsOffTo: handoffs.flatMap(({ id, name }) => id ?? name ?? []),
    taskEntries,
    taskLinks: taskEntries.flatMap(({ id }) => id ?? []),
    tasks,
    generated: generatedTools(taskEntries, handoffs),
  };
  return { tools, agent, names: () => [agent, ...tasks].flatMap(({ names = [] }) => names) };
}

function channelIn(config: Node): Channel | undefined {
  const written = textOf(config, "channel") ?? "voice";
  return Object.hasOwn(CHANNELS, written) ? (written as Channel) : undefined;
}

function traitsIn(config: Node, channel: Channel | undefined): AgentTraits {
  const settings = (name: string) => {
    const node = field(config, name);
    const members = membersOf(node).filter((member) => !isAbsent(member));
    return isObject(node)
      ? Object.fromEntries(members.map((each) => [each.key.value, jsonText(valueIn(each))]))
      : undefined;
  };
  const conversation = field(config, "conversation");
  return {
    channel,
    timezone: textOf(config, "timezone")?.trim() || undefined,
    required: itemsOf(field(config, "vars")).flatMap((each) => (isOn(each, "required") && textOf(each, "name")) || []),
    isRealtime: given(config, "realtime") !== undefined,
    avatar: settings("avatar"),
    tts: settings("tts"),
    loadsContact:
      (textOf(conversation, "context") ?? "none") !== "none" &&
      field(conversation, "initialize_userdata")?.value !== false,
  };
}

const guidanceIn = (config: Node) => [
  ...[stringField(config, "prompt") ?? []].flat(),
  ...["tasks", "handoffs"].flatMap((list) => stringsUnder(config, list, "description")),
];

/** What the entries of `handoffs` and of `tasks` have alike. */
const textsOfEntry = (node: Node) => ({
  node,
  name: stringField(node, "name"),
  description: stringField(node, "description"),
  message: stringField(node, "message"),
});

function lowerHandoffEntry(node: Node): HandoffEntry {
  const texts = textsOfEntry(node);
  const words = texts.name?.value.toLowerCase().match(/[a-z0-9]+/g);
  const id = stringField(node, "agent_id");
  return {
    ...texts,
    toolName: words ? `handoff_to_${words.join("_")}` : undefined,
    id: id?.value.trim() ? id : undefined,
    context: textOf(node, "context") ?? "transcript",
  };
}

function generatedTools(tasks: readonly TaskEntry[], handoffs: readonly HandoffEntry[]): Agent["generated"] {
  // A handoff that is listed twice has a finding of its own, and makes one tool here.
  const unique = new Map(handoffs.map((handoff) => [handoff.name?.value, handoff]));
  return [
    ...tasks.flatMap(({ name }) => (name ? { name: name.value, node: name } : [])),
    ...[...unique.values()].flatMap(({ name, toolName }) => (name && toolName ? { name: toolName, node: name } : [])),
  ];
}

/** The keys in a text agent's unused greeting. They are not checked, but a rename changes them. */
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
