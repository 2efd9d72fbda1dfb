// A tool's `json_schema`, as the arguments that it declares.

import type { Lowering } from "../../lowering/lowering";
import { byKey, nameIn } from "../../lowering/names";
import type { Declared } from "../../model/document";
import { Schema } from "../../model/schema";
import { addAt } from "../../syntax/insert";
import { field, isAbsent, isObject, isString, itemsOf, membersOf, type Node } from "../../syntax/node";
import { nearest } from "../../text/spelling";
import { checkSchema } from "./rules/schema";

const label = "`json_schema`";

function namesIn(schema: Node, lowering: Lowering): Declared["names"] {
  checkSchema(schema, lowering);
  const required = itemsOf(field(schema, "required")).filter(isString);
  const declarations = membersOf(field(schema, "properties")).map((property) =>
    nameIn(property.key, "args", "declaration", () => {
      const isRequired = names.get(property.key.value)?.some(({ role }) => role === "mention");
      return new Schema(schema, property).about(`${isRequired ? "Required" : "Optional"} in ${label}`);
    }),
  );
  const mentions = required
    .filter(({ value }) => field(field(schema, "properties"), value))
    .map((node) => nameIn(node, "args", "mention"));
  const names: Declared["names"] = byKey([...declarations, ...mentions]);
  return names;
}

const hasMisspelt = (node: Node | undefined, name: string) =>
  membersOf(node).some(({ key }) => nearest(key.value, [name]).length > 0);

export function lowerArguments(tool: Node, lowering: Lowering): Declared {
  const schema = field(tool, "json_schema");
  const properties = field(schema, "properties");
  const names = schema ? lowering.reuse(schema, namesIn) : new Map();
  // Where the schema itself is the mistake, its arguments are not known.
  const complete = schema
    ? isAbsent(schema) || (isObject(schema) && (properties ? isObject(properties) : !field(schema, "items")))
    : !hasMisspelt(tool, "json_schema");
  return {
    names,
    complete,
    label,
    add(key, text) {
      const added = new Map([[key, { type: "string" }]]);
      if (isObject(schema)) return addAt(text, schema, ["properties"], added);
      return addAt(
        text,
        tool,
        ["json_schema"],
        new Map<string, unknown>([
          ["type", "object"],
          ["properties", added],
        ]),
      );
    },
  };
}
