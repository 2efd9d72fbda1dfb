// Makes a scenario's `expect` say what happened.
import { jsonText } from "../../model/print";
import type { Fields, Value } from "../../model/value";
import { inTurn, type TurnLabel } from "../../protocol/testing";
import { field } from "../../syntax/node";
import type { Hide } from "../../text/credentials";
import { runName } from "../judging/causes";
import { ABSENT } from "../judging/matching";
import { expectsFailure, failsUnexpectedly, mismatchesIn, obstaclesIn, ownRunOf } from "../judging/verdict";
import { neverStarted, type Stage, type TestRun } from "../test-run";
import type { ScenarioChanges } from "./editor";
import { redacted } from "./redaction";

/** One value of a scenario that an update changes: `expected` stood there, and `actual` does now. */
export interface ValueChange {
  readonly turn?: TurnLabel;
  readonly path: readonly string[];
  readonly expected: Value;
  readonly actual: Value;
}

function obstacleToStage(test: TestRun, stage: Stage, isFirstRecord: boolean): string | undefined {
  const [obstacle] = obstaclesIn(test, stage);
  if (obstacle) return obstacle.message;
  if (expectsFailure(stage.section)) return undefined;
  const own = ownRunOf(stage);
  if (own && neverStarted(own.run)) return `the run never started: ${own.run.error}`;
  for (const toolRun of stage.runs) {
    const crash = toolRun.run.steps.find(({ failure }) => failure?.kind === "crash")?.failure;
    const advice = toolRun === own && crash === own.run.failure ? '. If it should, expect `"ok": false`' : "";
    if (crash) return `${test.scenario.call ? runName(toolRun) : "the code"} crashed: ${crash.message}${advice}`;
  }
  // A turn that used to work and now fails is what a call is there to catch.
  if (isFirstRecord || !failsUnexpectedly(stage) || stage.section.expect?.has("ok")) return undefined;
  return `the turn failed: ${stage.error}. If it should, expect \`"ok": false\``;
}

/** Why a run must not be recorded as the right result. */
export function obstacleToRecording(test: TestRun, isFirstRecord: boolean): string | undefined {
  for (const stage of test.stages) {
    const obstacle = obstacleToStage(test, stage, isFirstRecord);
    if (obstacle !== undefined) return inTurn(stage.turn, obstacle);
  }
  return undefined;
}

/** The parts that a first `expect` has. A turn gets one only to say that it fails. */
function firstExpect({ dialect, scenario }: TestRun, { turn, error, outcome }: Stage): Fields | undefined {
  if (!outcome) return undefined;
  if (turn) return error === undefined ? undefined : new Map([["ok", false]]);
  const { recorded, recordedOfCall = [] } = dialect.scenarios;
  const parts = scenario.call ? recordedOfCall : ["ok", "requests", ...recorded];
  return new Map(parts.map((part) => [part, outcome.get(part) ?? null]));
}

/** Writes a stage's whole `expect`. */
export function writeFirstExpect(test: TestRun, stage: Stage, changes: ScenarioChanges, hide: Hide): ValueChange[] {
  const { section, turn } = stage;
  const first = firstExpect(test, stage);
  if (!first) return [];
  const [old, parts] = [field(section.node, "expect"), redacted(first, "", hide) as Fields];
  if (old) changes.replace(old, parts);
  else changes.addMember(section.node, "expect", parts);
  return [...parts].map(([part, actual]) => ({ turn, path: [part], expected: ABSENT, actual }));
}

/** Rewrites the parts of a stage's `expect` that do not hold. */
export function mendExpect(stage: Stage, changes: ScenarioChanges, hide: Hide): ValueChange[] {
  return mismatchesIn(stage).map(({ path, node, expected, actual: raw }) => {
    const actual = redacted(raw, path.at(-1) as string, hide);
    changes.replace(node, actual);
    return { turn: stage.turn, path, expected, actual };
  });
}

/** Stops the scenario's clock at the moment of the run. */
export function stopClock({ scenario }: TestRun, name: string, moment: string, changes: ScenarioChanges): ValueChange {
  const given = field(scenario.node, "given");
  if (given) changes.append(given, name, moment);
  else changes.addMember(scenario.node, "given", new Map([[name, moment]]));
  return { path: ["given", name], expected: ABSENT, actual: moment };
}

export const holdsCredential = (value: Value, hide: Hide): boolean => hide(jsonText(value)) !== jsonText(value);
