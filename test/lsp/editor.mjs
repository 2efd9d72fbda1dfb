import { onTestFinished } from "vitest";
import { folderWith } from "../support/folder.mjs";
import { LspClient, uriOf } from "../support/lsp-client.mjs";

const CHANGES = { created: 1, changed: 2, deleted: 3 };

/** A server on a new folder. `folders` names the workspace's folders in it. It explores only if it is told to. */
export async function editorOn(files, { folders = [""], args, explore = false, ...options } = {}) {
  const folder = folderWith(files);
  const client = new LspClient(args);
  onTestFinished(() => client.stop());
  const capabilities = await client.start(folders.map(folder.path), {
    ...options,
    initializationOptions: { explore, ...options.initializationOptions },
  });
  const uri = (name) => uriOf(folder.path(name));

  function open(name, languageId) {
    client.open(uri(name), folder.read(name), languageId);
    return uri(name);
  }

  /** Tells the server of changes on disk, given as `{ name: "created" }`. */
  function announce(changes) {
    client.notify("workspace/didChangeWatchedFiles", {
      changes: Object.entries(changes).map(([name, change]) => ({ uri: uri(name), type: CHANGES[change] })),
    });
  }

  const received = (wanted) => client.received.filter(({ method }) => method === wanted).map(({ params }) => params);
  return { ...folder, client, capabilities, uri, open, announce, received };
}
