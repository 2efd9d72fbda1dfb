// Tries one tool in one situation: with each of its samples, and then with one change at a time.
import { ARGUMENTS, type Dialect } from "../model/dialect";
import { type Fields, fieldsOf } from "../model/value";
import type { Run, RunInput } from "../run/run";
import type { Sandbox } from "../run/sandbox";
import type { World } from "../run/world";
import { keysOf } from "../scenarios/test-run";
import { type Exchange, replyOf } from "../scenarios/world";
import { capitalised, tick } from "../text/words";
import { argumentChanges, changedArguments, type Limiter, replyChanges } from "./changes";
import {
  type Change,
  callsWithUnknownReply,
  type Fault,
  nameOfTool,
  type Outcome,
  type Placed,
  pathOf,
  stepsOf,
} from "./outcome";
import { replierFor } from "./replier";
import { argumentJudge, fixedClock, type OtherSample, type Sample, samplesOf } from "./samples";
import { toolScenario } from "./scenario";
import type { Judge, Search } from "./search";
import { clauseOfChange, nameOfRun } from "./story";

/** How many ways through the `if`s on unknown values are followed for one run. */
const MOST_GUESSES = 16;
/** A sample that has only ever done what another sample did is dropped after this many situations, until one has a new shape. */
const TRIES_OF_SAMPLE = 3;

/** What the call, or the platform, decides of a run. */
export interface Situation {
  readonly isHook: boolean;
  /** Equal for situations that the tool most likely treats alike. The first of them gets every change, and the rest only on a new path. */
  readonly shape: string;
  /** How the situation differs from the usual one. */
  readonly changes?: readonly Change[];
  /** The run's `given`, for a sample. */
  givenFor(sample: Sample, isVaried: boolean): Fields;
  run(input: RunInput, world: World): Promise<Run>;
  /** Left out, it is the search's. */
  readonly sandbox?: Sandbox;
  /** Other moments at which to try a run that reads the clock. */
  clockChanges?(given: Fields): Change[];
}

export interface JudgedOutcome extends Outcome {
  readonly faults: readonly Fault[];
}

interface Trial {
  readonly sample: Sample;
  readonly changes: readonly Change[];
  /** The branch to take at each step whose test has only a stand-in. */
  readonly guesses: ReadonlyMap<string, string>;
  readonly baseline?: Outcome;
}

const isOnReply = ({ kind }: Change) => kind === "fails" || kind === "empty";

export const hitLimit = ({ run }: Outcome): boolean =>
  [run, ...run.steps].some(({ failure }) => failure?.kind === "limit");

export class ToolSearch {
  /** The paths of the steps that some run has reached. */
  readonly reached = new Set<string>();
  private readonly varied = new Set<string>();
  private readonly clockPaths = new Set<string>();
  private readonly shapes = new Set<string>();
  /** How often each sample has done just what an earlier one did. A sample that has ever differed has -Infinity. */
  private readonly repeats = new Map<Sample, number>();

  private constructor(
    readonly placed: Placed,
    readonly samples: readonly Sample[],
    private readonly fits: (args: Fields) => Promise<boolean>,
    private readonly search: Search,
    private readonly judge: Judge,
  ) {}

  static async of(placed: Placed, search: Search, judge: Judge, others: readonly OtherSample[] = []) {
    const fits = argumentJudge(placed, search);
    const samples = await samplesOf(placed, search, fits, others);
    const tool = new ToolSearch(placed, samples, fits, search, judge);
    if (samples.length === 0)
      tool.noteUnexplored("no arguments could be made that fit its schema. Add a scenario that gives some.");
    return tool;
  }

  noteUnexplored(reason: string): void {
    const name = nameOfTool(this.placed.tool);
    this.search.noteUnexplored(
      this.placed.document.path,
      name === undefined ? capitalised(reason) : `${tick(name)}: ${reason}`,
    );
  }

  private readonly limited: Limiter = (all, most, what) => {
    if (all.length > most) this.noteUnexplored(`only the first ${most} ${what} were varied.`);
    return all.slice(0, most);
  };

  /** The runs of plain samples come first, and then those with one change. */
  async outcomesIn(situation: Situation): Promise<JudgedOutcome[]> {
    const isNewShape = !this.shapes.has(situation.shape);
    this.shapes.add(situation.shape);
    const outcomes: JudgedOutcome[] = [];
    const paths = new Set<string>();
    const samples = this.samples.filter((sample) => isNewShape || (this.repeats.get(sample) ?? 0) < TRIES_OF_SAMPLE);
    const trials = samples.map((sample): Trial => ({ sample, changes: [], guesses: new Map() }));
    for (const trial of trials) {
      const { sample, changes } = trial;
      if (changes.length > 0 && this.search.isAtLimit) break;
      const results = await this.guessing(trial, situation);
      if (changes.length === 0)
        this.countRepeat(
          sample,
          results.map(([outcome]) => outcome),
          outcomes,
        );
      const tried = new Set<string>();
      for (const [outcome, guesses] of results) {
        outcomes.push(outcome);
        // A changed argument or clock that leads to new requests is varied further, so that those get to fail too.
        const path = pathOf(outcome);
        const isNewPath = !paths.has(path);
        if (changes.length > 1 || changes.some(isOnReply) || (changes.length > 0 && !isNewPath)) continue;
        paths.add(path);
        const key = `${this.samples.indexOf(sample)} ${path}`;
        if (this.varied.has(key) && !(isNewShape && isNewPath)) continue;
        this.varied.add(key);
        for (const change of await this.changesOf(outcome, situation, changes.length === 0)) {
          const id = `${"slot" in change ? change.slot : ""} ${clauseOfChange(change)}`;
          if (tried.has(id)) continue;
          tried.add(id);
          trials.push({
            sample,
            changes: [...changes, change],
            guesses: isOnReply(change) ? guesses : new Map(),
            baseline: outcome,
          });
        }
      }
    }
    return outcomes;
  }

  private countRepeat(sample: Sample, own: readonly Outcome[], earlier: readonly Outcome[]): void {
    const effectOf = (outcome: Outcome) => `${pathOf(outcome)} ${this.judge.effectOf?.(outcome)}`;
    const isRepeat = own.every((outcome) => earlier.some((other) => effectOf(other) === effectOf(outcome)));
    this.repeats.set(sample, isRepeat ? (this.repeats.get(sample) ?? 0) + 1 : -Infinity);
  }

  private async changesOf(outcome: Outcome, situation: Situation, isPlain: boolean): Promise<Change[]> {
    if (!isPlain) return replyChanges(outcome, this.limited);
    const changes: Change[] = [];
    const args = fieldsOf(outcome.given.get(ARGUMENTS));
    for (const change of [...argumentChanges(outcome, this.limited), ...(this.judge.moreChanges?.(outcome) ?? [])])
      if (await this.fits(changedArguments(args, change))) changes.push(change);
    changes.push(...replyChanges(outcome, this.limited));

    const decides = stepsOf(outcome).some(({ step }) => step.code || step.branches.length > 0);
    const path = pathOf(outcome);
    if (outcome.run.clock === undefined || !decides || this.clockPaths.has(path)) return changes;
    this.clockPaths.add(path);
    return [...changes, ...(situation.clockChanges?.(outcome.given) ?? [])];
  }

  /** Runs a trial, and again for the other branch of each `if` that it had to guess. */
  private async guessing(trial: Trial, situation: Situation): Promise<[JudgedOutcome, Trial["guesses"]][]> {
    const results: [JudgedOutcome, Trial["guesses"]][] = [];
    const all = [trial.guesses];
    for (const guesses of all) {
      const outcome = await this.try({ ...trial, guesses }, situation);
      const taken = new Map(guesses);
      for (const record of outcome.run.steps) {
        if (!record.assumed || !record.branch || taken.has(record.path)) continue;
        const other = record.branch === "then" ? "else" : "then";
        if (all.length < MOST_GUESSES) all.push(new Map(taken).set(record.path, other));
        else this.noteUnexplored(`only ${MOST_GUESSES} ways through its \`if\`s on unknown values were followed.`);
        taken.set(record.path, record.branch);
      }
      results.push([outcome, taken]);
    }
    return results;
  }

  private async try({ sample, changes, guesses, baseline }: Trial, situation: Situation): Promise<JudgedOutcome> {
    const { search, placed, judge } = this;
    await search.countRun();
    const given = new Map(
      situation.givenFor(
        sample,
        changes.some((change) => !isOnReply(change)),
      ),
    );
    const { clock } = (placed.document.dialect as Dialect).scenarios;
    for (const change of changes) {
      if ("now" in change && clock) given.set(clock, change.now);
      else given.set(ARGUMENTS, changedArguments(fieldsOf(given.get(ARGUMENTS)), change));
    }

    const exchanges: Exchange[] = [];
    const replyTo = replierFor({ sample, changes, given }, this.samples, placed, search.unknowns);
    const world: World = {
      ...search.host,
      ...fixedClock,
      sandbox: situation.sandbox ?? search.host.sandbox,
      guessBranch: (path) => guesses.get(path),
      reply(call) {
        if (call.kind === "code") return undefined;
        const reply = replyTo(call);
        exchanges.push({ call, key: undefined, reply });
        return reply === undefined ? undefined : replyOf(reply);
      },
    };
    const run = await situation.run({ given, standIns: false, partial: new Set(), skipsSchema: true }, world);
    const all = [...(situation.changes ?? []), ...changes];
    const outcome: Outcome = {
      ...placed,
      given,
      run,
      exchanges,
      isHook: situation.isHook,
      sample: sample.name,
      sampleFailsAt: sample.failsAt,
      changes: all,
      baseline,
    };
    const faults = hitLimit(outcome) ? [] : judge.faultsIn(outcome);
    this.record(outcome);
    if (placed.tool.role !== "prose")
      search.options.onRun?.({
        ...outcome,
        isFaulty: faults.length > 0 || hitLimit(outcome),
        name: () => nameOfRun(outcome),
        scenario: () => toolScenario(outcome, search, judge),
      });
    return { ...outcome, faults };
  }

  /** Keeps what a run reached, and says what it could not see. */
  private record(outcome: Outcome): void {
    const { failure: refusal } = outcome.run;
    if (refusal?.kind === "setup" || refusal?.kind === "definition")
      this.noteUnexplored(`a run was not judged, since ${refusal.message}.`);
    for (const { path, sent, failure, needs } of outcome.run.steps) {
      this.reached.add(path);
      if (failure?.kind === "limit") this.noteUnexplored(`step ${path} was not judged, since ${failure.message}.`);
      if (needs === undefined || sent.length > 0) continue;
      const advice = /sandbox|^`secrets\./.test(needs) ? "" : " Give that in a scenario.";
      this.noteUnexplored(`the code of step ${path} was not run to its end, since it needs ${needs}.${advice}`);
    }
    for (const call of callsWithUnknownReply(outcome))
      this.noteUnexplored(
        `no scenario has a reply to ${tick(keysOf(outcome).keyFor(call))}, so what comes of it was not judged. Add one under \`replies\`.`,
      );
  }
}
