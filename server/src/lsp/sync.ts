// Keeps the workspace in step with the editor and the disk.

import {
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type FileSystemWatcher,
  WatchKind,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { JSON_GLOB } from "#core";
import { folderPaths, type Session } from "./session";
import { pathOfUri } from "./workspace";

/** A folder's name matches no pattern of ours, and its files get no events of their own when it moves. */
const WATCHERS: FileSystemWatcher[] = [
  { globPattern: JSON_GLOB, kind: WatchKind.Change },
  { globPattern: "**/*", kind: WatchKind.Create | WatchKind.Delete },
];

export function serveSync(session: Session, afterChange: () => void): void {
  const { connection, workspace, client } = session;
  const following =
    <P>(what: string, handle: (params: P) => void) =>
    (params: P) => {
      session.guarded(what, () => handle(params));
      afterChange();
    };

  connection.onDidOpenTextDocument(
    following("opening", ({ textDocument: { uri, languageId, version, text } }) =>
      workspace.opened(TextDocument.create(uri, languageId, version, text)),
    ),
  );
  connection.onDidChangeTextDocument(
    following("an edit", ({ textDocument: { uri, version }, contentChanges }) => {
      const file = workspace.open.get(uri);
      if (!file) return;
      session.runs.edited();
      TextDocument.update(file.text, contentChanges, version);
      workspace.changed(file);
    }),
  );
  connection.onDidCloseTextDocument(following("closing", ({ textDocument }) => workspace.closed(textDocument.uri)));
  // For clients that watch no files, a save is the only sign of a new one.
  connection.onDidSaveTextDocument(
    following("saving", ({ textDocument }) =>
      workspace.diskChanged([{ path: pathOfUri(textDocument.uri), cameOrWent: true }]),
    ),
  );
  connection.onDidChangeWatchedFiles(
    following("watching", ({ changes }) =>
      workspace.diskChanged(
        changes.map(({ uri, type }) => ({ path: pathOfUri(uri), cameOrWent: type !== FileChangeType.Changed })),
      ),
    ),
  );

  connection.onInitialized(() => {
    if (client.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: WATCHERS }).catch(() => {});
    }
    if (!client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(
      following("changing folders", (event) => {
        const [added = [], removed = []] = [event.added, event.removed].map((folders) =>
          folderPaths(folders.map(({ uri }) => uri)),
        );
        workspace.setFolders((folders) => [...folders.filter((folder) => !removed.includes(folder)), ...added]);
      }),
    );
  });
}
