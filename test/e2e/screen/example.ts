// The bug that the README of examples/bike-shop tells its reader to make. The project's README shows this picture.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

const UNGUARDED = `{
  "name": "cancel_repair",
  "description": "Cancel the repair that was booked on this call.",
  "operations": [
    {
      "kind": "http",
      "config": {
        "method": "POST",
        "url": "https://api.example.com/repairs/{{userdata.repair_id}}/cancel",
        "headers": { "Authorization": "Bearer {{secrets.SHOP_KEY}}" }
      }
    },
    { "kind": "say", "config": { "text": "That is cancelled." } }
  ]
}
`;

export function casesFor({ page, window, folder, shoot }: Screen): Cases {
  writeFileSync(join(folder, "bike-shop/tools/cancel-repair.tool.json"), UNGUARDED);
  const panel = window.webview;
  const goToToken = () => window.open("cancel-repair.tool.json", 9, 55);

  return {
    async "explore finds a cancellation that comes before any booking, and the panel shows the gap in its URL"() {
      await page.setViewportSize({ width: 1560, height: 640 });
      await goToToken();
      await page.locator(".squiggly-warning").first().waitFor({ timeout: 90_000 });
      await window.hideSideBar();
      await goToToken();
      const offer = page.locator(".action-widget .monaco-list-row", { hasText: "Show this call" }).first();
      await eventually(async () => {
        await page.keyboard.press("Escape");
        await page.keyboard.press("Control+.");
        await offer.waitFor({ timeout: 5000 });
        return true;
      });
      // The list ignores the mouse until it has moved.
      await offer.hover({ force: true });
      await offer.click({ force: true });
      await panel.locator(".note", { hasText: "before book_repair" }).waitFor();
      await panel.locator(".request", { hasText: "/repairs//cancel" }).locator("mark:empty").waitFor();
      await window.open("cancel-repair.tool.json");
      await shoot("explore");
      await page.setViewportSize({ width: 1360, height: 860 });
    },
  };
}
