// Finds tools and keys in the turns of calls. A call may name the tools of any file, so only its project can tell which.
import { platformOf } from "../../dialects";
import type { Document } from "../../model/document";
import { kindOf } from "../../model/file-names";
import type { Location } from "../../model/finding";
import { FileInProject } from "../../project/file-in-project";
import { type Callable, type ToolInFile, turnNodesOf } from "../../scenarios/calls";
import { Outlines } from "../../scenarios/format/call-shapes";
import { headOfSection, scenarioNamed } from "../../scenarios/scenario";
import { field, itemsOf, type Node, type StringNode, stringField } from "../../syntax/node";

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

/** Each turn of the calls in a file, with what it may call. */
function turnsIn(file: FileInProject, path: string): { turn: Node; callables: readonly Callable[] }[] {
  const scenarios = mayHaveCalls(file, path) ? inProject(file, path) : undefined;
  const { subject } = scenarios ?? {};
  const calls = subject?.agent && subject.dialect && platformOf(subject.dialect).calls;
  if (!scenarios || !calls) return [];
  const outlines = new Outlines(calls.outlinerFor(scenarios, subject.path));
  return itemsOf(field(scenarios.document.syntax.root, "scenarios"))
    .flatMap(turnNodesOf)
    .map((turn) => ({ turn, callables: outlines.callablesOf(turn) }));
}

/** The `tool` of each turn in a file. */
export const turnNamesIn = (file: FileInProject, path: string): TurnName[] =>
  turnsIn(file, path).flatMap(({ turn, callables }) => {
    const node = stringField(turn, "tool");
    return node ? { node, tools: callables.length > 0 ? callables.flatMap(({ own }) => own ?? []) : undefined } : [];
  });

/** From the `like` of a turn to the name of the scenario that it means. */
export function scenariosNamedBy(file: FileInProject, like: Node): Location[] {
  if (like.key?.value !== "like") return [];
  const { callables = [] } = turnsIn(file, file.document.path).find(({ turn }) => turn === like.parent) ?? {};
  return callables.flatMap(({ name, scenarioFile }) => {
    const home = scenarioFile?.();
    const scenario = scenarioNamed(home, name, String(like.value));
    return home && scenario ? { path: home.path, ...headOfSection(scenario) } : [];
  });
}
