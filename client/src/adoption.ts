// JSON files of other names: those that the settings include become ours, and a tool that they miss gets one offer.
import { Disposable, languages, type Memento, type TextDocument, Uri, window, workspace } from "vscode";
import { mayBeTool } from "#hints";
import { LANGUAGE, SETTINGS_FILE } from "#protocol";
import { applyAnswer, asPlainNotice, exists } from "./edits";
import type { Server } from "./server";

const INCLUDE = "Include it";

async function hasSettingsAbove(uri: Uri): Promise<boolean> {
  const folder = Uri.joinPath(uri, "..");
  return folder.path !== uri.path && ((await exists(Uri.joinPath(folder, SETTINGS_FILE))) || hasSettingsAbove(folder));
}

export function adoptPlainFiles(server: Server, memory: Memento): Disposable {
  /** The files that we gave our language, and the one that they had. */
  const adopted = new Map<string, string>();

  async function offer(document: TextDocument): Promise<void> {
    const uri = document.uri.toString();
    if (memory.get(`offered ${uri}`)) return;
    await memory.update(`offered ${uri}`, true);
    const message = `${workspace.asRelativePath(document.uri)} looks like a Talqing tool. tooldef checks it once tooldef.json includes it.`;
    if ((await window.showInformationMessage(asPlainNotice(message), INCLUDE)) !== INCLUDE) return;
    await applyAnswer(await server.request("tooldef/include", { uri }));
  }

  async function consider(document: TextDocument): Promise<void> {
    const uri = document.uri.toString();
    const { languageId } = document;
    const before = adopted.get(uri);
    const isPlain = languageId === "json" || languageId === "jsonc";
    // One that we adopted and that is plain again was changed back by the user.
    if (document.uri.scheme !== "file" || (before ? languageId !== LANGUAGE : !isPlain)) return;
    const text = isPlain && mayBeTool(document.getText()) ? document.getText() : undefined;
    if (isPlain && !text && !(await hasSettingsAbove(document.uri))) return;

    const { standing } = await server.request("tooldef/fileInfo", { uri, text });
    if (document.isClosed) return;
    if (standing === "included" && isPlain) {
      adopted.set(uri, languageId);
      await languages.setTextDocumentLanguage(document, LANGUAGE);
    } else if (standing !== "included" && before) {
      adopted.delete(uri);
      await languages.setTextDocumentLanguage(document, before);
    } else if (standing === "overlooked") await offer(document);
  }

  const considerAll = () => workspace.textDocuments.forEach(consider);
  considerAll();
  return Disposable.from(
    workspace.onDidOpenTextDocument(consider),
    workspace.onDidCloseTextDocument((document) => document.isClosed && adopted.delete(document.uri.toString())),
    server.onDidChangeFiles(considerAll),
  );
}
