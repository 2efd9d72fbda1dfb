// An argument that the model may leave out, where the call cannot do without it.

import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import { entry } from "../../../collections";
import { type Read, readsOf } from "../../../model/document";
import type { Schema } from "../../../model/schema";
import { standsAlone } from "../../../model/spans";
import { OPTIONAL_ARG } from "../../../rules/keys";
import { addAt } from "../../../syntax/insert";
import { field, isString, itemsOf, membersOf, type Node } from "../../../syntax/node";
import { nearest } from "../../../text/spelling";
import { sentences, tick } from "../../../text/words";
import { TURN_ARGUMENT } from "../agent/hooks";
import { isKind } from "../operations";
import { schemasInPlace } from "../schema/keywords";
import { riskySchema } from "../schema/rules";

/** Says what goes wrong when a read has no value. Undefined if that does no harm. */
function outcome(read: Read, { step }: Scope): string | undefined {
  const { part } = read.template.place;
  if (part === "url") {
    const isInAddress = read.start < (step?.request?.urlParts?.pathEnd ?? 0);
    return isInAddress ? "the request goes to another address" : undefined;
  }
  if (part === "header" || part === "query")
    return standsAlone(read) ? undefined : `this ${part === "header" ? "header" : "value"} is sent half empty`;
  if (isKind(step, "send_dtmf")) return standsAlone(read) ? "the operation fails" : "the wrong keys are pressed";
  const op = isKind(step, "if") ? step.config.op?.value : undefined;
  return (op === "gt" || op === "lt") && standsAlone(read) ? "the comparison fails the operation" : undefined;
}

const demanded = new WeakMap<Schema, Set<unknown>>();

/** The names that a schema requires, if only on some condition. */
function demandedBy(schema: Schema): Set<unknown> {
  return entry(demanded, schema, () => {
    const lists = schema.layers
      .flatMap((layer) => schemasInPlace(layer))
      .flatMap((each) => [field(each, "required"), ...membersOf(field(each, "dependentRequired"))]);
    return new Set(lists.flatMap((list) => itemsOf(list).map(({ value }) => value)));
  });
}

const misspellings = new WeakMap<Schema, Map<string, Node>>();

/** The entries of `required` that are no property, by the property that each may be meant for. */
function misspeltIn(schema: Schema): Map<string, Node> {
  return entry(misspellings, schema, () => {
    const strangers = itemsOf(schema.get("required")).filter((each) => isString(each) && !schema.property(each.value));
    return new Map(
      strangers.flatMap((each) => nearest(String(each.value), schema.propertyNames()).map((name) => [name, each])),
    );
  });
}

/** Whether an enclosing `if` compares the argument, and so may have made sure that it is there. */
const isUnderComparison = (argument: string, scope: Scope): boolean =>
  scope.enclosing.some(
    (step) =>
      isKind(step, "if") &&
      step.config.op?.value !== "exists" &&
      readsOf(step).some(({ root, path }) => root === "args" && path[0] === argument),
  );

/** The first key of a path that its schema lets the model leave out. */
export function firstOptional(top: Schema | undefined, path: readonly string[]) {
  let schema = top;
  for (const key of path) {
    const owner = schema?.property(key)?.parent?.parent;
    if (schema && owner && !demandedBy(schema).has(key)) return { schema, owner, key };
    schema = schema?.child(key);
  }
  return undefined;
}

/** Talqing itself gives a hook's one argument, so that is never left out. */
export const isHookArgument = (name: string, scope: Scope): boolean =>
  name === TURN_ARGUMENT && scope.agents.some(({ hook }) => hook);

export const optionalArg: Rule = {
  ...OPTIONAL_ARG,
  roots: ["args"],
  parts: ["url", "query", "header", "value"],
  read(read, scope) {
    const result = outcome(read, scope);
    const optional = result && firstOptional(scope.tool.schema, read.path);
    const [name] = read.path;
    if (!optional || name === undefined || scope.isEnsured(read.root, name)) return undefined;
    if (isUnderComparison(name, scope)) return undefined;
    if (isHookArgument(name, scope)) return undefined;
    const { schema, owner, key } = optional;
    const misspelt = misspeltIn(schema).get(key);
    return {
      coveredBy: misspelt && { code: riskySchema.code, span: misspelt },
      severity: schema.get("required") ? undefined : "info",
      message: sentences(
        `${tick(key)} is not \`required\`, and when the model leaves it out, ${result}.`,
        schema.child(key)?.get("default") && "Talqing fills in no `default`.",
        "Require it, or test it first with `exists`.",
      ),
      fixes: (text) => [{ title: `Require ${tick(key)}`, edits: addAt(text, owner, ["required"], [key]) }],
    };
  },
};
