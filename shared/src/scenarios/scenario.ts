// Scenarios, and what a run is set up with.
import { type Document, runnableTools, type Tool } from "../model/document";
import { type Fields, fieldsOf, type Value, valueIn, withValueAt } from "../model/value";
import type { Setup } from "../run/run";
import { field, itemsOf, type Node, textOf } from "../syntax/node";
import { isBroken, parse } from "../syntax/parse";
import { listOf, tick } from "../text/words";

export interface Scenario {
  readonly node: Node;
  readonly name: string;
  readonly tool: string | undefined;
}

export function scenariosIn(document: Document | undefined): Scenario[] {
  return itemsOf(field(document?.syntax.root, "scenarios")).map((node, index) => ({
    node,
    name: textOf(node, "name") ?? `scenario ${index + 1}`,
    tool: textOf(node, "tool"),
  }));
}

export function partOf(scenario: Scenario | undefined, name: "given" | "results" | "expect"): Fields {
  const node = field(scenario?.node, name);
  return fieldsOf(node && valueIn(node));
}

/** The tool of a file that has this name, or its only one. Failing that, what is wrong. */
export function pickTool(document: Document, name: string | undefined): Tool | string {
  const tools = runnableTools(document);
  const found =
    name === undefined ? tools.length === 1 && tools[0] : tools.find((tool) => (tool.name?.value ?? "") === name);
  if (found) return found;
  if (tools.length === 0) return "it holds no tool";
  const names = listOf(tools.flatMap((tool) => tool.name?.value ?? []));
  return name === undefined
    ? `it has several tools, so name one: ${names}`
    : `it has no tool ${tick(name)}${names && `, only ${names}`}`;
}

/** A value that is set by hand: `args.id` or `results.0.body.free`, and JSON or else text. */
export type Override = readonly [name: string, text: string];

const RESULT_PATH = /^results\.(\d+(?:\.\w+\.\d+)*?)\.((?:body|status|error)(?:\..*)?)$/;

export function setupPathOf(name: string): string[] {
  const [, step, rest] = RESULT_PATH.exec(name) ?? [];
  return step && rest ? ["results", step, ...rest.split(".")] : ["given", ...name.split(".")];
}

function parsed(text: string): Value {
  const syntax = parse(text);
  return syntax.root && !isBroken(syntax) && syntax.remarks.length === 0 ? valueIn(syntax.root) : text;
}

export function setupOf(scenario: Scenario | undefined, overrides: readonly Override[] = []): Setup {
  const written: Value = new Map([
    ["given", partOf(scenario, "given")],
    ["results", partOf(scenario, "results")],
  ]);
  const all = fieldsOf(
    overrides.reduce<Value>((into, [name, text]) => withValueAt(into, setupPathOf(name), parsed(text)), written),
  );
  return { given: fieldsOf(all.get("given")), results: fieldsOf(all.get("results")), standIns: scenario === undefined };
}
