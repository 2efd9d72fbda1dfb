// The files of a conflict with both sides marked, for an editor to open.
import { type FileText, hasConflictMarkers, type Subject, withConflictMarkers } from "#core";
import { filesWith } from "./steps/file-edits";
import { draftOf, mergeOf, type Paired, subjectOf } from "./survey/item";
import type { Survey } from "./survey/survey";

/** The files of the chosen conflict: with all that can be merged in place, and both sides marked where they disagree. */
export function markConflict(survey: Survey): { subjects: Subject[]; texts: FileText[] } {
  const picked = survey.chosen.filter(
    (item) => survey.isPicked(item) && !["same", "local", "new"].includes(item.state) && !("reason" in item),
  );
  const items = picked.filter((item): item is Paired => item.remote !== undefined);
  const side = (preferred: "mine" | "theirs") =>
    filesWith(survey.translation, items, (item) => {
      if (item.state === "both") return mergeOf(item, item.base, preferred).value;
      return preferred === "mine" ? item.content : draftOf(item);
    });
  const [mine, theirs] = [side("mine"), side("theirs")];
  const originals = new Map([...theirs, ...mine].map(({ path, before }) => [path, before]));
  const texts = [...originals].map(([path, before]) => {
    const textIn = (changes: typeof mine) => changes.find((each) => each.path === path)?.after ?? before;
    // A prompt may have been saved with the markers of an earlier try.
    const text = hasConflictMarkers(before) ? before : withConflictMarkers(textIn(mine), textIn(theirs), "Talqing");
    return { file: survey.session.job.shownPath(path), text };
  });
  return { subjects: picked.map(subjectOf), texts };
}
