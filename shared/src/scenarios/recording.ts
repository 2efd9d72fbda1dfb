// Makes a scenario's `expect` say what happened.
import { jsonText } from "../model/print";
import type { Fields, Value } from "../model/value";
import type { Edit } from "../syntax/edits";
import { inlineJson } from "../syntax/insert";
import { field, membersOf, type Node } from "../syntax/node";
import type { Hide } from "../text/credentials";
import { assertsNothing, type Mismatch, mismatches, outcomeOf } from "./expectation";
import { ABSENT } from "./matching";
import { redacted } from "./redaction";
import { partOf } from "./scenario";
import { guessIn, lackingReplies, neverStarted, type Trial } from "./trial";
import type { ScenarioWriter } from "./writing";

export interface Recording {
  /** Each as what stood there, and what does now. */
  readonly changes: readonly Mismatch[];
  readonly edits: readonly Edit[];
}

/** Why a run says nothing about the tool that is worth keeping. */
export function obstacleToRecording(trial: Trial): string | undefined {
  const { run } = trial;
  if (neverStarted(run)) return `the run never started: ${run.error}`;
  return [...lackingReplies(trial, run.unanswered.slice(0, 1)), ...guessIn(trial)][0]?.message;
}

/** The parts that a new `expect` gets. */
function firstExpect({ dialect, run }: Trial): Fields {
  const outcome = outcomeOf(run);
  return new Map(["ok", "requests", ...dialect.scenarios.recorded].map((part) => [part, outcome.get(part) ?? null]));
}

function clockEdits(scenario: Node, name: string, moment: string, writer: ScenarioWriter): Edit[] {
  const given = field(scenario, "given");
  if (given) return writer.append(given, [[name, moment]]);
  const next = membersOf(scenario).find(({ key }) => ["replies", "results", "expect"].includes(key.value));
  const neighbour = next ?? (scenario.children[0] as Node);
  return [writer.beside(neighbour, next ? "before" : "after", `"given": ${inlineJson({ [name]: moment })}`)];
}

/** Sets `given`'s clock to the run's, where that was the real one. */
export function stoppedClock({ scenario, dialect, setup, run }: Trial, writer: ScenarioWriter): Recording | undefined {
  const { clock } = dialect.scenarios;
  if (clock === undefined || run.clock === undefined || setup.given.has(clock)) return undefined;
  return {
    changes: [{ path: ["given", clock], node: scenario.node, expected: ABSENT, actual: run.clock }],
    edits: clockEdits(scenario.node, clock, run.clock, writer),
  };
}

function newExpect(trial: Trial, writer: ScenarioWriter, hide: Hide): Recording {
  const { node } = trial.scenario;
  const old = field(node, "expect");
  const parts = redacted(firstExpect(trial), "", hide) as Fields;
  return {
    changes: [...parts].map(([part, actual]) => ({ path: [part], node, expected: ABSENT, actual })),
    edits: old ? [writer.replace(old, parts)] : writer.append(node, [["expect", parts]]),
  };
}

function mendedExpect(trial: Trial, expect: Fields, writer: ScenarioWriter, hide: Hide): Recording {
  const changes = mismatches(field(trial.scenario.node, "expect") as Node, expect, trial.run).map((each) => ({
    ...each,
    actual: redacted(each.actual, each.path.at(-1) as string, hide),
  }));
  return { changes, edits: changes.map(({ node, actual }) => writer.replace(node, actual)) };
}

const holdsCredential = (value: Value, hide: Hide) => hide(jsonText(value)) !== jsonText(value);

/** Rewrites what failed, or writes a first `expect`. Failing that, says why it cannot. */
export function record(trial: Trial, writer: ScenarioWriter, hide: Hide): Recording | string {
  const expect = partOf(trial.scenario.node, "expect");
  const recording =
    expect && !assertsNothing(expect) ? mendedExpect(trial, expect, writer, hide) : newExpect(trial, writer, hide);
  if (recording.changes.length === 0) return recording;
  const leak = recording.changes.find(({ actual }) => holdsCredential(actual, hide));
  return obstacleToRecording(trial) ?? (leak ? `\`${leak.path.join(".")}\` would hold a credential` : recording);
}
