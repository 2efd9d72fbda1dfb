// Whether `json_schema` is one, as far as the keywords that arguments rest on.

import type { Rule } from "../../../analysis/rule";
import type { Lowering } from "../../../lowering/lowering";
import { respellings } from "../../../lowering/respellings";
import type { Complaint } from "../../../model/finding";
import { isPointer, pointee } from "../../../model/schema";
import {
  field,
  headOf,
  isAbsent,
  isContainer,
  isObject,
  isString,
  itemsOf,
  membersOf,
  type Node,
} from "../../../syntax/node";
import { contentOf } from "../../../syntax/strings";
import { nearest } from "../../../text/spelling";
import { didYouMean, listOf, tick } from "../../../text/words";
import { say, tool } from "../examples";

const TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"];
/** What other languages call them. */
const SYNONYMS = new Map(
  Object.entries({ str: "string", int: "integer", float: "number", bool: "boolean", dict: "object", list: "array" }),
);

/** Keywords that hold one schema, a list of schemas, and a map of them. */
const ONE = [
  "items",
  "additionalProperties",
  "contains",
  "not",
  "if",
  "then",
  "else",
  "propertyNames",
  "unevaluatedItems",
  "unevaluatedProperties",
];
const LISTS = ["allOf", "anyOf", "oneOf", "prefixItems"];
const MAPS = ["properties", "$defs", "definitions", "patternProperties", "dependentSchemas"];

export const invalidSchema: Rule = {
  code: "invalid-schema",
  severity: "error",
  explanation:
    "`json_schema` does not describe an object, or has a malformed `type`, `properties`, `required`, `items`, `enum` or local `$ref` at some depth.",
  example: () => ({
    wrong: tool({ nights: { type: "int" } }, say("{{args.nights}}")),
    right: tool({ nights: { type: "integer" } }, say("{{args.nights}}")),
  }),
};

export function checkSchema(root: Node, lowering: Lowering): void {
  const fault = (node: Node, message: string, fixes?: Complaint["fixes"]) =>
    lowering.report(invalidSchema, {
      span: isContainer(node) ? headOf(node) : node,
      message: `${message} Talqing will refuse the tool.`,
      fixes,
    });

  function checkType(type: Node): void {
    if (type.type === "array" && type.children.length === 0) fault(type, "`type` must name at least one type.");
    for (const each of type.type === "array" ? type.children : [type]) {
      if (!isString(each)) fault(each, `A type is written as a string: ${listOf(TYPES, "or")}.`);
      else if (!TYPES.includes(each.value)) {
        const synonym = SYNONYMS.get(each.value);
        const meant = synonym ? [synonym] : nearest(each.value, TYPES);
        fault(
          each,
          `${tick(each.value)} is not a JSON Schema type. ${didYouMean(meant) || `Use ${listOf(TYPES, "or")}.`}`,
          () => respellings(contentOf(each), meant),
        );
      }
    }
  }

  function checkReference(reference: Node): void {
    if (!isString(reference)) fault(reference, "`$ref` must be a string.");
    else if (isPointer(reference.value) && !pointee(root, reference.value))
      fault(reference, `Nothing in \`json_schema\` is at ${tick(reference.value)}.`);
  }

  function check(schema: Node): void {
    if (!isObject(schema) && schema.type !== "boolean")
      fault(schema, 'A schema is an object, such as `{ "type": "string" }`.');
    for (const member of membersOf(schema)) {
      const keyword = member.key.value;
      if (keyword === "type") checkType(member);
      else if (keyword === "$ref") checkReference(member);
      else if (keyword === "enum" && member.type !== "array") fault(member, "`enum` must be an array of the choices.");
      else if (keyword === "required" && !(member.type === "array" && member.children.every(isString))) {
        fault(member, "`required` must be an array of names, beside the `properties` that it is about.");
      } else if (keyword === "properties" && !isObject(member))
        fault(member, "`properties` must be an object, with a schema for each name.");
      else if (MAPS.includes(keyword)) membersOf(member).forEach(check);
      else if (LISTS.includes(keyword)) itemsOf(member).forEach(check);
      else if (keyword === "items" || (ONE.includes(keyword) && isObject(member))) check(member);
    }
  }

  if (isAbsent(root)) return;
  const type = field(root, "type");
  const describesObject = !type || [type, ...itemsOf(type)].some(({ value }) => value === "object");
  if (!isObject(root)) fault(root, "`json_schema` must be a JSON Schema, written as an object.");
  else if (type && !describesObject && TYPES.includes(String((itemsOf(type)[0] ?? type).value))) {
    fault(type, 'The arguments must be an object. Write `"type": "object"`, with each argument under `properties`.');
  } else check(root);
}
