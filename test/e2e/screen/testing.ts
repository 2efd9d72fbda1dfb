import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

export function casesFor({ page, window, shoot, folder }: Screen): Cases {
  const { keyboard } = page;
  const row = (name: string) => page.locator(".test-explorer .monaco-list-row", { hasText: name });
  const marked = (name: string, mark: "passed" | "failed" | "unset") =>
    row(name).locator(`.codicon-testing-${mark}-icon`).waitFor();
  const onDisk = () => readFileSync(join(folder, "talqing/cancel.scenarios.json"), "utf8");
  const ENCODES = "encodes the reason";

  /** The run has the examples' scenarios, and `typed` more that are not saved. */
  async function allButOnePass(typed = 0): Promise<void> {
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
      /\.scenarios\./.test(name),
    );
    const total = files.reduce(
      (sum, name) => sum + JSON.parse(readFileSync(join(folder, name), "utf8")).scenarios.length,
      typed,
    );
    await page.locator(".result-summary", { hasText: `${total - 1}/${total}` }).waitFor();
  }

  async function typeInto(name: string, line: number, column: number, text: string): Promise<void> {
    await window.open(name, line, column);
    await keyboard.insertText(text);
  }

  return {
    async "scenarios run from the Testing view, and one that fails says why"() {
      await window.command("View: Close All Editors");
      await typeInto("cancel.scenarios.json", 6, 31, "st");
      await window.command("View: Show Testing");
      await row("book.scenarios.json").waitFor();
      await window.command("Test: Run All Tests");
      await allButOnePass();
      await window.command("Test: Peek Output");
      await page
        .getByText(/requests\.0\.url/)
        .first()
        .waitFor();
      await shoot("testing");
    },

    async "a mark stays with its scenario when another is put in front, and when that is deleted"() {
      await marked(ENCODES, "failed");
      await typeInto("cancel.scenarios.json", 2, 17, ' { "name": "in front", "expect": { "ok": true } },');
      await marked("in front", "unset");
      await marked(ENCODES, "failed");
      // By its keys, so that the run starts before the list has caught up.
      await keyboard.insertText(' { "name": "just typed", "expect": { "ok": true } },');
      await keyboard.press("ControlOrMeta+;");
      await keyboard.press("a");
      await allButOnePass(2);
      await window.open("cancel.scenarios.json", 2, 17);
      await keyboard.press("Shift+End");
      await keyboard.press("Delete");
      await row("in front").waitFor({ state: "detached" });
      await marked(ENCODES, "failed");
    },

    async "a failure offers to update its scenario, which then passes"() {
      await window.command("File: Save");
      await window.open("cancel.scenarios.json", 3);
      await window.command("Test: Peek Output");
      const offer = page.locator(".monaco-button, .floating-click-widget", { hasText: "Update Scenario" }).first();
      await offer.waitFor();
      await shoot("update offered");
      await offer.click();
      await marked(ENCODES, "passed");
      await eventually(async () => onDisk().includes("reason=istll+%26+away"));
      assert.match(onDisk(), /"\$contains": "That is cancelled\."/);
    },

    async "from the palette, an update asks which scenario, and leaves the others"() {
      const before = onDisk();
      const failing = (name: string) =>
        JSON.stringify({ name, replies: { "DELETE /bookings/*": {} }, expect: { ok: false } });
      await typeInto("cancel.scenarios.json", 2, 17, ` ${failing("picked")}, ${failing("left")},`);
      await window.command("tooldef: Update Scenario");
      await page.locator(".quick-input-title", { hasText: "Update which scenario?" }).waitFor();
      await page.locator(".quick-input-list .label-name", { hasText: "picked" }).click();
      await marked("picked", "passed");
      await window.command("File: Save");
      await eventually(() => JSON.parse(onDisk()).scenarios[0].expect.ok);
      assert.equal(JSON.parse(onDisk()).scenarios[1].expect.ok, false);
      // VS Code takes a change that comes while it is still saving for its own.
      await eventually(async () => {
        writeFileSync(join(folder, "talqing/cancel.scenarios.json"), before);
        await row("picked").waitFor({ state: "detached", timeout: 3000 });
        return true;
      });
    },

    async "a call fails at the turn that misses a value, and marks the tool that reads it"() {
      await window.command("View: Close All Editors");
      const book = join(folder, "bike-shop/tools/book-repair.tool.jsonc");
      writeFileSync(book, readFileSync(book, "utf8").replaceAll("repair_id", "job_id"));
      await window.open("book-repair.tool.jsonc", 31);
      await page.getByText("job_id").first().waitFor();
      await window.open("front-desk.scenarios.json", 5);
      await window.command("Test: Run Test at Cursor");
      await window.command("Test: Peek Output");
      await page
        .getByText(/turn 9 \(approve_quote\): .*reads `userdata\.repair_id`/)
        .first()
        .waitFor();
      await shoot("call fails");
      await window.open("approve-quote.tool.json");
      await page.locator(".test-error-content-widget", { hasText: "turn 9" }).first().waitFor();
    },

    async "coverage shows reached and unreached operations, and tools with no scenarios"() {
      // With the bicycle shop, the lists are longer than the window.
      await window.command("View: Close All Editors");
      rmSync(join(folder, "bike-shop"), { recursive: true });
      await window.command("Test: Refresh Tests");
      await row("front-desk.scenarios.json").waitFor({ state: "detached" });
      const book = join(folder, "talqing/book.scenarios.json");
      const { given, scenarios } = JSON.parse(readFileSync(book, "utf8"));
      writeFileSync(book, JSON.stringify({ given, scenarios: [{ ...scenarios[0], name: "only books" }] }));
      await row("book.scenarios.json").locator(".monaco-tl-twistie").click();
      await row("only books").waitFor();
      await window.command("Test: Run All Tests with Coverage");
      const covered = (name: string) => page.locator(".test-coverage-list-item", { hasText: name });
      await covered("book.tool.json").filter({ hasText: "80" }).waitFor();
      await covered("split-bill.tool.json")
        .filter({ hasText: /json0\.00%/ })
        .waitFor();
      await window.open("book.tool.json", 30);
      await page.locator(".coverage-deco-gutter.coverage-deco-miss").first().waitFor();
      await shoot("coverage");
    },

    async "the preview refuses to save a stand-in, and saves a run whose values are given"() {
      await window.command("View: Close All Editors");
      await window.open("split-bill.tool.json");
      await window.command("tooldef: Preview Tool");
      const save = () => window.webview.getByRole("button", { name: /Save as scenario/i }).click();
      await save();
      await window.webview.locator(".unsaved", { hasText: /cannot be saved.*args\.guests/ }).waitFor();
      await shoot("save refused");
      for (const [name, value] of Object.entries({ total: "90", guests: "4" }))
        await window.webview.getByLabel(name).first().fill(value);
      await window.webview.getByText("22.50").first().waitFor();
      await save();
      await window.answer("What does this scenario show?", "splits");
      const saved = () => JSON.parse(readFileSync(join(folder, "talqing/split-bill.scenarios.json"), "utf8"));
      await eventually(async () => saved().scenarios.length === 1);
      assert.deepEqual(saved().scenarios[0].expect.effects, [{ kind: "say", text: "That is 22.50 euros each." }]);
      await row("split-bill.scenarios.json").waitFor();
    },
  };
}
