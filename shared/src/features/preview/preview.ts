// All that the preview panel shows.
import { dryRun } from "../../catalog/dry-run";
import { check } from "../../catalog/rules";
import { type Step, stepsByPath } from "../../model/document";
import type { Finding } from "../../model/finding";
import type { FileInProject } from "../../project/file-in-project";
import { isRefusal, type Refusal } from "../../protocol/common";
import type { Caption, InputGroup, PanelStep, Preview, PreviewChoice, Row } from "../../protocol/preview";
import { curlCommands } from "../../run/curl";
import { describeOutcome, describeRun } from "../../run/describe";
import type { Run } from "../../run/run";
import type { Host } from "../../run/world";
import { worldOf } from "../../scenarios/world";
import { spanOf } from "../../syntax/node";
import type { Hide } from "../../text/credentials";
import { chartOf } from "./chart";
import { hiderFor } from "./hider";
import { givenGroups } from "./inputs";
import { replyGroups } from "./reply-inputs";
import { nameOf, previewable, select } from "./selection";

type Captions = ReadonlyMap<string, Caption>;

const headOfStep = ({ node, kindNode, request }: Step) => spanOf(kindNode ?? request?.url ?? node);

const withHiddenValues = (group: InputGroup, hide: Hide): InputGroup => ({
  ...group,
  title: hide(group.title),
  inputs: group.inputs.map((input) => ({
    ...input,
    value: hide(input.value),
    description: input.description && hide(input.description),
    choices: input.choices?.map(hide),
  })),
});

function stepsOf(run: Run, captions: Captions, hide: Hide): PanelStep[] {
  return describeRun(run, hide).map((view, index) => {
    const assumption = run.steps[index]?.assumption?.replace(`step ${view.path} `, "");
    return { ...view, ...(captions.get(view.path) as Caption), assumption: assumption && hide(assumption) };
  });
}

/** The run calls an unknown result after its step's position. The panel calls it after what the step does. */
const withNamedResults = (pieces: Row["pieces"], captions: Captions): Row["pieces"] =>
  pieces.flatMap((piece) =>
    piece.text.split(/<result of step ([\w.]+)>/).map((text, index) => {
      if (index % 2 === 0) return { ...piece, text };
      const title = JSON.stringify(captions.get(text)?.title ?? text).slice(1, -1);
      return { text: `<result of ${title}>`, token: "Nobody has given this result.", standIn: true };
    }),
  );

export async function preview(
  file: FileInProject,
  choice: PreviewChoice,
  host: Host,
  findings: readonly Finding[] = check(file),
): Promise<Preview | Refusal> {
  const selection = select(file, choice);
  if (isRefusal(selection)) return selection;
  const { dialect, tool, scenarios, scenario, setup } = selection;
  const world = worldOf(setup, host);
  const run = await dryRun(file, tool, setup, world);
  const hide = hiderFor(file);
  const { chart, captions } = chartOf(tool.steps, findings, run, dialect, hide);
  const { values, settings } = givenGroups(file, selection, run);
  const { heard, told } = describeOutcome(run, hide);
  return {
    tools: previewable(file.document).map(nameOf),
    tool: nameOf(tool),
    isProse: tool.role === "prose",
    scenarios: scenarios.map(({ name }) => name),
    scenario: scenario?.name,
    groups: [...values, ...replyGroups(selection, world.exchanges), settings].map((group) =>
      withHiddenValues(group, hide),
    ),
    chart,
    spans: Object.fromEntries([...stepsByPath(tool)].map(([path, step]) => [path, headOfStep(step)])),
    steps: stepsOf(run, captions, hide),
    heard,
    told: told && withNamedResults(told, captions),
    error: run.error === null ? undefined : hide(run.error),
  };
}

export async function previewAsCurl(
  file: FileInProject,
  choice: PreviewChoice,
  path: string,
  host: Host,
): Promise<string | Refusal> {
  const selection = select(file, choice);
  if (isRefusal(selection)) return selection;
  const { tool, setup } = selection;
  const { steps } = await dryRun(file, tool, setup, worldOf(setup, host));
  const commands = curlCommands(steps.find((step) => step.path === path)?.sent ?? [], hiderFor(file));
  return commands || { refusal: "A shell command cannot send this request." };
}
