import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { type Cases, eventually } from "../harness";
import type { Screen } from "../on-screen";

const SCENARIO = "books the first free slot";
const TOOL = "reschedule.tool.json";

export function casesFor(screen: Screen): Cases {
  const { page, window, panel, folder, read, shoot } = screen;
  cpSync("test/e2e/panel", folder, { recursive: true });
  const { keyboard } = page;
  const { find, shows, field, holds, tab } = panel;
  const slots = (part: string) => `${part} of GET /api/v3/patients/{{userdata.guest_id}}/available-slots`;

  async function open(name: string): Promise<void> {
    await window.command("View: Focus First Editor Group");
    await window.open(name);
  }

  async function openAfter(text: string): Promise<void> {
    await window.command("View: Focus First Editor Group");
    await screen.openAfter(TOOL, text);
  }

  /** The outcome scrolls to a change only after it has drawn it. */
  const comesIntoSight = (selector: string, text: string) =>
    eventually(() =>
      find(selector, text).evaluate((part) => {
        const [own, pane] = [part, part.closest(".outcome") as Element].map((each) => each.getBoundingClientRect());
        return own && pane && own.top >= pane.top && own.bottom <= pane.bottom;
      }),
    );

  return {
    async "the outcome of a large tool is in sight at once, and a request changes as a value is typed"() {
      await page.setViewportSize({ width: 1440, height: 900 });
      await window.open(TOOL);
      await window.lens("Preview").click();
      await window.hideSideBar();
      await openAfter('"patient": ');
      await shows(".verdict", /rests on \d assumptions/);
      await field("Scenario").selectOption(SCENARIO);
      await holds("args.zip", "10115");
      await field("args.zip").press("End");
      await keyboard.press("Backspace");
      await keyboard.type("7");
      await shows("dd", /"zip": "10117",\s+"floor": "2"/);
      for (const text of ["near=10117", '"zip": "10117"']) await comesIntoSight(".card", text);
      await comesIntoSight(".heard", "Your reference is A7K2");
      await comesIntoSight(".told", "confirmed");
      await shoot("preview");
    },

    async "what the model is told can be shown as its exact text"() {
      await panel.click("exact text");
      await shows(".told", '{"responses": [{"operation": "http", "response": {"visit"');
      await panel.click("exact text");
    },

    async "values outlast a look at another tool, and a reload"() {
      await open("book.tool.json");
      await shows("h1", "book_table");
      await holds("args.day", "2027-03-12");
      await open(TOOL);
      await holds("args.zip", "10117");
      await Promise.all([page.waitForEvent("load"), window.command("Developer: Reload Window")]);
      await shows(".url", "near=10117");
      await holds("Scenario", SCENARIO);
    },

    async "a value can be left out, and a reply made to fail"() {
      await window.webview
        .locator(".field", { has: field("args.floor") })
        .getByLabel("Leave out")
        .click();
      await shows("dd", '"floor": null');
      await field(slots("status")).fill("418");
      await shows(".verdict", /The run fails.*available-slots.*418/);
      await field(`Usual values for ${slots("status")}`).selectOption("503 Unavailable");
      await shows(".verdict", /The run fails.*available-slots.*503/);
      await panel.click("Undo 3 edits");
      await shows(".verdict", "The run succeeds");
    },

    async "the flow lights the path taken, goes to the source by keyboard, and fits 300 pixels"() {
      await tab("Flow");
      await panel.click("Enlarge the flow");
      await shows(".ran > .box", "If tooldata.fee is greater than 0");
      await shows(".skipped > .box", "Transfer to +442079460123");
      await shoot("flow");
      await find(".box .source", "End the call").press("Enter");
      await page.locator(".monaco-editor.focused .view-line", { hasText: "end_call" }).waitFor();
      await page.setViewportSize({ width: 650, height: 900 });
      await eventually(() => find(".flow").evaluate(() => innerWidth <= 310));
      await shoot("narrow flow");
      await panel.fits(".flow");
      await tab("Values");
      await shoot("narrow");
      await page.setViewportSize({ width: 1440, height: 900 });
    },

    async "it follows typing, shows markup as text, and keeps its picture while the file is broken"() {
      await openAfter("One moment, ");
      await keyboard.insertText("<script>document.body.remove()</script>{{arg.x}}");
      await shows(".heard", "<script>document.body.remove()</script>");
      await tab("Flow");
      await shows(".fault.error", "arg");
      await tab("Values");
      await openAfter("One moment, ");
      await keyboard.insertText('"');
      await shows(".problem", "syntax error");
      await shows(".url", "available-slots");
      await window.revert();
      await find(".problem").waitFor({ state: "hidden" });
    },

    async "code shows its log, and where it threw"() {
      await field("args.zip").fill("00000");
      await shows(".card.failed", "fee in cents 0");
      await find(".verdict .link", "line 4 of the code").click();
      await page.locator(".monaco-editor.focused .view-line", { hasText: "district" }).waitFor();
    },

    async "a refusal to save points at the fields, and the run is saved once they have values"() {
      await field("Scenario").selectOption("");
      await holds("args.zip", "");
      await field("args.zip").fill("10115");
      await shows(".url", "near=10115");
      await panel.click("Save as scenario");
      await shows(".unsaved", "cannot be saved");
      await shows(".field.wanted", "guest_id");
      await shoot("save refused");
      await field("userdata.guest_id").fill("g-1");
      await field("args.note").fill("none");
      await field(slots("slots.0.time")).fill("08:00");
      await field(slots("slots.2.time")).fill("12:00");
      await field("whole body of POST /api/v3/visits/reschedule").fill('{"visit":{"reference":"B1","status":"held"}}');
      await shows(".heard", "booked at 08:00. Your reference is B1");
      await field("Copy as curl").last().click();
      await eventually(async () =>
        (await page.evaluate(() => navigator.clipboard.readText())).includes('"zip":"10115"'),
      );
      await panel.click("Save as scenario");
      await window.answer("What does this scenario show?", "holds an early slot");
      await holds("Scenario", "holds an early slot");
      const { scenarios } = JSON.parse(read("reschedule.scenarios.json"));
      assert.equal(scenarios[1].replies["POST /api/v3/visits/reschedule"].body.visit.reference, "B1");
    },

    async "a typed reply stays while its URL is edited, and the run is saved over its scenario"() {
      await field(slots("slots.0.time")).fill("07:15");
      await shows(".heard", "booked at 07:15");
      await openAfter("https://scheduling");
      await keyboard.type("-v2");
      await shows(".url", /scheduling-v2.*available-slots/);
      await shows(".heard", "booked at 07:15");
      await window.revert();
      await find(".url", "scheduling-v2").waitFor({ state: "detached" });
      await panel.click("Save as scenario");
      await window.input("takes the place of that scenario").press("Enter");
      await find("button", "Undo 1 edit").waitFor({ state: "hidden" });
      const { scenarios } = JSON.parse(read("reschedule.scenarios.json"));
      assert.deepEqual([scenarios.length, JSON.stringify(scenarios[1]).includes("08:00")], [2, false]);
    },

    async "the panel suits light and high-contrast themes"() {
      const colour = () => find("body").evaluate((body) => getComputedStyle(body).color);
      for (const theme of ["Light Modern", "Dark High Contrast", "Dark Modern"]) {
        const before = await colour();
        await window.theme(theme);
        await eventually(async () => (await colour()) !== before);
        await shoot(`preview ${theme}`);
      }
    },

    async "an agent shows its greeting, filled in with its defaults"() {
      await open("host.agent.json");
      await shows(".bubble", "Casa Azul, good day.");
      await field("Tool").selectOption("Greeting and prompt");
      await shows(".card", "Casa Azul, good day.");
      await holds("timezone", "Europe/Lisbon");
    },

    async "Test drops a Shukai tool's bearer header"() {
      await open("find-orders.tool.json");
      await shows("dd", "Authorization: Bearer");
      await field("trigger").selectOption("test");
      await shows(".dropped", "Authorization");
      await shoot("dropped header");
    },
  };
}
