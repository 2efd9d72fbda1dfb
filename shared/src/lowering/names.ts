import { groupBy } from "../collections";
import type { About, Name } from "../model/document";
import type { StringNode } from "../syntax/node";

/** A key that is the whole of its string. */
export const nameIn = (node: StringNode, root: string, role: Name["role"], about?: () => About): Name => ({
  root,
  key: node.value,
  role,
  node,
  start: 0,
  about,
});

export const byKey = (names: Iterable<Name>): Map<string, Name[]> => groupBy(names, ({ key }) => key);
