import { type Document, runnableTools, type Tool } from "../model/document";
import { type Fields, fieldsOf, valueIn } from "../model/value";
import { field, itemsOf, type Node, textOf } from "../syntax/node";
import { listOf, tick } from "../text/words";
import { CONTAINS } from "./matching";

export interface Scenario {
  readonly node: Node;
  readonly name: string;
  readonly tool: string | undefined;
  /** It tells the scenario from the others of its file, and stays the same when those come and go. */
  readonly id: string;
}

export function scenariosIn(document: Document | undefined): Scenario[] {
  const namesakes = new Map<string, number>();
  return itemsOf(field(document?.syntax.root, "scenarios")).map((node, index) => {
    const [name = `scenario ${index + 1}`, tool] = [textOf(node, "name"), textOf(node, "tool")];
    const stem = JSON.stringify([tool, name]);
    const count = (namesakes.get(stem) ?? 0) + 1;
    namesakes.set(stem, count);
    return { node, name, tool, id: stem + count };
  });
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

/** Those that name a tool, and those that name none. */
export const scenariosFor = (file: Document | undefined, tool: string | undefined): Scenario[] =>
  scenariosIn(file).filter((each) => each.tool === undefined || each.tool === tool);
