// Writes OpenAPI's schemas as plain JSON Schema 2020-12, with only the keywords that help a model to choose a value.
import { entry, unlessEmpty } from "../../collections";
import { JSON_TYPES, Schema } from "../../model/schema";
import { type Fields, fieldsOf, fromRecord, type Value } from "../../model/value";
import { isContainer, itemsOf, membersOf, type Node } from "../../syntax/node";
import { isCredentialField } from "../../text/credentials";
import { identifier, UniqueNames } from "../names";
import { spellsCredential } from "../secrets";
import type { Description } from "./description";

const BOUNDS = ["minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum"];
const COUNTS = ["minLength", "maxLength", "minItems", "maxItems"];
const NESTING = ["properties", "items", "anyOf", "oneOf", "additionalProperties"];
/** Past either of these limits, a nested schema is written once, under `$defs`, and not in its place. */
const [INLINE_DEPTH, INLINE_COUNT] = [12, 1000];
const NULL: Fields = new Map([["type", "null"]]);

export interface Property {
  readonly name: string;
  readonly schema: Schema;
  readonly required: boolean;
}

/** A key that all references to one schema share. */
const identityOf = ({ layers }: Schema): string =>
  layers
    .filter((layer) => membersOf(layer).some(({ key }) => !["$ref", "description", "title"].includes(key.value)))
    .map(({ start }) => start)
    .join();

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

function limitsOf(schema: Schema): Record<string, Value | undefined> {
  const isWhole = (value: unknown, least: number): value is number => Number.isInteger(value) && Number(value) >= least;
  // A fraction would be divided in floating point, and refuse values that are right.
  const steps = schema.all("multipleOf").flatMap(({ value }) => (isWhole(value, 1) ? [value] : []));
  return {
    ...Object.fromEntries(BOUNDS.map((keyword) => [keyword, schema.limit(keyword)])),
    ...Object.fromEntries(COUNTS.map((keyword) => [keyword, [schema.limit(keyword)].find((each) => isWhole(each, 0))])),
    multipleOf: unlessEmpty(steps)?.reduce((a, b) =>
      Number.isSafeInteger(a * b) ? (a * b) / greatestDivisor(a, b) : a,
    ),
    uniqueItems: schema.all("uniqueItems").some(({ value }) => value === true) || undefined,
  };
}

/** Some generators write a JavaScript literal such as `/^\d+$/i`, whose slashes no value would match. */
const withoutSlashes = (pattern: string): string =>
  pattern.replace(/^\/(.+)\/([gimsuy]*)$/s, (_, inner, flags) => (flags.includes("i") ? "(?i)" : "") + inner);

/** Converts the schemas of one operation. */
export class SchemaConverter {
  /** The schemas that go under `$defs`, by their identity. */
  private readonly defined = new Map<string, { name: string; schema: Schema }>();
  private readonly names = new UniqueNames();
  /** The identities of the schemas that are being converted, one inside the other. */
  private readonly open = new Set<string>();
  private count = 0;

  constructor(private readonly description: Description) {}

  /** The properties that a request may have. */
  propertiesOf(schema: Schema): Property[] {
    const names = [...schema.propertyNames()];
    this.description.spend(names.length * schema.layers.length);
    const isWritable = (each: Schema) =>
      !each.layers.some(({ value }) => value === false) && !each.all("readOnly").some(({ value }) => value === true);
    return names
      .map((name) => ({ name, schema: schema.propertySchema(name), required: schema.requires(name) }))
      .filter((property) => isWritable(this.description.checked(property.schema)));
  }

  /** `name` is that of the property or parameter. `example` is one that stands outside the schema. */
  convert(schema: Schema, name: string, example?: Node): Fields {
    const identity = identityOf(this.description.checked(schema));
    const isLarge = this.open.size > INLINE_DEPTH || this.count++ > INLINE_COUNT;
    const isNested = NESTING.some((keyword) => schema.get(keyword));
    if (!isNested || !(this.open.has(identity) || isLarge)) return this.inPlace(schema, name, example);

    const wanted = identifier(schema.text("$ref")?.split("/").at(-1) ?? name);
    const definition = entry(this.defined, identity, () => ({ name: this.names.take(wanted), schema }));
    const description = this.description.plainText(schema.text("description")) || undefined;
    return fieldsOf(fromRecord({ $ref: `#/$defs/${definition.name}`, description }));
  }

  /** What goes under `$defs`. Converting one definition may add more. */
  definitions(): Fields {
    const definitions = new Map<string, Value>();
    for (const { name, schema } of this.defined.values()) definitions.set(name, this.inPlace(schema, name));
    return definitions;
  }

  private inPlace(schema: Schema, name: string, example?: Node): Fields {
    const identity = identityOf(schema);
    const wasOpen = this.open.has(identity);
    this.open.add(identity);
    const known = JSON_TYPES.filter((type) => schema.types.includes(type));
    const types = known.length > 0 && schema.isNullable ? [...known, "null"] : known;
    const choices = schema.choices?.map((choice) => this.description.copy(choice)) ?? [];
    if (choices.length > 0 && schema.isNullable && !choices.includes(null)) choices.push(null);
    const written = schema.all("pattern").filter(({ type }) => type === "string");
    const [pattern, ...patterns] = new Set(written.map((each) => withoutSlashes(String(this.description.copy(each)))));
    this.description.spend((name.length + (schema.text("format")?.length ?? 0)) / 16);
    const converted = fromRecord({
      type: types.length > 1 ? types : types[0],
      description: this.description.plainText(schema.text("description") ?? schema.text("title")) || undefined,
      enum: unlessEmpty(choices),
      format: schema.text("format"),
      pattern,
      allOf: unlessEmpty(patterns.map((each) => ({ pattern: each }))),
      ...limitsOf(schema),
      ...this.samplesOf(schema, name, example),
      items: types.includes("array") ? this.convert(schema.under("items"), name) : undefined,
      ...this.membersOf(schema, name),
      anyOf: this.optionsOf(schema, name),
    });
    if (!wasOpen) this.open.delete(identity);
    return fieldsOf(converted);
  }

  /** The default and one example, where they are short and hold no credential. */
  private samplesOf(schema: Schema, name: string, example: Node | undefined): object {
    if (isCredentialField(name) || schema.text("format") === "password") return {};
    const sample = (node: Node | undefined) => {
      if (!node || isContainer(node) || node.type === "null") return undefined;
      const text = String(node.value);
      const isSafe = text.length <= 200 && !spellsCredential(name, text) && !this.description.credentials.areIn(text);
      return isSafe ? this.description.copy(node) : undefined;
    };
    const first = sample(example ?? schema.get("example") ?? itemsOf(schema.get("examples"))[0]);
    return { default: sample(schema.get("default")), examples: first === undefined ? undefined : [first] };
  }

  private membersOf(schema: Schema, name: string): object {
    const properties = this.propertiesOf(schema);
    const others = schema.get("additionalProperties");
    const isClosed =
      others?.value === false &&
      properties.length > 0 &&
      schema.options.length === 0 &&
      !schema.get("patternProperties");
    const additional = membersOf(others).length > 0 && this.convert(schema.under("additionalProperties"), name);
    return {
      properties: unlessEmpty(new Map(properties.map((each) => [each.name, this.convert(each.schema, each.name)]))),
      required: unlessEmpty(properties.filter((each) => each.required).map((each) => each.name)),
      additionalProperties: additional || (isClosed ? false : undefined),
    };
  }

  /** `oneOf` becomes `anyOf`: without its discriminator, it would refuse a value that fits two of its options. */
  private optionsOf(schema: Schema, name: string): Fields[] | undefined {
    const options = schema.options.map((option) => this.convert(new Schema(schema.root, option), name));
    if (options.length === 0 || options.some(({ size }) => size === 0)) return undefined;
    return schema.isNullable ? [...options, NULL] : options;
  }
}
