// Opens a conflict with both sides marked, and turns the user's choice into the job that settles it.
import { type TextDocument, TextEdit, WorkspaceEdit, window, workspace } from "vscode";
import { asPlainNotice, type FileText, hasConflictMarkers, labelOf, type Subject, type SyncRequest } from "#protocol";
import { rangeIn } from "../edits";
import type { Place } from "./environments";
import type { Offers } from "./offers";
import { uriIn } from "./views";

const [KEEP_MINE, TAKE_THEIRS, PUSH_MERGED] = ["Keep Mine", "Take Theirs", "Push as Merged"] as const;

async function setText(document: TextDocument, text: string): Promise<void> {
  const edit = new WorkspaceEdit();
  edit.set(document.uri, [TextEdit.replace(rangeIn(document, { start: 0, end: document.getText().length }), text)]);
  await workspace.applyEdit(edit);
}

async function mayDiscardEdits(choice: string): Promise<boolean> {
  const question = `${choice} discards what you have edited since the conflict was opened. ${PUSH_MERGED} keeps it.`;
  return (await window.showWarningMessage(question, { modal: true }, "Discard Edits")) !== undefined;
}

/** `texts` are the subject's files with conflict markers. Undefined if the user leaves the conflict open. */
export async function chooseSide(
  offers: Offers,
  place: Place,
  subject: Subject,
  texts: readonly FileText[],
): Promise<SyncRequest | undefined> {
  const names = texts.length > 0 ? texts.map(({ file }) => file) : [subject.file];
  const files = await Promise.all(
    names.map(async (file) => {
      const document = await workspace.openTextDocument(uriIn(place, { file }));
      return { document, mine: document.getText(), marked: texts.find((each) => each.file === file)?.text };
    }),
  );
  for (const { document, marked } of files) {
    if (marked !== undefined) await setText(document, marked);
    await window.showTextDocument(document, { preview: false });
  }

  const documents = files.map(({ document }) => document);
  const opened = documents.map((document) => document.getText());
  const isEdited = () => documents.some((document, index) => document.getText() !== opened[index]);
  const hasMarkers = () => documents.some((document) => hasConflictMarkers(document.getText()));
  const isDeleted = subject.draftDigest === "";
  const choices = isDeleted ? [KEEP_MINE] : [KEEP_MINE, TAKE_THEIRS, PUSH_MERGED];
  let text = isDeleted
    ? "it was deleted on Talqing. Keep Mine makes it again."
    : hasMarkers()
      ? "your side and Talqing's are marked. Choose one side, or merge them in the file and push that."
      : "Talqing's changes are now in the file, with yours.";
  for (;;) {
    const uris = documents.map(({ uri }) => uri);
    const choice = await offers.ask(uris, asPlainNotice(`${labelOf(subject)}: ${text}`), choices);
    if (!choice) return undefined;
    if (choice === PUSH_MERGED && hasMarkers()) {
      text = "conflict markers are still in the file. Remove them, or choose one side.";
      continue;
    }
    const restores = !isDeleted && choice !== PUSH_MERGED;
    if (restores && isEdited() && !(await mayDiscardEdits(choice))) continue;
    for (const { document, mine } of files) {
      if (restores && document.getText() !== mine) await setText(document, mine);
      if (document.isDirty && !(await document.save())) return undefined;
    }
    // The job still checks that the draft is the one that the user saw.
    const only = [{ ...subject, fileDigest: undefined }];
    return { job: choice === TAKE_THEIRS ? "pull" : "push", force: true, paths: [subject.file], only };
  }
}
