import { isObject, membersOf, type Node } from "../../../syntax/node";
import { IN_PLACE, KEYWORDS } from "./keywords";

/** A schema and its subschemas that apply to the same value, as under `allOf`. Keywords in `without` are not entered. */
export function schemasInPlace(schema: Node, without: readonly string[] = []): Node[] {
  const entered = membersOf(schema).filter(({ key }) => IN_PLACE.has(key.value) && !without.includes(key.value));
  if (entered.length === 0) return [schema];
  const inner = entered.flatMap((member) => (KEYWORDS.get(member.key.value) === "schema" ? member : member.children));
  return [schema, ...inner.filter(isObject).flatMap((each) => schemasInPlace(each, without))];
}
