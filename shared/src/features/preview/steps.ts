// What each step of a run did, as the panel shows it.
import type { Step } from "../../model/document";
import { type Caption, hasCard, type PanelStep, type Row } from "../../protocol/preview";
import { curlCommands } from "../../run/curl";
import { describeRun } from "../../run/describe";
import type { RunStep } from "../../run/run";
import { type Span, spanOf } from "../../syntax/node";
import { type Captions, plainCaptionOf } from "./captions";
import type { ShownRun } from "./shown-run";

export const headOfStep = (step: Step | undefined): Span =>
  step ? spanOf(step.kindNode ?? step.request?.url ?? step.node) : { start: 0, end: 0 };

/** The headers that a request's template has, and that the platform leaves out since they have no value. */
function droppedHeaders(step: Step | undefined, { request }: RunStep): string[] {
  const written = (request && step?.request?.headers.map(({ key }) => key.value)) ?? [];
  const sent = new Set([...(request?.headers.keys() ?? [])].map((name) => name.toLowerCase()));
  return written.filter((name) => !sent.has(name.toLowerCase()));
}

/** What was guessed about a step, without the step's position: "succeeds". */
export const assumptionOf = ({ assumption, path }: RunStep): string | undefined =>
  assumption?.replace(`step ${path} `, "");

/** Far more than fit on a screen. Describing the rest would only slow each keystroke down. */
const MOST_IN_BRIEF = 24;

/**
 * The steps that the outcome shows, and those of them that a brief preview cuts off. A step that fails is never cut off.
 * Other steps, such as a `say` that succeeds, have details only in the flow.
 */
export function briefSteps({ run, steps, dialect }: ShownRun): { kept: RunStep[]; cutOff: RunStep[] } {
  const all = run.steps.filter(
    ({ path, failure, assumption }) =>
      failure || assumption || hasCard(plainCaptionOf(steps.get(path) as Step, dialect)),
  );
  const isKept = ({ failure }: RunStep, index: number) => index < MOST_IN_BRIEF || failure !== undefined;
  return { kept: all.filter(isKept), cutOff: all.filter((step, index) => !isKept(step, index)) };
}

export function panelSteps({ steps, run, captions, hide }: ShownRun, records = run.steps): PanelStep[] {
  return describeRun({ ...run, steps: records }, hide).map((view, index) => {
    const record = records[index] as RunStep;
    const assumption = assumptionOf(record);
    return {
      ...view,
      ...(captions.get(view.path) as Caption),
      assumption: assumption && hide(assumption),
      droppedHeaders: droppedHeaders(steps.get(view.path), record).map(hide),
    };
  });
}

/** A preview, which can also give the shell commands for a step's requests. They are empty if a shell cannot send those. */
export type WithCurl<T> = T & { curlOf(step: string): string };

/** The commands come from the very run that is shown, so a copy has the same clock and the same random numbers. */
export const curlOf = ({ run, hide }: ShownRun, path: string): string =>
  curlCommands(run.steps.find((step) => step.path === path)?.sent ?? [], hide);

/** The run names an unknown result after its step's position. The panel names it after what the step does. */
export const withNamedResults = (pieces: Row["pieces"], captions: Captions): Row["pieces"] =>
  pieces.flatMap((piece) =>
    piece.text.split(/<result of step ([\w.]+)>/).map((text, index) => {
      if (index % 2 === 0) return { ...piece, text };
      const title = JSON.stringify(captions.get(text)?.title ?? text).slice(1, -1);
      return { text: `<result of ${title}>`, token: "Nobody has given this result.", standIn: true };
    }),
  );
