// A finding of `explore` in Problems, and what can be done with it.
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

export function casesFor({ page, window, panel, read, openAfter, shoot }: Screen): Cases {
  const { keyboard } = page;
  const row = page.locator(".markers-panel .monaco-list-row", { hasText: "cancel_booking" }).first();

  async function act(title: string): Promise<void> {
    await openAfter("talqing/cancel.tool.jsonc", "bookings/{{user");
    await window.quickFix(title);
  }

  return {
    async "a finding comes by itself, goes when its file is edited, and returns after the save"() {
      await window.filterProblems("cancel_booking");
      await row.waitFor();
      await window.open("cancel.tool.jsonc");
      await shoot("explored");
      await keyboard.type(" ");
      await row.waitFor({ state: "detached" });
      await window.save();
      await row.waitFor();
    },

    async "Save as scenario adds its call to the agent's scenarios"() {
      await act("Save as scenario");
      await eventually(() => /"call".*"cancel_booking"/s.test(read("talqing/host.scenarios.json")));
      await row.waitFor();
    },

    async "Show this call opens it in the panel"() {
      await act("Show this call");
      await panel.shows(".transcript", "cancel_booking");
      await panel.shows(".note", "If the model calls");
      await shoot("explored call");
    },

    async "the setting turns it off"() {
      await window.command("Preferences: Open Settings (UI)");
      await page.locator(".settings-editor .suggest-input-container").click();
      await keyboard.type("@id:tooldef.explore");
      await page.locator('.setting-item-contents[data-key="tooldef.explore"] .setting-value-checkbox').click();
      await row.waitFor({ state: "detached" });
      // Other areas run in the same window.
      await page.locator('.setting-item-contents[data-key="tooldef.explore"] .setting-value-checkbox').click();
      await row.waitFor();
    },
  };
}
