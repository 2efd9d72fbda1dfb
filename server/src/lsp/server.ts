import {
  CodeActionKind,
  createConnection,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { version } from "../../../package.json";
import { serveDiagnostics } from "./diagnostics";
import { FIX_ALL, serveEditing } from "./editing";
import { serveNavigation } from "./navigation";
import { serveExtension } from "./requests";
import { Session } from "./session";
import { serveStructure } from "./structure";
import { serveSync } from "./sync";

const capabilities = ({ client, options }: Session): ServerCapabilities => ({
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  diagnosticProvider: client.textDocument?.diagnostic && { interFileDependencies: true, workspaceDiagnostics: false },
  completionProvider: { triggerCharacters: ["{", ".", '"'] },
  hoverProvider: true,
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.SourceFixAll, FIX_ALL] },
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
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
});

export function serve(): void {
  const connection = createConnection();
  connection.onInitialize((params) => {
    const session = new Session(connection, params);
    serveSync(session, serveDiagnostics(session));
    for (const serveFeatures of [serveEditing, serveNavigation, serveStructure, serveExtension]) serveFeatures(session);
    return { capabilities: capabilities(session), serverInfo: { name: "tooldef", version } };
  });
  connection.listen();
}
