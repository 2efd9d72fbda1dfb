import { describe, expect, test } from "vitest";
import { findings, fixes } from "../support/core.mjs";
import { API, branch, handler, http, publishing, say, set, shukai, tool } from "../support/tools.mjs";

const ARGS = {
  text: { type: "string" },
  count: { anyOf: [{ type: "integer" }, { type: "null" }] },
  size: { enum: ["s", "l", 3] },
  flag: { type: "boolean" },
  tags: { type: "array", items: { type: "object", properties: { id: {} } } },
  open: { type: "object", properties: { a: {} }, additionalProperties: true },
  mixed: { type: "object", properties: { a: {} }, allOf: [{ properties: { b: {} } }, { properties: { c: {} } }] },
};
const codes = (operation) =>
  findings({ ...tool(ARGS, operation), json_schema: { properties: ARGS, required: Object.keys(ARGS) } }).map(
    (finding) => finding.split(" ")[0],
  );

describe("is quiet on", () => {
  test.each([
    http({
      url: `${API}/{{args.size}}?n={{args.count}}&s={{args.size}}&d={{system_vars.direction}}&v={{vars.v}}`,
    }),
    http({ url: "https://{{args.size}}.example.com" }),
    http({ url: "{{vars.base}}{{args.count}}" }),
    http({ url: "https://172.32.0.1/localhost" }),
    http({ url: "https://10.example.com" }),
    http({ method: "POST", body: "[{{args.text}}] disk is full" }),
    http({ method: "POST", body: { raw: '{"a": "{{args.text}}"}', flag: "{{args.flag}}" } }),
    http({ headers: { Authorization: "Bearer short", "X-Trace": "0123456789abcdef0123" } }),
    say("{{args.tags.0.id}} {{args.open.other}} {{args.mixed.b}} {{args.flag}}"),
    branch("{{args.size}}", "eq", "3"),
    branch("{{args.size}}", "neq", null),
    branch("{{args.flag}}", "eq", "True"),
    branch(" 1e3 ", "lt", "{{args.count}}"),
  ])("%j", (operation) => expect(codes(operation)).toEqual([]));
});

describe("finds, once,", () => {
  test.each([
    ["unencoded-in-url", http({ url: `${API}?t={{system_vars.now}}` })],
    ["unencoded-in-url", http({ url: `${API}?t={{args.tags}}` })],
    ["stringified-value", http({ url: `${API}?f={{args.flag}}` })],
    ["query-replaced", http({ url: `${API}?t={{args.text}}`, query: { a: "b" } })],
    ["token-in-json-text", http({ method: "POST", body: '{"f": {{args.flag}}, "t": "{{args.text}}"}' })],
    ["untrusted-host", http({ url: "{{args.text}}" })],
    ["untrusted-host", http({ url: `${API}{{args.text}}` })],
    ["unknown-arg-path", say("{{args.tags.0.di}}")],
    ["unknown-arg-path", say("{{args.count.x}}")],
    ["bad-comparison", branch("false", "neq", "{{args.flag}}")],
    ["bad-comparison", branch("{{args.count}}", "gt", [1])],
    ...["127.0.0.1:8080", "192.168.1.2", "[::1]", "[fd00::1]:80", "100.64.0.1", "app.localhost"].map((host) => [
      "unreachable-url",
      http({ url: `http://${host}/a` }),
    ]),
  ])("%s in %j", (code, operation) => expect(codes(operation)).toEqual([code]));

  test("a Shukai host that the model chooses", () => {
    expect(findings(shukai({ url: "https://{shop}.example.com" }))).toEqual(["untrusted-host {shop}"]);
  });
});

describe("fixes", () => {
  const MOVE = "Move the URL's query into `query`";

  test("moving a query decodes its literals, and keeps the fragment", () => {
    const moved = fixes(http({ url: `${API}/find?a=x+y%26z&q={{ args.q }}#top` }))[MOVE];
    expect(JSON.parse(moved)).toEqual(http({ url: `${API}/find#top`, query: { a: "x y&z", q: "{{ args.q }}" } }));
  });

  test.each([
    "a=1&a={{args.q}}",
    "{{args.q}}=1",
    "flag&q={{args.q}}",
    "a=%7B%7Bargs.x%7D%7D&q={{args.q}}",
    "a=%FF&q={{args.q}}",
  ])("?%s is not moved", (query) => {
    expect(fixes(http({ url: `${API}?${query}` }))).not.toHaveProperty([MOVE]);
  });

  test("a credential becomes a secret of the dialect", () => {
    const headers = { Authorization: "Basic example0123456789" };
    expect(fixes(http({ headers }))["Replace with a secret"]).toContain('"Basic {{secrets.API_KEY}}"');
    expect(fixes(shukai({ headers }))["Replace with a secret"]).toContain('"Basic {{secret.API_KEY}}"');
  });
});

describe("advice", () => {
  const all = (input) => findings(input, { all: true });

  test("a key that is tested first is not maybe unpublished where the test held", () => {
    const reader = say("{{tooldata.eta}}");
    const guarded = branch("{{tooldata.eta}}", "exists", null, { then: [reader], else: [say("{{ tooldata.eta }}")] });
    expect(all([publishing("eta", "tooldata", { on_error: "continue" }), guarded])).toEqual([
      "maybe-unpublished {{ tooldata.eta }}",
    ]);
  });

  test("a write is unused if only another branch reads its own", () => {
    expect(
      all([
        branch(1, "exists", null, {
          then: [set("tooldata", "k")],
          else: [set("tooldata", "k"), say("{{tooldata.k}}")],
        }),
      ]),
    ).toEqual(['unused-tooldata "k"']);
  });

  test("nothing is unused in a lone operation, behind a faulty token, or where code passes the root on", () => {
    expect(all(set("tooldata", "k"))).toEqual([]);
    expect(all(tool({ a: {} }, say("{{args.a}")))).toEqual(["malformed-token {{args.a}"]);
    expect(all(tool({ a: {} }, handler("return Object.keys(input.args);")))).toEqual([]);
  });

  test("a Shukai parameter is unused only if it belongs in the URL", () => {
    expect(
      all(
        shukai({
          parameters: [
            { name: "a", location: "path" },
            { name: "b", location: "body" },
          ],
        }),
      ),
    ).toEqual(['unused-arg "a"']);
  });
});
