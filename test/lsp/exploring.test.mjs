// Exploring in the editor: its findings come after a save, stand among the others, and are never stale.
import { rmSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { handler, http, named, say, set, textOf } from "../support/tools.mjs";
import { editorOn } from "./editor.mjs";

const PATIENCE = { timeout: 60_000 };
const GAP = ["gap-in-text"];

const cancelling = (id) => named("cancel", http({ method: "DELETE", url: `https://api.example.com/bookings/${id}` }));
const FILES = {
  "desk.agent.json": { name: "Desk", tools: ["book", "cancel", "greet"].map((tool_id) => ({ tool_id })) },
  "book.tool.json": named("book", set("userdata", "booking", 7)),
  "cancel.tool.json": cancelling("{{userdata.booking}}"),
  "greet.tool.json": named("greet", say("Hello")),
};

async function exploring(files, options) {
  const editor = await editorOn(files, { explore: true, ...options });
  const { client, uri, write, received } = editor;
  const pushed = (name) =>
    received("textDocument/publishDiagnostics").findLast((each) => each.uri === uri(name))?.diagnostics ?? [];
  const warnings = (items) => items.filter(({ severity }) => severity <= 2).map(({ code }) => code);
  const now = async (name) =>
    warnings(client.documents.has(uri(name)) ? (await client.ask("diagnostic", uri(name))).items : pushed(name));
  return {
    ...editor,
    now,
    pushed,
    soon: (name, codes) => vi.waitFor(async () => expect(await now(name)).toEqual(codes), PATIENCE),
    save(name) {
      write(name, client.documents.get(uri(name)).getText());
      client.notify("textDocument/didSave", { textDocument: { uri: uri(name) } });
    },
  };
}

test("a finding comes by itself, goes with an edit of its call's files, and returns with the undo or the save", async () => {
  const { client, open, now, soon, save, received } = await exploring(FILES);
  await soon("cancel.tool.json", GAP);
  const [cancel, desk, greet] = ["cancel.tool.json", "desk.agent.json", "greet.tool.json"].map((name) => open(name));
  expect(await now("cancel.tool.json")).toEqual(GAP);

  for (const [uri, codes] of [
    [greet, GAP],
    [desk, []],
    [cancel, []],
  ]) {
    client.edit(uri, 0, 0, "\n");
    expect(await now("cancel.tool.json")).toEqual(codes);
    client.edit(uri, 0, 1, "");
    expect(await now("cancel.tool.json")).toEqual(GAP);
  }

  client.edit(cancel, 0, 0, "\n\n");
  expect(await now("cancel.tool.json")).toEqual([]);
  const refreshes = received("workspace/diagnostic/refresh").length;
  save("cancel.tool.json");
  await soon("cancel.tool.json", GAP);
  const { items } = await client.ask("diagnostic", cancel);
  expect(items.find(({ code }) => code === GAP[0]).range.start.line).toBe(2);
  await vi.waitUntil(() => received("workspace/diagnostic/refresh").length > refreshes, PATIENCE);
});

test("it follows the disk, and the setting", async () => {
  const { client, write, path, soon } = await exploring(
    { ...FILES, "cancel.tool.json": cancelling("1") },
    { capabilities: {} },
  );
  write("cancel.tool.json", FILES["cancel.tool.json"]);
  await soon("cancel.tool.json", GAP);
  const turn = (explore) => client.notify("workspace/didChangeConfiguration", { settings: { tooldef: { explore } } });
  turn(false);
  await soon("cancel.tool.json", []);
  turn(true);
  await soon("cancel.tool.json", GAP);
  rmSync(path("desk.agent.json"));
  await soon("cancel.tool.json", []);
});

test("its call can be shown, and saved as a scenario once", async () => {
  const attached = {
    "desk.agent.json": { name: "Desk" },
    "tooldef.json": { attach: { "desk.agent.json": ["*.tool.json"] } },
  };
  const editor = await exploring({ ...FILES, ...attached }, { initializationOptions: { commands: true } });
  const { client, open, uri, soon, write, announce, tooldef } = editor;
  const cancel = open("cancel.tool.json");
  async function actions() {
    await soon("cancel.tool.json", GAP);
    const position = client.after(cancel, "{{userdata.");
    const found = await client.ask("codeAction", cancel, {
      range: { start: position, end: position },
      context: { diagnostics: [] },
    });
    return Object.fromEntries(found.map((action) => [action.title, action]));
  }
  const { "Show this call": show, "Save as scenario": save } = await actions();
  const [shown] = show.command.arguments;
  expect(shown).toMatchObject({ uri: uri("desk.agent.json"), note: show.diagnostics[0].message });
  expect(JSON.parse(shown.scenario).call).toMatchObject([{ tool: "cancel" }]);

  const [create, { edits }] = save.edit.documentChanges;
  expect(create).toMatchObject({ kind: "create", uri: uri("desk.scenarios.json") });
  write("desk.scenarios.json", TextDocument.applyEdits(TextDocument.create("", "", 0, ""), edits));
  announce({ "desk.scenarios.json": "created" });
  const { stdout } = tooldef("preview", "desk.agent.json", "--scenario", JSON.parse(shown.scenario).name);
  expect(stdout).toMatch(/\/bookings\/$/m);
  expect(tooldef("check").status).toBe(0);
  const later = Object.keys(await actions());
  expect([later.includes("Show this call"), later.includes("Save as scenario")]).toEqual([true, false]);
});

test("a crash of code in a file of its own stands in that file", async () => {
  const source = handler("return input.userdata.booking.id;").config.source_ts;
  const cancel = named("cancel", { kind: "code", config: { source_ts: { $file: "./cancel.ts" } } });
  const { client, open, now, soon, pushed } = await exploring({
    ...FILES,
    "cancel.tool.json": cancel,
    "cancel.ts": source,
  });
  await vi.waitUntil(() => pushed("cancel.ts").length > 0, PATIENCE);
  const [{ code, range }] = pushed("cancel.ts");
  expect(range.start.line).toBe(1);
  const uri = open("cancel.ts", "typescript");
  await soon("cancel.ts", [code]);
  const actions = await client.ask("codeAction", uri, { range, context: { diagnostics: [] } });
  expect(actions.map(({ title }) => title)).toContain("Save as scenario");
  client.replace(uri, "booking.id", "booking?.id");
  expect(await now("cancel.ts")).toEqual([]);
});

test("the server answers while a search waits for code that never ends", async () => {
  const { client, open, save, soon } = await exploring({
    ...FILES,
    "greet.tool.json": named("greet", handler("for (;;);")),
  });
  const greet = open("greet.tool.json");
  save("greet.tool.json");
  client.edit(greet, 0, client.documents.get(greet).getText().length, textOf(named("greet", say("{{nope}}"))));
  expect(await client.codes(greet)).toEqual(["unknown-root"]);
  await soon("cancel.tool.json", GAP);
});
