// What the search asks of Talqing about a run.
import { entry } from "../../../collections";
import { type Fault, type Outcome, stepsOf } from "../../../explore/outcome";
import { hasFailed, isListOfMatches } from "../../../explore/replies";
import type { Judge, Search } from "../../../explore/search";
import { standInName, type Unknowns } from "../../../explore/unknowns";
import { asText } from "../../../model/print";
import { bare, type Fields, fieldsOf, isStandIn, listIn, type Value } from "../../../model/value";
import { Failure } from "../../../run/failure";
import { isKind } from "../operations";
import { numberIn } from "../python/text";
import { holds } from "../runtime/compare";
import { crashes, ignoredFailure } from "./faults/failures";
import { gapFaults, junkFaults, lostFilters } from "./faults/text";
import { badComparisons, exposedSecrets } from "./faults/values";
import { keysReadBy, usesOf } from "./reads";

/** A list deep in a reply, such as an order's items, may never be empty. Only a crash on it is reported. */
export const emptiesDeepList = ({ changes }: Outcome): boolean =>
  changes.some((change) => change.kind === "empty" && !isListOfMatches(change.path));

/** Whether code has read the body of a failure that the search made up, and so may have missed a field that is really there. */
function readsMadeUpError(outcome: Outcome): boolean {
  const failed = outcome.changes.some(({ kind }) => kind === "fails")
    ? outcome.exchanges.find(({ reply }) => hasFailed(reply))
    : undefined;
  const source =
    failed && stepsOf(outcome).find(({ record }) => record.path === failed.call.path)?.step.code?.node.value;
  return source !== undefined && /\b(?:ok|status|error)\b/.test(source);
}

function faultsIn(outcome: Outcome): Fault[] {
  const steps = stepsOf(outcome);
  const judgesText = !emptiesDeepList(outcome) && !readsMadeUpError(outcome);
  const faults: Fault[] = [];
  for (const step of steps) {
    const [earlier, later] = [steps.slice(0, step.index), steps.slice(step.index + 1)];
    const junk = judgesText ? junkFaults(step, outcome, later) : [];
    faults.push(...junk, ...exposedSecrets(step, outcome, earlier));
    // What goes wrong after `NaN` or `undefined` follows from that.
    if (junk.length > 0) return faults;
    faults.push(...crashes(step, outcome), ...badComparisons(step));
    if (judgesText) faults.push(...gapFaults(step, outcome), ...lostFilters(step, outcome));
  }
  return [...faults, ...ignoredFailure(outcome, steps)];
}

/** An `if` whose branch was guessed, seen from the stand-in in it. */
interface Condition {
  /** What the stand-in is compared with. */
  readonly other: Value;
  isMetBy(value: Value): boolean;
}

function conditionOf(config: Fields, branch: string, side: "left" | "right", unknowns: Unknowns): Condition {
  const otherSide = side === "left" ? "right" : "left";
  const other = unknowns.replacer()(config.get(otherSide) ?? null);
  const op = asText(config.get("op") ?? "");
  function isMetBy(value: Value): boolean {
    try {
      return (side === "left" ? holds(value, op, other) : holds(other, op, value)) === (branch === "then");
    } catch (error) {
      if (error instanceof Failure) return false;
      throw error;
    }
  }
  return { other, isMetBy };
}

function candidatesFor({ other }: Condition): Value[] {
  const [inner, number] = [bare(other) ?? null, numberIn(other)];
  const choices = listIn(other) ?? (typeof inner === "string" ? inner.split(",").map((each) => each.trim()) : []);
  const near = typeof inner === "boolean" ? [!inner] : number === undefined ? [] : [number + 1, number - 1];
  return [...choices, inner, ...near];
}

function valuesForGuesses(outcomes: readonly Outcome[], unknowns: Unknowns): Map<string, Value> {
  const conditions = new Map<string, Condition[]>();
  const values = new Map<string, Value>();
  for (const { step, record } of outcomes.flatMap(stepsOf)) {
    if (isKind(step, "send_dtmf"))
      for (const value of record.values.values()) values.set(standInName(value) ?? "", "1");
    if (!record.assumed || !record.branch) continue;
    const config = fieldsOf(record.particulars?.get("config"));
    const side = isStandIn(config.get("left")) ? "left" : "right";
    const name = standInName(config.get(side));
    if (name !== undefined) entry(conditions, name, () => []).push(conditionOf(config, record.branch, side, unknowns));
  }
  for (const [name, all] of conditions) {
    const usual = values.get(name) ?? unknowns.madeUpFor(name);
    // Beside a number or a boolean, a value of the same type reads better than made-up text.
    const typed = all.flatMap(candidatesFor).filter((each) => typeof each === "number" || typeof each === "boolean");
    const value = [...typed, usual, ...all.flatMap(candidatesFor), 1, 0, null].find((each) =>
      all.every(({ isMetBy }) => isMetBy(each)),
    );
    if (value !== undefined) values.set(name, value);
  }
  return values;
}

/** The values that the tool reads. The session is kept only where the tool depends on it. */
function givenToSave({ given, tool }: Outcome, hasSeveralAgents: boolean): Fields {
  const saved = new Map(given);
  for (const root of ["userdata", "vars", "system_vars"]) {
    const values = fieldsOf(given.get(root));
    const keys = new Set(keysReadBy(tool, root, values.keys()));
    saved.set(root, new Map([...values].filter(([key]) => keys.has(key))));
  }
  if (!usesOf(tool).dependsOnSession) saved.delete("session");
  if (!hasSeveralAgents) saved.delete("agent");
  return saved;
}

export const judgeFor = (search: Search): Judge => ({
  faultsIn,
  valuesForGuesses: (outcomes) => valuesForGuesses(outcomes, search.unknowns),
  givenToSave: (outcome) => givenToSave(outcome, search.fileOf(outcome.document).agentsOf(outcome.tool).length > 1),
});
