import assert from "node:assert/strict";
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

export function casesFor({ page, window, panel, read, write, create, shoot }: Screen): Cases {
  const { keyboard } = page;
  const line = (text: string | RegExp) => window.line(text).waitFor();
  // These are on disk from the start, since nothing shows when the server has seen a change there.
  write("tooldef.json", read("tooldef.json").replace(/"secrets": .*\n/, ""));
  write("end.tool.json", {
    id: "7a1e5f0c-1111-4222-8333-944445555666",
    name: "hang_up",
    operations: [{ kind: "end_call" }],
  });

  async function saved(name: string): Promise<string> {
    await window.save();
    return read(name);
  }

  return {
    async "a finding shows with its fix, and its code opens its explanation"() {
      await window.open("mistakes.tool.json", 9, 60);
      await window.hover("is not a Talqing root");
      await shoot("finding");
      await page.locator(".monaco-hover a", { hasText: "unknown-root" }).click();
      await panel.shows("body", "none of the platform's roots");
      await shoot("explanation");
      await window.closeEditors();
    },

    async "picking a root goes straight on to its keys"() {
      await window.open("book.tool.json", 28, 47);
      await window.complete("{{ar", "args");
      await window.complete("", "day");
      await window.line("{{args.day}}Booked").waitFor();
      await window.revert();
    },

    async "a brace and Enter open an object, and insert no field"() {
      await create("brace.tool.json", '{\n  "kind": "say",\n  "config": ▮\n}\n');
      await keyboard.type("{");
      // The list that must not come would have come by now.
      await page.waitForTimeout(2500);
      await keyboard.press("Enter");
      await window.complete('"te', "text");
      assert.equal(await saved("brace.tool.json"), '{\n  "kind": "say",\n  "config": {\n    "text": ""\n  }\n}\n');
    },

    async "a completed operation gets its comma, and a token replaces its sample text"() {
      await create("comma.tool.json", '[\n  { "kind": "say", "config": { "text": "Hi" } }\n  ▮\n]\n');
      await window.complete("say", "say");
      await line("One moment.");
      await window.complete("{{sys", "system_vars");
      await window.suggestion("now").waitFor();
      await window.complete("ti", "time");
      await line("{{system_vars.time}}");
      assert.equal(JSON.parse(await saved("comma.tool.json"))[1].config.text, "{{system_vars.time}}");
    },

    async "a project's first secret is listed, and the settings are saved"() {
      const config = '"config": { "method": "GET", "url": "https://api.example.com", "headers": { "X-Key":';
      await create("secret.tool.json", `{ "kind": "http", ${config}\n"{{secrets.FI▮RST}}" } } }`);
      await window.quickFix(/^List .?FIRST/);
      await eventually(() => /"secrets": \[.*"FIRST"/.test(read("tooldef.json")));
      await page.locator(".tab.dirty").waitFor({ state: "detached" });
    },

    async "a tool is listed by its name, and renaming the tool reaches that entry and the prompt"() {
      await create("lobby.agent.json", '{ "prompt": "Call hang_up.", "tools": [{ "tool_id":\n"▮" }] }');
      await window.complete("han", "hang_up");
      await line(/^"hang_up"/);
      await window.open("lobby.agent.json", 1, 21);
      await keyboard.press("F2");
      await page.locator(".rename-input:focus").fill("say_bye");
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
      await window.clearNotices();
      await include.waitFor({ state: "detached" });
      await window.closeEditors();
      await window.open("hello.json");
      await include.click();
      await page.locator("#status\\.editor\\.mode", { hasText: "Tool Definition" }).waitFor();
      assert.match(read("tooldef.json"), /"include": \["hello\.json"\]/);
    },
  };
}
