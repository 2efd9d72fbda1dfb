import type { Rule } from "../../../analysis/rule";
import {
  duplicateGeneratedName,
  handoffInTask,
  handoffMismatch,
  invalidId,
  unlinkedTool,
  unusedTool,
} from "../rules/agent-links";
import { missingNotice, unknownToolName } from "../rules/agent-prose";

/** The rules on an agent as a whole. They judge no read, so their order is free. */
export const AGENT_RULES: readonly Rule[] = [
  invalidId,
  unlinkedTool,
  handoffMismatch,
  handoffInTask,
  duplicateGeneratedName,
  unusedTool,
  missingNotice,
  unknownToolName,
];
