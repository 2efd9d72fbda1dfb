// Saves the run or the call that the panel shows as a scenario, or says why it cannot.
import { lower } from "../../catalog/formats";
import { scenarioPathsOf } from "../../model/file-names";
import type { Change } from "../../model/finding";
import { jsonText } from "../../model/print";
import type { Value } from "../../model/value";
import { FileInProject } from "../../project/file-in-project";
import { isRefusal } from "../../protocol/common";
import type { SaveChoice, Unsaved } from "../../protocol/testing";
import type { Host } from "../../run/world";
import { sectionsOf } from "../../scenarios/scenario";
import { applyEdits, changedPart } from "../../syntax/edits";
import { field, type Node } from "../../syntax/node";
import { isBroken } from "../../syntax/parse";
import { credentialsIn } from "../../text/credentials";
import { tick } from "../../text/words";
import { showsCall } from "../preview/selection";
import { saveableRun } from "./save-run";
import type { Saveable } from "./saveable";
import { EMPTY_FILE, withScenario } from "./scenario-draft";
import { obstacleInTools, Suite } from "./suite";
import { updateScenarios } from "./update-scenarios";

/** A credential that was typed or pasted, and that the scenario file does not have yet. */
function newCredentialIn(scenario: Value, fileText: string): string | undefined {
  const text = jsonText(scenario);
  return credentialsIn(text).find(({ start, end }) => !fileText.includes(text.slice(start, end)))?.name;
}

/** The text of the scenario file, once the scenario at `index` has the `expect` of what is shown. */
async function completed(draft: FileInProject, index: number, shown: Saveable, host: Host): Promise<string | Unsaved> {
  const suite = new Suite(draft);
  const scenario = suite.scenarios[index];
  // The old `expect` may name a step that has gone, which the update below mends or reports.
  const test = scenario && (await suite.run(scenario, host, []));
  if (!test) return { refusal: "the scenario file would be larger or deeper than tooldef reads" };
  if (Array.isArray(test)) return { refusal: test.map(({ message }) => message).join(" ") };
  const difference = shown.difference(test);
  if (difference) return difference;
  // An `expect` that says more than `"ok": false` may have been written by hand, and is only mended.
  const afresh = sectionsOf(scenario).every(
    ({ expect }) => !expect || (expect.size === 1 && expect.get("ok") === false),
  );
  const { updates, edits } = await updateScenarios(draft, host, [scenario.id], { afresh });
  const refusal = updates[0]?.refusal;
  return refusal === undefined ? applyEdits(draft.document.syntax.text, edits) : { refusal };
}

/** Why the scenario file cannot take a scenario that has `content`. */
export function obstacleToAdding(file: FileInProject, content: Value): string | undefined {
  const syntax = file.scenarioFile?.syntax;
  if (syntax && (isBroken(syntax) || field(syntax.root, "scenarios")?.type !== "array"))
    return "the scenario file has an error. Mend that first";
  const credential = newCredentialIn(content, syntax?.text ?? "");
  return (
    obstacleInTools(file) ??
    (credential === undefined
      ? undefined
      : `${tick(credential)} looks like a real credential. Give it a made-up value, such as \`example\``)
  );
}

async function textWith(name: string, file: FileInProject, shown: Saveable, path: string, host: Host) {
  const scenario = new Map([["name", name], ...(shown.obstacle ? [] : shown.parts())]);
  const refusal = obstacleToAdding(file, scenario);
  if (refusal !== undefined) return { refusal };
  if (shown.obstacle) return shown.obstacle;

  const { syntax } = file.scenarioFile ?? lower(path, EMPTY_FILE);
  const list = field(syntax.root, "scenarios") as Node;
  const replaced = shown.scenarios.find((each) => each.name === name);
  const index = replaced ? list.children.findIndex(({ start }) => start === replaced.node.start) : list.children.length;
  const draft = lower(path, withScenario(syntax.text, scenario, index));
  return completed(new FileInProject(draft, file.project), index, shown, host);
}

export async function saveScenario(
  file: FileInProject,
  choice: SaveChoice,
  name: string,
  host: Host,
): Promise<Required<Change> | Unsaved> {
  const saveable = showsCall(file.document, choice) ? (await import("./save-call")).saveableCall : saveableRun;
  const shown = await saveable(file, choice, host);
  if (isRefusal(shown)) return shown;
  if (!file.isMember) return { refusal: "Save the tool as a file of the project first." };
  if (!choice.replace && shown.scenarios.some((each) => each.name === name))
    return { refusal: `There is already a scenario ${tick(name)}.` };
  return saveShown(file, shown, name, host);
}

/** A scenario of `shown` that has this name is saved over. */
export async function saveShown(
  file: FileInProject,
  shown: Saveable,
  name: string,
  host: Host,
): Promise<Required<Change> | Unsaved> {
  const { scenarioFile } = file;
  const path = scenarioFile?.path ?? (scenarioPathsOf(file.document.path)[0] as string);
  const text = await textWith(name, file, shown, path, host);
  if (!isRefusal(text)) return { path, edits: [changedPart(scenarioFile?.syntax.text ?? "", text)] };
  return { ...text, refusal: shown.hide(`This ${shown.noun} cannot be saved: ${text.refusal.replace(/\.$/, "")}.`) };
}
