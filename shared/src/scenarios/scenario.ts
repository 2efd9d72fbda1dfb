// A scenario file as typed values. Each version of a file is lowered once.
import { entry, groupBy } from "../collections";
import { type Document, runnableTools, type Tool } from "../model/document";
import { type Fields, fieldsOf, isFields, valueIn } from "../model/value";
import { field, itemsOf, type Node, type Span, spanOf, textOf } from "../syntax/node";
import type { Syntax } from "../syntax/parse";
import { listOf, tick } from "../text/words";
import { ABSENT, CONTAINS } from "./judging/matching";

/** A part of a scenario file that has `replies` and `expect` of its own: a scenario, or a turn of a call. */
export interface Section {
  readonly node: Node;
  /** Each is undefined if the file leaves it out. */
  readonly replies: Fields | undefined;
  readonly expect: Fields | undefined;
}

/** One turn of a call: the person says something, or the model calls a tool. */
export interface Turn extends Section {
  readonly user: string | undefined;
  readonly tool: string | undefined;
  readonly args: Fields | undefined;
  /** The name of a scenario of the tool, whose arguments and replies this turn takes. */
  readonly like: string | undefined;
}

export interface Scenario extends Section {
  /** Unique in its file. It stays the same when other scenarios come and go. */
  readonly id: string;
  readonly name: string;
  readonly tool: string | undefined;
  /** The scenario's own `given`, and the one at the top of its file. `givenIn` merges them. */
  readonly given: Fields;
  readonly sharedGiven: Fields;
  readonly results: Fields;
  /** The turns, if the scenario is a whole call. */
  readonly call: readonly Turn[] | undefined;
}

/** A problem with a scenario, at a place in its file. */
export interface Problem {
  readonly span: Span;
  readonly message: string;
}

export const NOTHING: Fields = new Map();

function fieldsAt(holder: Node | undefined, name: string): Fields | undefined {
  const node = field(holder, name);
  return node && fieldsOf(valueIn(node));
}

const sectionOf = (node: Node): Section => ({
  node,
  replies: fieldsAt(node, "replies"),
  expect: fieldsAt(node, "expect"),
});

const turnOf = (node: Node): Turn => ({
  ...sectionOf(node),
  user: textOf(node, "user"),
  tool: textOf(node, "tool"),
  args: fieldsAt(node, "args"),
  like: textOf(node, "like"),
});

/** The `given` at the top of a scenario file. */
export const sharedGivenOf = (file: Document | undefined): Fields => fieldsAt(file?.syntax.root, "given") ?? NOTHING;

/** Lowers one scenario, which need not be in a file. */
export function scenarioOf(node: Node, sharedGiven: Fields, id = "", unnamed = "scenario"): Scenario {
  const call = field(node, "call");
  return {
    ...sectionOf(node),
    id,
    name: textOf(node, "name") ?? unnamed,
    tool: textOf(node, "tool"),
    given: fieldsAt(node, "given") ?? NOTHING,
    sharedGiven,
    results: fieldsAt(node, "results") ?? NOTHING,
    call: call && itemsOf(call).map(turnOf),
  };
}

function lowerScenarios(file: Document): Scenario[] {
  const sharedGiven = sharedGivenOf(file);
  const counts = new Map<string, number>();
  return itemsOf(field(file.syntax.root, "scenarios")).map((node, index) => {
    const unnamed = `scenario ${index + 1}`;
    const stem = JSON.stringify([textOf(node, "tool"), textOf(node, "name") ?? unnamed]);
    const count = (counts.get(stem) ?? 0) + 1;
    counts.set(stem, count);
    return scenarioOf(node, sharedGiven, stem + count, unnamed);
  });
}

const lowered = new WeakMap<Syntax, readonly Scenario[]>();

export const scenariosIn = (file: Document | undefined): readonly Scenario[] =>
  file ? entry(lowered, file.syntax, () => lowerScenarios(file)) : [];

const runsTool = (scenario: Scenario, tool: string | undefined) =>
  !scenario.call && (scenario.tool === undefined || scenario.tool === tool);

/** The scenarios that run one tool: those that name it, and those that name none. Calls are left out. */
export const scenariosFor = (file: Document | undefined, tool: string | undefined): Scenario[] =>
  scenariosIn(file).filter((each) => runsTool(each, tool));

const byName = new WeakMap<readonly Scenario[], ReadonlyMap<string, readonly Scenario[]>>();

/** The first of those that has a name. */
export function scenarioNamed(file: Document | undefined, tool: string | undefined, name: string) {
  const all = scenariosIn(file);
  const namesakes = entry(byName, all, () => groupBy(all, (each) => each.name)).get(name);
  return namesakes?.find((each) => runsTool(each, tool));
}

/** The turns of a scenario, and then the scenario itself. */
export const sectionsOf = (scenario: Scenario): Section[] => [...(scenario.call ?? []), scenario];

/** Where a message about a whole scenario or turn stands. */
export const headOfSection = ({ node }: Section): Span =>
  spanOf(field(node, "name") ?? field(node, "tool") ?? field(node, "user") ?? node);

/** Lays `own` over `shared`, key by key at every depth. `"$absent"` takes a key out. */
export function merged(shared: Fields, own: Fields): Fields {
  const all = new Map(shared);
  for (const [key, value] of own) {
    if (value === ABSENT) all.delete(key);
    else all.set(key, isFields(value) ? merged(fieldsOf(shared.get(key)), value) : value);
  }
  return all;
}

export const givenIn = ({ sharedGiven, given }: Scenario): Fields => merged(sharedGiven, given);

/** The operand of a `{ "$contains": … }`, or else the node itself. */
export const containedNode = (node: Node | undefined): Node | undefined => field(node, CONTAINS) ?? node;

/** The tool of a file that has this name, or its only tool. Otherwise a clause that says what is wrong. */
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
