// Safe fixes have one reading, correct files are quiet, and a code that is turned off hides no other.
import { describe, expect, test } from "vitest";
import { hover } from "#core";
import { findings, fixed, fixes, messages, open } from "../support/core.mjs";
import { API, http, named, say, set, shukai, textOf, tool } from "../support/tools.mjs";

const lead = (text) => shukai({ method: "POST", body: [text] });

describe("--fix", () => {
  test.each([
    [say, "{{VARS.a}}", "{{vars.a}}"],
    [say, "{{vras.a}}", "{{vars.a}}"],
    [say, "{{var.a}}", "{{vars.a}}"],
    [say, "{{tooldate.a}}", "{{tooldata.a}}"],
    [lead, "{{handoff.pages}}", "{{handoff.page}}"],
    [lead, "{{handoff.sourse}}", "{{handoff.source}}"],
    [(name) => ({ kind: "say", config: { [name]: "Hi" } }), "Text", "text"],
    [(kind) => ({ kind }), "end_cal", "end_call"],
  ])("%#: mends a slip", (make, written, meant) => expect(fixed(make(written))).toBe(textOf(make(meant))));

  test.each([
    say("{{cars.0}}"),
    say("{{userdatum.a}}"),
    say("{{system_vars.dow}}"),
    lead("{{handoff.age}}"),
    lead("{{handoff.context}}"),
    { kind: "if", config: { left: 1, op: "exists" }, when: [] },
    { kind: "pay", config: { text: "Hi" } },
    // The user's own names
    tool({ arg: {} }, say("{{arg.0}}")),
    tool({ consent: {} }, say("{{consent.given}}")),
    tool({ dates: {} }, say("{{system_vars.dates}}")),
    tool({ texts: {} }, { kind: "say", config: { texts: "Hi" } }),
    named("a", say("{{var.a}}"), set("tooldata", "var")),
    shukai({ url: `${API}/{{id}}` }),
    // Text that a token would swallow
    http({ url: "https://{{vars.shop.example.com/x" }),
    shukai({ url: `${API}/{{secret.key-v2/x` }),
    tool({ id: {} }, http({ url: `${API}/{{args.id_details/x` })),
    say('{ "a": {{args.a }'),
  ])("leaves %j", (input) => {
    expect(messages(input)).not.toEqual([]);
    expect(fixed(input)).toBe(textOf(input));
  });

  test("a token that is never closed can be closed after any key", () => {
    expect(fixes(http({ url: "https://{{vars.shop.example.com/x" }))["Change to `{{vars.shop}}.example.com`"]).toBe(
      textOf(http({ url: "https://{{vars.shop}}.example.com/x" })),
    );
  });

  test("the user's name is offered before a root that is near it", () => {
    expect(Object.keys(fixes(tool({ cars: {} }, say("{{cars.0}}"))))[0]).toBe("Change to `args.cars`");
  });
});

describe("a code that is turned off hides no other:", () => {
  test.each([
    ["undeclared-arg", "untrusted-host", named("a", http({ url: "https://{{args.shop}}.example.com" }))],
    ["unknown-field", "missing-field", { kind: "say", config: { txet: "Hi" } }],
    ["unknown-field", "missing-field", { kind: "handoff", config: { agent: "Billing" } }],
    ["token-not-resolved", "invalid-value", { kind: "transfer", config: { destination: "{{vars.desk}}" } }],
    ["unquoted-token", "unknown-root", '{ "kind": "say", "config": { "text": {{nope.a}} } }'],
  ])("%s, %s", (first, second, content) => {
    const codes = (input) => findings(input).map((finding) => finding.split(" ")[0]);
    const rules = { [first]: "off" };
    expect(codes(content)).toEqual([first]);
    expect(codes({ "a.tool.json": content, "tooldef.json": { rules } })).toEqual([second]);
    expect(codes({ "a.tool.json": content, "tooldef.json": { overrides: [{ files: ["a.*"], rules }] } })).toEqual([
      second,
    ]);
    expect(codes({ "a.tool.jsonc": `// tooldef-ignore ${first}\n${textOf(content)}` })).toEqual([second]);
    const both = `// tooldef-ignore ${first}\n// tooldef-ignore ${second}\n${textOf(content)}`;
    expect(findings({ "a.tool.jsonc": both }, { all: true })).toEqual([]);
  });
});

describe("what the platform trims, or takes as unset,", () => {
  const handoff = (config) => ({ kind: "handoff", config });

  test.each([
    handoff({ target_agent_id: "a", agent_name: " ", context: "transcript", summary: "", message: "" }),
    { kind: "transfer", config: { destination: " +442079460123\n" } },
    { kind: "send_dtmf", config: { digits: `\t${"1".repeat(64)}\n` } },
    http({ url: ` ${API} ` }),
  ])("is quiet in %j", (input) => expect(findings(input)).toEqual([]));

  test("counts for nothing where a value is needed", () => {
    expect(findings(handoff({ target_agent_id: "" }))).toEqual(['missing-field "config"']);
    expect(findings(handoff({ target_agent_id: "a", context: "summary", summary: " " }))).toEqual([
      'missing-field "config"',
    ]);
    expect(findings({ kind: "send_dtmf", config: { digits: "1".repeat(65) } })).toHaveLength(1);
  });
});

describe("what comes from another platform", () => {
  const parameters = { type: "object", properties: {} };

  test.each([
    ["a Vapi tool", { type: "apiRequest", url: `${API}/{{customer.number}}`, method: "GET" }],
    ["a Vapi tool", { type: "function", function: { name: "a" }, server: { url: API } }],
    ["a Retell tool", { type: "custom", name: "a", url: API, parameters }],
    ["an ElevenLabs tool", { type: "webhook", name: "a", api_schema: { url: API } }],
    ["an OpenAI tool", { name: "a", parameters }],
    ["an OpenAI tool", [{ type: "function", function: { name: "a", parameters } }]],
    ["a Vapi assistant", { "a.agent.json": { name: "A", firstMessage: "Hi" } }],
    ["nothing that tooldef knows", { "a.agent.json": { skills: [], protocol: "1" } }],
  ])("is %s", (label, input) => expect(messages(input)).toEqual([expect.stringContaining(label)]));

  test("a stray field does not make one of ours foreign", () => {
    expect(findings({ ...named("a", say("Hi")), parameters })).toEqual(['unknown-field "parameters"']);
    expect(findings(shukai({ parameters }))).toEqual(['invalid-value "parameters"']);
  });

  test("a token is an unknown root, with Talqing's own where there is one", () => {
    expect(findings(say("{{customer.first-name}} {{a - b}}"))).toEqual([
      "unknown-root {{customer.first-name}}",
      "foreign-template {{a - b}}",
    ]);
    const pasted = say("{{customer.number}}");
    expect(Object.values(fixes(pasted))[0]).toBe(textOf(say("{{system_vars.human_phone_number}}")));
    expect(fixed(pasted)).toBe(textOf(pasted));
  });
});

test("a Shukai hover gives the platform's facts, and marks what we assume", () => {
  const told = (fields) => {
    const { inProject, cursor } = open(shukai(fields));
    return hover(inProject, cursor).markdown;
  };
  expect(told({ query: { key: "{{secret.c▮rm}}" } })).toMatch(/raw\. We assume .* percent-encoded.*every call/s);
  expect(told({ url: `${API}/{{handoff.i▮d}}` })).toMatch(/and is percent-encoded.*missing, we assume.*lead delivery/s);
  expect(told({ headers: { A: "Bearer {{us▮er}}" } })).toMatch(
    /raw.*model call.*proactive tick.*missing, this header/s,
  );
});
