// Puts a scenario into the text of its file, before its `expect` is recorded.
import { type Fields, fieldsOf, type Value, valueIn } from "../../model/value";
import { ScenarioChanges, ScenarioWriter } from "../../scenarios/editor";
import { identical } from "../../scenarios/matching";
import { applyEdits } from "../../syntax/edits";
import { field, isObject, type Node } from "../../syntax/node";
import { parse } from "../../syntax/parse";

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
