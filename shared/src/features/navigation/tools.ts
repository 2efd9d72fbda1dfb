// Where a tool is named: in references, in scenarios, and in the texts that a model reads.
import type { Document, Tool } from "../../model/document";
import { agentIn, agentKey, nameGroup } from "../../project/facts";
import type { FileInProject } from "../../project/file-in-project";
import type { Occurrence } from "../../project/summary";
import type { ToolInFile } from "../../scenarios/calls";
import { field, itemsOf, type Node, type Span, type StringNode, stringField, touches } from "../../syntax/node";
import { contentOf, decodedIndex, sourceSpan, stringsIn } from "../../syntax/strings";
import { namingsOf } from "../../text/tool-names";
import { type TurnName, turnNamesIn } from "./calls";
import { identifiedBy, referencesByName } from "./ids";
import { pathsOf } from "./keys";
import { spotAt } from "./locate";

/** A place that has the name of a key, a tool or an agent. */
export type Mention = Pick<Occurrence, "path" | "start" | "end" | "role">;

/** A tool with a name, in its file. */
export interface NamedTool {
  readonly document: Document;
  readonly tool: Tool;
  readonly name: StringNode;
}

/** The files that may contain a text. A text that is not plain ASCII may be written with escapes. */
export function* filesWith(file: FileInProject, text: string): Generator<Document> {
  const spellings = /^[\w -]*$/.test(text) ? [text] : [text, "\\"];
  for (const path of pathsOf(file)) {
    const document = spellings.some((each) => file.fullTextAt(path)?.includes(each)) && file.documentAt(path);
    if (document) yield document;
  }
}

export const agentKeysOf = (file: FileInProject, tool: Tool, { path }: Document) =>
  file.agentsOf(tool, path).map(({ agent }) => agentKey(agent));

export const toolsCalled = (document: Document | undefined, wanted: string): NamedTool[] =>
  (document?.tools ?? []).flatMap((tool) =>
    document && tool.role !== "prose" && tool.name?.value === wanted ? { document, tool, name: tool.name } : [],
  );

/** A test of whether the texts of another tool, or an agent's, mean this tool by its name. */
function meantBy(file: FileInProject, { document, tool, name }: NamedTool): (other: Tool, home: Document) => boolean {
  const agents = new Set(agentKeysOf(file, tool, document));
  return (other, home) => {
    if (home.dialect !== document.dialect) return false;
    if (home.path === document.path && other.node.start === tool.node.start) return true;
    if (agentKeysOf(file, other, home).some((key) => agents.has(key))) return true;
    // A stored tool's name is unique, so where the links leave a doubt, the name decides.
    const agent = agentIn(home, other.task);
    const hasOwn =
      agent?.generated?.some((each) => each.name === name.value) ||
      toolsCalled(home, name.value).some((each) => each.tool.role === "inline" && each.tool.task === other.task);
    if (tool.role === "inline" || hasOwn) return false;
    if (!agent) return agents.size === 0 || agentKeysOf(file, other, home).length === 0;
    const hasUnmetLink = agent.links.some(({ id }) => file.referredTo("tool", id.value).length === 0);
    return agent.links.length === 0 ? agents.size === 0 : !tool.id && (hasUnmetLink || agents.size === 0);
  };
}

export const scenarioTags = (document: Document | undefined): StringNode[] =>
  itemsOf(field(document?.syntax.root, "scenarios")).flatMap((scenario) => stringField(scenario, "tool") ?? []);

/** The tool whose name is at the cursor: as its own `name`, in a reference, in a scenario, or in a text for the model. */
export function toolAt(file: FileInProject, offset: number): (NamedTool & { span: Span }) | undefined {
  const { document, subject } = file;
  const { node, scope } = spotAt(file, offset) ?? {};
  const tag = scenarioTags(subject && document).find((each) => each === node);
  const [tagged] = tag ? toolsCalled(subject, tag.value) : [];
  if (tag && tagged) return { ...tagged, span: contentOf(tag) };
  const turn = turnNamesIn(file, document.path).find((each) => each.node === node);
  const [called] = turn?.tools ?? [];
  if (turn && called?.tool.name) return { ...called, name: called.tool.name, span: contentOf(turn.node) };
  if (!scope || !node) return undefined;
  const { tool, dialect } = scope;
  if (tool.name === node && tool.role !== "prose")
    return { document, tool, name: tool.name, span: contentOf(tool.name) };

  const [referred] = identifiedBy(file, node).filter(({ kind, isByName }) => kind === "tool" && isByName);
  const [listed] = referred ? toolsCalled(file.documentAt(referred.path), referred.name) : [];
  if (listed) return { ...listed, span: contentOf(node as StringNode) };

  const text = tool.guidance?.().find((each) => each === node);
  const index = text ? decodedIndex(text, offset) : 0;
  const word = [...(text?.value.matchAll(/\w+/g) ?? [])].find((each) => each.index + each[0].length >= index)?.[0];
  const naming = text && word && namingsOf(word, text.value).find((each) => touches(each, index));
  if (!naming) return undefined;
  const stored = [...file.facts(nameGroup(dialect, { role: "stored" }, document.path), word)].map(({ path }) => path);
  const meant = [...new Set([document.path, ...stored])]
    .flatMap((path) => toolsCalled(file.documentAt(path), word))
    .find((each) => meantBy(file, each)(tool, document));
  return meant && { ...meant, span: sourceSpan(text, naming) };
}

export const declarationOf = ({ document: { path }, name }: NamedTool): Mention => ({
  ...contentOf(name),
  path,
  role: "declaration",
});

/** The turns of a file's calls that name a tool. A turn that comes at the wrong time can only mean a stored tool. */
export function turnsNaming(file: FileInProject, path: string, { document, tool, name }: NamedTool): TurnName[] {
  const isSame = (other: ToolInFile) =>
    other.document.path === document.path && other.tool.node.start === tool.node.start;
  return turnNamesIn(file, path).filter(
    ({ node, tools }) => node.value === name.value && (tools ? tools.some(isSame) : tool.role === "stored"),
  );
}

/** The field of an agent or an operation that a string of a scenario is compared with, if there is one. */
function expectedField({ dialect }: Document, node: Node): string | undefined {
  const keys: string[] = [];
  for (let at: Node | undefined = node; at; at = at.parent) if (at.key) keys.push(at.key.value);
  // A matcher such as `$contains` is no field.
  const [name, holder = ""] = keys.filter((key) => !key.startsWith("$"));
  const isField = holder === "expect" || dialect?.scenarios.withOperationFields?.includes(holder);
  return isField && node.parent?.key !== node ? name : undefined;
}

export function placesOf(file: FileInProject, named: NamedTool): Mention[] {
  const { value } = named.name;
  const means = meantBy(file, named);
  const meaningIn = (home: Document | undefined) => home?.tools.filter((other) => means(other, home)) ?? [];
  const namings = (text: StringNode) => namingsOf(value, text.value).map((span) => sourceSpan(text, span));
  const scenarioPaths = file.project.scenarioPathsOf(named.document.path);
  const mentions = [declarationOf(named)];
  const add = (path: string, spans: readonly Span[]) => {
    for (const span of spans) mentions.push({ ...span, path, role: "mention" });
  };
  /** The fields, such as `prompt`, in which a text for the model names the tool. */
  const fields = new Set<string>();
  const scenarioFiles: Document[] = [];

  for (const home of filesWith(file, value)) {
    const { path } = home;
    const references = named.tool.role === "stored" ? referencesByName(file, home, "tool", value) : [];
    const turns = turnsNaming(file, path, named).map(({ node }) => node);
    const tags = scenarioPaths.includes(path) ? scenarioTags(home).filter((tag) => tag.value === value) : [];
    add(path, [...references, ...turns, ...tags].map(contentOf));
    for (const text of meaningIn(home).flatMap((other) => other.guidance?.() ?? [])) {
      const spans = namings(text);
      if (spans.length > 0 && text.key) fields.add(text.key.value);
      add(path, spans);
    }
    if (home.kind === "scenarios") scenarioFiles.push(home);
  }

  // A scenario that expects one of those texts must get the new name too.
  for (const { path, syntax } of scenarioFiles) {
    const expected = stringsIn(syntax.root).filter((node) => fields.has(expectedField(named.document, node) ?? ""));
    const subjectPath = expected.length > 0 ? file.project.toolPathOf(path) : undefined;
    if (subjectPath && meaningIn(file.documentAt(subjectPath)).length > 0) add(path, expected.flatMap(namings));
  }
  return mentions;
}
