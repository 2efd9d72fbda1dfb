// A played call for `preview`: as a transcript for people, and as JSON.

import { asText, jsonPieces, piecesOf } from "../../../model/print";
import { fieldsOf, fromRecord } from "../../../model/value";
import { inTurn } from "../../../protocol/testing";
import { runRecord } from "../../../run/record";
import type { LabelledText } from "../../../run/run";
import type { CallPreview, Passage } from "../../../scenarios/calls";
import { type CallEvent, type CallState, type EndReason, heardIn, holderOf, runOfTurn, runsIn } from "../call";
import { type KindName, kindNamed } from "../operations";
import { SESSIONS } from "../tokens/sessions";
import { callOutcome, obstacleIn } from "./call-test";
import type { PlayedCall, PlayedTurn } from "./play-call";

const line = (label: string, text: string): LabelledText => [label, [{ text }]];

const ENDINGS: Record<EndReason, string> = {
  "hang-up": "The person hangs up.",
  end_call: "The agent ends the call.",
  transfer: "The call is transferred.",
  left: "The call leaves this project.",
};

function runLines(event: CallEvent & { kind: "run" }): LabelledText[] {
  const { run, hook, tool, agent, before, after } = event;
  const spoken = new Set<KindName | undefined>(["say", "generate_reply", "handoff", "end_call"]);
  const others = run.effects.filter((effect) => !spoken.has(kindNamed(asText(effect.get("kind") ?? ""))));
  const changed = [...after].filter(([key, value]) => before.get(key) !== value);
  return [
    ...(hook ? [line("hook", `${hook}: ${tool.name?.value ?? ""}`)] : []),
    ...run.requests.map(({ method, url }): LabelledText => [method, url.pieces]),
    ...changed.map(([key, value]): LabelledText => ["stores", [{ text: `userdata.${key} = ` }, ...jsonPieces(value)]]),
    ...others.map((effect): LabelledText => {
      const settings = [...effect].filter(([name]) => name !== "kind");
      const [[, first = ""] = []] = settings;
      return [
        asText(effect.get("kind") ?? ""),
        settings.length === 1 ? piecesOf(first) : jsonPieces(new Map(settings)),
      ];
    }),
    ...heardIn(event).map(([label, pieces]): LabelledText => [label === "said" ? agent.name : label, pieces]),
    ...(hook && run.error !== null ? [line("hook failed", run.error)] : []),
    ...(Array.isArray(run.model) ? [["model gets", jsonPieces(run.model)] as const] : []),
  ];
}

function linesOf(event: CallEvent): LabelledText[] {
  switch (event.kind) {
    case "run":
      return runLines(event);
    case "prompt":
    case "unknown-hook":
      return [];
    case "greeting":
    case "message":
      return heardIn(event).map(([, pieces]) => [event.agent.name, pieces]);
    case "handoff":
      return [line("handoff", `${event.to} takes over from ${event.from.name}.`)];
    case "task":
      return [line("task", `${event.to} starts.`)];
    case "task-end":
      return [line("task", `${event.from.name} ends, and ${event.to} goes on.`)];
    case "end":
      return [line("end", ENDINGS[event.reason])];
  }
}

const errorOf = (state: CallState, played?: PlayedTurn) => obstacleIn(state, played) ?? state.failure?.message;

function turnPassage(played: PlayedTurn, index: number): Passage {
  const { state } = played;
  const { turn, events } = state;
  const args: LabelledText[] = turn.kind === "tool" && turn.args.size > 0 ? [["args", jsonPieces(turn.args)]] : [];
  const said: LabelledText[] = turn.kind === "user" ? [["person", piecesOf(turn.text)]] : [];
  return {
    title: `${index + 1}. ${turn.kind === "tool" ? `The model calls ${turn.name}` : "The person speaks"}`,
    lines: [...said, ...args, ...events.flatMap(linesOf)],
    error: errorOf(state, played),
  };
}

function turnRecord(played: PlayedTurn) {
  const { turn } = played.state;
  const head = turn.kind === "tool" ? { tool: turn.name, args: turn.args } : { user: played.turn.user };
  const error = errorOf(played.state, played) ?? null;
  const agent = holderOf(played.state.previous ?? played.state).agent.name;
  return new Map([
    ...fieldsOf(fromRecord({ ...head, agent })),
    ...runRecord({ ...runOfTurn(played.state), ok: error === null, error }),
  ]);
}

export function previewOfCall({ start, turns, end }: PlayedCall): CallPreview {
  const passage = (title: string, state: CallState) => ({
    title,
    lines: state.events.flatMap(linesOf),
    error: errorOf(state),
  });
  const [opening, closing] = [passage(`The start of ${SESSIONS[start.session].noun}`, start), passage("The end", end)];
  const middle = turns.map(turnPassage);
  const failed = middle.findIndex(({ error }) => error !== undefined);
  const turn = { number: failed + 1, tool: turns[failed]?.turn.tool };
  const error = opening.error ?? (failed < 0 ? closing.error : inTurn(turn, middle[failed]?.error ?? "")) ?? null;
  return {
    error,
    passages: [opening, ...middle, ...(closing.lines.length > 0 ? [closing] : [])],
    runs: [start, ...turns.map(({ state }) => state), end]
      .flatMap(({ events }) => runsIn(events))
      .map(({ run }) => run),
    record: new Map([
      ...fieldsOf(fromRecord({ ok: error === null, error, turns: turns.map(turnRecord) })),
      ...callOutcome(end),
    ]),
  };
}
