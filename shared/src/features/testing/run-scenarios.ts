// Runs a file of scenarios as tests.
import type { FileInProject } from "../../project/file-in-project";
import { inTurn, type TestFailure, type TestResult } from "../../protocol/testing";
import type { Host } from "../../run/world";
import { stepText } from "../../scenarios/format/checks";
import { ABSENT } from "../../scenarios/judging/matching";
import {
  judge,
  ownRunOf,
  passes,
  type StageMismatch,
  type StageProblem,
  testsNothing,
} from "../../scenarios/judging/verdict";
import { runsOf, stepAt, type TestRun } from "../../scenarios/test-run";
import { wholeOf } from "../../syntax/node";
import type { Hide } from "../../text/credentials";
import { baseName } from "../../text/paths";
import { CoverageCounter, type ToolCoverage } from "./coverage";
import { differenceOf } from "./difference";
import { type ErrorFilter, Suite } from "./suite";
import { recordableRun } from "./update-scenarios";

export interface TestReport {
  readonly results: readonly TestResult[];
  /** The coverage of each tool in the file beside the scenarios, and in each other file that a call ran a tool of. */
  readonly coverage: readonly ToolCoverage[];
  /** The scenarios could not be run at all, so what they reach is not known. */
  readonly blocked: boolean;
}

/** If a step lacks what is expected of it, another step may have taken its place. This says which. */
function noteOn({ path: [part, at = ""], actual, stage }: StageMismatch): string | undefined {
  const own = ownRunOf(stage);
  const step = own && part === "steps" && actual === ABSENT ? stepAt(own, at) : undefined;
  const didRun = () => own?.run.steps.some(({ path }) => path === at);
  return step && `step ${at} is ${stepText(step)}${didRun() ? "" : ", and did not run"}`;
}

function failureOf(mismatch: StageMismatch, hide: Hide): TestFailure {
  const { turn } = mismatch.stage;
  const difference = differenceOf({ ...mismatch, turn }, hide);
  const { path, expected, actual } = difference;
  const note = noteOn(mismatch);
  const message = inTurn(turn, `${path}: expected ${expected}, but got ${actual}${note ? `: ${hide(note)}` : ""}`);
  return { span: wholeOf(mismatch.node), ...difference, note: note && hide(note), message };
}

const failuresOf = (problems: readonly StageProblem[], hide: Hide): TestFailure[] =>
  problems.map(({ span, turn, inTool, message }) => ({ span, turn, inTool, message: hide(inTurn(turn, message)) }));

async function resultOf(test: TestRun, suite: Suite, host: Host): Promise<Pick<TestResult, "failures" | "updatable">> {
  const verdict = judge(test);
  if (passes(verdict)) return { failures: [] };
  const { problems, mismatches } = verdict;
  const hide = suite.hiderOf(test);
  return {
    failures: [...failuresOf(problems, hide), ...mismatches.map((each) => failureOf(each, hide))],
    updatable: typeof (await recordableRun(test, suite, host, testsNothing(test.scenario))) !== "string",
  };
}

export async function runScenarios(
  file: FileInProject,
  host: Host,
  ids?: readonly string[],
  isIgnored?: ErrorFilter,
): Promise<TestReport> {
  const { document, subject } = file;
  const suite = new Suite(file, isIgnored);
  const results: TestResult[] = [];
  if (suite.faults.length > 0)
    results.push({ name: baseName(document.path), failures: failuresOf(suite.faults, suite.hide) });

  const counter = new CoverageCounter();
  if (subject) counter.include(subject);
  for (const scenario of suite.chosen(ids)) {
    const { id, name } = scenario;
    const test = await suite.run(scenario, host);
    if (Array.isArray(test)) {
      results.push({ id, name, failures: failuresOf(test, suite.hide) });
      const tool = suite.toolOf(scenario);
      if (subject && tool) counter.count(scenario, subject, tool, []);
      continue;
    }
    results.push({ id, name, ...(await resultOf(test, suite, host)) });
    for (const { document, tool, run } of runsOf(test).filter(({ tool }) => tool.role !== "prose"))
      counter.count(scenario, document, tool, run.steps);
  }
  return { results, coverage: counter.coverage(), blocked: suite.obstacle !== undefined || suite.faults.length > 0 };
}
