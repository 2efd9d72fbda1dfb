// Chooses which of a tool's explored runs are worth a scenario, and which of those the tool has a scenario for already.
import { entry } from "../collections";
import { ARGUMENTS, type Dialect } from "../model/dialect";
import { jsonText } from "../model/print";
import { dig, fieldsOf, listIn, scalarsIn, textAt, type Value } from "../model/value";
import { identical } from "../scenarios/judging/matching";
import type { ToolRun } from "../scenarios/test-run";
import { hasArgumentChange } from "./changes";
import { nameOfRead } from "./gaps";
import { type Change, callsWithUnknownReply, pathOf, stepsOf } from "./outcome";
import { bodyOf, hasFailed } from "./replies";
import type { ExploredRun } from "./search";
import { nameFrom } from "./story";

/** Runs that would each do for the same scenario. The first that can be recorded is saved. */
export type Alternatives = readonly ExploredRun[];

const WEEK = 7 * 24 * 60 * 60 * 1000;
/** A text that changes with the time of day more often than this is the time itself, and no decision. */
const MOST_PERIODS = 4;

const lastChange = ({ changes }: ExploredRun): Change | undefined => changes.at(-1);
const failuresIn = ({ exchanges }: ToolRun) => exchanges.filter(({ reply }) => hasFailed(reply)).length;

function momentOf({ document, given }: ToolRun): number {
  const { clock = "" } = (document.dialect as Dialect).scenarios;
  return Date.parse(textAt(given, clock) ?? "");
}

/** Whether the run of a scenario has the change that an explored run is about. */
function hasChangeOf(explored: ExploredRun, known: ToolRun): boolean {
  const change = lastChange(explored);
  switch (change?.kind) {
    case undefined:
      return true;
    case "left-out":
    case "choice":
      return hasArgumentChange(known.given, change);
    case "fails":
      return failuresIn(known) > 0;
    case "empty":
      return known.exchanges.some(({ reply }) => listIn(dig(bodyOf(reply), change.path))?.length === 0);
    case "hour":
    case "day":
      return (momentOf(known) - momentOf(explored)) % WEEK === 0;
    case "given": {
      const given = fieldsOf(explored.scenario().get("given"));
      return [...given].every(([name, value]) => name === ARGUMENTS || identical(value, known.given.get(name)));
    }
  }
}

const booleansIn = (value: Value | undefined) => scalarsIn(value).filter((each) => typeof each === "boolean");

/**
 * For runs that differ only in their clock: a text for each, which differs where the tool decides otherwise.
 * Code often decides with no `if` after it, so what it returns counts besides the path.
 */
function decisionsOf(runs: readonly ToolRun[]): string[] {
  const results = runs.map(({ run }) => run.steps.map(({ result }) => result ?? null));
  const whole = results.map((each) => jsonText(each));
  const isDecision = new Set(whole).size <= MOST_PERIODS;
  return runs.map((run, at) => `${pathOf(run)} ${isDecision ? whole[at] : booleansIn(results[at])}`);
}

/** The runs on each side of an hour at which the tool decides otherwise. */
function aroundHours(hours: readonly ExploredRun[]): Alternatives[] {
  const decisions = decisionsOf(hours);
  const differs = (at: number, other: number) => other in decisions && decisions[other] !== decisions[at];
  return hours.filter((_, at) => differs(at, at - 1) || differs(at, at + 1)).map((run) => [run]);
}

/** The days on which the tool decides otherwise than on the sample's day, by what it decides. */
function otherDays(baseline: ToolRun, days: readonly ExploredRun[]): Alternatives[] {
  const [usual, ...decisions] = decisionsOf([baseline, ...days]);
  const groups = new Map<string | undefined, ExploredRun[]>();
  for (const [at, run] of days.entries()) if (decisions[at] !== usual) entry(groups, decisions[at], () => []).push(run);
  return [...groups.values()];
}

/** An `if` on an unknown value goes both ways at each moment. The way that it goes is no decision of the clock. */
const guessesOtherwise = ({ run }: ToolRun, baseline: ToolRun) =>
  run.steps.some(
    ({ assumed, path, branch }) =>
      assumed && baseline.run.steps.some((each) => each.path === path && each.branch !== branch),
  );

/** Collects the explored runs of one tool. */
export class RunChoice {
  /** By path, and then by kind of change. Runs with no change are under `undefined`. */
  private readonly byPath = new Map<string, Map<string | undefined, ExploredRun[]>>();
  private readonly byBaseline = new Map<ToolRun, { hour: ExploredRun[]; day: ExploredRun[] }>();

  add(run: ExploredRun): void {
    const kind = lastChange(run)?.kind;
    if (kind === "hour" || kind === "day") {
      if (!run.baseline || guessesOtherwise(run, run.baseline)) return;
      const runs = entry(this.byBaseline, run.baseline, () => ({ hour: [], day: [] }))[kind];
      if (!runs.some((each) => momentOf(each) === momentOf(run))) runs.push(run);
      return;
    }
    // Once a request fails, another argument adds nothing to the test of that failure.
    const isSecondChange = kind !== "fails" && failuresIn(run) > 0;
    const kinds = entry(this.byPath, pathOf(run), () => new Map());
    entry(kinds, isSecondChange ? undefined : kind, () => []).push(isSecondChange ? { ...run, changes: [] } : run);
  }

  /** The scenarios that are wanted, plain ones first. */
  wanted(): Alternatives[] {
    const groups = [...this.byPath.values()].flatMap((kinds) => [...kinds]);
    const ofClock = [...this.byBaseline].flatMap(([baseline, { hour, day }]) => [
      ...aroundHours(hour),
      ...otherDays(baseline, day),
    ]);
    const plain = groups.filter(([kind]) => kind === undefined);
    const changed = groups.filter(([kind]) => kind !== undefined);
    return [...[...plain, ...changed].map(([, runs]) => runs), ...ofClock];
  }
}

/** Whether one of the runs of a tool's scenarios already shows what these runs would. */
export function isCovered(runs: Alternatives, known: readonly ToolRun[]): boolean {
  const path = pathOf(runs[0] as ExploredRun);
  return known.some((each) => pathOf(each) === path && runs.some((run) => hasChangeOf(run, each)));
}

/** A saved reply would count as a fact about the API from then on, so none is made up. */
export const canBeSaved = (run: ExploredRun): boolean => !run.isFaulty && callsWithUnknownReply(run).length === 0;

/** The last test on a run's way, as a clause: "without userdata.booking". Undefined if it met no `if`. */
function branchClause(run: ToolRun): string | undefined {
  const last = stepsOf(run).findLast(({ record }) => record.branch !== undefined);
  if (!last) return undefined;
  const { step, record } = last;
  const holds = record.branch === "then";
  if (step.tests) return `${holds ? "with" : "without"} ${nameOfRead(step.tests)}`;
  return `${holds ? "if" : "unless"} ${step.summary().replace(/\{\{\s*|\s*\}\}/g, "")}`;
}

/** A name that says what is special about a run, and that is not `taken`. */
export function nameFor(run: ExploredRun, taken: ReadonlySet<string>): string {
  const [change, branch] = [lastChange(run), branchClause(run)];
  const name = change || !branch ? run.name() : nameFrom([branch]);
  const detail = change?.kind === "day" ? change.now.slice(11, 16) : change && branch;
  const names = [name, ...(detail ? [nameFrom([`${name}, ${detail}`])] : [])];
  for (let count = 2; names.every((each) => taken.has(each)); count++) names.push(`${name} (${count})`);
  return names.find((each) => !taken.has(each)) as string;
}
