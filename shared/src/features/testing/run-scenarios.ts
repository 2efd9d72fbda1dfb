// Runs a file of scenarios as tests.
import { entry } from "../../collections";
import type { Tool } from "../../model/document";
import type { FileInProject } from "../../project/file-in-project";
import type { TestFailure, TestResult } from "../../protocol/testing";
import type { Host } from "../../run/world";
import { assertsNothing, type Mismatch, mismatches, takesStartForGranted } from "../../scenarios/expectation";
import { stepText } from "../../scenarios/faults";
import { ABSENT } from "../../scenarios/matching";
import { obstacleToRecording } from "../../scenarios/recording";
import { partOf } from "../../scenarios/scenario";
import {
  callsInNeed,
  guessIn,
  headOfScenario,
  lackingReplies,
  neverStarted,
  type Trial,
  type TrialFault,
  unaskedReplies,
} from "../../scenarios/trial";
import { field, wholeOf } from "../../syntax/node";
import type { Hide } from "../../text/credentials";
import { baseName } from "../../text/paths";
import { coverageOf, type ToolCoverage } from "./coverage";
import { differenceOf } from "./difference";
import { type Excuse, Suite } from "./suite";

export interface TestReport {
  readonly results: readonly TestResult[];
  /** Of each tool in the file beside the scenarios. */
  readonly coverage: readonly ToolCoverage[];
  /** The scenarios could not be run at all, so what they reach is not known. */
  readonly blocked: boolean;
}

const NO_EXPECT =
  "the scenario has no `expect` that could fail, so it tests nothing. `tooldef test --update` records one";

/** Where a step lacks what is expected of it, another may have taken its place. */
function noteOn({ path: [part, at = ""], actual }: Mismatch, { steps, run }: Trial): string | undefined {
  const step = part === "steps" && actual === ABSENT ? steps.get(at) : undefined;
  const didRun = () => run.steps.some(({ path }) => path === at);
  return step && `step ${at} is ${stepText(step)}${didRun() ? "" : ", and did not run"}`;
}

function failureOf(mismatch: Mismatch, trial: Trial, hide: Hide): TestFailure {
  const difference = differenceOf(mismatch, hide);
  const { path, expected, actual } = difference;
  const note = noteOn(mismatch, trial);
  const message = `${path}: expected ${expected}, but got ${actual}${note ? `: ${hide(note)}` : ""}`;
  return { span: wholeOf(mismatch.node), ...difference, note: note && hide(note), message };
}

/** What is wrong with a run: the faults that are causes, and the parts of `expect` that do not hold. */
function judge(trial: Trial): { faults: TrialFault[]; mismatches: Mismatch[]; isBlank?: boolean } {
  const { scenario, run } = trial;
  const span = headOfScenario(scenario);
  const [node, expect = new Map()] = [field(scenario.node, "expect"), partOf(scenario.node, "expect")];
  const unasked = unaskedReplies(trial);
  // What follows a guess is not what the tool would do, so it is not judged.
  const lacking = lackingReplies(trial, callsInNeed(trial, expect));
  const guesses = lacking.length > 0 ? lacking : guessIn(trial);
  if (guesses.length > 0) return { faults: [...guesses, ...unasked], mismatches: [] };
  if (!node || assertsNothing(expect)) return { faults: [{ span, message: NO_EXPECT }], mismatches: [], isBlank: true };

  const found = mismatches(node, expect, run);
  const fails = found.length + unasked.length > 0 || (neverStarted(run) && takesStartForGranted(expect));
  const isCause = fails && run.error !== null && !found.some(({ path }) => path[0] === "error");
  const cause = isCause ? [{ span, message: `the run failed: ${run.error}` }] : [];
  return { faults: [...cause, ...unasked], mismatches: found };
}

const hidden = (faults: readonly TrialFault[], hide: Hide): TestFailure[] =>
  faults.map(({ span, message }) => ({ span, message: hide(message) }));

function verdictOn(trial: Trial, suite: Suite): Pick<TestResult, "failures" | "updatable"> {
  const { faults, mismatches, isBlank } = judge(trial);
  if (faults.length + mismatches.length === 0) return { failures: [] };
  const hide = suite.hiderOf(trial);
  return {
    failures: [...hidden(faults, hide), ...mismatches.map((each) => failureOf(each, trial, hide))],
    updatable: (isBlank || mismatches.length > 0) && obstacleToRecording(trial) === undefined,
  };
}

export async function runScenarios(
  file: FileInProject,
  host: Host,
  ids?: readonly string[],
  isExcused?: Excuse,
): Promise<TestReport> {
  const suite = new Suite(file, isExcused);
  const results: TestResult[] = [];
  if (suite.faults.length > 0)
    results.push({ name: baseName(file.document.path), failures: hidden(suite.faults, suite.hide) });

  const reached = new Map<Tool, string[][]>();
  for (const scenario of suite.chosen(ids)) {
    const { id, name } = scenario;
    const trial = await suite.run(scenario, host);
    const isRun = !Array.isArray(trial);
    results.push({ id, name, ...(isRun ? verdictOn(trial, suite) : { failures: hidden(trial, suite.hide) }) });
    const tool = suite.toolOf(scenario);
    if (tool) entry(reached, tool, () => []).push(isRun ? trial.run.steps.map(({ path }) => path) : []);
  }
  const blocked = suite.obstacle !== undefined || suite.faults.length > 0;
  return { results, coverage: file.subject ? coverageOf(file.subject, reached) : [], blocked };
}
