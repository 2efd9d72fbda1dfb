import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

export function casesFor({ page, window, shoot, folder }: Screen): Cases {
  const { keyboard } = page;
  const colourOf = (text: string) =>
    page
      .locator(".view-line span span", { hasText: text })
      .last()
      .evaluate((span) => getComputedStyle(span).color);

  return {
    async "typing in a prompt's file completes a token, which gets colour"() {
      const agent = { name: "Own", vars: [{ name: "shop" }], prompt: { $file: "./own.md" } };
      writeFileSync(join(folder, "own.agent.json"), JSON.stringify(agent));
      writeFileSync(join(folder, "own.md"), "Greet {{userdate.name}}.\nWelcome to ");
      await window.open("own.md", 2, 12);
      await page.locator(".squiggly-error").first().waitFor({ timeout: 90_000 });
      await keyboard.type("{{vars.");
      await page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "shop" }).waitFor();
      await keyboard.press("Enter");
      await page.locator(".view-line", { hasText: /\{\{vars\.shop\}\}$/ }).waitFor();
      await eventually(async () => (await colourOf("vars")) !== (await colourOf("Welcome")));
      await keyboard.press("Control+S");
      await shoot("prompt-file");
    },

    async "the code editor leaves the panel in sight"() {
      await window.open("split-bill.tool.json");
      await window.command("tooldef: Preview Tool");
      await page.locator(".tab.active", { hasText: "Preview" }).waitFor();
      await page.locator(".codelens-decoration a", { hasText: "Edit as TypeScript" }).click();
      await page.locator(".tab.active", { hasText: "split_bill.0.ts" }).waitFor();
      assert.equal(await page.locator(".tab.active", { hasText: "Preview" }).count(), 1);
      await shoot("code-beside-panel");
    },
  };
}
