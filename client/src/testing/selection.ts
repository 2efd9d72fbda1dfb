// What a test run asks for, and what each item gets. It needs nothing of VS Code.
import type { TestResult } from "#protocol";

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

/** Finds the result of a scenario by its id. A file that cannot be run has one result, which holds for all of it. */
export function resultsById(results: readonly TestResult[]): (id: string) => TestResult | undefined {
  const byId = new Map(results.map((result) => [result.id, result]));
  return (id) => byId.get(id) ?? byId.get(undefined);
}

/** For the terminal of a run, which would act on a control character. */
export const outputOf = ({ name, failures }: TestResult): string =>
  [`${failures.length === 0 ? "ok  " : "FAIL"} ${name}`, ...failures.map(({ message }) => `     ${message}`)]
    .map((line) => `${line.replace(/\p{Cc}/gu, " ")}\r\n`)
    .join("");
