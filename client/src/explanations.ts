import { commands, Disposable, type Tab, TabInputCustom, Uri, ViewColumn, window, workspace } from "vscode";
import type { Server } from "./server";

const SCHEME = "tooldef-finding";

/** What a diagnostic's code links to. */
export const EXPLANATION_LINK = `command:tooldef.explain?${encodeURIComponent('["CODE"]')}`;

const isExplanation = ({ input }: Tab) => input instanceof TabInputCustom && input.uri.scheme === SCHEME;

/** Where an explanation is open already, or else beside the user's file. A column is added only if there is just one. */
function columnForExplanations(): ViewColumn {
  const { all, activeTabGroup } = window.tabGroups;
  const own =
    window.activeTextEditor?.viewColumn ?? window.visibleTextEditors[0]?.viewColumn ?? activeTabGroup.viewColumn;
  const group = all.find(({ tabs }) => tabs.some(isExplanation)) ?? all.find(({ viewColumn }) => viewColumn !== own);
  return group?.viewColumn ?? ViewColumn.Beside;
}

/** Each explanation takes the place of the last. */
async function showExplanation(code: string): Promise<void> {
  const uri = Uri.from({ scheme: SCHEME, path: `/${code}.md` });
  const options = { viewColumn: columnForExplanations(), preserveFocus: true };
  await commands.executeCommand("vscode.openWith", uri, "vscode.markdown.preview.editor", options);
  const earlier = window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter((tab) => isExplanation(tab) && (tab.input as TabInputCustom).uri.path !== uri.path);
  await window.tabGroups.close(earlier, true);
}

/** Shows a finding's explanation as a Markdown page. The server has the text, so it needs no network. */
export function explainFindings(server: Server): Disposable {
  return Disposable.from(
    workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ path }) =>
        server.request("tooldef/explain", { code: path.slice(1, -".md".length) }),
    }),
    commands.registerCommand("tooldef.explain", showExplanation),
  );
}
