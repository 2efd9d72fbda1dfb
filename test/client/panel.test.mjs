// The preview panel's own logic: what it keeps, and what its form and its colours decide.
import { describe, expect, test, vi } from "vitest";
import { previewCommands } from "../../client/src/preview";
import { choiceOf, followTool, withRename, withScenario, withTool, withValue } from "../../client/src/preview/choices";
import { withDelta } from "../../client/src/preview/delta";
import { editFor, wantedBy } from "../../client/src/preview/page/field-rules";
import { coloured } from "../../client/src/preview/page/json-colours";

const vscode = vi.hoisted(() => {
  const hooks = {};
  const parse = (path) => ({ path, toString: () => path });
  return {
    hooks,
    Disposable: { from: () => ({}) },
    Uri: { parse, joinPath: (_, name) => parse(name) },
    ViewColumn: {},
    commands: { registerCommand: (name, run) => Object.assign(hooks, { [name]: run }) },
    workspace: { onDidChangeTextDocument: (edit) => Object.assign(hooks, { edit }), onDidRenameFiles() {} },
    window: {
      onDidChangeActiveTextEditor() {},
      registerWebviewPanelSerializer: (_, serializer) => Object.assign(hooks, serializer),
    },
  };
});
vi.mock("vscode", () => vscode);

describe("choices", () => {
  const typed = withValue(withTool({ uri: "a", files: {} }, "one"), "args.n", "1");
  const values = (choices) => choiceOf(choices).values;

  test("each file, tool and scenario has its own values, and gets them back", () => {
    for (const other of [{ ...typed, uri: "b" }, withTool(typed, "two"), withScenario(typed, "s")]) {
      expect(values(other)).toEqual({});
      const back = withScenario(withTool({ ...withValue(other, "args.n", "2"), uri: "a" }, "one"), undefined);
      expect(values(back)).toEqual({ "args.n": "1" });
    }
  });

  test("values go with a file that is renamed, alone or with its folder", () => {
    const before = withTool({ ...withRename(typed, "a", "dir/a"), uri: "dir2/a" }, "one");
    expect(withRename(before, "dir", "new").uri).toBe("dir2/a");
    expect(values({ ...withRename(before, "dir", "new"), uri: "new/a" })).toEqual({ "args.n": "1" });
    expect(values(withRename(before, "dir/a", "dir2/a"))).toEqual({ "args.n": "1" });
  });

  test("a value is left out, taken back, or replaces those inside it", () => {
    expect(values(withValue(typed, "args.n", null))).toEqual({ "args.n": null });
    expect(values(withValue(typed, "args.n", undefined))).toEqual({});
    const parts = withValue(withValue(typed, "args.n.x", "2"), "args.name", "3");
    expect(values(withValue(parts, "args.n", "{}"))).toEqual({ "args.n": "{}", "args.name": "3" });
  });

  test.each([
    [["new"], undefined, { tool: "new", values: { "args.n": "1" } }],
    [["first", "new"], ["first", "one"], { tool: "new", values: { "args.n": "1" } }],
    [["first", "last"], ["first", "one", "last"], { tool: "first", values: {} }],
  ])("values follow a renamed tool, and no other: %j after %j", (tools, before, choice) => {
    expect(choiceOf(followTool(typed, { tool: tools[0], tools }, before))).toEqual(choice);
  });
});

describe("the panel", () => {
  function start(saveAnswer) {
    const page = {};
    const webview = {
      asWebviewUri: String,
      onDidReceiveMessage: (send) => Object.assign(page, { send }),
      postMessage: (delta) => Object.assign(page, { state: withDelta(page.state, JSON.parse(JSON.stringify(delta))) }),
    };
    const panel = { webview, onDidDispose: (close) => Object.assign(page, { close }), reveal() {}, dispose: vi.fn() };
    const request = vi.fn(async (method) =>
      method === "tooldef/preview" ? { tool: "one", tools: ["one"], scenarios: [], replyOwners: [] } : saveAnswer,
    );
    vscode.window.createWebviewPanel = () => panel;
    vscode.window.showInputBox = vi.fn();
    previewCommands({ request, onDidChangeFiles() {} }, vscode.Uri.parse("/"));
    return { page, panel, request };
  }

  test("comes back after a reload with its file, scenario and values", async () => {
    const before = start();
    await vscode.hooks["tooldef.preview"]("/a.tool.json");
    await before.page.send({ type: "scenario", scenario: "s" });
    await before.page.send({ type: "set", name: "args.n", value: "1" });
    const { page, panel, request } = start();
    await vscode.hooks.deserializeWebviewPanel(panel, { choices: before.page.state.choices });
    await page.send({ type: "ready" });
    const params = { uri: "/a.tool.json", tool: "one", scenario: "s", values: { "args.n": "1" }, isBrief: true };
    expect(request).toHaveBeenLastCalledWith("tooldef/preview", params);
    expect(page.state.preview.tool).toBe("one");
  });

  test("keeps its values when it is closed and opened again, and sends nothing meanwhile", async () => {
    const { page } = start();
    await vscode.hooks["tooldef.preview"]("/a.tool.json");
    const typing = page.send({ type: "set", name: "args.n", value: "1" });
    page.close();
    page.state = undefined;
    await typing;
    expect(page.state).toBeUndefined();
    await vscode.hooks["tooldef.preview"]("/a.tool.json");
    expect(choiceOf(page.state.choices).values).toEqual({ "args.n": "1" });
  });

  test("says that a slow run is under way, until its answer comes", async () => {
    const { page, request } = start();
    await vscode.hooks["tooldef.preview"]("/a.tool.json");
    vi.useFakeTimers();
    const refreshed = page.send({ type: "reset" });
    vi.runAllTimers();
    vi.useRealTimers();
    expect([request.mock.calls.length, page.state.isSlow]).toEqual([2, true]);
    await refreshed;
    expect(page.state.isSlow).toBeUndefined();
  });

  test("shows a refusal to save before it asks for a name, until it is dismissed or a file is edited", async () => {
    const { page } = start({ refusal: "No." });
    await vscode.hooks["tooldef.preview"]("/a.tool.json");
    await page.send({ type: "save" });
    await page.send({ type: "set", name: "args.n", value: "1" });
    expect(vscode.window.showInputBox).not.toHaveBeenCalled();
    expect(page.state.unsaved).toEqual({ refusal: "No." });
    await page.send({ type: "dismiss" });
    expect(page.state.unsaved).toBeUndefined();
    await page.send({ type: "save" });
    vscode.hooks.edit({ document: { uri: {}, languageId: "tool-definition" }, contentChanges: [{}] });
    await vi.waitFor(() => expect(page.state.unsaved).toBeUndefined());
  });

  // The page moves the focus to its form whenever a refusal arrives, and the name would be typed there.
  test("does not bring the last refusal back while it asks for a name", async () => {
    const { page, request } = start({ refusal: "give args.n", fields: ["args.n"] });
    await vscode.hooks["tooldef.preview"]("/a.tool.json");
    await page.send({ type: "save" });
    await page.send({ type: "set", name: "args.n", value: "1" });
    expect(page.state.unsaved.fields).toEqual(["args.n"]);

    request.mockResolvedValueOnce({ uri: "/a.scenarios.json", edits: [] });
    vscode.window.showInputBox.mockReturnValue(new Promise(() => {}));
    void page.send({ type: "save" });
    await vi.waitFor(() => expect(vscode.window.showInputBox).toHaveBeenCalled());
    await page.send({ type: "inSight", part: undefined });
    expect(page.state.unsaved).toBeUndefined();
  });
});

test("an emptied field means empty text only where it had a value of its own", () => {
  expect([editFor({}, "a"), editFor({}, ""), editFor({ preset: true }, "")]).toEqual(["a", undefined, ""]);
  const choosing = (value) => editFor({ preset: true, choices: [value] }, "");
  expect([choosing("a"), choosing("")]).toEqual([undefined, ""]);
});

test("a refusal points at the fields that it names and that still have no value", () => {
  const inputs = [
    { name: "args.to", state: "stand-in" },
    { name: "args.t", state: "stand-in" },
    { name: "args.n", state: "given" },
  ];
  expect([...wantedBy({ fields: ["args.to", "args.n"] }, [{ inputs }])]).toEqual(["args.to"]);
  expect([...wantedBy({ refusal: "`args.t`" }, [{ inputs }])]).toEqual([]);
});

test("JSON is coloured across the pieces that tokens brought, and other text is not", () => {
  const stretches = coloured([{ text: 'x = {"a": "1 ' }, { text: "b", token: "t" }, { text: '","n":[2,null]}' }], 4);
  expect(stretches.map(({ text }) => text).join("")).toBe('x = {"a": "1 b","n":[2,null]}');
  const of = (name) => stretches.filter(({ colour }) => colour === name).map(({ text, token }) => token ?? text);
  expect(["key", "string", "number", "word"].map(of)).toEqual([['"a"', '"n"'], ['"1 ', "t", '"'], ["2"], ["null"]]);
  expect(coloured([{ text: "2 guests" }])).toBeUndefined();
});
