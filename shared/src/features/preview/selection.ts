// Resolves the panel's choice of tool, scenario and values against the file as it is now.

import { platformOf } from "../../dialects";
import { ARGUMENTS, type Dialect } from "../../model/dialect";
import { type Document, isAgentsOwn, type Step, stepsByPath, type Tool } from "../../model/document";
import { type Fields, fieldsOf } from "../../model/value";
import type { FileInProject } from "../../project/file-in-project";
import type { Refusal } from "../../protocol/common";
import { type Edits, isReplyField, type PreviewChoice, replyPrefix } from "../../protocol/preview";
import { WHOLE_CALL } from "../../protocol/transcript";
import { type Override, overrideFault } from "../../run/overrides";
import { type Scenario, scenarioOf, scenariosFor, sharedGivenOf } from "../../scenarios/scenario";
import { type Setup, setupOf, withOverrides } from "../../scenarios/setup";
import { isBroken, parse } from "../../syntax/parse";
import { baseName } from "../../text/paths";
import { reviserOf } from "./replies";
import { ReplyIds } from "./reply-ids";
import { asOverride, givenPathOf } from "./typed-text";

/** One run of a tool, with the values that are typed for it. */
export interface Editable {
  readonly dialect: Dialect;
  readonly tool: Tool;
  /** The tool's steps, by their paths. */
  readonly steps: ReadonlyMap<string, Step>;
  /** What was typed, without the values for which the tool no longer has a place. */
  readonly edits: ReadonlyMap<string, string | null>;
  /** The run's setup before those edits, and after them. */
  readonly unedited: Setup;
  readonly setup: Setup;
  readonly replyIds: ReplyIds;
}

export interface Selection extends Editable {
  readonly scenarios: readonly Scenario[];
  /** Which of `scenarios` the run starts from. */
  readonly scenario: Scenario | undefined;
}

export function nameOf({ role, name, task }: Tool): string {
  if (role !== "prose") return name?.value ?? "";
  return task === undefined ? "Greeting and prompt" : `Prompt of ${name?.value ?? `task ${task + 1}`}`;
}

/** An agent's own texts come before its tools. */
const previewable = ({ tools }: Document): Tool[] =>
  tools.toSorted((a, b) => Number(isAgentsOwn(b)) - Number(isAgentsOwn(a)));

const startsCalls = ({ kind, agent }: Document) => agent !== undefined && kind !== "task";

/** What the panel can show of a file. */
export const toolNames = (document: Document): string[] => [
  ...(startsCalls(document) ? [WHOLE_CALL] : []),
  ...previewable(document).map(nameOf),
];

/** An agent shows a whole call, unless one of its tools or texts is chosen. */
export const showsCall = (document: Document, { tool }: PreviewChoice): boolean =>
  startsCalls(document) && !document.tools.some((each) => nameOf(each) === tool);

/** The scenario that the choice brings along, or else the one of `scenarios` that it names. */
export function chosenScenario(scenarios: readonly Scenario[], file: Document | undefined, choice: PreviewChoice) {
  const node = choice.unsaved === undefined ? undefined : parse(choice.unsaved).root;
  return node ? scenarioOf(node, sharedGivenOf(file)) : scenarios.find(({ name }) => name === choice.scenario);
}

/** A refusal for the first of these files that has a syntax error. */
export function firstBroken(documents: readonly (Document | undefined)[]): Refusal | undefined {
  const broken = documents.find((each) => each && isBroken(each.syntax));
  return broken && { refusal: `${baseName(broken.path)} has a syntax error.` };
}

/** A scenario that is half typed would run with only some of its values, and so its file must be whole too. */
export const brokenInput = ({ document, scenarioFile }: FileInProject, { scenario, unsaved }: PreviewChoice) =>
  firstBroken([document, scenario !== undefined && unsaved === undefined ? scenarioFile : undefined]);

function withoutValue(given: Fields, [root = "", key]: readonly string[]): Fields {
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
    given: removed.map((name) => givenPathOf(name, tool)).reduce(withoutValue, setup.given),
    leftOut: new Set([...removed, ...untouched]),
    wholeReplies: new Set(replyIds.pathsWhere((id) => edits.has(`${replyPrefix(id)}body`))),
    reviser: reviserOf(typed.filter(isReply), replyIds),
  };
}

export function editable(dialect: Dialect, tool: Tool, unedited: Setup, values: Edits): Editable {
  const edits = new Map(
    Object.entries(values).filter(
      ([name, text]) => isReplyField(name) || !overrideFault([name, text ?? ""], dialect, tool),
    ),
  );
  const parts = { dialect, tool, steps: stepsByPath(tool), unedited, edits, replyIds: new ReplyIds(tool, dialect) };
  return { ...parts, setup: withEdits(parts) };
}

/** If the chosen tool has gone, the first tool is taken. If the chosen scenario has gone, none is. */
export function select(file: FileInProject, choice: PreviewChoice): Selection | Refusal {
  const { document } = file;
  const { dialect } = document;
  const broken = brokenInput(file, choice);
  if (broken) return broken;
  const tools = previewable(document);
  const tool = tools.find((each) => nameOf(each) === choice.tool) ?? tools[0];
  if (!tool || !dialect) return { refusal: "The file holds no tool." };
  const { scenarioFile } = file;
  const scenarios = tool.role === "prose" ? [] : scenariosFor(scenarioFile, nameOf(tool));
  const scenario = chosenScenario(scenarios, scenarioFile, choice);
  const saved = choice.unsaved === undefined ? scenario : undefined;
  return { ...editable(dialect, tool, setupOf(scenario), choice.values), scenarios, scenario: saved };
}
