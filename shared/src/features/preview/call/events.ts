// Turns what happened in a call into the lines of its transcript.
import type { CallAgent, CallEvent, CallState, FinishedRun } from "../../../dialects/calls";
import { ARGUMENTS } from "../../../model/dialect";
import type { Location } from "../../../model/finding";
import { asText, jsonPieces, jsonText, piecesOf } from "../../../model/print";
import { type Fields, fieldsOf, fromRecord, isList, type Piece, type Value } from "../../../model/value";
import type { EditorLocation } from "../../../protocol/common";
import type { ShowScenario } from "../../../protocol/preview";
import type { RunEvent, StoreChange, TranscriptEvent, TranscriptStep } from "../../../protocol/transcript";
import { describeOutcome, rowOf } from "../../../run/describe";
import { identical } from "../../../scenarios/judging/matching";
import { sharedGivenOf } from "../../../scenarios/scenario";
import { replyOf } from "../../../scenarios/world";
import { answersOf, givenOf, givenOver } from "../../../scenarios/writing/replay";
import { headOf, type Span, type StringNode } from "../../../syntax/node";
import { sourceSpan } from "../../../syntax/strings";
import { tick } from "../../../text/words";
import type { ShownRun } from "../shown-run";
import { curlOf, headOfStep, panelSteps, withNamedResults } from "../steps";
import type { ShownCall, ShownStage } from "./edited-call";

const ENDINGS: Record<(CallEvent & { kind: "end" })["reason"], string> = {
  "hang-up": "The person hangs up",
  end_call: "The agent ends the call",
  transfer: "The call is transferred",
  left: "The call leaves this project",
};

function statusOf(written: Value | undefined): string {
  const reply = written === undefined ? undefined : replyOf(written);
  return reply?.error ?? String(reply?.status ?? "");
}

/** The run as a scenario of its tool alone, with the values that the call had come to. */
function scenarioOfRun(name: string, { file, dialect, tool, setup, run, exchanges }: ShownRun): string {
  const given = givenOver(sharedGivenOf(file.scenarioFile), givenOf(setup, run, dialect, tool));
  const { replies } = answersOf(exchanges, { ...run, unanswered: [] }, dialect, tool);
  return jsonText(fromRecord({ name, given, replies }));
}

export class TranscriptWriter {
  readonly places: Record<string, EditorLocation> = {};
  readonly runs: Record<string, ShowScenario> = {};
  readonly curl = new Map<string, () => string>();

  constructor(
    private readonly call: ShownCall,
    private readonly locate: (location: Location) => EditorLocation,
  ) {}

  private text(pieces: readonly Piece[]) {
    return rowOf(["", pieces], this.call.hide).pieces;
  }

  private argumentRows(args: Fields) {
    return [...args].map(([name, value]) => rowOf([name, jsonPieces(value)], this.call.hide));
  }

  private place(id: string, path: string, { start, end }: Span): string {
    this.places[id] = this.locate({ path, start, end });
    return id;
  }

  private changes({ before, after }: FinishedRun): StoreChange[] {
    const json = (value: Value) =>
      this.text(
        jsonPieces(value).map(({ text, standIn }) => ({
          text,
          standIn,
          token: standIn ? "Nobody has given this value." : undefined,
        })),
      );
    return [...after].flatMap(([key, value]) => {
      const old = before.get(key);
      return old !== undefined && identical(old, value)
        ? []
        : { key, before: old === undefined ? undefined : json(old), after: json(value) };
    });
  }

  private steps(runId: string, shown: ShownRun): TranscriptStep[] {
    const { file, steps, run, exchanges, hide } = shown;
    return panelSteps(shown).map((step, index) => {
      const { path } = step;
      const id = this.place(`${runId} ${path}`, file.document.path, headOfStep(steps.get(path)));
      const heard = run.steps[index]?.heard;
      this.curl.set(id, () => curlOf(shown, path));
      const requests = exchanges.filter(({ call }) => call.path === path && "request" in call);
      return {
        ...step,
        id,
        heard: heard ? [rowOf(heard, hide)] : [],
        statuses: requests.map(({ reply }) => hide(statusOf(reply))),
      };
    });
  }

  private run(id: string, event: FinishedRun, where: string): RunEvent {
    const { document, tool, agent, hook, run } = event;
    const shown = this.call.shown(event);
    const name = tool.name?.value ?? hook ?? "";
    const told = isList(run.model) ? describeOutcome(run, shown.hide).told : undefined;
    this.place(id, document.path, tool.name ?? headOf(tool.node));
    this.runs[id] = { uri: this.places[id]?.uri ?? "", tool: name, scenario: scenarioOfRun(where, shown) };
    return {
      kind: "run",
      id,
      agent: agent.name,
      name,
      hook,
      // A hook's only argument is what the person has just said.
      args: hook ? [] : this.argumentRows(fieldsOf(shown.setup.given.get(ARGUMENTS))),
      steps: this.steps(id, shown),
      changes: this.changes(event),
      told: told && withNamedResults(told, shown.captions),
      error: run.error === null ? undefined : shown.hide(run.error),
    };
  }

  /** The line on which an agent gets the call. `events` has its prompt, unless it has none or only goes on. */
  private arrival(agent: string, verb: string, events: readonly CallEvent[], id: string): TranscriptEvent {
    const prompt = events.find((each) => each.kind === "prompt" && each.agent.name === agent);
    if (prompt?.kind !== "prompt") return { kind: "agent", agent, verb };
    this.place(
      id,
      prompt.document.path,
      sourceSpan(prompt.agent.definition.prompt as StringNode, { start: 0, end: 0 }),
    );
    return { kind: "agent", id, agent, verb, prompt: this.text(piecesOf(prompt.text)) };
  }

  /** A handoff or a task has no run of its own, and nor has a turn that cannot happen. */
  private header({ turn, action, previous }: CallState): RunEvent[] {
    if (turn.kind !== "tool" || action?.kind === "tool") return [];
    const agent = previous?.agent.agent.name ?? "";
    return [{ kind: "run", agent, name: turn.name, args: this.argumentRows(turn.args), steps: [], changes: [] }];
  }

  events({ state }: ShownStage, position: number): TranscriptEvent[] {
    const { events, turn } = state;
    const where =
      turn.kind === "start"
        ? "the start of the call"
        : turn.kind === "hang-up"
          ? "the end of the call"
          : `turn ${position} of the call`;
    const lines: TranscriptEvent[] = this.header(state);
    if (turn.kind === "start") lines.push(this.arrival(this.call.agent, "answers", events, `${position}`));
    // The next agent's line waits until the `on_exit` of the one that leaves has been shown.
    let waiting: { line: TranscriptEvent; from: CallAgent } | undefined;
    for (const [index, event] of events.entries()) {
      const id = `${position}.${index}`;
      if (event.kind === "prompt") continue;
      if (waiting && !("agent" in event && event.agent === waiting.from)) {
        if (event.kind !== "end" || event.reason === "left") lines.push(waiting.line);
        waiting = undefined;
      }
      if (event.kind === "run") lines.push(this.run(id, event, where));
      else if (event.kind === "end") lines.push({ kind: "end", text: ENDINGS[event.reason] });
      else if (event.kind === "unknown-hook")
        lines.push({
          kind: "warning",
          text: `No file of the project has the ${tick(event.hook)} hook, so what it does is not shown.`,
        });
      else if ("from" in event) {
        const verb = event.kind === "handoff" ? "takes over" : event.kind === "task" ? "starts, as a task" : "goes on";
        waiting = { line: this.arrival(event.to, verb, events.slice(index), id), from: event.from };
      } else if (asText(event.text) !== "")
        lines.push({ kind: "speech", agent: event.agent.name, text: this.text(piecesOf(event.text)) });
    }
    return waiting ? [...lines, waiting.line] : lines;
  }
}
