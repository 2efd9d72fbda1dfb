// `test --update`, and its counterpart in an editor.
import type { FileInProject } from "../../project/file-in-project";
import { type Discrepancy, inTurn } from "../../protocol/testing";
import type { Host } from "../../run/world";
import { identical } from "../../scenarios/judging/matching";
import { judge, mismatchesIn, passes, testsNothing } from "../../scenarios/judging/verdict";
import { givenIn, type Scenario, sectionsOf } from "../../scenarios/scenario";
import type { TestRun } from "../../scenarios/test-run";
import { ScenarioChanges, ScenarioWriter } from "../../scenarios/writing/editor";
import {
  holdsCredential,
  mendExpect,
  obstacleToRecording,
  stopClock,
  type ValueChange,
  writeFirstExpect,
} from "../../scenarios/writing/recording";
import { ReplyUpdate } from "../../scenarios/writing/reply-updates";
import { applyEdits, type Edit } from "../../syntax/edits";
import { field, touches } from "../../syntax/node";
import { isBroken, parse } from "../../syntax/parse";
import { differenceOf } from "./difference";
import { Suite } from "./suite";

/** What became of a scenario that did not pass: its changes, or why it has none. */
export interface Update {
  readonly name: string;
  readonly changes: readonly Discrepancy[];
  /** Why the run that is now recorded fails, if it does. */
  readonly cause?: string;
  /** The values that the recorded call lacks. Often another tool is at fault, and not the scenario. */
  readonly missing?: readonly string[];
  readonly refusal?: string;
}

export interface Updates {
  readonly updates: readonly Update[];
  readonly edits: readonly Edit[];
}

/** Milliseconds that move a clock to another year, month, day, hour, minute and second. */
const MUCH_LATER = (((400 * 24 + 13) * 60 + 31) * 60 + 17) * 1000;

/** The errors of a scenario, but for paths in `expect` that have gone: an update mends those. */
function blockingErrors(suite: Suite, scenario: Scenario) {
  const paths = sectionsOf(scenario).flatMap(({ node }) => field(field(node, "expect"), "paths") ?? []);
  return suite.errorsOf(scenario).filter(({ span }) => !paths.some((each) => touches(each, span.start)));
}

/** Whether a part of `expect` that is about to be mended would differ again on another day. */
async function dependsOnClock(test: TestRun, suite: Suite, host: Host): Promise<boolean> {
  const later = (await suite.run(test.scenario, host, [], MUCH_LATER)) as TestRun;
  return test.stages.some((stage, at) =>
    mismatchesIn(stage).some(
      ({ path: [part = ""] }) => !identical(stage.outcome?.get(part), later.stages[at]?.outcome?.get(part)),
    ),
  );
}

/** Runs a scenario with replies that fit its requests. Otherwise says why it cannot be recorded. */
export async function recordableRun(first: TestRun, suite: Suite, host: Host, isFirstRecord: boolean) {
  const replies = new ReplyUpdate(first.scenario);
  const rerun = async (scenario: Scenario) => (await suite.run(scenario, host, [])) as TestRun;
  const test = await replies.settle(first, rerun);
  if (typeof test === "string") return test;
  return obstacleToRecording(test, isFirstRecord) ?? { test, replies };
}

async function updateOne(first: TestRun, suite: Suite, host: Host, changes: ScenarioChanges, afresh: boolean) {
  const isFirstRecord = afresh || testsNothing(first.scenario);
  const recordable = await recordableRun(first, suite, host, isFirstRecord);
  if (typeof recordable === "string") return { changes: [], refusal: suite.hiderOf(first)(recordable) };
  const { test, replies } = recordable;
  const { scenario, stages, clock, dialect } = test;
  const hide = suite.hiderOf(test);
  const shown: ValueChange[] = [];

  const clockName = dialect.scenarios.clock;
  const readsRealClock = clockName !== undefined && clock !== undefined && !givenIn(scenario).has(clockName);
  if (readsRealClock && (isFirstRecord || (await dependsOnClock(test, suite, host))))
    shown.push(stopClock(test, clockName, clock, changes));
  for (const stage of stages.filter(({ outcome }) => outcome)) {
    const ofReplies = replies.write(stage.section, changes).map((each) => ({ ...each, turn: stage.turn }));
    const ofExpect = isFirstRecord ? writeFirstExpect(test, stage, changes, hide) : mendExpect(stage, changes, hide);
    const leak = ofExpect.find(({ actual }) => holdsCredential(actual, hide));
    if (leak) return { changes: [], refusal: hide(`\`${leak.path.join(".")}\` would hold a credential`) };
    for (const each of [...ofReplies, ...ofExpect]) shown.push(each);
  }
  const causes = stages.flatMap(({ turn, error }) => (error === undefined ? [] : inTurn(turn, error)));
  return {
    changes: shown.map((each) => differenceOf(each, hide)),
    ...(causes.length > 0 && { cause: hide(causes.join("; ")) }),
  };
}

/** With `afresh`, it writes the whole `expect` anew, even if the scenario passes. */
export async function updateScenarios(
  file: FileInProject,
  host: Host,
  ids?: readonly string[],
  { afresh = false } = {},
): Promise<Updates> {
  const suite = new Suite(file);
  const writer = new ScenarioWriter(file.document.syntax);
  const updates: Update[] = [];
  const edits: Edit[] = [];

  for (const scenario of suite.chosen(ids)) {
    const { name } = scenario;
    const test = await suite.run(scenario, host, blockingErrors(suite, scenario));
    if (Array.isArray(test)) {
      updates.push({ name, changes: [], refusal: suite.hide(test.map(({ message }) => message).join(" ")) });
      continue;
    }
    const verdict = judge(test);
    if (passes(verdict) && !afresh) continue;
    const changes = new ScenarioChanges(writer);
    const update = await updateOne(test, suite, host, changes, afresh);
    const missing = verdict.problems.flatMap((each) =>
      each.isMissingValue ? suite.hide(inTurn(each.turn, each.message)) : [],
    );
    updates.push({ name, ...update, ...(missing.length > 0 && update.changes.length > 0 && { missing }) });
    if (update.changes.length > 0) for (const edit of changes.edits()) edits.push(edit);
  }

  if (edits.length === 0 || !isBroken(parse(applyEdits(file.document.syntax.text, edits)))) return { updates, edits };
  const refusal = "the file would be larger or deeper than tooldef reads";
  return {
    updates: updates.map(({ name, refusal: own }) => ({ name, changes: [], refusal: own ?? refusal })),
    edits: [],
  };
}
