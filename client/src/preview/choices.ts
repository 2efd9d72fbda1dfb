// What the user has chosen and typed in the panel. Each file, tool and scenario keeps its own.
import { type Edits, isReplyField, type Preview, type PreviewChoice, type ReplyOwner } from "#protocol";
import { changedIds, withMovedReplies } from "./moved-replies";

interface ToolChoices {
  readonly tool?: string;
  readonly scenario?: string;
  readonly edits: readonly { readonly scenario?: string; readonly values: Edits }[];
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
const chosenTool = (choices: Choices): ToolChoices => toolsOf(choices)[0] ?? { edits: [] };

function withTools(choices: Choices, tools: readonly ToolChoices[]): Choices {
  return choices.uri === undefined ? choices : { ...choices, files: { ...choices.files, [choices.uri]: tools } };
}

const withChange = (choices: Choices, change: Partial<ToolChoices>) =>
  withTools(choices, [{ ...chosenTool(choices), ...change }, ...toolsOf(choices).slice(1)]);

export function choiceOf(choices: Choices): PreviewChoice {
  const { tool, scenario, edits } = chosenTool(choices);
  return { tool, scenario, values: edits.find((each) => each.scenario === scenario)?.values ?? NO_VALUES };
}

export function withTool(choices: Choices, tool: string): Choices {
  const tools = toolsOf(choices);
  const own = tools.find((each) => each.tool === tool) ?? { tool, edits: [] };
  return withTools(choices, [own, ...tools.filter((each) => each !== own)]);
}

export const withScenario = (choices: Choices, scenario: string | undefined): Choices =>
  withChange(choices, { scenario });

export function withValues(choices: Choices, values: Edits): Choices {
  const { scenario, edits } = chosenTool(choices);
  return withChange(choices, { edits: [...edits.filter((each) => each.scenario !== scenario), { scenario, values }] });
}

/** `undefined` takes an edit back. A value takes the place of those that were set inside it. */
export function withValue(choices: Choices, name: string, value: string | null | undefined): Choices {
  const kept = Object.entries(choiceOf(choices).values).filter(([each]) => !`${each}.`.startsWith(`${name}.`));
  return withValues(choices, Object.fromEntries(value === undefined ? kept : [...kept, [name, value]]));
}

/**
 * Follows the server, which shows the first tool in the stead of one that is not there.
 * A tool that has a new name in its old place, among the tools that were there `before`, is still the same one.
 */
export function settledOn(choices: Choices, { tool, tools }: Pick<Preview, "tool" | "tools">, before = tools): Choices {
  const chosen = chosenTool(choices).tool;
  if (chosen === tool) return choices;
  if (chosen === undefined || tools.length === 1) return withChange(choices, { tool });
  const heir = tools[before.indexOf(chosen)];
  return heir === undefined || before.includes(heir) ? withTool(choices, tool) : withChange(choices, { tool: heir });
}

/** Moves the typed replies of operations that have been edited since `owners` were last noted. */
export function followReplies(choices: Choices, owners: readonly ReplyOwner[]): Choices {
  const { edits, replyOwners = owners } = chosenTool(choices);
  const hasReplies = edits.some(({ values }) => Object.keys(values).some(isReplyField));
  const changes = changedIds(replyOwners, owners);
  return withChange(choices, {
    edits: edits.map((each) => ({ ...each, values: withMovedReplies(each.values, changes) })),
    replyOwners: hasReplies ? owners : undefined,
  });
}
