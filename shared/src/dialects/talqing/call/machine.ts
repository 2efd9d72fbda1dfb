// Steps a call from one state to the next, in Talqing's order of events.
import { asText } from "../../../model/print";
import { type Fields, fieldsOf, fromRecord, textAt, type Value } from "../../../model/value";
import { Failure } from "../../../run/failure";
import type { StringNode } from "../../../syntax/node";
import { listOf, tick } from "../../../text/words";
import { type Hook, TURN_ARGUMENT, TURN_HOOK } from "../agent/hooks";
import { isSession, SESSIONS, type Session, sessionsFor } from "../tokens/sessions";
import { refuseArguments, refuseMissingAction, refuseTurnAfterEnd } from "./refusals";
import type { Action, CallAgent, PlacedTool, Roster } from "./roster";
import {
  type Departure,
  departureOf,
  inputFor,
  type Perform,
  recordingOf,
  textOfRun,
  toolForText,
  writesOf,
} from "./runs";
import {
  type CallEvent,
  type CallState,
  type EndReason,
  type FinishedRun,
  type Holder,
  holderOf,
  type Turn,
} from "./state";

const MOST_HANDOFFS = 25;
const NOTHING: Fields = new Map();

type Draft = { -readonly [Key in keyof CallState]: CallState[Key] } & { events: CallEvent[] };
type Entering = Pick<Holder, "agent" | "vars">;

/** One turn while it is played. It changes only its own copy of the state. */
class Play {
  constructor(
    private readonly roster: Roster,
    private readonly perform: Perform,
    private readonly state: Draft,
  ) {}

  /** A `Failure` that is thrown fails the turn. What happened before it stays. */
  async play(work: (play: Play) => Promise<void>): Promise<CallState> {
    try {
      await work(this);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.state.failure = error;
    }
    return this.state;
  }

  private async run(placed: PlacedTool, holder: Entering, args: Fields, hook?: Hook): Promise<Departure | undefined> {
    const { state } = this;
    const { document, tool } = placed;
    const before = state.userdata;
    const pending = { document, tool, agent: holder.agent, hook, input: inputFor(state, holder, before, { args }) };
    const run = await this.perform(pending);
    const writes = writesOf(run);
    if (writes.length > 0) state.userdata = new Map([...before, ...writes]);
    state.events.push({ kind: "run", ...pending, run, before, after: state.userdata });
    // Talqing swallows a hook's failure. One of tooldef's own making must still show.
    if (run.failure && (!hook || ["limit", "setup"].includes(run.failure.kind))) throw run.failure;
    return departureOf(run);
  }

  private async hook(holder: Holder, hook: Hook, args = NOTHING): Promise<Departure | undefined> {
    const { agent } = holder;
    if (agent.unknownTools.some((each) => each.hook === hook))
      this.state.events.push({ kind: "unknown-hook", agent, hook });
    const placed = agent.hooks.get(hook);
    return placed && this.run(placed, holder, args, hook);
  }

  private async fill(
    kind: "prompt" | "greeting" | "message",
    node: StringNode | undefined,
    holder: Entering,
    userdata: Fields,
  ): Promise<Value> {
    if (!node?.value) return "";
    const { agent } = holder;
    const input = inputFor(this.state, holder, userdata, kind === "greeting" ? { recording: recordingOf(agent) } : {});
    const pending = { document: agent.document, tool: toolForText(agent, node), agent, input };
    const run = await this.perform(pending);
    if (run.failure) throw run.failure;
    const finished: FinishedRun = { ...pending, run, before: userdata, after: userdata };
    const text = textOfRun(run);
    this.state.events.push({ kind, text, ...finished });
    return text;
  }

  private async withPrompt(entering: Entering): Promise<Holder> {
    const { userdata } = this.state;
    const prompt = await this.fill("prompt", entering.agent.definition.prompt, entering, userdata);
    return { ...entering, prompt, promptUserdata: userdata };
  }

  /** Runs `on_enter`, and speaks the greeting unless the hook moved the call on. */
  private async enter(holder: Holder): Promise<void> {
    const departure = await this.hook(holder, "on_enter");
    if (departure) return this.follow(departure);
    if (!holder.agent.isTask)
      await this.fill("greeting", holder.agent.definition.greeting, holder, this.state.userdata);
  }

  private async follow(departure: Departure | undefined): Promise<void> {
    if (!departure) return;
    if ("end" in departure) return this.end(departure.end);
    return this.handOff(this.roster.handoffTarget(departure.handoff), departure.handoff);
  }

  private async handOff(target: CallAgent | undefined, reference: string, effect?: Fields): Promise<void> {
    const { state } = this;
    if (state.task) throw new Failure("definition", "a task cannot hand off");
    if (state.handoffs === MOST_HANDOFFS)
      throw new Failure("definition", `a call can be handed off only ${MOST_HANDOFFS} times`);
    state.handoffs++;
    const source = state.agent;
    state.events.push({ kind: "handoff", from: source.agent, to: target?.name ?? reference, effect });
    const next = target && (await this.withPrompt({ agent: target, vars: fieldsOf(state.given.get("vars")) }));
    const departure = await this.hook(source, "on_exit");
    if (departure && "end" in departure) return this.stop(departure.end);
    if (!next) return this.leave(reference);
    state.agent = next;
    await this.enter(next);
  }

  private stop(reason: EndReason): void {
    this.state.end = reason;
    this.state.events.push({ kind: "end", reason });
  }

  private leave(reference: string): void {
    this.state.leftFor = reference;
    this.stop("left");
  }

  async end(reason: EndReason): Promise<void> {
    const { task, agent } = this.state;
    this.stop(reason);
    for (const holder of task ? [task, agent] : [agent]) await this.hook(holder, "on_exit");
  }

  async start(): Promise<void> {
    const { state } = this;
    const { name, definition } = state.agent.agent;
    const fitting = sessionsFor(definition.traits.channel);
    if (!fitting.includes(state.session)) {
      const message = `the agent ${tick(name)} cannot have ${SESSIONS[state.session].noun}. Its \`channel\` allows ${listOf(fitting, "or")}`;
      throw new Failure("setup", message);
    }
    state.agent = await this.withPrompt(state.agent);
    await this.enter(state.agent);
  }

  async hear(text: Value): Promise<void> {
    await this.follow(await this.hook(holderOf(this.state), TURN_HOOK, new Map([[TURN_ARGUMENT, text]])));
  }

  async call(name: string, args: Fields): Promise<void> {
    const { state } = this;
    const holder = holderOf(state);
    const action = holder.agent.actions().get(name) ?? refuseMissingAction(name, state, this.roster);
    state.action = action;
    if (action.kind === "tool") return this.follow(await this.run(action, holder, args));
    refuseArguments(action, args);
    if (action.kind === "finish") return this.finishTask(holder, args);

    const message = await this.fill("message", action.entry.message, holder, holder.promptUserdata);
    if (action.kind === "task") return this.startTask(action, args);
    const { id, name: targetName, context } = action.entry;
    const target = id ? { target_agent_id: id.value } : { agent_name: targetName?.value };
    const effect = { kind: "handoff", ...target, context, summary: args.get("summary"), message: message || undefined };
    await this.handOff(action.target, targetName?.value ?? name, fieldsOf(fromRecord(effect)));
  }

  private async startTask({ name, target }: Action & { kind: "task" }, args: Fields): Promise<void> {
    const { state } = this;
    const { agent, vars } = state.agent;
    state.events.push({ kind: "task", from: agent, to: target?.name ?? name });
    if (!target) return this.leave(name);
    const asTexts = [...args].map(
      ([key, value]) => [key, textAt(args, key) === undefined ? asText(value) : value] as const,
    );
    state.task = await this.withPrompt({
      agent: target,
      vars: new Map([...agent.definition.defaults, ...vars, ...asTexts]),
    });
    await this.enter(state.task);
  }

  private async finishTask(task: Holder, result: Fields): Promise<void> {
    const { state } = this;
    state.events.push({ kind: "task-end", from: task.agent, to: state.agent.agent.name, result });
    state.task = undefined;
    await this.follow(await this.hook(task, "on_exit"));
  }
}

/** Each method gives a new state, whose `events` and `failure` say what the turn did. */
export class CallMachine {
  constructor(readonly roster: Roster) {}

  /** `given` is a scenario's: `session`, `userdata`, `vars`, `system_vars`, `now`, `timezone` and `secrets`. */
  start(agent: CallAgent, given: Fields, perform: Perform): Promise<CallState> {
    const userdata = fieldsOf(given.get("userdata"));
    const wanted = textAt(given, "session");
    const state: Draft = {
      session: isSession(wanted) ? wanted : (sessionsFor(agent.definition.traits.channel)[0] as Session),
      given,
      agent: { agent, vars: fieldsOf(given.get("vars")), prompt: "", promptUserdata: userdata },
      userdata,
      handoffs: 0,
      turn: { kind: "start" },
      events: [],
    };
    return new Play(this.roster, perform, state).play((play) => play.start());
  }

  /** Hanging up on a call that has ended does nothing. Any other turn after the end fails. */
  step(previous: CallState, turn: Exclude<Turn, { kind: "start" }>, perform: Perform): Promise<CallState> {
    const state: Draft = { ...previous, previous, turn, action: undefined, events: [], failure: undefined };
    return new Play(this.roster, perform, state).play(async (play) => {
      if (turn.kind === "hang-up") return previous.end ? undefined : play.end("hang-up");
      if (previous.end) refuseTurnAfterEnd(previous.end, previous.leftFor);
      return turn.kind === "user" ? play.hear(turn.text) : play.call(turn.name, turn.args);
    });
  }
}
