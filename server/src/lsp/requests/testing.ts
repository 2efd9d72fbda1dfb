import type { CancellationToken } from "vscode-languageserver/node";
import {
  type Change,
  coverageOf,
  type FileCoverage,
  type FileInProject,
  type Host,
  type Refusal,
  runScenarios,
  saveScenario,
  scenariosIn,
  type TestingRequests,
  type ToolCoverage,
  updateScenarios,
} from "#core";
import { Locator } from "../locator";
import type { Session } from "../session";
import type { Handlers } from "./answers";
import { fileEdits, inFile, NOT_OURS } from "./answers";

export function testingRequests({ workspace, runs }: Session): Handlers<TestingRequests> {
  const textOf = ({ project }: FileInProject, path: string) => new Locator(workspace, project).textOf(path);

  function located(file: FileInProject, path: string, tools: readonly ToolCoverage[]): FileCoverage {
    const text = textOf(file, path);
    const operations = tools
      .flatMap((tool) => tool.operations)
      .map(({ span, runs }) => ({ start: text.positionAt(span.start), end: text.positionAt(span.end), runs }));
    return { uri: text.uri, operations };
  }

  /** An edit must fit the file as it is on disk now. */
  function editing(
    uri: string,
    token: CancellationToken,
    work: (file: FileInProject, host: Host) => Promise<Change | Refusal>,
  ) {
    workspace.lookAgain();
    return runs.perform(token, (host) =>
      inFile(workspace, uri, NOT_OURS, async (file) => fileEdits(workspace, file.project, await work(file, host))),
    );
  }

  return {
    "tooldef/saveScenario": (params, token) =>
      editing(params.uri, token, (file, host) => saveScenario(file, params, params.name, host)),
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
      runs.perform(token, (host) =>
        inFile(workspace, uri, { results: [], coverage: undefined }, async (file) => {
          const { results, coverage } = await runScenarios(file, host, ids);
          return { results, coverage: file.subject && located(file, file.subject.path, coverage) };
        }),
      ),
    "tooldef/updateScenarios": ({ uri, ids }, token) =>
      editing(uri, token, async (file, host) => {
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
