// Explores a Talqing tool that no agent has, or a part of one.
import { exploreAlone } from "../../../explore/alone";
import type { Sample } from "../../../explore/samples";
import { DEFAULT_NOW, type Judge, type Search } from "../../../explore/search";
import { ToolSearch } from "../../../explore/tool-search";
import type { Tool } from "../../../model/document";
import { asText } from "../../../model/print";
import { type Fields, fieldsOf, textAt } from "../../../model/value";
import type { PlacedTool } from "../call";
import { CLOCK_KEYS } from "../tokens/roots";
import { clockChanges } from "./clock";
import { keysReadBy, usesOf, withUnknownKeys } from "./reads";

/** The roots of which nothing says what they hold. A part of a tool has no schema for its arguments. */
const openRoots = (tool: Tool) => ["userdata", "vars", ...(tool.declared.has("args") ? [] : ["args"])];

/**
 * A sample's values, with an unknown one for each key that the tool reads and the sample lacks.
 * If another scenario of the tool has the key, this one leaves it out on purpose. That holds only until it is varied.
 */
function givenAlone({ placed, samples }: ToolSearch, search: Search, sample: Sample, isVaried: boolean): Fields {
  const given = new Map(sample.given);
  for (const root of [...openRoots(placed.tool), "system_vars"]) {
    const values = new Map(fieldsOf(given.get(root)));
    for (const key of keysReadBy(placed.tool, root)) {
      const isLeftOut = !isVaried && samples.some((each) => fieldsOf(each.given.get(root)).has(key));
      const isClock = root === "system_vars" && CLOCK_KEYS.includes(key);
      if (!values.has(key) && !isLeftOut && !isClock) values.set(key, search.unknowns.named(`${root}.${key}`));
    }
    given.set(root, values);
  }
  return given;
}

export async function exploreTool(placed: PlacedTool, search: Search, judge: Judge): Promise<void> {
  const { document, tool } = placed;
  if (tool.role === "operation" && (usesOf(tool).readsAll.has("tooldata") || keysReadBy(tool, "tooldata").length > 0))
    return search.noteUnexplored(document.path, "This lone operation reads `tooldata`, which only a whole tool has.");
  const tried = await ToolSearch.of(placed, search, judge);
  const situation = {
    shape: "",
    sandbox: withUnknownKeys(search.host.sandbox, tool, Object.fromEntries(openRoots(tool).map((root) => [root, []]))),
    givenFor: (sample: Sample, isVaried: boolean) => givenAlone(tried, search, sample, isVaried),
    clockChanges: (given: Fields) => clockChanges(asText(given.get("now") ?? DEFAULT_NOW), textAt(given, "timezone")),
  };
  await exploreAlone(tried, [situation], search, judge);
}
