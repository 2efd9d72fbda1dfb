// What only a screen shows: the preview panel, the Testing view, notices and links. It runs on the installed .vsix.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startWorkbench, type Workbench } from "./code-server";
import { type Cases, eventually, runCases } from "./harness";
import { Window } from "./window";

function casesFor({ page, home, visit }: Workbench, folder: string, shoot: (name: string) => Promise<void>): Cases {
  const window = new Window(page);
  const { keyboard } = page;
  const panel = window.webview;
  const shows = (selector: string, text: string | RegExp) =>
    panel.locator(selector, { hasText: text }).first().waitFor();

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

    async "the status item names the dialect and the settings"() {
      await page.locator("#status\\.languageStatus").click();
      await page.locator(".hover-language-status", { hasText: /Talqing.*tooldef\.json/ }).waitFor();
      await keyboard.press("Escape");
    },

    async "the panel shows the request and the path taken"() {
      await window.command("View: Toggle Primary Side Bar Visibility");
      await window.open("book.tool.json");
      await page.locator(".codelens-decoration a", { hasText: "Preview" }).click();
      await shows("dd", "https://api.example.com/bookings");
      await panel.getByLabel("Scenario").selectOption("offers another day when full");
      await shows(".branch.ran", "generate_reply");
      await panel.getByLabel("Scenario").selectOption("books a free table");
      await shows("mark", "A7K2");
      await shoot("preview");
    },

    async "the panel suits light and high-contrast themes"() {
      const colour = () => panel.locator("body").evaluate((body) => getComputedStyle(body).color);
      for (const theme of ["Light Modern", "Dark High Contrast", "Dark Modern"]) {
        const before = await colour();
        await window.theme(theme);
        await eventually(async () => (await colour()) !== before);
        await shoot(`preview ${theme}`);
      }
    },

    async "it follows typing, shows markup as text, marks faults, and keeps its picture while the file is broken"() {
      await window.open("book.tool.json", 28, 47);
      await keyboard.insertText("<script>document.body.remove()</script>{{arg.x}}");
      await shows("dd", "<script>document.body.remove()</script>");
      await shows(".box.error", "say");
      await keyboard.insertText('"');
      await shows(".problem", "syntax error");
      await shows("dd", "https://api.example.com/bookings");
      await shoot("half typed");
      await window.command("File: Revert File");
      await panel.locator(".box.error").waitFor({ state: "detached" });
    },

    async "a box goes to its source, by keyboard too"() {
      await panel.locator(".box", { hasText: "generate_reply" }).press("Enter");
      await page.locator("#status\\.editor\\.selection", { hasText: "Ln 30" }).waitFor();
    },

    async "a value from the form goes into the request, its curl, and a new scenario"() {
      await panel.getByLabel("Scenario").selectOption("");
      await shows("mark", "<userdata.guest_id>");
      await panel.getByRole("textbox", { name: "args.guests" }).pressSequentially("11", { delay: 100 });
      await shows("dd", '"guests": 11');
      await panel.getByText("Copy as curl").click();
      await eventually(async () => (await page.evaluate(() => navigator.clipboard.readText())).includes('"guests":11'));
      await panel.getByText("Save as scenario").click();
      await page.locator(".quick-input-box input").fill("a party of eleven");
      await keyboard.press("Enter");
      await eventually(() =>
        readFileSync(join(folder, "talqing/book.scenarios.json"), "utf8").includes("a party of eleven"),
      );
    },

    async "Test drops a Shukai tool's bearer header"() {
      await window.command("View: Focus First Editor Group");
      await window.open("find-orders.tool.json");
      await shows("dd", "Authorization: Bearer");
      await panel.getByLabel("trigger").selectOption("test");
      await panel.locator("dd", { hasText: "Authorization" }).waitFor({ state: "detached" });
      await shoot("shukai");
    },

    async "scenarios run from the Testing view, and one that fails says why"() {
      await window.command("View: Close All Editors");
      await window.open("cancel.scenarios.json", 12, 44);
      await keyboard.insertText("x");
      await window.command("View: Show Testing");
      await page.locator(".test-explorer .monaco-list-row", { hasText: "book.scenarios.json" }).waitFor();
      await window.command("Test: Run All Tests");
      await page.locator(".result-summary", { hasText: "6/7" }).waitFor();
      await page
        .getByText(/steps\.0\.request\.url/)
        .first()
        .waitFor();
      await shoot("testing");
      await window.open("cancel.scenarios.json");
      await window.command("File: Revert File");
    },

    async "a scenario that was typed a moment ago runs too"() {
      await window.open("cancel.scenarios.json", 15, 6);
      await keyboard.insertText(', { "name": "just typed", "expect": { "ok": true } }');
      // By its keys, so that the run starts before the list has caught up.
      await keyboard.press("ControlOrMeta+;");
      await keyboard.press("a");
      await page.locator(".result-summary", { hasText: "/8" }).waitFor();
      await window.open("cancel.scenarios.json");
      await window.command("File: Revert File");
    },

    async "a plainly named tool gets an offer to include it"() {
      writeFileSync(
        join(folder, "hello.json"),
        JSON.stringify({ name: "hello", operations: [{ kind: "say", config: { text: "{{userdate.x}}" } }] }),
      );
      await window.open("hello.json");
      await page.getByRole("button", { name: "Include it" }).click();
      await page.locator("#status\\.editor\\.mode", { hasText: "Tool Definition" }).waitFor();
      assert.match(readFileSync(join(folder, "tooldef.json"), "utf8"), /"include": \["hello\.json"\]/);
    },

    async "a code lens opens the code as TypeScript"() {
      await window.open("split-bill.tool.json");
      await page.locator(".codelens-decoration a", { hasText: "Edit as TypeScript" }).click();
      await page.locator(".view-line", { hasText: "Tooldef.Input" }).waitFor();
      await shoot("code");
    },
  };
}

/** Returns the summary line. Screenshots go to the folder that `SCREENSHOTS` names, if it is set. */
export async function runOnScreen(vsix: string, folder: string): Promise<string> {
  const workbench = await startWorkbench(vsix);
  const { page, close } = workbench;
  const { SCREENSHOTS } = process.env;
  async function shoot(name: string): Promise<void> {
    if (!SCREENSHOTS) return;
    mkdirSync(SCREENSHOTS, { recursive: true });
    await page.waitForTimeout(700);
    await page.screenshot({ path: join(SCREENSHOTS, `${name.replace(/\W+/g, "-")}.png`) });
  }
  try {
    return await runCases(casesFor(workbench, folder, shoot), (name) => shoot(`failed ${name}`));
  } finally {
    await close();
  }
}
