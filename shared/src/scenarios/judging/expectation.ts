// Compares a run with a scenario's `expect`.
import { type Fields, isFields, isList, type Value } from "../../model/value";
import { runRecord } from "../../run/record";
import type { Run } from "../../run/run";
import { field, type Node } from "../../syntax/node";
import { conformed, containedIn, isVacuous, type Strictness } from "./matching";

/** The smallest part of `expect` that does not hold. */
export interface Mismatch {
  readonly path: readonly string[];
  readonly node: Node;
  readonly expected: Value;
  /** What `expected` would have to be, to hold. */
  readonly actual: Value;
}

/** In these lists, an entry matches on the fields that it gives. */
const LISTS = ["requests", "effects"];

const strictnessOf = (part: string): Strictness => (LISTS.includes(part) ? "entries" : "part");

/** A run under the names that `expect` has for its parts. */
export function outcomeOf(run: Run): Fields {
  const record = runRecord(run);
  const records = record.get("steps") as readonly Value[];
  const steps = new Map(run.steps.map(({ path }, at) => [path, records[at] as Value]));
  return new Map(record).set("steps", steps).set("paths", [...steps.keys()]);
}

/** A list with more differences than this is reported once, as a whole. */
const MOST_IN_A_LIST = 20;

function differences(mismatch: Mismatch): Mismatch[] {
  const { path, node, expected, actual } = mismatch;
  if (expected === actual) return [];
  const below = (key: string, child: Node | undefined, before: Value, after: Value | undefined) =>
    differences({ path: [...path, key], node: child ?? node, expected: before, actual: after as Value });
  if (isFields(expected) && isFields(actual) && expected.size === actual.size) {
    if ([...expected.keys()].every((key) => actual.has(key)))
      return [...expected].flatMap(([key, part]) => below(key, field(node, key), part, actual.get(key)));
  }
  if (isList(expected) && isList(actual) && expected.length === actual.length && LISTS.includes(path[0] as string)) {
    const found = expected.flatMap((item, index) => below(String(index), node.children[index], item, actual[index]));
    if (found.length <= MOST_IN_A_LIST) return found;
  }
  return [mismatch];
}

export function mismatches(node: Node, expect: Fields, outcome: Fields): Mismatch[] {
  return [...expect].flatMap(([part, expected]) => {
    const actual = conformed(expected, outcome.get(part), strictnessOf(part));
    return differences({ path: [part], node: field(node, part) ?? node, expected, actual });
  });
}

/** Whether an `expect` would hold for any run. */
export const assertsNothing = (expect: Fields): boolean =>
  [...expect].every(([part, value]) => {
    const entries = LISTS.includes(part) ? containedIn(value) : undefined;
    return isList(entries) ? entries.length === 0 : isVacuous(value);
  });
