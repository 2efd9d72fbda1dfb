// What the cases that run inside the extension host share. They work on a copy of examples/.
import assert from "node:assert/strict";
import { join } from "node:path";
import {
  type CompletionList,
  commands,
  languages,
  type Position,
  Range,
  Selection,
  type TextDocument,
  Uri,
  WorkspaceEdit,
  window,
  workspace,
} from "vscode";
import { eventually, filesIn } from "./harness";

export const folder = workspace.workspaceFolders?.[0]?.uri.fsPath ?? "";
export const { write } = filesIn(folder);
export const ask = <T>(provider: string, ...args: unknown[]) =>
  commands.executeCommand<T>(`vscode.execute${provider}Provider`, ...args);
export const codesOf = ({ uri }: TextDocument) =>
  languages.getDiagnostics(uri).map(({ code }) => (typeof code === "object" ? code.value : code));
export const tabs = () => window.tabGroups.all.flatMap((group) => group.tabs);

export async function open(name: string, content?: object): Promise<TextDocument> {
  if (content) write(name, content);
  return (await window.showTextDocument(Uri.file(join(folder, name)), { preview: false, viewColumn: 1 })).document;
}

/** The position just after some text. */
export function after(document: TextDocument, text: string): Position {
  assert.ok(document.getText().includes(text), `no ${text} in ${document.getText()}`);
  return document.positionAt(document.getText().indexOf(text) + text.length);
}

export async function replace(document: TextDocument, before: string, text: string): Promise<void> {
  const end = after(document, before);
  const edit = new WorkspaceEdit();
  edit.replace(document.uri, new Range(document.positionAt(document.offsetAt(end) - before.length), end), text);
  assert.ok(await workspace.applyEdit(edit));
}

export async function completions(document: TextDocument, text: string): Promise<string[]> {
  const { items } = await ask<CompletionList>("CompletionItem", document.uri, after(document, text));
  return items.map(({ label }) => (typeof label === "string" ? label : label.label));
}

export async function editCode(tool: TextDocument): Promise<TextDocument> {
  const editor = await window.showTextDocument(tool, 1);
  editor.selection = new Selection(after(tool, "handler("), after(tool, "handler("));
  await commands.executeCommand("tooldef.editCode");
  return eventually(() =>
    window.activeTextEditor?.document.languageId === "typescript" ? window.activeTextEditor.document : undefined,
  );
}

export const say = (text: string) => ({ kind: "say", config: { text } });
export const sourceIn = (tool: TextDocument) =>
  JSON.parse(tool.getText()).operations.find(({ kind }: { kind: string }) => kind === "code").config.source_ts;
