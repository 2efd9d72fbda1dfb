// Writing a project from nothing: templates, completion, hints, explanations and renaming files.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

const ID = "7a1e5f0c-1111-4222-8333-944445555666";

export function casesFor({ page, window, visit, folder: examples, shoot }: Screen): Cases {
  const { keyboard } = page;
  const folder = join(examples, "..", "own");
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  const write = (name: string, content: unknown) =>
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content, null, 2));
  const line = (text: string | RegExp) => page.locator(".view-line", { hasText: text }).first().waitFor();

  /** Types until `label` is the suggestion in focus, and takes it. */
  async function pick(typed: string, label: string): Promise<void> {
    await keyboard.type(typed, { delay: 150 });
    await page.locator(".suggest-widget .monaco-list-row.focused", { hasText: label }).waitFor();
    await shoot(`suggests ${label}`);
    await keyboard.press("Enter");
  }

  async function create(name: string, text: string): Promise<void> {
    const lines = text.slice(0, text.indexOf("▮")).split("\n");
    write(name, text.replace("▮", ""));
    await window.open(name, lines.length, (lines.at(-1) as string).length + 1);
  }

  async function saved(name: string) {
    await keyboard.press("Escape");
    await keyboard.press("Control+s");
    await page.locator(".tab.active.dirty").waitFor({ state: "detached" });
    return JSON.parse(read(name));
  }

  return {
    async "a template is saved under the name of its agent"() {
      mkdirSync(folder);
      write("tooldef.json", {});
      await visit(folder);
      await window.command("tooldef: New Tool from Template");
      await page.locator(".quick-input-list .label-name", { hasText: "Talqing agent" }).click();
      await page.locator(".quick-input-message", { hasText: "NAME.agent.json" }).waitFor();
      await keyboard.type("Night porter");
      await keyboard.press("Enter");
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
      await pick('"ty', "type");
      await pick("int", "integer");
      assert.deepEqual((await saved("hang.tool.json")).json_schema.properties.why, { type: "integer" });

      await create(
        "get.tool.json",
        '{ "kind": "http", "config": { "method": "GET", "url": "https://a.example.com",\n"headers": { "X-Key": "▮" } } }',
      );
      await pick("{{sec", "secrets");
      await line("secrets.NAME");
      await keyboard.type("CRM");
      assert.equal((await saved("get.tool.json")).config.headers["X-Key"], "{{secrets.CRM}}");
    },

    async "a timezone, a variable and a tool's name complete in an agent, and an id shows its name"() {
      const agent = (timezone: string, vars: string, prompt: string) =>
        `{ "name": "Desk",\n"timezone": "${timezone}",\n"vars": [${vars}],\n"prompt": "Then call ${prompt}",\n"tools": [{ "tool_id": "${ID}" }] }`;
      await create("one.agent.json", agent("▮", "", ""));
      await pick("Kolk", "Asia/Kolkata");
      assert.equal((await saved("one.agent.json")).timezone, "Asia/Kolkata");
      await create("two.agent.json", agent("", "▮", ""));
      await pick("vari", "variable");
      await keyboard.type("shop");
      assert.equal((await saved("two.agent.json")).vars[0].name, "shop");
      await create("desk.agent.json", agent("", "", "▮"));
      await pick("ha", "hang_up");
      assert.equal((await saved("desk.agent.json")).prompt, "Then call hang_up");
      await line(/944445555666".*hang_up/);
      await shoot("inlay hint");
    },

    async "explanations share one column"() {
      await window.command("View: Close All Editors");
      await create("wrong.tool.json", '▮[{ "kind": "say", "config": { "text": "{{nope.a}} {{userdata}}" } }]');
      await window.command("View: Focus Problems");
      for (const [code, text] of [
        ["unknown-root", "none of the platform's roots"],
        ["missing-key", "missing-key"],
        ["unknown-root", "none of the platform's roots"],
      ] as const) {
        await page.locator(".markers-panel a", { hasText: code }).first().click();
        await window.webview.locator("body", { hasText: text }).waitFor();
      }
      await shoot("explanations");
      assert.equal(await page.locator(".editor-group-container").count(), 2);
      await eventually(async () => (await page.locator(".tab").count()) === 2);
      await window.command("View: Toggle Panel Visibility");
      await window.command("View: Close All Editors");
    },

    async "the settings and the scenarios follow a rename in the Explorer"() {
      const settings = (name: string) => ({
        attach: { "desk.agent.json": [`${name}.tool.json`] },
        overrides: [{ files: [`${name}.tool.json`], rules: { "dead-air": "off" } }],
      });
      write("tooldef.json", settings("hang"));
      write("hang.scenarios.json", { scenarios: [] });
      await page.locator(".explorer-item", { hasText: "hang.scenarios.json" }).waitFor();
      await page.locator(".explorer-item", { hasText: "hang.tool.json" }).click();
      await keyboard.press("F2");
      await page.locator(".explorer-item input").fill("bye.tool.json");
      await keyboard.press("Enter");
      // VS Code asks before an extension changes other files.
      const consent = page.locator(".monaco-dialog-box").getByRole("button", { name: "OK" });
      await consent.waitFor();
      await shoot("rename");
      await consent.click();
      await eventually(() => {
        assert.deepEqual(JSON.parse(read("tooldef.json")), settings("bye"));
        return existsSync(join(folder, "bye.scenarios.json")) && !existsSync(join(folder, "hang.scenarios.json"));
      });
      await page.locator(".tab.dirty").waitFor({ state: "detached" });
    },
  };
}
