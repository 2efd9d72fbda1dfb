// Talqing's agents and stored tasks, as sync sees them. The API treats the two alike.
import { dig, type Fields, listIn, numberAt, textAt, type Value } from "../../../model/value";
import type { Link, Resource, Version } from "../../../sync/resource";
import { field } from "../../../syntax/node";
import { OPERATION } from "../tool/operation-shape";
import { emptyValueOf, isEmptyByDefault, mapEntries, merged, narrowed, normalConfig } from "./agent-content";
import { idIn, withId } from "./tools";

/** The reference in an entry of a list or a hook. Its field is named after what it refers to: `tool_id`. */
function linkIn(entry: Fields): Link | undefined {
  for (const noun of ["tool", "task", "agent"] as const) {
    const text = textAt(entry, `${noun}_id`);
    if (text) return { noun, text };
  }
  return undefined;
}

/** How to move each inline thing out. Talqing would make a resource of it on the first save, and refuse the second. */
const INLINE = {
  tool: "an inline tool. Move that into a `NAME.tool.json`, as the editor's code action does, and name it in `tool_id`",
  task: "an inline task. Move that into a `NAME.task.json`, and name it in `task_id`",
  mcp: "an inline MCP server. Add that in Talqing's dashboard, and give its id as `integration_id`",
  faq: "an inline FAQ. Add that in Talqing's dashboard, and give its id as `faq_id`",
};

function inlineThingIn(file: Fields): string | undefined {
  let found: string | undefined;
  mapEntries(file, (entry) => {
    found ??= Object.entries(INLINE).find(([key]) => entry.has(key))?.[1];
    return entry;
  });
  return found && `it has ${found}`;
}

function bodyOf(file: Fields, draft: Fields | undefined): Value {
  // Talqing keeps what is left out, so a list or a hook that has gone from the file is sent as empty.
  const emptied = [...(draft?.keys() ?? [])].filter((key) => isEmptyByDefault(key) && !file.has(key));
  return new Map([["config", new Map([...file, ...emptied.map((key) => [key, emptyValueOf(key)] as const)])]]);
}

/** Publishing pins each tool and task to its live version, unless the draft names a version itself. */
function versionOf(reply: Value, draft: Fields): Version {
  const fixed = new Set<string>();
  mapEntries(draft, (entry, key) => {
    const link = linkIn(entry);
    if (link && entry.has(`${link.noun}_version`)) fixed.add(`${key} ${link.text}`);
    return entry;
  });
  const pins: Version["pins"][number][] = [];
  const content = mapEntries(normalConfig(dig(reply, ["config"]) ?? null), (entry, key) => {
    const link = linkIn(entry);
    const version = link && numberAt(entry, `${link.noun}_version`);
    if (!link || version === undefined || fixed.has(`${key} ${link.text}`)) return entry;
    pins.push({ ...link, version });
    return new Map([...entry].filter(([name]) => name !== `${link.noun}_version`));
  });
  return { content, pins };
}

export const talqingAgents = (noun: "agent" | "task"): Resource => ({
  noun,
  tag: OPERATION.tag,
  nodesIn: ({ kind, agent, syntax: { root } }) =>
    agent && root && (kind === "task") === (noun === "task") ? [root] : [],
  copyOf(value) {
    const content = normalConfig(dig(value, ["config"]) ?? value);
    return { id: idIn(value), name: textAt(content, "name"), content };
  },
  inFile: ({ id, content }, node) => withId(id, node && !field(node, "config") ? content : [["config", content]]),
  isExtra: () => false,
  narrowed,
  afterSave: (draft, file) => normalConfig(merged(draft, file)),
  bodyOf,
  refusal: inlineThingIn,
  mapLinks: (content, change) =>
    mapEntries(content, (entry) => {
      const link = linkIn(entry);
      if (!link) return entry;
      const text = change(link);
      return text === undefined ? undefined : new Map(entry).set(`${link.noun}_id`, text);
    }),
  defaultsOf: (content) =>
    new Map((listIn(content.get("vars")) ?? []).map((each) => [textAt(each, "name") ?? "", textAt(each, "default")])),
  withDefaults: (content, defaults) =>
    mapEntries(content, (entry, key) => {
      const name = key === "vars" ? textAt(entry, "name") : undefined;
      if (name === undefined || !defaults.has(name)) return entry;
      const [changed, text] = [new Map(entry), defaults.get(name)];
      if (text === undefined) changed.delete("default");
      else changed.set("default", text);
      return changed;
    }),
  versionOf,
});
