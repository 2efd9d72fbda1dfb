// Turns a call that shows a fault into a scenario, and replays that to prove the fault.
import { idOfFault, type Outcome } from "../../../explore/outcome";
import { fixedClock } from "../../../explore/samples";
import { compact, faultInReplay, readBack, repliesOf, withName } from "../../../explore/scenario";
import type { Judge, Search } from "../../../explore/search";
import { type Fields, fieldsOf, type Value } from "../../../model/value";
import { givenOver } from "../../../scenarios/writing/replay";
import { TURN_ARGUMENT } from "../agent/hooks";
import { type CallState, historyOf, runsIn } from "../call";
import { playCall } from "../scenarios/play-call";
import { sessionsFor } from "../tokens/sessions";
import type { ExploredCall } from "./calls";
import { keysReadBy } from "./reads";
import { type Choice, type Runs, readsClock } from "./runs";
import { storyOf } from "./story";
import type { Survey } from "./survey";

/**
 * Whether a turn of a replay is sure to happen like that. Code that stopped at an unknown value might have refused to go on.
 * That is accepted in a hook, since no call can avoid a hook.
 */
function isSure({ turn, failure, events }: CallState): boolean {
  const isGuess =
    turn.kind === "tool" && runsIn(events).some(({ run, hook }) => !hook && run.steps.some(({ assumed }) => assumed));
  return !isGuess && failure?.kind !== "setup" && failure?.kind !== "arguments";
}

export class Replayer {
  constructor(
    private readonly search: Search,
    private readonly survey: Survey,
    private readonly runs: Runs,
    private readonly judge: Judge,
    private readonly hungUp: (call: ExploredCall) => Promise<CallState>,
  ) {}

  private turnOf(state: CallState): Fields {
    const { turn, action } = state;
    const choices = this.runs.choicesIn(state);
    const args = fieldsOf(choices[0]?.given.get("args"));
    const own =
      turn.kind === "tool"
        ? { tool: turn.name, args: action?.kind === "tool" ? args : turn.args }
        : { user: args.get(TURN_ARGUMENT) };
    return compact({ ...own, replies: repliesOf(choices) });
  }

  /** What a call must start with: only the values that its runs read. */
  private givenOf({ opening, now }: ExploredCall, choices: readonly Choice[], culprit: Choice | undefined): Fields {
    const read = (root: string) => {
      const values = fieldsOf(opening.given.get(root));
      const keys = new Set(choices.flatMap(({ tool }) => keysReadBy(tool, root, values.keys())));
      return new Map([...values].filter(([key]) => keys.has(key)));
    };
    const movedClock = culprit?.changes.some((change) => "now" in change) ? culprit.given.get("now") : undefined;
    const shared = this.search.sharedGivenOf(opening.agent.document);
    const session = opening.given.get("session");
    const isUsual = session === sessionsFor(opening.agent.definition.traits.channel)[0] && !shared.has("session");
    return compact({
      session: isUsual ? undefined : session,
      now: movedClock ?? now ?? choices.findLast(readsClock)?.given.get("now"),
      userdata: read("userdata"),
      vars: read("vars"),
      system_vars: read("system_vars"),
    });
  }

  /** The scenario of a call, without a name. `culprit` is the run that it is to show. */
  async scenarioOf(call: ExploredCall, culprit?: Choice): Promise<Fields> {
    const states = historyOf(call.state.end ? call.state : await this.hungUp(call));
    const choices = states.flatMap((state) => this.runs.choicesIn(state));
    const concrete = this.search.unknowns.replacer(choices, this.judge.valuesForGuesses?.(choices));
    const isTurn = ({ turn }: CallState) => turn.kind === "tool" || turn.kind === "user";
    // A turn that fails on the way is meant to, and the call goes on.
    const turnOf = (state: CallState): Value =>
      state.failure && state !== call.state
        ? new Map(this.turnOf(state)).set("expect", new Map([["ok", false]]))
        : this.turnOf(state);
    const shared = this.search.sharedGivenOf(call.opening.agent.document);
    return compact({
      given: givenOver(shared, fieldsOf(concrete(this.givenOf(call, choices, culprit)))),
      replies: concrete(
        repliesOf(states.filter((state) => !isTurn(state)).flatMap((state) => this.runs.choicesIn(state))),
      ),
      call: concrete(states.filter(isTurn).map(turnOf)),
    });
  }

  /** Reports each fault of a call's last turn that a replay of its scenario shows. */
  async confirm(call: ExploredCall, culprit: Choice): Promise<void> {
    const { search } = this;
    const faults = culprit.faults.filter((fault) => search.wants(idOfFault(culprit.document, fault)));
    if (faults.length === 0) return;
    const { document } = call.opening.agent;
    const scenario = await this.scenarioOf(call, culprit);
    const options = { ...fixedClock, roster: this.survey.roster };
    const played = await playCall(
      search.fileOf(document),
      readBack(scenario, search.sharedGivenOf(document)),
      search.host,
      options,
    );
    const states = [played.start, ...played.turns.map(({ state }) => state), played.end];
    const last = states[historyOf(call.state).length - 1] as CallState;
    const replays = runsIn(last.events).filter(({ tool }) => tool === culprit.tool);
    const isPossible = states.slice(0, states.indexOf(last)).every(isSure);

    for (const fault of faults) {
      const id = idOfFault(culprit.document, fault);
      search.countReplay(id);
      const [shown] = replays.flatMap(({ input, run }) => {
        const replay: Outcome = {
          ...culprit,
          given: input.given,
          run,
          exchanges: played.worlds.get(run)?.exchanges ?? [],
        };
        return (isPossible && faultInReplay(fault, replay, this.judge)) || [];
      });
      if (!shown) continue;
      const { name, ...told } = storyOf(shown, culprit, call, this.runs, this.survey, search.project);
      const { code, span } = fault;
      const named = withName(scenario, name);
      search.discoveries.set(id, {
        document: culprit.document,
        code,
        span,
        ...told,
        subject: document.path,
        scenario: named,
      });
    }
  }
}
