import { TOOL_FORMATS } from "../dialects";
import { MAYBE_TOOL } from "../protocol";
import { parse } from "../syntax/parse";

/** Whether JSON of a name that we would skip is plainly a tool. */
export function isOverlooked(text: string): boolean {
  const root = MAYBE_TOOL.test(text) ? parse(text).root : undefined;
  return root !== undefined && TOOL_FORMATS.some((format) => format.isUnmistakable?.(root));
}
