import { expect, test } from "vitest";
import { folderWith } from "../support/folder.mjs";
import { API, code, http, named, say, set } from "../support/tools.mjs";

const PROJECT = {
  "book.tool.json": named("book", set("userdata", "booking", "A7")),
  "cancel.tool.json": named("cancel", http({ url: `${API}/bookings/{{userdata.booking}}/cancel` })),
  "desk.agent.json": { name: "Desk", tools: [{ tool_id: "book" }, { tool_id: "cancel" }] },
};

test("text tells the story, and ends with what was tried and what was not seen", () => {
  const { tooldef } = folderWith({ ...PROJECT, "broken.tool.json": "{" });
  const { status, stdout } = tooldef("explore");
  expect(status).toBe(1);
  expect(stdout).toMatch(/^cancel.tool.json:1:\d+: warning gap-in-text\n {2}If the model calls `cancel` before `book`/);
  expect(stdout).toMatch(
    /Explored 1 agent and 2 tools with \d+ runs, in 2 states of a call: 1 warning.\nCalls started at `Desk`./,
  );
  expect(stdout).toMatch(/Not explored:\n {2}broken.tool.json: The file has a syntax error/);
});

test("a finding's scenario, added to the file that it names, shows the fault in preview", () => {
  const { tooldef, write } = folderWith(PROJECT);
  const { findings, unexplored } = JSON.parse(tooldef("explore", "--format", "json").stdout);
  const [{ scenario, scenarioFile }] = findings;
  expect([scenarioFile, scenario.call, unexplored]).toMatchObject(["desk.scenarios.json", [{ tool: "cancel" }], []]);
  write(scenarioFile, { scenarios: [scenario] });
  expect(tooldef("preview", "desk.agent.json", "--scenario", scenario.name).stdout).toContain("/bookings//cancel");
});

test("paths choose the files that are reported on", () => {
  const { tooldef } = folderWith(PROJECT);
  expect([tooldef("explore", "book.tool.json").status, tooldef("explore", "cancel.tool.json").status]).toEqual([0, 1]);
});

test("sarif and github are those of check", () => {
  const { tooldef } = folderWith(PROJECT);
  const [{ results, tool }] = JSON.parse(tooldef("explore", "--format", "sarif").stdout).runs;
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(["gap-in-text"]);
  expect(tooldef("explore", "--format", "github").stdout).toMatch(/^::warning file=.*cancel.tool.json.*\nExplored/);
});

test("a credential is starred out of a message and a scenario", () => {
  const key = "sk_live_q8Zr4Lm2Vx7Tn1Kp9Wd3aa11";
  const { tooldef } = folderWith({
    "a.tool.json": [code("export default (input) => { JSON.parse(input.vars.api_key); }"), say("Hi")],
    "a.scenarios.json": { scenarios: [{ name: "s", given: { vars: { api_key: key } } }] },
  });
  const { status, stdout } = tooldef("explore", "--format", "json");
  expect([status, stdout.includes("q8Zr4"), JSON.parse(stdout).findings[0].code]).toEqual([1, false, "crashes"]);
});

test.each([
  [{}, /nothing to explore/],
  [{ ...PROJECT, "tooldef.json": "{" }, /tooldef.json does not parse/],
])("it refuses %j", (files, message) => {
  expect(folderWith(files).tooldef("explore")).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
