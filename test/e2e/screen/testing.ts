import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Locator } from "playwright-core";
import { type Cases, eventually, retry } from "../harness";
import type { Screen } from "../on-screen";
import { ATTEMPT } from "../window";

export function casesFor({ page, window, panel, folder, read, write, shoot }: Screen): Cases {
  const { keyboard } = page;
  const row = (name: string) => page.locator(".test-explorer .monaco-list-row", { hasText: name });
  const marked = (name: string, mark: "passed" | "failed" | "unset") =>
    row(name).locator(`.codicon-testing-${mark}-icon`).waitFor();
  const onDisk = () => read("talqing/cancel.scenarios.json");
  const peek = (result: Locator) => window.commandUntil("Test: Peek Output", result.first());
  const ENCODES = "encodes the reason";

  /** The run has the examples' scenarios, and `typed` more that are not saved. */
  async function allButOnePass(typed = 0): Promise<void> {
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
      /\.scenarios\./.test(name),
    );
    const total = files.reduce((sum, name) => sum + JSON.parse(read(name)).scenarios.length, typed);
    await page.locator(".result-summary", { hasText: `${total - 1}/${total}` }).waitFor();
  }

  async function typeInto(name: string, line: number, column: number, text: string): Promise<void> {
    await window.open(name, line, column);
    await keyboard.insertText(text);
  }

  return {
    async "scenarios run from the Testing view, and one that fails says why"() {
      await typeInto("cancel.scenarios.json", 6, 31, "st");
      await window.command("View: Show Testing");
      await row("book.scenarios.json").waitFor();
      await window.command("Test: Run All Tests");
      await allButOnePass();
      await peek(page.getByText(/requests\.0\.url/));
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
      await window.save();
      await window.open("cancel.scenarios.json", 3);
      const offer = page.locator(".monaco-button, .floating-click-widget", { hasText: "Update Scenario" }).first();
      await peek(offer);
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
      await window.command("tooldef: Update Scenario to What Happened");
      await window.input("Update which scenario?").waitFor();
      await window.choice("picked").click();
      await marked("picked", "passed");
      await window.save();
      await eventually(() => JSON.parse(onDisk()).scenarios[0].expect.ok);
      assert.equal(JSON.parse(onDisk()).scenarios[1].expect.ok, false);
      // VS Code takes a change that comes while it is still saving for its own.
      await retry(async () => {
        write("talqing/cancel.scenarios.json", before);
        await row("picked").waitFor({ state: "detached", ...ATTEMPT });
      });
    },

    async "a call fails at the turn that misses a value, and marks the tool that reads it"() {
      await window.closeEditors();
      const book = "bike-shop/tools/book-repair.tool.jsonc";
      write(book, read(book).replaceAll("repair_id", "job_id"));
      await window.open("book-repair.tool.jsonc", 31);
      await page.getByText("job_id").first().waitFor();
      await window.open("front-desk.scenarios.json", 5);
      // A test can be run once it has its mark in the margin.
      await page.locator(".testing-run-glyph").first().waitFor();
      await window.command("Test: Run Test at Cursor");
      await peek(page.getByText(/turn 9 \(approve_quote\): .*reads `userdata\.repair_id`/));
      await shoot("call fails");
      await window.open("approve-quote.tool.json");
      await page.locator(".test-error-content-widget", { hasText: "turn 9" }).first().waitFor();
    },

    async "coverage shows reached and unreached operations, and tools with no scenarios"() {
      // With the bicycle shop, the lists are longer than the window.
      await window.closeEditors();
      rmSync(join(folder, "bike-shop"), { recursive: true });
      await window.command("Test: Refresh Tests");
      await row("front-desk.scenarios.json").waitFor({ state: "detached" });
      const book = "talqing/book.scenarios.json";
      const { given, scenarios } = JSON.parse(read(book));
      write(book, { given, scenarios: [{ ...scenarios[0], name: "only books" }] });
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
      await window.closeEditors();
      await window.open("split-bill.tool.json");
      await window.command("tooldef: Preview Tool");
      const save = () => panel.click("Save as scenario");
      await save();
      await panel.shows(".unsaved", /cannot be saved.*args\.guests/);
      await shoot("save refused");
      for (const [name, value] of Object.entries({ total: "90", guests: "4" }))
        await panel.field(`args.${name}`).fill(value);
      await panel.shows(".heard", "22.50");
      await save();
      await window.answer("What does this scenario show?", "splits");
      const saved = () => JSON.parse(read("talqing/split-bill.scenarios.json"));
      await eventually(async () => saved().scenarios.length === 1);
      assert.deepEqual(saved().scenarios[0].expect.effects, [{ kind: "say", text: "That is 22.50 euros each." }]);
      await row("split-bill.scenarios.json").waitFor();
    },
  };
}
