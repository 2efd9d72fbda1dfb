// Saving one draft, for `push` and `deploy`. A run may be cut off at any step here, and the next run finishes the save.
import { changesBySaving, committedAs, dig, type Fields, listOf, newFileText, safeStem } from "#core";
import type { Remote } from "../api/talqing";
import { Declined } from "../report";
import { type Item, isConflict, type Paired } from "../survey/item";
import type { Survey } from "../survey/survey";

/** Saves `content` as an item's draft. Returns the new draft, and whether it is as the file has it and is valid. */
export async function saveDraft(
  survey: Survey,
  item: Item,
  content = item.content,
): Promise<{ draft: Remote; isGood: boolean }> {
  const { memory, session, translation } = survey;
  const { job, report, talqing } = session;
  const { local, remote } = item;
  const { resource, place } = local;
  const copy =
    remote && !isDraftInGit(survey, item as Paired)
      ? memory.keep(`${safeStem(remote.name)}.${resource.noun}.json`, newFileText(resource, remote))
      : undefined;

  const finish = memory.recordPendingSave({ resource, id: remote?.id, place, content });
  const draft = await talqing.save(resource, remote, content).catch((error) => {
    if (error instanceof Declined && error.status < 500) finish();
    throw error;
  });
  translation.pair(local, draft);
  const unkept = changesBySaving(resource, draft.content, content);
  // Fields that Talqing only filled in count as a change on Talqing, for `pull`. Any other difference stays a local change.
  const isFilledIn = unkept.every(
    ({ path, after }) =>
      after === undefined && typeof path.at(-1) === "string" && dig(remote?.content, path.map(String)) === undefined,
  );
  memory.note(draft, { unvalidated: true });
  memory.remember(draft, inStepAfter(draft, content, unkept.length === 0, isFilledIn));
  if (!remote) memory.setPlace(draft, place);
  finish();

  const saved = { local, remote: draft };
  const kept = copy && isConflict(item) ? ` What it replaced is in ${job.shownPath(copy)}.` : "";
  const part = content === item.content ? "" : ", for now without the references that lead back to it";
  report.say("saved", saved, `${remote ? "saved" : "created"} as a draft${part}.${kept}`);
  if (unkept.length > 0) {
    const fields = listOf(unkept.map(({ path }) => path.join(".")));
    const text = isFilledIn
      ? `Talqing added ${fields} as it saved, so the draft differs from the file. A pull brings that here.`
      : `Talqing did not keep ${fields} as the file has it, so the draft differs from the file.`;
    report.say("rejected", saved, text);
  }
  return { draft, isGood: (await isValid(survey, saved)) && unkept.length === 0 };
}

/** Whether git has all of the draft that saving the file would replace. */
function isDraftInGit(survey: Survey, { local, remote, content }: Paired): boolean {
  const { resource } = local;
  const version = committedAs(resource, remote.content, survey.pastOf(local, remote));
  const replacedIn = (draft: Fields) =>
    changesBySaving(resource, draft, content).filter(({ before }) => before !== undefined).length;
  return !!version && replacedIn(resource.narrowed(remote.content, version)) === replacedIn(remote.content);
}

/** What to remember after a save, so that the next run knows which side any difference comes from. */
function inStepAfter({ resource, content: draft }: Remote, file: Fields, isEqual: boolean, isFilledIn: boolean) {
  if (isEqual) return { draft, file };
  return isFilledIn ? { draft: file, file } : { draft, file: resource.narrowed(draft, file) };
}

/** Has Talqing validate a draft that was saved from here, on each run until it is found valid. */
export async function isValid({ memory, session }: Survey, item: Pick<Paired, "local" | "remote">): Promise<boolean> {
  if (!memory.notesOn(item.remote).unvalidated) return true;
  const { errors, warnings } = await session.talqing.validate(item.remote);
  for (const warning of warnings) session.report.say("note", item, `Talqing warns: ${warning}`);
  for (const error of errors) session.report.say("rejected", item, `Talqing would not publish it: ${error}`);
  if (errors.length === 0) memory.note(item.remote, { unvalidated: false });
  return errors.length === 0;
}
