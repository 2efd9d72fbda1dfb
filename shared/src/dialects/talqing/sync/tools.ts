// Talqing's tools, as sync sees them.
import { type Fields, fieldsOf, isFields, listIn, textAt, type Value } from "../../../model/value";
import type { Link, Resource } from "../../../sync/resource";
import { nearest } from "../../../text/spelling";
import { tick } from "../../../text/words";
import { OPERATION } from "../tool/operation-shape";
import { isSilent } from "../tool/outcome";
import { TOOL_FILE } from "../tool/shapes";
import { blankContent, isContent, isUnknown, normalTool } from "./tool-content";

/** An empty id counts as no id. */
export const idIn = (value: Value): string | undefined => textAt(value, "id") || undefined;

export const withId = (id: string | undefined, fields: Iterable<[string, Value]>): Fields =>
  new Map(id === undefined ? fields : [["id", id], ...fields]);

const TARGET = "target_agent_id";

/** Replaces the target of each handoff in a tool, or in one of its operations. */
function mapTargets(holder: Fields, change: (link: Link) => string | undefined): Fields {
  const mapped = new Map(holder);
  for (const key of ["operations", "then", "else"]) {
    const operations = listIn(holder.get(key))?.map((each) => (isFields(each) ? mapTargets(each, change) : each));
    if (operations) mapped.set(key, operations);
  }
  const config = fieldsOf(holder.get("config"));
  const text = textAt(config, TARGET);
  if (text) mapped.set("config", new Map(config).set(TARGET, change({ noun: "agent", text }) ?? text));
  return mapped;
}

/** A save sends a blank for each field that the file lacks, so a misspelt field would wipe the draft's. */
function wouldEmpty(file: Fields, draft: Fields | undefined): string | undefined {
  const lacking = [...(draft?.keys() ?? [])].filter((key) => isContent(key) && !file.has(key));
  for (const key of file.keys()) {
    const [meant] = isUnknown(key) && !draft?.has(key) ? nearest(key, lacking) : [];
    if (meant) return `it has ${tick(key)} and no ${tick(meant)}, so a save would empty the draft's ${tick(meant)}`;
  }
  return listIn(file.get("operations")) ? undefined : "it has no list of `operations`. For none, write `[]`";
}

export const talqingTools: Resource = {
  noun: "tool",
  tag: OPERATION.tag,
  nodesIn: ({ shape, tools }) =>
    shape === TOOL_FILE ? tools.filter(({ role }) => role === "stored").map(({ node }) => node) : [],
  copyOf: (tool) => ({ id: idIn(tool), name: textAt(tool, "name"), content: normalTool(tool) }),
  inFile: ({ id, content }) => withId(id, content),
  isExtra: isUnknown,
  narrowed: (draft) => draft,
  afterSave: (_draft, file) => file,
  // Talqing keeps a field that is left out, so all seven are sent.
  bodyOf: (file) => new Map([...blankContent(), ...file]),
  refusal: wouldEmpty,
  mapLinks: mapTargets,
  defaultsOf: () => new Map(),
  withDefaults: (content) => content,
  versionOf(reply, draft, toolOf) {
    const content = new Map([...normalTool(reply)].filter(([key]) => isContent(key)));
    // A version is `silent` whenever it has nothing to tell the model, whatever the draft's flag says.
    const tool = content.has("silent") && !draft.has("silent") ? toolOf() : undefined;
    if (tool && isSilent(tool)) content.delete("silent");
    return { content, pins: [] };
  },
};
