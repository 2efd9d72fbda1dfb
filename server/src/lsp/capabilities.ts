// What the server tells the editor that it can do.
import { CodeActionKind, type ServerCapabilities, TextDocumentSyncKind } from "vscode-languageserver/node";
import { TOKEN_COLOURS } from "#core";
import type { Session } from "./session";

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.tooldef`;
const ACTION_KINDS = [CodeActionKind.QuickFix, CodeActionKind.RefactorExtract, CodeActionKind.SourceFixAll, FIX_ALL];

/** For a client that accepts no edit in a code action. The client runs this, and the server then asks it to make the edit. */
export const APPLY_COMMAND = "tooldef.applyEdit";
/** Runs after the quick fix for a pasted request, since an edit alone cannot say what was left out. */
export const SHOW_REMARKS = "tooldef.showImportRemarks";

export const capabilitiesFor = ({
  client,
  options,
  pullsDiagnostics,
  takesActionLiterals,
}: Session): ServerCapabilities => ({
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  diagnosticProvider: pullsDiagnostics ? { interFileDependencies: true, workspaceDiagnostics: false } : undefined,
  completionProvider: { triggerCharacters: ["{", ".", '"', "/"] },
  codeActionProvider: takesActionLiterals ? { codeActionKinds: ACTION_KINDS } : client.workspace?.applyEdit,
  executeCommandProvider: { commands: [APPLY_COMMAND, SHOW_REMARKS] },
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
