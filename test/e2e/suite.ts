// Runs inside VS Code's extension host, on a copy of examples/.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type CodeAction,
  type CompletionList,
  commands,
  type DocumentSymbol,
  type Hover,
  languages,
  type MarkdownString,
  type Position,
  Range,
  Selection,
  type TextDocument,
  Uri,
  WorkspaceEdit,
  window,
  workspace,
} from "vscode";
import { type Cases, eventually, runCases } from "./harness";

const folder = workspace.workspaceFolders?.[0]?.uri.fsPath ?? "";
const ask = <T>(provider: string, ...args: unknown[]) =>
  commands.executeCommand<T>(`vscode.execute${provider}Provider`, ...args);
const codesOf = ({ uri }: TextDocument) =>
  languages.getDiagnostics(uri).map(({ code }) => (typeof code === "object" ? code.value : code));
const tabs = () => window.tabGroups.all.flatMap((group) => group.tabs);

async function open(name: string, content?: object): Promise<TextDocument> {
  if (content) writeFileSync(join(folder, name), JSON.stringify(content, null, 2));
  return (await window.showTextDocument(Uri.file(join(folder, name)), { preview: false, viewColumn: 1 })).document;
}

/** The position just after some text. */
function after(document: TextDocument, text: string): Position {
  assert.ok(document.getText().includes(text), `no ${text} in ${document.getText()}`);
  return document.positionAt(document.getText().indexOf(text) + text.length);
}

async function replace(document: TextDocument, before: string, text: string): Promise<void> {
  const end = after(document, before);
  const edit = new WorkspaceEdit();
  edit.replace(document.uri, new Range(document.positionAt(document.offsetAt(end) - before.length), end), text);
  assert.ok(await workspace.applyEdit(edit));
}

async function completions(document: TextDocument, text: string): Promise<string[]> {
  const { items } = await ask<CompletionList>("CompletionItem", document.uri, after(document, text));
  return items.map(({ label }) => (typeof label === "string" ? label : label.label));
}

async function editCode(tool: TextDocument): Promise<TextDocument> {
  const editor = await window.showTextDocument(tool, 1);
  editor.selection = new Selection(after(tool, "handler("), after(tool, "handler("));
  await commands.executeCommand("tooldef.editCode");
  return eventually(() =>
    window.activeTextEditor?.document.languageId === "typescript" ? window.activeTextEditor.document : undefined,
  );
}

const say = (text: string) => ({ kind: "say", config: { text } });
const sourceIn = (tool: TextDocument) =>
  JSON.parse(tool.getText()).operations.find(({ kind }: { kind: string }) => kind === "code").config.source_ts;

const cases: Cases = {
  async "a tool file gets our language and our diagnostics, and no others"() {
    const document = await open("mistakes.tool.json");
    assert.equal(document.languageId, "tool-definition");
    const [first] = await eventually(() =>
      codesOf(document).length === 5 ? languages.getDiagnostics(document.uri) : undefined,
    );
    assert.equal(document.getText(first?.range), "{{userdate.guest_id}}");
    assert.match(first?.message ?? "", /refuse it at save/);
  },

  async "the quick fix turns userdate into userdata"() {
    const document = await open("mistakes.tool.json");
    const at = after(document, "{{userd");
    const [fix] = await ask<CodeAction[]>("CodeAction", document.uri, new Range(at, at));
    assert.ok(fix?.edit && (await workspace.applyEdit(fix.edit)));
    assert.match(document.getText(), /One moment, \{\{userdata\.guest_id\}\}\./);
    await eventually(() => !codesOf(document).includes("unknown-root"));
  },

  async "hover, completion and the outline answer in both dialects"() {
    const book = await open("talqing/book.tool.json");
    const [hover] = await ask<Hover[]>("Hover", book.uri, after(book, "{{args.gue"));
    assert.match((hover?.contents[0] as MarkdownString | undefined)?.value ?? "", /How many people.*keeps its type/s);
    assert.deepEqual(await completions(book, '"day": "{{args.'), ["day", "guests"]);
    const outline = await ask<DocumentSymbol[]>("DocumentSymbol", book.uri);
    assert.deepEqual(
      outline.at(-1)?.children.map(({ name }) => name),
      ["http", "if"],
    );
    assert.deepEqual(await completions(await open("shukai/find-orders.tool.json"), "{{screen."), ["shopId", "route"]);
  },

  async "a warning goes away when another file is saved"() {
    const reader = await open("reader.tool.json", say("{{userdata.allergy}}"));
    await eventually(() => codesOf(reader).includes("unpublished-userdata"));
    const writer = await open("writer.tool.json", {
      kind: "set_variable",
      config: { key: "other", value: 1, store: "userdata" },
    });
    await replace(writer, '"other"', '"allergy"');
    await writer.save();
    await open("reader.tool.json");
    await eventually(() => codesOf(reader).length === 0);
  },

  async "a warning follows a folder that is made, and one that is deleted"() {
    const reader = await open("seat.tool.json", say("{{userdata.seat}}"));
    await eventually(() => codesOf(reader).length === 1);
    const writer = { kind: "set_variable", config: { key: "seat", value: 1, store: "userdata" } };
    await workspace.fs.writeFile(Uri.file(join(folder, "more/seat.tool.json")), Buffer.from(JSON.stringify(writer)));
    await eventually(() => codesOf(reader).length === 0);
    await workspace.fs.delete(Uri.file(join(folder, "more")), { recursive: true });
    await eventually(() => codesOf(reader).length === 1);
  },

  async "a rename reaches tools, prose and scenarios that are not open"() {
    const book = await open("talqing/book.tool.json");
    const edit = await ask<WorkspaceEdit>("DocumentRename", book.uri, after(book, '"key": "book'), "reservation");
    assert.ok(await workspace.applyEdit(edit));
    const textOf = async (name: string) => (await open(`talqing/${name}`)).getText();
    assert.match(await textOf("cancel.tool.jsonc"), /bookings\/\{\{userdata\.reservation\}\}/);
    assert.match(await textOf("host.agent.json"), /\{\{userdata\.reservation\}\}/);
    assert.match(await textOf("book.scenarios.json"), /"reservation": "A7K2"/);
  },

  async "a file that the settings include becomes ours"() {
    const plain = await open("plain.json", say("{{userdate.x}}"));
    assert.equal(plain.languageId, "json");
    const settings = await open("tooldef.json");
    await replace(settings, '"userdata":', '"include": ["plain.json"], "userdata":');
    await settings.save();
    await eventually(async () => codesOf(await open("plain.json")).includes("unknown-root"));
  },

  async "code opens typed, completes an argument, and is saved into its string as one edit"() {
    const tool = await open("talqing/split-bill.tool.json");
    const [before, files] = [tool.getText(), readdirSync(folder, { recursive: true })];
    const source = sourceIn(tool);
    const code = await editCode(tool);
    await eventually(async () => (await completions(code, "share = input.args.")).join() === "guests,total", 90_000);

    await replace(code, "args.total", "args.totl");
    await eventually(() => languages.getDiagnostics(code.uri).some(({ message }) => message.includes("totl")), 60_000);
    // The operation moves while its code is open.
    await replace(tool, '"operations": [', `"operations": [${JSON.stringify(say("Let me see."))},`);
    const moved = tool.getText();
    await replace(code, "args.totl", 'args.total /* "é" \\ */');
    await code.save();
    await eventually(() => sourceIn(tool) === source.replace("args.total", 'args.total /* "é" \\ */'));

    await window.showTextDocument(tool, 1);
    await commands.executeCommand("undo");
    await eventually(() => tool.getText() === moved);
    assert.notEqual(moved, before);
    assert.deepEqual(readdirSync(folder, { recursive: true }), files);
  },

  async "code whose string has changed meanwhile is not written back, and is not lost"() {
    const tool = await open("stale.tool.json", {
      name: "stale",
      operations: [{ kind: "code", config: { source_ts: "export default function handler(input) { return 1; }" } }],
    });
    const code = await editCode(tool);
    await replace(tool, "return 1", "return 2");
    await replace(code, "return 1", "return 3");
    await code.save();
    await window.tabGroups.close(tabs().filter(({ label }) => label === "stale.0.ts"));
    await eventually(() =>
      workspace.textDocuments.some((each) => each.isUntitled && each.getText().includes("return 3")),
    );
    assert.match(sourceIn(tool), /return 2/);
  },

  async "the preview opens beside the tool"() {
    await open("talqing/book.tool.json");
    await commands.executeCommand("tooldef.preview");
    const tab = await eventually(() => tabs().find(({ label }) => label === "Preview book.tool.json"));
    assert.notEqual(tab.group.viewColumn, 1);
  },

  async "a new tool from a template is ours, and the server answers again after a restart"() {
    await commands.executeCommand("tooldef.newTool", "Shukai tool");
    const document = window.activeTextEditor?.document;
    assert.ok(document);
    assert.equal(JSON.parse(document.getText()).name, "find_order");
    await commands.executeCommand("tooldef.restartServer");
    await replace(document, "{{user}}", "{{usr}}");
    await eventually(() => codesOf(document).join() === "unknown-root");
  },
};

export async function run(): Promise<void> {
  const summary = await runCases(cases);
  // An extension host that is killed exits with 0, so the runner also asks for this.
  writeFileSync(join(folder, "..", "summary.txt"), summary);
  assert.match(summary, / 0 failed$/);
}
