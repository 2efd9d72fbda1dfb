import { type Disposable, type FileWillRenameEvent, type WorkspaceEdit, workspace } from "vscode";

type Answer = Thenable<WorkspaceEdit | null | undefined>;

/** The renames whose end is awaited, by the first file's URI. One that the user cancels never ends. */
const awaited = new Map<string, Disposable>();

/**
 * The server edits the files that name a renamed file, and VS Code leaves those edits unsaved, where the command line
 * would not see them. This saves each such file after the rename, unless that would also save changes of the user's.
 */
export async function savingAfterMoves(event: FileWillRenameEvent, ask: (event: FileWillRenameEvent) => Answer) {
  const first = String(event.files[0]?.oldUri);
  awaited.get(first)?.dispose();
  const edit = await ask(event);
  const documents = await Promise.all((edit?.entries() ?? []).map(([uri]) => workspace.openTextDocument(uri)));
  const clean = documents.filter(({ isDirty }) => !isDirty).map(({ uri }) => uri.toString());
  if (clean.length === 0) return edit;

  const listener = workspace.onDidRenameFiles(({ files }) => {
    // The edit may rename other files first.
    if (!files.some(({ oldUri }) => oldUri.toString() === first)) return;
    listener.dispose();
    const movedTo = (uri: string) => {
      const move = files.find(({ oldUri }) => `${uri}/`.startsWith(`${oldUri}/`));
      return move ? move.newUri + uri.slice(move.oldUri.toString().length) : uri;
    };
    const edited = new Set(clean.map(movedTo));
    for (const document of workspace.textDocuments) if (edited.has(document.uri.toString())) void document.save();
  });
  awaited.set(first, listener);
  return edit;
}
