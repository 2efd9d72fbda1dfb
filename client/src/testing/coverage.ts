// Reached and unreached operations, as VS Code's coverage. Each operation is a statement.
import { FileCoverage, type FileCoverageDetail, Range, StatementCoverage, Uri, workspace } from "vscode";
import { type FileCoverage as Covered, FILE_GLOB, kindOf } from "#protocol";
import { NOT_SEARCHED, type Server } from "../server";

const details = new WeakMap<FileCoverage, FileCoverageDetail[]>();

export const detailsOf = (coverage: FileCoverage): FileCoverageDetail[] => details.get(coverage) ?? [];

export function asFileCoverage({ uri, operations }: Covered): FileCoverage {
  const statements = operations.map(
    ({ start, end, runs }) =>
      new StatementCoverage(runs, new Range(start.line, start.character, end.line, end.character)),
  );
  const coverage = FileCoverage.fromDetails(Uri.parse(uri), statements);
  details.set(coverage, statements);
  return coverage;
}

/** The operations of the tools that no file of scenarios has covered. */
export async function untested(server: Server, covered: readonly Covered[]): Promise<Covered[]> {
  const known = new Set(covered.map(({ uri }) => Uri.parse(uri).toString()));
  const uris = (await workspace.findFiles(FILE_GLOB, NOT_SEARCHED))
    .filter(({ path }) => ["tool", "agent", "task"].includes(kindOf(path)))
    .map(String)
    .filter((uri) => !known.has(uri));
  const files = await Promise.all(uris.map((uri) => server.request("tooldef/operations", { uri })));
  return files.flatMap((file) => (file?.operations.length ? [file] : []));
}
