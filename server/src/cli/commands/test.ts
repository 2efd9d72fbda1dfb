import { applyEdits, coverageOf, kindOf, runScenarios, type ToolCoverage, type Update, updateScenarios } from "#core";
import { attempt, FileError } from "../../host/files/files";
import { heedSignals } from "../../host/files/write";
import { sandbox } from "../../host/sandbox";
import { Job, JobError } from "../../service/job";
import type { Target } from "../../service/target";
import { Targets } from "../../service/targets";
import { type Command, EXIT, formatOption, type Values } from "../command";
import { coverageText, type FileReport, tally, testsAsText, untestedNames, updateLines } from "../output/tests";
import { testsAsGithub, testsAsJson, testsAsJunit } from "../output/tests-for-programs";
import { commandLine, complain, complainOf, inform, print, progress, shownPath } from "../terminal";

const FORMATS = { text: testsAsText, json: testsAsJson, junit: testsAsJunit, github: testsAsGithub };

function leastCoverage(value: Values[string]): number | undefined {
  if (value === undefined) return undefined;
  const percent = Number(/^(\d+(?:\.\d+)?)%?$/.exec(String(value))?.[1]);
  if (!(percent <= 100)) throw new JobError("--min-coverage takes a number from 0 to 100, such as 80.");
  return percent;
}

/** Undefined if the file could not be written. */
async function update(target: Target): Promise<readonly Update[] | undefined> {
  const { updates, edits } = await updateScenarios(target.inProject, { sandbox });
  if (edits.length === 0) return updates;
  const text = applyEdits(target.text, edits);
  const error = attempt(() => target.write(text));
  if (error instanceof FileError) return void complainOf(error, "update");
  await heedSignals();
  return updates;
}

/** What two files of scenarios reach of the same tools. */
const together = (some: readonly ToolCoverage[], more: readonly ToolCoverage[] = []): ToolCoverage[] =>
  some.map((tool, at) => ({
    ...tool,
    scenarios: tool.scenarios + (more[at]?.scenarios ?? 0),
    operations: tool.operations.map((each, index) => ({
      ...each,
      runs: each.runs + (more[at]?.operations[index]?.runs ?? 0),
    })),
  }));

/** `tools` has the coverage of each file of tools, by its path. */
function overviewOf(tools: ReadonlyMap<string, readonly ToolCoverage[]>, { unreadable }: Targets) {
  const operations = [...tools.values()].flat().flatMap((tool) => tool.operations);
  const untested = [...tools].flatMap(([path, coverage]) =>
    coverage.filter(({ scenarios }) => scenarios === 0).map(({ tool }) => ({ file: shownPath(path), tool })),
  );
  const reached = operations.filter(({ runs }) => runs > 0).length;
  return { unreadable, untested, coverage: { reached, operations: operations.length } };
}

export const testCommand: Command = {
  name: "test",
  operand: "[PATH…]",
  doc: "Runs the scenarios in files and folders. Nothing is sent.",
  example: "tooldef test tools --min-coverage 80 --format junit",
  options: {
    format: formatOption(FORMATS),
    update: { doc: "Rewrites each failed part of `expect` to what happened, and writes one where there is none." },
    "min-coverage": { value: "PERCENT", doc: "Fails if scenarios reach a smaller share of all operations." },
  },
  async run(operands, values) {
    const least = leastCoverage(values["min-coverage"]);
    const format = values.format as keyof typeof FORMATS;
    const targets = new Targets(new Job(commandLine), operands);
    const named = targets.all();
    for (const settings of targets.settingsOf(named)) settings.refuseIfBrokenSettings();
    // Naming a tool runs its scenarios.
    const beside = named
      .filter(({ named }) => targets.paths.has(named))
      .flatMap((target) => targets.scenarioPathsOf(target).flatMap((path) => targets.add(path) ?? []));
    const all = [...new Set([...beside, ...named])];
    const files = all.filter(({ path }) => kindOf(path) === "scenarios");

    const reports: FileReport[] = [];
    const tools = new Map<string, readonly ToolCoverage[]>();
    for (const target of files) {
      progress("Tested", reports.length, files.length);
      const updates = values.update ? await update(target) : [];
      const { inProject, name: file, text } = target;
      const report = await runScenarios(inProject, { sandbox });
      reports.push({ file, text, updates, ...report });
      const path = inProject.subject?.path;
      if (path !== undefined) tools.set(path, together(report.coverage, tools.get(path)));
    }
    for (const target of all) if (!tools.has(target.path)) tools.set(target.path, coverageOf(target.document));

    const overview = overviewOf(tools, targets);
    const { passed, failed } = tally(reports);
    const { reached, operations } = overview.coverage;
    const fallsShort = least !== undefined && reached * 100 < least * operations;
    const isEmpty = passed + failed === 0 && !targets.incomplete && !fallsShort;
    // JUnit has no place for these.
    if (format === "junit" || isEmpty)
      for (const name of untestedNames(overview)) complain(`${name} has no scenarios.`);
    if (isEmpty)
      throw new JobError(
        `there are no scenarios in ${operands.join(", ") || "this folder"}. They go in NAME.scenarios.json, beside NAME.tool.json.`,
      );
    if (format === "junit" || format === "github") for (const line of reports.flatMap(updateLines)) inform(line);
    print(FORMATS[format](reports, overview), format);
    if (fallsShort) complain(`${coverageText(overview.coverage)}, and --min-coverage asks for ${least}%.`);
    else if (least !== undefined) inform(`${coverageText(overview.coverage)}.`);

    if (targets.incomplete || reports.some(({ updates }) => !updates)) return EXIT.unable;
    return failed > 0 || fallsShort ? EXIT.failed : EXIT.ok;
  },
};
