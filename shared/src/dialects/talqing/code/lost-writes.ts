// Code that tries to store a value by assigning to its input, which is only a copy.
import type { Function as AnyFunction, Node } from "estree";
import { groupBy } from "../../../collections";
import { tick } from "../../../text/words";
import { isOpen } from "./input-uses";
import type { CodeFault } from "./module";
import { isFunction, parentOf, spanIn } from "./tree";
import { isAssigned, type Lookup, type Uses, usesBelow } from "./uses";
import type { Variables } from "./variables";

const STORES = ["userdata", "tooldata"];

/** The statement, if all that it does is assign to the node, as in `node = 1` or `node++`. */
function statementAssigning(node: Node): Node | undefined {
  const parent = parentOf(node);
  const statement = parent && (isAssigned(node) || parent.type === "UpdateExpression") ? parentOf(parent) : undefined;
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

export function lostWritesIn(variables: Variables, input: Uses, handler: AnyFunction): CodeFault[] {
  return STORES.flatMap((store) => {
    const uses = usesBelow(variables, input, store);
    const keys = isOpen(uses) ? [] : [...groupBy(uses.lookups, ({ name }) => name).values()];
    return keys
      .flatMap((lookups) => lostAmong(lookups, handler))
      .map(({ name, node }) => ({
        ...spanIn(node),
        message: `The input is a copy, so this does not store ${tick(name)} in ${tick(store)}. Return the value, and publish it with \`publish_fields\`.`,
      }));
  });
}
