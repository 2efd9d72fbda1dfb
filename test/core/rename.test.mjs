// A rename is whole, or refused with the reason and the file.
import { describe, expect, test } from "vitest";
import { applyEdits, definitions, lowerOversized, references, rename } from "#core";
import { nameOf, open } from "../support/core.mjs";
import { run } from "../support/run.mjs";
import { API, branch, code, handler, http, named, say, set, shukai, textOf, tool } from "../support/tools.mjs";

const textsOf = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [name, change(textOf(content))]));

/** `§` stands wherever the name must change. The same name, written out, must stay. */
function expectWhole(files, old, fresh = "fresh_one") {
  const { inProject, project, cursor } = open(textsOf(files, (text) => text.replaceAll("§", old)));
  const changes = rename(inProject, cursor, fresh);
  expect(changes.refusal).toBeUndefined();
  const after = (path) => applyEdits(project.text(path), changes.find((each) => each.path === path)?.edits ?? []);
  expect(Object.fromEntries(project.paths().map((path) => [nameOf(path), after(path)]))).toEqual(
    textsOf(files, (text) => text.replaceAll("§", fresh).replace("▮", "")),
  );
}

function refusal(files, fresh = "fresh", prepare = () => {}) {
  const { inProject, project, cursor } = open(files);
  prepare(project);
  return rename(inProject, cursor, fresh).refusal;
}

const withSchema = (json_schema, text = "{{args.▮§}}") => ({ name: "a", json_schema, operations: [say(text)] });
const scenarios = (...each) => ({ scenarios: each.map((parts, index) => ({ name: `s${index}`, ...parts })) });
const id = (last) => `00000000-0000-4000-8000-00000000000${last}`;

test("a tool's name changes where a scenario expects a text for the model, and not in an expected request", () => {
  const expecting = (instructions) => ({
    expect: { effects: [{ instructions }], requests: [{ body: { instructions: "get_quote" } }] },
  });
  const reply = { kind: "generate_reply", config: { instructions: "Call § first." } };
  expectWhole(
    {
      "q.tool.json": { name: "▮§", operations: [] },
      "a.tool.json": { name: "a", operations: [reply] },
      "a.scenarios.json": scenarios(expecting("Call § first."), expecting({ $contains: "§" })),
    },
    "get_quote",
  );
});

test("an agent is not renamed while a handoff finds it by the handoff's own name", () => {
  const handingOff = (handoff) => ({
    "b.agent.json": { name: "▮Billing" },
    "a.agent.json": { name: "A", handoffs: [{ name: "Billing", description: "Bills.", ...handoff }] },
  });
  expect(refusal(handingOff())).toMatch(/^a\.agent\.json:\d+ .*`handoff_to_billing`/);
  expect(refusal(handingOff({ agent_id: "Billing" }))).toBeUndefined();
});

describe("a name in the turns of a call", () => {
  const taking = (name, argument, ...operations) => ({
    name,
    json_schema: { properties: { [argument]: {} } },
    operations,
  });
  const output = [{ name: "code", type: "string", description: "The code.", required: true }];
  const agents = (own, other) => ({
    "a.agent.json": { name: "A", tools: [own], handoffs: [{ name: "B", agent_id: "B", description: "More" }] },
    "b.agent.json": { name: "B", tools: [other] },
  });
  const TO_B = { tool: "handoff_to_b" };

  test("a tool's name changes from either end, and not where another agent has a tool of that name", () => {
    const files = (own, turn) => ({
      "a.scenarios.json": scenarios({ call: [{ tool: turn }, TO_B, { tool: "find" }] }),
      ...agents({ tool: named(own, say("Hi")) }, { tool: named("find", say("Hi")) }),
    });
    const { "a.agent.json": agent, ...rest } = files("▮§", "§");
    expectWhole({ "a.agent.json": agent, ...rest }, "find");
    expectWhole(files("§", "▮§"), "find");
  });

  test("an argument changes only in the turns of its own tool", () => {
    const call = [{ tool: "find", args: { "§": 1 } }, TO_B, { tool: "other", args: { n: 1 } }];
    expectWhole(
      {
        "find.tool.json": taking("find", "§", say("{{args.▮§}}")),
        ...agents({ tool_id: "find" }, { tool: taking("other", "n", say("{{args.n}}")) }),
        "a.scenarios.json": scenarios({ call }),
      },
      "n",
    );
  });

  test("a stored key changes in what the call is given, and in what it and its turns expect", () => {
    const held = { userdata: { "§": 1 } };
    expectWhole(
      {
        "find.tool.json": named("find", set("userdata", "▮§")),
        ...agents({ tool_id: "find" }, { tool: named("other", say("{{userdata.§}}")) }),
        "a.scenarios.json": {
          given: held,
          ...scenarios({
            given: held,
            call: [
              { tool: "find", expect: held },
              { ...TO_B, expect: held },
            ],
            expect: held,
          }),
        },
      },
      "ref",
    );
  });

  test("a variable changes in the call's given, and a task's in the arguments that start it", () => {
    const withTask = (own, ofTask) => ({
      "a.agent.json": {
        name: "A",
        vars: [{ name: own }],
        tasks: [{ name: "verify", description: "Checks", task: { name: "V", output, vars: [{ name: ofTask }] } }],
      },
      "a.scenarios.json": scenarios({
        given: { vars: { [own.replace("▮", "")]: "1" } },
        call: [{ tool: "verify", args: { [ofTask.replace("▮", "")]: "1" } }],
      }),
    });
    expectWhole(withTask("▮§", "what"), "desk");
    expectWhole(withTask("desk", "▮§"), "what");
  });
});

describe("a name that other files refer to", () => {
  const output = [{ name: "code", type: "string", description: "The code.", required: true }];
  const handoff = (config) => ({ kind: "handoff", config });

  test("a tool's name changes in `tool_id`, from either end", () => {
    const files = (own, listed) => ({
      "a.tool.json": { name: own, operations: [say("Hi")] },
      "a.agent.json": { name: "A", tools: [{ tool_id: listed }], on_exit: { tool_id: "§" } },
      "t.task.json": { name: "t", output, tools: [{ tool_id: "§" }] },
    });
    expectWhole(files("▮§", "§"), "greet");
    const { "a.agent.json": agent, ...others } = files("§", "▮§");
    expectWhole({ "a.agent.json": agent, ...others }, "greet");
  });

  test("a reference by id stays, even where the id is spelt like the name", () =>
    expectWhole(
      {
        "a.tool.json": { id: "greet", name: "▮§", operations: [say("Hi")] },
        "a.agent.json": { name: "A", tools: [{ tool_id: "greet" }] },
      },
      "greet",
    ));

  test("an agent's name changes in handoffs and scenarios, but not in data", () =>
    expectWhole(
      {
        "b.agent.json": { name: "▮§" },
        "a.agent.json": { name: "A", handoffs: [{ name: "Bills", agent_id: "§", description: "Billing Desk" }] },
        "x.tool.json": { name: "x", operations: [handoff({ target_agent_id: "§" })] },
        "y.tool.json": { name: "y", operations: [handoff({ agent_name: "§" })] },
        "x.scenarios.json": {
          given: { agent: "§", userdata: { agent: "Billing Desk" } },
          scenarios: [{ name: "Billing Desk", expect: { effects: [{ kind: "handoff", target_agent_id: "§" }] } }],
        },
      },
      "Billing Desk",
      "Accounts",
    ));

  test("a stored task's name changes in `task_id`, and the tool that starts it keeps its own", () =>
    expectWhole(
      {
        "a.agent.json": { name: "A", tasks: [{ name: "verify", task_id: "▮§", description: "Check." }] },
        "t.task.json": { name: "§", output },
      },
      "verify",
    ));

  test("a name that would mean another file is refused", () => {
    const agents = { "a.agent.json": { name: "▮A" }, "b.agent.json": { id: "bee", name: "B" } };
    expect(refusal(agents, "B")).toContain("already called `B`");
    expect(refusal(agents, "bee")).toContain("b.agent.json has `bee` as its `id`");
    const tools = { "a.tool.json": { name: "▮a", operations: [] }, "b.tool.json": { id: "bee", operations: [] } };
    expect(refusal(tools, "bee")).toContain("b.tool.json has `bee` as its `id`");
  });
});

describe("an argument in its schema", () => {
  const required = ["§"];

  test.each([
    { required, anyOf: [{ required }], oneOf: [{ not: { required } }], allOf: [{ properties: { "§": {} } }] },
    { if: { properties: { "§": { const: "day" } } }, then: { required }, else: { allOf: [{ required }] } },
    { dependentRequired: { "§": ["why"], why: required }, dependentSchemas: { "§": { required } } },
    { dependencies: { "§": { required }, why: required } },
    { examples: [{ "§": { day: 1 } }], example: { "§": 1 }, default: { "§": "day" }, not: { const: { "§": 1 } } },
    { propertyNames: { anyOf: [{ enum: ["§", "why"] }, { const: "§" }] } },
    { $ref: "#/$defs/day", $defs: { day: { required, $ref: "#/$defs/day" }, other: { required: ["day"] } } },
    { allOf: [{ properties: { "§": { items: {} } } }], additionalProperties: { $ref: "#/allOf/0/properties/§/items" } },
  ])("%j", (more) => {
    const nested = { properties: { day: {} }, required: ["day"], default: { day: 1 } };
    const properties = {
      "§": {},
      why: nested,
      a: { $ref: "#/properties/§" },
      b: { $ref: "#/properties/why/properties/day" },
    };
    expectWhole({ "a.tool.json": withSchema({ properties, ...more }) }, "day");
  });

  test("can be renamed from any of those places", () =>
    expectWhole(
      { "a.tool.json": withSchema({ properties: { "§": {}, b: { $ref: "#/properties/▮§" } } }, "{{args.§}}") },
      "day",
    ));

  test.each([
    [{ additionalProperties: { $ref: "#" } }, /a part of another argument/],
    [{ patternProperties: { "^d": {} } }, /form of their names/],
    [{ propertyNames: { maxLength: 3 } }, /form of their names/],
    [{ allOf: [{ $ref: "#base" }] }, /cannot be followed/],
    [{ additionalProperties: { $ref: "#/properties/d%61y" } }, /escapes/],
    [{ allOf: [{ properties: { fresh: {} } }] }, /already an argument `fresh`/],
  ])("is refused beside %j", (more, reason) =>
    expect(refusal(withSchema({ properties: { day: {} }, ...more }, "{{args.▮day}}"))).toMatch(reason),
  );
});

describe("scenarios follow", () => {
  test("an argument", () =>
    expectWhole(
      {
        "a.tool.json": withSchema({ properties: { "§": {} } }),
        "a.scenarios.json": {
          given: { args: { "§": "day" } },
          ...scenarios(
            { given: { args: { "§": "$absent" }, vars: { day: 1 } }, expect: { requests: [{ body: { day: 1 } }] } },
            {
              expect: { error: 'the arguments break json_schema: args: Instance does not have required property "§".' },
            },
            { expect: { error: { $contains: 'args.§: Instance does not have required property "day"' } } },
            { replies: { "GET /": { error: "no day is free" } }, expect: { error: { $contains: "day" } } },
          ),
        },
      },
      "day",
    ));

  test.each([
    [withSchema({ properties: { "§": {} }, required: ["§"] }), { args: {} }],
    [withSchema({ properties: { "§": { type: "string" } } }), { args: { "§": 1 } }],
    [withSchema({ properties: { "§": {} }, dependentRequired: { "§": ["why"] } }), { args: { "§": 1 } }],
    [withSchema({ properties: { "§": {} }, dependentRequired: { why: ["§"] } }), { args: { why: 1 } }],
    [http({ headers: { A: "{{secrets.▮§}}" } }), { secrets: [] }],
  ])("what the run itself says of %j", async (content, given) => {
    const as = (value) => textOf(value).replace("▮", "").replaceAll("§", "day");
    const { error } = await run(as(content), as({ given }));
    expect(error).toContain("day");
    const file = scenarios({ given, expect: { error: error.replaceAll("day", "§") } });
    expectWhole({ "a.tool.json": content, "a.scenarios.json": file }, "day");
  });

  test("a stored key", () => {
    const entry = (store, key) => ({ store, key, value: "tier" });
    const published = [entry("userdata", "§"), entry("tooldata", "tier")];
    const steps = {
      0: { published, config: published[0] },
      1: { published: { $contains: [{ $contains: published[0] }] } },
    };
    const holding = { userdata: { $contains: { "§": { tier: 1 } } }, tooldata: { tier: 1 }, model: [{ tier: 1 }] };
    expectWhole(
      {
        "a.tool.json": [set("userdata", "▮§"), set("tooldata", "tier")],
        "a.scenarios.json": scenarios({ given: { userdata: { "§": 1 } }, expect: { steps, ...holding } }),
      },
      "tier",
    );
  });

  test("a secret", () => {
    const request = {
      url: `${API}?k=%3Csecret%3A§%3E&KEY=1`,
      headers: { A: { $contains: "<secret:§> <secret:KEY2>" } },
    };
    const parts = {
      given: { secrets: ["§"] },
      replies: { "GET /?k=<secret:§>": { body: "<secret:§>" } },
      expect: { requests: [request], error: "there is no secret `A` or `§`" },
    };
    expectWhole(
      { "a.tool.json": http({ headers: { A: "{{secrets.▮§}}" } }), "a.scenarios.json": scenarios(parts) },
      "KEY",
    );
  });

  test("a Shukai route's parameter", () =>
    expectWhole(
      {
        "a.tool.json": shukai({ url: `${API}/{{screen.▮§}}?from={{screen.route}}`, routes: ["/orders/{§}"] }),
        "a.scenarios.json": {
          given: { screen: { route: "/orders/{§}" } },
          ...scenarios(
            { given: { screen: { "§": "7" } }, expect: { requests: [{ url: `${API}/7?from=%2Forders%2F%7B§%7D` }] } },
            { expect: { requests: [{ url: { $contains: "/{{screen.§}}" } }] } },
          ),
        },
      },
      "id",
    ));

  const two = [tool({ "▮§": {} }, say("{{args.§}}")), { ...tool({ day: {} }, say("{{args.day}}")), name: "b" }];

  test("only for their own tool", () =>
    expectWhole(
      {
        "a.tool.json": two,
        "a.scenarios.json": scenarios(
          { tool: "a", given: { args: { "§": 1 } } },
          { tool: "b", given: { args: { day: 1 } } },
        ),
      },
      "day",
    ));

  test.each([
    [{ given: { args: { day: 1 } }, ...scenarios({ tool: "a" }, { tool: "b" }) }, /another tool as well/],
    [scenarios({ tool: "a", expect: { error: { $contains: "day" } } }), /expects a text/],
    [scenarios({ tool: "a", given: { args: { day: 1, fresh: 2 } } }), /already/],
  ])("or the rename is refused: %j", (file, reason) => {
    const said = refusal({ "a.tool.json": textOf(two).replaceAll("§", "day"), "a.scenarios.json": file });
    expect(said).toMatch(reason);
    expect(said).toContain("a.scenarios.json:1");
  });

  test("not where a stored key has no store", () => {
    const file = scenarios({ expect: { steps: { 0: { config: { key: "tier" } } } } });
    expect(refusal({ "a.tool.json": set("userdata", "▮tier"), "a.scenarios.json": file })).toMatch(/expects a text/);
  });
});

describe("a use that may hide in a neighbour", () => {
  const beside = (content, name = "tools/b.tool.json") =>
    refusal({ "a.tool.json": set("userdata", "▮tier"), [name]: content });

  test.each([
    ["an unknown kind", { kind: "sya", config: { text: "{{userdata.tier}}" } }],
    ["a write of unknown kind", { ...set("userdata", "tier"), kind: "setvariable" }],
    ["code of unknown kind", { ...handler("const { tier } = input.userdata;"), kind: "cdoe" }],
    ["a misspelt store", set("usrdata", "tier")],
    ["an unknown field", { kind: "say", config: { txet: "{{userdata.tier}}" } }],
    ["a misspelt branch", branch(1, "exists", null, { thne: [set("userdata", "tier")] })],
    ["a misspelt list", { name: "b", json_schema: {}, operatoins: [say("{{userdata.tier}}")] }],
    ["a misplaced publish", http({ publish_fields: [{ path: "a.tier", store: "userdata" }] })],
    ["a value of the wrong type", say(["{{userdata.tier}}"])],
    ["an unknown document", { steps: [say("{{userdata.tier}}")] }],
    ["a misspelt root", say("{{userdate.tier}}")],
    ["no root", say("{{tier}}")],
    ["a lost brace", say("{{userdata.tier}")],
    ["a filter", say("{{ userdata.tier | upper }}")],
    ["a split root", say("{{user data.tier}}")],
    ["a token in a key", http({ body: { "{{userdata.tier}}": 1 } })],
    ["code that passes the root on", handler("return { ...input.userdata };")],
    ["code that passes its input on", handler("return JSON.stringify(input);")],
    ["code that computes a key", handler("return input.userdata[input.args.which];")],
    ["code with a syntax error", code("export default (input) => input.userdata.tier +")],
    ["a syntax error", `${textOf(say("{{userdata.tier}}"))}]`],
  ])("refuses: %s", (_, content) => expect(beside(content)).toMatch(/^tools\/b\.tool\.json\b/));

  test("refuses: an agent's field that is not read", () =>
    expect(beside({ prompt: "", analysis: { ask: "{{userdata.tier}}" } }, "b.agent.json")).toMatch(
      /^b\.agent\.json:1 /,
    ));

  test("is named by its line", () =>
    expect(beside(`[\r\n${textOf(say("tier"))},\r\n${textOf(say("{{userdata.tier}"))}]`)).toMatch(
      /json:3 may use `tier`/,
    ));

  test.each([
    ["a mistake that has nothing of it", { kind: "sya", config: { text: "Your tier is {{args.a}}" } }],
    [
      "plain words",
      { ...named("b", say("Your tier. See userdata. A {tier}")), description: "Reads {{userdata.tier}}." },
    ],
    ["another root's key", [set("tooldata", "tier"), say("{{tooldata.tier}} {{tooldata.tier} {{args.userdata.tier}}")]],
    ["a field of a body", http({ body: { tier: "tier", all: "{{userdata.other}}" } })],
    ["code that passes another root on", handler("const tier = 1; return { tier, ...input.args };")],
    [
      "what the server compiled",
      { kind: "code", config: { ...handler("").config, compiled_js: "input.userdata.tier" } },
    ],
    ["another dialect", shukai({ body: "{{userdata.tier}}" })],
    ["a syntax error that has nothing of it", "{ ]"],
  ])("goes ahead: %s", (_, content) => expect(beside(content)).toBeUndefined());

  test("refuses a shared key while a file cannot be read, and a tool's own only for its scenarios", () => {
    const locked = (path) => (project) => project.setUnreadable(`/project/${path}`, "permission denied");
    const own = tool({ "▮a": {} }, say("Hi"));
    expect(refusal(say("{{userdata.▮a}}"), "b", locked("more"))).toMatch(/^more cannot be read.*permission denied/);
    expect(
      refusal(say("{{userdata.▮a}}"), "b", (project) => project.set(lowerOversized("/project/big.tool.json"))),
    ).toMatch(/^big\.tool\.json .*16 MiB/);
    expect(refusal(own, "b", locked("more"))).toBeUndefined();
    expect(refusal(own, "b", locked("a.scenarios.json"))).toMatch(/^a\.scenarios\.json/);
  });

  test("code gets only the secrets that its tool spells out", () => {
    const passing = handler("return helper(input);");
    const reader = http({ headers: { A: "{{secrets.▮KEY}}" } });
    expect(refusal({ "a.tool.json": reader, "b.tool.json": passing })).toBeUndefined();
    expect(refusal([reader, passing])).toMatch(/passes all of `secrets` on/);
    expect(refusal([reader, handler("// secrets.KEY")])).toMatch(/cannot follow/);
  });
});

test.each([
  [tool({ "▮day": {} }, say("{{args.dya}}")), /reads `dya`, which may be a misspelling/],
  [{ name: "a", json_shema: { properties: { day: {} } }, operations: [say("{{args.▮day}}")] }, /does not understand/],
  [
    shukai({ url: `${API}/{▮id}`, body: { a: "{id}" }, parameters: [{ name: "id", location: "path" }] }),
    /cannot follow/,
  ],
  [shukai({ parameters: [{ name: "▮q", location: "query" }] }), /The API receives .* a\.tool\.json:1/],
  [
    {
      "a.scenarios.json": scenarios({ given: { args: { "▮q": 1 } } }),
      "a.tool.json": shukai({ parameters: [{ name: "q", location: "body" }] }),
    },
    /The API receives/,
  ],
])("the tool's own file refuses: %j", (files, reason) => expect(refusal(files)).toMatch(reason));

describe("a handler that calls itself", () => {
  const withCode = (source, name = "▮day") => tool({ [name]: {} }, code(source));
  const again = "({ args: { day: 1 } })";

  test.each([
    `export default function handler(i) { return i.args.day ?? handler${again}; }`,
    `export default function run({ args: { day } }) { return day ? run({ args: { day: day - 1 } }) : 0; }`,
    `const retry = () => run${again};\nconst run = (i) => i.args.day ?? retry();\nexport { run as handler };`,
    `export const handler = function self(i) { return i.args.day ?? self.call(null, ${again}); };`,
    `export function handler(i) { return i.args.day ?? [${again}].map(handler); }`,
    `exports.handler = (i) => i.args.day ?? exports.handler${again};`,
    `module.exports = { handler(i) { return i.args.day ?? this["handler"]${again}; } };`,
  ])("refuses the rename of a key that it may pass: %s", (source) =>
    expect(refusal(withCode(source))).toMatch(/calls itself, and may pass `day`/),
  );

  test.each([
    "export default function handler(i) { return i.args.§ ?? handler({ args: {} }); }",
    "const run = (i) => ({ day: i.args.§ });\nexport default run;",
    "function run(i) { return { day: i.args.§ }; }\nmodule.exports = { handler: run };",
  ])("is no obstacle in %s", (source) => expectWhole({ "a.tool.json": withCode(source, "▮§") }, "day"));
});

test("a rename may mend a misspelling, and another tool of the file is no concern", () => {
  expectWhole({ "a.tool.json": tool({ "▮§": {} }, say("{{args.day}}")) }, "dya", "day");
  const other = { ...tool({ day: {} }, say("{{args.day}"), handler("return input.args;")), name: "b" };
  expectWhole({ "a.tool.json": [tool({ "▮§": {} }, say("Hi")), other] }, "day");
});

test("a hook's `user_message` is the platform's, and any other tool's is not", () => {
  const turn = { ...tool({ "▮user_message": {} }, say("Hi")) };
  const agent = (hook) => ({ "a.agent.json": { [hook]: { tool_id: id(1) } } });
  expect(refusal({ "a.agent.json": { on_user_turn_completed: { tool: turn } } })).toMatch(/Talqing chooses/);
  expect(refusal({ "a.tool.json": { ...turn, id: id(1) }, ...agent("on_user_turn_completed") })).toMatch(
    /Talqing chooses/,
  );
  expect(refusal({ "a.tool.json": { ...turn, id: id(1) }, ...agent("on_exit") })).toBeUndefined();
});

describe("a variable", () => {
  const vars = (name) => [{ name }];

  test("is renamed in a text agent's greeting, and not in a task that has its own", () => {
    const tasks = [{ name: "t", description: "{{vars.§}}", task: { vars: vars("shop"), prompt: "{{vars.shop}}" } }];
    expectWhole({ "a.agent.json": { channel: "text", greeting: "{{vars.§}}", vars: vars("▮§"), tasks } }, "shop");
  });

  test("of a task reaches the task's tools", () => {
    const task = { vars: vars("§"), tools: [{ tool_id: id(1) }, { tool: named("i", say("{{vars.§}}")) }] };
    expectWhole(
      {
        "t.tool.json": { id: id(1), ...named("t", say("{{vars.▮§}}")) },
        "a.agent.json": { vars: vars("shop"), prompt: "{{vars.shop}}", tasks: [{ name: "ask", task }] },
      },
      "shop",
    );
  });

  test("is refused while a tool without an agent may read it", () => {
    const agent = { "a.agent.json": { vars: vars("▮shop") } };
    expect(refusal({ ...agent, "b.tool.json": say("{{vars.shop}}") })).toMatch(/^b\.tool\.json:1 .* no agent/);
    expect(refusal({ ...agent, "b.tool.json": handler("return input.vars;") })).toMatch(/^b\.tool\.json/);
    expect(refusal({ ...agent, "b.agent.json": { prompt: "{{vars.shop}} {{vars.shop}" } })).toBeUndefined();
  });
});

describe("a tool", () => {
  const stored = (name, more) => ({ id: id(1), ...named(name, say("find_slots")), ...more });
  const tools = [{ tool_id: id(1) }, { tool_id: id(2) }];

  test("is renamed in what its agents' models read, and in its scenarios", () =>
    expectWhole(
      {
        "a.tool.json": stored("▮§"),
        "a.scenarios.json": scenarios({ tool: "§" }),
        "b.tool.json": {
          ...tool({ a: { description: "From §." } }, http({ body: { description: "find_slots" } }), {
            kind: "generate_reply",
            config: { instructions: "Now call §." },
          }),
          id: id(2),
          description: "After §.",
        },
        "a.agent.json": {
          tools,
          greeting: "find_slots",
          prompt: `É\n§(), then §/book. 请调用§。 Not find_slots_2, re-find_slots, {{userdata.find_slots}} or ${API}/find_slots`,
          handoffs: [{ name: "B", description: "When § fails." }],
        },
        "other.agent.json": { tools: [{ tool_id: id(3) }], prompt: "Call find_slots." },
        "own.agent.json": { tools: [{ tool: named("find_slots", say("Hi")) }], prompt: "Call find_slots." },
      },
      "find_slots",
    ));

  test("whose name is a plain word is renamed only where it is marked as a tool", () =>
    expectWhole(
      {
        "a.agent.json": { tools, prompt: "To book a table, call ▮§. Use `§`, the § tool, or §(). Always book." },
        "a.tool.json": stored("§"),
      },
      "book",
    ));

  test.each(["If the call book fails", "A call book", "THIS CALL book", "in your\ncall book", "the phone call book"])(
    "is not meant after the noun in %j",
    (noun) =>
      expectWhole(
        {
          "a.agent.json": { tools, prompt: `${noun}. Then call ▮§. Plan A\nCall §. On the call use §. Via call §.` },
          "a.tool.json": stored("§"),
        },
        "book",
      ),
  );

  test("that no agent is known to have is renamed wherever it is named", () =>
    expectWhole(
      {
        "a.tool.json": named("▮§", say("Hi")),
        "a.agent.json": { tools, prompt: "Call §." },
        "own.agent.json": { tasks: [{ name: "find_slots" }], prompt: "Call find_slots." },
      },
      "find_slots",
    ));

  test("that is inline is renamed in its own agent alone", () =>
    expectWhole(
      {
        "a.agent.json": {
          tools: [{ tool: named("▮§", say("Hi")) }],
          prompt: "Call §.",
          tasks: [{ task: { prompt: "Call hang_up." } }],
        },
        "b.agent.json": { prompt: "Call hang_up." },
      },
      "hang_up",
    ));

  test.each([
    ["a b", /must be made of/],
    ["submit_result", /keeps for itself/],
    ["other", /already a tool `other`, at b\.tool\.json:1/],
    ["inner", /already a tool `inner`, at a\.agent\.json:1/],
    ["ask", /already a tool `ask`/],
  ])("cannot be called %s", (name, reason) => {
    const agent = { tools: [...tools, { tool: named("inner", say("Hi")) }], tasks: [{ name: "ask" }] };
    expect(
      refusal({ "a.tool.json": stored("▮a_b"), "b.tool.json": named("other", say("Hi")), "a.agent.json": agent }, name),
    ).toMatch(reason);
  });

  test("is not renamed where a scenario may mean its namesake", () => {
    const files = {
      "a.tool.json": [named("▮a_b", say("Hi")), named("a_b", say("Ho"))],
      "a.scenarios.json": { scenarios: [{ name: "s", tool: "a_b" }] },
    };
    expect(refusal(files)).toMatch(/^a\.scenarios\.json:1 may mean this `a_b` or another/);
  });

  test("is not renamed past a broken agent that names it", () =>
    expect(refusal({ "a.tool.json": stored("▮a_b"), "a.agent.json": '{ "prompt": "Call a_b." ' })).toMatch(
      /^a\.agent\.json has a syntax/,
    ));

  test("is not renamed past a misspelt field that names it", () =>
    expect(refusal({ "a.tool.json": stored("▮a_b"), "a.agent.json": { tools, promt: "Call a_b." } })).toMatch(
      /^a\.agent\.json:1 names/,
    ));

  test("is found from a prompt, and its prompts from it", () => {
    const { inProject, cursor } = open({
      "a.agent.json": { tools, prompt: "Call a_▮b." },
      "a.tool.json": stored("a_b"),
    });
    const files = (places) => places.map(({ path }) => nameOf(path));
    expect(files(definitions(inProject, cursor))).toEqual(["a.tool.json"]);
    expect(files(references(inProject, cursor))).toEqual(["a.tool.json", "a.agent.json"]);
  });
});
