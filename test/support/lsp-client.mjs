// A language server in a process of its own, for the tests and the benchmark.
import { spawn } from "node:child_process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";

export const BIN = fileURLToPath(new URL("../../dist/tooldef.js", import.meta.url));
export const uriOf = (path) => pathToFileURL(path).href;

export const EDITOR = {
  textDocument: {
    diagnostic: {},
    publishDiagnostics: { relatedInformation: true, tagSupport: { valueSet: [1] } },
    hover: { contentFormat: ["markdown"] },
    completion: { completionItem: { snippetSupport: true, documentationFormat: ["markdown"] } },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } }, isPreferredSupport: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    rename: { prepareSupport: true },
  },
  workspace: {
    workspaceFolders: true,
    diagnostics: { refreshSupport: true },
    didChangeWatchedFiles: { dynamicRegistration: true },
    workspaceEdit: { resourceOperations: ["create"] },
  },
};

export class LspClient {
  /** What the server has sent unasked. */
  received = [];
  documents = new Map();

  constructor(args = [BIN, "lsp", "--stdio"]) {
    this.process = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "inherit"] });
    this.connection = createMessageConnection(
      new StreamMessageReader(this.process.stdout),
      new StreamMessageWriter(this.process.stdin),
    );
    const keep = (method, params) => {
      this.received.push({ method, params });
      return null;
    };
    this.connection.onRequest(keep);
    this.connection.onNotification(keep);
    this.connection.listen();
  }

  async start(folders, { capabilities = EDITOR, initializationOptions } = {}) {
    const workspaceFolders = folders.map((folder) => ({ uri: uriOf(folder), name: folder }));
    const result = await this.request("initialize", {
      processId: null,
      rootUri: null,
      workspaceFolders,
      capabilities,
      initializationOptions,
    });
    this.notify("initialized", {});
    return result.capabilities;
  }

  request(method, params) {
    return this.connection.sendRequest(method, params);
  }

  notify(method, params) {
    void this.connection.sendNotification(method, params);
  }

  open(uri, text, languageId = "tool-definition") {
    this.documents.set(uri, TextDocument.create(uri, languageId, 1, text));
    this.notify("textDocument/didOpen", { textDocument: { uri, languageId, version: 1, text } });
  }

  close(uri) {
    this.documents.delete(uri);
    this.notify("textDocument/didClose", { textDocument: { uri } });
  }

  /** Puts `text` in place of `length` characters at an offset. */
  edit(uri, offset, length, text) {
    const document = this.documents.get(uri);
    const contentChanges = [
      { range: { start: document.positionAt(offset), end: document.positionAt(offset + length) }, text },
    ];
    TextDocument.update(document, contentChanges, document.version + 1);
    this.notify("textDocument/didChange", { textDocument: { uri, version: document.version }, contentChanges });
  }

  replace(uri, before, after) {
    this.edit(uri, this.documents.get(uri).getText().indexOf(before), before.length, after);
  }

  /** The position just after some text. */
  after(uri, text) {
    const document = this.documents.get(uri);
    return document.positionAt(document.getText().indexOf(text) + text.length);
  }

  ask(method, uri, params = {}) {
    return this.request(`textDocument/${method}`, { textDocument: { uri }, ...params });
  }

  async codes(uri) {
    return (await this.ask("diagnostic", uri)).items.map(({ code }) => code);
  }

  stop() {
    this.connection.dispose();
    this.process.kill();
  }
}
