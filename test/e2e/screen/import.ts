import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

const SHOP = `openapi: 3.1.0
servers: [{ url: "https://api.example.com" }]
paths:
  /orders:
    get: { operationId: listOrders, summary: List the orders. }
    post:
      operationId: placeOrder
      summary: Place an order.
      parameters:
        - { name: shop_id, in: query, required: true }
        - { name: coupon, in: query }
        - { name: size, in: query }
      responses: { 200: { content: { application/json: { example: { id: 7 } } } } }
`;

export function casesFor({ page, window, folder, shoot }: Screen): Cases {
  const row = (text: string) => page.locator(".quick-input-list .monaco-list-row", { hasText: text }).first();
  const line = (text: string) => page.locator(".view-line", { hasText: text }).first();

  /** In a browser, a file dialog is a quick input. */
  async function choosePath(title: string, path: string): Promise<void> {
    const dialog = page.locator(".quick-input-title", { hasText: title });
    await dialog.waitFor();
    await row("talqing").waitFor();
    // The dialog ignores Enter while it is still looking the path up.
    await eventually(async () => {
      if (!(await dialog.isVisible())) return true;
      await page.locator(".quick-input-box input").fill(path);
      await page.waitForTimeout(1000);
      await page.keyboard.press("Enter");
      await dialog.waitFor({ state: "hidden", timeout: 8000 });
      return true;
    });
  }

  return {
    async "Import takes a curl command from the clipboard, asks for the platform, and says which secret to set"() {
      await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
      await page.evaluate(
        `navigator.clipboard.writeText('curl https://api.example.com/teas -H "X-Api-Key: $TEA_KEY"')`,
      );
      await window.command("tooldef: Import…");
      await row("From the clipboard").click();
      await row("Shukai").click();
      await line('"secrets"').waitFor();
      await line("list_teas").waitFor();
      await page.locator(".notification-list-item", { hasText: "TEA_KEY" }).waitFor();
      await shoot("import clipboard");
    },

    async "Import lists the operations of a description, and writes those that are picked, with the arguments that are ticked"() {
      writeFileSync(join(folder, "shop.yaml"), SHOP);
      await window.command("tooldef: Import…");
      await row("From a file").click();
      await choosePath("Import from", join(folder, "shop.yaml"));
      await row("Talqing").click();
      await row("Place an order.").click();
      await shoot("import pick");
      await page.keyboard.press("Enter");
      for (const name of ["shop_id", "coupon"]) await row(name).click();
      await shoot("import arguments");
      await page.keyboard.press("Enter");
      await page.locator(".quick-input-message", { hasText: "shop_id is required" }).waitFor();
      await page.locator(".quick-input-box input").fill("{{vars.shop}}");
      await page.keyboard.press("Enter");
      await choosePath("Folder for the new tools", `${folder}/`);
      await line("place_order").waitFor();
      const made = ["place_order.scenarios.json", "list_orders.tool.json"].map((name) =>
        existsSync(join(folder, name)),
      );
      assert.deepEqual(made, [true, false]);
      const { operations } = JSON.parse(readFileSync(join(folder, "place_order.tool.json"), "utf8"));
      assert.deepEqual(operations[0].config.query, { shop_id: "{{vars.shop}}", size: "{{args.size}}" });
    },
  };
}
