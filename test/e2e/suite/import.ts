import assert from "node:assert/strict";
import { join } from "node:path";
import { type CodeAction, commands, Range, Uri, window, workspace } from "vscode";
import { type Cases, eventually } from "../harness";
import { ask, codesOf, folder, open, write } from "../host";

export const cases: Cases = {
  async "a file with one request opens as an untitled tool"() {
    write("tea.txt", "curl https://api.example.com/teas/{id}");
    let isDone = false;
    void commands.executeCommand("tooldef.import", Uri.file(join(folder, "tea.txt"))).then(() => {
      isDone = true;
    });
    // Takes what is offered for the platform, and then for the arguments.
    await eventually(async () => {
      await commands.executeCommand("quickInput.accept");
      return isDone;
    });
    const document = window.activeTextEditor?.document;
    assert.deepEqual([document?.isUntitled, document?.languageId], [true, "tool-definition"]);
    assert.equal(JSON.parse(document?.getText() ?? "").name, "get_tea");
    await commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  },

  async "the quick fix makes a tool of each pasted request"() {
    write("pasted.tool.json", "GET https://api.example.com/milk?q={{screen.q}}\n\nGET https://api.example.com/sugar");
    const tool = await open("pasted.tool.json");
    await eventually(() => codesOf(tool).join() === "syntax");
    const [fix] = await ask<CodeAction[]>("CodeAction", tool.uri, new Range(0, 0, 0, 0));
    assert.ok(fix?.edit && (await workspace.applyEdit(fix.edit)));
    await eventually(() => codesOf(tool).length === 0);
    assert.equal(JSON.parse(tool.getText()).name, "get_milk");
    assert.match((await workspace.openTextDocument(join(folder, "get_sugar.tool.json"))).getText(), /\/sugar"/);
    await workspace.saveAll();
  },
};
