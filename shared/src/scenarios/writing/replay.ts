// Works out the `given` and `replies` of a scenario that repeats a run.
import { ARGUMENTS, type Dialect } from "../../model/dialect";
import { readsOf, stepsByPath, type Tool } from "../../model/document";
import { dig, type Fields, fieldsOf, isFields, type Value, withValueAt } from "../../model/value";
import type { Run } from "../../run/run";
import { sampleOf } from "../../run/samples";
import { ABSENT, identical } from "../judging/matching";
import { replyKeysFor } from "../reply-key-writer";
import type { Setup } from "../setup";
import type { Exchange } from "../world";

/** The run's `given`, with its clock and with the schema's examples and defaults that it took. No value is made up. */
export function givenOf({ given, standIns, leftOut }: Setup, run: Run, dialect: Dialect, tool: Tool): Fields {
  const { schema, declared } = tool;
  const steps = stepsByPath(tool);
  const reads = run.steps.flatMap(({ path }) => [steps.get(path) ?? []].flat().flatMap(readsOf));
  const paths = [
    ...[...(declared.get(ARGUMENTS)?.names.keys() ?? [])].map((name) => [name]),
    ...reads.filter(({ root }) => root === ARGUMENTS).map(({ path }) => path),
  ];
  let all: Value = given;
  for (const path of standIns && schema ? paths : []) {
    if (leftOut?.has(`${ARGUMENTS}.${path[0]}`)) continue;
    const sample = schema && dig(all, [ARGUMENTS, ...path]) === undefined ? sampleOf(schema, path) : undefined;
    if (sample !== undefined) all = withValueAt(all, [ARGUMENTS, ...path], sample);
  }
  const { clock } = dialect.scenarios;
  return fieldsOf(clock && run.clock && !given.has(clock) ? withValueAt(all, [clock], run.clock) : all);
}

/** The smallest `given` that gives `wanted` when it is merged over `shared`. A top-level text such as `now` cannot be taken out. */
export function givenOver(shared: Fields, wanted: Fields, isTop = true): Fields {
  const own = new Map<string, Value>();
  for (const key of new Set([...wanted.keys(), ...shared.keys()])) {
    const under = shared.get(key);
    const value = wanted.get(key) ?? (wanted.has(key) ? null : isTop ? (isFields(under) ? new Map() : under) : ABSENT);
    if (value === undefined || identical(value, under)) continue;
    own.set(key, isFields(under) && isFields(value) ? givenOver(under, value, false) : value);
  }
  return own;
}

/** Each call's reply under a key that fits it. A call that was taken to succeed gets an empty one. */
export function answersOf(exchanges: readonly Exchange[], run: Run, dialect: Dialect, tool: Tool) {
  const unanswered = new Set(run.unanswered);
  const answered = exchanges.filter(({ call, reply }) => reply !== undefined || unanswered.has(call));
  const byCall = new Map(answered.map(({ call, reply }) => [call, reply ?? new Map()]));
  const calls = [...byCall.keys()];
  const replies = new Map<string, Value>();
  for (const [key, own] of replyKeysFor(tool, dialect).grouped(calls.filter(({ kind }) => kind !== "code"))) {
    const list = own.map((call) => byCall.get(call) as Value);
    replies.set(key, list.length > 1 ? list : (list[0] as Value));
  }
  const code = calls.filter(({ kind }) => kind === "code");
  return { replies, results: new Map(code.map((call) => [call.path, byCall.get(call) as Value])) };
}
