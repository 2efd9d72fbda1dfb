import { nameIn } from "../lowering/names";
import type { Name } from "../model/document";
import { field, isString, itemsOf, membersOf, type Node, textOf } from "../syntax/node";

/** The keys that a file's scenarios name, under the name of the field that holds them. A rename reaches them. */
export function mentionsIn(root: Node): Name[] {
  return [root, ...itemsOf(field(root, "scenarios"))].flatMap((scenario) => {
    const stores = membersOf(field(scenario, "expect")).filter(({ key }) => key.value.endsWith("data"));
    return [...membersOf(field(scenario, "given")), ...stores].flatMap((holder) =>
      [...membersOf(holder).map(({ key }) => key), ...itemsOf(holder).filter(isString)].map((node) => ({
        ...nameIn(node, holder.key.value, "mention"),
        tool: textOf(scenario, "tool"),
      })),
    );
  });
}
