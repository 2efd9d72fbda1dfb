// `test --update`, and its counterpart in an editor.
import type { FileInProject } from "../../project/file-in-project";
import type { Discrepancy } from "../../protocol/testing";
import type { Host } from "../../run/world";
import { outcomeOf } from "../../scenarios/expectation";
import { identical } from "../../scenarios/matching";
import { type Recording, record, stoppedClock } from "../../scenarios/recording";
import type { Scenario } from "../../scenarios/scenario";
import type { Trial } from "../../scenarios/trial";
import { ScenarioWriter } from "../../scenarios/writing";
import { applyEdits, type Edit } from "../../syntax/edits";
import { field, touches } from "../../syntax/node";
import { isBroken, parse } from "../../syntax/parse";
import { differenceOf } from "./difference";
import { Suite } from "./suite";

/** What became of a scenario that did not hold: its changes, or why it has none. */
export interface Update {
  readonly name: string;
  readonly changes: readonly Discrepancy[];
  readonly refusal?: string;
}

export interface Updates {
  readonly updates: readonly Update[];
  readonly edits: readonly Edit[];
}

/** Another year, month, day, hour, minute and second. */
const MUCH_LATER = (((400 * 24 + 13) * 60 + 31) * 60 + 17) * 1000;

/** A path that has gone is an error, and just what an update mends. */
function blockingErrors(suite: Suite, scenario: Scenario) {
  const paths = field(field(scenario.node, "expect"), "paths");
  return suite.errorsOf(scenario).filter(({ span }) => !(paths && touches(paths, span.start)));
}

/** Whether what is recorded would no longer hold on another day. A first `expect` is taken to rest on the clock. */
async function restsOnClock(trial: Trial, { changes }: Recording, suite: Suite, host: Host): Promise<boolean> {
  if (changes.some(({ node }) => node === trial.scenario.node)) return true;
  const later = await suite.run(trial.scenario, host, [], MUCH_LATER);
  const [now, then] = [trial, later as Trial].map(({ run }) => outcomeOf(run));
  return changes.some(({ path: [part = ""] }) => !identical(now?.get(part), then?.get(part)));
}

export async function updateScenarios(file: FileInProject, host: Host, ids?: readonly string[]): Promise<Updates> {
  const suite = new Suite(file);
  const writer = new ScenarioWriter(file.document.syntax);
  const updates: Update[] = [];
  const edits: Edit[] = [];

  for (const scenario of suite.chosen(ids)) {
    const { name } = scenario;
    const trial = await suite.run(scenario, host, blockingErrors(suite, scenario));
    if (Array.isArray(trial)) {
      updates.push({ name, changes: [], refusal: suite.hide(trial.map(({ message }) => message).join(" ")) });
      continue;
    }
    const hide = suite.hiderOf(trial);
    const recording = record(trial, writer, hide);
    if (typeof recording === "string") updates.push({ name, changes: [], refusal: hide(recording) });
    if (typeof recording === "string" || recording.changes.length === 0) continue;

    const clock = stoppedClock(trial, writer);
    const parts = clock && (await restsOnClock(trial, recording, suite, host)) ? [clock, recording] : [recording];
    updates.push({
      name,
      changes: parts.flatMap(({ changes }) => changes.map((each) => differenceOf(each, hide))),
    });
    for (const edit of parts.flatMap((part) => part.edits)) edits.push(edit);
  }

  if (edits.length === 0 || !isBroken(parse(applyEdits(file.document.syntax.text, edits)))) return { updates, edits };
  const refusal = "the file would be larger or deeper than tooldef reads";
  return { updates: updates.map((each) => ({ refusal, ...each, changes: [] })), edits: [] };
}
