// The extension's sync commands with their real job process and a stand-in for Talqing. Only VS Code is a stand-in too.
import { resolve } from "node:path";
import { expect, test, vi } from "vitest";
import { chooseSide } from "../../client/src/sync/conflicts";
import { Sync } from "../../client/src/sync/sync";
import { KEY } from "../support/talqing.mjs";
import { checkoutOf, saying, standIn, textIn } from "../sync/workspace.mjs";

const vscode = vi.hoisted(() => {
  const ignore = () => ({});
  return {
    CancellationTokenSource: class {
      token = { onCancellationRequested: ignore };
    },
    ConfigurationTarget: {},
    Disposable: { from: ignore },
    EventEmitter: class {},
    ProgressLocation: {},
    Range: class {},
    TextEdit: { replace: (_, text) => text },
    Uri: { joinPath: ignore },
    WorkspaceEdit: Map,
    commands: { registerCommand: ignore },
    languages: { registerCodeLensProvider: ignore },
    window: {
      createOutputChannel: () => ({ appendLine: ignore }),
      withProgress: (_, work) => work({ report: ignore }, { onCancellationRequested: ignore }),
    },
    workspace: { textDocuments: [], onDidCloseTextDocument: ignore, registerTextDocumentContentProvider: ignore },
  };
});
vi.mock("vscode", () => vscode);
const { window, workspace } = vscode;

/** `typed` are the answers to the input boxes that will be shown. */
function editor({ root }, ...typed) {
  const [settings, secrets, place] = [
    new Map(),
    new Map(),
    { folder: { fsPath: root, path: root, toString: () => root } },
  ];
  const notices = [];
  workspace.getConfiguration = () => ({
    get: (name) => settings.get(name),
    update: (name, value) => settings.set(name, value),
  });
  window.showInputBox = vi.fn(async () => typed.shift());
  window.showQuickPick = async (choices) => choices;
  for (const level of ["Information", "Warning", "Error"])
    window[`show${level}Message`] = (text, ...buttons) =>
      new Promise((click) => notices.push({ level, text, buttons, click }));
  const sync = new Sync(
    { place: async () => ({ ...place }) },
    {
      subscriptions: [],
      asAbsolutePath: (path) => resolve(path),
      secrets: { get: async (name) => secrets.get(name), store: async (name, value) => secrets.set(name, value) },
    },
  );
  return { sync, settings, place, typed, notices };
}

async function pulledInEditor(...tools) {
  const checkout = checkoutOf(await standIn(...tools));
  const opened = editor(checkout, checkout.talqing.url, KEY);
  await opened.sync.pull();
  return { ...checkout, ...opened };
}

test("a key goes only to the address and the environment that it was given for", async () => {
  const { sync, settings, place, typed, talqing, write } = await pulledInEditor(saying("a", "A"));
  const other = await standIn();
  settings.set("talqing.baseUrl", other.url);
  await sync.pull();
  expect(other.requests).toEqual([]);

  write("tooldef.json", { environments: { staging: {} } });
  place.env = "staging";
  talqing.requests.length = 0;
  typed.push(talqing.url);
  await sync.pull();
  expect([window.showInputBox.mock.lastCall[0].title, talqing.requests]).toEqual([
    `API key for ${talqing.url} (staging)`,
    [],
  ]);
});

test("a wrong address and a wrong key are asked for again, and the command goes on", async () => {
  const [talqing, other] = [await standIn(saying("a", "A")), await standIn()];
  other.on(/./, () => ({ text: "<html>" }), Infinity);
  const checkout = checkoutOf(talqing);
  const { sync, notices } = editor(checkout, other.url, "first-key", talqing.url, "wrong-key", KEY);
  await sync.pull();
  expect(window.showInputBox.mock.lastCall[0].prompt).toContain("Talqing refused the key");
  expect(notices).toMatchObject([{ level: "Information", text: "1 tool: 1 created." }]);
});

test("a tool that is unticked is not pushed, also where it shares its file", async () => {
  const checkout = checkoutOf(await standIn(), { "all.tool.json": [saying("a", "A"), saying("b", "B")] });
  const { sync } = editor(checkout, checkout.talqing.url, KEY);
  window.showQuickPick = async (choices) => choices.filter(({ label }) => label === "b");
  await sync.push();
  expect(checkout.talqing.tools.map(({ name }) => name)).toEqual(["b"]);
});

test("an edit that is made while the list is open is not pushed", async () => {
  const { sync, edit, notices, talqing } = await pulledInEditor(saying("a", "Old"));
  edit("tools/a.tool.json", "Old", "Listed");
  window.showQuickPick = async (choices) => edit("tools/a.tool.json", "Listed", "Later") ?? choices;
  await sync.push();
  expect([textIn(talqing.tool("a")), notices.at(-1).text]).toEqual([
    "Old",
    expect.stringContaining("changed since you chose it"),
  ]);
});

test("a notice leads with a conflict, before what went well", async () => {
  const { sync, edit, notices, talqing } = await pulledInEditor(saying("a", "Old"), saying("b", "Old"));
  for (const name of ["a", "b"]) edit(`tools/${name}.tool.json`, "Old", "Mine");
  talqing.save(saying("b", "Theirs"));
  await sync.push();
  expect(notices.at(-1)).toMatchObject({
    level: "Warning",
    text: "tools/b.tool.json: conflict: it changed both here and on Talqing. Skipped. 2 tools: 1 saved, 1 skipped.",
    buttons: ["Resolve…", "Publish", "Show Output"],
  });
});

test("Keep Mine asks before it discards a merge that was made by hand", async () => {
  const document = { text: "Mine", getText: () => document.text, positionAt: () => 0 };
  workspace.openTextDocument = async () => document;
  workspace.applyEdit = async (edit) => Object.assign(document, { text: edit.get(document.uri)[0] });
  window.showTextDocument = async () => {};
  window.showWarningMessage = vi.fn(async () => undefined);
  const choices = ["Keep Mine", "Push as Merged"];
  const offers = { ask: async () => Object.assign(document, { text: "Both" }) && choices.shift() };
  const settle = () => chooseSide(offers, {}, { file: "a.md" }, [{ file: "a.md", text: "Marked" }]);
  expect([(await settle()).job, document.text, choices]).toEqual(["push", "Both", []]);

  document.text = "Mine";
  choices.push("Keep Mine");
  window.showWarningMessage.mockResolvedValue("Discard Edits");
  expect([(await settle()).job, document.text]).toEqual(["push", "Mine"]);
});
