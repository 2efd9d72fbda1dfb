// Writes the search's runs as scenarios, and reads such a scenario back for a replay.
import { entry } from "../collections";
import type { Dialect } from "../model/dialect";
import { runnableTools } from "../model/document";
import { jsonText } from "../model/print";
import { type Fields, fieldsOf, fromRecord, isFields, type Value } from "../model/value";
import { type Scenario, scenarioOf } from "../scenarios/scenario";
import { keysOf, type ToolRun } from "../scenarios/test-run";
import { givenOver } from "../scenarios/writing/replay";
import type { Node } from "../syntax/node";
import { buildTree } from "../syntax/tree";
import { type Fault, idOfFault, nameOfTool, type Outcome } from "./outcome";
import type { Judge, Search } from "./search";

/** A record as a scenario writes it: without the fields that are undefined or empty objects. */
export function compact(record: object): Fields {
  return new Map([...fieldsOf(fromRecord(record))].filter(([, value]) => !isFields(value) || value.size > 0));
}

/** The `replies` that answer some runs in order, as they were answered. */
export function repliesOf(runs: readonly ToolRun[]): Fields {
  const replies = new Map<string, Value[]>();
  for (const run of runs) {
    const answered = new Map(
      run.exchanges.flatMap(({ call, reply }) => (reply === undefined ? [] : [[call, reply] as const])),
    );
    for (const [key, calls] of keysOf(run).grouped([...answered.keys()]))
      entry(replies, key, () => []).push(...calls.map((call) => answered.get(call) as Value));
  }
  return new Map([...replies].map(([key, list]) => [key, list.length > 1 ? list : (list[0] as Value)]));
}

/** A scenario that runs a tool by itself as an outcome did. It has no name, and expects nothing. */
export function toolScenario(outcome: Outcome, search: Search, judge: Judge): Fields {
  const { document, tool, run } = outcome;
  const concrete = search.unknowns.replacer([outcome], judge.valuesForGuesses?.([outcome]));
  const given = new Map(judge.givenToSave?.(outcome) ?? outcome.given);
  const { clock } = (document.dialect as Dialect).scenarios;
  if (clock && run.clock === undefined) given.delete(clock);
  else if (clock && !given.has(clock)) given.set(clock, run.clock as string);
  return compact({
    tool: runnableTools(document).length > 1 || document.agent ? nameOfTool(tool) : undefined,
    given: givenOver(search.sharedGivenOf(document), compact(Object.fromEntries(fieldsOf(concrete(given))))),
    replies: concrete(repliesOf([outcome])),
  });
}

export const withName = (scenario: Fields, name: string): Fields => new Map([["name", name], ...scenario]);

/** A scenario as it would be read from a file that has this shared `given`. */
export const readBack = (scenario: Fields, sharedGiven: Fields): Scenario =>
  scenarioOf(buildTree(jsonText(scenario)).root as Node, sharedGiven);

/**
 * The fault as a replay shows it, if it does. A replay has made-up values in place of unknown ones. So it proves that
 * the fault is real, unless the replay itself had to guess on the way there.
 */
export function faultInReplay(fault: Fault, replay: Outcome, judge: Judge): Fault | undefined {
  const id = idOfFault(replay.document, fault);
  const again = fault.recursIn
    ? fault.recursIn(replay) && fault
    : judge.faultsIn(replay).find((each) => idOfFault(replay.document, each) === id);
  const guessedBefore = ({ index }: Fault) => replay.run.steps.slice(0, index).some(({ assumed }) => assumed);
  return again && !guessedBefore(again) ? again : undefined;
}
