// Finds values that lead a run into a branch of an `if`.
import { entry } from "../../../collections";
import { type Change, type Outcome, stepsOf } from "../../../explore/outcome";
import { standInName, type Unknowns } from "../../../explore/unknowns";
import { asText } from "../../../model/print";
import { standsAlone } from "../../../model/spans";
import { bare, type Fields, fieldsOf, isList, isStandIn, listIn, type Value } from "../../../model/value";
import { Failure } from "../../../run/failure";
import { isKind } from "../operations";
import { numberIn } from "../python/text";
import { holds } from "../runtime/compare";

/** What one side of an `if` must be, for a run to take some branch. */
interface Condition {
  /** What that side is compared with. */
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

/** The values on the right of an `in`, which is a list or text with commas. */
export const choicesIn = (right: Value): readonly Value[] =>
  listIn(right) ??
  asText(right)
    .trim()
    .split(/\s*,\s*/);

function candidatesFor({ other }: Condition): Value[] {
  const [inner, number] = [bare(other) ?? null, numberIn(other)];
  const choices = typeof inner === "string" || isList(inner) ? choicesIn(other) : [];
  const near = typeof inner === "boolean" ? [!inner] : number === undefined ? [] : [number + 1, number - 1];
  return [...choices, inner, ...near];
}

/** Values for stand-ins, by name, under which real runs take the branches that these runs guessed. */
export function valuesForGuesses(outcomes: readonly Outcome[], unknowns: Unknowns): Map<string, Value> {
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

/** For each `if` that compares an argument with a known value, an argument that takes the other branch. */
export function branchChanges(outcome: Outcome, unknowns: Unknowns): Change[] {
  return stepsOf(outcome).flatMap(({ step, record }): Change[] => {
    if (!isKind(step, "if") || !record.branch || record.assumed || outcome.isHook) return [];
    const [read, value] = [...record.values].find(([each]) => each.template.node === step.config.left) ?? [];
    if (read?.root !== "args" || !standsAlone(read) || step.config.op?.value === "exists") return [];
    const config = fieldsOf(record.particulars?.get("config"));
    const condition = conditionOf(config, record.branch === "then" ? "else" : "then", "left", unknowns);
    const choice = candidatesFor(condition).find(
      (each) => typeof bare(each) === typeof bare(value) && condition.isMetBy(each),
    );
    return choice === undefined ? [] : [{ kind: "choice", path: read.path, value: choice }];
  });
}
