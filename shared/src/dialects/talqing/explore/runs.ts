// The outcomes of each run that a call can need. They are worked out once for each view that a tool has.
import { entry, groupBy } from "../../../collections";
import { idOfFault, nameOfTool, type Outcome, pathOf } from "../../../explore/outcome";
import type { Sample } from "../../../explore/samples";
import type { Judge, Search } from "../../../explore/search";
import { hitLimit, type JudgedOutcome, ToolSearch } from "../../../explore/tool-search";
import type { Tool } from "../../../model/document";
import { asText } from "../../../model/print";
import { type Fields, fieldsOf, type Value } from "../../../model/value";
import type { Run } from "../../../run/run";
import { NOTHING } from "../../../scenarios/scenario";
import { isBroken } from "../../../syntax/parse";
import { TURN_ARGUMENT, TURN_HOOK } from "../agent/hooks";
import { type CallState, type Departure, departureOf, type PendingRun, performRun, runsIn, writesOf } from "../call";
import { clockChanges } from "./clock";
import { effectOf, emptiesDeepList } from "./judge";
import { usesOf, withUnknownKeys } from "./reads";
import type { Survey } from "./survey";
import type { SeenViews, Views } from "./views";
import { WrittenValues } from "./written-values";

/** How many outcomes with the same fault are kept, since a replay may fail to show the fault. */
const TRIES_OF_FAULT = 2;

/** One way in which a run can go, with what it does to the call. */
export interface Choice extends JudgedOutcome {
  readonly writes: ReadonlyMap<string, Value>;
  readonly departure: Departure | undefined;
  /** Whether the search goes on from it. */
  readonly leadsOn: boolean;
}

export interface Choices {
  /** One for each different effect on the call, and the first few for each fault. The plainest come first. */
  readonly options: readonly Choice[];
  readonly readsClock: boolean;
}

export const readsClock = ({ run }: Outcome): boolean => run.clock !== undefined;

/** Whether the search may go on after a run. If the run has stored junk, later faults would only follow from that. */
const isSound = (outcome: JudgedOutcome) =>
  !outcome.faults.some(({ spoils }) => spoils) && !hitLimit(outcome) && !emptiesDeepList(outcome);

export class Runs {
  readonly tools = new Map<Tool, ToolSearch>();
  private readonly choiceOf = new WeakMap<Run, Choice>();
  readonly written = new WrittenValues();
  private readonly keys = new Map<Tool, Map<string, { seen: SeenViews; keys: Map<string, string> }>>();
  private readonly known = new Map<Tool, Map<string, Choices>>();

  constructor(
    private readonly search: Search,
    private readonly survey: Survey,
    private readonly views: Views,
    private readonly judge: Judge,
  ) {}

  /** The outcomes of the runs in a state's last turn. */
  choicesIn({ events }: CallState): Choice[] {
    return runsIn(events).map(({ run }) => this.choiceOf.get(run) as Choice);
  }

  /**
   * Runs that have the same key share their outcomes. A view that shows a tool nothing new takes the key of one that is
   * like it. What follows from that may be a little off, but a finding is always proved by a replay.
   */
  keyOf(
    { tool, agent, hook }: Pick<PendingRun, "tool" | "agent" | "hook">,
    vars: Fields,
    session: string,
    userdata: Fields,
  ): string {
    const { dependsOnSession, readsVars } = usesOf(tool);
    const { timezone } = agent.definition.traits;
    const setting = `${hook} ${timezone} ${dependsOnSession && session} ${readsVars && `${agent.key} ${this.views.idOf(vars)}`}`;
    const { seen, keys } = entry(
      entry(this.keys, tool, () => new Map()),
      setting,
      () => ({ seen: this.views.newSeenViews(tool), keys: new Map<string, string>() }),
    );
    const view = this.views.viewOf(tool, (key) => userdata.get(key));
    return entry(keys, view.exact, () => {
      const like = seen.isNew(view) ? undefined : keys.get(`like ${view.rough}`);
      if (like !== undefined) return like;
      seen.add(view);
      entry(keys, `like ${view.rough}`, () => `${setting} ${view.exact}`);
      return `${setting} ${view.exact}`;
    });
  }

  /** `now` is the call's moment, if a stored value already rests on one. */
  knownChoices(tool: Tool, key: string, now: string | undefined): Choices | undefined {
    const known = this.known.get(tool);
    const free = known?.get(key);
    return free?.readsClock && now !== undefined ? known?.get(`${key} ${now}`) : free;
  }

  async choicesFor(pending: PendingRun, key: string, now: string | undefined): Promise<Choices> {
    const known = entry(this.known, pending.tool, () => new Map());
    if (!known.has(key)) known.set(key, await this.computeChoices(pending, undefined));
    if (!this.knownChoices(pending.tool, key, now)) known.set(`${key} ${now}`, await this.computeChoices(pending, now));
    return this.knownChoices(pending.tool, key, now) as Choices;
  }

  private async toolSearchOf({ document, tool, hook }: PendingRun): Promise<ToolSearch> {
    const others = tool.role === "prose" ? [] : this.survey.samplesFromCalls(nameOfTool(tool), hook);
    const found = this.tools.get(tool) ?? (await ToolSearch.of({ document, tool }, this.search, this.judge, others));
    this.tools.set(tool, found);
    return found;
  }

  private argumentsOf({ hook, tool }: PendingRun, { given }: Sample): Fields {
    const args = fieldsOf(given.get("args"));
    if (hook === undefined) return args;
    const message = () =>
      args.get(TURN_ARGUMENT) ?? this.search.unknowns.named(`${nameOfTool(tool)} args.${TURN_ARGUMENT}`);
    return hook === TURN_HOOK ? new Map([[TURN_ARGUMENT, message()]]) : NOTHING;
  }

  private async computeChoices(pending: PendingRun, now: string | undefined): Promise<Choices> {
    const { document, tool, hook, agent, input } = pending;
    if (isBroken(document.syntax) && hook === undefined && tool.role !== "prose")
      return { options: [], readsClock: false };
    const all = fieldsOf(input.given.get("userdata"));
    // With only the keys that the tool reads, code gets the same input in many states, and need not be run again.
    const keys = this.views.keysOf(tool).filter((key) => all.has(key));
    const userdata = usesOf(tool).readsAll.has("userdata")
      ? all
      : new Map(keys.map((key) => [key, all.get(key) as Value]));
    const sandbox = withUnknownKeys(this.search.host.sandbox, tool, {
      userdata: [...this.survey.writers.keys()],
      vars: [],
    });

    const { rough } = this.views.viewOf(tool, (key) => all.get(key));
    const outcomes = await (await this.toolSearchOf(pending)).outcomesIn({
      isHook: hook !== undefined,
      shape: this.views.toolsAtLimit.has(tool) ? "" : `${input.given.get("session")} ${rough}`,
      givenFor: (sample) => {
        const given = new Map(input.given).set("userdata", userdata).set("args", this.argumentsOf(pending, sample));
        return given.set("now", now ?? sample.given.get("now") ?? (given.get("now") as Value));
      },
      run: (changed, world) => performRun({ ...pending, input: changed }, world),
      sandbox,
      clockChanges: (given) => clockChanges(asText(given.get("now") ?? ""), agent.definition.traits.timezone),
    });
    const choices = this.asChoices([...outcomes, ...this.withUnknownWrites(outcomes)], now);
    for (const outcome of outcomes) this.written.record(outcome);
    const faults = choices.flatMap((choice) =>
      choice.faults.map((fault) => ({ choice, id: idOfFault(document, fault) })),
    );
    const toShow = [...groupBy(faults, ({ id }) => id).values()].flatMap((all) => all.slice(0, TRIES_OF_FAULT));
    const options = choices.filter((choice) => choice.leadsOn || toShow.some((each) => each.choice === choice));
    return { options, readsClock: outcomes.some(readsClock) };
  }

  /** If the search cannot go on after a tool's usual run, its keys would never be written. So they get unknown values. */
  private withUnknownWrites([usual]: readonly JudgedOutcome[]): JudgedOutcome[] {
    if (!usual || isSound(usual)) return [];
    const { run, tool } = usual;
    const keys = hitLimit(usual) ? usesOf(tool).writes : new Map(writesOf(run)).keys();
    const published = [...keys].map((key) => ({
      store: "userdata",
      key,
      value: this.search.unknowns.named(`userdata.${key}`),
    }));
    const steps = run.steps.map((step) => ({ ...step, failure: undefined, assumed: !step.branch, published }));
    return [{ ...usual, faults: [], run: { ...run, ok: true, error: null, failure: undefined, steps } }];
  }

  private asChoices(outcomes: readonly JudgedOutcome[], now: string | undefined): Choice[] {
    const effects = new Set<string>();
    return outcomes.map((outcome) => {
      const { run, changes } = outcome;
      const [writes, departure] = [new Map(writesOf(run)), departureOf(run)];
      const effect = effectOf(outcome);
      // A stored time differs at each moment, and shows nothing new.
      const rough = `${pathOf(outcome)} ${effect.replace(/\d+|\b[AP]M\b/g, "0")}`;
      const movesClock = changes.some((change) => "now" in change);
      const isRepeat = effects.has(effect) || (movesClock && (now !== undefined || effects.has(rough)));
      const leadsOn = isSound(outcome) && !isRepeat;
      if (leadsOn) effects.add(effect).add(rough);
      const choice = { ...outcome, writes, departure, leadsOn };
      this.choiceOf.set(run, choice);
      return choice;
    });
  }

  hasWantedFault({ document, faults }: Choice): boolean {
    return faults.some((fault) => this.search.wants(idOfFault(document, fault)));
  }
}
