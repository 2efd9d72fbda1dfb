import { describe, expect, test } from "vitest";
import { findings, fixed, fixes, messages, severities } from "../support/core.mjs";
import { branch, http, named, publishing, say, textOf, tool } from "../support/tools.mjs";

const handoff = (config) => ({ kind: "handoff", config });

describe("values", () => {
  test.each([
    [http({ timeout: 0 }), "invalid-value 0"],
    [http({ timeout: 121 }), "invalid-value 121"],
    [http({ headers: null }), "invalid-value null"],
    [http({ url: "/orders/{{args.id}}" }), 'invalid-value "/orders/{{args.id}}"'],
    [{ kind: "send_dtmf", config: { digits: "12x" } }, 'invalid-value "12x"'],
    [named("submit_result", say("Hi")), 'invalid-value "submit_result"'],
    [publishing("items.0", "userdata"), 'invalid-value "items.0"'],
    [handoff({}), 'missing-field "config"'],
    [handoff({ target_agent_id: "a", agent_name: "b" }), 'invalid-value "agent_name":"b"'],
    [handoff({ target_agent_id: "a", context: "summary" }), 'missing-field "config"'],
    [handoff({ target_agent_id: "a", summary: "s" }), 'invalid-value "summary":"s"'],
    [handoff({ target_agent_id: "a", recent_turns: 2 }), 'invalid-value "recent_turns":2'],
    [handoff({ target_agent_id: "a", context: "none", recent_turns: 1.5 }), "invalid-value 1.5"],
    [[7], "invalid-value 7"],
    [[], "no-operations []"],
    [{ config: { text: "Hi" } }, "missing-field {"],
    [{ url: "https://api.example.com", config: {} }, 'unknown-field "config"'],
    ["7", "unknown-document 7"],
  ])("%j", (input, finding) => expect(findings(input)).toEqual([finding]));

  test.each([
    http({ url: "{{vars.base}}/a", timeout: null, body: null }),
    http({ url: "HTTP{{vars.s}}://api.example.com" }),
    { kind: "send_dtmf", config: { digits: "{{args.pin}}#" } },
    handoff({ target_agent_id: "a", agent_name: null, summary: null, recent_turns: null, message: null }),
    branch(null, "exists", null, { then: null, else: [] }),
  ])("%j is fine", (input) => expect(findings(input)).toEqual([]));

  test("gte is no misspelling of gt", () => {
    expect(messages(branch(1, "gte", 2))[0]).toMatch(/swap `then` and `else`/);
    expect(Object.keys(fixes(branch(1, "gte", 2)))).not.toContain("Change to `gt`");
  });
});

describe("fields", () => {
  test("a misspelt one is not also missing, and a misplaced one is told its place", () => {
    expect(findings({ kind: "say", config: { txet: "Hi" } })).toEqual(['unknown-field "txet"']);
    expect(findings([{ knid: "end_call" }])).toEqual(['unknown-field "knid"']);
    expect(messages(http({}, { headers: {} }))[0]).toContain("It belongs in the `config` of `http`.");
  });

  test("no safe fix makes a duplicate", () => {
    for (const config of [
      { text: "a", txet: "b" },
      { tetx: "a", txet: "b" },
    ])
      expect(fixed({ kind: "say", config })).toBe(textOf({ kind: "say", config }));
  });

  test("an inline tool refuses what a stored one drops", () => {
    const extra = { ...named("a", say("Hi")), colour: 1 };
    expect([severities(extra), severities({ "a.agent.json": { name: "Desk", tools: [{ tool: extra }] } })]).toEqual([
      ["warning"],
      ["error"],
    ]);
  });

  test("a missing one is added", () => {
    expect(JSON.parse(fixes({ kind: "say" })["Add `config`"])).toEqual(say(""));
  });
});

describe("json_schema", () => {
  test.each([
    [{ a: { type: "array", items: { type: "str" } } }, '"str"'],
    [{ a: { $ref: "#/$defs/none" } }, '"#/$defs/none"'],
    [{ a: { type: "string", required: true } }, "true"],
    [{ a: { anyOf: [{ enum: "x" }] } }, '"x"'],
    [{ a: "string" }, '"string"'],
  ])("%j is malformed", (properties, place) =>
    expect(findings(tool(properties, say("Hi")))).toEqual([`invalid-schema ${place}`]),
  );

  test("keywords may be the names of properties, or stand in examples, and a $ref may lead to itself", () => {
    const properties = {
      type: { default: { type: 3 } },
      required: true,
      loop: { $ref: "#/properties/loop" },
      far: { $ref: "other.json#/a" },
    };
    expect(findings(tool(properties, say("{{args.loop.x}} {{args.far.x}}")))).toEqual([]);
  });
});

describe("a file that is not JSON", () => {
  test.each([
    ["", /is empty/],
    ['{ "kind": "say", "config": { "text": "say "hi" now" } }', /quote inside/],
    ['{ "kind": "end_call"', /never closed/],
    ['{ "kind": "end_call" }}', /too many/],
    ['{ "silent": True }', /Python/],
    ['{\u00a0"kind": "end_call" }', /U\+00A0/],
    ['{ "kind": "say\n}', /string is never closed/],
  ])("%j has one finding", (text, message) => expect(messages(text)).toEqual([expect.stringMatching(message)]));

  test("keeps the findings on a token's own text, and no others", () => {
    const text =
      '{ "name": "a" "colour": 1, "operations": [{ "kind": "say", "config": { "text": "{{args.x}} {{userdate.x}}" } }] }';
    expect(findings(text, { all: true })).toEqual(['syntax "colour"', "unknown-root {{userdate.x}}"]);
  });

  test("a member that has just been begun hides nothing after it", () => {
    for (const begun of ['"he"', '"body":']) {
      const text = `{ "kind": "http", "config": {\n${begun}\n"headers": { "A": "b" }, "url": "{{nope.x}}" } }`;
      expect(findings(text)).toContain("unknown-root {{nope.x}}");
    }
  });

  test("a token without quotes is one finding, even where a string would be wrong", () => {
    const text =
      '{ "kind": "http", "config": { "method": "PUT", "url": "https://a.example.com", "timeout": {{args.t}}, "body": [{{args.a}}]}}';
    expect(findings(text)).toEqual(["unquoted-token {{args.t}}", "unquoted-token {{args.a}}"]);
  });

  test("200 levels are allowed, and 201 are not", () => {
    const nested = (levels) =>
      `{"method":"PUT","url":"https://a.example.com","body":${"[".repeat(levels - 1)}${"]".repeat(levels - 1)}}`;
    expect([findings(nested(200)), findings(nested(201))]).toEqual([[], ["limit ["]]);
  });
});

test("the check of a file stops at 100,000 findings, and says so", () => {
  const found = findings(say("{{#a}}".repeat(100_010)));
  expect([found.length, found[0]]).toEqual([100_001, "limit "]);
});

test("a comment may touch the number before it", () => {
  const text =
    '{ "kind": "frontend_rpc", "config": { "method": "m", "timeout": 5// seconds\n, "payload": 1/* one */ } }';
  expect(findings({ "a.tool.jsonc": text })).toEqual([]);
});

test("a misspelt field that a tool must have is an error, and any other is a warning", () => {
  const operations = [say("Hi")];
  const misspelt = { name: "a", json_schema: {}, operation: operations };
  for (const file of [misspelt, [misspelt, { name: "b", operations }], { nmae: "a", json_schema: {}, operations }])
    expect(severities(file)).toEqual(["error"]);
  expect(findings(misspelt)).toEqual(['unknown-field "operation"']);
  expect(severities({ name: "a", operation: operations })).toEqual(["error"]);
  expect(severities({ name: "a", operations, operation: operations })).toEqual(["warning"]);
  expect(severities({ name: "a", operations, descriptoin: "Greets." })).toEqual(["warning"]);
});
