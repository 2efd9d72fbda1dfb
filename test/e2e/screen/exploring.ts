// A finding of `explore` in Problems, and what can be done with it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

const TOOL = "talqing/cancel.tool.jsonc";

export function casesFor({ page, window, folder, shoot }: Screen): Cases {
  const { keyboard } = page;
  const row = page.locator(".markers-panel .monaco-list-row", { hasText: "cancel_booking" }).first();

  async function act(title: string): Promise<void> {
    const before = readFileSync(join(folder, TOOL), "utf8").split("bookings/{{userdata")[0]?.split("\n") ?? [];
    await window.open("cancel.tool.jsonc", before.length, (before.at(-1)?.length ?? 0) + 14);
    const offer = page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
    await eventually(async () => {
      await keyboard.press("Escape");
      await keyboard.press("Control+.");
      await offer.waitFor({ timeout: 5000 });
      return true;
    });
    await shoot(title);
    // The list ignores the mouse until it has moved.
    await offer.hover({ force: true });
    await offer.click({ force: true });
  }

  return {
    async "a finding comes by itself, goes when its file is edited, and returns after the save"() {
      await window.command("View: Focus Problems");
      await page.getByPlaceholder(/^Filter \(e\.g\. text, \*\*/).fill("cancel_booking");
      await row.waitFor({ timeout: 90_000 });
      await window.open("cancel.tool.jsonc");
      await shoot("explored");
      await keyboard.type(" ");
      await row.waitFor({ state: "detached" });
      await keyboard.press("Control+s");
      await row.waitFor({ timeout: 60_000 });
    },

    async "Save as scenario adds its call to the agent's scenarios"() {
      await act("Save as scenario");
      await eventually(() =>
        /"call".*"cancel_booking"/s.test(readFileSync(join(folder, "talqing/host.scenarios.json"), "utf8")),
      );
      await row.waitFor({ timeout: 60_000 });
    },

    async "Show this call opens it in the panel"() {
      await act("Show this call");
      await window.webview.locator("body", { hasText: "cancel_booking" }).waitFor();
      await shoot("explored call");
      assert.match(await window.webview.locator("body").innerText(), /If the model calls/);
    },

    async "the setting turns it off"() {
      await window.command("Preferences: Open Settings (UI)");
      await page.locator(".settings-editor .suggest-input-container").click();
      await keyboard.type("@id:tooldef.explore");
      await page.locator('.setting-item-contents[data-key="tooldef.explore"] .setting-value-checkbox').click();
      await row.waitFor({ state: "detached" });
      // Other areas run in the same window.
      await page.locator('.setting-item-contents[data-key="tooldef.explore"] .setting-value-checkbox').click();
      await row.waitFor({ timeout: 60_000 });
    },
  };
}
