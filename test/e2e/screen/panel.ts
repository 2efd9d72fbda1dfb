import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

export function casesFor({ page, window, folder, shoot }: Screen): Cases {
  const { keyboard } = page;
  const panel = window.webview;
  const shows = (selector: string, text: string | RegExp) =>
    panel.locator(selector, { hasText: text }).first().waitFor();

  return {
    async "the panel shows the request and the path taken"() {
      await window.command("View: Toggle Primary Side Bar Visibility");
      await window.open("book.tool.json");
      await page.locator(".codelens-decoration a", { hasText: "Preview" }).click();
      await shows("dd", "https://api.example.com/bookings");
      await panel.getByLabel("Scenario").selectOption("offers another day when full");
      await shows(".branch.ran", "generate_reply");
      await panel.getByLabel("Scenario").selectOption("books a free table");
      await shows("mark", "A7K2");
      await shoot("preview");
    },

    async "the panel suits light and high-contrast themes"() {
      const colour = () => panel.locator("body").evaluate((body) => getComputedStyle(body).color);
      for (const theme of ["Light Modern", "Dark High Contrast", "Dark Modern"]) {
        const before = await colour();
        await window.theme(theme);
        await eventually(async () => (await colour()) !== before);
        await shoot(`preview ${theme}`);
      }
    },

    async "it follows typing, shows markup as text, marks faults, and keeps its picture while the file is broken"() {
      await window.open("book.tool.json", 28, 47);
      await keyboard.insertText("<script>document.body.remove()</script>{{arg.x}}");
      await shows("dd", "<script>document.body.remove()</script>");
      await shows(".box.error", "say");
      await keyboard.insertText('"');
      await shows(".problem", "syntax error");
      await shows("dd", "https://api.example.com/bookings");
      await shoot("half typed");
      await window.command("File: Revert File");
      await panel.locator(".box.error").waitFor({ state: "detached" });
    },

    async "a box goes to its source, by keyboard too"() {
      await panel.locator(".box", { hasText: "generate_reply" }).press("Enter");
      await page.locator("#status\\.editor\\.selection", { hasText: "Ln 30" }).waitFor();
    },

    async "a value from the form goes into the request, its curl, and a new scenario"() {
      await panel.getByLabel("Scenario").selectOption("");
      await shows("mark", "<userdata.guest_id>");
      await panel.getByRole("textbox", { name: "args.guests" }).pressSequentially("11", { delay: 100 });
      await shows("dd", '"guests": 11');
      await panel.getByText("Copy as curl").click();
      await eventually(async () => (await page.evaluate(() => navigator.clipboard.readText())).includes('"guests":11'));
      await panel.getByText("Save as scenario").click();
      await page.locator(".quick-input-box input").fill("a party of eleven");
      await keyboard.press("Enter");
      await eventually(() =>
        readFileSync(join(folder, "talqing/book.scenarios.json"), "utf8").includes("a party of eleven"),
      );
    },

    async "Test drops a Shukai tool's bearer header"() {
      await window.command("View: Focus First Editor Group");
      await window.open("find-orders.tool.json");
      await shows("dd", "Authorization: Bearer");
      await panel.getByLabel("trigger").selectOption("test");
      await panel.locator("dd", { hasText: "Authorization" }).waitFor({ state: "detached" });
      await shoot("shukai");
    },
  };
}
