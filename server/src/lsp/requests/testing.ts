import {
  coverageOf,
  type EditorResult,
  type FileCoverage,
  type FileInProject,
  groupBy,
  runScenarios,
  saveScenario,
  scenariosIn,
  type TestingRequests,
  type TestResult,
  type ToolCoverage,
  updateScenarios,
} from "#core";
import { editOnSnapshot, onSnapshot } from "../jobs";
import { Locator } from "../locator";
import type { Session } from "../session";
import { type Handlers, inFile } from "./answers";

export function testingRequests({ workspace }: Session): Handlers<TestingRequests> {
  const textOf = ({ project }: FileInProject, path: string) => new Locator(workspace, project).textOf(path);

  function located(file: FileInProject, path: string, tools: readonly ToolCoverage[]): FileCoverage {
    const text = textOf(file, path);
    const operations = tools
      .flatMap((tool) => tool.operations)
      .map(({ span, runs }) => ({ start: text.positionAt(span.start), end: text.positionAt(span.end), runs }));
    return { uri: text.uri, operations };
  }

  function forEditor(file: FileInProject, result: TestResult): EditorResult {
    const failures = result.failures.map(({ inTool, ...failure }) => {
      if (!inTool) return failure;
      const { path, line, column } = inTool;
      return { ...failure, inTool: { uri: textOf(file, path).uri, start: { line: line - 1, character: column - 1 } } };
    });
    return { ...result, failures };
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
      onSnapshot(workspace, uri, token, { results: [], coverage: [] }, async (file, { host }) => {
        const { results, coverage } = await runScenarios(file, host, ids);
        return {
          results: results.map((result) => forEditor(file, result)),
          coverage: [...groupBy(coverage, ({ path }) => path)].map(([path, tools]) => located(file, path, tools)),
        };
      }),
    async "tooldef/updateScenarios"({ uri, ids }, token) {
      let notice: string | undefined;
      const answer = await editOnSnapshot(workspace, uri, token, async (file, { host }) => {
        const { updates, edits } = await updateScenarios(file, host, ids);
        const warnings = updates.flatMap(({ name, cause, missing = [] }) => [
          ...(cause ? [`“${name}” now expects a failure: ${cause}.`] : []),
          ...missing.map((each) => `Check “${name}”: ${each}`),
        ]);
        notice = warnings.join(" ") || undefined;
        if (edits.length > 0) return { path: file.document.path, edits };
        const [first] = updates;
        const refusal = first && `“${first.name}” cannot be updated: ${first.refusal}`;
        return { refusal: refusal ?? "There is nothing to update: `expect` says what happens." };
      });
      return { ...answer, notice };
    },
    "tooldef/operations": ({ uri }) =>
      inFile(workspace, uri, null, (file) => located(file, file.document.path, coverageOf(file.document))),
  };
}
