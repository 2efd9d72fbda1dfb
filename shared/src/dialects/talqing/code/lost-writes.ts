// Code that tries to store a value by assigning to its input, which is only a copy.
import type { Function as AnyFunction, Node } from "estree";
import { groupBy } from "../../../collections";
import { tick } from "../../../text/words";
import { isOpen, STORED } from "./input-uses";
import type { CodeFault } from "./module";
import { isFunction, parentOf, spanIn } from "./tree";
import { callOf, isAssigned, type Lookup, type Uses, usesBelow } from "./uses";
import type { Variables } from "./variables";

/** The statement, if all that it does is change the node, as in `node = 1`, `node++` or `delete node`. */
function statementAssigning(node: Node): Node | undefined {
  const parent = parentOf(node);
  const isDeleted = parent?.type === "UnaryExpression" && parent.operator === "delete";
  const changes = isAssigned(node) || isDeleted || parent?.type === "UpdateExpression";
  const statement = parent && changes ? parentOf(parent) : undefined;
  return statement?.type === "ExpressionStatement" ? statement : undefined;
}

/** Whether a node is in no loop and no inner function, so that it runs in the order of the text. */
function runsInOrder(node: Node, handler: AnyFunction): boolean {
  const parent = parentOf(node);
  if (!parent || parent === handler) return true;
  return !isFunction(parent) && !/^(?:For|While|DoWhile)/.test(parent.type) && runsInOrder(parent, handler);
}

/** The assignments to one key after which nothing can read the key. */
function lostAmong(lookups: readonly Lookup[], handler: AnyFunction): Lookup[] {
  const reads = lookups.filter(({ node }) => !statementAssigning(node));
  const lastRead = reads.reduce(
    (last, { node, end }) => Math.max(last, runsInOrder(node, handler) ? end : Infinity),
    -1,
  );
  return lookups.filter(({ node }) => {
    const statement = statementAssigning(node);
    return statement && (reads.length === 0 || (lastRead <= spanIn(statement).end && runsInOrder(node, handler)));
  });
}

/** Whether the node is given a new, empty value, as in `node ??= []`. Nothing else can hold that value. */
function isStartedEmpty(node: Node): boolean {
  const assignment = statementAssigning(node) && parentOf(node);
  const value = assignment?.type === "AssignmentExpression" ? assignment.right : undefined;
  if (value?.type === "ArrayExpression") return value.elements.length === 0;
  return value?.type === "ObjectExpression" && value.properties.length === 0;
}

function isAppending({ name, node }: Lookup): boolean {
  const call = name === "push" || name === "unshift" ? callOf(node) : undefined;
  return call !== undefined && parentOf(call)?.type === "ExpressionStatement";
}

const lostWrite = (node: Node, path: string): CodeFault => ({
  ...spanIn(node),
  message: `The input is a copy, so this does not change ${tick(path)}. Return the value, and publish it with \`publish_fields\`.`,
});

/** The lost writes to the fields of the value at `path`, at any depth. */
function lostBelow(variables: Variables, uses: Uses, path: string, handler: AnyFunction): CodeFault[] {
  const others = uses.lookups.filter((lookup) => !isAppending(lookup));
  if (isOpen({ ...uses, lookups: others, escapes: uses.escapes.filter((node) => !isStartedEmpty(node)) })) return [];
  if (others.length < uses.lookups.length)
    return others.length > 0 ? [] : uses.lookups.map(({ node }) => lostWrite(node, path));
  return [...groupBy(others, ({ name }) => name)].flatMap(([name, lookups]) => [
    ...lostAmong(lookups, handler).map(({ node }) => lostWrite(node, `${path}.${name}`)),
    ...lostBelow(variables, usesBelow(variables, { ...uses, lookups }, name), `${path}.${name}`, handler),
  ]);
}

export const lostWritesIn = (variables: Variables, input: Uses, handler: AnyFunction): CodeFault[] =>
  STORED.flatMap((store) => lostBelow(variables, usesBelow(variables, input, store), store, handler));
