// Puts a scenario into the text of its file, before its `expect` is recorded.
import type { Change } from "../../model/finding";
import { type Fields, fieldsOf, type Value, valueIn } from "../../model/value";
import type { Project } from "../../project/project";
import { identical } from "../../scenarios/judging/matching";
import { ScenarioChanges, ScenarioWriter } from "../../scenarios/writing/editor";
import { applyEdits, changedPart } from "../../syntax/edits";
import { field, isObject, type Node, textOf } from "../../syntax/node";
import { isBroken, parse } from "../../syntax/parse";

export const EMPTY_FILE = '{\n  "scenarios": []\n}\n';

/** The parts of a scenario that a run is set up with, in the order in which they are written. */
const PARTS = ["given", "replies", "results", "call"];

/**
 * Adds `scenario` at the end of the list, or puts its parts in the place of those of the scenario at `index`.
 * That scenario keeps its comments and its `expect`, which someone may have written by hand.
 */
export function withScenario(text: string, scenario: Fields, index: number): string {
  const syntax = parse(text);
  const list = field(syntax.root, "scenarios") as Node;
  const old = list.children[index];
  const writer = new ScenarioWriter(syntax);
  if (!old) return applyEdits(text, writer.append(list, [[undefined, scenario]]));

  const changes = new ScenarioChanges(writer);
  const set = (holder: Node, key: string, value: Value) => {
    const member = field(holder, key);
    if (!member) changes.addMember(holder, key, value);
    else if (!identical(valueIn(member), value)) changes.replace(member, value);
  };
  for (const part of PARTS.filter((each) => scenario.has(each) || field(old, each)))
    set(old, part, scenario.get(part) ?? new Map());
  const [expect, oldExpect] = [scenario.get("expect"), field(old, "expect")];
  if (isObject(oldExpect)) for (const [key, value] of fieldsOf(expect)) set(oldExpect, key, value);
  else if (expect !== undefined) set(old, "expect", expect);
  return applyEdits(text, changes.edits());
}

/**
 * Adds a scenario, given as JSON, to a scenario file that may not exist yet. If its name is taken, it gets a number.
 * Undefined if the file has an error, or has that scenario already.
 */
export function addScenario(project: Project, path: string, json: string): Change | undefined {
  const before = project.text(path);
  const syntax = parse(before ?? EMPTY_FILE);
  const list = field(syntax.root, "scenarios");
  if (isBroken(syntax) || list?.type !== "array" || project.unreadable.has(path)) return undefined;
  const node = parse(json).root as Node;
  const scenario = new Map(fieldsOf(valueIn(node)));
  const isSame = (other: Node) =>
    ["tool", ...PARTS].every((part) =>
      identical(scenario.get(part) ?? null, fieldsOf(valueIn(other)).get(part) ?? null),
    );
  if (list.children.some(isSame)) return undefined;

  const [name, taken] = [textOf(node, "name"), new Set(list.children.map((each) => textOf(each, "name")))];
  for (let count = 2; taken.has(scenario.get("name") as string); count++) scenario.set("name", `${name} (${count})`);
  return { path, edits: [changedPart(before ?? "", withScenario(syntax.text, scenario, list.children.length))] };
}
