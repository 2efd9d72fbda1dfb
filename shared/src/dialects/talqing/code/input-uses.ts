// What a handler reads of its input.

import type { Function as AnyFunction, Node } from "estree";
import { groupBy } from "../../../collections";
import type { FieldRead } from "../../../model/document";
import type { Span } from "../../../syntax/node";
import { REQUEST_ROOTS } from "../tokens/roots";
import { spanIn } from "./tree";
import { callOf, isAssigned, mayGainFields, type Uses, usesBelow, usesOf } from "./uses";
import type { Variables } from "./variables";

/** A name that is looked up in one of the input's roots or, with no `root`, in the input itself. */
export interface Access extends Span {
  readonly root?: string;
  readonly name: string;
  readonly shorthand: boolean;
  /** The code assigns to this key, here or elsewhere. */
  readonly assigned: boolean;
}

export interface InputUses {
  readonly accesses: readonly Access[];
  /** The roots that are passed on whole, or looked into by a computed key, so that any key of them may be read. */
  readonly readsAll: readonly string[];
  readonly computed: readonly (Span & { readonly root: string })[];
  readonly fieldReads: readonly FieldRead[];
}

/** `function handler(this: Self, input)` has one parameter. */
export const inputOf = ({ params }: AnyFunction): Node | undefined =>
  params.find((param) => param.type !== "Identifier" || param.name !== "this");

export function followInput(variables: Variables, handler: AnyFunction): Uses {
  const input = inputOf(handler);
  return usesOf(variables, [], input ? [input] : []);
}

/** Whether any key of the value may be read. A method such as `hasOwnProperty` is no key itself, and may read any. */
export const isOpen = ({ lookups, computed, escapes }: Uses) =>
  escapes.length + computed.length > 0 || lookups.some(({ node }) => callOf(node));

function accessesIn({ lookups }: Uses, root?: string): Access[] {
  const assigned = new Set(lookups.filter(({ node }) => isAssigned(node)).map(({ name }) => name));
  return lookups
    .filter(({ node }) => !callOf(node))
    .map(({ name, start, end, shorthand }) => ({ root, name, start, end, shorthand, assigned: assigned.has(name) }));
}

export const STORED = ["tooldata", "userdata"];
const DEEPEST_FIELD = 6;

/** The fields that are read of the value at `path`, and below. A field that the code assigns to itself is left out. */
function fieldReadsIn(variables: Variables, uses: Uses, root: string, path: readonly string[]): FieldRead[] {
  if (path.length > DEEPEST_FIELD || (path.length > 0 && mayGainFields(uses))) return [];
  return [...groupBy(uses.lookups, ({ name }) => name)].flatMap(([name, lookups]) => {
    if (lookups.some(({ node }) => isAssigned(node) || callOf(node))) return [];
    const inner = [...path, name];
    const own =
      path.length > 0 ? lookups.map(({ start, end, shorthand }) => ({ start, end, shorthand, root, path: inner })) : [];
    return [...own, ...fieldReadsIn(variables, usesBelow(variables, { ...uses, lookups }, name), root, inner)];
  });
}

/** Whether the code may reach the whole input in a way that cannot be followed. */
export const losesInput = (variables: Variables, handler: AnyFunction, input: Uses): boolean =>
  variables.isDynamic || Boolean(variables.named("arguments", handler)?.references.length) || isOpen(input);

export function usesOfInput(variables: Variables, handler: AnyFunction, input: Uses): InputUses {
  const roots = REQUEST_ROOTS.map((root) => ({ root, uses: usesBelow(variables, input, root) }));
  return {
    accesses: accessesIn(input)
      .concat(...roots.map(({ root, uses }) => accessesIn(uses, root)))
      .sort((a, b) => a.start - b.start),
    readsAll: losesInput(variables, handler, input)
      ? REQUEST_ROOTS
      : roots.filter(({ uses }) => isOpen(uses)).map(({ root }) => root),
    computed: roots.flatMap(({ root, uses }) => uses.computed.map((key) => ({ ...spanIn(key), root }))),
    fieldReads: roots.flatMap(({ root, uses }) =>
      STORED.includes(root) ? fieldReadsIn(variables, uses, root, []) : [],
    ),
  };
}
