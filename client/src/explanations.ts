import { commands, Disposable, Uri, workspace } from "vscode";
import type { Server } from "./server";

const SCHEME = "tooldef-finding";

/** What a diagnostic's code links to. */
export const EXPLANATION_LINK = `command:tooldef.explain?${encodeURIComponent('["CODE"]')}`;

/** Shows a finding's explanation as a Markdown page. The server has the text, so it needs no network. */
export function explainFindings(server: Server): Disposable {
  return Disposable.from(
    workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ path }) =>
        server.request("tooldef/explain", { code: path.slice(1, -".md".length) }),
    }),
    commands.registerCommand("tooldef.explain", (code: string) =>
      commands.executeCommand("markdown.showPreviewToSide", Uri.from({ scheme: SCHEME, path: `/${code}.md` })),
    ),
  );
}
