// What each step of a run did, as the panel shows it.
import { type Step, stepsByPath } from "../../model/document";
import type { Caption, PanelStep, Row } from "../../protocol/preview";
import { curlCommands } from "../../run/curl";
import { describeRun } from "../../run/describe";
import type { RunStep } from "../../run/run";
import { type Span, spanOf } from "../../syntax/node";
import type { Captions } from "./captions";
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

export function panelSteps({ tool, run, captions, hide }: ShownRun): PanelStep[] {
  const steps = stepsByPath(tool);
  return describeRun(run, hide).map((view, index) => {
    const record = run.steps[index] as RunStep;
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
