// Tells how a call came to its fault, in a sentence.
import { isMissing } from "../../../explore/gaps";
import { type Change, type Fault, nameOfTool } from "../../../explore/outcome";
import { clauseOfChange, messageOf, nameFrom, plainRunText } from "../../../explore/story";
import { SETTINGS_FILE } from "../../../model/file-names";
import type { Fix } from "../../../model/finding";
import { fieldsOf } from "../../../model/value";
import type { Project } from "../../../project/project";
import { join, listOf, sentences, tick } from "../../../text/words";
import { sessionsOf } from "../agent/starting";
import { historyOf, type Turn } from "../call";
import { SESSIONS, type Session } from "../tokens/sessions";
import type { ExploredCall } from "./calls";
import type { Choice, Runs } from "./runs";
import type { Survey } from "./survey";

/** The tools that write a key which was missing, unless the call has run one of them. */
function skippedWriters(
  { missing = [] }: Fault,
  culprit: Choice,
  earlier: readonly Choice[],
  survey: Survey,
): string[] {
  const userdata = fieldsOf(culprit.given.get("userdata"));
  const keys = missing.flatMap(({ root, path: [key = ""] }) =>
    root === "userdata" && isMissing(userdata.get(key)) ? key : [],
  );
  const writersOf = (key: string) => (survey.writers.get(key) ?? []).filter(({ tool }) => tool !== culprit.tool);
  const writers = keys.map(writersOf).find((all) => all.length > 0) ?? [];
  const hasRun = writers.some(({ tool }) => earlier.some((choice) => choice.tool === tool));
  return hasRun ? [] : writers.flatMap(({ tool }) => nameOfTool(tool) ?? []);
}

/** A clause that puts the last turn among the tools before it, and those that it should have followed. */
function orderOf(
  turn: Turn,
  culprit: Choice,
  called: readonly string[],
  skipped: readonly string[],
): string | undefined {
  const missed = listOf(skipped, "or", 3);
  if (turn.kind === "start") return missed ? `${missed} has not run yet` : undefined;
  const act =
    turn.kind === "tool"
      ? `the model calls ${tick(turn.name)}`
      : `the person ${turn.kind === "user" ? "speaks" : "hangs up"}`;
  const order = [called.length > 0 && `after ${join(called.map(tick))}`, missed && `before ${missed}`].filter(Boolean);
  if (order.length > 0) return `${act} ${order.join(" but ")}`;
  // A finding in a tool need not say that the tool is called.
  return culprit.isHook || culprit.tool.role === "prose" ? act : undefined;
}

/** The agent's other session, if the fault needs this one. The usual session is searched first, so any other is needed. */
function otherSession(
  { opening, state }: ExploredCall,
  choices: readonly Choice[],
  { settings }: Project,
): Session | undefined {
  const sessions = sessionsOf(opening.agent.facts, settings);
  const wasRefused = choices.some(({ run }) => run.steps.some(({ failure }) => failure?.kind === "session"));
  return state.session !== sessions[0] || wasRefused
    ? sessions.find((session) => session !== state.session)
    : undefined;
}

/** A finding's message and fixes, and a name for its scenario. `culprit` is the run that has the fault. */
export function storyOf(
  fault: Fault,
  culprit: Choice,
  call: ExploredCall,
  runs: Runs,
  survey: Survey,
  project: Project,
) {
  const states = historyOf(call.state);
  const choices = states.flatMap((state) => runs.choicesIn(state));
  const earlier = choices.slice(0, choices.lastIndexOf(culprit));
  const called = states.slice(0, -1).flatMap(({ turn }) => (turn.kind === "tool" ? turn.name : []));
  const clauseIn = ({ tool }: Choice, change: Change) =>
    "now" in change ? clauseOfChange(change) : `${clauseOfChange(change)} in ${tick(nameOfTool(tool) ?? "")}`;
  const conditions = [
    ...call.opening.changes.map(clauseOfChange),
    ...earlier.flatMap((choice) => choice.changes.map((change) => clauseIn(choice, change))),
    orderOf(call.state.turn, culprit, called, skippedWriters(fault, culprit, earlier, survey)) ?? [],
    ...culprit.changes.map(clauseOfChange),
  ].flat();

  const other = otherSession(call, choices, project);
  const session = other && `on ${SESSIONS[call.state.session].noun}`;
  const setting = `${tick(`"sessions": ["${other}"]`)} in ${SETTINGS_FILE}`;
  const fixes = (): Fix[] => {
    const change = other && project.settings.sessions.length === 0 && project.addToSettings("sessions", [other]);
    return change ? [{ title: `Set ${setting}`, ...change }] : [];
  };
  return {
    name: nameFrom([session ?? [], conditions].flat()) || `${fault.code} in ${nameOfTool(culprit.tool) ?? "the call"}`,
    message: sentences(
      messageOf(fault, conditions, plainRunText(culprit), session),
      other && `If no call is of that kind, set ${setting}.`,
    ),
    fixes,
  };
}
