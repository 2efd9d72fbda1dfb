// What the search knows of a project before it runs anything.
import { entry } from "../../../collections";
import type { OtherSample } from "../../../explore/samples";
import type { Search } from "../../../explore/search";
import { type Document, runnableTools, type Tool } from "../../../model/document";
import { jsonText } from "../../../model/print";
import { dig, type Fields, fieldsOf, isFields, type Value } from "../../../model/value";
import { expectsFailure } from "../../../scenarios/judging/verdict";
import { givenIn, merged, NOTHING, type Scenario, scenariosIn, sharedGivenOf } from "../../../scenarios/scenario";
import { isBroken } from "../../../syntax/parse";
import { TURN_ARGUMENT, TURN_HOOK } from "../agent/hooks";
import { startingAgents } from "../agent/starting";
import { type CallAgent, type PlacedTool, Roster, toolForText } from "../call";
import { usesOf } from "./reads";

/** An agent's tools and hooks. */
export const toolsOf = (agent: CallAgent): PlacedTool[] => [
  ...agent.hooks.values(),
  ...[...agent.actions().values()].filter((action) => action.kind === "tool"),
];

/** An agent's texts that the person hears, each as a tool. */
export function spokenTextsOf(agent: CallAgent): Tool[] {
  const { greeting, handoffs, taskEntries } = agent.definition;
  const nodes = [greeting, ...[...handoffs, ...taskEntries].map(({ message }) => message)];
  return nodes.flatMap((node) => (node ? toolForText(agent, node) : []));
}

/** How many of the turns that calls have for a tool serve as its samples. */
const MOST_SAMPLES = 4;

export class Survey {
  readonly roster: Roster;
  readonly starts: ReturnType<typeof startingAgents>;
  /** The agents and tasks that a call can get to, each with the agent that it is first reached from. */
  readonly agents = new Map<CallAgent, CallAgent | undefined>();
  /** The tools and hooks of those agents. */
  readonly tools = new Map<Tool, PlacedTool>();
  /** For each `userdata` key, the tools of the whole project that write it. */
  readonly writers = new Map<string, PlacedTool[]>();
  private readonly calls: Scenario[] = [];
  /** The `given` of each scenario, calls first. One that expects a failure may give a wrong value on purpose, and is left out. */
  private readonly givens: Fields[];

  constructor(
    search: Search,
    readonly documents: readonly Document[],
  ) {
    const file = search.fileOf(documents[0] as Document);
    this.roster = new Roster(file, (path) => search.documentAt(path));
    this.starts = startingAgents(file);
    for (const { agent } of this.starts) this.reach(this.roster.agentAt(agent.path), undefined);

    const givens: Fields[] = [];
    for (const document of documents) {
      for (const tool of runnableTools(document))
        for (const key of usesOf(tool).writes) entry(this.writers, key, () => []).push({ document, tool });
      const scenarioFile = search.scenariosOf(document);
      if (!scenarioFile || isBroken(scenarioFile.syntax)) continue;
      const scenarios = scenariosIn(scenarioFile);
      this.calls.push(...scenarios.filter(({ call }) => call));
      givens.push(...scenarios.filter((each) => !expectsFailure(each)).map(givenIn), sharedGivenOf(scenarioFile));
    }
    this.givens = [...this.calls.map(givenIn), ...givens];
  }

  private reach(agent: CallAgent | undefined, from: CallAgent | undefined): void {
    if (!agent || this.agents.has(agent)) return;
    this.agents.set(agent, from);
    for (const action of agent.actions().values()) if ("target" in action) this.reach(action.target, agent);
    for (const { document, tool } of toolsOf(agent)) {
      this.tools.set(tool, { document, tool });
      for (const { handsOffTo } of usesOf(tool).steps) {
        // A name with a token in it may turn out to be any agent's.
        const targets = handsOffTo?.value.includes("{{")
          ? this.roster.allAgents()
          : [handsOffTo && this.roster.handoffTarget(handsOffTo.value.trim())];
        for (const target of targets) this.reach(target, agent);
      }
    }
  }

  /** The different values that scenarios give to a key of a root, or to a field of `given` itself. */
  valuesGiven(root: string, key?: string): Value[] {
    const values = this.givens
      .map((given) => dig(given, key === undefined ? [root] : [root, key]) ?? "")
      .filter((value) => value !== "");
    // A scenario gives only the fields of an object that its own tool reads, so it gets the rest from the others.
    const allFields = values.filter(isFields).reduce(merged, NOTHING);
    const whole = values.map((value) => (isFields(value) ? merged(allFields, value) : value));
    return [...new Map(whole.map((value) => [jsonText(value), value])).values()];
  }

  keysGiven(root: string): Set<string> {
    return new Set(this.givens.flatMap((given) => [...fieldsOf(given.get(root)).keys()]));
  }

  /** What the project's call scenarios give to a tool of this name, or to a hook. */
  samplesFromCalls(name: string | undefined, hook?: string): OtherSample[] {
    return this.calls
      .flatMap((scenario) => {
        const sample = (args: Fields, replies: Fields | undefined): OtherSample => ({
          name: scenario.name,
          given: new Map(givenIn(scenario)).set("args", args),
          replies: new Map([
            ...(replies ?? []),
            ...[...(scenario.replies ?? [])].filter(([key]) => !replies?.has(key)),
          ]),
        });
        const turns = scenario.call ?? [];
        if (hook === TURN_HOOK)
          return turns.flatMap(({ user, replies }) =>
            user === undefined ? [] : sample(new Map([[TURN_ARGUMENT, user]]), replies),
          );
        if (hook)
          return sample(
            NOTHING,
            new Map(
              turns.flatMap(({ replies }) => [...(replies ?? [])]).filter(([key]) => !scenario.replies?.has(key)),
            ),
          );
        return turns.filter((turn) => turn.tool === name).map(({ args = NOTHING, replies }) => sample(args, replies));
      })
      .slice(0, MOST_SAMPLES);
  }
}
