import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

export function casesFor({ page, window, folder, shoot }: Screen): Cases {
  const { keyboard } = page;
  const panel = window.webview;
  const shows = (selector: string, text: string | RegExp) =>
    panel.locator(selector, { hasText: text }).first().waitFor();
  const line = (text: string | RegExp) => page.locator(".view-line", { hasText: text }).first().waitFor();
  const suggested = (text: string) =>
    page.locator(".suggest-widget .monaco-list-row.focused", { hasText: text }).waitFor();
  const read = (name: string) => readFileSync(join(folder, name), "utf8");

  async function create(name: string, text: string, row = 1, column = 1): Promise<void> {
    writeFileSync(join(folder, name), text);
    await window.open(name, row, column);
  }

  async function saved(name: string): Promise<string> {
    await keyboard.press("Escape");
    await keyboard.press("Control+s");
    await page.locator(".tab.active.dirty").waitFor({ state: "detached" });
    return read(name);
  }

  return {
    async "a finding shows with its fix, and its code opens its explanation"() {
      await window.open("mistakes.tool.json", 9, 60);
      await page.locator(".squiggly-error").first().waitFor();
      await window.command("Show or Focus Hover");
      await page.locator(".monaco-hover", { hasText: "is not a Talqing root" }).waitFor();
      await shoot("finding");
      await page.locator(".monaco-hover a", { hasText: "unknown-root" }).click();
      await shows("body", "none of the platform's roots");
      await shoot("explanation");
      await window.command("View: Close All Editors");
    },

    async "picking a root goes straight on to its keys"() {
      await window.open("book.tool.json", 28, 47);
      await keyboard.type("{{ar", { delay: 150 });
      await page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "args" }).waitFor();
      await keyboard.press("Enter");
      await page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "day" }).waitFor();
      await shoot("completion");
      await keyboard.press("Enter");
      await page.locator(".view-line", { hasText: "{{args.day}}Booked" }).waitFor();
      await window.command("File: Revert File");
      await page.locator(".tab.dirty").waitFor({ state: "detached" });
    },

    async "a brace and Enter open an object, and insert no field"() {
      await create("brace.tool.json", '{\n  "kind": "say",\n  "config": \n}\n', 3, 13);
      await keyboard.type("{");
      // The list that must not come would have come by now.
      await page.waitForTimeout(2500);
      await keyboard.press("Enter");
      await keyboard.type('"te', { delay: 150 });
      await suggested("text");
      await keyboard.press("Enter");
      assert.equal(await saved("brace.tool.json"), '{\n  "kind": "say",\n  "config": {\n    "text": ""\n  }\n}\n');
    },

    async "a completed operation gets its comma, and a token replaces its sample text"() {
      await create("comma.tool.json", '[\n  { "kind": "say", "config": { "text": "Hi" } }\n  \n]\n', 3, 3);
      await keyboard.type("say", { delay: 150 });
      await suggested("say");
      await keyboard.press("Enter");
      await line("One moment.");
      await keyboard.type("{{sys", { delay: 150 });
      await suggested("system_vars");
      await keyboard.press("Enter");
      await suggested("now");
      await keyboard.type("ti", { delay: 150 });
      await suggested("time");
      await keyboard.press("Enter");
      await line("{{system_vars.time}}");
      assert.equal(JSON.parse(await saved("comma.tool.json"))[1].config.text, "{{system_vars.time}}");
    },

    async "a project's first secret is listed, and the settings are saved"() {
      writeFileSync(join(folder, "tooldef.json"), read("tooldef.json").replace(/"secrets": .*\n/, ""));
      const config = '"config": { "method": "GET", "url": "https://api.example.com", "headers": { "X-Key":';
      await create("secret.tool.json", `{ "kind": "http", ${config}\n"{{secrets.FIRST}}" } } }`, 2, 14);
      const offer = page.locator(".action-widget .monaco-list-row", { hasText: /^List .?FIRST/ });
      await eventually(async () => {
        await keyboard.press("Escape");
        await keyboard.press("Control+.");
        await offer.waitFor({ timeout: 5000 });
        return true;
      });
      await shoot("first secret");
      await keyboard.press("Enter");
      await eventually(() => /"secrets": \[.*"FIRST"/.test(read("tooldef.json")));
      await page.locator(".tab.dirty").waitFor({ state: "detached" });
    },

    async "a tool is listed by its name, and renaming the tool reaches that entry and the prompt"() {
      const id = "7a1e5f0c-1111-4222-8333-944445555666";
      const tool = { id, name: "hang_up", operations: [{ kind: "end_call" }] };
      writeFileSync(join(folder, "end.tool.json"), JSON.stringify(tool));
      await create("lobby.agent.json", '{ "prompt": "Call hang_up.", "tools": [{ "tool_id":\n"" }] }', 2, 2);
      await keyboard.type("han", { delay: 150 });
      await suggested("hang_up");
      await shoot("id");
      await keyboard.press("Enter");
      await line(/^"hang_up"/);
      await window.open("lobby.agent.json", 1, 21);
      await keyboard.press("F2");
      await page.locator(".rename-input:focus").waitFor();
      await keyboard.type("say_bye");
      await keyboard.press("Enter");
      await line(/Call.say_bye/);
      await line(/^"say_bye"/);
      await eventually(() => read("end.tool.json").includes('"say_bye"'));
    },

    async "a missed offer to include a plainly named tool comes again"() {
      const tool = { url: "https://api.example.com", headers: { Authorization: "Bearer {{user}}" } };
      const include = page.getByRole("button", { name: "Include it" });
      await create("hello.json", JSON.stringify(tool));
      await include.waitFor();
      await shoot("offer");
      await window.command("Notifications: Clear All Notifications");
      await include.waitFor({ state: "detached" });
      await window.command("View: Close All Editors");
      await window.open("hello.json");
      await include.click();
      await page.locator("#status\\.editor\\.mode", { hasText: "Tool Definition" }).waitFor();
      assert.match(read("tooldef.json"), /"include": \["hello\.json"\]/);
    },
  };
}
