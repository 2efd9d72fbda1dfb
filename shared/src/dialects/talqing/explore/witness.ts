// Turns a call that shows a fault into a scenario, replays that, and tells its story.
import { faultInReplay } from "../../../explore/alone";
import { isMissing } from "../../../explore/gaps";
import { type Discovery, type Fault, idOfFault, nameOfTool, type Outcome } from "../../../explore/outcome";
import { fixedClock } from "../../../explore/samples";
import { compact, readBack, repliesOf, withName } from "../../../explore/scenario";
import type { Judge, Search } from "../../../explore/search";
import { clauseOfChange, messageOf, nameFrom, plainRunText } from "../../../explore/story";
import type { Fix } from "../../../model/finding";
import { type Fields, fieldsOf, type Value } from "../../../model/value";
import { givenOver } from "../../../scenarios/replay";
import { join, listOf, sentences, tick } from "../../../text/words";
import { TURN_ARGUMENT } from "../agent/hooks";
import { sessionsOf } from "../agent/starting";
import { type CallState, historyOf, runsIn } from "../call";
import { playCall } from "../scenarios/play-call";
import { SESSIONS, type Session, sessionsFor } from "../tokens/sessions";
import type { Trail } from "./calls";
import { keysReadBy } from "./reads";
import { type Choice, type Runs, readsClock } from "./runs";
import type { Survey } from "./survey";

export class Witnesses {
  constructor(
    private readonly search: Search,
    private readonly survey: Survey,
    private readonly runs: Runs,
    private readonly judge: Judge,
    private readonly hungUp: (trail: Trail) => Promise<CallState>,
  ) {}

  private choicesIn({ events }: CallState): Choice[] {
    return runsIn(events).map(({ run }) => this.runs.choiceOf.get(run) as Choice);
  }

  private turnOf(state: CallState): Fields {
    const { turn, action } = state;
    const choices = this.choicesIn(state);
    const args = fieldsOf(choices[0]?.given.get("args"));
    const own =
      turn.kind === "tool"
        ? { tool: turn.name, args: action?.kind === "tool" ? args : turn.args }
        : { user: args.get(TURN_ARGUMENT) };
    return compact({ ...own, replies: repliesOf(choices) });
  }

  /** What a call must start with: only the values that its runs read. */
  private givenOf({ opening, now }: Trail, choices: readonly Choice[], culprit: Choice | undefined): Fields {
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
  async scenarioOf(trail: Trail, culprit?: Choice): Promise<Fields> {
    const states = historyOf(trail.state.end ? trail.state : await this.hungUp(trail));
    const choices = states.flatMap((state) => this.choicesIn(state));
    const concrete = this.search.unknowns.replacer(choices, this.judge.valuesForGuesses?.(choices));
    const isTurn = ({ turn }: CallState) => turn.kind === "tool" || turn.kind === "user";
    // A turn that fails on the way is meant to, and the call goes on.
    const turnOf = (state: CallState): Value =>
      state.failure && state !== trail.state
        ? new Map(this.turnOf(state)).set("expect", new Map([["ok", false]]))
        : this.turnOf(state);
    const shared = this.search.sharedGivenOf(trail.opening.agent.document);
    return compact({
      given: givenOver(shared, fieldsOf(concrete(this.givenOf(trail, choices, culprit)))),
      replies: concrete(repliesOf(states.filter((state) => !isTurn(state)).flatMap((state) => this.choicesIn(state)))),
      call: concrete(states.filter(isTurn).map(turnOf)),
    });
  }

  /** Reports each fault of a call's last turn that a replay of its scenario shows. */
  async confirm(trail: Trail, culprit: Choice): Promise<void> {
    const { search } = this;
    const faults = culprit.faults.filter((fault) => search.wants(idOfFault(culprit.document, fault)));
    if (faults.length === 0) return;
    const { document } = trail.opening.agent;
    const scenario = await this.scenarioOf(trail, culprit);
    const options = { ...fixedClock, roster: this.survey.roster };
    const played = await playCall(
      search.fileOf(document),
      readBack(scenario, search.sharedGivenOf(document)),
      search.host,
      options,
    );
    const states = [played.start, ...played.turns.map(({ state }) => state), played.end];
    const last = states[historyOf(trail.state).length - 1] as CallState;
    const replays = runsIn(last.events).filter(({ tool }) => tool === culprit.tool);
    const isPossible = states
      .slice(0, states.indexOf(last))
      .every(({ failure }) => failure?.kind !== "setup" && failure?.kind !== "arguments");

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
      if (shown) search.discoveries.set(id, this.discoveryOf(shown, culprit, trail, scenario));
    }
  }

  /** The tools that would have written a key which was missing, and that the call has not run. */
  private skippedWriters({ missing = [] }: Fault, culprit: Choice, choices: readonly Choice[]): string[] {
    const userdata = fieldsOf(culprit.given.get("userdata"));
    const keys = missing.flatMap(({ root, path: [key = ""] }) =>
      root === "userdata" && isMissing(userdata.get(key)) ? key : [],
    );
    const writers = keys.map((key) => this.survey.writers.get(key) ?? []).find((all) => all.length > 0) ?? [];
    const hasRun = writers.some(({ tool }) => choices.some((choice) => choice.tool === tool));
    return hasRun ? [] : writers.flatMap(({ tool }) => nameOfTool(tool) ?? []);
  }

  /** The clauses that say how a call got to a run, in order. */
  private conditionsOf(fault: Fault, culprit: Choice, { opening, state }: Trail): string[] {
    const states = historyOf(state);
    const choices = states.flatMap((each) => this.choicesIn(each));
    const before = choices.slice(0, choices.lastIndexOf(culprit));
    const earlierChanges = before.flatMap(({ changes, tool }) =>
      changes.map((change) =>
        "now" in change ? clauseOfChange(change) : `${clauseOfChange(change)} in ${tick(nameOfTool(tool) ?? "")}`,
      ),
    );
    const called = states.slice(0, -1).flatMap(({ turn }) => (turn.kind === "tool" ? tick(turn.name) : []));
    const skipped = listOf(this.skippedWriters(fault, culprit, before), "or", 3);

    const { turn } = state;
    const act = {
      start: "the call starts",
      user: "the person speaks",
      "hang-up": "the person hangs up",
      tool: `the model calls ${turn.kind === "tool" ? tick(turn.name) : ""}`,
    }[turn.kind];
    const after = called.length > 0 ? `after ${join(called)}` : "";
    const order = [after, skipped && `before ${skipped}`].filter(Boolean).join(" and ");
    const ordering =
      order && turn.kind !== "start" ? [`${act} ${order}`] : skipped ? [`${skipped} has not run yet`] : [];
    return [
      ...opening.changes.map(clauseOfChange),
      ...earlierChanges,
      ...ordering,
      ...culprit.changes.map(clauseOfChange),
    ];
  }

  /** The session in which a fault would not happen, if the agent has another and the call depends on which it is. */
  private otherSession({ opening, state }: Trail): Session | undefined {
    const sessions = sessionsOf(opening.agent.facts, this.search.project.settings);
    const steps = historyOf(state)
      .flatMap((each) => runsIn(each.events))
      .flatMap(({ run }) => run.steps);
    const matters = state.session !== sessions[0] || steps.some(({ failure }) => failure?.kind === "session");
    return matters ? sessions.find((session) => session !== state.session) : undefined;
  }

  private discoveryOf(fault: Fault, culprit: Choice, trail: Trail, scenario: Fields): Discovery {
    const { project } = this.search;
    const conditions = this.conditionsOf(fault, culprit, trail);
    const other = this.otherSession(trail);
    const opening = other && `on ${SESSIONS[trail.state.session].noun}`;
    const setting = `"sessions": ["${other}"]`;
    const hint = other && `If no call is of that kind, set ${tick(setting)} in \`tooldef.json\`.`;
    const fixes = (): Fix[] => {
      const change =
        other && project.settings.sessions.length === 0 ? project.addToSettings("sessions", [other]) : undefined;
      return change ? [{ title: `Set ${tick(setting)} in tooldef.json`, ...change }] : [];
    };
    const name = nameFrom([opening ?? [], conditions].flat()) || `${nameOfTool(culprit.tool)} goes wrong`;
    return {
      document: culprit.document,
      code: fault.code,
      span: fault.span,
      message: sentences(messageOf(fault, conditions, plainRunText(culprit), opening), hint),
      fixes,
      subject: trail.opening.agent.document.path,
      scenario: withName(scenario, name),
    };
  }
}
