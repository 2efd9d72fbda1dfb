// Values that are made from a schema.
import { Ajv2020 } from "ajv/dist/2020";
import { expect, test } from "vitest";
import { jsonText } from "../../shared/src/model/print";
import { Schema } from "../../shared/src/model/schema";
import { textMatching } from "../../shared/src/run/patterns";
import { valueFitting } from "../../shared/src/run/samples";
import { parse } from "../../shared/src/syntax/parse";

const sampleFor = (schema, options) =>
  JSON.parse(jsonText(valueFitting(new Schema(parse(JSON.stringify(schema)).root), options)));

test.each([
  ["^\\+[1-9]\\d{1,14}$", "+11"],
  ["^(?:[^a-z]|x){2,}\\.\\w?$", "11."],
  ["a(b(c|d)+){2}", "abcbc"],
  ["^[\\]x]{3}-.$", "xxx-a"],
  ["\\A(?P<n>\\d)\\Z", "1"],
  ["^(?!b)[ab]$", "a"],
  ["^(?!a)[ab]$", undefined],
  ["a{1000000000}", undefined],
  ["(", undefined],
])("the text for the pattern %s is %s", (pattern, text) => expect(textMatching(pattern)).toBe(text));

test.each([
  { anyOf: [{ type: "null" }, { type: "integer", minimum: 3 }] },
  { allOf: [{ type: "integer", minimum: 3 }, { minimum: 7 }] },
  { $ref: "#/$defs/a", $defs: { a: { type: "array", items: { $ref: "#/$defs/a" } } } },
  { oneOf: [{ type: "integer", minimum: 2, maximum: 1 }, { const: "b" }] },
  { type: "object", required: ["a"], allOf: [{ required: ["b"], properties: { b: { type: "boolean" } } }] },
])("the sample of %j fits it", (schema) => {
  expect(new Ajv2020({ strict: false }).validate(schema, sampleFor(schema))).toBe(true);
});

test("what the schema suggests comes first, and the caller decides on optional properties and free text", () => {
  const properties = {
    size: { enum: ["small", "large"], default: "large" },
    day: { type: "string", format: "date" },
    note: { type: "string" },
  };
  expect(sampleFor({ properties, required: ["size"] })).toEqual({ size: "large" });
  expect(sampleFor({ properties }, { withOptional: true, freeText: (path) => `<${path}>` })).toEqual({
    size: "large",
    day: "2030-01-31",
    note: "<note>",
  });
});
