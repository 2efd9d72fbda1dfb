// The tools that an agent has, wherever they are written.
import { entry, groupBy } from "../../../collections";
import type { Agent, Document, Tool } from "../../../model/document";
import { type AgentFacts, agentIn, agentKey, type Fact, isTaskIn, nameGroup } from "../../../project/facts";
import type { Surroundings } from "../../../project/file-in-project";
import { field, given, itemsOf } from "../../../syntax/node";
import { isTool } from "../tool/lower-tool";
import { AGENT_CONFIG } from "./shapes";
import { misspellingsIn } from "./structure";

/** The tool files that an agent refers to, by id or by name. */
export const linkedTools = (surroundings: Surroundings, links: Agent["links"]): Fact[] =>
  links.flatMap(({ id }) => surroundings.referredTo("tool", id.value));

export const inlineTools = ({ tools }: Document, agent: Agent): Tool[] =>
  tools.filter(({ role, task }) => role === "inline" && task === agent.task);

function storedTools(surroundings: Surroundings): Fact[] {
  // A scenario file has no dialect of its own.
  const { dialect, path } = surroundings.subject ?? surroundings.document;
  const group = dialect && nameGroup(dialect, { role: "stored" }, path);
  return group ? [...new Set(surroundings.keys(group))].flatMap((name) => [...surroundings.facts(group, name)]) : [];
}

/** For each entry of `attach`, the tool files that it names, each with its position among all tool files. */
function toolsByEntry(surroundings: Surroundings) {
  const pairs = storedTools(surroundings).flatMap((tool, position) =>
    surroundings.settings.attachingTool(tool.path).map((attachEntry) => ({ attachEntry, tool, position })),
  );
  return groupBy(pairs, ({ attachEntry }) => attachEntry);
}

const knownAttached = new WeakMap<Surroundings, ReturnType<typeof toolsByEntry>>();

/** The tool files that the settings give to the agent of a file. */
export function attachedTools(surroundings: Surroundings, agentPath: string): Fact[] {
  const found = surroundings.settings
    .attachingTo(agentPath)
    .flatMap((each) => entry(knownAttached, surroundings, () => toolsByEntry(surroundings)).get(each) ?? []);
  return [...new Set(found.sort((a, b) => a.position - b.position).map(({ tool }) => tool))];
}

/** Whether an MCP server, or a mistake in the agent's file, may bring tools that cannot be seen. */
function hidesTools({ node }: Agent): boolean {
  const tools = given(node, "tools");
  return (
    itemsOf(field(node, "mcps")).length > 0 ||
    (tools !== undefined && tools.type !== "array") ||
    itemsOf(tools).some((each) => isTool(each) || !(given(each, "tool_id") ?? given(each, "tool"))) ||
    misspellingsIn(node, AGENT_CONFIG).length > 0
  );
}

const isUnmet = ({ id, hook }: Agent["links"][number], surroundings: Surroundings) =>
  !hook && surroundings.referredTo("tool", id.value).length === 0;

/** The tool files of an agent, and whether those and its inline tools are all that it has. */
function toolFilesOf(surroundings: Surroundings, document: Document, agent: Agent) {
  const linked = linkedTools(surroundings, agent.links);
  const names = new Set(linked.map(({ name }) => name));
  const attached = isTaskIn(document, agent)
    ? []
    : attachedTools(surroundings, document.path).filter(({ name }) => !names.has(name));
  const unmet = agent.links.filter((link) => isUnmet(link, surroundings));
  return { files: [...linked, ...attached], isWhole: !hidesTools(agent) && unmet.length <= attached.length };
}

export interface Toolbox {
  /** The `agentKey` of the agent or the task. */
  readonly owner: string;
  /** The names of the tools that the model can call, with those that Talqing makes for handoffs and tasks. */
  readonly callable: ReadonlySet<string>;
  /** The names of its hooks' tools. */
  readonly hooks: readonly string[];
  /** The paths of the agent's file and of its tools' files. */
  readonly paths: ReadonlySet<string>;
  /** The agent says nothing of its tools, so it may have any of the project's. */
  readonly isOpen: boolean;
  /** Every tool that it names is in the project, and no MCP server brings more. */
  readonly isWhole: boolean;
}

/** The tools of an agent or a task, as far as the project's files show them. */
export function knownToolsOf(surroundings: Surroundings, { path, task }: AgentFacts): Toolbox | undefined {
  const document = surroundings.documentAt(path);
  const agent = document && agentIn(document, task);
  if (!document || !agent) return undefined;
  const { files, isWhole } = toolFilesOf(surroundings, document, agent);
  const namesOf = (inHook: boolean) => [
    ...inlineTools(document, agent).flatMap(({ name, hook }) => (Boolean(hook) === inHook && name?.value) || []),
    ...linkedTools(
      surroundings,
      agent.links.filter(({ hook }) => Boolean(hook) === inHook),
    ).flatMap(({ name }) => name ?? []),
  ];
  const hooks = namesOf(true);
  const attached = files.flatMap(({ name }) => (name === undefined || hooks.includes(name) ? [] : name));
  return {
    owner: agentKey({ path, task }),
    callable: new Set([...namesOf(false), ...attached, ...(agent.generated ?? []).map(({ name }) => name)]),
    hooks,
    paths: new Set([path, ...files.map((file) => file.path)]),
    isOpen: files.length === 0 && !field(agent.node, "tools"),
    isWhole,
  };
}

function wholeToolboxOf(surroundings: Surroundings, agent: AgentFacts): Toolbox | undefined {
  // While a large project is being read, this is asked again and again, and the first link with no file is answer enough.
  const document = surroundings.settings.hasAttach(agent.path) ? undefined : surroundings.documentAt(agent.path);
  if (document && agentIn(document, agent.task)?.links.some((link) => isUnmet(link, surroundings))) return undefined;
  const toolbox = knownToolsOf(surroundings, agent);
  return toolbox?.isWhole ? toolbox : undefined;
}

/** The tools of an agent or a task. Undefined if some cannot be seen. */
export const toolboxOf = (surroundings: Surroundings, agent: AgentFacts): Toolbox | undefined =>
  surroundings.commonAnswer(`the tools of ${agentKey(agent)}`, (asker) => wholeToolboxOf(asker, agent));
