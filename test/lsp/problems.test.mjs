// The editor's list of problems: it has the whole workspace, and is never stale.
import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { folderWith } from "../support/folder.mjs";
import { EDITOR, uriOf } from "../support/lsp-client.mjs";
import { named, say, set, textOf } from "../support/tools.mjs";
import { editorOn } from "./editor.mjs";

const [READER, WRITER, BROKEN] = [say("{{userdata.tier}}"), set("userdata", "tier"), say("{{nope}}")];
const WARNED = ["unpublished-userdata"];
const PATIENCE = { timeout: 30_000 };

const CLIENTS = {
  pulls: {},
  "is sent them": { capabilities: {} },
  "pulls, and cannot be told to again": { capabilities: { textDocument: { diagnostic: {} } } },
};
/** It watches the workspace itself, so the server hears only what a test announces. */
const EXTENSION = { initializationOptions: { commands: true } };

/** Waits until the files that have been sent diagnostics, and their codes, are just these. */
function shows({ received, uri }, wanted) {
  const list = () => {
    const latest = new Map(received("textDocument/publishDiagnostics").map((each) => [each.uri, each.diagnostics]));
    const filled = [...latest].filter(([, diagnostics]) => diagnostics.length > 0);
    return Object.fromEntries(
      filled.map(([at, all]) => [at.replace(uri(""), "").slice(1), all.map(({ code }) => code)]),
    );
  };
  return vi.waitFor(() => expect(list()).toEqual(wanted), PATIENCE);
}

describe.each(Object.entries(CLIENTS))("for a client that %s", (kind, options) => {
  const pulls = kind === "pulls";

  test("it has every closed file of every project, and follows an edit to an open one", async () => {
    const editor = await editorOn(
      {
        "a.tool.json": READER,
        "b.tool.json": [set("userdata", "other"), BROKEN],
        "inner/tooldef.json": { secret: [] },
        "inner/latin.tool.json": Buffer.from('"é"', "latin1"),
        ".gitignore": "dist",
        "dist/a.tool.json": BROKEN,
      },
      options,
    );
    expect(editor.capabilities.diagnosticProvider !== undefined).toBe(pulls);
    const inner = { "inner/tooldef.json": ["unknown-field"], "inner/latin.tool.json": [undefined] };
    const all = { ...inner, "a.tool.json": WARNED, "b.tool.json": ["unknown-root"] };
    await shows(editor, all);
    const writer = editor.open("b.tool.json");
    editor.client.replace(writer, "other", "tier");
    // What a client pulls must not be in the list twice.
    await shows(editor, pulls ? inner : { ...inner, "b.tool.json": ["unknown-root"] });
    editor.client.close(writer);
    await shows(editor, all);
  });
});

test("an open file is sent its diagnostics anew, where the client cannot be told to pull", async () => {
  const editor = await editorOn({ "a.tool.json": READER }, CLIENTS["pulls, and cannot be told to again"]);
  editor.open("a.tool.json");
  await shows(editor, { "a.tool.json": WARNED });
  editor.client.open(editor.uri("b.tool.json"), textOf(WRITER));
  await shows(editor, {});
});

test("it follows the disk where the editor tells of nothing", async () => {
  const editor = await editorOn({ "a.tool.json": READER }, { capabilities: {} });
  await shows(editor, { "a.tool.json": WARNED });
  for (let round = 0; round < 2; round++) {
    editor.write("new/deep/b.tool.json", [WRITER, BROKEN]);
    await shows(editor, { "new/deep/b.tool.json": ["unknown-root"] });
    editor.write("new/deep/b.tool.json", WRITER);
    await shows(editor, {});
    rmSync(editor.path("new"), { recursive: true });
    await shows(editor, { "a.tool.json": WARNED });
  }
});

test("it follows .gitignore, the settings and the workspace's folders", async () => {
  const editor = await editorOn({ "dist/a.tool.json": BROKEN }, EXTENSION);
  const listed = { "dist/a.tool.json": ["unknown-root"] };
  await shows(editor, listed);
  for (const [name, content, change, wanted] of [
    [".gitignore", "dist", "created", {}],
    [".gitignore", "other", "changed", listed],
    ["tooldef.json", { exclude: ["dist"] }, "created", {}],
    ["tooldef.json", {}, "changed", listed],
  ]) {
    editor.write(name, content);
    editor.announce({ [name]: change });
    await shows(editor, wanted);
  }
  const removed = [{ uri: editor.uri(""), name: "" }];
  editor.client.notify("workspace/didChangeWorkspaceFolders", { event: { added: [], removed } });
  await shows(editor, {});
});

test("a removed folder takes its findings along, also after a quick fix has opened its settings", async () => {
  const files = { "one/a.tool.json": BROKEN, "one/tooldef.json": { secret: [] }, "two/b.tool.json": BROKEN };
  const editor = await editorOn(files, { ...EXTENSION, folders: ["one", "two"] });
  const [inSettings, other] = [{ "one/tooldef.json": ["unknown-field"] }, { "two/b.tool.json": ["unknown-root"] }];
  const settings = editor.open("one/tooldef.json");
  await shows(editor, { "one/a.tool.json": ["unknown-root"], ...inSettings, ...other });
  const folders = [{ uri: editor.uri("one"), name: "" }];
  editor.client.notify("workspace/didChangeWorkspaceFolders", { event: { added: [], removed: folders } });
  await shows(editor, { ...inSettings, ...other });
  editor.client.notify("tooldef/tabs", { uris: [] });
  await shows(editor, other);
  editor.client.notify("tooldef/tabs", { uris: [settings] });
  await shows(editor, { ...inSettings, ...other });
  editor.client.notify("workspace/didChangeWorkspaceFolders", { event: { added: folders, removed: [] } });
  await shows(editor, { "one/a.tool.json": ["unknown-root"], ...inSettings, ...other });
});

test.each([false, true])(
  "a nested project follows `exclude` and .gitignore. Its settings are open: %s",
  async (isOpen) => {
    const inner = { "inner/tooldef.json": {}, "inner/a.tool.json": BROKEN };
    const deep = { "inner/deep/tooldef.json": {}, "inner/deep/b.tool.json": BROKEN };
    const editor = await editorOn({ "tooldef.json": {}, ".gitignore": "", ...inner, ...deep }, EXTENSION);
    if (isOpen) editor.open("inner/tooldef.json");
    const listed = { "inner/a.tool.json": ["unknown-root"], "inner/deep/b.tool.json": ["unknown-root"] };
    await shows(editor, listed);
    for (const [name, content, wanted] of [
      ["tooldef.json", { exclude: ["inner"] }, {}],
      ["tooldef.json", {}, listed],
      [".gitignore", "inner", {}],
      [".gitignore", "other", listed],
    ]) {
      editor.write(name, content);
      editor.announce({ [name]: "changed" });
      await shows(editor, wanted);
    }
  },
);

test("a file that is moved under its tab is no second tool, until it is saved again", async () => {
  const { client, open, path, write, announce } = await editorOn({ "a.tool.json": named("a", say("Hi")) }, EXTENSION);
  const old = open("a.tool.json");
  expect(await client.codes(old)).toEqual([]);
  renameSync(path("a.tool.json"), path("b.tool.json"));
  announce({ "a.tool.json": "deleted", "b.tool.json": "created" });
  const moved = open("b.tool.json");
  expect([await client.codes(old), await client.codes(moved)]).toEqual([[], []]);
  write("a.tool.json", named("a", say("Hi")));
  client.notify("textDocument/didSave", { textDocument: { uri: old } });
  expect(await client.codes(moved)).toEqual(["duplicate-name"]);
});

test("a deleted file that VS Code keeps open leaves the list, until someone types in it", async () => {
  const editor = await editorOn({ "a.tool.json": BROKEN }, EXTENSION);
  const uri = editor.open("a.tool.json");
  await shows(editor, { "a.tool.json": ["unknown-root"] });
  rmSync(editor.path("a.tool.json"));
  editor.announce({ "a.tool.json": "deleted" });
  await shows(editor, {});
  editor.client.edit(uri, 0, 0, " ");
  await shows(editor, { "a.tool.json": ["unknown-root"] });
});

test("a linked file follows its target, in the workspace and outside it", async () => {
  const outside = folderWith({ "c.json": say("Hi") });
  const editor = await editorOn({ "a.tool.json": READER, "real/b.json": say("Hi") }, { ...EXTENSION, folders: [] });
  const { client, write, path, announce } = editor;
  write("tooldef.json", {});
  symlinkSync("real/b.json", path("b.tool.json"));
  symlinkSync(outside.path("c.json"), path("c.tool.json"));
  const uri = editor.open("a.tool.json");
  expect(await client.codes(uri)).toEqual(WARNED);
  write("real/b.json", WRITER);
  announce({ "real/b.json": "changed" });
  expect(await client.codes(uri)).toEqual([]);
  await shows(editor, {});
  outside.write("c.json", BROKEN);
  await shows(editor, { "c.tool.json": ["unknown-root"] });
});

test("tags and related places go only to a client that announces them", async () => {
  const tool = { ...named("a", say("Hi")), json_schema: { properties: { idle: {} } } };
  const { client, open } = await editorOn({ "a.tool.json": tool, "b.tool.json": tool }, { capabilities: {} });
  const { items } = await client.ask("diagnostic", open("a.tool.json"));
  expect(items.map(({ code }) => code)).toEqual(expect.arrayContaining(["duplicate-name", "unused-arg"]));
  expect(items.filter(({ tags, relatedInformation }) => tags ?? relatedInformation)).toEqual([]);
});

describe("in a large project", () => {
  const crowd = Object.fromEntries(Array.from({ length: 1500 }, (_, at) => [`crowd/${at}.tool.json`, say("Hi")]));
  const files = { ...crowd, "a.tool.json": [READER, BROKEN, say("{{userdata.plan}}")], "z.tool.json": WRITER };

  test("the first answer has what needs no neighbour, and the client is told when there is more", async () => {
    const { client, open, received } = await editorOn(files);
    const uri = open("a.tool.json");
    expect(await client.codes(uri)).toEqual(["unknown-root"]);
    await vi.waitUntil(() => received("workspace/diagnostic/refresh").length > 0, PATIENCE);
    expect(await client.codes(uri)).toEqual(["unknown-root", ...WARNED]);
  });

  test("a client that is sent diagnostics gets the rest unasked", async () => {
    const editor = await editorOn(files, { capabilities: {} });
    editor.open("a.tool.json");
    await shows(editor, { "a.tool.json": ["unknown-root", ...WARNED] });
  });

  test("a feature waits for the project, and so does a pull that cannot be repeated", async () => {
    const [one, other] = [await editorOn(files), await editorOn(files, { capabilities: {} })];
    const uri = one.open("a.tool.json");
    const found = await one.client.ask("definition", uri, { position: one.client.after(uri, "userdata.ti") });
    expect(found).toMatchObject([{ uri: one.uri("z.tool.json") }]);
    expect(await other.client.codes(other.open("a.tool.json"))).toEqual(["unknown-root", ...WARNED]);
  });
});

describe("an edit across files", () => {
  const versioned = { workspaceEdit: { documentChanges: true, resourceOperations: ["create"] } };
  const options = { ...EXTENSION, capabilities: { ...EDITOR, workspace: versioned } };

  test("fits files that changed, came and went unannounced, and has the versions of open ones", async () => {
    const editor = await editorOn({ "a.tool.json": WRITER, "b.tool.json": READER, "c.tool.json": READER }, options);
    const { client, write, path } = editor;
    const uri = editor.open("a.tool.json");
    client.edit(uri, 0, 0, " ");
    await client.codes(uri);
    write("b.tool.json", `\n${textOf(READER)}`);
    rmSync(path("c.tool.json"));
    mkdirSync(path("new"));
    write("new/d.tool.json", READER);
    const { documentChanges } = await client.ask("rename", uri, {
      position: client.after(uri, '"ti'),
      newName: "level",
    });
    expect(documentChanges.map(({ textDocument, edits }) => [textDocument, edits[0].range.start.line])).toEqual([
      [{ uri, version: 2 }, 0],
      [{ uri: editor.uri("b.tool.json"), version: null }, 1],
      [{ uri: uriOf(path("new/d.tool.json")), version: null }, 0],
    ]);
  });

  test("reaches scenarios whose name is in another case", async () => {
    const tool = { ...named("a", say("{{args.day}}")), json_schema: { properties: { day: {} } } };
    const scenarios = { scenarios: [{ name: "s", given: { args: { day: 1 } } }] };
    const { client, open, uri: uriAt } = await editorOn({ "A.Tool.JSON": tool, "a.scenarios.json": scenarios });
    const uri = open("A.Tool.JSON");
    const { changes } = await client.ask("rename", uri, { position: client.after(uri, "args.d"), newName: "date" });
    expect(Object.keys(changes)).toEqual([uri, uriAt("a.scenarios.json")]);
  });

  test.each([1, 2])("a quick fix with the trigger %i does not create settings that have come", async (triggerKind) => {
    const { client, open, write } = await editorOn({ "a.tool.json": READER }, options);
    const uri = open("a.tool.json");
    const [{ range }] = (await client.ask("diagnostic", uri)).items;
    write("tooldef.json", '\n\n{ "userdata": ["plan"] }');
    const actions = await client.ask("codeAction", uri, { range, context: { diagnostics: [], triggerKind } });
    expect(actions.find(({ title }) => title.startsWith("List")).edit.documentChanges).toMatchObject([
      { edits: [{ range: { start: { line: 2 } } }] },
    ]);
  });
});
