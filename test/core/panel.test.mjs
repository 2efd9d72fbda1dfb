// What the preview panel is given to show, and what its fields do to the run.
import { describe, expect, test } from "vitest";
import { preview } from "#core";
import { open } from "../support/core.mjs";
import { HOST } from "../support/run.mjs";
import { saved } from "../support/scenarios.mjs";
import { API, branch, handler, http, named, publishing, say, shukai, tool } from "../support/tools.mjs";

async function shown(input, values = {}, more = {}) {
  const answer = await preview(open(input).inProject, { values, ...more }, HOST);
  const text = (pieces) => pieces.map((piece) => piece.text).join("");
  const rows = answer.steps.flatMap((step) => step.rows);
  return {
    ...answer,
    fields: Object.fromEntries(answer.groups.flatMap(({ inputs }) => inputs.map((each) => [each.name, each]))),
    row: (label) => text(rows.findLast((row) => row.label === label).pieces),
    told: answer.told && text(answer.told),
  };
}
const withScenario = (content, scenario) => ({
  "a.tool.json": content,
  "a.scenarios.json": { scenarios: [{ name: "s", ...scenario }] },
});
const IN_SCENARIO = { scenario: "s" };

describe("fields", () => {
  const properties = {
    zip: { type: "string", description: "Where." },
    floor: { enum: ["2", 3] },
    note: { type: "string", default: "none" },
  };
  const body = { zip: "{{args.zip}}", floor: "{{args.floor}}", note: "{{args.note}}", id: "{{userdata.id}}" };
  const TOOL = {
    ...tool(properties, http({ method: "POST", headers: { Key: "{{secrets.K}}" }, body })),
    json_schema: { properties, required: ["zip"] },
  };
  const ALL = { "args.zip": "10115", "args.floor": "2", "userdata.id": "7" };

  test("are grouped and described, and a secret has none", async () => {
    const { groups, fields } = await shown(TOOL);
    expect(groups.map(({ title }) => title)).toEqual(["Arguments", "userdata", "POST *", "The run"]);
    expect(fields["args.zip"]).toMatchObject({
      type: "string",
      description: "Where.",
      required: true,
      state: "stand-in",
    });
    expect(fields["args.note"]).toMatchObject({ required: false, value: "none", origin: "example", preset: true });
    const { fields: ofShukai } = await shown(
      shukai({ parameters: [{ name: "q", location: "query", required: true }] }),
    );
    expect([ofShukai["args.q"].required, ofShukai.trigger.value]).toEqual([true, "model_call"]);
  });

  test("a value follows its type, and may be empty", async () => {
    const { row } = await shown(TOOL, { ...ALL, "args.floor": '"2"', "args.note": "" });
    expect(JSON.parse(row("body"))).toEqual({ zip: "10115", floor: "2", note: "", id: 7 });
  });

  test("typing what a field shows changes nothing", async () => {
    const given = { args: { zip: '"a"\nb', floor: "2", note: "true" }, userdata: { id: "7", list: [1, "2"] } };
    const files = withScenario(TOOL, { given });
    const { fields, row } = await shown(files, {}, IN_SCENARIO);
    const own = Object.values(fields).filter(({ origin }) => origin === "scenario");
    expect(own).toHaveLength(5);
    const retyped = await shown(files, Object.fromEntries(own.map(({ name, value }) => [name, value])), IN_SCENARIO);
    expect(retyped.row("body")).toBe(row("body"));
    for (const value of fields["args.floor"].choices)
      expect((await shown(files, { "args.floor": value }, IN_SCENARIO)).error).toBeUndefined();
  });

  test("a value that is left out has no example or stand-in, in the run or once it is saved", async () => {
    const values = { ...ALL, "args.floor": "3", "args.note": null, "userdata.id": null };
    const { row, fields } = await shown(TOOL, values);
    expect(JSON.parse(row("body"))).toMatchObject({ note: null, id: null });
    expect(fields["args.note"]).toMatchObject({ value: "", state: "absent", origin: "left out" });
    const [{ given }] = JSON.parse((await saved(TOOL, { values })).text).scenarios;
    expect(given.args).toEqual({ zip: "10115", floor: 3 });
  });

  test("leaving out a required argument fails the run, with a scenario or without", async () => {
    const files = withScenario(TOOL, { given: { args: { zip: "1" } } });
    for (const more of [{}, IN_SCENARIO])
      expect((await shown(files, { "args.zip": null }, more)).error).toMatch(/required property "zip"/);
  });

  test("a value for an argument that has gone is not used", async () => {
    const strict = { ...TOOL, json_schema: { properties, additionalProperties: false } };
    const { error, fields } = await shown(strict, { "args.old": "1" });
    expect([error, fields["args.old"]]).toEqual([undefined, undefined]);
  });

  test("a scenario's credential is starred out", async () => {
    const headers = { Authorization: "Bearer 9f8e7d6c5b4a39281706f5e4d3c2b1a0" };
    const answer = await shown(withScenario(TOOL, { given: { userdata: { headers } } }), {}, IN_SCENARIO);
    expect(answer.fields["userdata.headers"].value).toMatch(/Bearer \*+"/);
  });
});

describe("replies", () => {
  const publish_fields = [0, 2].map((at) => ({ path: `slots.${at}.time`, store: "tooldata", key: `t${at}` }));
  const STEPS = [http({ url: `${API}/slots` }, { publish_fields }), say("{{tooldata.t0}} {{tooldata.t2}}")];
  const at = (part, call = "GET /slots") => `reply(${call}).${part}`;
  const TIMES = { [at("body.slots.2.time")]: "late", [at("body.slots.0.time")]: "early" };

  test("one entry of a list leaves the others, and stays with its request when that moves", async () => {
    const { row, fields } = await shown([publishing("x"), ...STEPS], TIMES);
    expect(row("text")).toBe("early late");
    expect(JSON.parse(fields[at("body")].value)).toEqual({ slots: [{ time: "early" }, {}, { time: "late" }] });
  });

  test("a pasted one fills the fields of its values, and one of those changes only itself", async () => {
    const pasted = JSON.stringify({ slots: [{ time: "9" }, 1, { time: "b" }] });
    const { row, fields } = await shown(STEPS, { [at("body.slots.2.time")]: "c", [at("body")]: pasted });
    expect([row("text"), fields[at("body.slots.0.time")].value]).toEqual(["9 c", '"9"']);
  });

  test.each([
    ["status", "503 Unavailable", /status 503/],
    ["status", "no answer", /^no answer$/],
    ["body", "<html>", /not JSON/],
  ])("the %s %s fails the run", async (part, text, error) => {
    expect((await shown(STEPS, { [at(part)]: text })).error).toMatch(error);
  });

  test("a scenario's failure can be made a success", async () => {
    const files = withScenario(STEPS, { replies: { "GET /slots": { error: "down" } } });
    expect((await shown(files, {}, IN_SCENARIO)).fields[at("status")].value).toBe("down");
    expect((await shown(files, { ...TIMES, [at("status")]: "succeeds" }, IN_SCENARIO)).row("text")).toBe("early late");
  });

  test("each fetch of code has its own, and they are saved as `replies`", async () => {
    const get = `await (await fetch("${API}/n")).json()`;
    const steps = [handler(`return { sum: (${get}).n + (${get}).n };`)];
    const values = { [at("body", "GET /n")]: '{"n":1}', [at("body", "GET /n #2")]: '{"n":2}' };
    expect(JSON.parse((await shown(steps, values)).row("result"))).toEqual({ sum: 3 });
    const [{ replies }] = JSON.parse((await saved(steps, { values })).text).scenarios;
    expect(replies).toEqual({ "GET /n": [{ body: { n: 1 } }, { body: { n: 2 } }] });
  });
});

test("a step is named by what it does, in the flow, in a guess and in what the model is told", async () => {
  const otherwise = [branch("{{vars.v}}", "exists"), branch("{{vars.v}}", "in", ["a", 1])];
  const { chart, steps, told } = await shown([
    http({ url: `${API}/a/{{vars.v}}?b=1` }),
    branch("{{ vars.v }}", "neq", "2", { then: [say("Hi\nthere")], else: otherwise }),
  ]);
  const titles = (nodes) =>
    nodes.flatMap(({ title, branches }) => [title, ...branches.flatMap((b) => titles(b.nodes))]);
  expect(titles(chart)).toEqual([
    "GET /a/{{vars.v}}",
    'If vars.v is not "2"',
    "Say “Hi there”",
    "If vars.v has a value",
    'If vars.v is one of "a", 1',
  ]);
  expect(steps.map(({ assumption }) => assumption)).toEqual(["succeeds", "takes `then`", undefined]);
  expect(JSON.parse(told)).toEqual(["<result of GET /a/{{vars.v}}>"]);
});

test("an agent opens with its own texts, and lends its tools its defaults and timezone", async () => {
  const agent = {
    name: "Desk",
    timezone: "Asia/Kolkata",
    greeting: "This is {{vars.shop}}.",
    vars: [{ name: "shop", default: "Azul" }],
    tools: [named("hello", say("{{vars.shop}} {{system_vars.date}}"))],
  };
  const own = await shown({ "a.agent.json": agent });
  expect([own.isProse, own.tools, own.row("greeting")]).toEqual([
    true,
    ["Greeting and prompt", "hello"],
    "This is Azul.",
  ]);
  const { fields } = await shown({ "a.agent.json": agent }, {}, { tool: "hello" });
  expect(Object.keys(fields)).toEqual(["vars.shop", "agent", "now", "timezone"]);
  expect([fields["vars.shop"], fields.timezone]).toMatchObject([
    { value: "Azul", origin: "agent" },
    { value: "Asia/Kolkata", origin: "agent" },
  ]);
});
