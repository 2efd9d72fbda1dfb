// What a test run asks for, and what each item gets. This file does not import VS Code, so plain tests can load it.
import type { EditorResult, FileCoverage } from "#protocol";

interface Item {
  readonly id: string;
  readonly parent: Item | undefined;
}

interface Asked<T> {
  readonly include: readonly T[] | undefined;
  readonly exclude: readonly T[] | undefined;
}

/** Whether a request takes in a scenario, or may take in some scenario of a file. */
export function wantedBy<T extends Item>({ include, exclude }: Asked<T>): (item: T) => boolean {
  const [included, excluded] = [new Set<Item | undefined>(include), new Set<Item | undefined>(exclude)];
  const parents = new Set(include?.map(({ parent }) => parent));
  return (item) =>
    !excluded.has(item) &&
    !excluded.has(item.parent) &&
    (!include || included.has(item) || included.has(item.parent) || parents.has(item));
}

/** Finds the result of a scenario by its id. A file that cannot be run has one result, which counts for each of its scenarios. */
export function resultsById(results: readonly EditorResult[]): (id: string) => EditorResult | undefined {
  const byId = new Map(results.map((result) => [result.id, result]));
  return (id) => byId.get(id) ?? byId.get(undefined);
}

/** A result as lines for the run's terminal. Control characters are removed, since the terminal would act on them. */
export const outputOf = ({ name, failures }: EditorResult): string =>
  [`${failures.length === 0 ? "ok  " : "FAIL"} ${name}`, ...failures.map(({ message }) => `     ${message}`)]
    .map((line) => `${line.replace(/\p{Cc}/gu, " ")}\r\n`)
    .join("");

/** One entry for each file of tools. A tool's own scenarios and the calls of several agents may all run it. */
export function addedUp(covered: readonly FileCoverage[]): FileCoverage[] {
  const totals = new Map<string, FileCoverage>();
  for (const { uri, operations } of covered) {
    const earlier = totals.get(uri)?.operations;
    totals.set(uri, {
      uri,
      operations: operations.map((each, at) => ({ ...each, runs: each.runs + (earlier?.[at]?.runs ?? 0) })),
    });
  }
  return [...totals.values()];
}
