// Explores a project's Talqing files: the calls of its agents, and then each tool that no agent has.
import { nameOfTool } from "../../../explore/outcome";
import type { Explorer, Judge, Search } from "../../../explore/search";
import { runnableTools } from "../../../model/document";
import { fieldsOf } from "../../../model/value";
import { isBroken } from "../../../syntax/parse";
import { join, listOf, tick } from "../../../text/words";
import { exploreTool } from "./alone";
import { CallSearch, type ExploredCall } from "./calls";
import { judgeFor } from "./judge";
import { NeverSent } from "./never-sent";
import { openingsOf } from "./openings";
import { Replayer } from "./replays";
import { type Choice, Runs } from "./runs";
import { Survey, spokenTextsOf } from "./survey";
import { MOST_VALUES, Views } from "./views";

function noteUnseen(search: Search, survey: Survey, runs: Runs, views: Views): void {
  for (const { document, name, unknownTools, actions } of survey.agents.keys()) {
    const attached = search.project.settings.hasAttach(document.path);
    const targets = [...actions().values()].filter((action) => "target" in action && !action.target);
    const lacking = [
      ...unknownTools.flatMap(({ id, hook }) => (id && (hook || !attached) ? id.value : [])),
      ...targets.map((each) => each.name),
    ];
    if (lacking.length > 0)
      search.noteUnexplored(
        document.path,
        `${tick(name)}: the project has no file for ${listOf(lacking)}. Pull or add the missing files.`,
      );
  }
  for (const { document, tool } of survey.tools.values()) {
    if (!runs.tools.has(tool) && !isBroken(document.syntax) && !search.isIncomplete)
      search.noteUnexplored(document.path, `${tick(nameOfTool(tool) ?? "")}: no call got to it.`);
  }
  for (const tool of views.toolsAtLimit)
    runs.tools.get(tool)?.noteUnexplored("only some combinations of the `userdata` keys that it reads were tried.");
  if (views.keysAtLimit.size > 0) {
    const keys = listOf([...views.keysAtLimit].map((key) => `userdata.${key}`));
    search.noteUnexplored(
      undefined,
      `Only the first ${MOST_VALUES} values of ${keys} were followed, which is the limit for one key.`,
    );
  }
}

async function exploreCalls(search: Search, survey: Survey, judge: Judge): Promise<void> {
  const openings = openingsOf(search, survey);
  const agents = [...survey.agents.keys()];
  const startingKeys = openings.flatMap(({ given }) => [...fieldsOf(given.get("userdata")).keys()]);
  const views = new Views(
    [...survey.tools.keys(), ...agents.flatMap(spokenTextsOf)],
    [...new Set([...survey.writers.keys(), ...startingKeys])],
  );
  const runs = new Runs(search, survey, views, judge);
  const neverSent = new NeverSent(search, survey, runs);
  const visit = async (call: ExploredCall, choices: readonly Choice[]) => {
    for (const choice of choices) {
      neverSent.visit(call, choice);
      if (runs.hasWantedFault(choice)) await replayer.confirm(call, choice);
    }
  };
  const calls = new CallSearch(search, survey, views, runs, visit);
  const replayer: Replayer = new Replayer(search, survey, runs, judge, (call) => calls.hungUp(call));
  await calls.run(openings);
  if (!search.isIncomplete) await neverSent.report(replayer);

  search.counts.agents += agents.filter(({ isTask }) => !isTask).length;
  search.counts.tools += [...runs.tools.keys()].filter(({ role }) => role !== "prose").length;
  const starts = survey.starts.map(
    ({ agent, reason }) =>
      tick(agent.name) +
      (reason === "most tools"
        ? " (it has the most tools in a circle of handoffs; `start` in `tooldef.json` names another)"
        : ""),
  );
  search.remarks.push(`Calls started at ${join(starts)}.`);
  noteUnseen(search, survey, runs, views);
}

export const explore: Explorer = async (search, documents) => {
  const survey = new Survey(search, documents);
  const judge = judgeFor(search);
  const inCalls = [...survey.agents.keys(), ...survey.tools.values()].map(({ document }) => document);
  if (inCalls.some((document) => search.isInFocus(document))) {
    await exploreCalls(search, survey, judge);
    for (const { path } of inCalls) search.covered.add(path);
  }

  for (const document of documents.filter((each) => search.isInFocus(each) && !isBroken(each.syntax))) {
    search.covered.add(document.path);
    const agent = document.agent && survey.roster.agentAt(document.path);
    if (agent && !survey.agents.has(agent))
      search.noteUnexplored(
        document.path,
        `No call gets to ${tick(agent.name)}, so its tools were not tried. Hand off to it, or list it under \`start\` in \`tooldef.json\`.`,
      );
    for (const tool of runnableTools(document)) {
      const hasAgent = survey.tools.has(tool) || search.fileOf(document).agentsOf(tool).length > 0;
      if (!hasAgent && !search.isAtLimit) await exploreTool({ document, tool }, search, judge);
    }
  }
};
