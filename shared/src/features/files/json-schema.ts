// The tables of shapes as JSON Schemas, for editors that have no tooldef.
import { settings } from "../../catalog/formats";
import { DIALECTS, TOOL_FORMATS } from "../../dialects";
import {
  type EitherShape,
  FILE_REFERENCE,
  type FileShape,
  type ObjectShape,
  type Shape,
  type TaggedShape,
} from "../../model/shape";
import { scenarioFormat } from "../../scenarios/format/scenario-format";

type Json = Record<string, unknown>;

const TOOL_FILE: EitherShape = {
  type: "either",
  cases: TOOL_FORMATS.filter(({ marks }) => marks.length > 0).map(({ marks, shape }) => ({ when: marks, shape })),
  otherwise: (TOOL_FORMATS[0] as (typeof TOOL_FORMATS)[number]).shape,
};

export const SCHEMA_SHAPES: ReadonlyMap<string, () => Shape> = new Map([
  ["tool", () => TOOL_FILE],
  ...TOOL_FORMATS.filter(({ kind }) => kind !== "tool").map(({ kind, shape }) => [kind, () => shape] as const),
  ["scenarios", () => scenarioFormat(DIALECTS).shape],
  ["settings", () => settings().shape],
]);

/** The schema chooses between alternatives with `if`, since validators take seconds over `oneOf` in nested branches. */
export function jsonSchemaOf(root: Shape): Json {
  const definitions: Json = {};

  function tagged(shape: TaggedShape): Json {
    if (!(shape.name in definitions)) {
      definitions[shape.name] = {};
      const allOf = [...shape.variants].map(([name, variant]) =>
        conditional(
          { type: "object", required: [shape.tag], properties: { [shape.tag]: { const: name } } },
          convert(variant),
        ),
      );
      definitions[shape.name] = { ...convert(shape.untagged), allOf };
    }
    return { $ref: `#/definitions/${shape.name}` };
  }

  function either({ cases, otherwise }: EitherShape, lenient: boolean): Json {
    return cases.reduceRight(
      (rest, { when, shape }) => {
        const test =
          when === "array" ? { type: "array" } : { type: "object", anyOf: when.map((name) => ({ required: [name] })) };
        return { ...conditional(test, convert(shape, lenient)), else: rest };
      },
      convert(otherwise, lenient),
    );
  }

  function object(shape: ObjectShape, lenient: boolean): Json {
    const properties = Object.fromEntries([...shape.fields].map(([name, inner]) => [name, convert(inner, lenient)]));
    return lenient
      ? { properties }
      : {
          type: shape.nullable ? ["object", "null"] : "object",
          properties,
          required: shape.mandatory,
          ...(shape.others ? {} : { additionalProperties: false }),
        };
  }

  function fileReference({ endings }: FileShape): Json {
    const path = { type: "string", pattern: `(${endings.join("|").replaceAll(".", "\\.")})$` };
    return { allOf: [convert(FILE_REFERENCE), { additionalProperties: path }] };
  }

  function constraints(shape: Shape, lenient: boolean): Json {
    if (shape.type === "string" && shape.file)
      return {
        ...conditional({ type: "object", required: FILE_REFERENCE.mandatory }, fileReference(shape.file)),
        else: constraints({ ...shape, file: undefined }, lenient),
      };
    if (shape.type === "unit")
      return shape.nullable ? { if: { type: "null" }, else: convert(shape.shape) } : convert(shape.shape);
    if (shape.type === "tagged") return tagged(shape);
    if (shape.type === "either") return either(shape, lenient);
    if (shape.type === "object") return object(shape, lenient);
    if (shape.type === "any") return {};
    const type = lenient
      ? {}
      : { type: [shape.type === "map" ? "object" : shape.type, ...(shape.nullable ? ["null"] : [])] };
    if (shape.type === "array") return { ...type, items: convert(shape.items, lenient) };
    if (shape.type === "map") return { ...type, additionalProperties: convert(shape.values, lenient) };
    if (lenient) return {};
    if (shape.type === "number" || shape.type === "integer")
      return { ...type, exclusiveMinimum: shape.above, minimum: shape.min, maximum: shape.max };
    if (shape.type !== "string") return type;
    if (shape.choices) return { enum: [...shape.choices.keys(), ...(shape.nullable ? [null] : [])] };
    return {
      ...type,
      pattern: shape.pattern?.regex.source ?? (shape.required ? "\\S" : undefined),
      not: shape.reserved && { enum: shape.reserved },
    };
  }

  function convert(shape: Shape, lenient = false): Json {
    const inner = constraints(shape, lenient || shape.lenient === true);
    return "$ref" in inner ? inner : { description: shape.doc || undefined, default: shape.default, ...inner };
  }

  return { $schema: "http://json-schema.org/draft-07/schema#", ...convert(root), definitions };
}

// biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
const conditional = (test: Json, consequence: Json): Json => ({ if: test, then: consequence });
