// One tool's run in the panel, as a scenario to save.
import { unlessEmpty } from "../../collections";
import { runnableTools } from "../../model/document";
import { type Fields, fieldsOf, fromRecord } from "../../model/value";
import type { FileInProject } from "../../project/file-in-project";
import { isRefusal, type Refusal } from "../../protocol/common";
import type { PreviewChoice } from "../../protocol/preview";
import type { Unsaved } from "../../protocol/testing";
import type { FailureKind } from "../../run/failure";
import type { Host } from "../../run/world";
import { outcomeOf } from "../../scenarios/judging/expectation";
import { sharedGivenOf } from "../../scenarios/scenario";
import { neverStarted, runsOf, type TestRun, type ToolRun } from "../../scenarios/test-run";
import { answersOf, givenOf, givenOver } from "../../scenarios/writing/replay";
import { askFor, missingValues } from "../preview/missing-values";
import { type Selection, select } from "../preview/selection";
import { formOf, runToShow, type ShownRun } from "../preview/shown-run";
import { firstDifference, type Saveable } from "./saveable";

/** The platform can refuse a real call for these before its first step. Any other cause lies in the setup. */
const REAL_REFUSALS: readonly (FailureKind | undefined)[] = ["arguments", "secret"];

function partsOf({ file, dialect, tool, setup, run, exchanges }: ShownRun): Fields {
  const { replies, results } = answersOf(exchanges, run, dialect, tool);
  return fieldsOf(
    fromRecord({
      tool: runnableTools(file.document).length > 1 ? tool.name?.value : undefined,
      given: unlessEmpty(givenOver(sharedGivenOf(file.scenarioFile), givenOf(setup, run, dialect, tool))),
      replies: unlessEmpty(replies),
      results: unlessEmpty(results),
      // The user has seen the failure and still saves it. Without `"ok": false`, recording could refuse it.
      expect: run.ok ? undefined : { ok: false },
    }),
  );
}

function difference(shown: ShownRun, test: TestRun): Unsaved | undefined {
  const [{ run }] = runsOf(test) as [ToolRun];
  if (!neverStarted(run) || run.error === shown.run.error) return firstDifference(outcomeOf(shown.run), outcomeOf(run));
  const standIns = askFor(formOf(shown), ({ required, state }) => required === true && state === "stand-in");
  return standIns ?? { refusal: `a scenario has only the values that are given, and ${run.error}` };
}

export async function saveableRun(file: FileInProject, choice: PreviewChoice, host: Host): Promise<Saveable | Refusal> {
  const selection = select(file, choice);
  return isRefusal(selection) ? selection : saveableOf(file, selection, host, choice.now);
}

export async function saveableOf(
  file: FileInProject,
  selection: Selection,
  host: Host,
  now?: number,
): Promise<Saveable> {
  const shown = await runToShow(file, selection, host, now);
  const { run, hide } = shown;
  const isImpossible = neverStarted(run) && !REAL_REFUSALS.includes(run.failure?.kind);
  return {
    noun: "run",
    hide,
    scenarios: selection.scenarios,
    obstacle: isImpossible ? { refusal: `it never starts: ${run.error}` } : missingValues(shown),
    parts: () => partsOf(shown),
    difference: (test) => difference(shown, test),
  };
}
