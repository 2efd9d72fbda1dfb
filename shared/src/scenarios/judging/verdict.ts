// Decides whether a scenario passes, and lists what is wrong with the cause first.
import { bare, dig } from "../../model/value";
import type { PlaceInTool, TurnLabel } from "../../protocol/testing";
import { field } from "../../syntax/node";
import { headOfSection, type Problem, type Scenario, type Section, sectionsOf } from "../scenario";
import { neverStarted, type Stage, type TestRun, type ToolRun } from "../test-run";
import { missingValues, placeOfFailure, runName } from "./causes";
import { assertsNothing, type Mismatch, mismatches } from "./expectation";
import { callsNeedingReply, missingReply, unusedReplies } from "./reply-use";

export interface StageProblem extends Problem {
  readonly turn?: TurnLabel;
  /** Where the cause lies in a tool. */
  readonly inTool?: PlaceInTool;
  /** The message is about a value that no earlier turn wrote. */
  readonly isMissingValue?: boolean;
}

export interface StageMismatch extends Mismatch {
  readonly stage: Stage;
}

export interface Verdict {
  readonly problems: readonly StageProblem[];
  readonly mismatches: readonly StageMismatch[];
}

export const passes = ({ problems, mismatches }: Verdict): boolean => problems.length + mismatches.length === 0;

const NO_EXPECT =
  "the scenario has no `expect` that could fail, so it tests nothing. `tooldef test --update` records one";

export const expectsFailure = ({ expect }: Section): boolean => bare(expect?.get("ok")) === false;

/** Whether nothing in the scenario, or in any of its turns, could fail. */
export const testsNothing = (scenario: Scenario): boolean =>
  sectionsOf(scenario).every(({ expect }) => !expect || assertsNothing(expect));

const problemIn = ({ section, turn }: Stage, message: string, inTool?: PlaceInTool): StageProblem => ({
  span: headOfSection(section),
  message,
  turn,
  inTool,
});

/** Why nobody knows what the platform would do in this run: a reply is missing, or tooldef cannot run it. */
function whyUnknown(test: TestRun, stage: Stage, toolRun: ToolRun): StageProblem[] {
  const { run, label } = toolRun;
  const inRun = (message: string) => (label ? `in ${label}, ${message}` : message);
  const missing = callsNeedingReply(test, stage, toolRun).map((call) => missingReply(test, stage, toolRun, call));
  if (missing.length > 0)
    return missing.map(({ span, message }) => ({ span, message: inRun(message), turn: stage.turn }));
  // The scenario itself asks for something impossible, so this is not a failure that it could expect.
  if (run.failure?.kind === "setup") return [problemIn(stage, inRun(run.failure.message))];
  const limit = [run.failure, ...run.steps.map(({ failure }) => failure)].find((each) => each?.kind === "limit");
  if (limit) {
    const message = `the run hit a limit of tooldef's own, so its result is not known: ${limit.message}`;
    return [problemIn(stage, inRun(message), placeOfFailure(toolRun, limit))];
  }
  const guess = run.steps.find(({ assumed }) => assumed)?.assumption;
  return guess
    ? [problemIn(stage, inRun(`the result is not known, since it would have to be assumed that ${guess}`))]
    : [];
}

/** Why a stage cannot be judged. What follows it is not judged either. */
export function obstaclesIn(test: TestRun, stage: Stage): StageProblem[] {
  if (stage.obstacle !== undefined) return [problemIn(stage, stage.obstacle)];
  for (const toolRun of stage.runs) {
    const reasons = whyUnknown(test, stage, toolRun);
    if (reasons.length > 0) return reasons;
  }
  return [];
}

export function mismatchesIn(stage: Stage): StageMismatch[] {
  const { section, outcome } = stage;
  const node = field(section.node, "expect");
  if (!node || !section.expect || !outcome) return [];
  return mismatches(node, section.expect, outcome).map((each) => ({ ...each, stage }));
}

export const ownRunOf = ({ runs }: Stage): ToolRun | undefined => runs.find(({ label }) => label === undefined);

/** Whether `expect` speaks of the run's failure in any way: by `ok`, `error`, `model` or the step that fails. */
function mentionsFailure(stage: Stage): boolean {
  const { expect } = stage.section;
  const step = dig(expect, ["steps", ownRunOf(stage)?.run.failure?.place.step ?? ""]);
  const hasError = [expect, step].some((each) => dig(each, ["error"]) !== undefined);
  return (
    expectsFailure(stage.section) || hasError || expect?.get("model") === "error" || dig(step, ["status"]) === "failed"
  );
}

/**
 * Whether a failure fails the scenario even if all of `expect` holds. That is so for a turn of a call, for a run that
 * never starts, and for code that crashes. Other failures are often the point of a scenario, as after a 503.
 */
export function failsUnexpectedly(stage: Stage): boolean {
  if (stage.error === undefined || expectsFailure(stage.section)) return false;
  const run = ownRunOf(stage)?.run;
  if (stage.turn || (run && neverStarted(run))) return true;
  return run?.failure?.kind === "crash" && !mentionsFailure(stage);
}

/** The failure of a stage's tool, unless the scenario expects one or already shows it as a difference. */
function failureAsCause(stage: Stage, found: readonly Mismatch[]): StageProblem[] {
  const { error, section, turn } = stage;
  const isUnexpected = failsUnexpectedly(stage);
  if (error === undefined || found.some(({ path }) => path[0] === "error")) return [];
  if (!isUnexpected && mentionsFailure(stage)) return [];
  const own = ownRunOf(stage);
  const advice = isUnexpected && !section.expect?.has("ok") ? `. If it should, expect \`"ok": false\`` : "";
  const message = `the ${turn ? "turn" : "run"} failed: ${error.replace(/\.$/, "")}${advice}`;
  return [problemIn(stage, message, own && placeOfFailure(own, own.run.failure))];
}

/** What explains a difference in some stages: hooks that failed, and values that were not there. */
function explanations(test: TestRun, stages: readonly Stage[], found: readonly Mismatch[]): StageProblem[] {
  if (!test.scenario.call) return [];
  const hooks = stages.flatMap((stage) =>
    stage.runs
      .filter(({ label, run }) => label && !run.ok)
      .map((each) =>
        problemIn(stage, `${runName(each)} failed: ${each.run.error}`, placeOfFailure(each, each.run.failure)),
      ),
  );
  return [
    ...hooks,
    ...missingValues(test, stages, found).map(({ stage, message, place }) => ({
      ...problemIn(stage, message, place),
      isMissingValue: true,
    })),
  ];
}

export function judge(test: TestRun): Verdict {
  const { scenario, stages } = test;
  const problems: StageProblem[] = [];
  const found: StageMismatch[] = [];
  const blank = testsNothing(scenario);

  for (const [index, stage] of stages.entries()) {
    const { section, turn, outcome } = stage;
    const unused = outcome ? unusedReplies(test, section).map(({ span, message }) => ({ span, message, turn })) : [];
    const obstacles = obstaclesIn(test, stage);
    if (obstacles.length > 0) {
      const causes = stage.obstacle === undefined && problems.length === 0 ? explanations(test, [stage], []) : [];
      return { problems: [...problems, ...causes, ...obstacles, ...unused], mismatches: found };
    }
    const stops = failsUnexpectedly(stage);
    const differences = mismatchesIn(stage);
    if ((blank && !stops) || (differences.length + unused.length === 0 && !stops)) continue;

    // Later differences mostly follow from the first, so only the first is explained.
    const isFirst = problems.length + found.length === 0;
    const earlier = isFirst ? explanations(test, stages.slice(0, index + 1), differences) : [];
    for (const each of [...earlier, ...failureAsCause(stage, differences), ...unused]) problems.push(each);
    for (const each of differences) found.push(each);
    if (stops) return { problems, mismatches: found };
  }
  return { problems: blank ? [{ span: headOfSection(scenario), message: NO_EXPECT }] : problems, mismatches: found };
}
