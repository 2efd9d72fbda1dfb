// Talqing's tools and agents, as things that are kept in step with files.
import { dig, type Fields, fieldsOf, textAt, type Value, valueIn } from "../../../model/value";
import type { Resource } from "../../../sync/resource";
import { field, type Node } from "../../../syntax/node";
import { OPERATION } from "../tool/operation-shape";
import { TOOL_FILE } from "../tool/shapes";
import { blankContent, isContent, isUnknown, normalTool } from "./normal-form";

/** An empty id is none. */
const idOf = (value: Value) => textAt(value, "id") || undefined;

const withId = (id: string | undefined, fields: Iterable<[string, Value]>): Fields =>
  new Map(id === undefined ? fields : [["id", id], ...fields]);

export const talqingTools = (): Resource => ({
  noun: "tool",
  tag: OPERATION.tag,
  nodesIn: ({ shape, tools }) =>
    shape === TOOL_FILE ? tools.filter(({ role }) => role === "stored").map(({ node }) => node) : [],
  copyOf: (tool) => ({ id: idOf(tool), name: textAt(tool, "name"), content: normalTool(tool) }),
  isExtra: isUnknown,
  inFile: ({ id, content }) => withId(id, content),
});

export const talqingAgents = (): Resource => ({
  noun: "agent",
  tag: OPERATION.tag,
  nodesIn: ({ agent, syntax: { root } }) => (agent && root ? [root] : []),
  copyOf(agent) {
    const config = new Map(fieldsOf(dig(agent, ["config"]) ?? agent));
    for (const key of ["id", "$schema"]) config.delete(key);
    return { id: idOf(agent), name: textAt(config, "name"), content: config };
  },
  isExtra: () => false,
  // A bare config has no place for an id: Talqing would refuse the field.
  inFile: ({ id, content }, node) => (node && !field(node, "config") ? content : withId(id, [["config", content]])),
});

/** The body that saves a tool, with its values as written. Talqing keeps a field that is left out or `null`, so none is. */
export function bodyOf(tool: Node): Fields {
  const given = [...fieldsOf(valueIn(tool))].filter(
    ([key, value]) => value !== null && (isContent(key) || isUnknown(key)),
  );
  return new Map([...blankContent(), ...given]);
}
