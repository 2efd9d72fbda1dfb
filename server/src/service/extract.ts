import { rmSync } from "node:fs";
import { applyEdits, type Extraction, extractor, hasSeveralLines, isBroken, isRefusal, movableStrings } from "#core";
import { attempt, FileError, ignoringErrors, isTaken } from "../host/files/files";
import { createText, handleHeldSignals } from "../host/files/write";
import { positionsIn } from "./findings";
import { defineJob, type Job } from "./job";
import type { Target } from "./target";
import { Targets } from "./targets";

export interface ExtractResult {
  /** Each file that was made, and the JSON file that now names it. */
  readonly created: readonly { readonly file: string; readonly from: string }[];
  /** Something that was asked for was not moved. The caller has had a note on each. */
  readonly incomplete: boolean;
}

/** Makes the new files, and then changes the JSON. If any of that fails, the new files are removed again. */
function write(target: Target, extractions: readonly Extraction[]): void {
  const made: string[] = [];
  try {
    for (const { path, text } of extractions) {
      createText(path, text);
      made.push(path);
    }
    target.write(
      applyEdits(
        target.text,
        extractions.map(({ edit }) => edit),
      ),
    );
  } catch (error) {
    for (const path of made) ignoringErrors(() => rmSync(path));
    throw error;
  }
}

function extractFrom(job: Job, target: Target): ExtractResult {
  const { document, name, text } = target;
  if (isBroken(document.syntax)) {
    job.note(`${name} was skipped: it has a syntax error.`);
    return { created: [], incomplete: true };
  }
  const strings = movableStrings(document).filter(hasSeveralLines);
  const plan = extractor(target.inProject, isTaken);
  const extractions = strings.flatMap((string) => {
    const planned = plan(string);
    if (!isRefusal(planned)) return planned;
    job.note(`${name}:${positionsIn(text)(string.node.start).line} stays in its string: ${planned.refusal}.`);
    return [];
  });
  const error = extractions.length > 0 ? attempt(() => write(target, extractions)) : undefined;
  if (error instanceof FileError) job.noteFailure(error, "write");
  const created = error ? [] : extractions.map(({ path }) => ({ file: job.shownPath(path), from: name }));
  return { created, incomplete: created.length < strings.length };
}

/** Moves each code and prompt of more than one line into a file beside its JSON. */
export const extract = defineJob(async (job, paths: readonly string[]): Promise<ExtractResult> => {
  const targets = new Targets(job, paths);
  const results: ExtractResult[] = [];
  for (const target of targets.all().filter(({ document }) => !["settings", "scenarios"].includes(document.kind))) {
    results.push(extractFrom(job, target));
    await handleHeldSignals();
  }
  return {
    created: results.flatMap(({ created }) => created),
    incomplete: targets.incomplete || results.some(({ incomplete }) => incomplete),
  };
});
