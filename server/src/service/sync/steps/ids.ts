// Records which draft belongs to which file: in the file's `id`, or in the lock.
import { LOCK_FILE } from "#core";
import type { Remote } from "../api/talqing";
import type { Item } from "../survey/item";
import type { Survey } from "../survey/survey";
import { FileEdits } from "./file-edits";

/** Records the id of each of `items` that has been in step with its draft. An `id` that a file has is never changed. */
export async function recordIds(survey: Survey, items: readonly Item[]): Promise<void> {
  const { lock, memory, translation, session } = survey;
  const { job, report, env } = session;
  const edits = new FileEdits();
  const drafts: Remote[] = [];
  for (const item of items) {
    const { local } = item;
    const draft = translation.draftOf(local);
    const past = draft && memory.recall(draft.resource, draft.id);
    if (!draft || !past?.latest || "reason" in item) continue;
    if (past.place) drafts.push(draft);
    if (env !== undefined || (local.id && local.id !== draft.id)) lock.set(local.id ?? local.place, draft.id);
    else if (!local.id) edits.add(local, ({ content }) => ({ id: draft.id, content }));
  }

  let isWhole = true;
  for (const { path, write } of edits.result().changes)
    if (!(await report.succeeds(job.shownPath(path), write))) isWhole = false;
  const isLockWritten = await report.succeeds(job.shownPath(lock.path), () => {
    if (lock.write()) report.say("note", undefined, `${LOCK_FILE} has new ids. Commit it.`);
  });
  if (isWhole && isLockWritten) for (const draft of drafts) memory.setPlace(draft, undefined);
}
