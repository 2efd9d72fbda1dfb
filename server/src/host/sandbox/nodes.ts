import type { ParserOptions } from "@babel/parser";
import type { Node } from "@babel/types";

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === "string";

/** All the nodes of some code, each before its children. None where it does not parse, which a later step will say. */
export function nodesOf(code: string, options: ParserOptions = {}): Node[] {
  const { parse } = require("@babel/parser") as typeof import("@babel/parser");
  const nodes: Node[] = [];
  try {
    nodes.push(parse(code, { ...options, attachComment: false }).program);
  } catch {
    return [];
  }
  for (const node of nodes) for (const child of Object.values(node).flat()) if (isNode(child)) nodes.push(child);
  return nodes;
}
