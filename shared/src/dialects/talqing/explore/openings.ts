// The ways in which a call can start: at which agent, in which kind of session, and with which values.
import type { Change } from "../../../explore/outcome";
import { DEFAULT_NOW, type Search } from "../../../explore/search";
import type { Tool } from "../../../model/document";
import { jsonText } from "../../../model/print";
import { type Fields, fieldsOf, isStandIn, type Value } from "../../../model/value";
import { isBroken } from "../../../syntax/parse";
import { listOf, tick } from "../../../text/words";
import { sessionsOf } from "../agent/starting";
import type { CallAgent } from "../call";
import { PHONE_KEYS } from "../tokens/roots";
import { keysReadBy, usesOf } from "./reads";
import { type Survey, spokenTextsOf, toolsOf } from "./survey";

export interface Opening {
  readonly agent: CallAgent;
  readonly given: Fields;
  /** How its values differ from the usual ones. */
  readonly changes: readonly Change[];
}

const MOST_STARTING_VALUES = 4;

const readersOf = (agent: CallAgent): Tool[] => [...toolsOf(agent).map(({ tool }) => tool), ...spokenTextsOf(agent)];

/** The keys that the settings list under `userdata`. */
export const listedKeys = (search: Search): string[] =>
  (search.documentAt(search.project.settingsPath)?.names?.() ?? [])
    .filter(({ root }) => root === "userdata")
    .map(({ key }) => key);

/** Whether something that cannot be seen may write `userdata` before the model's first call: a hook, or a broken agent. */
export function hasHiddenWriters({ agents, documents }: Survey): boolean {
  const hidesHook = ({ unknownTools, hooks }: CallAgent) =>
    unknownTools.some(({ hook }) => hook && hook !== "on_exit") ||
    [...hooks.values()].some(({ document }) => isBroken(document.syntax));
  return [...agents.keys()].some(hidesHook) || documents.some(({ agent, syntax }) => agent && isBroken(syntax));
}

/** The `userdata` keys that a session starts with: those that the settings list, and those that no tool writes. */
function startingKeys(search: Search, survey: Survey): Set<string> {
  const given = survey.keysGiven("userdata");
  const read = [...survey.agents.keys()].flatMap(readersOf).flatMap((tool) => keysReadBy(tool, "userdata", given));
  const isDoubtful = hasHiddenWriters(survey);
  const listed = new Set(listedKeys(search));
  return new Set(read.filter((key) => isDoubtful || listed.has(key) || !survey.writers.has(key)));
}

/** The variables that some agent reads and has no default for, which the starting request must give. */
function requestedVariables(survey: Survey): string[] {
  const given = survey.keysGiven("vars");
  return [...survey.agents].flatMap(([agent, from]) => {
    const above = agent.isTask ? from?.definition : undefined;
    const isAbove = (name: string) => above?.variables.some(({ value }) => value === name);
    const parameters = above
      ? agent.definition.variables.map(({ value }) => value).filter((name) => !isAbove(name))
      : [];
    // An empty default is there to be replaced.
    const defaults = new Map([...agent.definition.defaults, ...(above?.defaults ?? [])]);
    return readersOf(agent)
      .flatMap((tool) => keysReadBy(tool, "vars", given))
      .filter((name) => !defaults.get(name) && !parameters.includes(name));
  });
}

/** The first value that scenarios give to each key of a root, or else an unknown one. */
function usualValues(search: Search, survey: Survey, root: string, keys: Iterable<string>): Fields {
  const values = new Map(
    [...keys].map((key) => [key, survey.valuesGiven(root, key)[0] ?? search.unknowns.named(`${root}.${key}`)]),
  );
  const unknown = [...values].flatMap(([key, value]) => (isStandIn(value) ? `${root}.${key}` : []));
  if (unknown.length > 0)
    search.noteUnexplored(
      undefined,
      `No scenario has a value for ${listOf(unknown)}, so nothing that rests on ${unknown.length > 1 ? "those" : "that"} was judged. Add one to any scenario's \`given\`.`,
    );
  return values;
}

type Start = Pick<Opening, "given" | "changes">;

/** The usual start with one key of a root changed. No `value` leaves the key out. */
function changedStart(usual: Fields, root: string, key: string, value?: Value): Start {
  const values = new Map(fieldsOf(usual.get(root)));
  if (value === undefined) values.delete(key);
  else values.set(key, value);
  const name = tick(`${root}.${key}`);
  const clause = `the session starts ${value === undefined ? `without ${name}` : `with ${name} as ${tick(jsonText(value))}`}`;
  return { given: new Map(usual).set(root, values), changes: [{ kind: "given", clause }] };
}

/** A start for each other value that scenarios give to a key of `userdata` or `vars`. */
function startsWithOtherValues(search: Search, survey: Survey, usual: Fields): Start[] {
  return ["userdata", "vars"].flatMap((root) =>
    [...fieldsOf(usual.get(root)).keys()].flatMap((key) => {
      const values = survey.valuesGiven(root, key);
      if (values.length > MOST_STARTING_VALUES)
        search.noteUnexplored(
          undefined,
          `Calls started with only the first ${MOST_STARTING_VALUES} values that scenarios give to ${tick(`${root}.${key}`)}.`,
        );
      return values.slice(1, MOST_STARTING_VALUES).map((value) => changedStart(usual, root, key, value));
    }),
  );
}

function noteUnlistedKeys(search: Search, survey: Survey, userdata: Fields): void {
  const listed = listedKeys(search);
  const keys = [...userdata].flatMap(([key, value]) =>
    listed.includes(key) || survey.writers.has(key) || isStandIn(value) ? [] : `userdata.${key}`,
  );
  if (keys.length > 0)
    search.noteUnexplored(
      undefined,
      `No tool writes ${listOf(keys)}, so calls started with what scenarios give there. If your sessions really start with it, list it under \`userdata\` in \`tooldef.json\`.`,
    );
}

export function openingsOf(search: Search, survey: Survey): Opening[] {
  const readers = [...survey.agents.keys()].flatMap(readersOf);
  const userdata = usualValues(search, survey, "userdata", startingKeys(search, survey));
  const usual = new Map<string, Value>([
    ["now", survey.valuesGiven("now")[0] ?? DEFAULT_NOW],
    ["vars", usualValues(search, survey, "vars", requestedVariables(survey))],
    ["userdata", userdata],
  ]);
  noteUnlistedKeys(search, survey, userdata);

  const tests = readers.flatMap((tool) => usesOf(tool).steps.flatMap(({ tests }) => tests ?? []));
  const isTested = (key: string) => tests.some(({ root, path }) => root === "userdata" && path[0] === key);
  const optionalKeys = listedKeys(search).filter(isTested);
  const starts: Start[] = [
    { given: usual, changes: [] },
    ...optionalKeys.map((key) => changedStart(usual, "userdata", key)),
    ...startsWithOtherValues(search, survey, usual),
  ];

  const phoneKeys = PHONE_KEYS.filter((key) => survey.valuesGiven("system_vars", key).length > 0);
  const readsChannel = readers.some((tool) => keysReadBy(tool, "system_vars", ["channel"]).includes("channel"));
  const dependsOnSession = readers.some((tool) => usesOf(tool).dependsOnSession);
  return survey.starts.flatMap(({ agent: facts }) => {
    const agent = survey.roster.agentAt(facts.path) as CallAgent;
    const sessions = sessionsOf(facts, search.project.settings).slice(0, dependsOnSession ? undefined : 1);
    return sessions.flatMap((session) => {
      // Only a scenario can say that a chat is on WhatsApp, and so has phone keys.
      const keys = [...(session === "web" ? [] : phoneKeys), ...(readsChannel ? ["channel"] : [])];
      const systemVars = usualValues(search, survey, "system_vars", keys);
      return starts.map(({ given, changes }) => ({
        agent,
        given: new Map(given).set("session", session).set("system_vars", systemVars),
        changes,
      }));
    });
  });
}
