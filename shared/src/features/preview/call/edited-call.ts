// Plays the call that the panel shows: a scenario, or none, with the panel's edits over it.
import { entry } from "../../../collections";
import {
  type CallState,
  type FinishedRun,
  type PlacedTool,
  type PlayedCall,
  playCall,
  Roster,
  runsIn,
  scenariosOfTool,
} from "../../../dialects/calls";
import type { Dialect } from "../../../model/dialect";
import { type Agent, isAgentsOwn, type Tool } from "../../../model/document";
import { jsonText } from "../../../model/print";
import { type Fields, valueIn } from "../../../model/value";
import { agentFactsOf } from "../../../project/facts";
import { FileInProject } from "../../../project/file-in-project";
import type { Refusal } from "../../../protocol/common";
import { type DraftTurn, type Edits, isReplyField, type PreviewChoice } from "../../../protocol/preview";
import { USER_INPUT } from "../../../protocol/transcript";
import type { Run } from "../../../run/run";
import type { Host } from "../../../run/world";
import { NOTHING, type Scenario, scenarioOf, scenariosIn, sharedGivenOf, type Turn } from "../../../scenarios/scenario";
import { setupOf } from "../../../scenarios/setup";
import { clockNow } from "../../../scenarios/world";
import type { Node } from "../../../syntax/node";
import { parse } from "../../../syntax/parse";
import type { Hide } from "../../../text/credentials";
import { captionsOf } from "../captions";
import { hiderForAll } from "../hider";
import { brokenInput, chosenScenario, type Editable, editable, firstBroken } from "../selection";
import type { ShownRun } from "../shown-run";
import { ARGUMENT_PREFIX, builtInArguments, LIKE_INPUT } from "./turn-inputs";

/** The call's start, one of its turns, or its end. */
export interface ShownStage {
  readonly state: CallState;
  /** Undefined for the start and the end. It has the edits, but for those of a tool's arguments and of replies. */
  readonly turn?: Turn;
  readonly like?: Scenario;
  readonly values: Edits;
}

export interface ShownCall {
  readonly file: FileInProject;
  /** The name of the agent at which the call starts. */
  readonly agent: string;
  /** The calls in the agent's scenario file, and the one of them that is shown. */
  readonly scenarios: readonly Scenario[];
  readonly chosen: Scenario | undefined;
  /** The scenario as it was played. */
  readonly scenario: Scenario;
  readonly draft: readonly DraftTurn[];
  /** The values that the call starts with. */
  readonly start: Editable;
  readonly played: PlayedCall;
  readonly stages: readonly ShownStage[];
  readonly now: number;
  readonly hide: Hide;
  shown(event: FinishedRun): ShownRun;
}

const only = (values: Edits, holds: (name: string) => boolean): Edits =>
  Object.fromEntries(Object.entries(values).filter(([name]) => holds(name)));

/** The first scenario in which a tool succeeds. A new turn or a new call takes its values from there. */
export const sampleScenarioOf = (file: FileInProject, tool: PlacedTool): Scenario | undefined =>
  scenariosOfTool(file, tool).find(({ expect }) => expect?.get("ok") !== false);

const scenarioIn = (json: string, shared: Fields) => scenarioOf(parse(json).root as Node, shared);

/** A call with no turns. The agent's hooks get the replies of their own first scenarios. */
function newCall(file: FileInProject, roster: Roster): Scenario {
  const hooks = [...(roster.agentAt(file.document.path)?.hooks.values() ?? [])];
  const replies = new Map(hooks.flatMap((hook) => [...(sampleScenarioOf(file, hook)?.replies ?? [])]));
  return { ...scenarioIn("{}", sharedGivenOf(file.scenarioFile)), replies };
}

function editedTurn({ written, values }: DraftTurn): Turn {
  const [turn] = scenarioIn(`{"call":[${written}]}`, NOTHING).call as [Turn];
  return {
    ...turn,
    user: turn.user === undefined ? undefined : (values[USER_INPUT] ?? turn.user),
    like: (values[LIKE_INPUT] ?? turn.like) || undefined,
  };
}

export async function playEdited(file: FileInProject, choice: PreviewChoice, host: Host): Promise<ShownCall | Refusal> {
  const { document, scenarioFile } = file;
  const broken = brokenInput(file, choice);
  if (broken) return broken;
  const dialect = document.dialect as Dialect;
  const roster = new Roster(file);
  const scenarios = scenariosIn(scenarioFile).filter(({ call }) => call);
  const base = chosenScenario(scenarios, scenarioFile, choice) ?? newCall(file, roster);
  const draft = choice.turns ?? (base.call ?? []).map(({ node }) => ({ written: jsonText(valueIn(node)), values: {} }));
  const start = editable(
    dialect,
    document.tools.find(isAgentsOwn) as Tool,
    setupOf(base),
    only(choice.values, (name) => !isReplyField(name)),
  );
  const scenario = { ...base, sharedGiven: NOTHING, given: start.setup.given, call: draft.map(editedTurn) };

  const valuesAt = (index: number) => draft[index]?.values ?? choice.values;
  const editables = new Map<Editable["setup"], Editable>();
  const now = choice.now ?? clockNow();
  const played = await playCall(file, scenario, host, {
    now,
    roster,
    editArguments: (index, action, args) => builtInArguments(action, args, valuesAt(index)),
    editSetup(index, { tool, hook }, usual) {
      const isCalled = hook === undefined && tool.role !== "prose";
      const values = only(
        valuesAt(index),
        (name) => isReplyField(name) || (isCalled && name.startsWith(ARGUMENT_PREFIX)),
      );
      const edited = editable(dialect, tool, usual, values);
      editables.set(edited.setup, edited);
      return edited.setup;
    },
  });

  const turns = played.turns.map((each, index) => ({ ...each, values: valuesAt(index) }));
  const stages = [
    { state: played.start, values: choice.values },
    ...turns,
    { state: played.end, values: choice.values },
  ];
  const documents = new Set(stages.flatMap(({ state }) => runsIn(state.events).map((run) => run.document)));
  const brokenTool = firstBroken([...documents]);
  if (brokenTool) return brokenTool;
  const files = new Map(
    [document, ...documents].map((each) => [each, each === document ? file : new FileInProject(each, file.project)]),
  );
  // A value passes from one tool to the next, so the credentials of all the call's files are hidden everywhere.
  const hide = hiderForAll([...files.values()]);
  const shownRuns = new Map<Run, ShownRun>();
  const shown = ({ document, run }: FinishedRun): ShownRun =>
    entry(shownRuns, run, () => {
      const { setup, exchanges } = played.worlds.get(run) as NonNullable<ReturnType<PlayedCall["worlds"]["get"]>>;
      const edited = editables.get(setup) as Editable;
      const captions = captionsOf(edited.steps, dialect, hide);
      return { ...edited, file: files.get(document) as FileInProject, run, exchanges, now, captions, hide };
    });
  const chosen = scenarios.includes(base) ? base : undefined;
  const agent = agentFactsOf(document, document.agent as Agent).name;
  return { file, agent, scenarios, chosen, scenario, draft, start, played, stages, now, hide, shown };
}
