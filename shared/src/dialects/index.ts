import type { ToolFormat } from "../lowering/format";
import type { Dialect } from "../model/dialect";
import type { Platform } from "./platform";
import { SHUKAI, SHUKAI_TOOL } from "./shukai";
import { TALQING, TALQING_AGENT, TALQING_TASK, TALQING_TOOLS } from "./talqing";

export const PLATFORMS: readonly Platform[] = [TALQING, SHUKAI];

/** A file has the first format whose `marks` are among its top-level fields. */
export const TOOL_FORMATS: readonly ToolFormat[] = [TALQING_TOOLS, SHUKAI_TOOL, TALQING_AGENT, TALQING_TASK];

export const DIALECTS: readonly Dialect[] = PLATFORMS.map(({ dialect }) => dialect);

export const platformOf = (dialect: Dialect): Platform => PLATFORMS[DIALECTS.indexOf(dialect)] as Platform;
