import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Cases, eventually, retry } from "../harness";
import type { Screen } from "../on-screen";
import { ATTEMPT } from "../window";

export function casesFor({ page, window, home, visit, folder, write }: Screen): Cases {
  const { keyboard } = page;

  return {
    async "the server starts in a workspace that has a file of ours, and in no other"() {
      const isRunning = () =>
        execFileSync("ps", ["-eo", "args"], { encoding: "utf8" })
          .split("\n")
          .some((line) => line.includes(home) && line.includes("tooldef.js lsp"));
      write("../other/pipeline.json", { operations: [{ kind: "resize" }] });
      try {
        await visit(join(folder, "../other"));
        await window.open("pipeline.json");
        // The log shows that the extension is active. VS Code ignores a wish to see one that it is still registering.
        await window.commandUntil("tooldef: Show Log", page.locator(".output-view"));
        // The server that must not start would have started by now.
        await page.waitForTimeout(2000);
        assert.equal(isRunning(), false);
      } finally {
        // The other cases work in this folder.
        await visit(folder);
      }
      await eventually(isRunning);
    },

    async "the Problems view lists a file that was never opened, until it is deleted"() {
      write("never.tool.json", { kind: "say", config: { text: "{{unheard}}" } });
      await window.filterProblems("unheard");
      const row = page.locator(".markers-panel .monaco-list-row", { hasText: "never.tool.json" });
      await row.first().waitFor();
      rmSync(join(folder, "never.tool.json"));
      await row.first().waitFor({ state: "detached" });
      await window.command("View: Toggle Panel Visibility");
    },

    async "the status item names the dialect and the settings"() {
      await window.open("mistakes.tool.json");
      // The hover shows the items as they were when it opened.
      await retry(async () => {
        await keyboard.press("Escape");
        await page.locator("#status\\.languageStatus").click(ATTEMPT);
        await page.locator(".hover-language-status", { hasText: /Talqing.*tooldef\.json/ }).waitFor(ATTEMPT);
      });
    },
  };
}
