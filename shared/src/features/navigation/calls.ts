// Finds tools and keys in the turns of calls. A call may name the tools of any file, so only its project can tell which.
import { platformOf } from "../../dialects";
import type { Document } from "../../model/document";
import { kindOf } from "../../model/file-names";
import { FileInProject } from "../../project/file-in-project";
import { type ToolInFile, turnNodesOf } from "../../scenarios/calls";
import { Outlines } from "../../scenarios/format/call-shapes";
import { field, itemsOf, type StringNode, stringField } from "../../syntax/node";

export const mayHaveCalls = (file: FileInProject, path: string): boolean =>
  kindOf(path) === "scenarios" && file.textAt(path)?.includes('"call"') === true;

function inProject(file: FileInProject, path: string): FileInProject | undefined {
  const document = file.documentAt(path);
  return path === file.document.path ? file : document && new FileInProject(document, file.project);
}

/** A file of the project. If it has calls, its names say which tool each turn is about. */
export const documentWithCalls = (file: FileInProject, path: string): Document | undefined =>
  mayHaveCalls(file, path) ? inProject(file, path)?.document : file.documentAt(path);

export interface TurnName {
  readonly node: StringNode;
  /** The project's tools that the turn may mean. Undefined if the agent that has the call has nothing of that name. */
  readonly tools: readonly ToolInFile[] | undefined;
}

/** The `tool` of each turn in a file. */
export function turnNamesIn(file: FileInProject, path: string): TurnName[] {
  const scenarios = mayHaveCalls(file, path) ? inProject(file, path) : undefined;
  const { subject } = scenarios ?? {};
  const calls = subject?.agent && subject.dialect && platformOf(subject.dialect).calls;
  if (!scenarios || !calls) return [];
  const outlines = new Outlines(calls.outlinerFor(scenarios, subject.path));
  return itemsOf(field(scenarios.document.syntax.root, "scenarios"))
    .flatMap(turnNodesOf)
    .flatMap((turn) => {
      const [node, callables] = [stringField(turn, "tool"), outlines.callablesOf(turn)];
      return node ? { node, tools: callables.length > 0 ? callables.flatMap(({ own }) => own ?? []) : undefined } : [];
    });
}
