import { commands, type Disposable, SnippetString, window, workspace } from "vscode";
import { LANGUAGE } from "#protocol";
import type { Server } from "./server";

/** Starts an untitled file from a template. Its label may be passed, or else is asked for. */
export function newToolCommand(server: Server): Disposable {
  return commands.registerCommand("tooldef.newTool", async (label?: string) => {
    const templates = (await server.request("tooldef/templates", {})).map((template) => ({
      ...template,
      detail: template.doc,
    }));
    const template =
      templates.find((each) => each.label === label) ??
      (await window.showQuickPick(templates, { title: "New tool definition" }));
    if (!template) return;
    const editor = await window.showTextDocument(await workspace.openTextDocument({ language: LANGUAGE }));
    await editor.insertSnippet(new SnippetString(`${template.snippet}\n`));
  });
}
