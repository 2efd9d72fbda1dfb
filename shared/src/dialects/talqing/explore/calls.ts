// Searches the calls of a project, breadth first. So the first call that shows a fault is a shortest one.
import { entry } from "../../../collections";
import { LIMITS, type Search } from "../../../explore/search";
import type { Tool } from "../../../model/document";
import { asText } from "../../../model/print";
import { type Fields, fieldsOf, type Value } from "../../../model/value";
import { NOTHING } from "../../../scenarios/scenario";
import { TURN_HOOK } from "../agent/hooks";
import { type Action, actionsIn, CallMachine, type CallState, holderOf, type Parameter, type Perform } from "../call";
import { SESSION_NAMES } from "../tokens/sessions";
import type { Opening } from "./openings";
import { usesOf } from "./reads";
import { type Choice, type Runs, readsClock } from "./runs";
import type { Survey } from "./survey";
import type { Context, Views } from "./views";

/** How many combinations of its hooks' outcomes one turn is tried with. */
const MOST_COMBINATIONS = 64;

/** For a task's outputs that are not text. */
const MADE_UP = new Map<string, Value>(
  Object.entries({ number: 1, integer: 1, boolean: true, array: [], object: new Map() }),
);

/** A call that the search has made. */
export interface ExploredCall {
  readonly opening: Opening;
  readonly state: CallState;
  /** How many changes its runs have. Of two calls of the same length, the one with fewer is easier to tell. */
  readonly changes: number;
  /** The call's moment, once a stored value rests on it. */
  readonly now?: string;
  /** The model speaks after the person, so the hook for the person's turn has to run before any tool. */
  readonly mustHear: boolean;
  /** The keys that its last turn wrote, if the turn changed nothing else. */
  readonly changed?: readonly string[];
}

type Play = (perform: Perform) => Promise<CallState>;

/** Stops a turn one of whose runs has no outcome to go on with. */
class DeadEnd extends Error {}

export class CallSearch {
  private readonly machine: CallMachine;
  private readonly hooks: ReadonlySet<Tool>;
  private readonly arguments = new Map<readonly Parameter[], Fields>();
  private readonly contexts = new Map<string, Context>();
  private readonly next: ExploredCall[] = [];

  constructor(
    private readonly search: Search,
    private readonly survey: Survey,
    private readonly views: Views,
    private readonly runs: Runs,
    /** Gets each call that was made, with the choices of its last turn. */
    private readonly visit: (call: ExploredCall, choices: readonly Choice[]) => Promise<void>,
  ) {
    this.machine = new CallMachine(survey.roster);
    this.hooks = new Set([...survey.agents.keys()].flatMap(({ hooks }) => [...hooks.values()].map(({ tool }) => tool)));
  }

  /** Each kind of session has a search of its own, so a fault is told on a web call only if no phone call has it. */
  async run(openings: readonly Opening[]): Promise<void> {
    for (const session of SESSION_NAMES)
      await this.searchFrom(openings.filter(({ given }) => given.get("session") === session));
  }

  private async searchFrom(openings: readonly Opening[]): Promise<void> {
    for (const opening of openings)
      await this.tryTurn(opening, undefined, (perform) => this.machine.start(opening.agent, opening.given, perform));
    const last = this.search.counts.states + LIMITS.states;
    while (this.next.length > 0) {
      const level = this.next.splice(0).sort((a, b) => a.changes - b.changes);
      for (const call of level) {
        if (this.search.counts.states < last && !this.search.isAtLimit) await this.expand(call);
        else this.search.hasStatesLeft = true;
      }
    }
  }

  /** The call's end, with the plainest outcomes of its hooks. */
  async hungUp(call: ExploredCall): Promise<CallState> {
    const play: Play = (perform) => this.machine.step(call.state, { kind: "hang-up" }, perform);
    return (await this.playOnce(play, call.now, []))?.state ?? call.state;
  }

  private async expand(call: ExploredCall): Promise<void> {
    const { state, opening, mustHear } = call;
    const step = (turn: Parameters<CallMachine["step"]>[1]) =>
      this.tryTurn(opening, call, (perform) => this.machine.step(state, turn, perform));
    await this.search.yieldToCaller();
    const { hooks } = holderOf(state).agent;
    const context = this.contextOf(call);
    const affected = call.changed && this.views.affectedBy(call.changed);
    const isAffected = (tool: Tool) => !affected || affected.has(tool) || usesOf(tool).mayLeave;
    // The outcome that is chosen for a hook or a tool has the arguments.
    if (hooks.has(TURN_HOOK)) await step({ kind: "user", text: "" });
    for (const action of mustHear ? [] : actionsIn(state).values()) {
      if (action.kind !== "tool") await step({ kind: "tool", name: action.name, args: this.argumentsOf(action) });
      else if (isAffected(action.tool) && this.isWorthCalling(action.tool, call, context))
        await step({ kind: "tool", name: action.name, args: NOTHING });
    }
    if (hooks.has("on_exit") || state.agent.agent.hooks.has("on_exit")) await step({ kind: "hang-up" });
  }

  /** The arguments of a handoff or a task: those of a scenario, or else unknown. */
  private argumentsOf({ name, kind, parameters }: Exclude<Action, { kind: "tool" }>): Fields {
    return entry(this.arguments, parameters, () => {
      const given = fieldsOf(this.survey.samplesFromCalls(name)[0]?.given.get("args"));
      const valueFor = ({ name: key, type }: Parameter): Value =>
        given.get(key) ??
        (kind === "task" ? this.survey.valuesGiven("vars", key)[0] : undefined) ??
        this.search.unknowns.named(`${name} args.${key}`, MADE_UP.get(type));
      return new Map(parameters.map((parameter) => [parameter.name, valueFor(parameter)]));
    });
  }

  private contextOf({ state, mustHear }: Pick<ExploredCall, "state" | "mustHear">): Context {
    const session = `${state.session} ${this.views.idOf(state.given.get("vars"))}`;
    const key = `${state.agent.agent.key} ${state.task?.agent.key} ${session} ${mustHear}`;
    return entry(this.contexts, key, () => {
      const actions = mustHear ? [] : [...actionsIn(state).values()].filter((action) => action.kind === "tool");
      // A tool that is a hook too must also get there as a hook.
      return { key, session, tools: new Set(actions.map(({ tool }) => tool).filter((tool) => !this.hooks.has(tool))) };
    });
  }

  /** Most calls of a tool are known to lead to nothing new. Telling so is much cheaper than playing them. */
  private isWorthCalling(tool: Tool, call: ExploredCall, context: Context): boolean {
    const { state, now } = call;
    const { agent, vars } = holderOf(state);
    const key = this.runs.keyOf({ tool, agent }, vars, state.session, state.userdata);
    const choices = this.runs.knownChoices(tool, key, now);
    if (!choices) return true;
    return choices.options.some((choice) => {
      const { writes, departure, leadsOn } = choice;
      if ((leadsOn && departure) || this.runs.hasWantedFault(choice)) return true;
      const after = (name: string) => (writes.has(name) ? writes.get(name) : state.userdata.get(name));
      return leadsOn && writes.size > 0 && this.views.isNew(context, after, [...writes.keys()]);
    });
  }

  /** Plays a turn with the choice at each index of `picks` for its runs, and the first for any later run. */
  private async playOnce(play: Play, moment: string | undefined, picks: readonly number[]) {
    const taken: { choice: Choice; options: readonly Choice[] }[] = [];
    let now = moment;
    const perform: Perform = async (pending) => {
      const { input } = pending;
      const [vars, userdata] = [fieldsOf(input.given.get("vars")), fieldsOf(input.given.get("userdata"))];
      const key = this.runs.keyOf(pending, vars, asText(input.given.get("session") ?? ""), userdata);
      const options = (await this.runs.choicesFor(pending, key, now)).options;
      const choice = options[picks[taken.length] ?? 0];
      if (!choice) throw new DeadEnd();
      taken.push({ choice, options });
      if (readsClock(choice) && choice.writes.size > 0) now ??= asText(choice.given.get("now") ?? "");
      return choice.run;
    };
    try {
      return { state: await play(perform), taken, now };
    } catch (error) {
      if (error instanceof DeadEnd) return undefined;
      throw error;
    }
  }

  /** Plays a turn with each combination of its runs' outcomes. */
  private async tryTurn(opening: Opening, from: ExploredCall | undefined, play: Play): Promise<void> {
    const combinations: number[][] = [[]];
    for (const picks of combinations) {
      const played = await this.playOnce(play, from?.now, picks);
      if (!played) continue;
      const { state, taken, now } = played;
      const leadsOn = ({ choice }: (typeof taken)[number]) => choice.leadsOn;
      for (const [index, { options }] of taken.entries()) {
        if (index < picks.length || !taken.slice(0, index).every(leadsOn)) continue;
        for (const [pick, option] of options.entries()) {
          if (pick === 0 || !(option.leadsOn || this.runs.hasWantedFault(option))) continue;
          if (picks.length === 0 || combinations.length < MOST_COMBINATIONS)
            combinations.push([...picks, ...Array(index - picks.length).fill(0), pick]);
          else
            this.search.noteUnexplored(
              undefined,
              `Where one turn runs several hooks, only ${MOST_COMBINATIONS} combinations of their outcomes were tried.`,
            );
        }
      }

      const choices = taken.map(({ choice }) => choice);
      const { agent } = holderOf(state);
      const isSameHolder = from !== undefined && agent === holderOf(from.state).agent;
      const isBack = state.action?.kind === "finish";
      const call: ExploredCall = {
        opening,
        state,
        now,
        changes: choices.reduce((sum, { changes }) => sum + changes.length, from?.changes ?? opening.changes.length),
        mustHear: agent.hooks.has(TURN_HOOK) && !isSameHolder && !isBack,
      };
      await this.visit(call, choices);
      if (taken.every(leadsOn)) this.follow(call, from, choices);
    }
  }

  private follow(call: ExploredCall, from: ExploredCall | undefined, choices: readonly Choice[]): void {
    const { state } = call;
    // A turn that could not happen leads nowhere. A tool that has failed leaves the call going.
    if (state.end || (state.failure && state.failure !== choices[0]?.run.failure)) return;
    const context = this.contextOf(call);
    const written = choices.flatMap(({ writes }) => [...writes.keys()]);
    const isSameSetting = from !== undefined && this.contextOf(from) === context && from.now === call.now;
    const differing = isSameSetting ? written : this.views.keysToCompare(context, state.userdata);
    const userdata = (key: string) => state.userdata.get(key);
    if (!this.views.isNew(context, userdata, differing)) return;
    this.views.add(context, userdata, differing);
    this.search.counts.states++;
    this.next.push(isSameSetting ? { ...call, changed: written } : call);
  }
}
