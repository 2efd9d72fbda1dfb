// Code and prompts in files of their own: typing, renaming and moving them.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  type CodeAction,
  commands,
  type Hover,
  languages,
  type MarkdownString,
  Range,
  type TextDocument,
  Uri,
  WorkspaceEdit,
  workspace,
} from "vscode";
import { type Cases, eventually, filesIn, retry } from "../harness";
import { after, ask, codesOf, completions, folder, open, replace } from "../host";

const pathOf = (name: string) => join(folder, "own", name);
const { read, write: writeOne } = filesIn(pathOf(""));

function write(files: Record<string, string | object>): void {
  for (const [name, content] of Object.entries(files)) writeOne(name, content);
}

async function hoverAfter(document: TextDocument, text: string): Promise<string> {
  const hovers = await ask<Hover[]>("Hover", document.uri, after(document, text));
  return hovers.flatMap(({ contents }) => contents.map((each) => (each as MarkdownString).value)).join("\n");
}

async function rename(document: TextDocument, text: string, name: string): Promise<void> {
  const edit = await ask<WorkspaceEdit>("DocumentRename", document.uri, after(document, text), name);
  assert.ok(await workspace.applyEdit(edit));
  for (const [uri] of edit.entries()) await (await workspace.openTextDocument(uri)).save();
}

async function move(from: string, to: string): Promise<void> {
  const edit = new WorkspaceEdit();
  edit.renameFile(Uri.file(pathOf(from)), Uri.file(pathOf(to)));
  assert.ok(await workspace.applyEdit(edit));
}

async function refactor(document: TextDocument, text: string, title: string): Promise<void> {
  const range = new Range(after(document, text), after(document, text));
  const { edit, command } = await eventually(async () =>
    (await ask<CodeAction[]>("CodeAction", document.uri, range, "refactor")).find((each) => each.title === title),
  );
  assert.ok(edit && command && (await workspace.applyEdit(edit)));
  await commands.executeCommand(command.command, ...(command.arguments ?? []));
  await document.save();
}

export const cases: Cases = {
  async "code in a file has a typed input and the sandbox's globals, beside a strict tsconfig.json"() {
    write({
      "tooldef.json": {},
      "tsconfig.json": { compilerOptions: { strict: true, lib: ["es2020", "dom"] } },
      "quote.tool.json": {
        name: "quote",
        json_schema: { properties: { total: { type: "number" } }, required: ["total"] },
        operations: [{ kind: "code", config: { source_ts: { $file: "./quote.ts" } } }],
      },
      "quote.ts":
        'import { euros } from "./lib/money";\n\nexport default async (input) => ({ price: euros(input.args.total.valueOf()) });\n',
      "lib/money.ts": "export const euros = (cents: number) => (cents / 100).toFixed(2);\n",
      "other.ts": "export default (input) => btoa(input.args.total);\n",
    });
    const code = await open("own/quote.ts");
    assert.equal(code.languageId, "typescript");
    // Until TypeScript's server is ready, VS Code suggests the words of the open files.
    await eventually(async () => {
      assert.ok((await completions(code, "args.total.")).includes("toPrecision"));
      assert.deepEqual(await completions(code, "input.args."), ["total"]);
      assert.match(await hoverAfter(code, "async (inp"), /Tooldef\.Input/);
      const globals = await completions(code, "price: ");
      return globals.includes("fetch") && !globals.includes("document");
    });

    await replace(code, "input.args.total.valueOf()", "input.args.totl + btoa('') + input.args.total.trim()");
    await retry(() => assert.deepEqual(codesOf(code).sort(), [2339, "unavailable-global", "undeclared-arg"]));
    const wrong = languages.getDiagnostics(code.uri).find((each) => each.code === 2339);
    assert.equal(code.getText(wrong?.range), "trim");
    await commands.executeCommand("workbench.action.files.revert");
    await eventually(() => codesOf(code).length === 0);

    // A file that no tool names is the repository's own: its parameter is an implicit `any`, and it has the DOM.
    const other = await open("own/other.ts");
    await eventually(() => codesOf(other).join() === "7006");
  },

  async "a rename goes from code to its tool, and a local name is still TypeScript's"() {
    const code = await open("own/quote.ts");
    await rename(code, "args.tot", "cents");
    assert.match(read("quote.tool.json"), /"required": \[\s*"cents"/);
    await rename(code, "async (inp", "given");
    assert.match(read("quote.ts"), /\(given\) => .*given\.args\.cents/);
    await eventually(async () => (await completions(code, "args.cents.")).includes("toFixed"));
  },

  async "a prompt in a file completes, is checked and has colour, and other Markdown is left alone"() {
    write({
      "desk.agent.json": { name: "Desk", vars: [{ name: "shop" }], prompt: { $file: "./desk.md" } },
      "desk.md": "# The desk\n\nWelcome to {{vars.shop}}.\n",
      "notes.md": "{{vars.shop}} {{userdate.a}}\n",
    });
    const [notes, prompt] = [await open("own/notes.md"), await open("own/desk.md")];
    await eventually(async () => (await completions(prompt, "{{vars.")).includes("shop"));
    const colours = (document: TextDocument) =>
      commands.executeCommand<{ data: Uint32Array } | undefined>("vscode.provideDocumentSemanticTokens", document.uri);
    await retry(async () => assert.equal((await colours(prompt))?.data.length, 20));
    await replace(prompt, "Welcome", "{{userdate.name}}");
    await eventually(() => codesOf(prompt).join() === "unknown-root");
    await commands.executeCommand("workbench.action.files.revert");
    assert.deepEqual([prompt.languageId, codesOf(notes), await colours(notes)], ["markdown", [], undefined]);
  },

  async "a rename that is refused in a prompt's heading leaves the heading alone"() {
    const prompt = await open("own/desk.md");
    await replace(prompt, "The desk", "The {{vars.shop}} desk");
    const edit = await ask<WorkspaceEdit>("DocumentRename", prompt.uri, after(prompt, "The {{vars.sh"), "not a key");
    assert.equal(edit.size, 0);
    await commands.executeCommand("workbench.action.files.revert");
  },

  async "a path and an import follow a move, from either end"() {
    await workspace.getConfiguration("typescript").update("updateImportsOnFileMove.enabled", "never", true);
    await move("desk.md", "prompts/desk.md");
    await eventually(() => read("desk.agent.json").includes('"./prompts/desk.md"'));
    await move("quote.tool.json", "tools/quote.tool.json");
    await eventually(() => read("tools/quote.tool.json").includes('"../quote.ts"'));
    await move("lib", "shared");
    await eventually(() => read("quote.ts").includes('"./shared/money"'));

    const prompt = await open("own/prompts/desk.md");
    await replace(prompt, "vars.shop", "vars.shoe");
    await eventually(() => codesOf(prompt).join() === "undeclared-var");
    await commands.executeCommand("workbench.action.files.revert");
  },

  async "code actions move a prompt and an inline tool into files"() {
    const tool = { name: "hang_up", operations: [{ kind: "end_call" }] };
    const agent = await open("own/door.agent.json", {
      name: "Door",
      prompt: "Be brief.\nCall hang_up.",
      tools: [{ tool }],
    });
    await refactor(agent, "Be brief", "Move this text into door.md");
    assert.equal(read("door.md"), "Be brief.\nCall hang_up.\n");
    await refactor(agent, '"hang_', "Move this tool into hang_up.tool.json");
    assert.deepEqual(JSON.parse(read("hang_up.tool.json")), tool);
    assert.deepEqual(JSON.parse(read("door.agent.json")), {
      name: "Door",
      prompt: { $file: "./door.md" },
      tools: [{ tool_id: "hang_up" }],
    });
    await eventually(() => existsSync(pathOf("door.md")) && codesOf(agent).length === 0);
  },
};
