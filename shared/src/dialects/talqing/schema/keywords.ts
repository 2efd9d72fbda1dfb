// What each keyword of JSON Schema 2020-12 takes, as its metaschema has it. Any other keyword may hold anything.
import { isObject, membersOf, type Node } from "../../../syntax/node";

const TAKING = {
  schema:
    "items additionalProperties contains not if then else propertyNames unevaluatedItems unevaluatedProperties contentSchema",
  schemas: "allOf anyOf oneOf prefixItems",
  schemasByName: "properties $defs definitions dependentSchemas",
  schemasByPattern: "patternProperties",
  names: "required",
  namesByName: "dependentRequired",
  eitherByName: "dependencies",
  flagsByName: "$vocabulary",
  types: "type",
  pattern: "pattern",
  reference: "$ref",
  id: "$id",
  anchor: "$anchor $dynamicAnchor $recursiveAnchor",
  text: "title description format $comment $schema $dynamicRef $recursiveRef contentEncoding contentMediaType",
  flag: "uniqueItems deprecated readOnly writeOnly",
  number: "minimum maximum exclusiveMinimum exclusiveMaximum",
  count: "minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties",
  step: "multipleOf",
  list: "enum examples",
};

export type Taken = keyof typeof TAKING;

export const KEYWORDS: ReadonlyMap<string, Taken> = new Map(
  Object.entries(TAKING).flatMap(([taken, names]) => names.split(" ").map((name) => [name, taken as Taken] as const)),
);

export const COMBINATORS = ["anyOf", "oneOf", "allOf"];

/** The keywords whose subschemas apply to the same value as their parent. */
export const IN_PLACE: ReadonlySet<string> = new Set([...COMBINATORS, "if", "then", "else", "not", "dependentSchemas"]);

/** A schema and its subschemas that apply to the same value, as under `allOf`. Keywords in `without` are not entered. */
export function schemasInPlace(schema: Node, without: readonly string[] = []): Node[] {
  const entered = membersOf(schema).filter(({ key }) => IN_PLACE.has(key.value) && !without.includes(key.value));
  if (entered.length === 0) return [schema];
  const inner = entered.flatMap((member) => (KEYWORDS.get(member.key.value) === "schema" ? member : member.children));
  return [schema, ...inner.filter(isObject).flatMap((each) => schemasInPlace(each, without))];
}
