// What the search asks of Talqing about a run.
import { type Fault, type Outcome, stepsOf } from "../../../explore/outcome";
import { hasFailed } from "../../../explore/replies";
import type { Judge, Search } from "../../../explore/search";
import { jsonText } from "../../../model/print";
import { type Fields, fieldsOf, fromRecord } from "../../../model/value";
import { departureOf, writesOf } from "../call";
import { branchChanges, valuesForGuesses } from "./branches";
import { crashes, ignoredFailure } from "./faults/failures";
import { gapFaults, junkFaults, lostFilters } from "./faults/text";
import { badComparisons, exposedSecrets } from "./faults/values";
import { keysReadBy, usesOf } from "./reads";

/** A list deep in a reply, such as an order's items, may never be empty. Only a crash on it is reported. */
export const emptiesDeepList = ({ changes }: Outcome): boolean =>
  changes.some((change) => change.kind === "empty" && change.isDeep);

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

export const effectOf = ({ run }: Outcome): string =>
  jsonText(fromRecord([new Map(writesOf(run)), departureOf(run) ?? null]));

/** The values that the tool reads. The session is kept only where the tool depends on it. */
function givenToSave({ given, tool }: Outcome, shared: Fields, hasSeveralAgents: boolean): Fields {
  const saved = new Map(given);
  for (const root of ["userdata", "vars", "system_vars"]) {
    const values = fieldsOf(given.get(root));
    const common = fieldsOf(shared.get(root));
    const keys = new Set(keysReadBy(tool, root, [...values.keys(), ...common.keys()]));
    // A shared value that the tool does not read can stay, which saves the scenario an `$absent`.
    const unread = [...common].filter(([key]) => !keys.has(key));
    saved.set(root, new Map([...unread, ...[...values].filter(([key]) => keys.has(key))]));
  }
  if (!usesOf(tool).dependsOnSession) saved.delete("session");
  if (!hasSeveralAgents) saved.delete("agent");
  return saved;
}

export const judgeFor = (search: Search): Judge => ({
  faultsIn,
  effectOf,
  moreChanges: (outcome) => branchChanges(outcome, search.unknowns),
  valuesForGuesses: (outcomes) => valuesForGuesses(outcomes, search.unknowns),
  givenToSave: (outcome) =>
    givenToSave(
      outcome,
      search.sharedGivenOf(outcome.document),
      search.fileOf(outcome.document).agentsOf(outcome.tool).length > 1,
    ),
});
