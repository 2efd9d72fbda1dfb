// The extension asks this before it starts a server for a JSON file of another name.
import { SHUKAI_HINT } from "./shukai/hint";
import { TALQING_HINT } from "./talqing/hint";

/** A cheap test that is true of every plainly named tool. */
export const mayBeTool = (text: string): boolean => TALQING_HINT.test(text) || SHUKAI_HINT.test(text);
