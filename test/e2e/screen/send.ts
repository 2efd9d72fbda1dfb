import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

const KEY = "madeUp4Send7Test9Key";

/** An API on loopback, which repeats the key that it gets. */
async function startApi() {
  const received: string[] = [];
  const server = createServer(({ url, headers }, response) => {
    received.push(`${url} ${headers.authorization}`);
    response.end(JSON.stringify({ status: "shipped", seen: headers.authorization }));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, received };
}

const toolFor = (address: string) => ({
  name: "track",
  description: "Says where an order is.",
  json_schema: { type: "object", properties: { id: { type: "integer" } }, required: ["id"] },
  operations: [
    {
      kind: "http",
      config: {
        method: "GET",
        url: `${address}/orders/{{args.id}}`,
        headers: { Authorization: "Bearer {{secrets.SHOP}}" },
      },
      publish_fields: [{ path: "status", store: "tooldata" }],
    },
    { kind: "say", config: { text: "Your order is {{tooldata.status}}." } },
  ],
});

export function casesFor({ page, window, folder, shoot }: Screen): Cases {
  const apis = Promise.all([startApi(), startApi()]);
  const panel = window.webview;
  const dialog = page.locator(".monaco-dialog-box");
  const notice = (text: string) => page.locator(".notification-toast", { hasText: text }).first();
  const write = (address: string) =>
    writeFileSync(join(folder, "track.tool.json"), JSON.stringify(toolFor(address), null, 2));

  async function send(button?: string): Promise<void> {
    await window.command("Notifications: Clear All Notifications");
    await panel.getByRole("button", { name: "Send", exact: true }).click();
    if (button) await dialog.getByRole("button", { name: button, exact: true }).click();
  }

  async function answer(title: string, text: string): Promise<void> {
    await page.locator(".quick-input-title", { hasText: title }).waitFor();
    await page.locator(".quick-input-box input").fill(text);
    await page.keyboard.press("Enter");
  }

  return {
    async "nothing is sent for a stand-in, or when the question is cancelled"() {
      const [{ address, received }] = await apis;
      write(address);
      await window.open("track.tool.json");
      await window.command("tooldef: Preview Tool");
      await send();
      await notice("only a stand-in").waitFor();
      await panel.getByLabel("args.id", { exact: true }).fill("7");
      await panel.getByText("/orders/7").first().waitFor();
      await send();
      await dialog.getByText(`GET ${address}, with the secret SHOP`).waitFor();
      await shoot("send question");
      await dialog.getByRole("button", { name: "Cancel" }).click();
      assert.deepEqual(received, []);
    },

    async "the reply fills the form, without the secret, and can be saved"() {
      const [{ received }] = await apis;
      await send("Send");
      await answer("The secret SHOP", KEY);
      await panel.getByText("shipped").first().waitFor();
      await shoot("send reply");
      assert.deepEqual(received, [`/orders/7 Bearer ${KEY}`]);
      await notice("personal data").getByRole("button", { name: "Save as Scenario" }).click();
      await answer("cenario", "is shipped");
      const saved = () => readFileSync(join(folder, "track.scenarios.json"), "utf8");
      await eventually(
        () => existsSync(join(folder, "track.scenarios.json")) && saved().includes("Your order is shipped."),
      );
      assert.ok(!saved().includes(KEY));
    },

    async "the secret is asked for once, and can be entered again"() {
      const [{ received }] = await apis;
      await send("Send");
      await notice("Sent 1 request").waitFor();
      await send("Enter Secrets Again");
      await answer("The secret SHOP", "another");
      await notice("Sent 1 request").waitFor();
      assert.deepEqual(received.slice(1), [`/orders/7 Bearer ${KEY}`, "/orders/7 Bearer another"]);
    },

    async "another host does not get the secret that was kept"() {
      const [, { address, received }] = await apis;
      write(address);
      await panel.getByText(address).first().waitFor();
      await send("Send");
      await answer("The secret SHOP", "its-own");
      await notice("Sent 1 request").waitFor();
      assert.deepEqual(received, ["/orders/7 Bearer its-own"]);
    },
  };
}
