// Values that fit an argument's schema, for when nobody gives one. The same schema always gives the same value.
import type { Schema } from "../model/schema";
import { bare, dig, type Value, valueIn } from "../model/value";
import { itemsOf } from "../syntax/node";
import { surelyMatches, textMatching } from "./patterns";

const FORMATS = new Map(
  Object.entries({
    date: "2030-01-31",
    time: "12:00:00Z",
    "date-time": "2030-01-31T12:00:00Z",
    duration: "PT30M",
    email: "name@example.com",
    hostname: "example.com",
    uri: "https://example.com",
    uuid: "00000000-0000-4000-8000-000000000000",
  }),
);
const MOST_VALUES = 1000;
const DEEPEST = 20;

/** The schema's own examples, then its default, then its first choice. With `stated`, a choice counts only if it is the only one. */
function suggestionsOf(schema: Schema, stated = false): Value[] {
  const choice = stated && schema.choices?.length !== 1 ? undefined : schema.choices?.[0];
  const nodes = [...itemsOf(schema.get("examples")), schema.get("example"), schema.get("default"), choice];
  return nodes.flatMap((node) => (node && node.type !== "null" ? [valueIn(node)] : []));
}

/**
 * What the schema itself suggests for the value at a path, there or further up.
 * With `stated`, only a value that the author has named for it, and not the first of several choices.
 */
export function sampleOf(root: Schema, path: readonly string[], { stated = false } = {}): Value | undefined {
  let schema: Schema | undefined = root;
  for (let depth = 0; schema && depth <= path.length; schema = schema.child(path[depth++] ?? "")) {
    const value = dig(suggestionsOf(schema, stated)[0], path.slice(depth));
    if (value !== undefined) return value;
  }
  return undefined;
}

export interface SampleOptions {
  /** Gives objects their optional properties too, where a value is found for them. */
  readonly withOptional?: boolean;
  /** The value for text that has no example, `format` or `pattern`. Left out, it is the word "example". */
  freeText?(path: readonly string[]): Value;
}

function sampleText(schema: Schema, freeText: () => Value | undefined): Value | undefined {
  const [least, most] = [Math.max(schema.limit("minLength") ?? 0, 1), schema.limit("maxLength") ?? Infinity];
  const hasLength = (text: unknown): text is string =>
    typeof text === "string" && [...text].length >= least && text.length <= most;
  const patterns = schema.all("pattern").map(({ value }) => String(value));
  const known = [...suggestionsOf(schema).map(bare), FORMATS.get(schema.text("format") ?? "")].filter(hasLength);
  const plain = ["example".padEnd(Math.min(least, MOST_VALUES), "x").slice(0, most)].filter(hasLength);
  if (patterns.length === 0) return known[0] ?? freeText() ?? plain[0];

  const matchesAll = (text: string, besides?: string) =>
    patterns.every((pattern) => pattern === besides || surelyMatches(pattern, text));
  const written = (pattern: string) =>
    [textMatching(pattern, least)].filter(hasLength).filter((text) => matchesAll(text, pattern));
  return [...known, ...plain].find((text) => matchesAll(text)) ?? patterns.flatMap(written)[0];
}

function sampleNumber(schema: Schema): number | undefined {
  const [least, above] = [schema.limit("minimum") ?? -Infinity, schema.limit("exclusiveMinimum") ?? -Infinity];
  const [most, below] = [schema.limit("maximum") ?? Infinity, schema.limit("exclusiveMaximum") ?? Infinity];
  const step = schema.limit("multipleOf") ?? 1;
  const [low, high] = [Math.max(least, above), Math.min(most, below)];
  const isWhole = schema.is("integer") || schema.get("multipleOf") !== undefined;
  const near = [Math.ceil(low / step), Math.floor(low / step) + 1, Math.floor(high / step), Math.ceil(high / step) - 1];
  return [...suggestionsOf(schema).map(bare), step, ...near.map((count) => count * step), (low + high) / 2].find(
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

function sampleChoice(schema: Schema): Value | undefined {
  const types = schema.types.map((type) => (type === "integer" ? "number" : type));
  const fitting = schema.choices?.filter(({ type }) => (types.length > 0 ? types.includes(type) : type !== "null"));
  const [suggested] = suggestionsOf(schema);
  const choice = fitting?.find(({ value }) => value === suggested) ?? fitting?.[0];
  return choice && valueIn(choice);
}

class Sampler {
  private count = 0;

  constructor(private readonly options: SampleOptions) {}

  /** `depth` counts the options that were taken too, since those may refer to each other. */
  value(schema: Schema, path: readonly string[], depth: number): Value | undefined {
    if (depth > DEEPEST || this.count++ > MOST_VALUES) return undefined;
    if (schema.options.length > 0) {
      for (const form of schema.forms) {
        const value = this.value(form, path, depth + 1);
        if (value !== undefined) return value;
      }
      return undefined;
    }
    if (schema.choices) return sampleChoice(schema);
    const [type = schema.text("type") === "null" ? "null" : "string"] = schema.types;
    if (type === "null") return null;
    if (type === "boolean") return suggestionsOf(schema).find((each) => typeof each === "boolean") ?? true;
    if (type === "integer" || type === "number") return sampleNumber(schema);
    if (type === "array") return this.list(schema, path, depth);
    if (type === "object") return this.object(schema, path, depth);
    return sampleText(schema, () => this.options.freeText?.(path));
  }

  private list(schema: Schema, path: readonly string[], depth: number): Value | undefined {
    const fewest = schema.limit("minItems") ?? 0;
    const length = Math.max(
      0,
      Math.min(Math.ceil(Math.max(fewest, 1)), Math.floor(schema.limit("maxItems") ?? Infinity)),
    );
    const canRepeat = length <= 1 || (length <= MOST_VALUES / this.count && !schema.get("uniqueItems")?.value);
    const item = canRepeat ? this.value(schema.under("items"), [...path, "0"], depth + 1) : undefined;
    this.count *= Math.max(length, 1);
    return item !== undefined ? Array(length).fill(item) : fewest === 0 ? [] : undefined;
  }

  private object(schema: Schema, path: readonly string[], depth: number): Value | undefined {
    const required = schema.all("required").flatMap((list) => itemsOf(list).map(({ value }) => String(value)));
    // Deeper down, the optional properties of a schema that refers to itself would never end.
    const optional = this.options.withOptional && path.length < 3 ? schema.propertyNames() : [];
    const fields = new Map<string, Value>();
    for (const name of new Set([...required, ...optional])) {
      const value = this.value(schema.propertySchema(name), [...path, name], depth + 1);
      if (value !== undefined) fields.set(name, value);
      else if (schema.requires(name)) return undefined;
    }
    return fields;
  }
}

/** A small value that fits a schema: what the schema suggests where that fits, and else made up. Undefined if none is found. */
export const valueFitting = (schema: Schema, options: SampleOptions = {}): Value | undefined =>
  new Sampler(options).value(schema, [], 0);
