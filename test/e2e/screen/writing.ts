// Writing a project from nothing: templates, completion, hints, explanations and renaming files.
import assert from "node:assert/strict";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Cases, eventually, retry } from "../harness";
import type { Screen } from "../on-screen";
import { ATTEMPT } from "../window";

const ID = "7a1e5f0c-1111-4222-8333-944445555666";

const settingsFor = (tool: string) => ({
  attach: { "desk.agent.json": [`${tool}.tool.json`] },
  overrides: [{ files: [`${tool}.tool.json`], rules: { "dead-air": "off" } }],
});

export function casesFor({ page, window, panel, folder, read, write, create, shoot }: Screen): Cases {
  const { keyboard } = page;
  const line = (text: string | RegExp) => window.line(text).waitFor();
  for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
  write("tooldef.json", settingsFor("hang"));
  write("hang.scenarios.json", { scenarios: [] });

  async function saved(name: string) {
    await window.save();
    return JSON.parse(read(name));
  }

  return {
    async "a template is saved under the name of its agent"() {
      await window.command("tooldef: New Tool from Template");
      await window.choice("Talqing agent").click();
      await window.answer("NAME.agent.json", "Night porter");
      await line("Night porter");
      await shoot("template");
      await keyboard.press("Control+s");
      await eventually(() => JSON.parse(read("night-porter.agent.json")).name === "Night porter");
    },

    async "an argument's type completes, and so does a secret that nobody has named yet"() {
      await create(
        "hang.tool.json",
        `{ "id": "${ID}", "name": "hang_up", "json_schema": { "properties": { "why": {\n▮\n} } },\n"operations": [{ "kind": "end_call" }] }`,
      );
      await window.complete('"ty', "type");
      await window.complete("int", "integer");
      assert.deepEqual((await saved("hang.tool.json")).json_schema.properties.why, { type: "integer" });

      await create(
        "get.tool.json",
        '{ "kind": "http", "config": { "method": "GET", "url": "https://a.example.com",\n"headers": { "X-Key": "▮" } } }',
      );
      await window.complete("{{sec", "secrets");
      await line("secrets.NAME");
      await keyboard.type("CRM");
      assert.equal((await saved("get.tool.json")).config.headers["X-Key"], "{{secrets.CRM}}");
    },

    async "a timezone, a variable and a tool's name complete in an agent, and an id shows its name"() {
      const agent = (timezone: string, vars: string, prompt: string) =>
        `{ "name": "Desk",\n"timezone": "${timezone}",\n"vars": [${vars}],\n"prompt": "Then call ${prompt}",\n"tools": [{ "tool_id": "${ID}" }] }`;
      await create("one.agent.json", agent("▮", "", ""));
      await window.complete("Kolk", "Asia/Kolkata");
      assert.equal((await saved("one.agent.json")).timezone, "Asia/Kolkata");
      await create("two.agent.json", agent("", "▮", ""));
      await window.complete("vari", "variable");
      await keyboard.type("shop");
      assert.equal((await saved("two.agent.json")).vars[0].name, "shop");
      await create("desk.agent.json", agent("", "", "▮"));
      await window.complete("ha", "hang_up");
      assert.equal((await saved("desk.agent.json")).prompt, "Then call hang_up");
      await line(/944445555666".*hang_up/);
      await shoot("inlay hint");
    },

    async "explanations share one column"() {
      await window.closeEditors();
      await create("wrong.tool.json", '▮[{ "kind": "say", "config": { "text": "{{nope.a}} {{userdata}}" } }]');
      await window.command("View: Focus Problems");
      for (const [code, text] of [
        ["unknown-root", "none of the platform's roots"],
        ["missing-key", "missing-key"],
        ["unknown-root", "none of the platform's roots"],
      ] as const) {
        await page.locator(".markers-panel a", { hasText: code }).first().click();
        await panel.shows("body", text);
      }
      await shoot("explanations");
      assert.equal(await page.locator(".editor-group-container").count(), 2);
      await eventually(async () => (await page.locator(".tab").count()) === 2);
      await window.command("View: Toggle Panel Visibility");
      await window.closeEditors();
    },

    async "the settings and the scenarios follow a rename in the Explorer"() {
      // The click opens the file, which may take the focus away before the key is pressed.
      await retry(async () => {
        await page.locator(".explorer-item", { hasText: "hang.tool.json" }).click(ATTEMPT);
        await window.line("hang_up").waitFor();
        await keyboard.press("F2");
        await page.locator(".explorer-item input").fill("bye.tool.json", ATTEMPT);
      });
      await keyboard.press("Enter");
      // VS Code asks before an extension changes other files.
      const consent = page.locator(".monaco-dialog-box").getByRole("button", { name: "OK" });
      await consent.waitFor();
      await shoot("rename");
      await consent.click();
      await eventually(() => {
        assert.deepEqual(JSON.parse(read("tooldef.json")), settingsFor("bye"));
        return existsSync(join(folder, "bye.scenarios.json")) && !existsSync(join(folder, "hang.scenarios.json"));
      });
      await page.locator(".tab.dirty").waitFor({ state: "detached" });
    },
  };
}
