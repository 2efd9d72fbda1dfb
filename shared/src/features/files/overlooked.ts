import { TOOL_FORMATS } from "../../dialects";
import { mayBeTool } from "../../dialects/hints";
import { parse } from "../../syntax/parse";

/** Whether a JSON file that tooldef would skip, because of its name, plainly holds a tool. */
export function isOverlooked(text: string): boolean {
  const root = mayBeTool(text) ? parse(text).root : undefined;
  return root !== undefined && TOOL_FORMATS.some((format) => format.isUnmistakable?.(root));
}
