// Explores the projects that some paths lie in, and gives the findings of the files that the paths name or hold.
import { groupBy, kindOf, SETTINGS_FILE } from "#core";
import { type Exploration, exploreAndSave, exploreProject } from "#explore";
import { handleHeldSignals } from "../host/files/write";
import type { CheckResult } from "./check";
import { type Saved, writeSaved } from "./explore-save";
import { type Located, locate, withoutRepeats } from "./findings";
import { defineJob, type Job, JobError } from "./job";
import type { Verbatim } from "./secrets";
import type { Target } from "./target";
import { Targets } from "./targets";

export interface ExploreParams {
  /** Files and folders. None means the caller's folder. */
  readonly paths: readonly string[];
  /** Adds the runs that are worth a test to the tools' scenario files. */
  readonly save?: boolean;
}

export interface ExploreFinding extends Located {
  /** JSON. It shows the fault once it is added to `scenarioFile`. */
  readonly scenario: Verbatim<string>;
  readonly scenarioFile: string;
}

export interface ExploreResult extends CheckResult {
  readonly findings: readonly ExploreFinding[];
  /** What was not seen, and why. A reason without a `file` is about the whole search. */
  readonly unexplored: readonly { readonly file?: string; readonly reason: string }[];
  readonly counts: Exploration["counts"];
  /** Sentences on what was tried. */
  readonly remarks: readonly string[];
  /** Set if the job was to save. */
  readonly saved?: readonly Saved[];
}

/** The tool and agent files that were asked for. A scenario file stands for the file that it is beside. */
function subjectsOf(targets: Targets): Target[] {
  const subjects = targets.all().flatMap((target) => {
    const kind = kindOf(target.path);
    if (kind !== "scenarios") return kind === "settings" ? [] : target;
    const path = target.project.toolPathOf(target.path);
    return path === undefined ? [] : (targets.add(path) ?? []);
  });
  for (const settings of targets.settingsOf(subjects)) settings.refuseIfBrokenSettings();
  return [...new Set(subjects)];
}

/** The work of the job, for another job that builds on it. */
export async function exploreTargets(job: Job, targets: Targets, save = false): Promise<ExploreResult> {
  const saved: Saved[] = [];
  let unwritten = 0;
  const subjects = subjectsOf(targets);
  const counts = { agents: 0, tools: 0, states: 0, runs: 0 };
  const findings: ExploreFinding[] = [];
  const unexplored: ExploreResult["unexplored"][number][] = [];
  const remarks: string[] = [];
  for (const own of groupBy(subjects, ({ project }) => project.folder).values()) {
    const byPath = new Map(own.map((target) => [target.path, target]));
    const { project } = own[0] as Target;
    for (const { path, name } of own)
      if (!project.has(path)) unexplored.push({ file: name, reason: "The file is excluded from its project." });
    const progress = async (runs: number) => {
      job.progress("Tried", counts.runs + runs, undefined, "runs");
      await handleHeldSignals();
    };
    const options = { focus: (path: string) => byPath.has(path), progress };
    const { exploration: found, files } = save
      ? await exploreAndSave(project, job.host, options)
      : { exploration: await exploreProject(project, job.host, options), files: [] };
    const written = await writeSaved(job, targets, own[0] as Target, files);
    saved.push(...written);
    unwritten += files.length - written.length;

    for (const [path, inFile] of groupBy(found.findings, (each) => each.path)) {
      const target = byPath.get(path);
      for (const { finding, scenario, scenarioFile } of target ? inFile : []) {
        const [located] = locate(job, target as Target, [finding]);
        findings.push({
          ...(located as Located),
          scenario: job.secrets.cleanJson(scenario),
          scenarioFile: job.shownPath(scenarioFile),
        });
      }
    }
    for (const { path, reason } of found.unexplored)
      if (path === undefined || byPath.has(path)) unexplored.push({ file: path && job.shownPath(path), reason });
    for (const key of Object.keys(counts) as (keyof typeof counts)[]) counts[key] += found.counts[key];
    remarks.push(...found.remarks);
  }
  return {
    files: subjects.length,
    findings: withoutRepeats(findings),
    unreadable: targets.unreadable,
    unexplored,
    counts,
    remarks,
    ...(save && { saved, unwritten }),
  };
}

export const explore = defineJob(async (job, { paths, save }: ExploreParams): Promise<ExploreResult> => {
  const targets = new Targets(job, paths);
  const result = await exploreTargets(job, targets, save);
  if (result.files === 0 && !targets.incomplete) {
    throw new JobError(
      `there is nothing to explore in ${paths.join(", ") || "this folder"}: no *.tool.json or *.agent.json, and nothing that ${SETTINGS_FILE} includes.`,
    );
  }
  return result;
});
