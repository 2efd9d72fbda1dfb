// The extension asks this before it starts a server for a JSON file that is not named like a tool.
import { SHUKAI_HINT } from "./shukai/hint";
import { mayBeTalqingTool } from "./talqing/hint";

/** A cheap test that is true of every file that the server would take for a tool, and of few others. */
export const mayBeTool = (text: string): boolean => mayBeTalqingTool(text) || SHUKAI_HINT.test(text);
