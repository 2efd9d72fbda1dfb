// Code and prompts in files of their own, as any editor sees them.
import { expect, test, vi } from "vitest";
import { EDITOR } from "../support/lsp-client.mjs";
import { code, file, named, say, tool } from "../support/tools.mjs";
import { editorOn } from "./editor.mjs";

const PUSHED = { capabilities: { ...EDITOR, workspace: { ...EDITOR.workspace, diagnostics: undefined } } };
const SOURCE = "export default (input) => input.args.total;\n";
const FILES = {
  "a.tool.json": tool({ total: { type: "number" } }, code(file("./a.ts"))),
  "a.ts": SOURCE,
  "a.agent.json": { name: "A", vars: [{ name: "shop" }], prompt: file("./prompts/a.md") },
  "prompts/a.md": "Welcome to\r\n{{vars.shop}}.\r\n",
  "README.md": "{{userdate.a}} {{vars.}}",
};
const at = (position) => ({ range: { start: position, end: position }, context: { diagnostics: [] } });

/** Waits until the last diagnostics that were sent for a file have these codes. */
const shows = ({ received, uri }, name, codes) =>
  vi.waitFor(
    () => {
      const last = received("textDocument/publishDiagnostics").findLast((each) => each.uri === uri(name));
      expect(last?.diagnostics.map(({ code }) => code)).toEqual(codes);
    },
    { timeout: 30_000 },
  );

test("findings follow a source on disk, its unsaved text, and its tool", async () => {
  const editor = await editorOn({ ...FILES, "a.ts": SOURCE.replace("total", "totl") }, PUSHED);
  const { client, open, write, announce } = editor;
  await shows(editor, "a.ts", ["undeclared-arg"]);
  write("a.ts", SOURCE);
  announce({ "a.ts": "changed" });
  await shows(editor, "a.ts", []);

  const source = open("a.ts", "typescript");
  client.replace(source, "total", "count");
  await shows(editor, "a.ts", ["undeclared-arg"]);
  const json = open("a.tool.json");
  client.replace(json, '"total"', '"count"');
  await shows(editor, "a.ts", []);
  client.close(source);
  await shows(editor, "a.ts", ["undeclared-arg"]);
  client.replace(json, "./a.ts", "./b.ts");
  await shows(editor, "a.ts", []);
  await shows(editor, "a.tool.json", ["missing-file"]);
  write("b.ts", SOURCE.replace("total", "count"));
  announce({ "b.ts": "created" });
  await shows(editor, "a.tool.json", []);
});

test("a helper that two tools share has each finding once, for a client that asks", async () => {
  const { client, open } = await editorOn({
    "a.tool.json": named("a", code(file("./a.ts"))),
    "b.tool.json": named("b", code(file("./a.ts"))),
    "a.ts": 'import { encode } from "./lib";\nexport default () => encode();',
    "lib.ts": "\nexport const encode = () => btoa('a');",
  });
  const { items } = await client.ask("diagnostic", open("lib.ts", "typescript"));
  expect(items).toMatchObject([{ code: "unavailable-global", range: { start: { line: 1, character: 28 } } }]);
});

test("a client that asks is told to ask again when a source's tool changes", async () => {
  const { client, open, received } = await editorOn(FILES);
  const [source, json] = [open("a.ts", "typescript"), open("a.tool.json")];
  expect(await client.codes(source)).toEqual([]);
  const refreshes = () => received("workspace/diagnostic/refresh").length;
  await vi.waitFor(() => expect(refreshes()).toBeGreaterThan(0), { timeout: 30_000 });
  const before = refreshes();
  client.replace(json, '"total"', '"count"');
  await vi.waitFor(() => expect(refreshes()).toBeGreaterThan(before), { timeout: 30_000 });
  expect(await client.codes(source)).toEqual(["undeclared-arg"]);
});

test("a prompt's file has completion, hover, definition, rename and colour", async () => {
  const { client, open, uri } = await editorOn(FILES);
  const prompt = open("prompts/a.md", "markdown");
  const position = client.after(prompt, "vars.sh");
  const range = { start: { line: 1, character: 7 }, end: { line: 1, character: 11 } };
  expect(await client.ask("completion", prompt, { position })).toMatchObject([{ label: "shop", textEdit: { range } }]);
  expect((await client.ask("hover", prompt, { position })).range.start).toEqual({ line: 1, character: 0 });
  expect(await client.ask("definition", prompt, { position })).toMatchObject([{ uri: uri("a.agent.json") }]);
  const { changes } = await client.ask("rename", prompt, { position, newName: "store" });
  expect(changes).toEqual({ [uri("a.agent.json")]: [expect.anything()], [prompt]: [{ range, newText: "store" }] });
  const { data } = await client.ask("semanticTokens/full", prompt);
  expect(data).toEqual([1, 0, 2, 0, 0, 0, 2, 4, 1, 0, 0, 4, 5, 2, 0, 0, 5, 2, 0, 0]);
});

test("a file that no tool names gets no answers, and what is not ours in code is left to TypeScript", async () => {
  const { client, open } = await editorOn(FILES);
  const [readme, source] = [open("README.md", "markdown"), open("a.ts", "typescript")];
  const position = client.after(readme, "vars.");
  expect(await client.codes(readme)).toEqual([]);
  for (const method of ["completion", "hover", "prepareRename", "semanticTokens/full", "documentSymbol"])
    expect(await client.ask(method, readme, { position })).toBeNull();
  expect(await client.ask("prepareRename", source, { position: client.after(source, "(in") })).toBeNull();
  expect(await client.ask("formatting", source, { options: { tabSize: 2, insertSpaces: true } })).toBeNull();
});

test("a fix edits the source or its tool, and the extension saves the one that is out of sight", async () => {
  const files = { ...FILES, "a.ts": SOURCE.replace("total", "totl") };
  const { client, open, uri } = await editorOn(files, { initializationOptions: { commands: true } });
  const source = open("a.ts", "typescript");
  const actions = await client.ask("codeAction", source, at(client.after(source, "tot")));
  const summary = actions.map(({ edit, command }) => [Object.keys(edit.changes ?? {}), command?.arguments]);
  expect(summary).toContainEqual([[source], undefined]);
  expect(summary).toContainEqual([[uri("a.tool.json")], [uri("a.tool.json")]]);
});

test("a string moves into a new file, and a path completes", async () => {
  const { client, open, uri } = await editorOn({ ...FILES, "b.agent.json": { prompt: "Hi\nthere" }, "b.md": "Taken" });
  const agent = open("b.agent.json");
  const [{ kind, edit }] = await client.ask("codeAction", agent, at(client.after(agent, "Hi")));
  expect(kind).toBe("refactor.extract");
  expect(edit.documentChanges).toMatchObject([
    { kind: "create", uri: uri("b-2.md") },
    { edits: [{ newText: "Hi\nthere\n" }] },
    { edits: [{ newText: '{ "$file": "./b-2.md" }' }] },
  ]);
  const other = open("a.agent.json");
  const labels = async (text) =>
    (await client.ask("completion", other, { position: client.after(other, text) })).map(({ label }) => label);
  expect((await labels('"./')).sort()).toEqual(["README.md", "b.md", "prompts/"]);
  expect(await labels("prompts/")).toEqual(["a.md"]);
});

test("the panel's run follows unsaved code, and the extension is told which files are in use", async () => {
  const published = { publish_fields: [{ path: "word", store: "tooldata" }] };
  const files = {
    "a.tool.json": named("a", code(file("./a.ts"), published), say("{{tooldata.word}}")),
    "a.ts": 'export default () => ({ word: "saved" });',
  };
  const { client, open, uri, received } = await editorOn(files, { initializationOptions: { commands: true } });
  const json = open("a.tool.json");
  await vi.waitFor(() => expect(received("tooldef/sources")).toEqual([{ uris: [uri("a.ts")] }]), { timeout: 30_000 });
  client.replace(open("a.ts", "typescript"), "saved", "typed");
  const preview = JSON.stringify(await client.request("tooldef/preview", { uri: json, values: {} }));
  expect(preview).toContain("typed");
  expect(preview).not.toContain("saved");
});
