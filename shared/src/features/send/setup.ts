// The values of a real run that is started from the command line, and saving that run.
import { dryRun } from "../../catalog/dry-run";
import { ARGUMENTS, type Dialect } from "../../model/dialect";
import { stepsByPath, type Tool } from "../../model/document";
import type { Change } from "../../model/finding";
import { fieldsOf } from "../../model/value";
import type { FileInProject } from "../../project/file-in-project";
import type { Refusal } from "../../protocol/common";
import { type Override, setupPathOf } from "../../run/overrides";
import type { Run } from "../../run/run";
import type { Host } from "../../run/world";
import { scenariosFor } from "../../scenarios/scenario";
import type { Setup } from "../../scenarios/setup";
import { worldOf } from "../../scenarios/world";
import type { Hide } from "../../text/credentials";
import { tick } from "../../text/words";
import { type Editable, editable, nameOf } from "../preview/selection";
import { saveableOf } from "../testing/save-run";
import { obstacleToAdding, saveShown } from "../testing/save-scenario";
import type { LiveRun } from "./live-run";
import { replaying } from "./replies";

/** `setup` has the `overrides` applied already. Refuses an override for something that a real run works out itself. */
export function sendableOf(
  dialect: Dialect,
  tool: Tool,
  setup: Setup,
  overrides: readonly Override[],
): Editable | Refusal {
  const steps = stepsByPath(tool);
  for (const [name] of overrides) {
    const [part, path = ""] = setupPathOf(name, tool);
    const step = part === "results" ? steps.get(path) : undefined;
    if (step?.request || step?.code)
      return {
        refusal: `--set cannot set ${tick(name)}: here that result comes from the ${step.code ? "code" : "API"}.`,
      };
  }
  // Arguments that are given whole are all that the model gave.
  const declared = overrides.some(([name]) => name === ARGUMENTS) ? tool.declared.get(ARGUMENTS)?.names.keys() : [];
  const lacking = [...(declared ?? [])].filter((key) => !fieldsOf(setup.given.get(ARGUMENTS)).has(key));
  const leftOut = new Set(lacking.map((key) => `${ARGUMENTS}.${key}`));
  return { ...editable(dialect, tool, setup, {}), setup: { ...setup, leftOut } };
}

/** Why a run could not be saved as the scenario `name`, whatever its replies. */
export function obstacleToSaving(file: FileInProject, { tool, setup }: Editable, name: string): string | undefined {
  if (!name.trim()) return "a scenario needs a name";
  if (!file.isMember) return "the file is not part of its project";
  const isTaken = scenariosFor(file.scenarioFile, nameOf(tool)).some((each) => each.name === name);
  return isTaken ? `there is already a scenario ${tick(name)}` : obstacleToAdding(file, setup.given);
}

const ENDS_DIFFERENTLY =
  "This run cannot be saved: as a scenario it would end differently, since that has other random numbers, and stars for credentials.";

/** The edit that adds the run as a scenario. The run is repeated dry with the real replies, so that the scenario is sure to pass. */
export async function saveLiveRun(
  file: FileInProject,
  sendable: Editable,
  live: LiveRun,
  name: string,
  host: Host,
  hide: Hide,
): Promise<Required<Change> | Refusal> {
  const selection = { ...replaying(sendable, live, hide), scenarios: [], scenario: undefined };
  const { tool, setup } = selection;
  const repeated = await dryRun(file, tool, setup, { ...worldOf(setup, host), now: live.now });
  if (repeated.ok !== (live.run as Run).ok) return { refusal: ENDS_DIFFERENTLY };
  return saveShown(file, await saveableOf(file, selection, host, live.now), name, host);
}
