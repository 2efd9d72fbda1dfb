import {
  commands,
  type Disposable,
  Range,
  type TextDocument,
  TextEdit,
  Uri,
  WorkspaceEdit,
  window,
  workspace,
} from "vscode";
import { asPlainNotice, type Edit, type FileEdits, isRefusal, type Refusal, SAVE_COMMAND, type Span } from "#protocol";

export const rangeIn = (document: TextDocument, { start, end }: Span): Range =>
  new Range(document.positionAt(start), document.positionAt(end));

export const exists = (uri: Uri): Thenable<boolean> =>
  workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );

/** Makes edits as one step to undo. The file is saved, unless that would also save changes of the user's. */
export async function applyEdits(document: TextDocument, edits: readonly Edit[]): Promise<boolean> {
  const wasDirty = document.isDirty;
  const edit = new WorkspaceEdit();
  edit.set(
    document.uri,
    edits.map((each) => TextEdit.replace(rangeIn(document, each), each.text)),
  );
  const applied = await workspace.applyEdit(edit);
  if (applied && !wasDirty && !document.isUntitled) await document.save();
  return applied;
}

/** The server's fixes to another file end with this. */
export const saveCommand = (): Disposable =>
  commands.registerCommand(SAVE_COMMAND, async (...uris: string[]) => {
    for (const uri of uris) await (await workspace.openTextDocument(Uri.parse(uri))).save();
  });

/** Carries out the server's answer, or shows why it refused. */
export async function applyAnswer(answer: FileEdits | Refusal): Promise<boolean> {
  if (isRefusal(answer)) {
    void window.showWarningMessage(asPlainNotice(answer.refusal));
    return false;
  }
  const uri = Uri.parse(answer.uri);
  if (!(await exists(uri))) await workspace.fs.writeFile(uri, new Uint8Array());
  return applyEdits(await workspace.openTextDocument(uri), answer.edits);
}
