// OpenAPI's schemas as plain JSON Schema 2020-12, with only the keywords that help a model to choose a value.
import { entry } from "../../collections";
import { bare, type Fields, fieldsOf, isFields, numberAt, textAt, type Value } from "../../model/value";
import { fieldsAt, itemsAt, typesOf } from "../fields";
import { identifier, UniqueNames } from "../names";
import { isCredentialField, spellsCredential } from "../secrets";
import { type Description, prose } from "./description";

const COUNTS = ["minLength", "maxLength", "minItems", "maxItems"];
const BOUNDS = [
  ["minimum", "exclusiveMinimum"],
  ["maximum", "exclusiveMaximum"],
] as const;
/** Past either of these, what a `$ref` points at is written once, under `$defs`, and not in its place. */
const [INLINE_DEPTH, INLINE_COUNT] = [12, 1000];

const isOwnShape = (schema: Fields) => ["type", "$ref", "allOf"].some((key) => schema.has(key));

function limitsOf(schema: Fields): [string, Value][] {
  const number = (key: string) => {
    const value = numberAt(schema, key);
    return Number.isFinite(value) ? value : undefined;
  };
  const whole = (key: string, least: number) =>
    Number.isInteger(number(key)) && Number(number(key)) >= least ? number(key) : undefined;
  const limits: (readonly [string, Value | undefined])[] = [
    // In 3.0, `exclusiveMinimum` is a switch on `minimum`.
    ...BOUNDS.flatMap(([bound, exclusive]) => [
      [schema.get(exclusive) === true ? exclusive : bound, number(bound)] as const,
      [exclusive, number(exclusive)] as const,
    ]),
    ...COUNTS.map((key) => [key, whole(key, 0)] as const),
    // A fraction would be divided in floating point, and refuse values that are right.
    ["multipleOf", whole("multipleOf", 1)],
    ["uniqueItems", schema.get("uniqueItems") === true || undefined],
  ];
  return limits.filter((limit): limit is [string, Value] => limit[1] !== undefined);
}

function samplesOf(schema: Fields, name: string): [string, Value][] {
  const isFit = (value: Value | undefined): value is Value =>
    ["string", "number", "boolean"].includes(typeof bare(value)) &&
    String(bare(value)).length <= 200 &&
    !spellsCredential(name, String(bare(value)));
  if (isCredentialField(name) || textAt(schema, "format") === "password") return [];
  const [fallback, example] = [schema.get("default"), schema.get("example") ?? itemsAt(schema, "examples")[0]];
  return [
    ...(isFit(fallback) ? [["default", fallback]] : []),
    ...(isFit(example) ? [["examples", [example]]] : []),
  ] as [string, Value][];
}

/** Converts the schemas of one operation. */
export class Schemas {
  private readonly names = new Map<Fields, string>();
  private readonly unique = new UniqueNames();
  private readonly open = new Set<Fields>();
  private count = 0;

  constructor(private readonly description: Description) {}

  /** One schema that says what a schema, its `$ref` and its `allOf` say together. Its children are left as they are. */
  merged(value: Value | undefined): Fields {
    const layers = new Set([fieldsOf(value)]);
    for (const layer of layers) {
      const reference = textAt(layer, "$ref");
      const below = [
        ...(reference === undefined ? [] : [this.description.target(reference)]),
        ...itemsAt(layer, "allOf"),
      ];
      this.description.spend(
        layer.size +
          below.length +
          fieldsAt(layer, "properties").size +
          itemsAt(layer, "enum").length +
          itemsAt(layer, "required").length,
      );
      for (const each of below) layers.add(fieldsOf(each));
    }
    if (layers.size === 1) return fieldsOf(value);
    const merged = new Map([...layers].reverse().flatMap((layer) => [...layer]));
    const properties = new Map<string, Value>();
    for (const [name, property] of [...layers].flatMap((layer) => [...fieldsAt(layer, "properties")])) {
      const earlier = properties.get(name);
      const [refining, base] =
        earlier === undefined || isOwnShape(fieldsOf(earlier)) ? [property, earlier] : [earlier, property];
      const joins = base !== undefined && !isOwnShape(fieldsOf(refining));
      properties.set(name, joins ? new Map([...fieldsOf(refining), ["allOf", [base]]]) : refining);
    }
    if (properties.size > 0) merged.set("properties", properties);
    return merged.set(
      "required",
      [...layers].flatMap((layer) => itemsAt(layer, "required")),
    );
  }

  /** The properties that a request may have. */
  propertiesOf(merged: Fields): { name: string; schema: Value; required: boolean }[] {
    const required = new Set(itemsAt(merged, "required"));
    return [...fieldsAt(merged, "properties")]
      .filter(([, schema]) => schema !== false && this.merged(schema).get("readOnly") !== true)
      .map(([name, schema]) => ({ name, schema, required: required.has(name) }));
  }

  /** `name` is that of the property or parameter. */
  convert(value: Value | undefined, name: string): Fields {
    const written = fieldsOf(value);
    const reference = textAt(written, "$ref");
    const identity = reference === undefined ? written : fieldsOf(this.description.target(reference));
    const isLarge = this.open.size > INLINE_DEPTH || this.count++ > INLINE_COUNT;
    const merged = this.merged(written);
    const isNested = ["properties", "items", "anyOf", "oneOf", "additionalProperties"].some((key) => merged.has(key));
    if (!isNested || !(this.open.has(identity) || isLarge)) return this.inPlace(identity, merged, name);

    const defined = entry(this.names, identity, () =>
      this.unique.take(identifier(reference?.split("/").at(-1) ?? name)),
    );
    const description = prose(textAt(merged, "description"));
    return new Map([["$ref", `#/$defs/${defined}`], ...(description ? [["description", description] as const] : [])]);
  }

  private inPlace(identity: Fields, merged: Fields, name: string): Fields {
    const wasOpen = this.open.has(identity);
    this.open.add(identity);
    const types = typesOf(merged);
    const choices = merged.has("const") ? [merged.get("const") ?? null] : itemsAt(merged, "enum");
    const lacksNull = types.includes("null") && !choices.includes(null);
    const entries: (readonly [string, Value | undefined])[] = [
      ["type", types.length > 1 ? types : types[0]],
      ["description", prose(textAt(merged, "description") ?? textAt(merged, "title")) || undefined],
      ["enum", choices.length > 0 ? [...choices, ...(lacksNull ? [null] : [])] : undefined],
      ["format", textAt(merged, "format")],
      ["pattern", textAt(merged, "pattern")],
      ...limitsOf(merged),
      ...samplesOf(merged, name),
    ];
    for (const value of [name, ...entries.map(([, each]) => each)]) this.description.copy(value);
    entries.push(
      ["items", types.includes("array") ? this.convert(merged.get("items"), name) : undefined],
      ...this.membersOf(merged, name),
      ["anyOf", this.optionsOf(merged, name)],
    );
    if (!wasOpen) this.open.delete(identity);
    return new Map(entries.filter((each): each is [string, Value] => each[1] !== undefined));
  }

  private membersOf(merged: Fields, name: string): (readonly [string, Value | undefined])[] {
    const properties = this.propertiesOf(merged);
    const required = properties.filter((each) => each.required).map((each) => each.name);
    const others = merged.get("additionalProperties");
    const converted = new Map(properties.map((each) => [each.name, this.convert(each.schema, each.name)]));
    const isClosed =
      others === false && converted.size > 0 && !["anyOf", "oneOf", "patternProperties"].some((key) => merged.has(key));
    return [
      ["properties", converted.size > 0 ? converted : undefined],
      ["required", required.length > 0 ? required : undefined],
      [
        "additionalProperties",
        isFields(others) && others.size > 0 ? this.convert(others, name) : isClosed ? false : undefined,
      ],
    ];
  }

  /** `oneOf` becomes `anyOf`: without its discriminator, it would refuse a value that fits two of its options. */
  private optionsOf(merged: Fields, name: string): Fields[] | undefined {
    const options = itemsAt(merged, merged.has("oneOf") ? "oneOf" : "anyOf").map((each) => this.convert(each, name));
    if (options.length === 0 || options.some(({ size }) => size === 0)) return undefined;
    return merged.get("nullable") === true ? [...options, new Map([["type", "null"]])] : options;
  }

  /** What goes under `$defs`. Converting one may add more. */
  definitions(): Fields {
    const definitions = new Map<string, Value>();
    for (const [schema, name] of this.names) definitions.set(name, this.inPlace(schema, this.merged(schema), name));
    return definitions;
  }
}
