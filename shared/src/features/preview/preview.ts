// All that the panel shows of one tool.
import { check } from "../../catalog/rules";
import type { Finding } from "../../model/finding";
import type { FileInProject } from "../../project/file-in-project";
import { isRefusal, type Refusal } from "../../protocol/common";
import type { Preview, PreviewChoice } from "../../protocol/preview";
import { describeOutcome, rowOf } from "../../run/describe";
import type { Host } from "../../run/world";
import { chartOf } from "./chart";
import { nameOf, select, toolNames } from "./selection";
import { formOf, replyOwnersOf, runToShow } from "./shown-run";
import { briefSteps, curlOf, headOfStep, panelSteps, type WithCurl, withNamedResults } from "./steps";

export async function preview(
  file: FileInProject,
  choice: PreviewChoice,
  host: Host,
  findings?: readonly Finding[],
): Promise<WithCurl<Preview> | Refusal> {
  const selection = select(file, choice);
  if (isRefusal(selection)) return selection;
  const shown = await runToShow(file, selection, host, choice.now);
  const { tool, steps, run, captions, hide } = shown;
  const { kept, cutOff } = choice.isBrief ? briefSteps(shown) : { kept: run.steps, cutOff: [] };
  const linked = choice.isBrief ? kept.map(({ path }) => path) : [...steps.keys()];
  const { heard, told } = describeOutcome(run, hide);
  return {
    tools: toolNames(file.document),
    tool: nameOf(tool),
    isProse: tool.role === "prose",
    scenarios: selection.scenarios.map(({ name }) => name),
    scenario: selection.scenario?.name,
    groups: formOf(shown, new Set(cutOff.map(({ path }) => path))),
    chart: choice.isBrief ? [] : chartOf(tool.steps, findings ?? check(file), run, captions, hide),
    steps: panelSteps(shown, kept),
    counts: {
      steps: run.steps.length,
      guesses: run.steps.filter(({ assumption }) => assumption).length,
      cutOff: cutOff.length,
    },
    heard,
    told: told && withNamedResults(told, captions),
    modelText: run.modelText && withNamedResults(rowOf(["", run.modelText()], hide).pieces, captions),
    error: run.error === null ? undefined : hide(run.error),
    now: shown.now,
    spans: Object.fromEntries(linked.map((path) => [path, headOfStep(steps.get(path))])),
    curlOf: (path) => curlOf(shown, path),
    replyOwners: replyOwnersOf(shown, choice),
  };
}

/** The code for whole calls is read only once an agent is previewed. */
export const loadTranscript = () => import("./call/transcript");
