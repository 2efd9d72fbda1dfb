import assert from "node:assert/strict";
import { type Cases, retry } from "../harness";
import type { Screen } from "../on-screen";
import { ATTEMPT } from "../window";

const TEN_TURNS = "books a repair and agrees a price";

export function casesFor({ page, window, panel, read, shoot }: Screen): Cases {
  const { find, shows, field, holds, tab, fits } = panel;
  const turn = (number: number) => find(`.turn[data-number="${number}"]`);
  const isEditing = (name: string) => window.editor(name).waitFor();

  /** A turn's buttons show while the pointer is on it, and a redraw may move the turn away. */
  const press = (number: number, label: string) =>
    retry(async () => {
      await turn(number).hover();
      await turn(number).getByLabel(label).click(ATTEMPT);
    });

  async function shootBothTabs(name: string): Promise<void> {
    await tab("Map");
    await shows(".map .key", "repair_id");
    await page.mouse.move(0, 0);
    await fits(".map");
    await shoot(`map ${name}`);
    await tab("Transcript");
    await page.mouse.move(0, 0);
    await fits(".scroller");
    await shoot(`transcript ${name}`);
  }

  return {
    async "an agent shows a call of ten turns as a transcript"() {
      await page.setViewportSize({ width: 1440, height: 1080 });
      await window.open("front-desk.agent.json");
      await window.command("tooldef: Preview Tool");
      await shows(".bubble", "Spoke & Chain, good day.");
      await window.hideSideBar();
      await shoot("new call");
      await field("Scenario").selectOption(TEN_TURNS);
      await shows(".verdict", "10 turns of a phone call");
      await shows(".request", /POST.*\/repairs\/R-204\/approval.*204/);
      await shows(".change", 'userdata.repair_id = "R-204"');
      await shows(".agent", "Workshop takes over");
      await shows(".end", "The agent ends the call");
    },

    async "the transcript and the map suit a light theme, a narrow panel and a wide one"() {
      await shootBothTabs("dark");
      await window.theme("Light Modern");
      await shootBothTabs("light");
      await page.setViewportSize({ width: 700, height: 1080 });
      await shootBothTabs("narrow");
      await page.setViewportSize({ width: 2200, height: 1080 });
      await window.theme("Dark Modern");
      await shows(".map .key", "repair_id");
      await shows(".bubble", "Ride safely");
      await shoot("call wide");
      await page.setViewportSize({ width: 1440, height: 1080 });
    },

    async "a changed reply reaches the later turns"() {
      await press(4, "Change turn 4");
      await field("id of POST /repairs").fill("R-9");
      await shows(".request", "/repairs/R-9/approval");
      await shoot("turn changed");
      await field("status of POST /repairs").fill("409");
      await shows(".verdict", "The call fails at turn 4");
      await shows(".bubble.unworded", "no repair is booked");
      await shoot("turn failed");
      await panel.click("Undo all edits");
      await press(4, "Change turn 4");
      await shows(".request", "/repairs/R-204/approval");
    },

    async "a turn opens as its tool's run, with the values that the call had come to"() {
      await press(9, "Open as a run of approve_quote");
      await shows("h1", "approve_quote");
      await isEditing("approve-quote.tool.json");
      await holds("userdata.quote", "54");
      await shoot("turn as a run");
      await panel.click("Back to the call");
      await isEditing("front-desk.agent.json");
      await shows(".verdict", "10 turns");
    },

    async "a part of the map leads to its file, and the map follows what is typed there"() {
      await tab("Map");
      await find(".map .row", "say_goodbye").click();
      await isEditing("say-goodbye.tool.json");
      await page.keyboard.insertText('"<b>bye</b>"');
      await shows(".map .row", "<b>bye</b>");
      await shows(".map .row.missing", "say_goodbye");
      await window.revert();
      await find(".map .row.missing", "say_goodbye").waitFor({ state: "detached" });
      await find(".map .key", "repair_id").hover();
      await shows(".part.lit", "approve_quote");
      await shoot("map lit");
      await page.mouse.move(0, 0);
      await page.setViewportSize({ width: 1440, height: 780 });
      await window.open("front-desk.agent.json");
      await shoot("map");
      await page.setViewportSize({ width: 1440, height: 1080 });
      await tab("Transcript");
    },

    async "the transcript follows unsaved text in a prompt and in code, each in a file of its own"() {
      await find(".agent summary", "Workshop").click();
      await find(".agent[open]").getByText("Go to the source").click();
      await isEditing("workshop.md");
      await page.keyboard.insertText("The job is {{userdata.repair_id}}. ");
      await shows(".agent[open]", "The job is R-204. You are a bicycle mechanic");
      await shoot("prompt");
      await window.revert();
      await find(".agent summary", "Workshop").click();
      await window.command("View: Focus First Editor Group");
      await window.open("quote-repair.ts", 2, 33);
      await page.keyboard.insertText("1");
      await shows(".bubble", "That comes to 154 euros");
      await shows(".verdict", "not as expected at turn 9");
      await shoot("not as expected");
      await window.revert();
      await shows(".bubble", "That comes to 54 euros");
    },

    async "turns are added and removed, and the call is saved as a scenario"() {
      await field("Scenario").selectOption("");
      await shows(".verdict", "The call starts");
      await field("The person says").fill("What does <i>a service</i> cost?");
      await page.keyboard.press("Enter");
      await shows(".bubble.person", "<i>a service</i>");
      for (const [at, name] of ["cancel_repair", "handoff_to_workshop", "quote_repair"].entries()) {
        await find(".offer", name).click();
        await turn(at + 2).waitFor();
      }
      await press(4, "Change turn 4");
      await field("args.job").selectOption("service");
      await shows(".bubble", "105 euros");
      await press(2, "Remove turn 2");
      await shows(".verdict", "3 turns");
      await press(2, "Add a turn before turn 2");
      await shoot("adding a turn");
      await find(".offer", "book_repair").click();
      await shows(".verdict", "4 turns");
      await press(2, "Change turn 2");
      await field("like").selectOption("");
      await field("args.day").fill("2027-03-12");
      await field("args.time").fill("14:00");
      await shows(".verdict", "It rests on a guess");

      await panel.click("Save as scenario");
      await shows(".unsaved", "in turn 2");
      await shoot("call refused");
      await field("id of POST /repairs").fill("R-1");
      await find(".unsaved").waitFor({ state: "hidden" });
      await panel.click("Save as scenario");
      await window.answer("What does this scenario show?", "asks for a price");
      await holds("Scenario", "asks for a price");
      const { scenarios } = JSON.parse(read("bike-shop/front-desk.scenarios.json"));
      const { call, expect } = scenarios.at(-1);
      assert.deepEqual([call.length, call[3].args, expect.userdata.quote], [4, { job: "service" }, 105]);
    },
  };
}
