// What the preview panel is given to show, and what its fields do to the run.
import { describe, expect, test } from "vitest";
import { preview, saveScenario } from "#core";
import { changedIds, withMovedReplies } from "../../client/src/preview/moved-replies";
import { open } from "../support/core.mjs";
import { HOST } from "../support/run.mjs";
import { failuresIn, saved } from "../support/scenarios.mjs";
import { API, branch, handler, http, named, publishing, say, shukai, tool } from "../support/tools.mjs";

async function shown(input, values = {}, more = {}) {
  const answer = await preview(open(input).inProject, { values, ...more }, HOST);
  const text = (pieces) => pieces.map((piece) => piece.text).join("");
  const rows = answer.steps.flatMap((step) => step.rows);
  return {
    ...answer,
    /** The name of a field of the `nth` reply. */
    at: (part, nth = 0) => answer.groups.filter(({ isReply }) => isReply)[nth].id + part,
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
    expect(groups.map(({ title }) => title)).toEqual(["Arguments", "userdata", `POST ${API}`, "The run"]);
    expect(fields["args.zip"]).toMatchObject({
      type: "string",
      description: "Where.",
      required: true,
      state: "stand-in",
    });
    expect(fields["args.note"]).toMatchObject({ required: false, state: "absent", origin: "left out" });
  });

  test("an optional argument starts as left out, and a required one with its example", async () => {
    const json_schema = { properties, required: ["note"] };
    const { row, fields } = await shown({ ...TOOL, json_schema }, { "userdata.id": "7" });
    expect(JSON.parse(row("body"))).toEqual({ zip: null, floor: null, note: "none", id: 7 });
    expect(fields["args.note"]).toMatchObject({ value: "none", origin: "example", preset: true });
  });

  test("for Shukai the trigger comes first, and a header that it drops is named", async () => {
    const parameters = ["q", "r"].map((name) => ({ name, location: "query", required: name === "q" }));
    const content = shukai({ parameters, headers: { Authorization: "Bearer {{user}}", Kept: "1" } });
    const { groups, fields, steps, row } = await shown(content, { "args.q": "x" });
    expect(groups[0].inputs[0]).toMatchObject({ name: "trigger", value: "model_call" });
    expect([fields["args.q"].required, row("GET"), steps[0].droppedHeaders]).toEqual([true, `${API}?q=x`, []]);
    expect((await shown(content, { trigger: "test" })).steps[0].droppedHeaders).toEqual(["Authorization"]);
  });

  test.each(['"a"', '"10115"', '"a\\nb"', "null", "two\nlines"])(
    "the text argument %j is taken as typed",
    async (text) => {
      const { row, fields } = await shown(TOOL, { "args.zip": text });
      expect([JSON.parse(row("body")).zip, fields["args.zip"].value]).toEqual([text, text]);
      expect(fields["args.zip"].multiline).toBe(text.includes("\n"));
    },
  );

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

describe("replies", async () => {
  const publish_fields = [0, 2].map((at) => ({ path: `slots.${at}.time`, store: "tooldata", key: `t${at}` }));
  const STEPS = [http({ url: `${API}/slots` }, { publish_fields }), say("{{tooldata.t0}} {{tooldata.t2}}")];
  const { at } = await shown(STEPS);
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
    ["body", '{"slots":[]}', /slots.0.time/],
    ["status", "418", /status 418/],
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
    const values = { "reply(GET /n).body": '{"n":1}', "reply(GET /n #2).body": '{"n":2}' };
    expect(JSON.parse((await shown(steps, values)).row("result"))).toEqual({ sum: 3 });
    const [{ replies }] = JSON.parse((await saved(steps, { values })).text).scenarios;
    expect(replies).toEqual({ "GET /n": [{ body: { n: 1 } }, { body: { n: 2 } }] });
  });
});

describe("a typed reply, when the tool is edited,", () => {
  const get = (path, key, more) =>
    http({ url: API + path, ...more }, { publish_fields: [{ path: "n", key, store: "tooldata" }] });
  const [usd, gbp] = ["USD", "GBP"].map((to) => get("/rate", to, { query: { to } }));
  const speak = say("{{tooldata.USD}} {{tooldata.GBP}}");
  const ask = (query, key) => get("/graphql", key, { method: "POST", body: { query } });
  const fetching = (...paths) => [
    handler(`return { ${paths.map((path) => `"${path}": (await (await fetch("${API}${path}")).json()).n`)} };`),
  ];

  /** Types the replies 1 and 2, and then takes the panel through each version of the tool. */
  async function after(first, ...versions) {
    let values = {};
    for (const nth of [0, 1]) values[(await shown(first, values)).at("body", nth)] = `{"n":${nth + 1}}`;
    let last = await shown(first, values);
    for (const version of versions) {
      values = withMovedReplies(values, changedIds(last.replyOwners, (await shown(version, values)).replyOwners));
      last = await shown(version, values);
    }
    return last;
  }

  test.each([
    ["two requests that differ in their query change places", [usd, gbp], [gbp, usd]],
    [
      "two requests that differ in their body change places",
      [ask("a", "USD"), ask("b", "GBP")],
      [ask("b", "GBP"), ask("a", "USD")],
    ],
    ["a request to the same URL is put first", [usd, gbp], [get("/rate", "EUR"), usd, gbp]],
    ["a URL is edited", [usd, gbp], [get("/v2/rate", "USD", { query: { to: "USD" } }), gbp]],
    [
      "a header is added to both",
      [usd, gbp],
      [usd, gbp].map((each) => ({ ...each, config: { ...each.config, headers: { A: "b" } } })),
    ],
    ["a request is cut, and pasted", [usd, gbp], [gbp], [gbp, usd]],
  ])("stays with its request: %s", async (_, ...versions) => {
    expect((await after(...versions.map((steps) => [...steps, speak]))).row("text")).toBe("1 2");
  });

  test("goes to no other request once its own is deleted", async () => {
    const { row } = await after([usd, gbp, speak], [gbp, speak], [get("/rate", "USD"), gbp, speak]);
    expect(row("text")).toBe("<tooldata.USD> 2");
  });

  test("stays with a fetch whose URL is edited, or which moves", async () => {
    const result = async (...paths) =>
      JSON.parse((await after(fetching("/a", "/b"), fetching(...paths))).row("result"));
    expect(await result("/c", "/b")).toEqual({ "/c": 1, "/b": 2 });
    expect(await result("/b", "/a")).toEqual({ "/a": 1, "/b": 2 });
  });
});

test("a brief preview describes only the steps that the outcome shows", async () => {
  const steps = [say("Hi"), http(), branch("{{vars.v}}", "exists", undefined, { then: [say("Yes")] })];
  const [whole, lean] = [await shown(steps), await shown(steps, {}, { isBrief: true })];
  expect([lean.chart, lean.counts.steps, lean.heard]).toEqual([[], 4, whole.heard]);
  expect(lean.steps).toEqual(whole.steps.slice(1, 3));
});

test("a brief preview cuts a long run off, but for its failure, and still counts all of it", async () => {
  const steps = Array.from({ length: 30 }, (_, at) => http({ url: `${API}/${at}` }));
  const values = { [(await shown(steps)).at("status", 28)]: "500" };
  const { steps: kept, counts, groups, error } = await shown(steps, values, { isBrief: true });
  expect([kept.length, kept.at(-1).path, counts]).toEqual([25, "28", { steps: 29, guesses: 28, cutOff: 4 }]);
  expect([groups.findLast(({ isReply }) => isReply).title, error]).toEqual(["GET /28", "the reply has the status 500"]);
});

test.each(["/a/{{userdata.x}}/b", "/a/{{userdata.x}}", "/a/{{userdata.x}}?q=1", "/a?q={{userdata.x}}"])(
  "a token with no value leaves one mark in the URL %s",
  async (path) => {
    const { steps } = await shown([http({ url: API + path })], { "userdata.x": null });
    expect(steps[0].rows[0].pieces.map(({ text, token }) => token ?? text).join("")).toBe(API + path);
  },
);

test("the exact text that the model gets is there for a list of results", async () => {
  const { modelText } = await shown([handler('return { a: "b" };')]);
  expect(modelText.map(({ text }) => text).join("")).toBe(
    '{"responses": [{"operation": "code", "response": {"a": "b"}}]}',
  );
  expect((await shown([say("Hi")])).modelText).toBeUndefined();
});

test("the curl command is that of the run which is shown, with its clock and its random numbers", async () => {
  const { curlOf, row } = await shown([handler(`await fetch("${API}/" + Math.random() + "/" + Date.now());`)]);
  expect(curlOf("0")).toContain(`'${row("GET")}'`);
});

describe("saving", () => {
  const TOOL = {
    ...tool({}, publishing("id"), say("{{args.n}} {{tooldata.id}}")),
    json_schema: { properties: { n: { type: "integer", maximum: 9 } }, required: ["n"] },
  };
  const passes = async (text) => expect(await failuresIn(TOOL, text)).toEqual([]);

  test("a refusal names the fields that need a value, and no others", async () => {
    const { at } = await shown(TOOL);
    expect(await saveScenario(open(TOOL).inProject, { values: {} }, "s", HOST)).toEqual({
      refusal: `This run cannot be saved: \`args.n\` and \`id\` in the reply to \`GET ${API}\` need a value.`,
      fields: ["args.n", at("body.id")],
    });
  });

  test("a run whose arguments are refused is saved, and expects that", async () => {
    const { text } = await saved(TOOL, { values: { "args.n": "10" } });
    expect(JSON.parse(text).scenarios[0]).toMatchObject({ given: { args: { n: 10 } }, expect: { ok: false } });
    await passes(text);
  });

  test("a run is saved over its scenario, which keeps its comments and what still holds of its `expect`", async () => {
    const file = `{ "scenarios": [{ "name": "saved", // why
      "replies": { "GET *": { "body": { "id": "A" } } }, "given": { "args": { "n": 1 } },
      "expect": { "effects": [{ "text": "1 A" }], "requests": [{ "url": { "$contains": "api" } }] } }] }`;
    const choice = { scenario: "saved", values: { "args.n": "2" } };
    expect((await saved(TOOL, choice, file)).refusal).toMatch(/already/);
    const { text } = await saved(TOOL, { ...choice, replace: true }, file);
    expect(text).toBe(file.replace('"n": 1', '"n": 2').replace("1 A", "2 A"));
  });

  test("the scenario has the clock that the panel showed", async () => {
    const { text } = await saved([say("{{system_vars.now}}")], { now: Date.UTC(2020, 0, 2) });
    expect(JSON.parse(text).scenarios[0].given.now).toBe("2020-01-02T00:00:00Z");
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
    ["A whole call", "Greeting and prompt", "hello"],
    "This is Azul.",
  ]);
  const { fields } = await shown({ "a.agent.json": agent }, {}, { tool: "hello" });
  expect(Object.keys(fields)).toEqual(["vars.shop", "agent", "now", "timezone"]);
  expect([fields["vars.shop"], fields.timezone]).toMatchObject([
    { value: "Azul", origin: "agent" },
    { value: "Asia/Kolkata", origin: "agent" },
  ]);

  expect(fields.agent.choices).toEqual(["Desk", "null"]);
  const alone = await shown({ "a.agent.json": agent }, { agent: fields.agent.choices[1] }, { tool: "hello" });
  expect([alone.error, alone.fields.agent.value, alone.fields.timezone.value]).toEqual([undefined, "null", "UTC"]);
});

test("an argument with a dot in its name is typed and left out like any other", async () => {
  const files = withScenario(tool({ "to.zip": { type: "string" } }, handler("return input.args;")), {
    given: { args: { "to.zip": "1" } },
  });
  const argsWith = async (values) => JSON.parse((await shown(files, values, IN_SCENARIO)).row("result"));
  expect((await shown(files, {}, IN_SCENARIO)).fields["args.to.zip"]).toMatchObject({ label: "to.zip", value: "1" });
  expect([await argsWith({ "args.to.zip": "2" }), await argsWith({ "args.to.zip": null })]).toEqual([
    { "to.zip": "2" },
    {},
  ]);
});

test("a scenario is not run while its file is half typed, and a run with no scenario is", async () => {
  const { inProject } = open({
    "a.tool.json": named("a", say("Hi")),
    "a.scenarios.json": '{ "scenarios": [{ "name": "s", "giv',
  });
  expect(await preview(inProject, { values: {}, ...IN_SCENARIO }, HOST)).toEqual({
    refusal: "a.scenarios.json has a syntax error.",
  });
  expect((await preview(inProject, { values: {} }, HOST)).heard).toHaveLength(1);
});
