import assert from "node:assert/strict";
import { commands } from "vscode";
import { type Cases, eventually } from "../harness";
import { open, tabs } from "../host";

export const cases: Cases = {
  async "the preview opens beside the tool"() {
    await open("talqing/book.tool.json");
    await commands.executeCommand("tooldef.preview");
    const tab = await eventually(() => tabs().find(({ label }) => label === "Preview book.tool.json"));
    assert.notEqual(tab.group.viewColumn, 1);
  },
};
