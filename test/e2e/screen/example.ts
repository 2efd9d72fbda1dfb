// The bug that the README of examples/bike-shop tells its reader to make. The project's README shows this picture.
import type { Cases } from "../harness";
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

export function casesFor({ page, window, panel, write, shoot }: Screen): Cases {
  write("bike-shop/tools/cancel-repair.tool.json", UNGUARDED);

  return {
    async "explore finds a cancellation that comes before any booking, and the panel shows the gap in its URL"() {
      await page.setViewportSize({ width: 1560, height: 640 });
      await window.open("cancel-repair.tool.json", 9, 55);
      await page.locator(".squiggly-warning").first().waitFor();
      await window.hideSideBar();
      await window.quickFix("Show this call");
      await panel.shows(".note", "before book_repair");
      await panel.find(".request", "/repairs//cancel").locator("mark:empty").waitFor();
      await window.open("cancel-repair.tool.json");
      await shoot("explore");
    },
  };
}
