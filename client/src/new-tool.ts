import { commands, type Disposable, SnippetString, window } from "vscode";
import type { Template } from "#protocol";
import { openNewFile } from "./new-file";
import type { Server } from "./server";

const TITLE = "New tool or agent";

/** Such as `front-desk` for "Front desk". */
const fileStemOf = (name: string) => (name.toLowerCase().match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []).join("-");

async function askForTemplate(templates: readonly Template[]): Promise<Pick<Template, "label" | "name"> | undefined> {
  const items = templates.map((template) => ({ ...template, detail: template.doc }));
  const picked = await window.showQuickPick(items, { title: TITLE });
  if (!picked) return undefined;
  const name = await window.showInputBox({
    title: TITLE,
    prompt: `Its name. The file will be NAME${picked.ending}.`,
    value: picked.name,
    validateInput: (text) => (fileStemOf(text) ? undefined : "A name needs a letter or a digit."),
  });
  return name === undefined ? undefined : { label: picked.label, name: name.trim() };
}

/** Starts an unsaved file from a template. Unless the template's label is passed, it asks which, and for a name. */
export function newToolCommand(server: Server): Disposable {
  return commands.registerCommand("tooldef.newTool", async (label?: unknown) => {
    const templates = await server.request("tooldef/templates", {});
    const choice = templates.find((each) => each.label === label) ?? (await askForTemplate(templates));
    if (!choice) return;
    const named = await server.request("tooldef/templates", { name: choice.name });
    const { name, ending, snippet } = named.find((each) => each.label === choice.label) as Template;
    const editor = await openNewFile(fileStemOf(name) + ending);
    await editor?.insertSnippet(new SnippetString(`${snippet}\n`));
  });
}
