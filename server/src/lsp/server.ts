import {
  createConnection,
  type MessageReader,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { TOKEN_COLOURS } from "#core";
import { version } from "../../../package.json";
import { actionCapabilities, serveActions } from "./actions";
import { followChanges } from "./changes";
import { serveColours } from "./colours";
import { serveEditing } from "./editing";
import { serveMoves } from "./moves";
import { serveNavigation } from "./navigation";
import { Problems } from "./problems";
import { serveExtension } from "./requests";
import { Session } from "./session";
import { serveStructure } from "./structure";
import { StdoutWriter } from "./writer";

const capabilities = ({ client, options, pullsDiagnostics }: Session): ServerCapabilities => ({
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  diagnosticProvider: pullsDiagnostics ? { interFileDependencies: true, workspaceDiagnostics: false } : undefined,
  completionProvider: { triggerCharacters: ["{", ".", '"', "/"] },
  hoverProvider: true,
  inlayHintProvider: true,
  documentFormattingProvider: true,
  documentRangeFormattingProvider: true,
  documentSymbolProvider: true,
  foldingRangeProvider: true,
  selectionRangeProvider: true,
  codeLensProvider: options.commands ? {} : undefined,
  definitionProvider: true,
  referencesProvider: true,
  documentHighlightProvider: true,
  renameProvider: client.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
  workspaceSymbolProvider: true,
  // The extension asks for these only in the prompts that are in use, and so registers them itself.
  semanticTokensProvider: options.commands ? undefined : TOKEN_COLOURS,
  workspace: {
    workspaceFolders: { supported: true, changeNotifications: true },
    fileOperations: { willRename: { filters: [{ scheme: "file", pattern: { glob: "**" } }] } },
  },
});

export function serve(): void {
  // Only when it is given the stream itself does the library end the process with its input.
  const connection = createConnection(process.stdin as unknown as MessageReader, new StdoutWriter());
  connection.onInitialize((params) => {
    const session = new Session(connection, params);
    followChanges(session, new Problems(session));
    for (const serveFeatures of [
      serveEditing,
      serveActions,
      serveNavigation,
      serveMoves,
      serveStructure,
      serveColours,
      serveExtension,
    ])
      serveFeatures(session);
    return {
      capabilities: { ...capabilities(session), ...actionCapabilities(session) },
      serverInfo: { name: "tooldef", version },
    };
  });
  connection.listen();
}
