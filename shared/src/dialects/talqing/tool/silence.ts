// Which results reach the model.
import { type Step, stepsByPath, type Tool } from "../../../model/document";
import { isOn } from "../../../syntax/node";

export const isInBackground = ({ node }: Step): boolean => isOn(node, "background_execution");

/** Whether its whole result goes to the model, when it succeeds. */
export const toldToModel = (step: Step): boolean =>
  step.hasResult === true && !isOn(step.node, "silent") && !isInBackground(step);

/** The model is told nothing of a run that succeeds, and does not speak after it. */
export const isSilent = (tool: Tool): boolean =>
  isOn(tool.node, "silent") || ![...stepsByPath(tool).values()].some(toldToModel);
