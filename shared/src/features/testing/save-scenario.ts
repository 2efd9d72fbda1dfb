// Saves the run that the preview shows as a scenario, or says why it cannot.

import { lower } from "../../catalog/formats";
import { runnableTools } from "../../model/document";
import { scenarioPathsOf } from "../../model/file-names";
import type { Change } from "../../model/finding";
import { jsonText } from "../../model/print";
import { type Fields, fieldsOf, fromRecord, type Value } from "../../model/value";
import { FileInProject } from "../../project/file-in-project";
import { isRefusal } from "../../protocol/common";
import type { SaveChoice, Unsaved } from "../../protocol/testing";
import type { FailureKind } from "../../run/failure";
import { holdsStandIn } from "../../run/pieces";
import type { Run } from "../../run/run";
import type { Host } from "../../run/world";
import { outcomeOf } from "../../scenarios/expectation";
import { identical } from "../../scenarios/matching";
import { answersOf, givenOf, givenOver } from "../../scenarios/replay";
import { type Scenario, sharedGivenOf } from "../../scenarios/scenario";
import { neverStarted, runsOf, type ToolRun } from "../../scenarios/test-run";
import { applyEdits, changedPart } from "../../syntax/edits";
import { field } from "../../syntax/node";
import { isBroken } from "../../syntax/parse";
import { credentialsIn } from "../../text/credentials";
import { tick } from "../../text/words";
import { askFor, missingValues } from "../preview/missing-values";
import { select } from "../preview/selection";
import { formOf, runToShow, type ShownRun } from "../preview/shown-run";
import { withScenario } from "./scenario-draft";
import { obstacleIn, Suite } from "./suite";
import { updateScenarios } from "./update-scenarios";

const EMPTY_FILE = '{\n  "scenarios": []\n}\n';

/** The platform can refuse a real call for these before its first step. Any other cause lies in the setup. */
const REAL_REFUSALS: readonly (FailureKind | undefined)[] = ["arguments", "secret"];

function scenarioFor(name: string, { file, dialect, tool, setup, run, exchanges }: ShownRun): Fields {
  const shared = sharedGivenOf(file.scenarioFile);
  const { replies, results } = answersOf(exchanges, run, dialect, tool);
  const unlessEmpty = (part: Fields) => (part.size > 0 ? part : undefined);
  return fieldsOf(
    fromRecord({
      name,
      tool: runnableTools(file.document).length > 1 ? tool.name?.value : undefined,
      given: unlessEmpty(givenOver(shared, givenOf(setup, run, dialect, tool))),
      replies: unlessEmpty(replies),
      results: unlessEmpty(results),
      // An update records some failures only where they are expected. This one is on screen, and so is meant.
      expect: run.ok ? undefined : { ok: false },
    }),
  );
}

/** A credential that was typed or pasted, and that the scenario file does not have yet. */
function newCredentialIn(scenario: Value, fileText: string): string | undefined {
  const text = jsonText(scenario);
  return credentialsIn(text).find(({ start, end }) => !fileText.includes(text.slice(start, end)))?.name;
}

/** The first part in which the saved run is not the one shown. The model's stand-in for an empty reply is none. */
function departure(shown: Run, saved: Run): string | undefined {
  const outcome = outcomeOf(saved);
  return [...outcomeOf(shown)].find(
    ([part, value]) => part !== "steps" && !holdsStandIn(value) && !identical(value, outcome.get(part)),
  )?.[0];
}

/** The text of the scenario file, once the scenario at `index` has the `expect` of the run that is shown. */
async function completed(draft: FileInProject, index: number, shown: ShownRun, host: Host): Promise<string | Unsaved> {
  const suite = new Suite(draft);
  const scenario = suite.scenarios[index];
  // The old `expect` may name a step that has gone, which the update below mends or reports.
  const trial = scenario && (await suite.run(scenario, host, []));
  if (!trial) return { refusal: "the scenario file would be larger or deeper than tooldef reads" };
  if (Array.isArray(trial)) return { refusal: trial.map(({ message }) => message).join(" ") };
  const [{ run }] = runsOf(trial) as [ToolRun];
  if (neverStarted(run) && run.error !== shown.run.error) {
    const standIns = askFor(formOf(shown), ({ required, state }) => required === true && state === "stand-in");
    return standIns ?? { refusal: `a scenario has only the values that are given, and ${run.error}` };
  }
  const part = departure(shown.run, run);
  if (part)
    return { refusal: `as a scenario, with the file's shared \`given\` and no stand-ins, it has other ${tick(part)}` };
  const afresh = scenario.expect?.size === 1 && !run.ok;
  const { updates, edits } = await updateScenarios(draft, host, [scenario.id], { afresh });
  const refusal = updates[0]?.refusal;
  return refusal === undefined ? applyEdits(draft.document.syntax.text, edits) : { refusal };
}

/** Why the run is no fact that a scenario could hold. */
function obstacleTo(shown: ShownRun): Unsaved | undefined {
  const { file, run } = shown;
  const obstacle = obstacleIn(file);
  if (obstacle !== undefined) return { refusal: obstacle };
  if (neverStarted(run) && !REAL_REFUSALS.includes(run.failure?.kind))
    return { refusal: `it never starts: ${run.error}` };
  return missingValues(shown);
}

async function textWith(name: string, shown: ShownRun, replaced: Scenario | undefined, path: string, host: Host) {
  const { scenarioFile, project } = shown.file;
  const { syntax } = scenarioFile ?? lower(path, EMPTY_FILE);
  const list = field(syntax.root, "scenarios");
  if (isBroken(syntax) || list?.type !== "array") return { refusal: "the scenario file has an error. Mend that first" };
  const obstacle = obstacleTo(shown);
  if (obstacle) return obstacle;

  const scenario = scenarioFor(name, shown);
  const credential = newCredentialIn(scenario, syntax.text);
  if (credential !== undefined)
    return {
      refusal: `${tick(credential)} looks like a real credential. Give it a made-up value, such as \`example\``,
    };
  const index = replaced ? list.children.findIndex(({ start }) => start === replaced.node.start) : list.children.length;
  const draft = lower(path, withScenario(syntax.text, scenario, index));
  return completed(new FileInProject(draft, project), index, shown, host);
}

export async function saveScenario(
  file: FileInProject,
  choice: SaveChoice,
  name: string,
  host: Host,
): Promise<Required<Change> | Unsaved> {
  const selection = select(file, choice);
  if (isRefusal(selection)) return selection;
  const { scenarios, scenarioFile } = selection;
  const path = scenarioFile?.path ?? (scenarioPathsOf(file.document.path)[0] as string);
  if (!file.isMember) return { refusal: "Save the tool as a file of the project first." };
  const namesake = scenarios.find((each) => each.name === name);
  if (namesake && !choice.replace) return { refusal: `There is already a scenario ${tick(name)}.` };

  const shown = await runToShow(file, selection, host, choice.now);
  const text = await textWith(name, shown, namesake, path, host);
  if (!isRefusal(text)) return { path, edits: [changedPart(scenarioFile?.syntax.text ?? "", text)] };
  return { ...text, refusal: shown.hide(`This run cannot be saved: ${text.refusal.replace(/\.$/, "")}.`) };
}
