// What the panel's choices mean in the file as it is now.

import type { Dialect } from "../../model/dialect";
import { type Document, isAgentsOwn, type Tool } from "../../model/document";
import { type Fields, fieldsOf } from "../../model/value";
import type { FileInProject } from "../../project/file-in-project";
import type { Refusal } from "../../protocol/common";
import type { PreviewChoice } from "../../protocol/preview";
import { type Override, overrideFault } from "../../run/overrides";
import { type Scenario, scenariosFor } from "../../scenarios/scenario";
import { type Setup, setupOf, withOverrides } from "../../scenarios/setup";
import { isBroken } from "../../syntax/parse";
import { isReplyField, reviserOf } from "./replies";

export interface Selection {
  readonly dialect: Dialect;
  readonly tool: Tool;
  readonly scenarioFile: Document | undefined;
  readonly scenarios: readonly Scenario[];
  readonly scenario: Scenario | undefined;
  /** The choice's values, without those for which the tool no longer has a place. */
  readonly edits: ReadonlyMap<string, string | null>;
  readonly setup: Setup;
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

function setupFor(scenario: Scenario | undefined, edits: Selection["edits"], dialect: Dialect, tool: Tool): Setup {
  const typed = [...edits].filter((edit): edit is [string, string] => edit[1] !== null);
  const leftOut = new Set([...edits.keys()].filter((name) => edits.get(name) === null));
  const isReply = ([name]: Override) => isReplyField(name);
  const given = typed.filter((edit) => !isReply(edit));
  const setup = withOverrides(setupOf(scenario), given, dialect, tool);
  const reviser = reviserOf(typed.filter(isReply), dialect, tool);
  return { ...setup, given: [...leftOut].reduce(withoutValue, setup.given), leftOut, reviser };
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
  const edits = new Map(
    Object.entries(choice.values).filter(
      ([name, text]) => isReplyField(name) || !overrideFault([name, text ?? ""], dialect, tool),
    ),
  );
  return { dialect, tool, scenarioFile, scenarios, scenario, edits, setup: setupFor(scenario, edits, dialect, tool) };
}
