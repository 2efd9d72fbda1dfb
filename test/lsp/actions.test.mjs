// What completion and fixes send to which client.
import { expect, test } from "vitest";
import { http, say } from "../support/tools.mjs";
import { editorOn } from "./editor.mjs";

const VS_CODE = { initializationOptions: { commands: true } };
const EVERYWHERE = {
  range: { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } },
  context: { diagnostics: [] },
};

async function completions(content, before, options, context) {
  const { client, open } = await editorOn({ "a.tool.json": content }, options);
  const uri = open("a.tool.json");
  return client.ask("completion", uri, { position: client.after(uri, before), context });
}

test("a brace opens the list in a token, and not in an object", async () => {
  const typed = { triggerKind: 2, triggerCharacter: "{" };
  const object = '{ "kind": "say", "config": {} }';
  expect(await completions(object, '"config": {', {}, typed)).toEqual([]);
  expect(await completions(object, '"config": {', {}, { triggerKind: 1 })).toHaveLength(2);
  expect(await completions(say("{{"), '"{{', {}, typed)).toHaveLength(5);
});

test("only VS Code is told to go on suggesting", async () => {
  const command = async (options) => (await completions(say("{{"), '"{{', options))[0].command?.command;
  expect([await command(VS_CODE), await command()]).toEqual(["editor.action.triggerSuggest", undefined]);
});

test("the comma before a completion is an edit of its own", async () => {
  const [item] = await completions('[{ "kind": "end_call" }\n]', "}\n");
  expect(item.additionalTextEdits).toMatchObject([{ newText: ",", range: { start: { line: 0, character: 23 } } }]);
});

test("a client that takes no literals gets commands, which make the same edits", async () => {
  const files = { "a.tool.json": say("{{userdate.a}}") };
  expect((await editorOn(files, { capabilities: {} })).capabilities.codeActionProvider).toBeUndefined();
  const { client, open, capabilities } = await editorOn(files, { capabilities: { workspace: { applyEdit: true } } });
  const applied = [];
  client.connection.onRequest("workspace/applyEdit", ({ edit }) => ({ applied: applied.push(edit) > 0 }));
  const uri = open("a.tool.json");
  const [fix] = await client.ask("codeAction", uri, EVERYWHERE);
  expect(Object.keys(fix)).toEqual(["title", "command", "arguments"]);
  expect(capabilities.executeCommandProvider.commands).toContain(fix.command);
  await client.request("workspace/executeCommand", fix);
  expect(applied).toMatchObject([{ changes: { [uri]: [{ newText: "userdata" }] } }]);
});

test("VS Code is told to save the settings after a fix, unless they have changes of the user's", async () => {
  const files = { "a.tool.json": say("{{userdata.a}}"), "tooldef.json": { userdata: ["b"] } };
  const { client, open, uri: uriOf } = await editorOn(files, VS_CODE);
  const uri = open("a.tool.json");
  const saved = async () =>
    (await client.ask("codeAction", uri, EVERYWHERE)).map(({ command }) => command?.arguments[0]);
  const settings = uriOf("tooldef.json");
  expect(await saved()).toEqual([undefined, settings, settings]);
  open("tooldef.json");
  expect(await saved()).toEqual([undefined, settings, settings]);
  client.replace(settings, '"b"', '"c"');
  expect(await saved()).toEqual([undefined, undefined, undefined]);
});

test("listing a first secret is offered where nothing is wrong", async () => {
  const { client, open } = await editorOn({ "a.tool.json": http({ headers: { A: "{{secrets.KEY}}" } }) });
  const uri = open("a.tool.json");
  const at = client.after(uri, "{{secrets.K");
  const [action] = await client.ask("codeAction", uri, { ...EVERYWHERE, range: { start: at, end: at } });
  expect(action.title).toBe("List `KEY` under `secrets` in tooldef.json");
  expect(action.command).toBeUndefined();
});

test("the fix that adds a step renumbers the scenarios in the same edit", async () => {
  const headers = { "Content-Type": "application/x-www-form-urlencoded" };
  const { client, open, uri } = await editorOn({
    "a.tool.json": http({ method: "POST", headers, body: { a: 1 } }),
    "a.scenarios.json": { scenarios: [{ name: "s", results: { 0: {} }, expect: { ok: true } }] },
  });
  const actions = await client.ask("codeAction", open("a.tool.json"), EVERYWHERE);
  const { edit } = actions.find(({ title }) => title.includes("renumber"));
  expect(Object.keys(edit.changes)).toEqual([uri("a.tool.json"), uri("a.scenarios.json")]);
  expect(edit.changes[uri("a.scenarios.json")]).toMatchObject([{ newText: '"1"' }]);
});

test.each([
  ["untitled:Untitled-1", false],
  ["untitled:/new.tool.json", false],
  ["untitled:/new.tool.jsonc", true],
])("whether a comment may silence a finding in %s: %s", async (uri, isOffered) => {
  const { client } = await editorOn({});
  client.open(
    uri,
    '{ "name": "a", "json_schema": { "properties": { "idle": {} } }, "operations": [{ "kind": "end_call" }] }',
  );
  const { range } = (await client.ask("diagnostic", uri)).items.find(({ code }) => code === "unused-arg");
  const actions = await client.ask("codeAction", uri, { range, context: { diagnostics: [] } });
  expect(JSON.stringify(actions).includes("tooldef-ignore")).toBe(isOffered);
});
