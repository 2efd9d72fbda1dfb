// **Send** with the real language server. Only VS Code is a stand-in.
import { beforeEach, expect, test, vi } from "vitest";
import { APPROVE_SEND } from "#protocol";
import { sendAction } from "../../client/src/send";
import { editorOn } from "../lsp/editor.mjs";
import { serverWith } from "../support/loopback.mjs";
import { branch, handler, http, named } from "../support/tools.mjs";

const vscode = vi.hoisted(() => ({
  CancellationTokenSource: class {
    token = {};
  },
  ProgressLocation: {},
  window: {},
  workspace: {},
}));
vi.mock("vscode", () => vscode);

beforeEach(() => {
  vscode.workspace.isTrusted = true;
  Object.assign(vscode.window, {
    withProgress: (_, work) => work({ report() {} }, { onCancellationRequested() {} }),
    showInformationMessage: vi.fn(),
    showWarningMessage: vi.fn(async (_, options) => (options?.modal ? "Send" : undefined)),
    showInputBox: vi.fn(async ({ prompt }) => `for-${/:(\d+)/.exec(prompt)[1]}`),
  });
});

async function panelOn(tool) {
  const { client, open } = await editorOn({ "a.tool.json": tool });
  const server = { request: (method, params) => client.request(method, params) };
  const kept = new Map();
  const action = sendAction(server, {
    get: async (key) => kept.get(key),
    store: async (key, value) => kept.set(key, value),
    delete: async (key) => kept.delete(key),
  });
  client.connection.onRequest(APPROVE_SEND, (question) => server.approveSend(question));
  const shown = { uri: open("a.tool.json"), choice: { values: {} }, setValues: vi.fn(async () => true) };
  return { action, shown, server, kept };
}

const signed = (url, more) => http({ url, headers: { "X-Key": "{{secrets.KEY}}" } }, more);

test("a host that only a real reply leads to is asked about, and gets a secret of its own", async () => {
  const [first, second] = [await serverWith(() => ({ n: 2 })), await serverWith(() => ({}))];
  const { action, shown } = await panelOn(
    named(
      "a",
      signed(first.address, { publish_fields: [{ path: "n", store: "tooldata" }] }),
      branch("{{tooldata.n}}", "eq", 1, { else: [signed(second.address)] }),
    ),
  );
  await action.run(shown);
  const questions = vscode.window.showWarningMessage.mock.calls.map(([, { detail }]) => detail.split(",")[0]);
  expect(questions).toEqual([`GET ${first.address}`, `GET ${second.address}`]);
  for (const { address, received } of [first, second])
    expect(received).toMatchObject([{ headers: { "x-key": `for-${new URL(address).port}` } }]);
  expect(Object.values(shown.setValues.mock.calls[0][0])).toEqual(["200", '{\n  "n": 2\n}', "200", "{}"]);
});

test("a secret that is entered again as empty is forgotten, and nothing is sent", async () => {
  const { address, received } = await serverWith(() => ({}));
  const { action, shown, kept } = await panelOn(named("a", signed(address)));
  await action.run(shown);
  expect(kept.size).toBe(1);
  vscode.window.showWarningMessage.mockResolvedValueOnce("Enter Secrets Again");
  vscode.window.showInputBox.mockResolvedValueOnce("");
  await action.run(shown);
  expect([kept.size, received.length]).toEqual([0, 1]);
});

test("a request that code signs with a secret is not sent", async () => {
  const { address, received } = await serverWith(() => ({}));
  const { action, shown } = await panelOn(named("a", handler(`await fetch("${address}/" + input.secrets.K.length);`)));
  await action.run(shown);
  expect(vscode.window.showWarningMessage.mock.lastCall[0]).toMatch(/^Nothing was sent: the code does more with/);
  expect(received).toEqual([]);
});

test("nothing is sent in an untrusted workspace, or without a press of the button", async () => {
  const { address, received } = await serverWith(() => ({}));
  const { action, shown, server } = await panelOn(named("a", signed(address)));
  expect(await server.request("tooldef/send", { uri: shown.uri, values: {} })).toMatchObject({ sent: [] });
  vscode.workspace.isTrusted = false;
  await action.run(shown);
  expect([action.isOffered(), received, vscode.window.showWarningMessage.mock.calls]).toEqual([false, [], []]);
});
