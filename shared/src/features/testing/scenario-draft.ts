// Puts a scenario into the text of its file, before its `expect` is recorded.
import { type Fields, fieldsOf, type Value, valueIn } from "../../model/value";
import { identical } from "../../scenarios/matching";
import { ScenarioWriter } from "../../scenarios/writing";
import { applyEdits } from "../../syntax/edits";
import { field, itemsOf, type Node } from "../../syntax/node";
import { parse } from "../../syntax/parse";

/** The parts of a scenario that a run is set up with, in the order in which they are written. */
const PARTS = ["given", "replies", "results", "call"];

type Path = readonly (string | number)[];

/** Sets the member `key` of the object at a path. A new member goes before `expect`. */
function withMember(text: string, path: Path, key: string, value: Value): string {
  const syntax = parse(text);
  const writer = new ScenarioWriter(syntax);
  const holder = path.reduce<Node | undefined>(
    (node, step) => (typeof step === "number" ? itemsOf(node)[step] : field(node, step)),
    syntax.root,
  ) as Node;
  const [old, expect] = [field(holder, key), field(holder, "expect")];
  if (old) return identical(valueIn(old), value) ? text : applyEdits(text, [writer.replace(old, value)]);
  if (!expect) return applyEdits(text, writer.append(holder, [[key, value]]));
  const placeholder = writer.beside(expect, "before", `${JSON.stringify(key)}: null`);
  return withMember(applyEdits(text, [placeholder]), path, key, value);
}

/**
 * Adds `scenario` at the end of the list, or puts its parts in the place of those of the one at `index`.
 * That one keeps its comments and its `expect`, which someone may have written by hand.
 */
export function withScenario(text: string, scenario: Fields, index: number): string {
  const syntax = parse(text);
  const list = field(syntax.root, "scenarios") as Node;
  const old = list.children[index];
  if (!old) return applyEdits(text, new ScenarioWriter(syntax).append(list, [[undefined, scenario]]));

  const path = ["scenarios", index];
  let draft = text;
  for (const part of PARTS.filter((each) => scenario.has(each) || field(old, each)))
    draft = withMember(draft, path, part, scenario.get(part) ?? new Map());
  const expect = scenario.get("expect");
  if (expect === undefined) return draft;
  if (field(old, "expect")?.type !== "object") return withMember(draft, path, "expect", expect);
  for (const [key, value] of fieldsOf(expect)) draft = withMember(draft, [...path, "expect"], key, value);
  return draft;
}
