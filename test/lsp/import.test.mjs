import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { editorOn } from "./editor.mjs";

const API = "https://api.example.com";

async function actionsOn(files, options) {
  const editor = await editorOn(files, options);
  const uri = editor.open(Object.keys(files)[0]);
  const end = editor.client.documents.get(uri).positionAt(Infinity);
  const actions = await editor.client.ask("codeAction", uri, {
    range: { start: end, end },
    context: { diagnostics: [] },
  });
  async function said({ command }) {
    await editor.client.request("workspace/executeCommand", command);
    return editor.received("window/showMessage").at(-1).message;
  }
  return { ...editor, actions, said, document: editor.client.documents.get(uri) };
}

test("a pasted curl command becomes the tool from anywhere in the file, and its remarks are shown", async () => {
  const { actions, document, said } = await actionsOn({
    "a.tool.json": `curl -L ${API}/orders \\\r\n -H "X-Api-Key: $KEY"\r\n`,
  });
  expect(actions).toMatchObject([{ title: "Turn this curl command into a tool", diagnostics: [{ code: "syntax" }] }]);
  const text = TextDocument.applyEdits(document, actions[0].edit.changes[document.uri]);
  expect(JSON.parse(text).operations[0].config.headers).toEqual({ "X-Api-Key": "{{secrets.KEY}}" });
  expect(text).not.toMatch(/[^\r]\n/);
  expect(await said(actions[0])).toMatch(/`-L` is left out.*set the secret `KEY`/);
});

test("further requests become new files, and never take the place of one", async () => {
  const pasted = { "a.tool.json": `GET ${API}/tea\n\nGET ${API}/milk` };
  const { actions, uri } = await actionsOn(pasted);
  expect(actions[0].edit.documentChanges).toContainEqual({ kind: "create", uri: uri("get_milk.tool.json") });
  for (const name of ["get_milk.tool.json", "get_milk.tool.jsonc"])
    expect((await actionsOn({ ...pasted, [name]: "{}" })).actions[0].edit).toBeUndefined();
});

test("where a request would be lost, the action edits nothing and says why", async () => {
  const { actions, said } = await actionsOn({ "a.tool.json": `curl ${API}/tea\ncurl ${API}/photos -F a=@b.png` });
  expect(actions[0].edit).toBeUndefined();
  expect(await said(actions[0])).toContain("uploads a file");
});

test("a scenario file gets no such fix", async () => {
  const { actions } = await actionsOn({ "a.scenarios.json": `curl ${API}\n` });
  expect(actions).toEqual([]);
});

test.each(["a.tool.json", "a.Tool.json", "a.tool.JSONC"])(
  "a reply pasted into %s becomes its scenario",
  async (name) => {
    const reply = 'HTTP/1.1 200 OK\nContent-Type: application/json\n\n{"price": 3}';
    const { actions, uri } = await actionsOn({ [name]: `GET ${API}/tea\n\n${reply}` });
    expect(actions[0].edit.documentChanges).toContainEqual({ kind: "create", uri: uri("a.scenarios.json") });
  },
);
