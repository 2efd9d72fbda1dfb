// The commands that open the preview panel, and the events that it follows. There is at most one panel.
import { commands, Disposable, Uri, ViewColumn, type WebviewPanel, window, workspace } from "vscode";
import { kindOf, LANGUAGE, SHOW_SCENARIO, type ShowScenario } from "#protocol";
import { debounced } from "../debounce";
import type { Server } from "../server";
import type { PanelAction } from "./actions";
import { type Choices, NO_CHOICES } from "./choices";
import { loadPage } from "./html";
import type { SavedState } from "./messages";
import { PreviewPanel } from "./panel";

const VIEW_TYPE = "tooldef.preview";

const holdsNoTool = ({ path }: Uri) => ["scenarios", "settings"].includes(kindOf(path));

export function previewCommands(server: Server, extensionUri: Uri, actions: readonly PanelAction[] = []): Disposable {
  let panel: PreviewPanel | undefined;
  /** What was typed in the panel that was closed last. The next one starts with it. */
  let files = NO_CHOICES.files;

  function adopt(view: WebviewPanel, choices: Choices): PreviewPanel {
    const adopted = new PreviewPanel(view, server, actions, choices);
    loadPage(view, extensionUri);
    view.onDidDispose(() => {
      files = adopted.close().files;
      panel = undefined;
    });
    panel = adopted;
    return adopted;
  }

  function opened(): PreviewPanel {
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    panel?.view.reveal(undefined, true);
    return (
      panel ?? adopt(window.createWebviewPanel(VIEW_TYPE, "Preview", place, { enableFindWidget: true }), { files })
    );
  }

  // Without a pause, the request might reach the server before the edit does.
  const refreshSoon = debounced(1, () => panel?.refresh());

  return Disposable.from(
    commands.registerCommand("tooldef.preview", (target?: Uri | string, tool?: unknown) => {
      const uri = typeof target === "string" ? Uri.parse(target) : (target ?? window.activeTextEditor?.document.uri);
      if (!uri) return void window.showInformationMessage("Open a tool or an agent to preview it.");
      return opened().show(uri, typeof tool === "string" ? tool : undefined);
    }),
    commands.registerCommand(SHOW_SCENARIO, (target: ShowScenario) => opened().showScenario(target)),
    window.registerWebviewPanelSerializer(VIEW_TYPE, {
      async deserializeWebviewPanel(view, saved: SavedState | undefined) {
        // VS Code restores a hidden panel only once it is shown, and by then there may be another.
        if (panel || saved?.choices?.uri === undefined) view.dispose();
        else adopt(view, saved.choices);
      },
    }),
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      // An output channel is a text document too.
      if (contentChanges.length > 0 && document.uri.scheme !== "output") panel?.dropNotices();
      if (document.languageId === LANGUAGE || server.sources.has(document.uri)) refreshSoon();
    }),
    workspace.onDidRenameFiles((event) => {
      for (const { oldUri, newUri } of event.files) panel?.followRename(oldUri, newUri);
      refreshSoon();
    }),
    server.onDidChangeFiles(refreshSoon),
    window.onDidChangeActiveTextEditor((editor) => {
      if (editor?.document.languageId !== LANGUAGE || holdsNoTool(editor.document.uri)) return;
      panel?.followEditor(editor.document.uri);
      refreshSoon();
    }),
  );
}
