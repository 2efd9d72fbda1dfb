import { readdirSync, readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020";
import { describe, expect, test } from "vitest";
import { findings, fixes, messages, severities } from "../support/core.mjs";
import { http, say, tool } from "../support/tools.mjs";

const withSchema = (json_schema) => ({ name: "a", json_schema, operations: [say("Hi")] });
const withProperty = (schema) => tool({ a: schema }, http({ method: "POST", body: ["{{args.a}}"] }));
const refusals = (input) => findings(input).filter((finding) => finding.startsWith("invalid-schema"));

describe("invalid-schema", () => {
  const FOLDER = "node_modules/ajv/dist/refs/json-schema-2020-12";
  const keywords = readdirSync(FOLDER, { recursive: true })
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => Object.keys(JSON.parse(readFileSync(`${FOLDER}/${name}`, "utf8")).properties));
  const VALUES = [
    ...[null, true, -1, 0, 1.5, 2, "", "string", "a#", "a#b", "1"],
    ...[[], [1], ["string"], ["string", "string"], [{}], [{ type: 1 }]],
    ...[{}, { type: 1 }, { a: true }, { a: {} }, { a: { type: 1 } }, { a: ["b"] }, { a: ["b", "b"] }, { a: "b" }],
  ];
  const ajv = new Ajv();

  test("the metaschema's keywords were found", () => expect(keywords.length).toBeGreaterThan(55));

  test.each([...keywords, "x-own"])("agrees with Ajv's metaschema on %s", (keyword) => {
    const schemas = VALUES.map((value) => ({ [keyword]: value }));
    expect(schemas.filter((schema) => refusals(withProperty(schema)).length > 0)).toEqual(
      schemas.filter((schema) => !ajv.validateSchema({ properties: { a: schema } })),
    );
  });

  test.each(["^\\p{L}+$", "(?<n>a)", "[\\w-.]", "^+"])("Python refuses %s", (pattern) => {
    const place = [`invalid-schema ${JSON.stringify(pattern)}`];
    expect(refusals(withProperty({ pattern }))).toEqual(place);
    expect(refusals(withProperty({ patternProperties: { [pattern]: {} } }))).toEqual(place);
  });

  test.each(["(?i)^\\#(?P<n>\\d+)\\Z", "\\A\\-\\@"])("Python takes %s", (pattern) => {
    expect(refusals(withProperty({ pattern }))).toEqual([]);
  });

  test.each(["array", ["object"], ["object", "null"], "objet"])("the top cannot be %j", (type) => {
    expect(refusals(withSchema({ type }))).toHaveLength(1);
  });

  test("it says what to write", () => {
    expect(messages(withProperty({ exclusiveMinimum: true }))[0]).toMatch(/the number itself.*at publish/);
    expect(fixes(withProperty({ minimum: "-1" }))["Change to `-1`"]).toContain('"minimum":-1}');
  });
});

describe("risky-schema", () => {
  const properties = { day: {}, why: {} };

  test.each([
    [{ properties, required: ["dya"] }, '"dya"', "warning"],
    [{ required: ["day"] }, '"day"', "warning"],
    [{ properties: { to: { properties, anyOf: [{ required: ["who"] }] } } }, '"who"', "warning"],
    [{ properties: { price: { multipleOf: 0.01 } } }, "0.01", "warning"],
    [{ properties: { tags: { type: ["array", "null"] } } }, '["array","null"]', "info"],
    [{ properties, oneOf: [{ required: ["day"] }, { properties: { day: {} }, required: ["why"] }] }, '"oneOf"', "info"],
  ])("%j", (schema, place, severity) => {
    expect(findings(withSchema(schema))).toEqual([`risky-schema ${place}`]);
    expect(severities(withSchema(schema))).toContain(severity);
  });

  test.each([
    { properties, required: ["day"] },
    { type: "object", required: ["any"] },
    { properties, allOf: [{ properties: { who: {} } }], required: ["who"] },
    { properties, $ref: "#", required: ["who"] },
    { properties, patternProperties: { "^w": {} }, required: ["who"] },
    { properties, not: { required: ["who"] } },
    { multipleOf: 0.25 },
    { multipleOf: 5 },
    { type: "array", items: {} },
  ])("is quiet on %j", (schema) => expect(findings(withSchema({ properties: { a: schema } }))).toEqual([]));

  test("it names a value that is refused, and the name that was meant", () => {
    expect(messages(withProperty({ multipleOf: 0.1 }))[0]).toContain("refuses 0.3,");
    expect(fixes(withSchema({ properties, required: ["dya"] }))["Change to `day`"]).toContain('["day"]');
  });
});
