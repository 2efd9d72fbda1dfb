// The code actions that move something into a file of its own: code, a prompt, or an agent's inline tool.
import { runnableTools, type Tool } from "../../model/document";
import { scenarioPathsOf } from "../../model/file-names";
import type { Change } from "../../model/finding";
import { concrete, shapeAt } from "../../model/shape";
import type { FileInProject } from "../../project/file-in-project";
import { isRefusal } from "../../protocol/common";
import { applyEdits, changedPart, insert, replace } from "../../syntax/edits";
import { remove } from "../../syntax/insert";
import { lineEndOf } from "../../syntax/lines";
import { field, itemsOf, type Node, textOf, touches, wholeOf } from "../../syntax/node";
import { irregularitiesOf, isBroken, parse } from "../../syntax/parse";
import { baseName, folderOf, pathIn } from "../../text/paths";
import { toolsCalled } from "../navigation/tools";
import { extractor, type IsTaken, isFreePath, movableStrings } from "./extract";

export interface Refactoring {
  readonly title: string;
  /** The new files come first, so that nothing is taken out before its copy exists. */
  readonly changes: readonly Change[];
}

const newFile = (path: string, text: string): Change => ({ path, edits: [insert(0, text)] });

function stringToFile(file: FileInProject, offset: number, isTaken: IsTaken): Refactoring[] {
  const string = movableStrings(file.document).find(({ node }) => touches(wholeOf(node), offset));
  const extraction = string && extractor(file, isTaken)(string);
  if (!extraction || isRefusal(extraction)) return [];
  const { path, text, edit } = extraction;
  return [{ title: `Move this text into ${baseName(path)}`, changes: [newFile(path, text), { edits: [edit] }] }];
}

/** A scenario file's text with only some of its scenarios. Comments and the shared `given` stay. */
function keeping(text: string, isKept: (scenario: Node) => boolean): string {
  function without(before: string, start: number, end?: number): string {
    const scenarios = itemsOf(field(parse(before).root, "scenarios")).slice(start, end);
    return applyEdits(
      before,
      scenarios.flatMap((each) => (isKept(each) ? [] : remove(before, each))),
    );
  }
  // The last scenario takes the comma before it along, so it is removed after the others.
  return without(without(text, 0, -1), -1);
}

/** The tool's scenarios go with it, into a file of their own. Undefined if that cannot be done. */
function scenarioChanges(file: FileInProject, tool: Tool, toolPath: string, isTaken: IsTaken): Change[] | undefined {
  const { scenarioFile, document } = file;
  if (!scenarioFile) return [];
  const { path, syntax } = scenarioFile;
  const isOnlyTool = runnableTools(document).length === 1;
  const isOwn = (scenario: Node) =>
    field(scenario, "tool") ? textOf(scenario, "tool") === tool.name?.value : isOnlyTool && !field(scenario, "call");
  if (isBroken(syntax)) return undefined;
  if (!itemsOf(field(syntax.root, "scenarios")).some(isOwn)) return [];
  const paths = scenarioPathsOf(toolPath);
  // If the agent and one of its tasks each have a tool of this name, a scenario may be meant for either.
  const hasTwin = toolsCalled(document, tool.name?.value ?? "").length > 1;
  if (hasTwin || !paths.every((each) => isFreePath(file.project, each, isTaken))) return undefined;
  const rest = keeping(syntax.text, (each) => !isOwn(each));
  return [
    newFile(paths[/c$/i.test(path) ? 1 : 0] as string, keeping(syntax.text, isOwn)),
    { path, edits: [changedPart(syntax.text, rest)] },
  ];
}

/** A node's text, moved left by the indentation of the line that it starts on. */
function dedented(text: string, node: Node): string {
  const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", node.start) + 1, node.start))?.[0] ?? "";
  return text.slice(node.start, node.end).replaceAll(`\n${indent}`, "\n") + lineEndOf(text);
}

function toolToFile(file: FileInProject, tool: Tool, isTaken: IsTaken): Refactoring[] {
  const { syntax, shape, path: agentPath } = file.document;
  const { node, name } = tool;
  const declared = node.parent && shapeAt(shape, node.parent);
  const entry = declared && concrete(declared, node.parent);
  const [reference] =
    [...(entry?.type === "object" ? entry.fields : [])].find(
      ([, each]) => each.type === "string" && each.idOf === "tool",
    ) ?? [];
  // The entry will name the tool, so the name must lead to no other.
  if (!reference || !name || !/^[\w-]+$/.test(name.value) || file.referredTo("tool", name.value).length > 0) return [];
  const stem = pathIn(folderOf(agentPath), `${name.value}.tool.json`);
  const hasComments = irregularitiesOf(syntax, "comment", "trailing-comma").some(({ start }) => touches(node, start));
  const path = hasComments ? `${stem}c` : stem;
  const isFree = [stem, `${stem}c`].every((each) => isFreePath(file.project, each, isTaken));
  const scenarios = isFree ? scenarioChanges(file, tool, path, isTaken) : undefined;
  const existing = field(node.parent, reference);
  if (!scenarios || (existing && existing.type !== "null")) return [];
  const edits = existing
    ? [replace(existing, JSON.stringify(name.value)), ...remove(syntax.text, node)]
    : [replace(wholeOf(node), `${JSON.stringify(reference)}: ${JSON.stringify(name.value)}`)];
  const changes = [newFile(path, dedented(syntax.text, node)), ...scenarios, { edits }];
  return [{ title: `Move this tool into ${baseName(path)}`, changes }];
}

/** Unless the user `isAsking`, a tool's action is offered only at its start and its name, and not all over it. */
export function refactorings(file: FileInProject, offset: number, isAsking: boolean, isTaken: IsTaken): Refactoring[] {
  const { syntax, tools } = file.document;
  if (isBroken(syntax) || !file.isMember) return [];
  const isAt = ({ node, name }: Tool) =>
    isAsking
      ? touches(wholeOf(node), offset)
      : touches({ start: wholeOf(node).start, end: node.start + 1 }, offset) ||
        (name && touches(wholeOf(name), offset));
  const inline = tools.find((tool) => tool.role === "inline" && tool.node.key && isAt(tool));
  return [...stringToFile(file, offset, isTaken), ...(inline ? toolToFile(file, inline, isTaken) : [])];
}
