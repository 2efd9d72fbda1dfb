import { type Document, runnableTools, type Tool } from "../model/document";
import { type Fields, fieldsOf, valueIn } from "../model/value";
import { field, itemsOf, type Node, textOf } from "../syntax/node";
import { listOf, tick } from "../text/words";
import { CONTAINS } from "./matching";

export interface Scenario {
  readonly node: Node;
  readonly name: string;
  readonly tool: string | undefined;
}

export function scenariosIn(document: Document | undefined): Scenario[] {
  return itemsOf(field(document?.syntax.root, "scenarios")).map((node, index) => ({
    node,
    name: textOf(node, "name") ?? `scenario ${index + 1}`,
    tool: textOf(node, "tool"),
  }));
}

/** Undefined where the object has no such part. */
export function partOf(holder: Node | undefined, name: "given" | "replies" | "results" | "expect"): Fields | undefined {
  const node = field(holder, name);
  return node && fieldsOf(valueIn(node));
}

/** What stands in a `{ "$contains": … }`, or else the node itself. */
export const containedNode = (node: Node | undefined): Node | undefined => field(node, CONTAINS) ?? node;

/** The tool of a file that has this name, or its only one. Failing that, what is wrong. */
export function pickTool(document: Document, name: string | undefined): Tool | string {
  const tools = runnableTools(document);
  const found =
    name === undefined ? tools.length === 1 && tools[0] : tools.find((tool) => (tool.name?.value ?? "") === name);
  if (found) return found;
  if (tools.length === 0) return "it holds no tool";
  const names = listOf(tools.flatMap((tool) => tool.name?.value ?? []));
  return name === undefined
    ? `it has several tools, so name one: ${names}`
    : `it has no tool ${tick(name)}${names && `, only ${names}`}`;
}
