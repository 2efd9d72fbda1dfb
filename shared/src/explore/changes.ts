// The ways in which the search varies a run, one at a time.
import { groupBy } from "../collections";
import { ARGUMENTS } from "../model/dialect";
import { readsOf, type Step } from "../model/document";
import { keysOfPath } from "../model/result-path";
import type { Schema } from "../model/schema";
import {
  dig,
  type Fields,
  fieldsOf,
  isFields,
  isStandIn,
  listIn,
  type Value,
  valueIn,
  withValueAt,
} from "../model/value";
import { identical } from "../scenarios/judging/matching";
import { keysOf, stepAt } from "../scenarios/test-run";
import { tick } from "../text/words";
import { type Change, isLookUp, type Outcome, stepsOf } from "./outcome";
import { bodyOf, emptied, hasFailed, isListOfMatches, listPaths, withBody, withSlots } from "./replies";

const MOST_CHOICES = 24;
const MOST_LISTS = 12;
/** For code that fetches in a loop. */
const MOST_FETCHES = 4;
const DEEPEST_ARGUMENT = 3;

/** Gives the first `most` of a list. If that leaves some out, the summary says so, and names them as `what`. */
export type Limiter = <T>(all: readonly T[], most: number, what: string) => readonly T[];

const choicesOf = (schema: Schema): Value[] =>
  schema.forms.flatMap(
    (form): Value[] => form.choices?.map((node) => valueIn(node)) ?? (form.is("boolean") ? [true, false] : []),
  );

/** Each optional argument left out, and each other choice of an `enum` or a boolean. Only for those that the run read. */
export function argumentChanges(outcome: Outcome, limited: Limiter): Change[] {
  const steps = stepsOf(outcome).map(({ step }) => step);
  const readsAll = steps.some((step) => step.readsAll?.includes(ARGUMENTS));
  const read = new Set(
    steps.flatMap(readsOf).flatMap(({ root, path }) => (root === ARGUMENTS ? path.slice(0, 1) : [])),
  );

  function changesAt(schema: Schema, value: Value | undefined, path: readonly string[]): Change[] {
    const choices = limited(choicesOf(schema), MOST_CHOICES, `choices of ${tick(path.join("."))}`);
    const changes = choices.flatMap((choice): Change[] =>
      identical(choice, value) ? [] : [{ kind: "choice", path, value: choice }],
    );
    if (path.length === DEEPEST_ARGUMENT) return changes;
    for (const key of isFields(value) ? schema.propertyNames() : listIn(value)?.length ? ["0"] : []) {
      if (path.length === 0 && !readsAll && !read.has(key)) continue;
      const [child, below] = [schema.child(key), dig(value, [key])];
      if (isFields(value) && below !== undefined && !schema.requires(key))
        changes.push({ kind: "left-out", path: [...path, key] });
      if (child) changes.push(...changesAt(child, below, [...path, key]));
    }
    return changes;
  }
  const { schema } = outcome.tool;
  return schema && !outcome.isHook ? changesAt(schema, fieldsOf(outcome.given.get(ARGUMENTS)), []) : [];
}

/** Whether the arguments in a `given` already are as a change would make them. */
export function hasArgumentChange(given: Fields, change: Change): boolean {
  if (change.kind !== "left-out" && change.kind !== "choice") return false;
  const value = dig(given, [ARGUMENTS, ...change.path]);
  return change.kind === "choice" ? identical(value, change.value) : value === undefined;
}

function without(value: Value, [key, ...rest]: readonly string[]): Value {
  if (rest.length > 0) return withValueAt(value, [key as string], without(dig(value, [key as string]) ?? null, rest));
  return new Map([...fieldsOf(value)].filter(([each]) => each !== key));
}

export function changedArguments(args: Fields, change: Change): Fields {
  if (change.kind === "left-out") return fieldsOf(without(args, change.path));
  return change.kind === "choice" ? fieldsOf(withValueAt(args, change.path, change.value)) : args;
}

/** For a reply that nobody gave: a path such as `records.0.id` shows that it has a list. Its other fields stay unknown. */
function unknownLists(body: Value, step: Step | undefined): [readonly string[], Value][] {
  const paths = (step?.resultPaths ?? []).map(({ value }) => keysOfPath(value));
  const lists = new Map(
    paths
      .filter((keys) => keys.includes("0"))
      .map((keys) => keys.slice(0, keys.indexOf("0")))
      .map((keys) => [keys.join("."), keys]),
  );
  const filled = paths.reduce<Value | undefined>(
    (into, keys) => withValueAt(into, keys, dig(body, keys) ?? null),
    undefined,
  );
  return [...lists.values()].map((keys) => [keys, withValueAt(filled, keys, [])]);
}

/** Each external call of a run fails, and each list in the reply to a look-up is empty. */
export function replyChanges(outcome: Outcome, limited: Limiter): Change[] {
  const byStep = groupBy(withSlots(outcome.exchanges), ({ call }) => call.path);
  const exchanges = [...byStep].flatMap(([path, all]) => limited(all, MOST_FETCHES, `requests of step ${path}`));
  return exchanges.flatMap(({ call, reply, slot }): Change[] => {
    if (call.kind === "code" || hasFailed(reply)) return [];
    const key = keysOf(outcome).keyFor(call);
    const body = isLookUp(call) ? bodyOf(reply) : undefined;
    if (body === undefined) return [{ kind: "fails", slot, key }];
    const bodies = isStandIn(body)
      ? unknownLists(body, stepAt(outcome, call.path))
      : limited(listPaths(body), MOST_LISTS, `lists in the reply to ${tick(key)}`).map(
          (path) => [path, emptied(body, path)] as const,
        );
    const empties = bodies.map(([path, each]): Change => {
      const isDeep = !isListOfMatches(each, path);
      return { kind: "empty", slot, key, path, isDeep, reply: withBody(reply as Value, each) };
    });
    return [...empties, { kind: "fails", slot, key }];
  });
}
