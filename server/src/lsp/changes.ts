// Keeps the workspace in step with the editor and the disk.

import {
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type FileEvent,
  type FileSystemWatcher,
  RegistrationRequest,
  WatchKind,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { JSON_GLOB, SOURCE_GLOB, TABS_NOTIFICATION } from "#core";
import { IGNORE_FILE } from "../host/files/ignored";
import { speller } from "../host/files/spelling";
import type { Problems } from "./problems";
import type { Session } from "./session";
import { Watcher } from "./state/watcher";
import { folderPaths, pathOfUri } from "./uris";

/** The last pattern is for folders. When a folder moves, the files in it get no events of their own. */
const WATCHERS: FileSystemWatcher[] = [
  { globPattern: JSON_GLOB, kind: WatchKind.Change },
  { globPattern: SOURCE_GLOB, kind: WatchKind.Change },
  { globPattern: `**/${IGNORE_FILE}`, kind: WatchKind.Change },
  { globPattern: "**/*", kind: WatchKind.Create | WatchKind.Delete },
];

/** The first answer does not wait for folders to be watched. */
const WATCH_AFTER_MS = 20;

function followEditor(session: Session, problems: Problems): void {
  const { connection, workspace } = session;
  const following =
    <P>(what: string, handle: (params: P) => void) =>
    (params: P) => {
      session.guarded(what, () => handle(params));
      problems.typed();
    };

  connection.onDidOpenTextDocument(
    following("opening", ({ textDocument: { uri, languageId, version, text } }) =>
      workspace.opened(TextDocument.create(uri, languageId, version, text)),
    ),
  );
  connection.onDidChangeTextDocument(
    following("an edit", ({ textDocument: { uri, version }, contentChanges }) => {
      const [file, source] = [workspace.open.get(uri), workspace.sources.get(uri)];
      const text = (file ?? source)?.text;
      if (text) TextDocument.update(text, contentChanges, version);
      if (file) workspace.changed(file);
      if (source) workspace.changedSource(source);
    }),
  );
  connection.onDidCloseTextDocument(following("closing", ({ textDocument }) => workspace.closed(textDocument.uri)));
  connection.onNotification(TABS_NOTIFICATION, ({ uris }: { uris: string[] }) => workspace.setTabs(uris));
  connection.onInitialized(() => {
    problems.changed();
    if (session.client.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      // `client.register` would load Node's crypto module, only to make an id.
      const registration = {
        id: "files",
        method: DidChangeWatchedFilesNotification.method,
        registerOptions: { watchers: WATCHERS },
      };
      connection.sendRequest(RegistrationRequest.type, { registrations: [registration] }).catch(() => {});
    }
    if (!session.client.workspace?.workspaceFolders) return;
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

function followDisk(session: Session, problems: Problems): void {
  const { connection, workspace } = session;

  function announced(events: readonly FileEvent[]): void {
    const spell = speller();
    for (const { uri, type } of events) workspace.diskChanged(pathOfUri(uri, spell), type !== FileChangeType.Changed);
    problems.changed();
  }
  connection.onDidChangeWatchedFiles(({ changes }) => announced(changes));
  // A save may be the first news of a new file.
  connection.onDidSaveTextDocument(({ textDocument: { uri } }) => {
    const source = workspace.sources.get(uri);
    if (source) workspace.changedSource(source);
    if (source) problems.changed();
    else announced([{ uri, type: FileChangeType.Created }]);
    for (const listener of workspace.listeners) listener.saved?.();
  });

  // The server watches the disk itself too, since some editors that claim to watch files report only their own saves.
  const watcher = new Watcher(session.isExtension, (changes) => {
    for (const [path, cameOrWent] of changes) workspace.diskChanged(path, cameOrWent);
    problems.changed();
  });
  const timer = setTimeout(() => watcher.follow(workspace.projects.all), WATCH_AFTER_MS);
  workspace.listeners.push({ searched: () => timer.refresh() });
}

export function followChanges(session: Session, problems: Problems): void {
  followEditor(session, problems);
  followDisk(session, problems);
}
