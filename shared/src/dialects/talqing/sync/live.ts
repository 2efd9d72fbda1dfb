// What is published: a tool's versions, and the agents that are pinned to them.

import type { Tool } from "../../../model/document";
import { type Fields, isFields, listIn, numberAt, textAt, type Value } from "../../../model/value";
import { isSame } from "../../../sync/compare";
import { isSilent } from "../tool/outcome";
import { isContent, normalTool } from "./normal-form";

const withoutSilent = (content: Fields): Fields =>
  new Map([...content].filter(([key]) => isContent(key) && key !== "silent"));

/** Whether publishing a draft would only repeat this version. `tool` is the draft as a file has it. */
export function isPublishedAs(draft: Fields, version: Value, tool: Tool): boolean {
  const published = normalTool(version);
  // A version is `silent` whenever it has nothing to tell the model, whatever the draft's flag says.
  const fits = [draft.has("silent"), isSilent(tool)].includes(published.has("silent"));
  return fits && isSame(withoutSilent(draft), withoutSilent(published));
}

/** The tool versions that a published agent runs: in its list, its hooks and its tasks. */
export function pinsIn(value: Value): { id: string; version: number }[] {
  const [id, version] = [textAt(value, "tool_id"), numberAt(value, "tool_version")];
  if (id && version !== undefined) return [{ id, version }];
  return (isFields(value) ? [...value.values()] : (listIn(value) ?? [])).flatMap(pinsIn);
}
