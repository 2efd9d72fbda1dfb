// What becomes of an operation's result, and of its failure.
import { type Step, stepsByPath, type Tool } from "../../../model/document";
import { isOn } from "../../../syntax/node";
import { isOperation } from "../operations";

/** Whether an operation's whole result goes to the model, when it succeeds. */
export const toldToModel = (step: Step): boolean =>
  isOperation(step) && step.hasResult === true && !step.isSilent && !step.isInBackground;

/** Whether the model is told nothing of a run that succeeds, and so does not speak after it. */
export const isSilent = (tool: Tool): boolean =>
  isOn(tool.node, "silent") || ![...stepsByPath(tool).values()].some(toldToModel);

/** Whether the run can still succeed after an operation has failed. */
export const survivesFailure = (step: Step): boolean =>
  isOperation(step) && (step.definition.survivesFailure?.(step) ?? (step.continuesOnError || step.isInBackground));
