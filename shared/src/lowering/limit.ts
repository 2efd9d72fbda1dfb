import { MAX_FINDINGS, type Problem, type RuleInfo } from "../model/finding";
import { MAX_CODE_LENGTH, MAX_SIZE } from "../syntax/parse";
import { MAX_DEPTH } from "../syntax/tree";

export const TOO_MANY_FINDINGS: Problem = {
  span: { start: 0, end: 0 },
  message: `The file has over ${MAX_FINDINGS} findings, and the rest of it is not checked. Mend these first.`,
};

export const limit: RuleInfo = {
  code: "limit",
  severity: "error",
  explanation: `The file is over ${MAX_SIZE}, or is nested more than ${MAX_DEPTH} levels deep. It is not checked, but the rest of the project is. The check of a file also stops at ${MAX_FINDINGS} findings, and code over ${MAX_CODE_LENGTH} characters is not read.`,
};
