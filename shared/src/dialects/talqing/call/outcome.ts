// What a turn, or a whole call, comes to: the values that a scenario's `expect` is held to.
import { asText, piecesOf } from "../../../model/print";
import { type Fields, fieldsOf, fromRecord } from "../../../model/value";
import type { LabelledText, Run } from "../../../run/run";
import { type CallEvent, type CallState, historyOf, holderOf, runsIn } from "./state";

function effectsOf(event: CallEvent, next: CallEvent | undefined): readonly Fields[] {
  if (event.kind === "run") return event.run.effects;
  if (event.kind === "handoff") return event.effect ? [event.effect] : [];
  // A handoff's message is a field of the handoff's own effect.
  const kind = event.kind === "greeting" ? "greeting" : event.kind === "message" && next?.kind === "task" && "say";
  return kind && "text" in event && asText(event.text) ? [fieldsOf(fromRecord({ kind, text: event.text }))] : [];
}

/** Everything besides requests that some events did, in order. */
const effectsIn = (events: readonly CallEvent[]): Fields[] =>
  events.flatMap((event, index) => effectsOf(event, events[index + 1]));

/** What the person heard in one event. */
export function heardIn(event: CallEvent): readonly LabelledText[] {
  if (event.kind === "run") return event.run.heard;
  const isSpoken = (event.kind === "greeting" || event.kind === "message") && asText(event.text) !== "";
  return isSpoken ? [["said", piecesOf(event.text)]] : [];
}

/**
 * The last turn as one run. It has the `steps`, `tooldata` and `model` of the tool that the model called, or of the hook
 * that a user's turn ran. Its requests, effects and `userdata` take in all that followed, such as a handoff's hooks.
 */
export function runOfTurn({ turn, events, failure, userdata }: CallState): Run {
  const runs = runsIn(events).map(({ run }) => run);
  const [first] = events;
  const own = first?.kind === "run" && (turn.kind === "user" || !first.hook) ? first.run : undefined;
  return {
    ok: !failure,
    failure,
    error: failure?.message ?? null,
    steps: own?.steps ?? [],
    stores: new Map([...(own?.stores ?? [["tooldata", new Map()]]), ["userdata", userdata]]),
    requests: runs.flatMap(({ requests }) => requests),
    effects: effectsIn(events),
    heard: events.flatMap(heardIn),
    model: failure ? "error" : (own?.model ?? "nothing"),
    modelText: own?.modelText,
    unanswered: runs.flatMap(({ unanswered }) => unanswered),
    clock: runs.find(({ clock }) => clock)?.clock,
  };
}

/** The call up to a state. `agent` and `prompt` are those of the agent or the task that has it. */
export function outcomeOfCall(state: CallState) {
  const events = historyOf(state).flatMap((each) => each.events);
  const { agent, prompt } = holderOf(state);
  return {
    agent: state.leftFor ?? agent.name,
    prompt: state.leftFor === undefined ? prompt : null,
    userdata: state.userdata,
    requests: runsIn(events).flatMap(({ run }) => run.requests),
    effects: effectsIn(events),
  };
}
