// Runs scenarios as tests, and updates them if asked.
import {
  applyEdits,
  coverageOf,
  type ErrorFilter,
  entry,
  groupBy,
  isSourceName,
  kindOf,
  runScenarios,
  type TestFailure,
  type ToolCoverage,
  totalCoverage,
  type Update,
  updateScenarios,
} from "#core";
import { attempt, FileError } from "../host/files/files";
import { handleHeldSignals } from "../host/files/write";
import { type Position, positionsIn } from "./findings";
import { defineJob, type Job } from "./job";
import type { Target } from "./target";
import { Targets, type Unreadable } from "./targets";

export interface TestParams {
  /** Files and folders. None means the caller's folder. */
  readonly paths: readonly string[];
  /** First rewrites each scenario that fails to what happened. */
  readonly update?: boolean;
}

export interface LocatedFailure extends Omit<TestFailure, "span" | "inTool"> {
  readonly start: Position;
  readonly end: Position;
  readonly inTool?: { readonly file: string; readonly start: Position };
}

/** The results of one file of scenarios. */
export interface FileReport {
  readonly file: string;
  readonly results: readonly { readonly name: string; readonly failures: readonly LocatedFailure[] }[];
  readonly updates?: readonly Update[];
  /** For each tool that is listed under this file, the operations that no scenario of any file ran. */
  readonly unreached?: readonly {
    readonly tool: string | undefined;
    readonly hasScenarios: boolean;
    readonly operations: readonly { readonly path: string; readonly kind: string }[];
  }[];
}

export interface TestOutcome {
  readonly reports: readonly FileReport[];
  readonly unreadable: readonly Unreadable[];
  /** The tools that no scenario runs. */
  readonly untested: readonly { readonly file: string; readonly tool: string | undefined }[];
  readonly coverage: { readonly reached: number; readonly operations: number };
  /** How many files had updates that could not be written. */
  readonly unwritten: number;
}

export function tally(reports: readonly FileReport[]): { passed: number; failed: number } {
  const results = reports.flatMap((report) => report.results);
  const failed = results.filter(({ failures }) => failures.length > 0).length;
  return { passed: results.length - failed, failed };
}

/** Runs one file of scenarios. `isIgnored` picks the errors in its tools that do not stop it. */
export async function testFile(job: Job, target: Target, isIgnored?: ErrorFilter) {
  const { inProject } = target;
  const { results, coverage, blocked } = await runScenarios(inProject, job.host, undefined, isIgnored);
  const positionOf = positionsIn(target.text);
  const located = ({ span, inTool, ...rest }: TestFailure): LocatedFailure => ({
    ...rest,
    start: positionOf(span.start),
    end: positionOf(span.end),
    inTool: inTool && { file: job.shownPath(inTool.path), start: { line: inTool.line, column: inTool.column } },
  });
  const report: FileReport = {
    file: target.name,
    results: results.map(({ name, failures }) => ({ name, failures: failures.map(located) })),
  };
  return { report, coverage, blocked, subject: inProject.subject?.path };
}

/** Undefined if the file could not be written. */
async function updateFile(job: Job, target: Target): Promise<readonly Update[] | undefined> {
  const { updates, edits } = await updateScenarios(target.inProject, job.host);
  if (edits.length === 0) return updates;
  const text = applyEdits(target.text, edits);
  const error = attempt(() => target.write(text));
  if (error instanceof FileError) return void job.noteFailure(error, "update");
  await handleHeldSignals();
  return updates;
}

type Tested = Awaited<ReturnType<typeof testFile>>;

/** Lists each tool's gaps once: under its own scenarios, or else under the first file whose calls run it. */
function withUnreached(tested: readonly Tested[], tools: readonly ToolCoverage[]): FileReport[] {
  const homes = new Map<string, Tested>();
  for (const each of tested) if (each.subject !== undefined) entry(homes, each.subject, () => each);
  for (const each of tested) for (const { path } of each.coverage) entry(homes, path, () => each);
  const byReport = groupBy(tools, ({ path }) => homes.get(path)?.report.file ?? "");
  return tested.map(({ report, blocked }) => {
    const unreached = (blocked ? [] : (byReport.get(report.file) ?? [])).map(({ tool, scenarios, operations }) => ({
      tool,
      hasScenarios: scenarios > 0,
      operations: operations.flatMap(({ path, kind, runs }) => (runs === 0 ? { path, kind } : [])),
    }));
    return { ...report, unreached: unreached.filter(({ operations }) => operations.length > 0) };
  });
}

export const test = defineJob(async (job, { paths, update }: TestParams): Promise<TestOutcome> => {
  const targets = new Targets(job, paths);
  const named = targets.all();
  for (const settings of targets.settingsOf(named)) settings.refuseIfBrokenSettings();
  // Naming a tool runs its scenarios, and so does naming a file of its code.
  const sources = [...targets.paths].filter(isSourceName);
  const usesNamedSource = ({ project, path }: Target) => sources.some((each) => project.usersOf(each).includes(path));
  const beside = named
    .filter((target) => targets.paths.has(target.named) || usesNamedSource(target))
    .flatMap((target) => targets.scenarioPathsOf(target).flatMap((path) => targets.add(path) ?? []));
  const all = [...new Set([...beside, ...named])];
  const files = all.filter(({ path }) => kindOf(path) === "scenarios");

  const tested: Tested[] = [];
  let unwritten = 0;
  for (const target of files) {
    job.progress("Tested", tested.length, files.length);
    const updates = update ? await updateFile(job, target) : [];
    if (!updates) unwritten++;
    const result = await testFile(job, target);
    tested.push({ ...result, report: { ...result.report, updates } });
  }

  // A call may run tools that were not asked about. Their own scenarios have not run, so they do not count.
  const counted = new Set([...tested.map(({ subject }) => subject), ...all.map(({ path }) => path)]);
  const covered = tested.flatMap(({ coverage }) => coverage).filter(({ path }) => counted.has(path));
  const coveredPaths = new Set(covered.map(({ path }) => path));
  const others = all.flatMap((target) => (coveredPaths.has(target.path) ? [] : coverageOf(target.document)));
  const tools = totalCoverage([...covered, ...others]);
  const operations = tools.flatMap((tool) => tool.operations);
  return {
    reports: withUnreached(tested, tools),
    unreadable: targets.unreadable,
    untested: tools.flatMap(({ path, tool, scenarios }) =>
      scenarios === 0 ? { file: job.shownPath(path), tool } : [],
    ),
    coverage: { reached: operations.filter(({ runs }) => runs > 0).length, operations: operations.length },
    unwritten,
  };
});
