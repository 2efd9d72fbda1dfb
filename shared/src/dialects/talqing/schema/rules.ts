// Findings on `json_schema`.

import type { Rule } from "../../../analysis/rule";
import type { Lowering } from "../../../lowering/lowering";
import type { Problem } from "../../../model/finding";
import { JSON_TYPES } from "../../../model/schema";
import { field, isAbsent, isObject, isString, markOf, type Node } from "../../../syntax/node";
import { say, tool } from "../examples";
import { consequence } from "../tokens/places";
import { Metaschema } from "./metaschema";
import { risksOf } from "./risks";

export const invalidSchema: Rule = {
  code: "invalid-schema",
  severity: "error",
  explanation:
    "`json_schema` is not a JSON Schema 2020-12 of an object, which Talqing refuses at publish. A `pattern` is read by Python, which has no `\\p{L}` and writes a named group as `(?P<name>…)`. A local `$ref` must lead somewhere.",
  example: () => ({
    wrong: tool({ nights: { type: "int" } }, say("{{args.nights}}")),
    right: tool({ nights: { type: "integer" } }, say("{{args.nights}}")),
  }),
};

export const riskySchema: Rule = {
  code: "risky-schema",
  severity: "warning",
  explanation:
    "`json_schema` is valid, but refuses calls that it should take. A `required` name is no property, a `pattern` is written between slashes, or a `multipleOf` such as `0.01` refuses some of its multiples, since Talqing divides in floating point. It is info for what some model providers refuse: an array with no `items`, and `anyOf`, `oneOf` or `allOf` at the top.",
  example: () => ({
    wrong: tool({ price: { type: "number", multipleOf: 0.01 } }, say("{{args.price}}")),
    right: tool({ cents: { type: "integer" } }, say("{{args.cents}}")),
  }),
};

export function checkSchema(root: Node, lowering: Lowering): void {
  if (isAbsent(root)) return;
  const refuse = (problem: Problem) =>
    lowering.report(invalidSchema, { ...problem, message: `${problem.message} ${consequence("publish")}` });
  const refuseAt = (node: Node, message: string) => refuse({ span: markOf(node), message });
  const type = field(root, "type");

  if (!isObject(root)) refuseAt(root, "`json_schema` must be a JSON Schema, written as an object.");
  else if (type?.type === "array" || (isString(type) && type.value !== "object" && JSON_TYPES.includes(type.value))) {
    refuseAt(type, 'The arguments must be an object. Write `"type": "object"`, with each argument under `properties`.');
  } else {
    const judged = new Set<Node>();
    new Metaschema(root, refuse, (schema) => {
      for (const risk of risksOf(schema, schema === root, judged)) lowering.report(riskySchema, risk);
    }).schema(root);
  }
}
