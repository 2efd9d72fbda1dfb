// The extension asks this before it starts a server for a JSON file of another name.
import { SHUKAI_HINT } from "./shukai/hint";
import { mayBeTalqingTool } from "./talqing/hint";

/** A cheap test that is true of every plainly named tool. */
export const mayBeTool = (text: string): boolean => mayBeTalqingTool(text) || SHUKAI_HINT.test(text);
