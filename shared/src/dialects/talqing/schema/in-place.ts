import { field, isObject, type Node } from "../../../syntax/node";
import { IN_PLACE, KEYWORDS } from "./keywords";

/** A schema, and those in it that are about the same value. `without` names keywords that are not entered. */
export function schemasInPlace(schema: Node, without: readonly string[] = []): Node[] {
  const inner = IN_PLACE.flatMap((keyword) => {
    const member = without.includes(keyword) ? undefined : field(schema, keyword);
    return !member ? [] : KEYWORDS.get(keyword) === "schema" ? member : member.children;
  });
  return [schema, ...inner.filter(isObject).flatMap((each) => schemasInPlace(each, without))];
}
