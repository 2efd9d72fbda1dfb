// Values that fit an argument's schema, for when nobody gives one.
import type { Schema } from "../model/schema";
import { dig, type Value, valueIn } from "../model/value";
import { itemsOf } from "../syntax/node";

/** The schema's own example, default or first choice. */
function suggested(schema: Schema): Value | undefined {
  const nodes = [itemsOf(schema.get("examples"))[0], schema.get("example"), schema.get("default"), schema.choices?.[0]];
  const node = nodes.find((each) => each && each.type !== "null");
  return node && valueIn(node);
}

/** What the schema suggests for the value at a path, there or further up. */
export function sampleOf(root: Schema, path: readonly string[]): Value | undefined {
  let schema: Schema | undefined = root;
  for (let depth = 0; schema && depth <= path.length; schema = schema.child(path[depth++] ?? "")) {
    const value = dig(suggested(schema), path.slice(depth));
    if (value !== undefined) return value;
  }
  return undefined;
}
