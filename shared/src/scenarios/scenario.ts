// Scenarios, and what a run is set up with.

import type { Dialect } from "../model/dialect";
import { type Document, runnableTools, type Tool } from "../model/document";
import { dig, type Fields, fieldsOf, type Value, valueIn, withValueAt } from "../model/value";
import { type Override, overrideValue, setupPathOf } from "../run/overrides";
import type { Given } from "../run/run";
import { field, itemsOf, type Node, textOf } from "../syntax/node";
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

/** What a run starts with, and what its world answers. */
export interface Setup extends Given {
  /** What each operation gets back, by its path. */
  readonly results: Fields;
}

export const setupOf = (scenario: Scenario | undefined): Setup => ({
  given: partOf(scenario, "given"),
  results: partOf(scenario, "results"),
  standIns: scenario === undefined,
  partial: new Set(),
});

export function withOverrides(setup: Setup, overrides: readonly Override[], dialect: Dialect, tool: Tool): Setup {
  const partial = new Set(setup.partial);
  let all: Value = new Map([
    ["given", setup.given],
    ["results", setup.results],
  ]);
  for (const override of overrides) {
    const path = setupPathOf(override[0]);
    for (let end = 2; setup.standIns && end < path.length; end++)
      if (dig(all, path.slice(0, end)) === undefined) partial.add(path.slice(1, end).join("."));
    all = withValueAt(all, path, overrideValue(override, dialect, tool));
  }
  return { ...setup, given: fieldsOf(dig(all, ["given"])), results: fieldsOf(dig(all, ["results"])), partial };
}
