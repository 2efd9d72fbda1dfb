import { describe, expect, test } from "vitest";
import { applyEdits, complete, snippetOf, withoutBlanks } from "#core";
import { findings, open } from "../support/core.mjs";
import { API, handler, http, say, set, shukai, tool } from "../support/tools.mjs";

function offered(input) {
  const { inProject, cursor, text } = open(input);
  return complete(inProject, cursor).map((item) => ({
    ...item,
    result: applyEdits(text, [{ ...item.span, text: withoutBlanks(item.text) }]),
  }));
}
const labels = (input) => offered(input).map(({ label }) => label);
const picking = (label, input) => offered(input).find((item) => item.label === label).result;

describe("in a token", () => {
  const ARGS = {
    city: { type: "string", description: "Where *to*" },
    "not-readable": {},
    to: { properties: { zip: {} } },
  };

  test.each([
    ["{{args.▮", "{{args.city}}"],
    ["{{args.c▮}", "{{args.city}}"],
    ["{{args.c▮xx}} a", "{{args.city}} a"],
    ["{{ args.▮ }}", "{{ args.city }}"],
    ["{{ args.▮", "{{ args.city }}"],
    ["{{args.▮now", "{{args.city}}now"],
    ["{{args.▮. Bye", "{{args.city}}. Bye"],
    ["{{args.▮.zip}}", "{{args.city.zip}}"],
    ["https://{{args.▮.example.com/x", "https://{{args.city}}.example.com/x"],
    ["https://{{args.c▮api.example.com/{{args.to}}", "https://{{args.city}}api.example.com/{{args.to}}"],
    ["{{args.▮-eu.example.com", "{{args.city}}-eu.example.com"],
    ["{{args.▮{{args.to}}", "{{args.city}}{{args.to}}"],
    ["{{args.▮.{{args.to}}", "{{args.city}}.{{args.to}}"],
    ["{{args.▮}}.example.com", "{{args.city}}.example.com"],
    ["{{args.▮ }", "{{args.city }}"],
    ["{{args.▮.zip}", "{{args.city.zip}}"],
    ['{"a": {{args.▮}', '{"a": {{args.city}}}'],
    ['{"a": {{args.▮ }', '{"a": {{args.city}} }'],
    ['{"a": {{args.▮}}}', '{"a": {{args.city}}}'],
    ['{"a": {{args.▮}}, "b": {{args.to}} }', '{"a": {{args.city}}, "b": {{args.to}} }'],
    ["{ a { b: {{args.▮c } }", "{ a { b: {{args.city}}c } }"],
    ["{ {{args.▮to}}", "{ {{args.city}}"],
    ['"é\n{{args.▮', '"é\n{{args.city}}'],
  ])("%j becomes %j", (typed, result) =>
    expect(JSON.parse(picking("city", tool(ARGS, say(typed))))).toEqual(tool(ARGS, say(result))),
  );

  test.each([
    ["{{▮api.example.com", "{{args.api.example.com"],
    ["{{a▮.example.com", "{{args..example.com"],
    ["{{▮city}}", "{{args.city}}"],
    ["{{v▮ars}}", "{{args.}}"],
    ["{{▮vars.city}}", "{{args.city}}"],
  ])("a root in %j gives %j", (typed, result) => expect(JSON.parse(picking("args", say(typed)))).toEqual(say(result)));

  test.each([
    ["crm", "/{{secret.▮-eu.example.com", "/{{secret.crm}}-eu.example.com"],
    ["crm", "/{{secret.▮old-one}}.a", "/{{secret.crm}}.a"],
    ["user", "/{{▮api.example.com", "/{{user}}api.example.com"],
    ["id", "/{▮.json", "/{id}.json"],
    ["id", "/{▮a-b/{id}", "/{id}a-b/{id}"],
    ["id", "/{▮x}.json", "/{id}.json"],
  ])("on Shukai, %j in %j gives %j", (label, typed, result) => {
    const at = (path) => shukai({ url: API + path, secrets: ["crm"], parameters: [{ name: "id", location: "path" }] });
    expect(JSON.parse(picking(label, at(typed)))).toEqual(at(result));
  });

  test("keys have their types and descriptions, and nested ones follow the schema", () => {
    expect(offered(tool(ARGS, say("{{args.▮")))).toMatchObject([
      { label: "city", detail: "string", doc: expect.stringContaining("Where \\*to\\*") },
      { label: "to" },
    ]);
    expect(labels(tool(ARGS, say("{{args.to.▮")))).toEqual(["zip"]);
  });

  test("a root goes on to its keys, unless it has none", () => {
    const [secret, user] = offered(shukai({ headers: { A: "{{▮", B: "{{secret.KEY}}" } }));
    expect([secret, user]).toMatchObject([{ text: "secret.", continues: true }, { text: "user}}" }]);
  });

  test("only what is readable is offered", () => {
    expect(labels({ "a.agent.json": { greeting: "{{▮" } })).toEqual(["userdata", "vars", "system_vars", "recording"]);
    expect(labels(shukai({ triggers: ["lead_delivery"], body: "{{▮" }))).toEqual(["secret", "handoff"]);
    expect(labels([say("{{userdata.▮"), set("userdata", "later")])).toEqual(["external_user_id", "whatsapp"]);
    expect(labels(say("{{secrets.▮"))).toEqual([]);
    expect(labels({ name: "a", description: "{{▮", operations: [] })).toEqual([]);
  });

  test("the project says who writes a key, and which secrets are in use", () => {
    const [tier] = offered({
      "a.tool.json": say("{{userdata.▮"),
      "b.tool.json": { name: "login", operations: [set("userdata", "tier", "gold")] },
    });
    expect(tier).toMatchObject({ label: "tier", doc: "Set by `set_variable` to `gold`, in `login`." });
    expect(
      labels({ "a.tool.json": http({ body: "{{secrets.C▮}}" }), "b.tool.json": http({ body: "{{secrets.CRM}}" }) }),
    ).toEqual(["CRM"]);
  });
});

test.each([
  ["return input.args.▮", ["total"]],
  ["const { args: a } = input; return a?.to▮;", ["total"]],
  ["const { ▮ } = input.args;", ["total"]],
  ['return input.args["▮"];', ["total"]],
  ["if (input.args.▮", ["total"]],
  ["return input.▮", ["args", "tooldata", "userdata", "system_vars", "vars", "secrets"]],
  ["// input.args.▮", []],
])("in the code %j", (body, expected) => expect(labels(tool({ total: {} }, handler(body)))).toEqual(expected));

describe("of structure", () => {
  test("a field that is begun above another gets its comma, and knows the fields below", () => {
    const text = `{ "config": {\n"▮"\n"url": "${API}", "headers": { "A": "b" } }, "kind": "http" }`;
    expect(labels(text)).toEqual(["method", "query", "body", "timeout"]);
    expect(JSON.parse(picking("timeout", text)).config.timeout).toBe(20);
  });

  test.each([
    ['{ "kind": "say", "config": { te▮ } }', "text", '{ "kind": "say", "config": { "text": "" } }'],
    ['{ "kind": "say", "config": { "t▮x": "Hi" } }', "text", '{ "kind": "say", "config": { "text": "Hi" } }'],
    ['{ "kind": "end_call", "on_error": ▮ }', "abort", '{ "kind": "end_call", "on_error": "abort" }'],
    ['{ "kind": "end_call", "on_error": "c▮\n}', "continue", '{ "kind": "end_call", "on_error": "continue"\n}'],
    ['{ "url": "", "triggers": ["▮"] }', "model_call", '{ "url": "", "triggers": ["model_call"] }'],
    ["{ ▮ }", "url", '{ "url": "" }'],
  ])("%j", (text, label, result) => expect(picking(label, text)).toBe(result));

  test("nothing is offered in a comment, or after the end", () => {
    expect([
      labels({ "a.tool.jsonc": '{ "kind": "say" // ▮\n}' }),
      labels('{ "kind": "say" }▮'),
      labels('{ "kind": "say"▮ }'),
    ]).toEqual([[], [], []]);
  });

  test("every snippet gives a correct file", () => {
    const all = [...offered("▮"), ...offered('{ "name": "a", "operations": [▮] }')];
    expect(all.map(({ label }) => label).slice(0, 3)).toEqual(["Talqing tool", "Shukai tool", "http"]);
    expect(all).toHaveLength(14);
    expect(all.flatMap(({ result }) => findings(result))).toEqual([]);
    expect(findings({ "a.agent.json": offered({ "a.agent.json": "▮" })[0].result })).toEqual([]);
  });

  test("a snippet's own dollars and backslashes stay text", () => {
    expect(snippetOf('"$a\\n«{b}»«»"')).toBe('"\\$a\\\\n${1:{b\\}}${2:}"');
  });

  test("settings offer codes, and scenarios the tool's arguments and paths", () => {
    expect(labels({ "tooldef.json": '{ "rules": { "▮" } }' })).toContain("unused-arg");
    const beside = { "a.tool.json": tool({ city: {} }, say("Hi"), http()) };
    expect(labels({ "a.scenarios.json": '{ "scenarios": [{ "given": { "args": { "▮" } } }] }', ...beside })).toEqual([
      "city",
    ]);
    expect(labels({ "a.scenarios.json": '{ "scenarios": [{ "results": { "▮" } }] }', ...beside })).toEqual(["1"]);
  });
});

describe("where any value is allowed", () => {
  const withSchema = (schema) => `{ "name": "a", "json_schema": ${schema}, "operations": [] }`;
  const agent = (fields, others) => ({ "a.agent.json": `{ "name": "A", ${fields} }`, ...others });

  test.each([
    ['{ "properties": { "a": { "type": "string", ▮ } } }', ["description", "enum"], ["type"]],
    ['{ "properties": { "a": { "type": "▮" } } }', ["string", "integer"], ["description"]],
    ['{ "properties": { "a": { "items": { "properties": { "b": { "format": "▮" } } } } } }', ["date"], []],
    ['{ "properties": { "a": {}, "b": {} }, "required": ["a", "▮"] }', ["b"], ["a"]],
    ["{ ▮ }", ["properties", "required"], []],
    ["▮", ["arguments"], []],
  ])("in the schema %s", (schema, some, none) => {
    const found = labels(withSchema(schema));
    expect(found).toEqual(expect.arrayContaining(some));
    expect(found.filter((label) => none.includes(label))).toEqual([]);
  });

  test("a new argument", () => {
    const { properties } = JSON.parse(picking("argument", withSchema('{ "properties": { ▮ "b": {} } }'))).json_schema;
    expect(properties).toEqual({ name: { type: "string", description: "" }, b: {} });
  });

  test("a timezone, in an agent and in a scenario", () => {
    expect(picking("Asia/Kolkata", agent('"timezone": "Asia/K▮"'))).toContain('"timezone": "Asia/Kolkata" }');
    const scenarios = { "a.scenarios.json": { given: { timezone: "▮" } }, "a.tool.json": say("Hi") };
    expect(labels(scenarios)).toContain("Europe/London");
  });

  test("a new variable, and for its name those that are read and not declared", () => {
    expect(JSON.parse(picking("variable", agent('"vars": [▮]'))).vars).toEqual([{ name: "name", default: "" }]);
    const files = agent('"vars": [{ "name": "shop" }, { "name": "▮" }]', {
      "b.tool.json": say("{{vars.shop}} {{vars.host}}"),
    });
    expect(labels(files)).toEqual(["host"]);
  });

  test("the key of `set_variable`, from its store", () => {
    const reader = say("{{userdata.tier}} {{tooldata.other}}");
    expect(labels({ "a.tool.json": set("userdata", "t▮"), "b.tool.json": reader })).toEqual(["tier"]);
    expect(labels({ "a.tool.json": [set("tooldata", "▮"), say("{{tooldata.own}}")], "b.tool.json": reader })).toEqual([
      "own",
    ]);
  });
});

describe("a tool's name in a prompt", () => {
  const inPrompt = (prompt) => ({
    "a.agent.json": {
      name: "A",
      prompt,
      tools: [{ tool_id: "book" }, { tool: { name: "bye", operations: [] } }],
      on_enter: { tool_id: "begin" },
      handoffs: [{ name: "Billing" }],
    },
    ...Object.fromEntries(["book", "begin", "borrow"].map((name) => [`${name}.tool.json`, { name, operations: [] }])),
  });

  test("is one that the agent's model can call", () => {
    expect(labels(inPrompt("Call ▮")).sort()).toEqual(["book", "bye", "handoff_to_billing"]);
    expect(picking("book", inPrompt("One\n`bo▮k` it"))).toContain("One\\n`book` it");
  });

  test.each(["The▮", "Hello {{userdata.b▮", "éb▮", "{b▮"])("is not offered after %s", (prompt) => {
    expect(offered(inPrompt(prompt)).filter(({ kind }) => kind === "tool")).toEqual([]);
  });
});

test("a root with no known key closes its token, around a blank for the key", () => {
  const header = (text) => http({ headers: { "X-Key": text } });
  for (const typed of ["{{sec▮", "{{sec▮}}", "{{▮}"])
    expect(picking("secrets", header(typed))).toContain('"{{secrets.NAME}}"');
  expect(picking("secrets", header("{{▮KEY}}"))).toContain('"{{secrets.KEY}}"');
  expect(picking("secrets", { "a.tool.json": header("{{sec▮"), "tooldef.json": { secrets: ["KEY"] } })).toContain(
    '"{{secrets."',
  );
});
