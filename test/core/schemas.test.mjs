// The JSON Schemas that ship, held to the checker.
import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { check, kindOf } from "#core";
import { open } from "../support/core.mjs";
import { FIXTURES } from "../support/fixtures.mjs";

const ajv = new Ajv({ strictTypes: false });
const validators = Object.fromEntries(
  ["tool", "agent", "scenarios", "settings"].map((kind) => [
    kind,
    ajv.compile(JSON.parse(readFileSync(`dist/schemas/${kind}.schema.json`, "utf8"))),
  ]),
);
const STRUCTURE = ["unknown-document", "unknown-field", "missing-field", "invalid-value", "token-not-resolved"];

/** The value with each part of it in turn removed, or replaced by something else. */
function* mutations(value) {
  if (value === null || typeof value !== "object") return;
  if (!Array.isArray(value)) yield { ...value, stranger: 1 };
  for (const [key, inner] of Object.entries(value)) {
    const replaced = (part) => Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: part });
    for (const part of [null, 1000, true, "", "x y", [], {}, ...(Array.isArray(value) ? [] : [undefined])])
      yield replaced(part);
    for (const part of mutations(inner)) yield replaced(part);
  }
}

/** Rules between fields, which no table of shapes holds. */
const BETWEEN_FIELDS =
  /handoff|`summary`|`target_agent_id`|the end of this path|not a timezone|names no tool|bare tool|UUID|A turn needs/;

const CALL = {
  name: "books",
  given: { session: "web" },
  call: [
    { user: "Hi" },
    { tool: "book", like: "books", args: { n: 1 }, replies: { "GET /a": {} }, expect: { ok: true } },
  ],
  expect: { agent: "A", effects: [{ kind: "greeting" }] },
};
const FILES = Object.entries({ ...FIXTURES, "call.scenarios.json": JSON.stringify({ scenarios: [CALL] }) });

describe.each(FILES.filter(([name]) => name !== "faulty.tool.json"))("%s", (name, text) => {
  const validate = validators[kindOf(`/${name}`)];

  test("fits its schema", () => {
    validate(parse(text));
    expect(validate.errors).toBeNull();
  });

  test("once changed, fits it exactly when the checker finds its structure sound", () => {
    const disagreements = [...mutations(parse(text))]
      .map((value) => JSON.stringify(value))
      .filter((json) => {
        const errors = check(open({ [name]: json }).inProject).filter(
          ({ rule, severity }) => severity === "error" && STRUCTURE.includes(rule.code),
        );
        const fits = validate(JSON.parse(json));
        return errors.length === 0 ? !fits : fits && !errors.every(({ message }) => BETWEEN_FIELDS.test(message));
      });
    expect(disagreements).toEqual([]);
  });
});
