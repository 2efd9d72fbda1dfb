// Explores a tool that no agent has: by itself, with the values of its scenarios.
import { setupOf } from "../scenarios/setup";
import { worldOf } from "../scenarios/world";
import { type Fault, idOfFault, nameOfTool, type Outcome } from "./outcome";
import { fixedClock } from "./samples";
import { faultInReplay, readBack, toolScenario, withName } from "./scenario";
import type { Judge, Search } from "./search";
import { clauseOfChange, messageOf, nameOfRun, plainRunText } from "./story";
import type { Situation, ToolSearch } from "./tool-search";

/** Reports a fault if a replay of its scenario shows it. */
async function confirm(fault: Fault, outcome: Outcome, search: Search, judge: Judge): Promise<void> {
  const { document, tool } = outcome;
  const id = idOfFault(document, fault);
  if (!search.wants(id)) return;
  search.countReplay(id);
  const scenario = withName(toolScenario(outcome, search, judge), nameOfRun(outcome));
  const setup = setupOf(readBack(scenario, search.sharedGivenOf(document)));
  const world = worldOf(setup, search.host);
  const run = await search.runAlone(outcome, setup, { ...world, ...fixedClock });
  const shown = faultInReplay(fault, { ...outcome, given: setup.given, run, exchanges: world.exchanges }, judge);
  if (!shown) return;
  const message = messageOf(shown, outcome.changes.map(clauseOfChange), plainRunText(outcome));
  const { code, span } = fault;
  search.discoveries.set(id, {
    document,
    code,
    span,
    message,
    scenario,
    subject: document.path,
    tool: nameOfTool(tool),
  });
}

export async function exploreAlone(
  tool: ToolSearch,
  situations: readonly Omit<Situation, "run" | "isHook">[],
  search: Search,
  judge: Judge,
): Promise<void> {
  const run: Situation["run"] = (input, world) => search.runAlone(tool.placed, input, world);
  search.counts.tools++;
  for (const situation of situations) {
    for (const outcome of await tool.outcomesIn({ ...situation, run, isHook: tool.placed.tool.hook !== undefined }))
      for (const fault of outcome.faults) await confirm(fault, outcome, search, judge);
  }
}
