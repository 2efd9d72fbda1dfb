import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

const KEY = "madeUp4Send7Test9Key";

/** An API on loopback, which repeats the key that it gets. It never answers for order 0. */
async function startApi() {
  const received: string[] = [];
  const server = createServer(({ url, headers }, response) => {
    received.push(`${url} ${headers.authorization}`);
    if (url !== "/orders/0") response.end(JSON.stringify({ status: "shipped", seen: headers.authorization }));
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

export async function casesFor({ page, window, panel, read, write, shoot }: Screen): Promise<Cases> {
  const [api, otherApi] = [await startApi(), await startApi()];
  const { notice } = window;
  const dialog = page.locator(".monaco-dialog-box");
  write("track.tool.json", toolFor(api.address));

  async function send(button?: string): Promise<void> {
    await window.clearNotices();
    await panel.click("Send");
    if (button) await dialog.getByRole("button", { name: button, exact: true }).click();
  }

  return {
    async "nothing is sent for a stand-in, or when the question is cancelled"() {
      const { address, received } = api;
      await window.open("track.tool.json");
      await window.command("tooldef: Preview Tool");
      await send();
      await notice("only a stand-in").waitFor();
      await panel.field("args.id").fill("7");
      await panel.shows("main", "/orders/7");
      await send();
      await dialog.getByText(`GET ${address}, with the secret SHOP`).waitFor();
      await shoot("send question");
      await dialog.getByRole("button", { name: "Cancel" }).click();
      assert.deepEqual(received, []);
    },

    async "the reply fills the form, without the secret, and can be saved"() {
      const { received } = api;
      await send("Send");
      await window.answer("The secret SHOP", KEY);
      await panel.shows("main", "shipped");
      await shoot("send reply");
      assert.deepEqual(received, [`/orders/7 Bearer ${KEY}`]);
      await notice("personal data").getByRole("button", { name: "Save as Scenario" }).click();
      await window.answer("Save as scenario", "is shipped");
      await eventually(() => read("track.scenarios.json").includes("Your order is shipped."));
      assert.ok(!read("track.scenarios.json").includes(KEY));
    },

    async "the secret is asked for once, and can be entered again"() {
      const { received } = api;
      await send("Send");
      await notice("Sent 1 request").waitFor();
      await send("Enter Secrets Again");
      await window.answer("The secret SHOP", "another");
      await notice("Sent 1 request").waitFor();
      assert.deepEqual(received.slice(1), [`/orders/7 Bearer ${KEY}`, "/orders/7 Bearer another"]);
    },

    async "another host does not get the secret that was kept"() {
      const { address, received } = otherApi;
      write("track.tool.json", toolFor(address));
      await panel.shows("main", address);
      await send("Send");
      await window.answer("The secret SHOP", "its-own");
      await notice("Sent 1 request").waitFor();
      assert.deepEqual(received, ["/orders/7 Bearer its-own"]);
    },

    async "a request that gets no answer can be cancelled"() {
      await panel.field("args.id").fill("0");
      await panel.shows("main", "/orders/0");
      await send("Send");
      await eventually(() => otherApi.received.includes("/orders/0 Bearer its-own"));
      await shoot("send waiting");
      await notice("Sending").getByRole("button", { name: "Cancel" }).click();
      await notice("Sending was cancelled").waitFor();
    },
  };
}
