import type { Step } from "../../../model/document";
import { field, textOf } from "../../../syntax/node";
import { isInBackground } from "./silence";

/** Whether an operation's failure is no failure of its run. */
export const survivesFailure = (step: Step): boolean =>
  step.kind === "transfer"
    ? textOf(field(step.node, "config"), "on_failure") === "end_call"
    : textOf(step.node, "on_error") === "continue" || isInBackground(step);
