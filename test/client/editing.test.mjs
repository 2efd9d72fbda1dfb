// The extension's own logic, against a stand-in for the few parts of VS Code that it uses.
import { beforeEach, describe, expect, test, vi } from "vitest";
import { adoptPlainFiles } from "../../client/src/adoption";
import { applyAnswer } from "../../client/src/edits";
import { named, say, textOf } from "../support/tools.mjs";

const vscode = vi.hoisted(() => {
  const listeners = {};
  const on = (name) => (listener) => Object.assign(listeners, { [name]: listener });
  const uriOf = (path) => ({ scheme: "file", path, toString: () => path });
  return {
    listeners,
    Disposable: { from: () => ({}) },
    Range: class {},
    TabInputText: class {},
    TextEdit: { replace: (_, text) => text },
    WorkspaceEdit: Map,
    Uri: { parse: uriOf, joinPath: ({ path }, name) => uriOf(name === ".." ? "/" : path + name) },
    languages: {},
    window: { onDidChangeActiveTextEditor: on("activate"), tabGroups: { onDidChangeTabs: on("tabs") } },
    workspace: {
      textDocuments: [],
      asRelativePath: ({ path }) => path,
      onDidOpenTextDocument: on("open"),
      onDidCloseTextDocument: on("close"),
    },
  };
});
vi.mock("vscode", () => vscode);
const { listeners, window, workspace, languages } = vscode;

let settings;
beforeEach(() => {
  settings = { uri: vscode.Uri.parse("/tooldef.json"), positionAt: Number, save: vi.fn() };
  workspace.fs = { stat: () => Promise.reject(new Error("not there")), writeFile: vi.fn() };
  workspace.openTextDocument = async () => settings;
  workspace.applyEdit = vi.fn(async () => true);
  window.showInformationMessage = vi.fn();
  window.showWarningMessage = vi.fn();
  languages.setTextDocumentLanguage = vi.fn(async (document, languageId) => Object.assign(document, { languageId }));
});

const INCLUSION = { uri: "/tooldef.json", edits: [{ start: 0, end: 0, text: "{}" }] };

describe("a tool in a file of another name", () => {
  function editor(text = textOf(named("a", say("Hi")))) {
    const document = { uri: vscode.Uri.parse("/a.json"), languageId: "json", getText: () => text };
    const info = { standing: "overlooked" };
    const request = vi.fn(async (method) => (method === "tooldef/include" ? INCLUSION : info));
    const kept = new Map();
    const start = () =>
      adoptPlainFiles({ request, onDidChangeFiles() {} }, { get: kept.get.bind(kept), update: kept.set.bind(kept) });
    window.activeTextEditor = undefined;
    start();
    function show() {
      window.activeTextEditor = { document };
      return listeners.activate(window.activeTextEditor);
    }
    const close = () => listeners.tabs({ closed: [{ input: Object.assign(new vscode.TabInputText(), document) }] });
    return { document, info, request, start, show, close };
  }
  const offers = () => window.showInformationMessage.mock.calls.length;

  test("gets an offer once it is shown, and again each time that its tab is opened", async () => {
    const { document, show, close } = editor();
    await listeners.open(document);
    expect(offers()).toBe(0);
    await show();
    await show();
    expect(offers()).toBe(1);
    close();
    await show();
    expect(offers()).toBe(2);
  });

  test("gets none after a no, even in a later window", async () => {
    const { show, start } = editor();
    window.showInformationMessage.mockResolvedValue("Never for this file");
    await show();
    start();
    await show();
    expect(offers()).toBe(1);
    expect(workspace.applyEdit).not.toHaveBeenCalled();
  });

  test("is put into new settings, which are saved, after a yes", async () => {
    window.showInformationMessage.mockResolvedValue("Include it");
    await editor().show();
    expect(workspace.fs.writeFile).toHaveBeenCalledOnce();
    expect([...workspace.applyEdit.mock.calls[0][0].values()]).toEqual([["{}"]]);
    expect(settings.save).toHaveBeenCalledOnce();
  });

  test("has our language for as long as the settings include it", async () => {
    const { document, info, show } = editor();
    info.standing = "included";
    await show();
    expect(document.languageId).toBe("tool-definition");
    info.standing = "foreign";
    await show();
    expect(document.languageId).toBe("json");
  });

  test("other JSON does not start the server", async () => {
    const { show, request } = editor('{ "url": "https://example.com" }');
    await show();
    expect(request).not.toHaveBeenCalled();
  });
});

test("an edit does not save the user's own changes with it", async () => {
  settings.isDirty = true;
  expect(await applyAnswer(INCLUSION)).toBe(true);
  expect(settings.save).not.toHaveBeenCalled();
});

test("a refusal is shown as text, and edits nothing", async () => {
  expect(await applyAnswer({ refusal: "[a](command:b).json is broken." })).toBe(false);
  expect(window.showWarningMessage).toHaveBeenCalledWith("[a] (command:b).json is broken.");
  expect(workspace.applyEdit).not.toHaveBeenCalled();
});
