// A tool's `json_schema`, as the arguments that it declares.

import type { Lowering } from "../../../lowering/lowering";
import { byKey, nameIn } from "../../../lowering/names";
import type { Declared, Tool } from "../../../model/document";
import { Schema } from "../../../model/schema";
import { addAt } from "../../../syntax/insert";
import { field, isAbsent, isObject, isString, itemsOf, membersOf, type Node } from "../../../syntax/node";
import { nearest } from "../../../text/spelling";
import { checkSchema } from "../schema/rules";

const label = "`json_schema`";

function namesIn(schema: Node): Declared["names"] {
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

/** A `Schema` caches its answers, so it is kept on its node until an edit touches it. */
function lowerSchema(node: Node, lowering: Lowering) {
  checkSchema(node, lowering);
  return { names: namesIn(node), schema: isObject(node) ? new Schema(node) : undefined };
}

const hasMisspelt = (node: Node | undefined, name: string) =>
  membersOf(node).some(({ key }) => nearest(key.value, [name]).length > 0);

export function lowerArguments(tool: Node, lowering: Lowering): Declared & Pick<Tool, "schema"> {
  const schema = field(tool, "json_schema");
  const properties = field(schema, "properties");
  const lowered = schema && lowering.reuse(schema, lowerSchema);
  // If the schema is malformed or its field is misspelt, the arguments are not known.
  const complete = schema
    ? isAbsent(schema) || (isObject(schema) && (properties ? isObject(properties) : !field(schema, "items")))
    : !hasMisspelt(tool, "json_schema");
  return {
    names: lowered?.names ?? new Map(),
    schema: lowered?.schema,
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
