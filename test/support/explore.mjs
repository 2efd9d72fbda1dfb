// Explores projects in memory, with the built sandbox, and replays what is found as a user would.
import { readdirSync, readFileSync } from "node:fs";
import {
  check,
  dryRun,
  FileInProject,
  fromRecord,
  jsonText,
  runRecord,
  runScenarios,
  scenariosIn,
  setupOf,
  worldOf,
} from "#core";
import { CodeCache, exploreAndSave, exploreProject } from "#explore";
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
  const refusals = check(new FileInProject(project.document(scenarioFile), project)).filter(
    ({ severity }) => severity === "error",
  );
  if (refusals.length > 0) throw new Error(`the scenario is not valid: ${refusals[0].message}`);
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

/** The files after `explore --save`, and the names of the scenarios that it added. */
export async function withSaved(files, options) {
  const saved = await exploreAndSave(open(files).project, HOST, options);
  const texts = Object.fromEntries(saved.files.map(({ path, text }) => [nameOf(path), text]));
  return { files: { ...files, ...texts }, names: saved.files.flatMap(({ added }) => added) };
}

/** What `tooldef test` finds wrong in a project. */
export async function testFailures(files) {
  const { project } = open(files);
  const failures = [];
  for (const path of project.paths().filter((each) => each.includes(".scenarios."))) {
    const { results } = await runScenarios(new FileInProject(project.document(path), project), HOST);
    failures.push(...results.flatMap(({ name, failures }) => failures.map(({ message }) => `${name}: ${message}`)));
  }
  return failures;
}

/** The files of a project in test/customers. */
export function customerFiles(name) {
  const folder = `test/customers/${name}`;
  return Object.fromEntries(readdirSync(folder).map((file) => [file, readFileSync(`${folder}/${file}`, "utf8")]));
}

const cache = new CodeCache();

/** The errors and warnings of `check` and `explore` together, and what could not be explored. */
export async function faultsIn(files) {
  const { project } = open(files);
  const checked = project.paths().flatMap((path) => check(new FileInProject(project.document(path), project)));
  const { findings, reasons } = await explore(files, { cache });
  const all = [...checked, ...findings.map(({ finding }) => finding)];
  return {
    reasons,
    messages: all.filter(({ severity }) => /error|warning/.test(severity)).map(({ message }) => message),
  };
}
