// Values that fit an argument's schema, for the scenario of an imported tool.
import { bare, type Fields, fieldsOf, isFields, listIn, numberAt, textAt, type Value } from "../model/value";
import { fieldsAt, itemsAt, typeOf } from "./fields";
import { surelyMatches, textMatching } from "./pattern-sample";

const FORMATS = new Map(
  Object.entries({
    date: "2030-01-31",
    "date-time": "2030-01-31T12:00:00Z",
    email: "name@example.com",
    uri: "https://example.com",
    uuid: "00000000-0000-4000-8000-000000000000",
  }),
);
const MOST_VALUES = 1000;
const DEEPEST = 20;

const suggestions = (schema: Fields) => [...itemsAt(schema, "examples"), schema.get("default")].map(bare);

function sampleText(schema: Fields): string | undefined {
  const [least, most] = [numberAt(schema, "minLength") ?? 0, numberAt(schema, "maxLength") ?? Infinity];
  const pattern = textAt(schema, "pattern");
  const hasLength = (text: unknown): text is string =>
    typeof text === "string" && [...text].length >= Math.max(least, 1) && text.length <= most;
  const plain = "example".padEnd(Math.min(least, MOST_VALUES), "x").slice(0, most);
  const candidates = [...suggestions(schema), FORMATS.get(textAt(schema, "format") ?? ""), plain].filter(hasLength);
  if (pattern === undefined) return candidates[0];
  return (
    candidates.find((each) => surelyMatches(pattern, each)) ??
    [textMatching(pattern, Math.max(least, 1))].find(hasLength)
  );
}

function sampleNumber(schema: Fields): number | undefined {
  const [least, above] = [numberAt(schema, "minimum") ?? -Infinity, numberAt(schema, "exclusiveMinimum") ?? -Infinity];
  const [most, below] = [numberAt(schema, "maximum") ?? Infinity, numberAt(schema, "exclusiveMaximum") ?? Infinity];
  const step = numberAt(schema, "multipleOf") ?? 1;
  const [low, high] = [Math.max(least, above), Math.min(most, below)];
  const isWhole = typeOf(schema) === "integer" || schema.has("multipleOf");
  const near = [Math.ceil(low / step), Math.floor(low / step) + 1, Math.floor(high / step), Math.ceil(high / step) - 1];
  return [...suggestions(schema), step, ...near.map((count) => count * step), (low + high) / 2].find(
    (each): each is number =>
      typeof each === "number" &&
      Number.isFinite(each) &&
      each >= least &&
      each > above &&
      each <= most &&
      each < below &&
      (!isWhole || each % step === 0),
  );
}

/** The smallest value that fits a schema as the sources write them. Undefined where none is found. */
export function smallestFitting(root: Fields, definitions: Fields): Value | undefined {
  let count = 0;

  function sample(schema: Fields, depth: number): Value | undefined {
    if (depth > DEEPEST || count++ > MOST_VALUES) return undefined;
    const reference = textAt(schema, "$ref");
    if (reference) return sample(fieldsAt(definitions, reference.split("/").at(-1) ?? ""), depth + 1);
    for (const option of itemsAt(schema, "anyOf").map(fieldsOf)) {
      const own = [...schema].filter(([key]) => key !== "anyOf");
      const [outer, inner] = [sample(new Map(own), depth + 1), sample(new Map([...own, ...option]), depth + 1)];
      if (inner !== undefined) return isFields(outer) && isFields(inner) ? new Map([...outer, ...inner]) : inner;
    }
    if (schema.has("anyOf")) return undefined;

    const type = bare(listIn(schema.get("type"))?.[0] ?? schema.get("type"));
    const isOfType = (choice: Value) =>
      type === undefined || typeof bare(choice) === (type === "integer" ? "number" : type);
    if (schema.has("enum")) return itemsAt(schema, "enum").find(isOfType);
    if (type === "integer" || type === "number") return sampleNumber(schema);
    if (type === "boolean" || type === "null") return type === "null" ? null : true;
    if (type === "array") {
      const fewest = numberAt(schema, "minItems") ?? 0;
      const length = Math.min(Math.max(fewest, 1), numberAt(schema, "maxItems") ?? Infinity);
      const item =
        length > MOST_VALUES / count || (length > 1 && schema.has("uniqueItems"))
          ? undefined
          : sample(fieldsAt(schema, "items"), depth + 1);
      count *= Math.max(length, 1);
      return item !== undefined ? Array(length).fill(item) : fewest === 0 ? [] : undefined;
    }
    if (type !== "object") return sampleText(schema);
    const members = itemsAt(schema, "required").map((key) => [
      key,
      sample(fieldsAt(fieldsAt(schema, "properties"), String(key)), depth + 1),
    ]);
    return members.every(([, each]) => each !== undefined) ? new Map(members as [string, Value][]) : undefined;
  }

  return sample(root, 0);
}
