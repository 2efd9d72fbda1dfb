import {
  coverageOf,
  type FileCoverage,
  type FileInProject,
  runScenarios,
  saveScenario,
  scenariosIn,
  type TestingRequests,
  type ToolCoverage,
  updateScenarios,
} from "#core";
import { editOnSnapshot, onSnapshot } from "../jobs";
import { Locator } from "../locator";
import type { Session } from "../session";
import type { Handlers } from "./answers";
import { inFile } from "./answers";

export function testingRequests({ workspace }: Session): Handlers<TestingRequests> {
  const textOf = ({ project }: FileInProject, path: string) => new Locator(workspace, project).textOf(path);

  function located(file: FileInProject, path: string, tools: readonly ToolCoverage[]): FileCoverage {
    const text = textOf(file, path);
    const operations = tools
      .flatMap((tool) => tool.operations)
      .map(({ span, runs }) => ({ start: text.positionAt(span.start), end: text.positionAt(span.end), runs }));
    return { uri: text.uri, operations };
  }

  return {
    "tooldef/saveScenario": (params, token) =>
      editOnSnapshot(workspace, params.uri, token, (file, { host }) => saveScenario(file, params, params.name, host)),
    "tooldef/scenarios": ({ uri }) =>
      inFile(workspace, uri, null, (file) => {
        const text = textOf(file, file.document.path);
        return scenariosIn(file.document).map(({ id, name, node }) => ({
          id,
          name,
          line: text.positionAt(node.start).line,
        }));
      }),
    "tooldef/runScenarios": ({ uri, ids }, token) =>
      onSnapshot(workspace, uri, token, { results: [], coverage: undefined }, async (file, { host }) => {
        const { results, coverage } = await runScenarios(file, host, ids);
        return { results, coverage: file.subject && located(file, file.subject.path, coverage) };
      }),
    "tooldef/updateScenarios": ({ uri, ids }, token) =>
      editOnSnapshot(workspace, uri, token, async (file, { host }) => {
        const { updates, edits } = await updateScenarios(file, host, ids);
        if (edits.length > 0) return { path: file.document.path, edits };
        const [first] = updates;
        const refusal = first && `“${first.name}” cannot be updated: ${first.refusal}`;
        return { refusal: refusal ?? "There is nothing to update: `expect` says what happens." };
      }),
    "tooldef/operations": ({ uri }) =>
      inFile(workspace, uri, null, (file) => located(file, file.document.path, coverageOf(file.document))),
  };
}
