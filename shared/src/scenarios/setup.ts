// What a run is set up with: a scenario, and the values that are set by hand over it.
import type { Dialect } from "../model/dialect";
import type { Tool } from "../model/document";
import { dig, type Fields, fieldsOf, type Value, withValueAt } from "../model/value";
import { type Override, overrideValue, setupPathOf } from "../run/overrides";
import type { RunInput } from "../run/run";
import type { ExternalCall } from "../run/world";
import { givenIn, NOTHING, type Scenario } from "./scenario";

/** One value of a step's reply that is set by hand. The rest of that reply stays as `replies` has it. */
export interface Amendment {
  readonly step: string;
  readonly path: readonly string[];
  readonly value: Value;
}

/** What a run starts with, and what its world answers. */
export interface Setup extends RunInput {
  /** What each call gets back, by what it asks for. Undefined where the scenario leaves that open. */
  readonly replies: Fields | undefined;
  /** What each operation gets back, by its path. These win over `replies`. */
  readonly results: Fields;
  readonly amendments: readonly Amendment[];
  /** Makes a function for one run, which may replace each reply. */
  readonly reviser?: () => (call: ExternalCall, reply: Value | undefined) => Value | undefined;
}

export function setupOf(scenario: Scenario | undefined): Setup {
  return {
    given: scenario ? givenIn(scenario) : NOTHING,
    replies: scenario?.replies,
    results: scenario?.results ?? NOTHING,
    amendments: [],
    standIns: scenario === undefined,
    partial: new Set(),
  };
}

export function withOverrides(setup: Setup, overrides: readonly Override[], dialect: Dialect, tool: Tool): Setup {
  const partial = new Set(setup.partial);
  const wholeReplies = new Set(setup.wholeReplies);
  const amendments = [...setup.amendments];
  let all: Value = new Map([
    ["given", setup.given],
    ["results", setup.results],
  ]);
  for (const override of overrides) {
    const [path, value] = [setupPathOf(override[0], tool), overrideValue(override, dialect, tool)];
    const [part, step, ...below] = path;
    if (part === "results" && step && below.join() === "body") wholeReplies.add(step);
    if (part === "results" && step && setup.replies && !setup.results.has(step)) {
      amendments.push({ step, path: below, value });
      continue;
    }
    for (let end = 2; setup.standIns && end < path.length; end++)
      if (dig(all, path.slice(0, end)) === undefined) partial.add(path.slice(1, end).join("."));
    all = withValueAt(all, path, value);
  }
  const [given, results] = [fieldsOf(dig(all, ["given"])), fieldsOf(dig(all, ["results"]))];
  return { ...setup, given, results, amendments, partial, wholeReplies };
}
