import { Disposable, languages, Uri, window, workspace } from "vscode";
import { LANGUAGE } from "#protocol";
import { debounced } from "./debounce";
import type { Server } from "./server";

/** Shows the active file's dialect, and the settings that govern it, beside its language in the status bar. */
export function showStatus(server: Server): Disposable {
  const item = languages.createLanguageStatusItem("tooldef.status", { language: LANGUAGE });
  item.name = "tooldef";

  const update = debounced(100, async () => {
    const document = window.activeTextEditor?.document;
    if (document?.languageId !== LANGUAGE) return;
    const { label, settingsUri } = await server.request("tooldef/fileInfo", { uri: document.uri.toString() });
    const settings = settingsUri && Uri.parse(settingsUri);
    item.text = label;
    item.detail = settings ? workspace.asRelativePath(settings) : "No tooldef.json";
    item.command = settings
      ? { title: "Open settings", command: "vscode.open", arguments: [settings] }
      : { title: "Show log", command: "tooldef.showLog" };
  });

  update();
  return Disposable.from(
    item,
    ...[
      window.onDidChangeActiveTextEditor,
      workspace.onDidOpenTextDocument,
      workspace.onDidChangeTextDocument,
      server.onDidChangeFiles,
    ].map((event) => event(update)),
  );
}
