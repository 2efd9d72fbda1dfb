import {
  type Fixed,
  fixAll,
  fixAllInSource,
  globFor,
  isOverlooked,
  kindOf,
  type Project,
  relativeTo,
  SETTINGS_FILE,
} from "#core";
import { attempt, FileError, ignoringErrors, readText } from "../host/files/files";
import { handleHeldSignals } from "../host/files/write";
import { type Located, locate, withoutRepeats } from "./findings";
import { defineJob, type Job, JobError } from "./job";
import type { Target } from "./target";
import { Targets, type Unreadable } from "./targets";

export interface CheckParams {
  /** Files and folders. None means the caller's folder. */
  readonly paths: readonly string[];
  /** Applies the fixes that have one clear answer. */
  readonly fix?: boolean;
}

export interface CheckResult {
  /** How many files were checked. */
  readonly files: number;
  readonly findings: readonly Located[];
  readonly unreadable: readonly Unreadable[];
  /** How many fixes were made. */
  readonly fixed?: number;
  /** How many files had fixes that could not be written. */
  readonly unwritten?: number;
}

function pointOutIfTool(job: Job, { folder, settings, settingsPath }: Project, path: string): void {
  if (!isOverlooked(ignoringErrors(() => readText(path)) ?? "")) return;
  const glob = JSON.stringify(globFor(relativeTo(folder, path)));
  const addition = settings.lists.has("include") ? `${glob} to "include" in` : `"include": [${glob}] to`;
  job.note(
    `${job.shownPath(path)} looks like a tool, and was skipped for its name. To check it, add ${addition} ${job.shownPath(settingsPath)}.`,
  );
}

async function fixEach(job: Job, targets: readonly Target[]): Promise<{ fixed: number; unwritten: number }> {
  const counts = { fixed: 0, unwritten: 0 };
  async function save({ count }: Fixed, write: () => void): Promise<void> {
    if (count === 0) return;
    const error = attempt(write);
    if (error instanceof FileError) {
      job.noteFailure(error, "fix");
      counts.unwritten++;
    } else counts.fixed += count;
    await handleHeldSignals();
  }

  const fixedSources = new Set<string>();
  for (const [index, target] of targets.entries()) {
    job.progress("Fixed", index, targets.length);
    if (!target.findings.some(({ rule }) => rule.autofix)) continue;
    const fixed = fixAll(target.inProject);
    await save(fixed, () => target.write(fixed.text));
    for (const { path, text: before } of target.sources) {
      if (before === undefined || fixedSources.has(path)) continue;
      fixedSources.add(path);
      const inSource = fixAllInSource(target.project, path, before);
      await save(inSource, () => target.writeSource({ path, before, after: inSource.text }));
    }
  }
  return counts;
}

export const check = defineJob(async (job, { paths, fix }: CheckParams): Promise<CheckResult> => {
  const targets = new Targets(job, paths, true);
  const named = targets.all((project, path) => pointOutIfTool(job, project, path));
  // Settings count as something checked only where they are asked for by name.
  const files = named.filter(({ path }) => kindOf(path) !== "settings" || targets.paths.has(path)).length;
  if (files === 0 && !targets.incomplete) {
    const reason = targets.hasExcluded
      ? `${SETTINGS_FILE} excludes the files there. Name a file to check it all the same`
      : `no *.tool.json or *.agent.json, and nothing that ${SETTINGS_FILE} includes`;
    throw new JobError(`there is nothing to check in ${paths.join(", ") || "this folder"}: ${reason}.`);
  }
  const all = [...new Set([...targets.settingsOf(named), ...named])];

  const fixes = fix ? await fixEach(job, named) : undefined;
  const isNamed = new Set(named);
  const findings = all.flatMap((target, index) => {
    job.progress("Checked", index, all.length);
    const located = locate(job, target, target.findings);
    // Fixing touches no file that was not asked for.
    return isNamed.has(target) ? located : located.map((each) => ({ ...each, fixable: false }));
  });
  return { files, findings: withoutRepeats(findings), unreadable: targets.unreadable, ...fixes };
});
