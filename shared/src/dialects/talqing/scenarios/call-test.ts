// A played call in the form that scenarios are judged in: a stage for its start, for each turn, and for its end.
import type { Dialect } from "../../../model/dialect";
import { type Fields, fieldsOf, fromRecord } from "../../../model/value";
import type { FileInProject } from "../../../project/file-in-project";
import { requestRecord } from "../../../run/record";
import { outcomeOf } from "../../../scenarios/judging/expectation";
import { expectsFailure } from "../../../scenarios/judging/verdict";
import type { Scenario } from "../../../scenarios/scenario";
import type { Stage, TestRun, ToolRun } from "../../../scenarios/test-run";
import { tick } from "../../../text/words";
import { type CallState, outcomeOfCall, runOfTurn } from "../call";
import type { PlayedCall, PlayedTurn } from "./play-call";

/** The whole call, under the names that its `expect` has. */
export function callOutcome(end: CallState): Fields {
  const outcome = outcomeOfCall(end);
  return fieldsOf(fromRecord({ ...outcome, requests: outcome.requests.map(requestRecord) }));
}

function toolRunsIn({ events }: CallState, { worlds }: PlayedCall): ToolRun[] {
  return events.flatMap((event): ToolRun[] => {
    if (!("run" in event)) return [];
    const { kind, document, tool, hook, agent, input, run } = event;
    const label =
      kind === "run" ? hook && `the ${tick(hook)} hook of ${tick(agent.name)}` : `the ${kind} of ${tick(agent.name)}`;
    return [{ document, tool, label, given: input.given, run, exchanges: worlds.get(run)?.exchanges ?? [] }];
  });
}

/** Why a stage cannot be judged: the scenario asks for something impossible, or a hook has no file. */
export function obstacleIn({ events, failure }: CallState, played?: PlayedTurn): string | undefined {
  const unknown = events.find((event) => event.kind === "unknown-hook");
  if (unknown)
    return `the project has no file for the ${tick(unknown.hook)} hook of ${tick(unknown.agent.name)}, so nobody knows what it does`;
  if (!played || failure?.kind === "setup") return failure?.kind === "limit" ? undefined : failure?.message;
  const { turn, like, state } = played;
  if (turn.like !== undefined && !like) return `${tick(turn.tool ?? "")} has no scenario ${tick(turn.like)}`;
  // Talqing's own tools have no run that could be turned down, so their arguments are judged here.
  const isRefused = failure?.kind === "arguments" && state.action?.kind !== "tool";
  return isRefused && !expectsFailure(turn) ? failure.message : undefined;
}

export function callTestOf(file: FileInProject, scenario: Scenario, played: PlayedCall): TestRun {
  const { start, turns, end } = played;
  const stageOf = (state: CallState, turn?: PlayedTurn) => ({
    runs: toolRunsIn(state, played),
    obstacle: obstacleIn(state, turn),
  });
  const stages: Stage[] = [
    { section: scenario, ...stageOf(start) },
    ...turns.map((each, index) => ({
      section: each.turn,
      turn: { number: index + 1, tool: each.turn.tool },
      ...stageOf(each.state, each),
      outcome: outcomeOf(runOfTurn(each.state)),
      error: each.state.failure?.message,
    })),
    { section: scenario, ...stageOf(end), outcome: callOutcome(end) },
  ];
  const clock = [...played.worlds.keys()].find((run) => run.clock)?.clock;
  return { scenario, file, dialect: file.document.dialect as Dialect, stages, clock };
}
