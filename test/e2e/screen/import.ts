import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Cases, retry } from "../harness";
import type { Screen } from "../on-screen";
import { ATTEMPT } from "../window";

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

export function casesFor({ page, window, folder, read, write, shoot }: Screen): Cases {
  const { choice, line } = window;

  /** In a browser, a file dialog is a quick input. It overwrites what is typed while it is still listing a folder. */
  async function choosePath(title: string, path: string): Promise<void> {
    const input = window.input(title);
    await input.waitFor();
    await choice("talqing").waitFor();
    await retry(async () => {
      if (!(await input.isVisible())) return;
      await input.fill(path, ATTEMPT);
      await input.press("Enter", ATTEMPT);
      await input.waitFor({ state: "hidden", ...ATTEMPT });
    });
  }

  return {
    async "Import takes a curl command from the clipboard, asks for the platform, and says which secret to set"() {
      await page.evaluate(
        `navigator.clipboard.writeText('curl https://api.example.com/teas -H "X-Api-Key: $TEA_KEY"')`,
      );
      await window.command("tooldef: Import…");
      await choice("From the clipboard").click();
      await choice("Shukai").click();
      await line('"secrets"').waitFor();
      await line("list_teas").waitFor();
      await window.notice("TEA_KEY").waitFor();
      await shoot("import clipboard");
    },

    async "Import lists the operations of a description, and writes those that are picked, with the arguments that are ticked"() {
      write("shop.yaml", SHOP);
      await window.command("tooldef: Import…");
      await choice("From a file").click();
      await choosePath("Import from", join(folder, "shop.yaml"));
      await choice("Talqing").click();
      await choice("Place an order.").click();
      await shoot("import pick");
      await page.keyboard.press("Enter");
      for (const name of ["shop_id", "coupon"]) await choice(name).click();
      await shoot("import arguments");
      await page.keyboard.press("Enter");
      await window.answer("shop_id is required", "{{vars.shop");
      await window.answer("has a broken token", "{{vars.shop}}");
      await choosePath("Folder for the new tools", `${folder}/`);
      await line("place_order").waitFor();
      const made = ["place_order.scenarios.json", "list_orders.tool.json"].map((name) =>
        existsSync(join(folder, name)),
      );
      assert.deepEqual(made, [true, false]);
      const { operations } = JSON.parse(read("place_order.tool.json"));
      assert.deepEqual(operations[0].config.query, { shop_id: "{{vars.shop}}", size: "{{args.size}}" });
    },
  };
}
