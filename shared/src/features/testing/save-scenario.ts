// Saves the run that the preview shows as a scenario, or says why it cannot.

import { dryRun } from "../../catalog/dry-run";
import { lower } from "../../catalog/formats";
import { runnableTools, stepsByPath, type Tool } from "../../model/document";
import { scenarioPathsOf } from "../../model/file-names";
import type { Change } from "../../model/finding";
import { jsonPieces, jsonText } from "../../model/print";
import { type Fields, fieldsOf, fromRecord, type Value } from "../../model/value";
import { FileInProject } from "../../project/file-in-project";
import { isRefusal } from "../../protocol/common";
import type { PreviewChoice } from "../../protocol/preview";
import type { Unsaved } from "../../protocol/testing";
import { holdsStandIn } from "../../run/pieces";
import type { Run } from "../../run/run";
import type { Host } from "../../run/world";
import { outcomeOf } from "../../scenarios/expectation";
import { identical } from "../../scenarios/matching";
import { answersOf, givenOf, givenOver } from "../../scenarios/replay";
import { partOf } from "../../scenarios/scenario";
import { neverStarted } from "../../scenarios/trial";
import { type Exchange, worldOf } from "../../scenarios/world";
import { ScenarioWriter } from "../../scenarios/writing";
import { applyEdits, changedPart } from "../../syntax/edits";
import { field } from "../../syntax/node";
import { isBroken } from "../../syntax/parse";
import { credentialsIn } from "../../text/credentials";
import { listOf, tick } from "../../text/words";
import { hiderFor } from "../preview/hider";
import { type Selection, select } from "../preview/selection";
import { obstacleIn, Suite } from "./suite";
import { updateScenarios } from "./update-scenarios";

const EMPTY_FILE = '{\n  "scenarios": []\n}\n';

/** Why a run is no fact that a scenario could hold. */
function whyUncertain(run: Run, tool: Tool): Unsaved | undefined {
  if (neverStarted(run)) return { refusal: `it never starts: ${run.error}` };
  const pieces = jsonPieces(outcomeOf(run).get("steps") ?? null).filter(({ standIn }) => standIn);
  const names = [...new Set(pieces.map(({ text }) => text.replace(/^<|>$/g, "")))];
  const guess = run.steps.find(({ assumed }) => assumed);
  // What code would have stored is no value to give. What it lacks is.
  if (guess && (names.length === 0 || stepsByPath(tool).get(guess.path)?.code))
    return { refusal: `it is only assumed that ${guess.assumption}`, isGuess: true };
  if (names.length === 0) return undefined;
  const fact = names.length > 1 ? "are still stand-ins. Give each" : "is still a stand-in. Give it";
  return { refusal: `${listOf(names)} ${fact} a value` };
}

function scenarioFor(
  name: string,
  file: FileInProject,
  selection: Selection,
  run: Run,
  exchanges: readonly Exchange[],
) {
  const { dialect, tool, setup, scenarioFile } = selection;
  const shared = partOf(scenarioFile?.syntax.root, "given") ?? new Map();
  const { replies, results } = answersOf(exchanges, run, dialect, tool);
  const unlessEmpty = (part: Fields) => (part.size > 0 ? part : undefined);
  return fieldsOf(
    fromRecord({
      name,
      tool: runnableTools(file.document).length > 1 ? tool.name?.value : undefined,
      given: unlessEmpty(givenOver(shared, givenOf(setup, run, dialect, tool))),
      replies: unlessEmpty(replies),
      results: unlessEmpty(results),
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

/** The text of the scenario file, once its last scenario has the `expect` of the run that is shown. */
async function completed(draft: FileInProject, shown: Run, host: Host): Promise<string | Unsaved> {
  const suite = new Suite(draft);
  const scenario = suite.scenarios.at(-1);
  const trial = scenario && (await suite.run(scenario, host));
  if (!trial) return { refusal: "the scenario file would be larger or deeper than tooldef reads" };
  if (Array.isArray(trial)) return { refusal: trial.map(({ message }) => message).join(" ") };
  if (neverStarted(trial.run))
    return { refusal: `a scenario has only the values that are given, and ${trial.run.error}`, isGuess: true };
  const part = departure(shown, trial.run);
  if (part)
    return { refusal: `as a scenario, with the file's shared \`given\` and no stand-ins, it has other ${tick(part)}` };
  const { updates, edits } = await updateScenarios(draft, host, [scenario.id]);
  const refusal = updates[0]?.refusal;
  return refusal === undefined ? applyEdits(draft.document.syntax.text, edits) : { refusal };
}

async function textWith(name: string, file: FileInProject, selection: Selection, path: string, host: Host) {
  const { tool, setup, scenarioFile } = selection;
  const { syntax } = scenarioFile ?? lower(path, EMPTY_FILE);
  const list = field(syntax.root, "scenarios");
  if (isBroken(syntax) || list?.type !== "array") return { refusal: "the scenario file has an error. Mend that first" };

  const world = worldOf(setup, host);
  const shown = await dryRun(file, tool, setup, world);
  const obstacle = obstacleIn(file);
  const doubt = obstacle === undefined ? whyUncertain(shown, tool) : { refusal: obstacle };
  if (doubt) return doubt;
  const scenario = scenarioFor(name, file, selection, shown, world.exchanges);
  const credential = newCredentialIn(scenario, syntax.text);
  if (credential !== undefined)
    return {
      refusal: `${tick(credential)} looks like a real credential. Give it a made-up value, such as \`example\``,
    };

  const draft = applyEdits(syntax.text, new ScenarioWriter(syntax).append(list, [[undefined, scenario]]));
  return completed(new FileInProject(lower(path, draft), file.project), shown, host);
}

export async function saveScenario(
  file: FileInProject,
  choice: PreviewChoice,
  name: string,
  host: Host,
): Promise<Required<Change> | Unsaved> {
  const selection = select(file, choice);
  if (isRefusal(selection)) return selection;
  const { scenarios, scenarioFile } = selection;
  const path = scenarioFile?.path ?? (scenarioPathsOf(file.document.path)[0] as string);
  if (!file.isMember) return { refusal: "Save the tool as a file of the project first." };
  if (scenarios.some((each) => each.name === name)) return { refusal: `There is already a scenario ${tick(name)}.` };

  const text = await textWith(name, file, selection, path, host);
  if (!isRefusal(text)) return { path, edits: [changedPart(scenarioFile?.syntax.text ?? "", text)] };
  const hide = hiderFor(file);
  return { ...text, refusal: hide(`This run cannot be saved: ${text.refusal.replace(/\.$/, "")}.`) };
}
