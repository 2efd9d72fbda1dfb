import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

export function casesFor({ page, window, home, visit, folder }: Screen): Cases {
  const { keyboard } = page;

  return {
    async "the server starts in a workspace that has a file of ours, and in no other"() {
      const isRunning = () =>
        execFileSync("ps", ["-eo", "args"], { encoding: "utf8" })
          .split("\n")
          .some((line) => line.includes(home) && line.includes("tooldef.js lsp"));
      const other = join(folder, "..", "other");
      mkdirSync(other);
      writeFileSync(join(other, "pipeline.json"), JSON.stringify({ operations: [{ kind: "resize" }] }));
      try {
        await visit(other);
        await window.open("pipeline.json");
        // The log shows that the extension is active. VS Code ignores a wish to see one that it is still registering.
        await eventually(async () => {
          await window.command("tooldef: Show Log");
          await page.locator(".output-view").waitFor({ timeout: 5000 });
          return true;
        }, 60_000);
        await page.waitForTimeout(2000);
        assert.equal(isRunning(), false);
      } finally {
        // The other cases work in this folder.
        await visit(folder);
      }
      await eventually(isRunning);
    },

    async "the Problems view lists a file that was never opened, until it is deleted"() {
      const path = join(folder, "never.tool.json");
      writeFileSync(path, JSON.stringify({ kind: "say", config: { text: "{{unheard}}" } }));
      await window.command("View: Focus Problems");
      const row = page.locator(".markers-panel .monaco-list-row", { hasText: "never.tool.json" });
      await page.getByPlaceholder(/^Filter \(e\.g\. text, \*\*/).fill("unheard");
      await row.first().waitFor();
      rmSync(path);
      await row.first().waitFor({ state: "detached" });
      await window.command("View: Toggle Panel Visibility");
    },

    async "the status item names the dialect and the settings"() {
      await window.open("mistakes.tool.json");
      await page.locator("#status\\.languageStatus").click();
      await page.locator(".hover-language-status", { hasText: /Talqing.*tooldef\.json/ }).waitFor();
      await keyboard.press("Escape");
    },
  };
}
