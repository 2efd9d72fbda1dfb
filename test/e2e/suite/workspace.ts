import assert from "node:assert/strict";
import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { commands, languages, Uri, workspace } from "vscode";
import { type Cases, eventually } from "../harness";
import { codesOf, folder, open, replace, say, write } from "../host";

const pathOf = (name: string) => join(folder, name);
const problemsIn = (name: string) => languages.getDiagnostics(Uri.file(pathOf(name))).length;
const twin = { name: "twin", operations: [say("Hello")] };

export const cases: Cases = {
  async "a broken file is among the problems once, whether it is closed, has a tab, or is open without one"() {
    write("closed.tool.json", say("{{nope}}"));
    await eventually(() => problemsIn("closed.tool.json") === 1);
    const document = await workspace.openTextDocument(pathOf("closed.tool.json"));
    await replace(document, "{{nope}}", "{{nope}} {{nor}}");
    await eventually(() => problemsIn("closed.tool.json") === 2);
    await open("closed.tool.json");
    await commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
    await eventually(() => problemsIn("closed.tool.json") === 1);
    rmSync(pathOf("closed.tool.json"));
    write("unseen.tool.json", say("{{nope}}"));
    await eventually(() => problemsIn("unseen.tool.json") === 1);
    rmSync(pathOf("unseen.tool.json"));
    await eventually(() => problemsIn("unseen.tool.json") + problemsIn("closed.tool.json") === 0);
  },

  async "a nested project's findings go when it is excluded, though its settings were edited without a tab"() {
    write("inner/tooldef.json", { secrets: [] });
    write("inner/a.tool.json", say("{{nope}}"));
    const inner = await workspace.openTextDocument(pathOf("inner/tooldef.json"));
    await replace(inner, "secrets", "secret");
    await inner.save();
    await eventually(() => problemsIn("inner/a.tool.json") + problemsIn("inner/tooldef.json") === 2);
    await commands.executeCommand("workbench.action.closeAllEditors");
    write(".gitignore", "inner");
    await eventually(() => problemsIn("inner/a.tool.json") + problemsIn("inner/tooldef.json") === 0);
  },

  async "a file that is moved while its tab is open is no second tool"() {
    const old = await open("here.tool.json", twin);
    write("copy.tool.json", twin);
    await eventually(() => codesOf(old).includes("duplicate-name") && problemsIn("copy.tool.json") > 0);
    renameSync(pathOf("here.tool.json"), pathOf("copy.tool.json"));
    await eventually(() => problemsIn("here.tool.json") + problemsIn("copy.tool.json") === 0);
    assert.equal(old.isClosed, false);
  },

  async "a linked file follows its target outside the workspace"() {
    write("../target.json", say("{{nope}}"));
    symlinkSync(pathOf("../target.json"), pathOf("linked.tool.json"));
    await eventually(() => problemsIn("linked.tool.json") === 1);
    write("../target.json", say("Hello"));
    await eventually(() => problemsIn("linked.tool.json") === 0);
  },

  async "a warning goes away when another file is saved"() {
    const reader = await open("reader.tool.json", say("{{userdata.allergy}}"));
    await eventually(() => codesOf(reader).includes("unpublished-userdata"));
    const writer = await open("writer.tool.json", {
      kind: "set_variable",
      config: { key: "other", value: 1, store: "userdata" },
    });
    await replace(writer, '"other"', '"allergy"');
    await writer.save();
    await open("reader.tool.json");
    await eventually(() => codesOf(reader).length === 0);
  },

  async "a warning follows a folder that is made, and one that is deleted"() {
    const reader = await open("seat.tool.json", say("{{userdata.seat}}"));
    await eventually(() => codesOf(reader).length === 1);
    const writer = { kind: "set_variable", config: { key: "seat", value: 1, store: "userdata" } };
    await workspace.fs.writeFile(Uri.file(join(folder, "more/seat.tool.json")), Buffer.from(JSON.stringify(writer)));
    await eventually(() => codesOf(reader).length === 0);
    await workspace.fs.delete(Uri.file(join(folder, "more")), { recursive: true });
    await eventually(() => codesOf(reader).length === 1);
  },
};
