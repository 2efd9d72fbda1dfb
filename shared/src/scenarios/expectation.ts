// Holds a run to a scenario's `expect`.
import { jsonText } from "../model/print";
import { bare, type Fields, isFields, isList, type Value } from "../model/value";
import { runRecord, stepRecord } from "../run/record";
import type { Run } from "../run/run";

export interface Mismatch {
  readonly path: readonly string[];
  /** Both are JSON, or "nothing". */
  readonly expected: string;
  readonly actual: string;
}

const ABSENT = "$absent";

function identical(expected: Value, actual: Value | undefined): boolean {
  const [a, b] = [bare(expected), bare(actual)];
  if (isList(a)) return isList(b) && a.length === b.length && a.every((item, index) => identical(item, b[index]));
  if (isFields(a))
    return isFields(b) && a.size === b.size && [...a].every(([key, item]) => identical(item, b.get(key)));
  // Long ids differ in digits that a double has no room for.
  if (a === b && typeof a === "number" && Math.abs(a) > Number.MAX_SAFE_INTEGER)
    return jsonText(expected) === jsonText(actual ?? null);
  return a === b;
}

function compare(expected: Value, actual: Value | undefined, path: readonly string[]): Mismatch[] {
  const found = bare(actual);
  if (isFields(expected) && isFields(found))
    return [...expected].flatMap(([key, part]) => compare(part, found.get(key), [...path, key]));
  if (expected === ABSENT ? actual === undefined : identical(expected, actual)) return [];
  return [
    {
      path,
      expected: expected === ABSENT ? "nothing" : jsonText(expected),
      actual: actual === undefined ? "nothing" : jsonText(actual),
    },
  ];
}

export function mismatches(expected: Fields, run: Run): Mismatch[] {
  const steps = new Map(run.steps.map((step) => [step.path, stepRecord(step)]));
  return compare(expected, new Map(runRecord(run)).set("steps", steps).set("paths", [...steps.keys()]), []);
}
