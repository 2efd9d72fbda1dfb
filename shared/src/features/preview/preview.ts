// All that the panel shows of one tool.
import { check } from "../../catalog/rules";
import { type Step, stepsByPath } from "../../model/document";
import type { Finding } from "../../model/finding";
import type { FileInProject } from "../../project/file-in-project";
import { isRefusal, type Refusal } from "../../protocol/common";
import type { Preview, PreviewChoice } from "../../protocol/preview";
import { describeOutcome } from "../../run/describe";
import type { Host } from "../../run/world";
import { spanOf } from "../../syntax/node";
import { chartOf } from "./chart";
import { nameOf, previewable, select } from "./selection";
import { formOf, runToShow } from "./shown-run";
import { curlByStep, panelSteps, withNamedResults } from "./steps";

const headOfStep = ({ node, kindNode, request }: Step) => spanOf(kindNode ?? request?.url ?? node);

export async function preview(
  file: FileInProject,
  choice: PreviewChoice,
  host: Host,
  findings: readonly Finding[] = check(file),
): Promise<Preview | Refusal> {
  const selection = select(file, choice);
  if (isRefusal(selection)) return selection;
  const shown = await runToShow(file, selection, host, choice.now);
  const { tool, run, exchanges, captions, hide } = shown;
  const { heard, told } = describeOutcome(run, hide);
  return {
    tools: previewable(file.document).map(nameOf),
    tool: nameOf(tool),
    isProse: tool.role === "prose",
    scenarios: selection.scenarios.map(({ name }) => name),
    scenario: selection.scenario?.name,
    groups: formOf(shown),
    chart: chartOf(tool.steps, findings, run, captions, hide),
    steps: panelSteps(shown),
    heard,
    told: told && withNamedResults(told, captions),
    error: run.error === null ? undefined : hide(run.error),
    now: shown.now,
    spans: Object.fromEntries([...stepsByPath(tool)].map(([path, step]) => [path, headOfStep(step)])),
    curl: curlByStep(shown),
    replyOwners: shown.replyIds.owners(
      exchanges.map(({ call }) => call),
      JSON.stringify(choice.values),
    ),
  };
}
