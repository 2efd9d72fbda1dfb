// What the panel's choices mean in the file as it is now.

import { platformOf } from "../../dialects";
import { ARGUMENTS, type Dialect } from "../../model/dialect";
import { type Document, isAgentsOwn, type Tool } from "../../model/document";
import { type Fields, fieldsOf } from "../../model/value";
import type { FileInProject } from "../../project/file-in-project";
import type { Refusal } from "../../protocol/common";
import { type Edits, isReplyField, type PreviewChoice } from "../../protocol/preview";
import { type Override, overrideFault } from "../../run/overrides";
import { type Scenario, scenariosFor } from "../../scenarios/scenario";
import { type Setup, setupOf, withOverrides } from "../../scenarios/setup";
import { isBroken } from "../../syntax/parse";
import { reviserOf } from "./replies";
import { ReplyIds } from "./reply-ids";
import { asOverride } from "./typed-text";

/** One run of a tool, with the values that are typed for it. */
export interface Editable {
  readonly dialect: Dialect;
  readonly tool: Tool;
  /** What was typed, without the values for which the tool no longer has a place. */
  readonly edits: ReadonlyMap<string, string | null>;
  /** The run's setup before those edits, and after them. */
  readonly unedited: Setup;
  readonly setup: Setup;
  readonly replyIds: ReplyIds;
}

export interface Selection extends Editable {
  readonly scenarioFile: Document | undefined;
  readonly scenarios: readonly Scenario[];
  readonly scenario: Scenario | undefined;
}

export function nameOf({ role, name, task }: Tool): string {
  if (role !== "prose") return name?.value ?? "";
  return task === undefined ? "Greeting and prompt" : `Prompt of ${name?.value ?? `task ${task + 1}`}`;
}

/** An agent's own texts come before its tools. */
export const previewable = ({ tools }: Document): Tool[] =>
  tools.toSorted((a, b) => Number(isAgentsOwn(b)) - Number(isAgentsOwn(a)));

function withoutValue(given: Fields, name: string): Fields {
  const [root = "", key] = name.split(".");
  const rest = new Map(given);
  if (key === undefined) rest.delete(root);
  else rest.set(root, new Map([...fieldsOf(given.get(root))].filter(([each]) => each !== key)));
  return rest;
}

/** The names of the arguments that the model need not give, such as `args.note`. */
export function optionalArguments(tool: Tool, dialect: Dialect): string[] {
  const isOptional = (key: string) =>
    platformOf(dialect).preview.isOptional?.(tool, key) ?? tool.schema?.type.isOptional?.(key) !== false;
  return [...(tool.declared.get(ARGUMENTS)?.names.keys() ?? [])].filter(isOptional).map((key) => `${ARGUMENTS}.${key}`);
}

/** An optional argument that nobody has given is left out. */
function withEdits({ dialect, tool, unedited, edits, replyIds }: Omit<Editable, "setup">): Setup {
  const typed = [...edits].filter((edit): edit is [string, string] => edit[1] !== null);
  const removed = [...edits.keys()].filter((name) => edits.get(name) === null);
  const untouched = optionalArguments(tool, dialect).filter((name) => !edits.has(name));
  const isReply = ([name]: Override) => isReplyField(name);
  const given = typed.filter((edit) => !isReply(edit)).map((edit) => asOverride(edit, dialect, tool));
  const setup = withOverrides(unedited, given, dialect, tool);
  return {
    ...setup,
    given: removed.reduce(withoutValue, setup.given),
    leftOut: new Set([...removed, ...untouched]),
    reviser: reviserOf(typed.filter(isReply), replyIds),
  };
}

export function editable(dialect: Dialect, tool: Tool, unedited: Setup, values: Edits): Editable {
  const edits = new Map(
    Object.entries(values).filter(
      ([name, text]) => isReplyField(name) || !overrideFault([name, text ?? ""], dialect, tool),
    ),
  );
  const parts = { dialect, tool, unedited, edits, replyIds: new ReplyIds(tool, dialect) };
  return { ...parts, setup: withEdits(parts) };
}

/** A name that has gone falls back to the first tool, or to no scenario. */
export function select(file: FileInProject, choice: PreviewChoice): Selection | Refusal {
  const { document } = file;
  const { dialect } = document;
  if (isBroken(document.syntax)) return { refusal: "The file has a syntax error." };
  const tools = previewable(document);
  const tool = tools.find((each) => nameOf(each) === choice.tool) ?? tools[0];
  if (!tool || !dialect) return { refusal: "The file holds no tool." };
  const { scenarioFile } = file;
  const scenarios = tool.role === "prose" ? [] : scenariosFor(scenarioFile, nameOf(tool));
  const scenario = scenarios.find(({ name }) => name === choice.scenario);
  return { ...editable(dialect, tool, setupOf(scenario), choice.values), scenarioFile, scenarios, scenario };
}
