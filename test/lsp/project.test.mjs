// The live index: what an open file is told as the world around it changes.
import { renameSync, rmSync, symlinkSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { named, say, set, textOf } from "../support/tools.mjs";
import { editorOn } from "./editor.mjs";

const READER = say("{{userdata.tier}}");
const WRITER = set("userdata", "tier");
const WARNED = ["unpublished-userdata"];

test("it follows a file that is created, changed and deleted", async () => {
  const { client, open, write, path, announce } = await editorOn({ "a.tool.json": READER });
  const uri = open("a.tool.json");
  const seen = [await client.codes(uri)];
  for (const [change, content] of [["created", WRITER], ["changed", say("Hi")], ["changed", WRITER], ["deleted"]]) {
    if (content) write("b.tool.json", content);
    else rmSync(path("b.tool.json"));
    announce({ "b.tool.json": change });
    seen.push(await client.codes(uri));
  }
  expect(seen).toEqual([WARNED, [], WARNED, [], WARNED]);
});

test("it follows a folder that is renamed, and one that becomes a project of its own", async () => {
  const { client, open, write, path, announce } = await editorOn({
    "a.tool.json": READER,
    "old/b.tool.json": named("b", WRITER),
  });
  const uri = open("a.tool.json");
  expect(await client.codes(uri)).toEqual([]);
  renameSync(path("old"), path("new"));
  announce({ old: "deleted", new: "created" });
  const moved = open("new/b.tool.json");
  expect([await client.codes(uri), await client.codes(moved)]).toEqual([[], []]);

  write("new/tooldef.json", {});
  announce({ "new/tooldef.json": "created" });
  expect(await client.codes(uri)).toEqual(WARNED);
  rmSync(path("new/tooldef.json"));
  announce({ "new/tooldef.json": "deleted" });
  expect(await client.codes(uri)).toEqual([]);
});

test("unsaved text wins over the disk's until its file is closed", async () => {
  const { client, open, announce } = await editorOn({ "a.tool.json": READER, "b.tool.json": set("userdata", "other") });
  const [uri, writer] = [open("a.tool.json"), open("b.tool.json")];
  client.replace(writer, "other", "tier");
  announce({ "b.tool.json": "changed" });
  expect(await client.codes(uri)).toEqual([]);
  client.close(writer);
  expect(await client.codes(uri)).toEqual(WARNED);
});

test("a file is checked again when what it depends on changes, and only then", async () => {
  // A `say` would ask what the value is, and so depend on all of its writer.
  const reader = { ...READER, kind: "add_message" };
  const { client, open, received } = await editorOn({ "a.tool.json": reader, "b.tool.json": [say("Hi"), WRITER] });
  const [uri, writer] = [open("a.tool.json"), open("b.tool.json")];
  const { resultId } = await client.ask("diagnostic", uri);
  client.replace(writer, "Hi", "Hello");
  expect(await client.ask("diagnostic", uri, { previousResultId: resultId })).toEqual({ kind: "unchanged", resultId });
  expect(received("workspace/diagnostic/refresh")).toEqual([]);
  client.replace(writer, "tier", "plan");
  await vi.waitUntil(() => received("workspace/diagnostic/refresh").length > 0, 30_000);
  expect(await client.codes(uri)).toEqual(WARNED);
});

test("it follows the settings as they are typed", async () => {
  const { client, open } = await editorOn({
    "a.tool.json": READER,
    "plain.json": WRITER,
    "other.json": say("{{nope}}"),
    "tooldef.json": { include: ["none"] },
  });
  const [uri, settings, other] = [open("a.tool.json"), open("tooldef.json"), open("other.json", "json")];
  expect([await client.codes(uri), await client.codes(other)]).toEqual([WARNED, []]);
  client.replace(settings, "none", "*.json");
  expect([await client.codes(uri), await client.codes(other)]).toEqual([[], ["unknown-root"]]);
  client.replace(settings, "]", '], "exclude": ["plain.json"]');
  expect(await client.codes(uri)).toEqual(WARNED);
});

test("a scenario file follows its tool", async () => {
  const { client, open } = await editorOn({
    "a.tool.json": [say("Hi")],
    "a.scenarios.json": { scenarios: [{ name: "s", expect: { paths: ["0", "1"] } }] },
  });
  const [uri, tool] = [open("a.scenarios.json"), open("a.tool.json")];
  expect(await client.codes(uri)).toEqual(["invalid-value"]);
  client.replace(tool, "]", `,${textOf(say("Bye"))}]`);
  expect(await client.codes(uri)).toEqual([]);
});

test("workspace folders are projects apart, and may come and go", async () => {
  const {
    client,
    open,
    uri: uriOf,
  } = await editorOn({ "one/a.tool.json": READER, "two/b.tool.json": WRITER }, { folders: ["one", "two"] });
  const uri = open("one/a.tool.json");
  expect(await client.codes(uri)).toEqual(WARNED);
  const folders = (...names) => names.map((name) => ({ uri: uriOf(name), name }));
  client.notify("workspace/didChangeWorkspaceFolders", {
    event: { added: folders(""), removed: folders("one", "two") },
  });
  expect(await client.codes(uri)).toEqual([]);
});

test("with no folder open, a file is checked alone, and scenarios find their tool", async () => {
  const { client, open } = await editorOn(
    { "a.tool.json": READER, "b.tool.json": WRITER, "a.scenarios.json": { scenarios: [] } },
    { folders: [] },
  );
  expect([await client.codes(open("a.scenarios.json")), await client.codes(open("a.tool.json"))]).toEqual([[], WARNED]);
});

test("a document that is no file is checked, and adds nothing", async () => {
  const {
    client,
    open,
    uri: uriOf,
  } = await editorOn({ "a.tool.json": named("a", READER), "b.tool.json": named("b", say("Hi")) });
  const uri = open("a.tool.json");
  const revision = `${uriOf("b.tool.json").replace("file:", "git:")}?HEAD`;
  for (const other of ["untitled:Untitled-1", revision])
    client.open(other, textOf(named(other === revision ? "b" : "a", WRITER, say("{{nope}}"))));
  expect([await client.codes("untitled:Untitled-1"), await client.codes(revision), await client.codes(uri)]).toEqual([
    ["unknown-root"],
    ["unknown-root"],
    WARNED,
  ]);
});

test("it survives loops, dangling links and broken neighbours, and never enters node_modules", async () => {
  const { client, open, path, write, announce } = await editorOn({
    "tools/a.tool.json": named("a", READER),
    "binary.tool.json": Buffer.from([0xff, 0xfe, 0]),
    "half.tool.json": '{ "name": ',
    "node_modules/x/b.tool.json": WRITER,
  });
  for (const [target, name] of [
    [".", "loop"],
    ["tools", "again"],
    ["self", "self"],
    ["nowhere", "gone.tool.json"],
    ["tools/a.tool.json", "link.tool.json"],
    ["node_modules/x", "x"],
  ]) {
    symlinkSync(target, path(name));
  }
  const uri = open("again/a.tool.json");
  write("node_modules/y/c.tool.json", WRITER);
  announce({ "node_modules/y/c.tool.json": "created" });
  expect(await client.codes(uri)).toEqual(WARNED);
});

test("a Windows drive letter is the same in either case", async () => {
  const { client } = await editorOn({}, { folders: [] });
  const [reader, writer] = ["file:///C:/tools/a.tool.json", "file:///c%3A/tools/b.tool.json"];
  client.open(reader, textOf(READER));
  client.open(writer, textOf(WRITER));
  expect(await client.codes(reader)).toEqual([]);
  const found = await client.ask("references", writer, {
    position: client.after(writer, "ti"),
    context: { includeDeclaration: true },
  });
  expect(found.map(({ uri }) => uri)).toEqual([writer, reader]);
});
