// Turns what the preview shows into a scenario that passes.
import { dryRun } from "../../catalog/dry-run";
import { runnableTools } from "../../model/document";
import { scenarioPathsOf } from "../../model/file-names";
import type { Change } from "../../model/finding";
import { jsonText } from "../../model/print";
import { dig, fieldsOf, fromRecord, type Value, withValueAt } from "../../model/value";
import type { FileInProject } from "../../project/file-in-project";
import { isRefusal, type Refusal } from "../../protocol/common";
import type { PreviewChoice } from "../../protocol/preview";
import { setupPathOf } from "../../run/overrides";
import { requestRecord } from "../../run/record";
import type { Run } from "../../run/run";
import { fittingValue } from "../../run/samples";
import type { Host } from "../../run/world";
import type { Setup } from "../../scenarios/setup";
import { worldOf } from "../../scenarios/world";
import { insert } from "../../syntax/edits";
import { append } from "../../syntax/insert";
import { field } from "../../syntax/node";
import { isBroken } from "../../syntax/parse";
import { type Hide, headerHider } from "../../text/credentials";
import { tick } from "../../text/words";
import { inputsOf } from "../preview/inputs";
import { type Selection, select } from "../preview/preview";

/** A scenario has no stand-ins, so each gets a real value. `published` makes one for a result. */
function withoutStandIns({ dialect, tool, setup }: Selection, run: Run, published: (key: string) => Value): Setup {
  let all: Value = new Map([
    ["given", setup.given],
    ["results", setup.results],
  ]);
  const assumed = new Set(run.steps.filter((step) => step.assumed).map(({ path }) => path));
  const fill = (path: string[], value: Value) => {
    if (dig(all, path) === undefined) all = withValueAt(all, path, value);
  };
  for (const { name, label, choices } of inputsOf(dialect, tool, setup, run)) {
    const path = setupPathOf(name);
    const [part, holder = ""] = path;
    const key = label.split(".")[1] ?? label;
    if (part === "results") {
      if (assumed.has(holder)) fill(path, published(key));
    } else if (dialect.given.fields.has("now") && dialect.roots.get(holder)?.reach === "platform") {
      // The clock must stand still, or the scenario would pass only once.
      fill(["given", "now"], `${new Date().toISOString().slice(0, 19)}Z`);
    } else if (setup.standIns && holder === "args") fill(path, fittingValue(tool.schema?.child(key), key));
    else if (setup.standIns && !choices) fill(path, key);
  }
  return { ...setup, given: fieldsOf(dig(all, ["given"])), results: fieldsOf(dig(all, ["results"])), standIns: false };
}

/** What to try for a result that nobody gave, by its key. */
const MADE_UP: ((key: string) => Value)[] = [(key) => key, () => true, () => 1000, () => 0];

/** The setup without stand-ins whose run is most like the one that is shown. */
async function likeShown(selection: Selection, runWith: (setup: Setup) => Promise<Run>) {
  const shown = await runWith(selection.setup);
  const tries = [];
  for (const published of MADE_UP) {
    const setup = withoutStandIns(selection, shown, published);
    const run = await runWith(setup);
    const likeness = run.ok !== shown.ok ? 0 : run.steps.at(-1)?.path === shown.steps.at(-1)?.path ? 2 : 1;
    tries.push({ setup, run, likeness });
  }
  return tries.reduce((best, each) => (each.likeness > best.likeness ? each : best));
}

function expectationOf(run: Run, hide: Hide) {
  // A credential that the tool spells out is not copied.
  const isSafe = (value: Value) => hide(jsonText(value)) === jsonText(value);
  const steps = run.steps.flatMap(({ path, kind, request, particulars, branch }): [string, Value][] => {
    const headers = request && new Map([...request.headers].filter(([, value]) => isSafe(value)));
    const step = fromRecord(
      request
        ? { request: requestRecord({ ...request, headers: headers ?? new Map() }) }
        : branch
          ? { branch }
          : kind === "code"
            ? {}
            : (particulars ?? {}),
    );
    return fieldsOf(step).size > 0 && isSafe(step) ? [[path, step]] : [];
  });
  const userdata = run.stores.get("userdata")?.size ? run.stores.get("userdata") : undefined;
  return { ok: run.ok, paths: run.steps.map(({ path }) => path), steps: new Map(steps), userdata };
}

export async function saveScenario(
  file: FileInProject,
  choice: PreviewChoice,
  name: string,
  host: Host,
): Promise<Required<Change> | Refusal> {
  const selection = select(file, choice);
  if (isRefusal(selection)) return selection;
  const { tool, scenarios, scenarioFile } = selection;
  if (!file.isMember) return { refusal: "Save the tool as a file of the project first." };
  if (scenarios.some((each) => each.name === name)) return { refusal: `There is already a scenario ${tick(name)}.` };

  const { setup, run } = await likeShown(selection, (each) => dryRun(file, tool, each, worldOf(each, host)));
  const scenario = fromRecord({
    name,
    tool: runnableTools(file.document).length > 1 ? tool.name?.value : undefined,
    given: setup.given,
    results: setup.results.size > 0 ? setup.results : undefined,
    expect: expectationOf(run, headerHider(file.document.syntax.root)),
  });
  if (!scenarioFile) {
    const [path = ""] = scenarioPathsOf(file.document.path);
    return { path, edits: [insert(0, `${jsonText(new Map([["scenarios", [scenario]]]), "  ")}\n`)] };
  }
  const { syntax, path } = scenarioFile;
  const list = field(syntax.root, "scenarios");
  if (isBroken(syntax) || list?.type !== "array")
    return { refusal: "The scenario file has an error. Mend that first." };
  return { path, edits: append(syntax.text, list, jsonText(scenario, "  ").replaceAll("\n", "\n    ")) };
}
