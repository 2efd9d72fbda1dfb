import { type Value, valueIn } from "../model/value";
import { buildTree } from "../syntax/tree";

/** Like `JSON.parse`, but numbers keep their spelling. Undefined for text that is not JSON. */
export function readJson(text: string): Value | undefined {
  const { root, errors } = buildTree(text);
  return root && errors.length === 0 ? valueIn(root) : undefined;
}
