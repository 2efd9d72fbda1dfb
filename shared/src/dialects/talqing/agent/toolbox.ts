// The tools that an agent has, wherever they are written.
import type { Agent, Document, Tool } from "../../../model/document";
import { type Fact, isTaskIn, nameGroup } from "../../../project/facts";
import type { Surroundings } from "../../../project/file-in-project";
import { field, itemsOf } from "../../../syntax/node";
import { isTool } from "../tool/lower-tool";
import { AGENT_CONFIG } from "./shapes";
import { given, misspellingsIn } from "./structure";

/** The tool files that an agent refers to, by id or by name. */
export const linkedTools = (surroundings: Surroundings, links: Agent["links"]): Fact[] =>
  links.flatMap(({ id }) => surroundings.referredTo("tool", id.value));

export const inlineTools = ({ tools }: Document, agent: Agent): Tool[] =>
  tools.filter(({ role, task }) => role === "inline" && task === agent.task);

export function storedTools(surroundings: Surroundings): Fact[] {
  const { dialect, path } = surroundings.document;
  const group = dialect && nameGroup(dialect, { role: "stored" }, path);
  return group ? [...new Set(surroundings.keys(group))].flatMap((name) => [...surroundings.facts(group, name)]) : [];
}

/** The tool files that the settings give to the agent of a file. */
export function attachedTools(surroundings: Surroundings, agentPath = surroundings.document.path): Fact[] {
  const { settings } = surroundings;
  const entries = new Set(settings.attachingTo(agentPath));
  if (entries.size === 0) return [];
  return storedTools(surroundings).filter(({ path }) => settings.attachingTool(path).some((each) => entries.has(each)));
}

/** Something in the agent brings tools that cannot be seen: an MCP server, or a mistake. */
function hidesTools({ node }: Agent): boolean {
  const tools = given(node, "tools");
  return (
    itemsOf(field(node, "mcps")).length > 0 ||
    (tools !== undefined && tools.type !== "array") ||
    itemsOf(tools).some((entry) => isTool(entry) || !(given(entry, "tool_id") ?? given(entry, "tool"))) ||
    misspellingsIn(node, AGENT_CONFIG).length > 0
  );
}

/** The tool files of an agent, if all of its tools are known. */
export function allToolFiles(surroundings: Surroundings, agent: Agent): Fact[] | undefined {
  if (hidesTools(agent)) return undefined;
  const linked = linkedTools(surroundings, agent.links);
  const names = new Set(linked.map(({ name }) => name));
  const attached = isTaskIn(surroundings.document, agent)
    ? []
    : attachedTools(surroundings).filter(({ name }) => !names.has(name));
  const unmet = agent.links.filter(({ id, hook }) => !hook && surroundings.referredTo("tool", id.value).length === 0);
  return unmet.length > attached.length ? undefined : [...linked, ...attached];
}

/** What an agent's tools are called: those that its model can call, and those that only a hook runs. */
export function namesOfTools(document: Document, agent: Agent, files: readonly Fact[]) {
  const idsOf = (inHook: boolean) =>
    new Set(agent.links.flatMap(({ id, hook }) => (Boolean(hook) === inHook ? id.value : [])));
  const [hooked, listed] = [idsOf(true), idsOf(false)];
  const all = [
    ...inlineTools(document, agent).map(({ name, hook }) => ({ name: name?.value, isHook: hook !== undefined })),
    ...files.map(({ name, key }) => ({ name, isHook: hooked.has(key) && !listed.has(key) })),
  ];
  const namesOf = (wanted: boolean) => all.flatMap(({ name, isHook }) => (isHook === wanted && name) || []);
  return { tools: namesOf(false), hooks: namesOf(true) };
}
