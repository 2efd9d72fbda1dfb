import { entry } from "../../collections";
import { lowerRequest, requestLine } from "../../lowering/http";
import type { Lowering } from "../../lowering/lowering";
import { byKey, nameIn } from "../../lowering/names";
import type { Content, Declared, Name, Tool } from "../../model/document";
import { addAt } from "../../syntax/insert";
import { field, isString, itemsOf, type Node, stringField, textOf } from "../../syntax/node";
import { code } from "../../text/markdown";
import { LETTERS, TRIGGERS } from "./roots";
import { TOOL } from "./shapes";

const ROUTE_PARAMETER = new RegExp(`\\{([${LETTERS}]+)\\}`, "g");

function parameter(item: Node): Name[] | undefined {
  const [name, location] = [stringField(item, "name"), textOf(item, "location")];
  if (!name) return undefined;
  const about = () => ({
    origin: `Declared as a ${code(location ?? "")} parameter`,
    type: textOf(item, "type"),
    description: textOf(item, "description"),
  });
  return [{ ...nameIn(name, "args", "declaration", about), sent: location === "query" || location === "body" }];
}

const secret = (item: Node) =>
  isString(item) ? [nameIn(item, "secret", "declaration", () => ({ origin: "Listed under `secrets`" }))] : undefined;

function routeParameters(node: Node): Name[] | undefined {
  if (!isString(node)) return undefined;
  const about = () => ({ origin: `Declared by the route ${code(node.value)}` });
  return [...node.value.matchAll(ROUTE_PARAMETER)].map(({ 1: key = "", index }) => ({
    root: "screen",
    key,
    role: "declaration",
    node,
    start: index + 1,
    about,
  }));
}

/** The names in one of the tool's lists. They are incomplete if the list is absent or has a faulty entry. */
function declared(
  tool: Node,
  list: string,
  namesIn: (item: Node) => Name[] | undefined,
  added?: (key: string) => unknown,
): Declared {
  const node = field(tool, list);
  const names = itemsOf(node).map(namesIn);
  return {
    names: byKey(names.flatMap((each) => each ?? [])),
    complete: node?.type === "array" && !names.includes(undefined),
    label: `\`${list}\``,
    add: added && ((key, text) => addAt(text, tool, [list], [added(key)])),
  };
}

export function lowerTool(node: Node, lowering: Lowering): Content {
  const templates = lowering.walk(node, TOOL);
  const step = {
    node,
    kind: "http",
    templates,
    writes: [],
    branches: [],
    request: lowerRequest(node),
    hasResult: true,
    summary: () => requestLine(node),
  };
  const lists = new Map([
    ["args", declared(node, "parameters", parameter, (name) => ({ name, location: "path", required: true }))],
    ["secret", declared(node, "secrets", secret, (name) => name)],
    ["screen", declared(node, "routes", routeParameters)],
  ]);
  return { tools: [{ node, role: "stored", name: stringField(node, "name"), steps: [step], declared: lists }] };
}

const known = new WeakMap<Tool, readonly string[]>();

/** A tool's triggers, as written or as they follow from what it reads. None where they are misspelt. */
export function triggersOf(tool: Tool): readonly string[] {
  return entry(known, tool, () => {
    const written = field(tool.node, "triggers");
    if (written)
      return itemsOf(written)
        .map(({ value }) => String(value))
        .filter((name) => Object.hasOwn(TRIGGERS, name));
    const readsLead = tool.steps[0]?.templates.some(({ reads }) => reads.some(({ root }) => root === "handoff"));
    return [readsLead ? "lead_delivery" : "model_call"];
  });
}

/** The trigger that a run takes if it is given none. */
export const firstTrigger = (tool: Tool): string => triggersOf(tool)[0] ?? "model_call";
