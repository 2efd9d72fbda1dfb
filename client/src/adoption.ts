// JSON files of other names. If the settings include such a file, it gets our language. If it looks like a tool, the
// user is asked whether to include it.
import {
  Disposable,
  languages,
  type Memento,
  type TabChangeEvent,
  TabInputText,
  type TextDocument,
  Uri,
  window,
  workspace,
} from "vscode";
import { mayBeTool } from "#hints";
import { asPlainNotice, LANGUAGE, SETTINGS_FILE } from "#protocol";
import { applyAnswer, exists } from "./edits";
import type { Server } from "./server";

const INCLUDE = "Include it";
const NEVER = "Never for this file";

async function hasSettingsAbove(uri: Uri): Promise<boolean> {
  const folder = Uri.joinPath(uri, "..");
  return folder.path !== uri.path && ((await exists(Uri.joinPath(folder, SETTINGS_FILE))) || hasSettingsAbove(folder));
}

export function adoptPlainFiles(server: Server, memory: Memento): Disposable {
  /** For each file that was given our language, the language that it had before. */
  const adopted = new Map<string, string>();

  /** The files that have had the offer since their tabs were opened. */
  const offered = new Set<string>();

  async function offer(document: TextDocument): Promise<void> {
    const uri = document.uri.toString();
    if (window.activeTextEditor?.document !== document || offered.has(uri) || memory.get(`declined ${uri}`)) return;
    offered.add(uri);
    const message = `${workspace.asRelativePath(document.uri)} looks like an agent's tool. tooldef checks it once ${SETTINGS_FILE} includes it.`;
    const answer = await window.showInformationMessage(asPlainNotice(message), INCLUDE, NEVER);
    if (answer === NEVER) await memory.update(`declined ${uri}`, true);
    if (answer === INCLUDE) await applyAnswer(await server.request("tooldef/include", { uri }));
  }

  function forgetOffers({ closed }: TabChangeEvent): void {
    for (const { input } of closed) if (input instanceof TabInputText) offered.delete(input.uri.toString());
  }

  async function consider(document: TextDocument): Promise<void> {
    const uri = document.uri.toString();
    const { languageId } = document;
    const before = adopted.get(uri);
    const isPlain = languageId === "json" || languageId === "jsonc";
    // If a file was given our language and is plain JSON again, the user changed it back.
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
    window.onDidChangeActiveTextEditor((editor) => editor && consider(editor.document)),
    window.tabGroups.onDidChangeTabs(forgetOffers),
    server.onDidChangeFiles(considerAll),
  );
}
