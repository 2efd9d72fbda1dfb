// Works out which side has changed, where a file and its draft differ.
import type { Fields } from "../model/value";
import { changesBetween, isInStep, type Resource } from "./resource";

/** A moment when the two sides were equal. `file` lacks the settings that it left to the platform. */
export interface InStep {
  readonly draft: Fields;
  readonly file: Fields;
}

/** What is known of one tool, task or agent from before this command. */
export interface Past {
  /** When the two sides were last equal on this git branch. */
  readonly onBranch?: InStep;
  /** When they were last equal on any branch. */
  readonly latest?: InStep;
  /** How long ago a file's content was in step: 0 for the latest time, 1 for the time before, Infinity for never. */
  ageOf(file: Fields): number;
  /** The file's content in each commit of this branch, recent ones first. It is read from git on demand. */
  readonly commits: Iterable<Fields>;
}

export type Standing =
  | { readonly state: "same" | "local" | "remote" }
  /** `base` is what both sides came from. `behind` means that the file still equals it, on an older branch. */
  | { readonly state: "both" | "behind"; readonly base: Fields }
  /** `reverted` means that the file has gone back to an earlier state. Nothing says whether that was meant. */
  | { readonly state: "reverted" | "unknown" };

/** The committed version of the file that equals the draft. */
export function committedAs(resource: Resource, draft: Fields, { commits }: Past): Fields | undefined {
  for (const version of commits) if (isInStep(resource, draft, version)) return version;
  return undefined;
}

export function standingOf(resource: Resource, file: Fields, draft: Fields, pastOf: () => Past): Standing {
  if (isInStep(resource, draft, file)) return { state: "same" };
  const past = pastOf();
  const { onBranch, latest } = past;

  /** How many of the fields that all of `files` set have changed in the draft. */
  function draftChanges(since: InStep, ...files: Fields[]): number {
    const narrow = (content: Fields) => files.reduce((rest, each) => resource.narrowed(rest, each), content);
    return changesBetween(resource, narrow(since.draft), narrow(draft)).length;
  }
  function isDraftCommitted(): boolean {
    const version = committedAs(resource, draft, past);
    // A commit does not account for a change in a setting that the commit leaves out.
    const known = onBranch ?? latest;
    return !!version && (!known || draftChanges(known, file) === draftChanges(known, file, version));
  }

  const age = past.ageOf(file);
  if (age === 0) return { state: "remote" };
  if (onBranch && isInStep(resource, onBranch.draft, file)) {
    // A draft that equals an old commit is a teammate's rollback, unless it was pushed from another branch here.
    const wasPushedHere = latest && draftChanges(latest, file) === 0 && isDraftCommitted();
    return { state: wasPushedHere ? "local" : "remote" };
  }
  const branchAge = onBranch ? past.ageOf(onBranch.file) : Infinity;
  const isReverted = age !== Infinity && age > branchAge;
  if ((onBranch && !isReverted && draftChanges(onBranch, file) === 0) || isDraftCommitted()) return { state: "local" };
  if (isReverted) return { state: "reverted" };

  // Both sides come from the newest state that was in step and that this branch has had.
  let [base, baseAge] = [onBranch?.draft, branchAge];
  for (const version of latest ? [file, ...past.commits] : []) {
    const versionAge = past.ageOf(version);
    if (versionAge < baseAge) [base, baseAge] = [version, versionAge];
  }
  return base ? { state: base === file ? "behind" : "both", base } : { state: "unknown" };
}
