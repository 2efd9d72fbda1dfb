// The ways in which the search varies a run, one at a time.
import { ARGUMENTS } from "../model/dialect";
import { readsOf, type Step } from "../model/document";
import { jsonText } from "../model/print";
import { keysOfPath } from "../model/result-path";
import type { Schema } from "../model/schema";
import { dig, type Fields, fieldsOf, isFields, isStandIn, type Value, valueIn, withValueAt } from "../model/value";
import { keysOf, stepAt } from "../scenarios/test-run";
import { type Change, isLookUp, type Outcome, stepsOf } from "./outcome";
import { bodyOf, emptied, hasFailed, listPaths, slotNamer, withBody } from "./replies";

const MOST_CHOICES = 24;
const MOST_LISTS = 12;
/** Of the calls that one step makes in a loop, only the first few are varied. */
const MOST_FETCHES = 4;
const DEEPEST_ARGUMENT = 3;

function changesBelow(schema: Schema, value: Value | undefined, path: readonly string[]): Change[] {
  const choices =
    schema.choices?.slice(0, MOST_CHOICES).map((node) => valueIn(node)) ?? (schema.is("boolean") ? [true, false] : []);
  const others = choices.filter((choice) => value === undefined || jsonText(choice) !== jsonText(value));
  const own = others.map((choice): Change => ({ kind: "choice", path, value: choice }));
  if (value === undefined || path.length === DEEPEST_ARGUMENT) return own;

  const keys = isFields(value)
    ? [...schema.propertyNames()]
    : dig(value, ["0"]) !== undefined && !isStandIn(value)
      ? ["0"]
      : [];
  return own.concat(
    keys.flatMap((key): Change[] => {
      const [child, below] = [schema.child(key), dig(value, [key])];
      const isOptional = isFields(value) && below !== undefined && !schema.requires(key);
      return [
        ...(isOptional ? [{ kind: "left-out", path: [...path, key] } as const] : []),
        ...(child ? changesBelow(child, below, [...path, key]) : []),
      ];
    }),
  );
}

/** Each optional argument left out, and each other choice of an `enum` or a boolean. Only for those that the run read. */
export function argumentChanges(outcome: Outcome): Change[] {
  const { schema } = outcome.tool;
  const steps = stepsOf(outcome).map(({ step }) => step);
  const readsAll = steps.some((step) => step.readsAll?.includes(ARGUMENTS));
  const read = new Set(
    steps.flatMap(readsOf).flatMap(({ root, path }) => (root === ARGUMENTS ? path.slice(0, 1) : [])),
  );
  const all = schema && !outcome.isHook ? changesBelow(schema, fieldsOf(outcome.given.get(ARGUMENTS)), []) : [];
  return all.filter((change) => "path" in change && (readsAll || read.has(change.path[0] as string)));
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
export function replyChanges(outcome: Outcome): Change[] {
  const slotOf = slotNamer();
  return outcome.exchanges.flatMap(({ call, reply }): Change[] => {
    const slot = slotOf(call);
    if (call.kind === "code" || hasFailed(reply) || Number(slot.split("#")[1]) > MOST_FETCHES) return [];
    const key = keysOf(outcome).keyFor(call);
    const body = isLookUp(call) ? bodyOf(reply) : undefined;
    if (body === undefined) return [{ kind: "fails", slot, key }];
    const bodies = isStandIn(body)
      ? unknownLists(body, stepAt(outcome, call.path))
      : listPaths(body)
          .slice(0, MOST_LISTS)
          .map((path) => [path, emptied(body, path)] as const);
    const empties = bodies.map(
      ([path, each]): Change => ({ kind: "empty", slot, key, path, reply: withBody(reply as Value, each) }),
    );
    return [...empties, { kind: "fails", slot, key }];
  });
}
