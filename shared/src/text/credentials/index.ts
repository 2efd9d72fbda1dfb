// Credentials that a file spells out. Nothing that we print repeats one.
import { eachNode, isString, type Node } from "../../syntax/node";
import { type Hide, sourceHider } from "./hider";

export { type Credential, credentialsIn } from "./find";
export { type Hidden, type Hide, Hider, sourceHider } from "./hider";
export { isCredentialHeader, isCredentialName, variableFor } from "./names";

/** For a tree whose text is not at hand. */
export function headerHider(...roots: (Node | undefined)[]): Hide {
  const members: string[] = [];
  const collect = (node: Node) =>
    isString(node) && members.push(`${JSON.stringify(node.key?.value ?? "")}: ${JSON.stringify(node.value)}`);
  for (const root of roots) if (root) eachNode(root, collect);
  return sourceHider(members.join("\n"));
}
