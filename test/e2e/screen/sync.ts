import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { KEY, StandIn } from "../../support/talqing.mjs";
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

export function casesFor({ page, window, folder, home, shoot }: Screen): Cases {
  const [talqing, decoy] = [new StandIn(), new StandIn()];
  const file = join(folder, "tools/greet.tool.json");
  const greet = (text: string) => ({
    name: "greet",
    description: "Greets.",
    operations: [{ kind: "say", config: { text } }],
  });
  const notice = (text: string) => page.locator(".notification-toast", { hasText: text }).first();

  async function answer(title: string, text: string): Promise<void> {
    await page.locator(".quick-input-title", { hasText: title }).waitFor();
    await page.locator(".quick-input-box input").fill(text);
    await page.keyboard.press("Enter");
  }

  return {
    async "a pull asks for the address and the key, and takes no address from the workspace"() {
      await Promise.all([talqing.start(), decoy.start()]);
      talqing.save(greet("Hello"));
      for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
      writeFileSync(join(folder, "tooldef.json"), "{}");
      mkdirSync(join(folder, ".vscode"));
      writeFileSync(join(folder, ".vscode/settings.json"), JSON.stringify({ "tooldef.talqing.baseUrl": decoy.url }));
      await page.reload();

      await window.command("tooldef: Pull from Talqing");
      await answer("Talqing's address", talqing.url);
      await answer("API key for", KEY);
      await notice("1 tool: 1 created").waitFor();
      await shoot("pull");
      assert.match(readFileSync(file, "utf8"), /Hello/);
      assert.deepEqual(decoy.lines(), []);
      const settings = ["User", "Machine"].map((name) => join(home, name, "settings.json")).filter(existsSync);
      const saved = settings.map((path) => readFileSync(path, "utf8")).join();
      assert.ok(saved.includes(talqing.url) && !saved.includes(KEY));
    },

    async "compare shows the draft beside the file"() {
      talqing.save(greet("Welcome"));
      await window.open("greet.tool.json");
      await window.command("tooldef: Compare with Talqing");
      await page.locator(".tab.active", { hasText: "changed on Talqing" }).waitFor();
      await page.locator(".monaco-diff-editor .view-line", { hasText: "Welcome" }).first().waitFor();
      await shoot("compare");
      await window.command("View: Close All Editors");
      talqing.save(greet("Hello"));
    },

    async "a push first shows what it will change, and then offers to publish"() {
      writeFileSync(file, readFileSync(file, "utf8").replace("Greets.", "Greets the caller."));
      await window.command("tooldef: Push to Talqing");
      await page.locator(".quick-input-list .monaco-list-row", { hasText: "Changes description" }).waitFor();
      await shoot("push");
      assert.deepEqual(talqing.lines(/^(?!GET)/), []);
      await page.keyboard.press("Enter");
      await notice("1 saved").waitFor();
      assert.equal(talqing.tool("greet")?.description, "Greets the caller.");
      assert.equal(talqing.tool("greet")?.published_version, null);
      await notice("1 saved").getByRole("button", { name: "Publish" }).click();
      await eventually(() => talqing.tool("greet")?.published_version === 1);
    },

    async "a refused key is said, with a way to replace it"() {
      try {
        await window.command("tooldef: Set Talqing API Key");
        await answer("API key for", "not-the-right-key");
        await window.command("tooldef: Pull from Talqing");
        await notice("refused the key").getByRole("button", { name: "Set API Key" }).waitFor();
        await shoot("refused");
      } finally {
        for (const each of [talqing, decoy]) each.stop();
      }
    },
  };
}
