import type { Cases } from "../harness";
import type { Screen } from "../on-screen";

export function casesFor({ page, window, shoot }: Screen): Cases {
  const { keyboard } = page;

  return {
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
  };
}
