// New files open unsaved, under the name that they will be saved as.
import { type TextEditor, Uri, window, workspace } from "vscode";
import { jsonAndJsonc, LANGUAGE } from "#protocol";
import { exists } from "./edits";

/** Beside the file that the user is working on, or else at the top of the workspace. */
function folderForNewFiles(): Uri | undefined {
  const active = window.activeTextEditor?.document.uri;
  return active && workspace.getWorkspaceFolder(active)
    ? Uri.joinPath(active, "..")
    : workspace.workspaceFolders?.[0]?.uri;
}

async function isTaken(folder: Uri, name: string): Promise<boolean> {
  const { path } = Uri.joinPath(folder, name);
  if (workspace.textDocuments.some(({ uri, isUntitled }) => isUntitled && uri.path === path)) return true;
  return (await Promise.all(jsonAndJsonc(name).map((each) => exists(Uri.joinPath(folder, each))))).includes(true);
}

/** `name`, or if a file has that already, `name` with a number before its first dot. */
async function freePlace(folder: Uri, name: string, count = 1): Promise<Uri> {
  const numbered = count === 1 ? name : name.replace(".", `-${count}.`);
  return (await isTaken(folder, numbered)) ? freePlace(folder, name, count + 1) : Uri.joinPath(folder, numbered);
}

/** Opens an empty, unsaved file such as `book.tool.json`. With no workspace it asks where, and the user may cancel. */
export async function openNewFile(name: string): Promise<TextEditor | undefined> {
  const folder = folderForNewFiles();
  const place = folder ? await freePlace(folder, name) : await window.showSaveDialog({ defaultUri: Uri.file(name) });
  if (!place) return undefined;
  // An unsaved file can be tied only to a path on disk.
  const document = await (place.scheme === "file"
    ? workspace.openTextDocument(place.with({ scheme: "untitled" }))
    : workspace.openTextDocument({ language: LANGUAGE }));
  return window.showTextDocument(document);
}
