import type { Lowering } from "../../../lowering/lowering";
import { type Content, eachStep, type Step, type Tool } from "../../../model/document";
import { concrete } from "../../../model/shape";
import {
  eachNode,
  field,
  isString,
  itemsOf,
  type Node,
  type StringNode,
  stringField,
  textOf,
} from "../../../syntax/node";
import { isOperation } from "../operations";
import { lowerArguments } from "./lower-arguments";
import { lowerChain } from "./lower-operation";
import { checkLongRunning, checkNotEmpty } from "./rules";
import { INLINE_TOOL, TOOL, TOOL_PART } from "./shapes";

function guidanceIn(tool: Node, steps: readonly Step[]): StringNode[] {
  const texts: (Node | undefined)[] = [stringField(tool, "description")];
  const schema = field(tool, "json_schema");
  if (schema) eachNode(schema, (node) => texts.push(stringField(node, "description")));
  eachStep(steps, (step) => {
    if (isOperation(step)) texts.push(step.definition.textForModel?.(step));
  });
  return texts.filter(isString);
}

/** Lowers a stored tool, a part of a tool, or a tool that is `inline` in an agent. */
export function lowerTool(node: Node, lowering: Lowering, inline = false): Tool {
  const shape = inline ? INLINE_TOOL : concrete(TOOL, node);
  lowering.walk(node, shape);
  const operations = field(node, "operations");
  const steps = lowerChain(itemsOf(operations), lowering);
  checkNotEmpty(operations, lowering);
  checkLongRunning(node, steps, lowering);

  const role = inline ? "inline" : shape === TOOL_PART ? "part" : "stored";
  const args = role === "part" ? undefined : lowerArguments(node, lowering);
  return {
    node,
    role,
    name: stringField(node, "name"),
    id: inline ? undefined : textOf(node, "id"),
    guidance: () => guidanceIn(node, steps),
    steps,
    declared: new Map(args ? [["args", args]] : []),
    schema: args?.schema,
  };
}

export const isTool = (node: Node): boolean => field(node, "operations") !== undefined;

const isLink = (node: Node) => field(node, "tool_id") ?? field(node, "tool");

/** The tools of an object that only lists tools: under `items`, as the API does, or under `tools`. */
export function listedTools(root: Node): readonly Node[] | undefined {
  if (["operations", "json_schema", "kind", "config", "prompt", "greeting"].some((name) => field(root, name)))
    return undefined;
  const [page, tools] = [field(root, "items"), itemsOf(field(root, "tools"))];
  if (page?.type === "array" && (page.children.length === 0 || page.children.some(isTool))) return page.children;
  return tools.some(isTool) && !tools.some(isLink) ? tools : undefined;
}

/** A tool, a lone operation, a list of tools, or an array of operations. */
export function lowerToolFile(root: Node, lowering: Lowering): Content {
  const listed = listedTools(root);
  if (listed) return { tools: listed.map((node) => lowering.reuse(node, lowerTool)) };
  const loose = (role: Tool["role"], nodes: readonly Node[]): Tool => ({
    node: root,
    role,
    steps: lowerChain(nodes, lowering),
    declared: new Map(),
  });
  if (root.type !== "array") {
    return {
      tools: [isTool(root) || field(root, "json_schema") ? lowerTool(root, lowering) : loose("operation", [root])],
    };
  }
  checkNotEmpty(root, lowering);
  // In a list of tools, an entry that lacks its `operations` is still a tool.
  const listsTools = root.children.some(isTool);
  const isEntry = (node: Node) => listsTools && (isTool(node) || !field(node, "kind"));
  const tools = root.children.filter(isEntry).map((node) => lowering.reuse(node, lowerTool));
  const operations = root.children.filter((node) => !isEntry(node));
  return { tools: operations.length > 0 ? [...tools, loose("part", operations)] : tools };
}
