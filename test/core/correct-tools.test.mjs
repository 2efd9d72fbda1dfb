// Correct tools have no finding of any level: those of the manual, the recipes, and some for well-known APIs.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { credentialsIn } from "#core";
import { findings } from "../support/core.mjs";
import { run } from "../support/run.mjs";

const read = (path) => readFileSync(path, "utf8");
/** A tool's text, with its code in place if that is in the `.ts` file of the same name. */
const withCode = (path) =>
  read(path).replace(/\{ "\$file": ".*?" \}/, () => JSON.stringify(read(path.replace("tool.json", "ts"))));
const toolsIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".tool.json"))
    .map((name) => [name, withCode(`${folder}/${name}`)]);
const toolsOnPage = (page) =>
  [...read(`docs/${page}`).matchAll(/^```json\n(.*?)^```/gms)].map(([, json], index) => [`${page} ${index}`, json]);

const TALQING = toolsOnPage("talqing.md");
const ALL = [...toolsIn("test/api-tools"), ...toolsIn("examples/recipes"), ...TALQING, ...toolsOnPage("shukai.md")];

test("they are all there", () => expect(ALL.length).toBeGreaterThanOrEqual(21));

test.each(ALL)("%s is quiet, and has nothing to hide", (_, text) => {
  expect(findings(text, { all: true })).toEqual([]);
  expect(credentialsIn(text)).toEqual([]);
});

const requestOf = async (text, given) => (await run(text, { given })).steps[1].request;

test("the recipes for a form encode it", async () => {
  expect((await requestOf(TALQING[1][1], { args: { note: "A&B +1" } })).body).toBe("subject=Call&note=A%26B%20%2B1");
  const given = { args: { text: "A&B" }, vars: { sender: "+1" }, system_vars: { human_phone_number: "+2" } };
  expect((await requestOf(withCode("examples/recipes/send-sms.tool.json"), given)).body).toBe(
    "To=%2B2&From=%2B1&Body=A%26B",
  );
});

test.each([TALQING[4][1], withCode("examples/recipes/tomorrows-slots.tool.json")])(
  "recipe %# for dates knows the agent's tomorrow, when UTC is still in yesterday",
  async (text) => {
    const { url } = await requestOf(text, { now: "2026-12-30T20:00:00Z", timezone: "Asia/Kolkata" });
    expect(url).toBe("https://api.example.com/slots?day=2027-01-01");
  },
);
