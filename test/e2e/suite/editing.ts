import assert from "node:assert/strict";
import {
  type CodeAction,
  commands,
  type DocumentSymbol,
  type Hover,
  languages,
  type MarkdownString,
  Range,
  type WorkspaceEdit,
  window,
  workspace,
} from "vscode";
import { type Cases, eventually } from "../harness";
import { after, ask, codesOf, completions, open, replace, say } from "../host";

export const cases: Cases = {
  async "a tool file gets our language and our diagnostics, and no others"() {
    const document = await open("mistakes.tool.json");
    assert.equal(document.languageId, "tool-definition");
    const [first] = await eventually(() =>
      codesOf(document).length >= 5 ? languages.getDiagnostics(document.uri) : undefined,
    );
    assert.equal(document.getText(first?.range), "{{userdate.guest_id}}");
    assert.match(first?.message ?? "", /refuse it at save/);
  },

  async "the quick fix turns userdate into userdata"() {
    const document = await open("mistakes.tool.json");
    const at = after(document, "{{userd");
    const [fix] = await ask<CodeAction[]>("CodeAction", document.uri, new Range(at, at));
    assert.ok(fix?.edit && (await workspace.applyEdit(fix.edit)));
    assert.match(document.getText(), /One moment, \{\{userdata\.guest_id\}\}\./);
    await eventually(() => !codesOf(document).includes("unknown-root"));
  },

  async "hover, completion and the outline answer in both dialects"() {
    const book = await open("talqing/book.tool.json");
    const [hover] = await ask<Hover[]>("Hover", book.uri, after(book, "{{args.gue"));
    assert.match((hover?.contents[0] as MarkdownString | undefined)?.value ?? "", /How many people.*keeps its type/s);
    assert.deepEqual(await completions(book, '"day": "{{args.'), ["day", "guests"]);
    const outline = await ask<DocumentSymbol[]>("DocumentSymbol", book.uri);
    assert.deepEqual(
      outline.at(-1)?.children.map(({ name }) => name),
      ["http", "if"],
    );
    assert.deepEqual(await completions(await open("shukai/find-orders.tool.json"), "{{screen."), ["shopId", "route"]);
  },

  async "a rename reaches tools, prose and scenarios that are not open"() {
    const book = await open("talqing/book.tool.json");
    const edit = await ask<WorkspaceEdit>("DocumentRename", book.uri, after(book, '"key": "book'), "reservation");
    assert.ok(await workspace.applyEdit(edit));
    const textOf = async (name: string) => (await open(`talqing/${name}`)).getText();
    assert.match(await textOf("cancel.tool.jsonc"), /bookings\/\{\{userdata\.reservation\}\}/);
    assert.match(await textOf("host.agent.json"), /\{\{userdata\.reservation\}\}/);
    assert.match(await textOf("book.scenarios.json"), /"reservation": "A7K2"/);
  },

  async "an error that Talqing refuses cannot be turned off, and a rename that cannot be whole says why"() {
    const document = await open("hiding.tool.json", say("{{userdate.seat}} {{userdata.seat}}"));
    const at = after(document, "{{userd");
    const actions = await eventually(async () => {
      const found = await ask<CodeAction[]>("CodeAction", document.uri, new Range(at, at), "quickfix");
      return found.length > 0 ? found : undefined;
    });
    assert.deepEqual(
      actions.map(({ title }) => title).filter((title) => /^(?:Change|Turn|Silence)/.test(title)),
      ["Change to `userdata`"],
    );
    await assert.rejects(
      async () => ask("DocumentRename", document.uri, after(document, "{{userdata.se"), "place"),
      /hiding\.tool\.json:\d+ may use `seat`/,
    );
  },

  async "a file that the settings include becomes ours"() {
    const plain = await open("plain.json", say("{{userdate.x}}"));
    assert.equal(plain.languageId, "json");
    const settings = await open("tooldef.json");
    await replace(settings, '"userdata":', '"include": ["plain.json"], "userdata":');
    await settings.save();
    await eventually(async () => codesOf(await open("plain.json")).includes("unknown-root"));
  },

  async "a new tool from a template is ours, and the server answers again after a restart"() {
    await commands.executeCommand("tooldef.newTool", "Shukai tool");
    const document = window.activeTextEditor?.document;
    assert.ok(document);
    assert.equal(JSON.parse(document.getText()).name, "find_order");
    assert.match(document.uri.toString(), /^untitled:.*\/find_order\.tool\.json$/);
    await commands.executeCommand("tooldef.restartServer");
    await replace(document, "{{user}}", "{{usr}}");
    await eventually(() => codesOf(document).join() === "unknown-root");
  },
};
