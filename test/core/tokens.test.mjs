import { describe, expect, test } from "vitest";
import { findings, fixed, fixes, messages } from "../support/core.mjs";
import { API, branch, http, named, publishing, say, set, shukai, textOf, tool } from "../support/tools.mjs";

describe("text that is no mistake", () => {
  test.each([
    "{{ args.a }}",
    "{{\targs.a\n}}",
    "{{{args.a}}}",
    "${{args.a}}",
    "{{args.a.0.b}}",
    "{{1}} {{}} {{ }}",
    "{user} { args } {args}",
    "query { user { id }}",
    '{"a":{"b":1}}',
    "{ args.a }",
    "{",
    "}}",
    "{{",
    "a {{ b",
  ])("%j", (text) => expect(findings(say(text))).toEqual([]));
});

describe("a near miss", () => {
  test.each([
    ["{{args.items[0].id}}", "{{args.items.0.id}}"],
    ["Hi {{args.name}, bye", "Hi {{args.name}}, bye"],
    ["Hi {args.name}} bye", "Hi {{args.name}} bye"],
    ["Hi {{args.name", "Hi {{args.name}}"],
    ["Hi {{args.name. Bye", "Hi {{args.name}}. Bye"],
    ['{"a":{args.a}}', '{"a":{{args.a}}}'],
    ['{"a":1} {args.a}}', '{"a":1} {{args.a}}'],
    ["{{args.\u200bname}}", "{{args.name}}"],
    ["{\u200b{args.name}}", "{{args.name}}"],
    ["{{\u00a0args.name}}", "{{args.name}}"],
  ])("%j has one reading", (text, meant) => expect(fixed(say(text))).toBe(textOf(say(meant))));

  test.each([
    "${args.a}",
    "{{args.first-name}}",
    "{{args.a | upper}}",
    "{{args.first name",
    "{{args..a}}",
    "{{args.größe}}",
    "{{args.a.}}",
  ])("%j is not guessed at", (text) => {
    expect(findings(say(text))).toEqual([expect.stringMatching(/^malformed-token /)]);
    expect(fixed(say(text))).toBe(textOf(say(text)));
  });

  test("a space is one in Shukai", () => {
    expect(fixed(shukai({ headers: { A: "{{ secret.a-b }}" } }))).toContain('"{{secret.a-b}}"');
  });
});

describe("an unknown root", () => {
  test("says what to write, and when the platform would notice", () => {
    expect(messages(say("{{userdate.name}}"))).toEqual([
      "`userdate` is not a Talqing root. Did you mean `{{userdata.name}}`? Talqing will refuse it at save.",
    ]);
    expect(messages(shukai({ url: `${API}/{{page.url}}` }))[0]).toMatch(
      /no placeholder for the page's URL.*would send it as it stands/,
    );
  });

  test.each([
    ["{{system.now}}", "{{system_vars.now}}"],
    ["{{date}}", "{{system_vars.date}}"],
    ["{{ ARGS.x }}", "{{ args.x }}"],
    ["{{agrs.x}}", "{{args.x}}"],
  ])("%s becomes %s", (text, meant) => expect(fixed(say(text))).toBe(textOf(say(meant))));

  test("a name that two roots have is left to the user", () => {
    const input = tool({ date: {} }, say("{{date}}"));
    expect(fixed(input)).toBe(textOf(input));
    expect(Object.keys(fixes(input)).slice(0, 2)).toEqual(["Change to `args.date`", "Change to `system_vars.date`"]);
  });

  test("is covered exactly, after escapes and in them", () => {
    const text = String.raw`{"kind":"say","config":{"text":"\ud83d\ude00\n\\ \u007b{nope.\u0061}} é"}}`;
    expect(findings(text)).toEqual([String.raw`unknown-root \u007b{nope.\u0061}}`]);
  });
});

describe("keys", () => {
  test("a spelling is safe towards the platform's keys, and never towards the user's", () => {
    expect(fixed(say("{{system_vars.dtae}}"))).toContain("system_vars.date");
    const input = tool({ dose_mg: {} }, say("{{args.dose_ml}}"));
    expect(fixed(input)).toBe(textOf(input));
    expect(fixes(input)["Change to `dose_mg`"]).toContain("{{args.dose_mg}}");
  });

  test("past 200 candidates none is suggested", () => {
    const properties = (count) =>
      Object.fromEntries(Array.from({ length: count }, (_, index) => [`name_${index}`, {}]));
    const suggests = (count) =>
      messages(tool(properties(count), say("{{args.nmae_199}}"))).some((message) => message.includes("Did you mean"));
    expect([suggests(200), suggests(201)]).toEqual([true, false]);
  });

  test.each(["constructor", "__proto__", "toString"])("%s is a name like any other", (key) => {
    expect(findings(named("a", say(`{{args.${key}}} {{${key}.x}}`)))).toEqual([
      `undeclared-arg {{args.${key}}}`,
      `unknown-root {{${key}.x}}`,
    ]);
    expect(
      findings(
        `{"name":"a","json_schema":{"properties":{"${key}":{}}},"operations":[${textOf(say(`{{args.${key}}}`))}]}`,
      ),
    ).toEqual([]);
  });

  test("declaring an argument makes whatever of the schema is not there, in the file's layout", () => {
    const title = "Declare `city` in `json_schema`";
    expect(JSON.parse(fixes(named("a", say("{{args.city}}")))[title]).json_schema).toEqual({
      type: "object",
      properties: { city: { type: "string" } },
    });
    const text = `{"name":"a","json_schema":{"properties":{\r\n\t"day": {} // when\r\n}},"operations":[${textOf(say("{{args.city}}"))}]}`;
    expect(fixes({ "a.tool.jsonc": text })[title]).toContain(
      '\t"day": {}, // when\r\n\t"city": { "type": "string" }\r\n}',
    );
  });

  test("unpublished tooldata says where the key is written", () => {
    expect(
      messages([branch("a", "exists", null, { then: [set("tooldata", "k")], else: [say("{{tooldata.k}}")] })]),
    ).toEqual([expect.stringContaining("Operation 0.then.0 does")]);
    expect(fixes([set("userdata", "k"), say("{{tooldata.k}}")])["Change to `userdata`"]).toContain("{{userdata.k}}");
  });

  test("a mistake in a write is not also a mistake in its reads", () => {
    const reader = say("{{tooldata.id}}");
    expect(findings([http({}, { publish_field: [{ path: "id", store: "tooldata" }] }), reader])).toEqual([
      'unknown-field "publish_field"',
    ]);
    expect(findings([publishing("id", "tooldat"), reader])).toEqual(['invalid-value "tooldat"']);
    expect(findings([{ kind: "fetch" }, reader])).toEqual(['invalid-value "fetch"']);
    expect(findings({ name: "a", json_shema: {}, operations: [say("{{args.a}}")] })).toEqual([
      'unknown-field "json_shema"',
    ]);
  });
});

describe("Shukai", () => {
  const parameters = [
    { name: "id", location: "path", required: true },
    { name: "q", location: "query" },
  ];

  test("single braces are for path parameters, in the URL alone", () => {
    expect(findings(shukai({ url: `${API}/{id}/{q}/{nope}`, headers: { A: "{id} {other}" }, parameters }))).toEqual([
      "undeclared-arg {q}",
      "undeclared-arg {nope}",
      "token-not-resolved {id}",
    ]);
  });

  test("reading the lead makes the tool deliver leads", () => {
    expect(findings(shukai({ method: "POST", body: ["{{handoff.id}}", "{{screen.route}}", "{{user}}"] }))).toEqual([
      "unavailable-token {{screen.route}}",
      "always-empty {{user}}",
    ]);
  });

  test("Talqing's args is no root", () => {
    expect(findings(shukai({ url: `${API}/{{args.id}}`, parameters }))).toEqual(["unknown-root {{args.id}}"]);
  });
});
