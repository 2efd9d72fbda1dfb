// Finds the keys that a scenario file names, so that a rename changes them and the scenarios still pass.

import { nameIn } from "../../lowering/names";
import { ARGUMENTS, type Dialect } from "../../model/dialect";
import type { Name } from "../../model/document";
import { agentIn } from "../../project/facts";
import { SECRET_OPENING } from "../../run/encoding";
import {
  field,
  isString,
  itemsOf,
  membersOf,
  type Node,
  type StringNode,
  stringField,
  textOf,
} from "../../syntax/node";
import { stringsIn } from "../../syntax/strings";
import { type ToolInFile, turnNodesOf } from "../calls";
import { containedNode } from "../scenario";
import type { Outlines } from "./call-shapes";

/** The root under which a scenario names secrets, on any platform. */
export const SECRETS = "secrets";

/** The name in a secret's stand-in. */
const SECRET = new RegExp(`(?<=${SECRET_OPENING})[\\w-]+`, "gi");
/** Some platforms send a token that has no value as it is written, so an expected text may have one. */
const TOKEN = /\{\{(\w+)\.([\w-]+)/g;
const IN_BRACES = /(?<=\{|%7B)[\w-]+(?=\}|%7D)/gi;

const mention = (node: StringNode, root: string, key: string, start: number): Name => ({
  root,
  key,
  role: "mention",
  node,
  start,
});

const matching = (node: StringNode, root: string, pattern: RegExp): Name[] =>
  [...node.value.matchAll(pattern)].map(({ 0: key, index }) => mention(node, root, key, index));

/** The keys of `args` in `given`, of `userdata` in `expect`, and so on. Each such object has the name of its root. */
const keysUnderRoots = (holders: Node | undefined): Name[] =>
  membersOf(holders).flatMap((holder) =>
    [...membersOf(containedNode(holder)).map(({ key }) => key), ...itemsOf(holder).filter(isString)].map((node) =>
      nameIn(node, holder.key.value, "mention"),
    ),
  );

/** The entries that say what a step should store. Each has a `key` and perhaps its `store`. */
function storeEntries(expect: Node | undefined, dialects: readonly Dialect[]): (Node | undefined)[] {
  const names = dialects.flatMap(({ scenarios }) => scenarios.storing ?? []);
  return membersOf(containedNode(field(expect, "steps")))
    .flatMap((step) => names.map((name) => containedNode(field(containedNode(step), name))))
    .flatMap((holder) => (holder?.type === "array" ? holder.children.map(containedNode) : holder));
}

const routedRoots = (dialects: readonly Dialect[]) => dialects.flatMap(({ scenarios }) => scenarios.routed ?? []);

function stored(storing: Node | undefined): Name[] {
  const [store, key] = [textOf(storing, "store"), stringField(storing, "key")];
  return store && key ? [nameIn(key, store, "mention")] : [];
}

/** The arguments and secrets that are named in the error of a run that never starts. */
function inError(node: StringNode): Name[] {
  if (node.value.includes("no secret")) return matching(node, SECRETS, /(?<=`)[\w-]+(?=`)/g);
  const below = matching(node, ARGUMENTS, /(?<=\bargs\.)\w+/g);
  return below.length > 0 ? below : matching(node, ARGUMENTS, /(?<=(?:property|has|have) ")[^"]+(?=")/gi);
}

interface Route {
  readonly root: string;
  readonly route: string;
}

/** The parameters of the scenario's route, such as `id` in `/orders/{id}`, in a text that has the whole route. */
function inRoute(node: StringNode, { root, route }: Route): Name[] {
  return [route, encodeURIComponent(route.replace(/\p{Cs}/gu, ""))].flatMap((spelling) => {
    const start = node.value.indexOf(spelling);
    const within = (name: Name) => start <= name.start && name.start < start + spelling.length;
    return start < 0 ? [] : matching(node, root, IN_BRACES).filter(within);
  });
}

function inText(node: StringNode, routes: readonly Route[]): Name[] {
  if (!/[<{%]/.test(node.value)) return [];
  const tokens = [...node.value.matchAll(TOKEN)].map(({ 0: whole, 1: root, 2: key, index }) =>
    mention(node, root as string, key as string, index + whole.indexOf(".") + 1),
  );
  return [...matching(node, SECRETS, SECRET), ...tokens, ...routes.flatMap((route) => inRoute(node, route))];
}

const routeIn = (node: Node, root: string) => textOf(field(field(node, "given"), root), "route");

function mentionsOf(scenario: Node, file: Node, dialects: readonly Dialect[]): Name[] {
  const expect = containedNode(field(scenario, "expect"));
  const routes = routedRoots(dialects).flatMap((root) => {
    const route = routeIn(scenario, root) ?? routeIn(file, root);
    return route ? { root, route } : [];
  });
  const texts = ["given", "replies", "results", "expect"].flatMap((name) => stringsIn(field(scenario, name)));
  return [
    ...keysUnderRoots(field(scenario, "given")),
    ...keysUnderRoots(expect),
    ...storeEntries(expect, dialects).flatMap(stored),
    ...stringsIn(field(expect, "error")).flatMap(inError),
    ...texts.flatMap((node) => inText(node, routes)),
  ];
}

/** Lists each name once for each of the tools. */
const about = (tools: readonly Name["tool"][], names: readonly Name[]): Name[] =>
  tools.flatMap((tool) => names.map((name) => ({ ...name, tool })));

const referenceTo = ({ document, tool }: ToolInFile) => ({ path: document.path, index: document.tools.indexOf(tool) });

/** A key of the whole call belongs to the agents that declare it, or else to the agent that the call starts at. */
function aboutAgents(agents: readonly ToolInFile[], names: readonly Name[]): Name[] {
  return names.flatMap((name) => {
    const declaring = agents.filter(({ document, tool }) =>
      agentIn(document, tool.task)?.names?.some(({ root, key }) => root === name.root && key === name.key),
    );
    return about((declaring.length > 0 ? declaring : agents.slice(0, 1)).map(referenceTo), [name]);
  });
}

function mentionsOfTurn(turn: Node, file: Node, dialects: readonly Dialect[], outlines: Outlines): Name[] {
  const { agents = [], hooks = [] } = outlines.ofTurn(turn) ?? {};
  const args = membersOf(field(turn, ARGUMENTS)).map(({ key }) => nameIn(key, ARGUMENTS, "mention"));
  const others = mentionsOf(turn, file, dialects);
  const callables = outlines.callablesOf(turn);
  if (callables.length === 0) return about([...agents, ...hooks].map(referenceTo), others);
  return callables.flatMap(({ own, parametersAre }) => {
    if (own) return about([referenceTo(own)], [...args, ...others]);
    const parameters = parametersAre
      ? args.map((name) => ({ ...name, root: parametersAre.root, tool: referenceTo(parametersAre.of) }))
      : [];
    return [...parameters, ...aboutAgents(agents, others)];
  });
}

/** `shared` has what the `given` at the top of the file names. Its arguments are for the other scenarios. */
function mentionsOfCall(call: Node, file: Node, shared: Name[], dialects: readonly Dialect[], outlines: Outlines) {
  const agents = [
    ...new Map(outlines.ofScenario(call).flatMap(({ agents }) => agents.map((each) => [each.tool, each]))).values(),
  ];
  const own = [...shared.filter(({ root }) => root !== ARGUMENTS), ...mentionsOf(call, file, dialects)];
  return [
    ...aboutAgents(agents, own),
    ...turnNodesOf(call).flatMap((turn) => mentionsOfTurn(turn, file, dialects, outlines)),
  ];
}

/**
 * A key of the shared `given` is listed once for each tool that the scenarios run.
 * Without `outlines`, nothing says which tools a call runs, so its turns are left out.
 */
export function mentionsIn(file: Node, dialects: readonly Dialect[], outlines?: Outlines): Name[] {
  const scenarios = itemsOf(field(file, "scenarios"));
  const isCall = (scenario: Node) => outlines !== undefined && field(scenario, "call") !== undefined;
  const tools = new Set(scenarios.filter((each) => !isCall(each)).map((each) => textOf(each, "tool")));
  const shared = mentionsOf(file, file, dialects);
  return [
    ...about(scenarios.length > 0 ? [...tools] : [undefined], shared),
    ...scenarios.flatMap((scenario) =>
      outlines && isCall(scenario)
        ? mentionsOfCall(scenario, file, shared, dialects, outlines)
        : about([textOf(scenario, "tool")], mentionsOf(scenario, file, dialects)),
    ),
  ];
}

/**
 * The words that might be a key, so that a rename cannot be sure of them:
 * - a stored key with no `store`, which gets the root `undefined`;
 * - a name in braces;
 * - any word of an expected error, unless the error comes from the scenario's replies or the tool's own text.
 */
export function doubtfulIn(
  file: Node,
  toolText: string,
  dialects: readonly Dialect[],
): (Omit<Name, "root"> & { root?: string })[] {
  return itemsOf(field(file, "scenarios")).flatMap((scenario) => {
    const expect = containedNode(field(scenario, "expect"));
    const supplied = ["replies", "results"]
      .flatMap((name) => stringsIn(field(scenario, name)))
      .filter(({ key }) => key?.value === "error");
    const isFromRun = ({ value }: StringNode) =>
      !supplied.some((error) => error.value.includes(value) || value.includes(error.value)) &&
      !(value.includes(" ") && toolText.includes(value));
    const errors = stringsIn(field(expect, "error")).filter((node) => isFromRun(node) && inError(node).length === 0);
    const keys = storeEntries(expect, dialects).flatMap((each) =>
      field(each, "store") ? [] : (stringField(each, "key") ?? []),
    );
    return [
      ...keys.map((node) => ({ ...nameIn(node, "", "mention"), root: undefined })),
      ...errors.flatMap((node) => [ARGUMENTS, SECRETS].flatMap((root) => matching(node, root, /[\w-]+/g))),
      ...stringsIn(expect).flatMap((node) =>
        [ARGUMENTS, ...routedRoots(dialects)].flatMap((root) => matching(node, root, IN_BRACES)),
      ),
    ].map((name) => ({ ...name, tool: textOf(scenario, "tool") }));
  });
}
