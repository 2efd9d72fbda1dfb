// The editor asks what else must change before it renames or moves files.
import { existsSync } from "node:fs";
import {
  MessageType,
  type RenameFilesParams,
  ShowMessageNotification,
  type WorkspaceEdit,
} from "vscode-languageserver/node";
import { asPlainNotice, folded, followMoves, jsonAndJsonc, type Move, relativeTo } from "#core";
import { Locator } from "./locator";
import type { Session } from "./session";
import { pathOfUri, uriOfPath } from "./uris";

function editFor({ workspace, client, connection }: Session, { files }: RenameFilesParams): WorkspaceEdit | null {
  const { documentChanges: takesVersions, resourceOperations } = client.workspace?.workspaceEdit ?? {};
  const movesFiles = takesVersions && resourceOperations?.includes("rename");
  const moves = files
    .filter(({ oldUri, newUri }) => oldUri.startsWith("file:") && newUri.startsWith("file:"))
    // The new name is taken as it is typed, since it may differ from the old one only in case.
    .map(({ oldUri, newUri }) => ({ from: pathOfUri(oldUri), to: pathOfUri(newUri, (path) => path) }));
  const isTaken = ({ from, to }: Move) =>
    !movesFiles || jsonAndJsonc(to).some((path) => folded(path) !== folded(from) && existsSync(path));

  workspace.lookAgain();
  const results = workspace.allProjects().map((project) => {
    const result = followMoves(project, moves, isTaken);
    for (const path of result.broken)
      void connection.sendNotification(ShowMessageNotification.type, {
        type: MessageType.Warning,
        message: asPlainNotice(
          `${relativeTo(project.folder, path)} has a syntax error, so its paths may not follow the move. Correct them by hand.`,
        ),
      });
    return { edit: new Locator(workspace, project, "", takesVersions).edit(result.changes), along: result.moves };
  });
  const changes = Object.assign({}, ...results.map(({ edit }) => edit.changes));
  const documentChanges = [
    ...results.flatMap(({ edit }) => edit.documentChanges ?? []),
    ...results.flatMap(({ along }) =>
      along.map(({ from, to }) => ({ kind: "rename" as const, oldUri: uriOfPath(from), newUri: uriOfPath(to) })),
    ),
  ];
  if (documentChanges.length > 0) return { documentChanges };
  return Object.keys(changes).length > 0 ? { changes } : null;
}

export function serveMoves(session: Session): void {
  session.connection.workspace.onWillRenameFiles((params) =>
    session.guarded("renaming files", () => editFor(session, params)),
  );
}
