import { expect, test, vi } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { BIN } from "../support/lsp-client.mjs";
import { handler, named, say, set, textOf, tool } from "../support/tools.mjs";
import { editorOn } from "./editor.mjs";

const edited = (client, uri, edits) => TextDocument.applyEdits(client.documents.get(uri), edits);
const whole = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };

test("a diagnostic has its code, source, exact range, related place and fading", async () => {
  const text = JSON.stringify(tool({ a: {} }, say("😀 {{args.b}}")), null, 1).replaceAll("\n", "\r\n");
  const { client, open } = await editorOn({ "a.tool.json": text });
  const uri = open("a.tool.json");
  const [unused, undeclared] = (await client.ask("diagnostic", uri)).items;
  expect(unused).toMatchObject({ code: "unused-arg", severity: 4, tags: [1] });
  expect(undeclared).toMatchObject({
    code: "undeclared-arg",
    severity: 1,
    source: "tooldef",
    relatedInformation: [{ location: { uri } }],
  });
  expect(client.documents.get(uri).getText(undeclared.range)).toBe("{{args.b}}");
});

test("a client that cannot pull gets diagnostics pushed, and those of the saved text on closing", async () => {
  const { client, open, received } = await editorOn({ "a.tool.json": say("{{userdate.a}}") }, { capabilities: {} });
  const pushed = () =>
    received("textDocument/publishDiagnostics").map(({ diagnostics }) => diagnostics.map(({ code }) => code));
  const uri = open("a.tool.json");
  await vi.waitUntil(() => pushed().length === 1, 30_000);
  client.replace(uri, "userdate", "userdata");
  await vi.waitUntil(() => pushed().length === 2, 30_000);
  client.close(uri);
  await vi.waitUntil(() => pushed().length === 3, 30_000);
  expect(pushed()).toEqual([["unknown-root"], ["unpublished-userdata"], ["unknown-root"]]);
});

test("snippets and Markdown go only to a client that announces them", async () => {
  const files = { "a.tool.json": '{ "kind": "say", "config": {  } }' };
  const answers = async (options) => {
    const { client, open } = await editorOn(files, options);
    const uri = open("a.tool.json");
    const [item] = await client.ask("completion", uri, { position: client.after(uri, '"config": { ') });
    const { contents } = await client.ask("hover", uri, { position: client.after(uri, '"sa') });
    return [item.textEdit.newText, item.documentation.kind, contents.kind];
  };
  expect(await answers()).toEqual(['"text": "${1:}"', "markdown", "markdown"]);
  expect(await answers({ capabilities: {} })).toEqual(['"text": ""', "plaintext", "plaintext"]);
});

test("fix-all applies the safe fixes, also those that others bring to light", async () => {
  const { client, open } = await editorOn({ "a.tool.json": '{ "kind": "sya", "config": { "txet": {{agrs.a}} } }' });
  const uri = open("a.tool.json");
  const actions = await client.ask("codeAction", uri, {
    range: whole,
    context: { diagnostics: [], only: ["source.fixAll"] },
  });
  expect(actions.map(({ edit }) => edited(client, uri, edit.changes[uri]))).toEqual([
    '{ "kind": "say", "config": { "text": "{{args.a}}" } }',
  ]);
});

test("a fix that needs new settings is offered only where a file can be created", async () => {
  const creations = async (options) => {
    const { client, open } = await editorOn({ "a.tool.json": say("{{userdata.a}}") }, options);
    const actions = await client.ask("codeAction", open("a.tool.json"), { range: whole, context: { diagnostics: [] } });
    return actions.map(({ edit }) => edit.documentChanges[0].kind);
  };
  expect([await creations(), await creations({ capabilities: {} })]).toEqual([["create", "create"], []]);
});

test("formatting keeps comments, line ends and tokens without quotes, and folding follows it", async () => {
  const { client, open } = await editorOn({
    "a.tool.jsonc": '{"kind":"say", // why\r\n"config":{"text":{{args.a}}}}\r\n',
  });
  const uri = open("a.tool.jsonc");
  const text = edited(
    client,
    uri,
    await client.ask("formatting", uri, { options: { tabSize: 2, insertSpaces: true } }),
  );
  expect(text).toBe('{\r\n  "kind": "say", // why\r\n  "config": {\r\n    "text": {{args.a}}\r\n  }\r\n}\r\n');
  client.replace(uri, client.documents.get(uri).getText(), text);
  expect(await client.ask("foldingRange", uri)).toEqual([
    { startLine: 0, endLine: 4 },
    { startLine: 2, endLine: 3 },
  ]);
});

test("navigation reaches files that are not open, and a refused rename says why", async () => {
  const {
    client,
    open,
    uri: uriOf,
  } = await editorOn({
    "a.tool.json": say("{{userdata.tier}} {{userdata.tier}}"),
    "my tools/b.tool.json": named("login", set("userdata", "tier")),
  });
  const uri = open("a.tool.json");
  const at = { position: client.after(uri, "userdata.t") };
  expect(await client.ask("definition", uri, at)).toMatchObject([{ uri: uriOf("my tools/b.tool.json") }]);
  expect(await client.ask("references", uri, { ...at, context: { includeDeclaration: false } })).toMatchObject([
    { uri },
    { uri },
  ]);
  expect(await client.ask("documentHighlight", uri, at)).toHaveLength(2);
  expect(await client.ask("prepareRename", uri, at)).toMatchObject({ placeholder: "tier" });
  expect(Object.keys((await client.ask("rename", uri, { ...at, newName: "plan" })).changes)).toEqual([
    uri,
    uriOf("my tools/b.tool.json"),
  ]);
  await expect(client.ask("rename", uri, { ...at, newName: "a b" })).rejects.toThrow(/cannot be read by a token/);
  expect(await client.request("workspace/symbol", { query: "login" })).toMatchObject([{ name: "login" }]);
});

test("code lenses are for a client that has their commands", async () => {
  const files = { "a.tool.json": named("a", handler("")) };
  expect((await editorOn(files)).capabilities.codeLensProvider).toBeUndefined();
  const { client, open } = await editorOn(files, { initializationOptions: { commands: true } });
  expect((await client.ask("codeLens", open("a.tool.json"))).map(({ command }) => command.command)).toEqual([
    "tooldef.preview",
    "tooldef.editCode",
  ]);
});

test("an exception in one request is logged, and the server goes on", async () => {
  const { client, open, received } = await editorOn({ "a.tool.json": say("{{nope}}") });
  const uri = open("a.tool.json");
  await expect(client.ask("hover", uri, { position: null })).rejects.toThrow(/Its log says why/);
  expect(received("window/logMessage")).toMatchObject([
    { type: 1, message: expect.stringContaining("textDocument/hover failed") },
  ]);
  expect(await client.codes(uri)).toEqual(["unknown-root"]);
});

test("a file past a limit gets one finding, and the others are still served", async () => {
  const { client, open, uri } = await editorOn({
    "a.tool.json": say("{{nope}}"),
    "deep.tool.json": "[".repeat(100_000),
  });
  client.open(uri("large.tool.json"), textOf(say("é".repeat(2 ** 23))));
  expect([
    await client.codes(uri("large.tool.json")),
    await client.codes(open("deep.tool.json")),
    await client.codes(open("a.tool.json")),
  ]).toEqual([["limit"], ["limit"], ["unknown-root"]]);
});

test("memory stays flat over 10,000 edits and 1,000 opens and closes", async () => {
  // Were each version of this 60 KB text kept, a heap of 48 MB would run out, and the server with it.
  const operations = Array.from({ length: 1000 }, (_, index) => say(`Sentence number ${index}.`));
  const text = textOf(named("a", ...operations));
  const {
    client,
    open,
    uri: uriOf,
  } = await editorOn({ "a.tool.json": text }, { args: ["--max-old-space-size=48", BIN, "lsp", "--stdio"] });
  const uri = open("a.tool.json");
  for (let edit = 0; edit < 10_000; edit++) {
    client.replace(uri, `number ${edit % 1000}.`, `number ${edit % 1000}.x`);
    await client.codes(uri);
  }
  for (let file = 0; file < 1000; file++) {
    const other = uriOf(`b${file}.tool.json`);
    client.open(other, text.replace('"a"', `"b${file}"`));
    await client.codes(other);
    client.close(other);
  }
  expect(await client.codes(uri)).toEqual([]);
}, 300_000);

test("an id has its tool's name as an inlay hint, which follows the tool", async () => {
  const capabilities = { workspace: { inlayHint: { refreshSupport: true } } };
  const agent = { name: "Desk", tools: [{ tool_id: "t-1" }, { tool_id: "book" }, { tool_id: "unknown" }] };
  const files = { "a.tool.json": { id: "t-1", name: "book", operations: [] }, "desk.agent.json": agent };
  const { client, open, received } = await editorOn(files, { capabilities });
  const uri = open("desk.agent.json");
  const range = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };
  const position = client.after(uri, '"t-1"');
  expect(await client.ask("inlayHint", uri, { range })).toMatchObject([{ label: "book", position }]);
  client.replace(open("a.tool.json"), "book", "reserve");
  await vi.waitUntil(() => received("workspace/inlayHint/refresh").length > 0, { timeout: 30_000 });
  expect(await client.ask("inlayHint", uri, { range })).toMatchObject([{ label: "reserve", position }]);
});

test("before a file is renamed, the editor gets the edit of the settings and the move of the scenarios", async () => {
  const workspaceEdit = { documentChanges: true, resourceOperations: ["rename"] };
  const files = {
    "a.tool.json": {},
    "a.scenarios.json": {},
    "c.scenarios.json": {},
    "tooldef.json": { start: ["a.tool.json"] },
  };
  const { client, uri } = await editorOn(files, { capabilities: { workspace: { workspaceEdit } } });
  const renaming = (from, to) =>
    client.request("workspace/willRenameFiles", { files: [{ oldUri: uri(from), newUri: uri(to) }] });
  expect((await renaming("a.tool.json", "b.tool.json")).documentChanges).toMatchObject([
    { textDocument: { uri: uri("tooldef.json") }, edits: [{ newText: '"b.tool.json"' }] },
    { kind: "rename", oldUri: uri("a.scenarios.json"), newUri: uri("b.scenarios.json") },
  ]);
  expect((await renaming("a.tool.json", "c.tool.json")).documentChanges).toHaveLength(1);
  expect(await renaming("notes.txt", "old.txt")).toBeNull();
});

test("before a folder is renamed, the editor gets the edit that keeps each id in the lock with its file", async () => {
  const lockWith = (staging) => `${JSON.stringify({ environments: { staging } }, null, 2)}\n`.replaceAll("\n", "\r\n");
  const before = lockWith({
    "a.tool.json": "1",
    "new/b.tool.json": "gone",
    "old/b.tool.json": "2",
    "old/c.json#x": "3",
  });
  const { client, uri } = await editorOn({ "old/b.tool.json": {}, "tooldef.json": {}, "tooldef.lock.json": before });
  const files = [{ oldUri: uri("old"), newUri: uri("new") }];
  const { changes } = await client.request("workspace/willRenameFiles", { files });
  expect(TextDocument.applyEdits(TextDocument.create("", "", 0, before), changes[uri("tooldef.lock.json")])).toBe(
    lockWith({ "a.tool.json": "1", "new/b.tool.json": "2", "new/c.json#x": "3" }),
  );
});
