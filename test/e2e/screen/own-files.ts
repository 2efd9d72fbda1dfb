import assert from "node:assert/strict";
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

export function casesFor({ page, window, write, create, shoot }: Screen): Cases {
  write("own.agent.json", { name: "Own", vars: [{ name: "shop" }], prompt: { $file: "./own.md" } });
  const colourOf = (text: string) =>
    page
      .locator(".view-line span span", { hasText: text })
      .last()
      .evaluate((span) => getComputedStyle(span).color);

  return {
    async "typing in a prompt's file completes a token, which gets colour"() {
      await create("own.md", "Greet {{userdate.name}}.\nWelcome to ▮");
      await page.locator(".squiggly-error").first().waitFor();
      await window.complete("{{vars.", "shop");
      await window.line(/\{\{vars\.shop\}\}$/).waitFor();
      await eventually(async () => (await colourOf("vars")) !== (await colourOf("Welcome")));
      await window.save();
      await shoot("prompt-file");
    },

    async "the code editor leaves the panel in sight"() {
      await window.open("split-bill.tool.json");
      await window.command("tooldef: Preview Tool");
      await page.locator(".tab.active", { hasText: "Preview" }).waitFor();
      await window.lens("Edit as TypeScript").click();
      await page.locator(".tab.active", { hasText: "split_bill.0.ts" }).waitFor();
      assert.equal(await page.locator(".tab.active", { hasText: "Preview" }).count(), 1);
      await shoot("code-beside-panel");
    },
  };
}
