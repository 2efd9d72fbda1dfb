// All that the panel shows of a whole call.
import { callTestOf, runsIn, SESSION_STORE, SESSIONS } from "../../../dialects/calls";
import type { Location } from "../../../model/finding";
import type { FileInProject } from "../../../project/file-in-project";
import { type EditorLocation, isRefusal, type Refusal } from "../../../protocol/common";
import type { PreviewChoice } from "../../../protocol/preview";
import { type CallPreview, type TranscriptTurn, WHOLE_CALL } from "../../../protocol/transcript";
import type { Host } from "../../../run/world";
import { mismatchesIn } from "../../../scenarios/judging/verdict";
import type { Stage } from "../../../scenarios/test-run";
import type { Hide } from "../../../text/credentials";
import { capitalised, clip, tick } from "../../../text/words";
import { differenceOf } from "../../testing/difference";
import { toolNames } from "../selection";
import { replyOwnersOf } from "../shown-run";
import type { WithCurl } from "../steps";
import { playEdited, type ShownStage } from "./edited-call";
import { TranscriptWriter } from "./events";
import { formOfStage, nextIn } from "./forms";

const LONGEST_VALUE = 80;

function unmetIn(stage: Stage, hide: Hide): string[] {
  return mismatchesIn(stage).map((mismatch) => {
    const { path, expected, actual } = differenceOf(mismatch, hide);
    return `The scenario expects ${clip(expected, LONGEST_VALUE)} at ${tick(path)}, but the call has ${clip(actual, LONGEST_VALUE)}.`;
  });
}

/** `locate` turns a place in a file of the project into the editor's terms. */
export async function transcriptOf(
  file: FileInProject,
  choice: PreviewChoice,
  host: Host,
  locate: (location: Location) => EditorLocation,
): Promise<WithCurl<CallPreview> | Refusal> {
  const call = await playEdited(file, choice, host);
  if (isRefusal(call)) return call;
  const { stages, played, hide } = call;
  const isEdited = choice.turns !== undefined || Object.keys(choice.values).length > 0;
  const test = isEdited ? undefined : callTestOf(file, call.scenario, played);
  const writer = new TranscriptWriter(call, locate);

  const turnOf = (stage: ShownStage, position: number): TranscriptTurn => {
    const { state, turn, like } = stage;
    const lacksLike =
      turn?.like !== undefined && !like && state.action
        ? `\`${turn.tool}\` has no scenario \`${turn.like}\``
        : undefined;
    const error = lacksLike ?? state.failure?.message;
    return {
      said: turn && turn.tool === undefined ? hide(turn.user ?? "") : undefined,
      events: writer.events(stage, position),
      error: error && capitalised(hide(error)),
      unmet: test ? unmetIn(test.stages[position] as Stage, hide) : [],
      isGuess: runsIn(state.events).some(({ run }) => run.steps.some(({ assumed }) => assumed)),
      groups: formOfStage(call, stage),
      next: nextIn(call, state),
    };
  };

  const runs = stages.flatMap(({ state }) => runsIn(state.events)).map(call.shown);
  const owners = runs.flatMap((run) => replyOwnersOf(run, choice));
  return {
    tools: toolNames(file.document),
    tool: WHOLE_CALL,
    scenarios: call.scenarios.map(({ name }) => name),
    scenario: call.chosen?.name,
    store: SESSION_STORE,
    session: SESSIONS[played.start.session].noun,
    turns: stages.map(turnOf),
    draft: call.draft,
    now: call.now,
    places: writer.places,
    runs: writer.runs,
    curlOf: (id) => writer.curl.get(id)?.() ?? "",
    replyOwners: [...new Map(owners.map((owner) => [owner.id, owner])).values()],
  };
}
