import type { Dialect, ToolFormat } from "../model/dialect";
import type { FileKind } from "../model/document";
import { field, isObject, type Node } from "../syntax/node";
import { SHUKAI_TOOL } from "./shukai";
import { TALQING_AGENT, TALQING_TOOLS } from "./talqing";

/** A file is of the first format whose marks it has. A new platform adds its own here. */
export const TOOL_FORMATS: readonly ToolFormat[] = [TALQING_TOOLS, SHUKAI_TOOL, TALQING_AGENT];

export const DIALECTS: readonly Dialect[] = [...new Set(TOOL_FORMATS.map(({ dialect }) => dialect))];

export function formatOf(root: Node, kind: FileKind): ToolFormat | undefined {
  if (kind === "agent" && isObject(root)) return TOOL_FORMATS.find((format) => format.kind === kind);
  const marked = TOOL_FORMATS.find(({ marks }) => marks.some((mark) => field(root, mark)));
  return marked?.kind === "tool" ? marked : (TOOL_FORMATS.find(({ claims }) => claims?.(root, kind)) ?? marked);
}
