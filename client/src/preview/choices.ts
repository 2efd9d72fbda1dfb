// What the user has chosen and typed in the panel. Each file, tool and scenario keeps its own.
import {
  type DraftTurn,
  type Edits,
  isReplyField,
  type PreviewBase,
  type PreviewChoice,
  type ReplyOwner,
} from "#protocol";
import { changedIds, withMovedReplies } from "./moved-replies";

/** The edits to one scenario, or to the run that has none. */
type ScenarioEdits = Pick<PreviewChoice, "scenario" | "values" | "turns">;

/** A scenario that is in no file, such as one that `explore` has found. */
interface UnsavedScenario {
  readonly name: string;
  /** What the list of scenarios calls it. */
  readonly label: string;
  readonly json: string;
}

interface ToolChoices {
  readonly tool?: string;
  readonly scenario?: string;
  readonly unsaved?: UnsavedScenario;
  readonly edits: readonly ScenarioEdits[];
  /** The operations as they were last seen. They are kept only while some reply is edited. */
  readonly replyOwners?: readonly ReplyOwner[];
}

/** Plain JSON, which outlasts a reload. In each file, the tool that is chosen comes first. */
export interface Choices {
  readonly uri?: string;
  readonly files: Readonly<Record<string, readonly ToolChoices[]>>;
}

export const NO_CHOICES: Choices = { files: {} };
const NO_VALUES: Edits = {};

const toolsOf = ({ uri = "", files }: Choices) => files[uri] ?? [];
export const chosenTool = (choices: Choices): ToolChoices => toolsOf(choices)[0] ?? { edits: [] };

function withTools(choices: Choices, tools: readonly ToolChoices[]): Choices {
  return choices.uri === undefined ? choices : { ...choices, files: { ...choices.files, [choices.uri]: tools } };
}

const withChange = (choices: Choices, change: Partial<ToolChoices>) =>
  withTools(choices, [{ ...chosenTool(choices), ...change }, ...toolsOf(choices).slice(1)]);

export function choiceOf(choices: Choices): PreviewChoice {
  const { tool, scenario, unsaved, edits } = chosenTool(choices);
  const { values = NO_VALUES, turns } = edits.find((each) => each.scenario === scenario) ?? {};
  return { tool, scenario, unsaved: scenario === unsaved?.label ? unsaved?.json : undefined, values, turns };
}

/** A text that tells one file, tool and scenario from another. */
export const subjectOf = (choices: Choices): string =>
  JSON.stringify([choices.uri, chosenTool(choices).tool, chosenTool(choices).scenario]);

export function withTool(choices: Choices, tool: string): Choices {
  const tools = toolsOf(choices);
  const own = tools.find((each) => each.tool === tool) ?? { tool, edits: [] };
  return withTools(choices, [own, ...tools.filter((each) => each !== own)]);
}

export const withScenario = (choices: Choices, scenario: string | undefined): Choices =>
  withChange(choices, { scenario });

export function withEdits(choices: Choices, change: Partial<ScenarioEdits>): Choices {
  const { scenario, edits } = chosenTool(choices);
  const { values, turns } = choiceOf(choices);
  const others = edits.filter((each) => each.scenario !== scenario);
  return withChange(choices, { edits: [...others, { scenario, values, turns, ...change }] });
}

export const withoutEdits = (choices: Choices): Choices => withEdits(choices, { values: NO_VALUES, turns: undefined });

export function withUnsaved(choices: Choices, name: string, json: string): Choices {
  const label = `${name} (not saved)`;
  return withoutEdits(withChange(choices, { scenario: label, unsaved: { name, label, json } }));
}

/** The run that was shown is now the scenario `name`, so its edits are no longer needed. */
export function withSaved(choices: Choices, name: string): Choices {
  const rest = choiceOf(choices).unsaved === undefined ? choices : withChange(choices, { unsaved: undefined });
  return withoutEdits(withScenario(withoutEdits(rest), name));
}

/** What was chosen for a file goes with it when the file, or a folder above it, is renamed. */
export function withRename({ uri, files }: Choices, from: string, to: string): Choices {
  const moved = (each: string) => (`${each}/`.startsWith(`${from}/`) ? to + each.slice(from.length) : each);
  const all = Object.entries(files);
  // These come last, since the panel may have shown the new name already, with nothing chosen.
  const renamed = all.filter(([each]) => moved(each) !== each).map(([each, tools]) => [moved(each), tools]);
  return {
    uri: uri && moved(uri),
    files: Object.fromEntries([...all.filter(([each]) => moved(each) === each), ...renamed]),
  };
}

/** `undefined` takes an edit back. A value takes the place of those that were set inside it. */
export function edited(values: Edits, name: string, value: string | null | undefined): Edits {
  const kept = Object.entries(values).filter(([each]) => !`${each}.`.startsWith(`${name}.`));
  return Object.fromEntries(value === undefined ? kept : [...kept, [name, value]]);
}

export const withValue = (choices: Choices, name: string, value: string | null | undefined): Choices =>
  withEdits(choices, { values: edited(choiceOf(choices).values, name, value) });

/**
 * Follows the server, which shows the first tool in place of one that is not there.
 * A tool that has a new name in its old place, among the tools that were there `before`, is still the same one.
 */
export function followTool(
  choices: Choices,
  { tool, tools }: Pick<PreviewBase, "tool" | "tools">,
  before = tools,
): Choices {
  const chosen = chosenTool(choices).tool;
  if (chosen === tool) return choices;
  if (chosen === undefined || tools.length === 1) return withChange(choices, { tool });
  const renamed = tools[before.indexOf(chosen)];
  return renamed === undefined || before.includes(renamed)
    ? withTool(choices, tool)
    : withChange(choices, { tool: renamed });
}

/** The values of a run, or of a call and each of its turns. */
export const allValues = ({ values, turns = [] }: ScenarioEdits): Edits[] => [
  values,
  ...turns.map((turn) => turn.values),
];

/** Moves the typed replies of operations that have been edited since `owners` were last noted. */
export function followReplies(choices: Choices, owners: readonly ReplyOwner[]): Choices {
  const { edits, replyOwners = owners } = chosenTool(choices);
  const hasReplies = edits.flatMap(allValues).some((values) => Object.keys(values).some(isReplyField));
  const changes = changedIds(replyOwners, owners);
  const moved = <T extends Pick<DraftTurn, "values">>(each: T): T => ({
    ...each,
    values: withMovedReplies(each.values, changes),
  });
  return withChange(choices, {
    edits: edits.map((each) => ({ ...moved(each), turns: each.turns?.map(moved) })),
    replyOwners: hasReplies ? owners : undefined,
  });
}
