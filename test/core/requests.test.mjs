// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a vendor's snippet has them
import { describe, expect, test } from "vitest";
import { check, FileInProject, lower } from "#core";
import { findings, fixes, messages, open, severities } from "../support/core.mjs";
import { API, branch, http, say, set, shukai, textOf, tool } from "../support/tools.mjs";

const FORM = { "content-type": "Application/x-www-form-urlencoded; charset=utf-8" };
const JSON_TYPE = { "Content-Type": "application/json" };
const ARGS = { text: { type: "string" }, n: { type: "integer" }, to: { type: "object" }, maybe: { type: "string" } };

const post = (body, headers = {}) => http({ method: "POST", headers, body });
const dial = (digits) => ({ kind: "send_dtmf", config: { digits } });
const requiring = (properties, required, ...operations) => ({
  ...tool(properties, ...operations),
  json_schema: { properties, required },
});
const inTool = (...operations) => requiring(ARGS, ["text", "n", "to"], ...operations);
const lead = (fields) => shukai({ method: "POST", ...fields });
const mended = (input) => JSON.parse(Object.values(fixes(input))[0]);
const titles = (input) => Object.keys(fixes(input)).filter((title) => !title.startsWith("Turn"));

describe.each([
  [
    "unencoded-in-form",
    [
      [inTool(post("n={{args.n}}&a={{args.text}}&b={{args.text}}", FORM)), "{{args.text}}"],
      [post("to={{system_vars.human_phone_number}}", FORM), "{{system_vars.human_phone_number}}"],
      [lead({ headers: FORM, body: "id={{handoff.id}}&q={{handoff.question}}" }), "{{handoff.question}}"],
    ],
    [
      inTool(post("n={{args.n}}&v={{vars.v}}&s={{secrets.S}}", FORM)),
      inTool(post(" {{args.text}} ", FORM)),
      inTool(post("a={{args.text}}", { "Content-Type": "text/plain" })),
      [set("tooldata", "kind", "call"), post("kind={{tooldata.kind}}", FORM)],
    ],
  ],
  [
    "body-mismatch",
    [
      [post({ a: 1 }, FORM), '"body":{'],
      [post({ a: 1 }, { "Content-Type": "multipart/form-data" }), '"body":{'],
      [inTool(post("{{args.to}}", FORM)), '"body":"{{args.to}}"'],
      [post("[1]"), '"body":"[1]"'],
      [http({ body: "[1]" }), '"body":"[1]"'],
      [shukai({ body: {} }), '"body":{'],
    ],
    [post({ a: 1 }), post("[1]", JSON_TYPE), post("[urgent] call"), http({ body: null }), lead({ body: "[1]" })],
  ],
  [
    "invalid-header",
    [
      [http({ headers: { "X Shop": "1" } }), '"X Shop"'],
      [shukai({ headers: { "": "1" } }), '""'],
      [http({ headers: { A: "Zoë {{vars.a}}" } }), '"Zoë {{vars.a}}"'],
      [http({ headers: { A: "a\nb" } }), '"a\\nb"'],
      [http({ headers: { A: "Bearer {{secrets.A}} " } }), '"Bearer {{secrets.A}} "'],
      [post({ a: ["{{vars.a}}"] }, { "content-length": "9" }), '"content-length":"9"'],
    ],
    [
      http({ headers: { "X_a.b~": "a b", Empty: "", Alone: " {{vars.a}} " } }),
      shukai({ headers: { A: " Zoë" } }),
      post("abc", { "Content-Length": "3", A: "{{vars.a}}" }),
      post("{{vars.a}}", { "Content-Length": "{{vars.length}}" }),
    ],
  ],
  [
    "basic-not-encoded",
    [[http({ headers: { authorization: "Basic {{secrets.KEY}}:" } }), '"Basic {{secrets.KEY}}:"']],
    [
      http({ headers: { Authorization: "Basic {{secrets.PAIR}}", "X-Plan": "Basic tier: 1" } }),
      http({ headers: { Authorization: "Key {{secrets.A}}:{{secrets.B}}" } }),
    ],
  ],
  [
    "leftover-placeholder",
    [
      [http({ headers: { Authorization: "Bearer $API_KEY" } }), "$API_KEY"],
      [shukai({ headers: { "X-Api-Key": "${API_KEY}" } }), "${API_KEY}"],
      [http({ query: { api_key: "<YOUR KEY>" } }), "<YOUR KEY>"],
      [http({ url: `${API}?a=1&token=$TOKEN` }), "$TOKEN"],
      [post({ client_secret: "<SECRET>" }), "<SECRET>"],
      [http({ url: `${API}/accounts/$ACCOUNT_SID/calls` }), "$ACCOUNT_SID"],
      [http({ url: `${API}/patients/{patient-id}` }), "{patient-id}"],
      [http({ url: `${API}/patients/:id?a=1` }), ":id"],
      [http({ url: `${API}/visits/VISIT_ID.json?a=1` }), "VISIT_ID"],
      [shukai({ url: "https://your-domain.example.com/a" }), "your-domain"],
      [http({ url: `${API}?a=1&room=your-room-id` }), "your-room-id"],
      [post({ a: [{ room: "your-room-id" }] }), "your-room-id"],
      [post({ visitId: "VISIT_ID" }), "VISIT_ID"],
      [http({ headers: { Authorization: "Bearer YOUR_API_KEY" } }), "YOUR_API_KEY"],
    ],
    [
      http({ url: `${API}/rates/EUR_USD/your-rights/{{vars.VISIT_ID}}?sort=VISIT_ID` }),
      post({ template: "your-order-shipped", type: "PHONE_NUMBER", text: "Quote your-room-id here" }),
      http({ url: `${API}:8443/docs:search/$metadata/$A$1/:w:/{{vars.a}}?$top=5&f={Name}&symbol=$AAPL` }),
      post({ price: "$USD", html: "<BR>" }, { "X-Note": "<NONE>" }),
      shukai({ url: `${API}/\${ID}/:id`, parameters: [{ name: "ID", location: "path", required: true }] }),
    ],
  ],
  [
    "dropped-from-url",
    [
      [http({ url: `${API}?colour=#fff&a=1` }), "#fff&a=1"],
      [shukai({ url: `${API}/#/orders` }), "#/orders"],
      [http({ url: "https://me:{{secrets.A}}@api.example.com" }), "me:{{secrets.A}}@"],
    ],
    [http({ url: `${API}/@me?a=%23b@c`, query: {} }), shukai({ url: "https://me:{{secret.a}}@api.example.com" })],
  ],
  [
    "unencoded-in-path",
    [[inTool(http({ url: `${API}/{{args.n}}/{{args.text}}` })), "{{args.text}}"]],
    [http({ url: `${API}/{{args.unknown}}` })],
  ],
  [
    "optional-arg",
    [
      ...[
        http({ url: `${API}/{{args.id}}` }),
        http({ headers: { A: "Id {{args.id}}" } }),
        http({ query: { a: "id eq {{args.id}}" } }),
        dial("{{args.id}}#"),
        branch(1, "lt", "{{args.id}}"),
        branch("{{args.id}}", "exists", null, { else: [dial("{{args.id}}")] }),
      ].map((operation) => [requiring({ id: ARGS.n }, [], operation), "{{args.id}}"]),
      [requiring({ to: { properties: { id: ARGS.n } } }, ["to"], dial("{{args.to.id}}")), "{{args.to.id}}"],
      [shukai({ url: `${API}/{id}`, parameters: [{ name: "id", location: "path" }] }), "{id}"],
    ],
    [
      ...[
        http({ url: `${API}?id={{args.id}}`, headers: { A: "{{args.id}}" } }),
        http({ method: "POST", query: { a: "{{args.id}}" }, body: "Id {{args.id}}" }),
        say("Id {{args.id}}"),
        branch("{{args.id}}", "exists", null, { then: [dial("{{args.id}}")] }),
        branch("{{args.id}}", "in", "1,2", { then: [branch(1, "eq", 1, { then: [dial("{{args.id}}")] })] }),
      ].map((operation) => requiring({ id: ARGS.n }, [], operation)),
      { ...inTool(dial("{{args.id}}")), json_schema: { properties: { id: {} }, dependentRequired: { a: ["id"] } } },
      shukai({ url: `${API}?id={id}`, parameters: [{ name: "id", location: "path" }] }),
    ],
  ],
  [
    "token-not-resolved",
    [[lead({ body: { a: ["{q}"] }, parameters: [{ name: "q", location: "body" }] }), "{q}"]],
    [lead({ headers: { A: "{q}" }, body: "{other}", parameters: [{ name: "q", location: "body" }] })],
  ],
  [
    "invalid-value",
    [
      [dial("9{{system_vars.human_phone_number}}"), "{{system_vars.human_phone_number}}"],
      [dial("{{vars.pin}},1"), ","],
    ],
    [dial("ww{{vars.pin}} #")],
  ],
])("%s", (code, wrong, right) => {
  test.each(wrong)("is found in %j", (input, place) => expect(findings(input)).toEqual([`${code} ${place}`]));
  test.each(right.map((input) => [input]))("is quiet on %j", (input) => expect(findings(input)).toEqual([]));
});

describe("free text", () => {
  const isFree = (schema, url) => findings(requiring({ a: schema }, ["a"], http({ url }))).length > 0;
  const where = (schema) => [isFree(schema, `${API}?a={{args.a}}`), isFree(schema, `${API}/{{args.a}}`)];

  test.each([
    ...["^[0-9]+$", "(?i)\\A[a-z]{2}\\d+\\Z", "^(a|b)$|^c$", "(^a$)|(^b$)", "^[^\\W_]+$", "^(?!.*[&/.]).*$"].map(
      (pattern) => [{ pattern }, false, false],
    ),
    ...["[0-9]+", "^[0-9]+", "^a|b$", "(^a$)?", "^a$|", "^.+$", "^\\S+$", "^[!-/]+$"].map((pattern) => [
      { pattern },
      true,
      true,
    ]),
    [{ pattern: "^\\+\\d+$" }, true, false],
    [{ pattern: "^[\\w.]+$" }, false, true],
    [{ format: "date" }, false, false],
    [{ format: "email" }, true, false],
    [{ format: "uri" }, true, true],
    [{ enum: ["a"] }, false, false],
    [{ anyOf: [{ const: "a" }, { type: "integer" }] }, false, false],
    [{ anyOf: [{ const: "a" }, { type: "string" }] }, true, true],
  ])("%j: %j in a query, %j in a path", (schema, ...free) => expect(where(schema)).toEqual(free));
});

test("optional-arg is info where the schema requires nothing, and knows that no default is filled in", () => {
  const properties = { id: { type: "integer", default: 1 } };
  expect(severities(tool(properties, dial("{{args.id}}")))).toEqual(["info"]);
  expect(severities(requiring(properties, [], dial("{{args.id}}")))).toEqual(["warning"]);
  expect(messages(tool(properties, dial("{{args.id}}")))[0]).toContain("no `default`");
});

test("a misspelt `required` name is one finding", () => {
  expect(findings(requiring({ code: ARGS.n }, ["cdoe"], dial("{{args.code}}")))).toEqual(['risky-schema "cdoe"']);
});

describe("a fix leaves a quiet file:", () => {
  test.each([
    [inTool(post("a={{args.text}}&b=x+y%26", FORM)), 'input.args.text],\\n    [\\"b\\", \\"x y&\\"]'],
    [post({ a: { b: "{{vars.b}}" } }, FORM), "flatten"],
    [[set("tooldata", "form", "a b"), post({ a: "{{tooldata.form}}" }, FORM)], '"{{tooldata.form2}}"'],
    [http({ body: { a: 1 } }), '"POST"'],
    [shukai({ body: { a: 1 } }), '"POST"'],
    [post('{"a": "7"}'), '"body":{"a":"7"}'],
    [http({ headers: { " X-Shop:": "1" } }), '"X-Shop":"1"'],
    [http({ headers: { A: " a {{vars.a}}\t" } }), '"a {{vars.a}}"'],
    [post("{{vars.a}}", { "Content-Length": "1" }), '"headers":{}'],
    [
      shukai({ headers: { Authorization: "Bearer <MY KEY>" }, secrets: [] }),
      '{{secret.MY_KEY}}"},"secrets":["MY_KEY"]',
    ],
    [inTool(http({ url: `${API}/:n` })), "/{{args.n}}"],
    [inTool(http({ url: `${API}/{{args.text}}` })), '"pattern"'],
    [inTool(dial("{{args.maybe}}")), '"to","maybe"]'],
    [shukai({ url: `${API}/{id}`, parameters: [{ name: "id", location: "path", required: false }] }), "true"],
  ])("%j", (input, part) => {
    const result = mended(input);
    expect(textOf(result)).toContain(part);
    expect(findings(result)).toEqual([]);
  });

  test("the step that encodes a form takes the file's layout", () => {
    const text = JSON.stringify([post({ a: "{{vars.a}}" }, FORM)], null, "\t").replaceAll("\n", "\r\n");
    const [fixed] = Object.values(fixes(text));
    expect(fixed).toContain('[\r\n\t{\r\n\t\t"kind": "code",\r\n\t\t"config": {\r\n\t\t\t"source_ts"');
    expect(fixed).not.toMatch(/[^\r]\n/);
  });

  test("a form whose fields cannot be told apart has none", () => {
    expect(titles(inTool(post("a={{args.text}}&{{vars.more}}", FORM)))).toEqual([]);
  });
});

describe("making a body real JSON", () => {
  const TITLE = "Make the body real JSON";
  const sending = (body) => inTool(post(body, JSON_TYPE));

  test("keeps every type", () => {
    const { operations } = mended(sending('{"n": {{args.n}},\n "t": "{{args.text}}", "id": "#{{args.n}}", "s": "7"}'));
    expect(operations[0].config.body).toEqual({ n: "{{args.n}}", t: "{{args.text}}", id: "#{{args.n}}", s: "7" });
    expect(titles(sending('["{{args.text}}", "{{vars.a}}"]'))).toEqual([TITLE]);
    expect(titles(lead({ body: '["{{handoff.id}}"]' }))).toEqual([TITLE]);
  });

  test.each([
    sending('["{{args.n}}"]'),
    sending("[{{args.text}}]"),
    sending("[{{vars.count}}]"),
    sending('[" {{args.text}}"]'),
    sending('{"{{args.text}}": 1}'),
    sending('["{{args.text}}" // why\n]'),
    sending('["{{args.text}}", "\\u007b\\u007bargs.n}}"]'),
    lead({ body: "[{{handoff.id}}]" }),
  ])("is not offered for %j", (input) => {
    expect(findings(input)).toEqual([expect.stringMatching(/^token-in-json-text/)]);
    expect(titles(input)).toEqual([]);
  });

  test.each(["{{args.maybe}}", "{{userdata.external_user_id}}"])("says that %s may change", (token) => {
    expect(titles(sending(`["${token}"]`))).toEqual([expect.stringContaining(`${TITLE}, where \`${token}\``)]);
  });

  test("with token-in-json-text off, what it stood for is shown", () => {
    const settings = { rules: { "token-in-json-text": "off" } };
    expect(findings({ "a.tool.json": inTool(post("[{{args.to}}]")), "tooldef.json": settings })).toEqual([
      'body-mismatch "body":"[{{args.to}}]"',
      "stringified-value {{args.to}}",
    ]);
  });
});

test("a step is judged again after an edit, and keeps its findings when another is edited", () => {
  const { inProject, project, text } = open([say("Hi"), http({ headers: { A: "1" } })]);
  let { document } = inProject;
  const codesAfter = (edited) => {
    document = lower(document.path, edited, document);
    return check(new FileInProject(document, project)).map(({ rule }) => rule.code);
  };
  expect(check(inProject)).toEqual([]);
  const wrong = text.replace('"A"', '"A "');
  expect(codesAfter(wrong)).toEqual(["invalid-header"]);
  expect(codesAfter(wrong.replace("Hi", "Hello"))).toEqual(["invalid-header"]);
});
