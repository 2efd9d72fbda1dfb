// Explores projects in memory, with the built sandbox, and replays what is found as a user would.
import { dryRun, FileInProject, fromRecord, jsonText, runRecord, scenariosIn, setupOf, worldOf } from "#core";
import { exploreProject } from "#explore";
import { runsIn } from "../../shared/src/dialects/talqing/call";
import { playCall } from "../../shared/src/dialects/talqing/scenarios/play-call";
import { nameOf, open, shownSpan } from "./core.mjs";
import { HOST } from "./run.mjs";
import { textOf } from "./tools.mjs";

export const explored = (files, options) => exploreProject(open(files).project, HOST, options);

/** `found` has each finding as its code and the text that it covers. */
export async function explore(files, options) {
  const { project } = open(files);
  const result = await exploreProject(project, HOST, options);
  const { findings, unexplored } = result;
  return {
    ...result,
    found: findings.map(
      ({ path, finding }) => `${finding.rule.code} ${shownSpan(project.document(path).syntax, finding.span)}`,
    ),
    messages: findings.map(({ finding }) => finding.message),
    scenarios: findings.map(({ scenario }) => JSON.parse(jsonText(scenario))),
    reasons: unexplored.map(({ path, reason }) => `${path ? `${nameOf(path)}: ` : ""}${reason}`).join("\n"),
  };
}

export const found = async (files) => (await explore(files)).found;

/** Adds a finding's scenario to the file that it names, and runs it. Gives the JSON of each run, one on a line. */
export async function replayed(files, { scenario, scenarioFile, subject, tool }) {
  const name = nameOf(scenarioFile);
  const old = JSON.parse(textOf(files[name] ?? { scenarios: [] }));
  const { project } = open({
    ...files,
    [name]: { ...old, scenarios: [JSON.parse(jsonText(scenario)), ...old.scenarios] },
  });
  const [added] = scenariosIn(project.document(scenarioFile));
  const file = new FileInProject(project.document(subject), project);
  const runs = [];
  if (added.call) {
    const { start, turns, end } = await playCall(file, added, HOST);
    for (const { events } of [start, ...turns.map(({ state }) => state), end])
      runs.push(...runsIn(events).map(({ run }) => run));
  } else {
    const setup = setupOf(added);
    const own = file.document.tools.find((each) => each.name?.value === tool);
    runs.push(await dryRun(file, own, setup, worldOf(setup, HOST)));
  }
  return runs.map((run) => jsonText(fromRecord(runRecord(run)))).join("\n");
}
