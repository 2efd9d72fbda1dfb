// Writes the scenario files that `explore --save` has added to.
import type { SavedFile } from "#explore";
import { attempt, FileError } from "../host/files/files";
import { createText, handleHeldSignals } from "../host/files/write";
import type { Job } from "./job";
import type { Target } from "./target";
import type { Targets } from "./targets";

export interface Saved {
  readonly file: string;
  /** The names of the scenarios that were added. */
  readonly scenarios: readonly string[];
}

/** Gives the files that were written. The caller gets a note on each of the others. */
export async function writeSaved(
  job: Job,
  targets: Targets,
  { project }: Target,
  files: readonly SavedFile[],
): Promise<Saved[]> {
  const saved: Saved[] = [];
  for (const { path, text, added } of files) {
    const existing = project.has(path) ? targets.add(path) : undefined;
    const error = attempt(() => (existing ? existing.write(text) : createText(path, text)));
    if (error instanceof FileError) job.noteFailure(error, "write");
    else saved.push({ file: job.shownPath(path), scenarios: added });
    await handleHeldSignals();
  }
  return saved;
}
