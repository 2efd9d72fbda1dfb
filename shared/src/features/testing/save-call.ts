// The call that the panel shows, as a scenario to save.
import { entry, unlessEmpty } from "../../collections";
import { callTestOf, runsIn } from "../../dialects/calls";
import { ARGUMENTS } from "../../model/dialect";
import { type Fields, fieldsOf, fromRecord, listIn, type Value, valueIn } from "../../model/value";
import type { FileInProject } from "../../project/file-in-project";
import { isRefusal, type Refusal } from "../../protocol/common";
import { isReplyField, type PreviewChoice } from "../../protocol/preview";
import type { Unsaved } from "../../protocol/testing";
import type { Host } from "../../run/world";
import { givenIn, NOTHING, sharedGivenOf, type Turn } from "../../scenarios/scenario";
import type { TestRun } from "../../scenarios/test-run";
import { answersOf, givenOver } from "../../scenarios/writing/replay";
import { playEdited, type ShownCall, type ShownStage } from "../preview/call/edited-call";
import { formOfStage } from "../preview/call/forms";
import { ARGUMENT_PREFIX } from "../preview/call/turn-inputs";
import { missingValues } from "../preview/missing-values";
import { firstDifference, type Saveable } from "./saveable";

const hasEdit = ({ values }: ShownStage, holds: (name: string) => boolean) => Object.keys(values).some(holds);

/** The reply that each request of some stages got, under the keys that a scenario writes. */
function repliesIn(call: ShownCall, stages: readonly ShownStage[]): Fields {
  const lists = new Map<string, Value[]>();
  for (const { exchanges, run, dialect, tool } of stages.flatMap(({ state }) => runsIn(state.events)).map(call.shown)) {
    for (const [key, reply] of answersOf(exchanges, run, dialect, tool).replies)
      entry(lists, key, () => []).push(...(listIn(reply) ?? [reply]));
  }
  return new Map([...lists].map(([key, list]) => [key, list.length > 1 ? list : (list[0] as Value)]));
}

/** What a turn's `args` must say, over those of the scenario that it is like. */
function argumentsOf(call: ShownCall, { state, like }: ShownStage): Fields {
  const [own] = state.action?.kind === "tool" ? runsIn(state.events) : [];
  const used = own
    ? fieldsOf(call.shown(own).setup.given.get(ARGUMENTS))
    : state.turn.kind === "tool"
      ? state.turn.args
      : NOTHING;
  return givenOver(fieldsOf(like && givenIn(like).get(ARGUMENTS)), used, false);
}

/** The turn as it was written, but for the parts that have been edited. */
function writtenTurn(call: ShownCall, stage: ShownStage): Value {
  const { node, user, tool, like, args, replies, expect } = stage.turn as Turn;
  const parts = {
    user,
    tool,
    like,
    args: hasEdit(stage, (name) => name.startsWith(ARGUMENT_PREFIX)) ? unlessEmpty(argumentsOf(call, stage)) : args,
    replies: hasEdit(stage, isReplyField) ? unlessEmpty(repliesIn(call, [stage])) : replies,
    // The user has seen the failure and still saves it. Without `"ok": false`, recording could refuse it.
    expect: stage.state.failure ? new Map(expect).set("ok", false) : expect,
  };
  const others = [...fieldsOf(valueIn(node))].filter(([key]) => !(key in parts));
  return new Map([...fieldsOf(fromRecord(parts)), ...others]);
}

function partsOf(call: ShownCall, shown: TestRun): Fields {
  const { scenario, stages, file } = call;
  const clock = shown.dialect.scenarios.clock;
  const given =
    clock && shown.clock && !scenario.given.has(clock)
      ? new Map(scenario.given).set(clock, shown.clock)
      : scenario.given;
  const ends = stages.filter(({ turn }) => !turn);
  const edited = ends.some((stage) => hasEdit(stage, isReplyField)) ? repliesIn(call, ends) : NOTHING;
  const exchanges = [...call.played.worlds.values()].flatMap((world) => world.exchanges);
  const asked = new Set(exchanges.flatMap(({ key, source }) => (source === scenario.replies ? key : [])));
  const kept = [...(scenario.replies ?? [])].filter(([key]) => asked.has(key) && !edited.has(key));
  return fieldsOf(
    fromRecord({
      given: unlessEmpty(givenOver(sharedGivenOf(file.scenarioFile), given)),
      replies: unlessEmpty(new Map([...edited, ...kept])),
      call: stages.filter(({ turn }) => turn).map((stage) => writtenTurn(call, stage)),
    }),
  );
}

/** Says which stage a refusal is about, so that the panel can open its form. */
function atStage(position: number, { stages }: ShownCall, unsaved: Unsaved): Unsaved {
  const where = position === 0 ? "at its start" : position === stages.length - 1 ? "at its end" : `in turn ${position}`;
  return { ...unsaved, refusal: `${where}, ${unsaved.refusal}`, turn: position };
}

function obstacleTo(call: ShownCall, shown: TestRun): Unsaved | undefined {
  for (const [position, stage] of call.stages.entries()) {
    const impossible = shown.stages[position]?.obstacle;
    if (impossible !== undefined) return atStage(position, call, { refusal: impossible });
    for (const run of runsIn(stage.state.events)) {
      const missing = missingValues(call.shown(run), () => formOfStage(call, stage));
      if (missing) return atStage(position, call, missing);
    }
  }
  return undefined;
}

export async function saveableCall(
  file: FileInProject,
  choice: PreviewChoice,
  host: Host,
): Promise<Saveable | Refusal> {
  const call = await playEdited(file, choice, host);
  if (isRefusal(call)) return call;
  const shown = callTestOf(file, call.scenario, call.played);
  return {
    noun: "call",
    hide: call.hide,
    scenarios: call.scenarios,
    obstacle: obstacleTo(call, shown),
    parts: () => partsOf(call, shown),
    difference(test) {
      for (const [position, { outcome }] of shown.stages.entries()) {
        const saved = test.stages[position];
        const found =
          saved?.obstacle === undefined ? firstDifference(outcome, saved?.outcome) : { refusal: saved.obstacle };
        if (found) return atStage(position, call, found);
      }
      return undefined;
    },
  };
}
