import { field, isObject, type Node } from "../../../syntax/node";
import { IN_PLACE, KEYWORDS } from "./keywords";

/** A schema, and those in it that are about the same value. `without` names keywords that are not entered. */
export function schemasInPlace(schema: Node, without: readonly string[] = []): Node[] {
  const entered = IN_PLACE.filter((keyword) => field(schema, keyword) && !without.includes(keyword));
  if (entered.length === 0) return [schema];
  const inner = entered.flatMap((keyword) => {
    const member = field(schema, keyword) as Node;
    return KEYWORDS.get(keyword) === "schema" ? member : member.children;
  });
  return [schema, ...inner.filter(isObject).flatMap((each) => schemasInPlace(each, without))];
}
