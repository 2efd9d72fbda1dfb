// Dry runs in the server, which wait on the sandbox while it goes on answering.
import { expect, test } from "vitest";
import { CancellationTokenSource, LSPErrorCodes } from "vscode-languageserver/node";
import { editorOn } from "./editor.mjs";

const LOOPING = { kind: "code", config: { source_ts: "export default () => { for (;;); return 7 }", timeout: 30 } };
const SCENARIOS = { scenarios: [{ name: "seven", expect: { model: [{ result: 7 }] } }] };

async function loopingEditor() {
  const editor = await editorOn({ "a.tool.json": LOOPING, "a.scenarios.json": SCENARIOS });
  return { ...editor, tool: editor.open("a.tool.json") };
}

test("the server answers while code runs, and an edit neither cancels nor changes the run", async () => {
  const slow = {
    kind: "code",
    config: { source_ts: "export default () => { for (let i = 0; i < 1e6; i++); return 7 }" },
  };
  const { client, open, uri } = await editorOn({ "a.tool.json": slow, "a.scenarios.json": SCENARIOS });
  const tool = open("a.tool.json");
  const preview = client.request("tooldef/preview", { uri: tool, values: {} });
  const tests = client.request("tooldef/runScenarios", { uri: uri("a.scenarios.json") });
  client.replace(tool, "return 7", "return 800");
  expect(await client.codes(tool)).toEqual([]);
  expect(JSON.stringify((await preview).steps)).toContain('\\"result\\": 7');
  expect((await tests).results).toMatchObject([{ name: "seven", failures: [] }]);
});

test("an update that an edit overtakes is made for the new text", async () => {
  const seven = { kind: "code", config: { source_ts: "export default () => 7" } };
  const { client, open } = await editorOn({ "a.tool.json": seven, "a.scenarios.json": '{"scenarios":[{"name":"a"}]}' });
  const uri = open("a.scenarios.json");
  const overtaken = client.request("tooldef/updateScenarios", { uri });
  client.replace(uri, '"a"', '"a longer name"');
  expect(await overtaken).toEqual(await client.request("tooldef/updateScenarios", { uri }));
});

test("curl is given for the last preview, even once the file has changed", async () => {
  const config = { method: "GET", url: "https://api.example.com/first" };
  const { client, open } = await editorOn({ "a.tool.json": { kind: "http", config } });
  const uri = open("a.tool.json");
  await client.request("tooldef/preview", { uri, values: {} });
  client.replace(uri, "first", "second");
  expect(await client.request("tooldef/curl", { uri, step: "0" })).toContain("/first");
  await client.request("tooldef/preview", { uri, values: {} });
  expect(await client.request("tooldef/curl", { uri, step: "0" })).toContain("/second");
});

test("a newer preview takes the place of one that is running", async () => {
  const { client, tool } = await loopingEditor();
  const first = client.request("tooldef/preview", { uri: tool, values: {} });
  const second = await client.request("tooldef/preview", { uri: tool, values: { "results.0.error": "stated" } });
  expect([await first, second.steps]).toMatchObject([{ refusal: expect.any(String) }, [{ error: "stated" }]]);
});

test("a run that the client cancels ends", async () => {
  const { client, tool, uri } = await loopingEditor();
  const source = new CancellationTokenSource();
  const tests = client.connection.sendRequest("tooldef/runScenarios", { uri: uri("a.scenarios.json") }, source.token);
  await client.codes(tool);
  source.cancel();
  await expect(tests).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
});
