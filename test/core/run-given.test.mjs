// What a run starts with: its arguments, values that are set by hand, and its agent.
import { describe, expect, test } from "vitest";
import { overrideFault } from "#core";
import { open } from "../support/core.mjs";
import { replying, run, runOf } from "../support/run.mjs";
import { API, handler, http, named, publishing, say, set, shukai, tool } from "../support/tools.mjs";

const withSchema = (json_schema) => ({ name: "a", json_schema, operations: [say("Hi")] });

describe("arguments", () => {
  test.each([
    [{ pattern: String.raw`^\d{3}\-\d{4}$` }, "555-1234", "5551234"],
    [{ multipleOf: 0.01 }, 20.5, 19.99],
    [{ allOf: [{ minimum: 0 }], multipleOf: 3 }, 9, 10],
    [{ not: { multipleOf: 0.5 } }, 0.3, 1.5],
    [{ enum: [{ format: "pdf", id: 1 }] }, { format: "pdf", id: 1 }, {}],
    [{ properties: { format: { const: 1 }, id: { const: 2 } } }, { format: 1 }, { id: 1 }],
    [{ patternProperties: { "(?i)^x": { type: "string" } } }, { X: "" }, { X: 1 }],
    [{ type: "object", dependencies: { a: ["b"] } }, { a: 1 }, 1],
    [{ minItems: 1, uniqueItems: true }, [1], []],
    [{ maxProperties: 1 }, { a: 1 }, { a: 1, b: 2 }],
    [{ anyOf: [{ type: "string" }, { type: "null" }] }, null, 1],
    [{ oneOf: [{ type: "number" }, { type: "integer" }] }, 1.5, 1],
    [{ contains: { const: 1 } }, [2, 1], [2]],
    [{ additionalProperties: false }, {}, { a: 1 }],
    // What cannot be translated is not judged, either way round.
    [{ type: "string", pattern: "(a)?(?(1)b|c)" }, "x", 1],
    [{ type: "string", not: { pattern: "(a)?(?(1)b|c)" } }, "x", 1],
  ])("%j takes %j, and refuses %j", async (schema, good, bad) => {
    const judged = (a) => runOf(tool({ a: schema }, say("Hi")), { given: { args: { a } } });
    expect(await judged(good)).toMatchObject({ error: null });
    expect(await judged(bad)).toMatchObject({
      error: expect.stringMatching(/break json_schema: args\.a/),
      steps: [],
      model: "error",
    });
  });

  test("a pattern that takes too long is named", async () => {
    const slow = tool({ a: { pattern: "^(a+)+$" } }, say("Hi"));
    expect(await runOf(slow, { given: { args: { a: `${"a".repeat(60)}!` } } })).toMatchObject({
      error: expect.stringMatching(/not judged within 2 s.*`pattern`/),
    });
  });

  const ORDER = withSchema({
    properties: { n: { maximum: 9 }, to: { properties: { zip: { maxLength: 5 } }, required: ["zip", "city"] }, c: {} },
    required: ["n", "to"],
    anyOf: [{ properties: { n: { const: 7 } } }, { required: ["c"] }],
  });
  test.each([
    [{ "args.n": "1" }, null],
    [{ "args.n": "10" }, /args\.n: 10 is greater/],
    [{ "args.to.zip": "1" }, null],
    [{ "args.to.zip": "too long" }, /args\.to\.zip/],
    [{ "args.to": '{"zip":"1"}' }, /args\.to: .*"city"/],
  ])("with no scenario, only those that are set are judged: %j", async (set, error) =>
    expect((await run(ORDER, undefined, { set })).error).toEqual(error && expect.stringMatching(error)),
  );

  test("once all are set, they are judged together", async () => {
    const either = withSchema({ properties: { a: {}, b: {} }, not: { required: ["a", "b"] } });
    expect((await run(either, undefined, { set: { "args.a": "1", "args.b": "1" } })).ok).toBe(false);
  });
});

describe("a value that is set", () => {
  test.each([
    [{ type: "string" }, "10115", "10115"],
    [{ type: "string" }, '"quoted"', "quoted"],
    [{ type: "string" }, "null", "null"],
    [{ type: ["string", "null"] }, "null", null],
    [{ anyOf: [{ type: "string" }, { type: "null" }] }, "true", "true"],
    [{ type: ["string", "integer"] }, "1", 1],
    [{ enum: ["1", "2"] }, "1", "1"],
    [{ type: "boolean" }, "true", true],
    [{}, "[1]", [1]],
  ])("for %j, %s is %j", async (a, text, value) => {
    const { userdata } = await run(tool({ a }, set("userdata", "k", "{{args.a}}")), undefined, {
      set: { "args.a": text },
    });
    expect(userdata).toEqual({ k: value });
  });

  test("a variable is text, and so is a Shukai parameter of that type", async () => {
    expect((await run(set("userdata", "k", "{{vars.v}}"), undefined, { set: { "vars.v": "1" } })).userdata).toEqual({
      k: "1",
    });
    const parameters = [
      { name: "a", location: "body", type: "string" },
      { name: "b", location: "body" },
    ];
    const { requests } = await run(shukai({ parameters }), undefined, { set: { "args.a": "1", "args.b": "1" } });
    expect(requests[0].body).toEqual({ a: "1", b: 1 });
  });

  test.each([
    ["args.zpi", /no argument `zpi`. Did you mean `zip`/],
    ["args.to.twon", /Did you mean `town`/],
    ["results.0.body", /no step 0 with a result. Those with one are `1`/],
    ["results.1.bdy", /as in `results.0.body/],
    ["now.a", /no keys/],
    ["args.to.town", undefined],
    ["results.1.body.a", undefined],
  ])("%s has no place: %s", (name, fault) => {
    const { dialect, tools } = open(tool({ zip: {}, to: { properties: { town: {} } } }, say("Hi"), http())).inProject
      .document;
    expect(overrideFault([name, "1"], dialect, tools[0])).toEqual(fault && expect.stringMatching(fault));
  });
});

describe("the agent", () => {
  const TOOL = { ...named("a", say("{{vars.same}}|{{vars.own}}|{{system_vars.time}}"), http()), id: "t" };
  const agent = (name, timezone, more = { tools: [{ tool_id: "t" }] }) => ({
    name,
    timezone,
    vars: [
      { name: "same", default: "S" },
      { name: "own", default: name },
    ],
    ...more,
  });
  const beside = {
    "x.agent.json": agent("X", "Asia/Tokyo"),
    "y.agent.json": agent("Y", "Europe/Paris"),
    "z.agent.json": agent("Z", "Asia/Kolkata", {}),
  };
  const now = "2027-01-05T00:00:00Z";

  test.each([
    [{}, "S||12:00 AM"],
    [{ agent: "X" }, "S|X|9:00 AM"],
    [{ agent: "Z" }, "S|Z|5:30 AM"],
    [{ agent: "X", vars: { same: "given" }, timezone: "Europe/Paris" }, "given|X|1:00 AM"],
    [{ agent: null }, "||12:00 AM"],
  ])("under %j gives %s", async (given, text) =>
    expect((await run(TOOL, { given: { now, ...given } }, { beside })).effects[0].text).toBe(text),
  );

  test("one that is not there is named", async () => {
    expect((await run(TOOL, { given: { agent: "W" } }, { beside })).error).toMatch(
      /no agent `W`. This tool is in `X` and `Y`/,
    );
  });

  test("nothing of a hook reaches the model, unless the tool is also called", async () => {
    const hooked = { "h.agent.json": agent("H", "UTC", { on_enter: { tool_id: "t" } }) };
    expect((await run(TOOL, { results: { 1: { status: 500 } } }, { beside: hooked })).model).toBe("nothing");
    expect((await run(TOOL, {}, { beside: { ...hooked, ...beside } })).model).toEqual([{}]);
  });

  test("a text agent's phone keys are empty, and get no stand-in", async () => {
    const chat = { "c.agent.json": agent("C", "UTC", { channel: "text", tools: [{ tool_id: "t" }] }) };
    const content = { ...TOOL, operations: [say("[{{system_vars.direction}}]")] };
    expect((await run(content, undefined, { beside: chat })).effects[0].text).toBe("[]");
    expect((await run(content, undefined, { beside })).effects[0].text).toBe("[<system_vars.direction>]");
  });
});

test.each([
  ["2027-01-05T09:00", "2027-01-05T09:00:00+00:00"],
  ["2027-01-05 09:00:00+01:00", "2027-01-05T08:00:00+00:00"],
  ["2027-02-30T09:00:00Z", undefined],
  ["5 January", undefined],
])("the moment %s is %s, in any zone", async (now, text) =>
  expect((await run(say("{{system_vars.now}}"), undefined, { set: { now } })).effects[0]?.text).toBe(text),
);

describe("under an agent", () => {
  const saying = (text, more) => ({ id: "t", ...named("t", say(text)), ...more });
  const saidUnder = async (agent, content, given = {}) =>
    (await run(content, { given }, { beside: { "b.agent.json": { name: "B", ...agent } } })).effects[0]?.text;
  const tools = [{ tool_id: "t" }];

  test("the clock keys need a timezone", async () => {
    const [content, now] = [saying("[{{system_vars.time}}]"), "2027-03-11T16:00:00Z"];
    expect(await saidUnder({ tools }, content, { now })).toBe("[]");
    expect(await saidUnder({ tools, timezone: "Europe/Paris" }, content, { now })).toBe("[5:00 PM]");
    expect(await saidUnder({ tools }, content, { now, timezone: "UTC" })).toBe("[4:00 PM]");
  });

  test("a hook's schema is not applied, unless the model can call the tool too", async () => {
    const content = saying("Hi", { json_schema: { required: ["a"] } });
    expect(await saidUnder({ on_enter: tools[0] }, content)).toBe("Hi");
    expect(await saidUnder({ on_enter: tools[0], tools }, content)).toBeUndefined();
  });

  test("a task's variables lie under its agent's", async () => {
    const vars = (names, text) => names.map((name) => ({ name, default: text }));
    const agent = {
      vars: vars(["a"], "agent"),
      tasks: [{ name: "k", task: { vars: vars(["a", "b"], "task"), tools } }],
    };
    expect(await saidUnder(agent, saying("{{vars.a}} {{vars.b}}"))).toBe("agent task");
  });
});

test("a reply that is set whole is not filled up, and one that is set by its values is", async () => {
  const okWith = async (set) => (await run(publishing("records.0.id"), undefined, { set })).ok;
  expect(await okWith({ "results.0.body": '{"records":[]}' })).toBe(false);
  expect(await okWith({ "results.0.body": '{"records":[]}', "results.0.body.more": "1" })).toBe(false);
  expect(await okWith({ "results.0.body.more": "1" })).toBe(true);
  expect(await okWith({ "results.0.status": "201" })).toBe(true);
});

test("code gets no reserved key, at most 2 MiB of input, and at most 1 MiB from fetch", async () => {
  const keys = handler("return Object.keys(input.userdata);");
  expect((await run(keys, { given: { userdata: { a: 1, _talqing_b: 2 } } })).model).toEqual([["a"]]);
  expect((await run(keys, { given: { userdata: { a: "é".repeat(2 ** 20) } } })).error).toMatch(/over 2 MiB/);
  const fetching = handler(`await fetch("${API}");`);
  const { error } = await run(fetching, {}, replying({ text: "x".repeat(2 ** 20 + 1) }));
  expect(error).toMatch(/^fetch failed: .*over 1 MB/);
});

test("the model gets its results as one line of JSON", async () => {
  const { modelText } = await runOf([http(), handler("return 2;")], {}, replying({ text: '{"a":[1.50,"x"]}' }));
  expect(
    modelText()
      .map(({ text }) => text)
      .join(""),
  ).toBe(
    '{"responses": [{"operation": "http", "response": {"a": [1.5, "x"]}}, {"operation": "code", "response": {"result": 2}}]}',
  );
});
