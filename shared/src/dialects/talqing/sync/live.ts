// What is published: a tool's versions, and the agents that are pinned to them.
import { bare, dig, type Fields, fieldsOf, isFields, listIn, type Value } from "../../../model/value";
import { isSame } from "../../../sync/compare";
import { KINDS } from "../kinds";
import { BRANCHES } from "../operations";
import { isContent, normalTool } from "./normal-form";
import { textAt } from "./resources";

export function numberAt(value: Value | undefined, key: string): number | undefined {
  const found = bare(dig(value, [key]));
  return typeof found === "number" ? found : undefined;
}

const canTellModel = (operations: Value | undefined): boolean =>
  (listIn(operations) ?? [])
    .map(fieldsOf)
    .some(
      (operation) =>
        (KINDS.get(String(operation.get("kind")))?.result &&
          !operation.get("silent") &&
          !operation.get("background_execution")) ||
        Object.keys(BRANCHES).some((branch) => canTellModel(operation.get(branch))),
    );

/** A version is `silent` whenever it has nothing to tell the model, whatever the draft's flag says. */
const asPublished = (content: Fields): Fields =>
  new Map([...content].filter(([key]) => isContent(key))).set(
    "silent",
    content.get("silent") === true || !canTellModel(content.get("operations")),
  );

/** Whether publishing a draft would only repeat this version. */
export const isPublishedAs = (draft: Fields, version: Value): boolean =>
  isSame(asPublished(draft), asPublished(normalTool(version)));

/** The tool versions that a published agent runs: in its list, its hooks and its tasks. */
export function pinsIn(value: Value): { id: string; version: number }[] {
  const [id, version] = [textAt(value, "tool_id"), numberAt(value, "tool_version")];
  if (id && version !== undefined) return [{ id, version }];
  return (isFields(value) ? [...value.values()] : (listIn(value) ?? [])).flatMap(pinsIn);
}
